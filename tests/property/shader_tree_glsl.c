/* Writes a random shader as GLSL. */
#include "property/shader_tree.h"
#include "support/suite.h"

#include <stdio.h>

static const char preamble[] =
    "struct Item { int f0; vec2 f1; bool f2; };\n"
    "int trace = 0;\n"
    "#define INPUT0 (int(gl_FragCoord.x) & 31)\n"
    "#define INPUT1 (int(gl_FragCoord.y) & 7)\n"
    "#define INPUT2 int(knob.x)\n"
    "float wrap(float v) { return mod(v, 16.0); }\n"
    "vec2 wrap(vec2 v) { return mod(v, 16.0); }\n"
    "mat2 wrap(mat2 v) { return mat2(wrap(v[0]), wrap(v[1])); }\n"
    "void note(int v) { trace = trace * 31 + v + 1; }\n"
    "void note(bool v) { note(int(v)); }\n"
    "void note(float v) { note(int(v)); }\n"
    "void note(vec2 v) { note(v.x); note(v.y); }\n"
    "void note(mat2 v) { note(v[0]); note(v[1]); }\n"
    "void note(int v[5]) { for (int i = 0; i < v.length(); i++) note(v[i]); }\n"
    "void note(Item v) { note(v.f0); note(v.f1); note(v.f2); }\n"
    "void note(Item v[3]) { note(v[0]); note(v[1]); note(v[2]); }\n";

/* Here and below, a form is text in which $0 to $4 stand for the term's operands, $n for its
 * number, $c for that as a character, $s for its sort, and $p for its first operand's count of
 * parts. */
static const char *operator_form(const Term *term)
{
    switch (term->number) {
    case 'l':
        return "($0 <= $1)";
    case '=':
    case '!':
        return "($0 $c= $1)";
    case 'a':
        return "($0 && $1)";
    case 'o':
        return "($0 || $1)";
    case 'x':
        return "($0 ^^ $1)";
    case 'r':
        return "($0 >> ($1 & 3))";
    case '/':
        return "(($0 & 65535) / (($1 & 7) + 1))";
    default:
        return term->sort >= SORT_FLOAT ? "wrap($0 $c $1)" : "($0 $c $1)";
    }
}

static const char *form_of(const Term *term)
{
    static const char *const lists[] = {
        [2] = "$s($0, $1)", [3] = "$s($0, $1, $2)", [5] = "$s($0, $1, $2, $3, $4)"};
    static const char *const forms[] = {[TERM_INPUT] = "INPUT$n",
                                        [TERM_VARIABLE] = "v$n",
                                        [TERM_ELEMENT] = "$0[uint($1) % $pu]",
                                        [TERM_SWAPPED] = "$0.yx",
                                        [TERM_CHOICE] = "($0 ? $1 : $2)",
                                        [TERM_CALL] = "routine$n($0, $1)",
                                        [TERM_DECLARE] = "$s v$n = $0;\n",
                                        [TERM_NOTE] = "note($0);\n",
                                        [TERM_IF] = "if ($0) {\n$1} else {\n$2}\n",
                                        [TERM_SWITCH] = "switch ($0 & 3) {\n$1}\n",
                                        [TERM_FOR] = "for (int v$n = 0; v$n < $0; v$n++) {\n$1}\n",
                                        [TERM_WHILE] = "int v$n = 0;\nwhile (v$n++ < $0) {\n$1}\n",
                                        [TERM_DO] = "int v$n = 0;\ndo {\n$1} while (++v$n < $0);\n",
                                        [TERM_BLOCK] = "{\n$0}\n",
                                        [TERM_BREAK] = "break;\n",
                                        [TERM_CONTINUE] = "continue;\n",
                                        [TERM_RETURN] = "return $0;\n",
                                        [TERM_DISCARD] = "discard;\n"};
    switch (term->kind) {
    case TERM_LITERAL:
        if (term->sort == SORT_BOOL)
            return term->number ? "true" : "false";
        return term->sort == SORT_FLOAT ? "$n.0" : "$n";
    case TERM_PART:
        return term->operands[0]->sort == SORT_ITEM ? "$0.f$n" : "$0[$n]";
    case TERM_CONSTRUCTOR:
        return lists[sorts[term->sort].part_count];
    case TERM_CONVERSION:
        return term->sort != SORT_INT && term->operands[0]->sort == SORT_INT ? "$s($0 & 15)"
                                                                             : "$s($0)";
    case TERM_OPERATOR:
        return operator_form(term);
    case TERM_ASSIGN:
        return term->number ? "$0 $c= $1;\n" : "$0 = $1;\n";
    case TERM_LABEL:
        return term->number == DEFAULT_LABEL ? "default:\n" : "case $n:\n";
    default:
        return forms[term->kind];
    }
}

/* Writes a term, and any statements that follow it. */
/* NOLINTNEXTLINE(misc-no-recursion): the tree is shallow. */
static void write_terms(FILE *out, const Term *term)
{
    for (; term; term = term->next) {
        for (const char *form = form_of(term); *form; form++) {
            if (*form != '$')
                fputc(*form, out);
            else if (*++form == 'n' || *form == 'c')
                fprintf(out, *form == 'n' ? "%d" : "%c", term->number);
            else if (*form == 's')
                fputs(sorts[term->sort].name, out);
            else if (*form == 'p')
                fprintf(out, "%d", sorts[term->operands[0]->sort].part_count);
            else
                write_terms(out, term->operands[*form - '0']);
        }
    }
}

char *shader_tree_glsl(const ShaderTree *tree)
{
    static const char *const passings[] = {"in", "inout", "out"};
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    ck_assert_ptr_nonnull(out);
    fputs(preamble, out);
    write_terms(out, tree->globals);
    for (int32_t i = 0; i < ROUTINES; i++) {
        const Routine *routine = &tree->routines[i];
        fprintf(out, "%s routine%d(", sorts[routine->result].name, i);
        for (int32_t k = 0; k < PARAMETERS; k++)
            fprintf(out, "%s%s %s v%d", k ? ", " : "", passings[routine->passings[k]],
                    sorts[tree->variables[routine->parameters[k]]].name, routine->parameters[k]);
        fputs(") {\n", out);
        write_terms(out, routine->body);
        fputs("}\n", out);
    }
    fputs("vec4 shade(vec4 color, vec2 position) {\n", out);
    write_terms(out, tree->shade);
    fputs("uvec3 levels = uvec3(uint(trace) * 2654435761u) >> uvec3(8, 16, 24) & 255u;\n"
          "return vec4(vec3(levels) / 255.0, 1.0);\n}\n",
          out);
    fclose(out);
    return text;
}
