/* The reference evaluator: it walks a random shader's tree for one pixel, as the language reads. */
#include "property/shader_tree.h"

#include <string.h>

typedef struct Numbers {
    uint32_t at[MOST_NUMBERS];
} Numbers;

typedef struct Walk {
    const ShaderTree *tree;
    uint32_t inputs[3], trace;
    bool is_discarded;
    Numbers result;
    Numbers *variables;
} Walk;

/* Where some of a variable's numbers are. */
typedef struct Place {
    uint32_t *first;
    bool is_swapped;
} Place;

static Numbers read_place(Place place, Sort sort)
{
    Numbers value = {0};
    for (int32_t i = 0; i < sorts[sort].size; i++)
        value.at[i] = place.first[i ^ place.is_swapped];
    return value;
}

static void write_place(Place place, Sort sort, Numbers value)
{
    for (int32_t i = 0; i < sorts[sort].size; i++)
        place.first[i ^ place.is_swapped] = value.at[i];
}

static uint32_t calculate(int32_t op, uint32_t a, uint32_t b)
{
    switch (op) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '&':
        return a & b;
    case '|':
        return a | b;
    case '^':
    case 'x':
        return a ^ b;
    case 'r':
        return (uint32_t)((int32_t)a >> (b & 3));
    case '/':
        return (a & 65535) / ((b & 7) + 1);
    case '<':
        return (int32_t)a < (int32_t)b;
    default:
        return (int32_t)a <= (int32_t)b;
    }
}

static uint32_t multiply(Sort left, Sort right, const uint32_t *a, const uint32_t *b, int32_t i)
{
    if (left == SORT_VECTOR)
        return a[0] * b[2 * i] + a[1] * b[2 * i + 1];
    const uint32_t *column = right == SORT_VECTOR ? b : b + i / 2 * 2;
    return a[i % 2] * column[0] + a[2 + i % 2] * column[1];
}

/* NOLINTBEGIN(misc-no-recursion): the tree is shallow. */
static Numbers evaluate(Walk *walk, const Term *term);
static TermKind run(Walk *walk, const Term *first);

static Place narrow(Walk *walk, const Term *term, Place whole)
{
    const SortInfo *info = &sorts[term->operands[0]->sort];
    uint32_t index = term->kind == TERM_ELEMENT
                         ? evaluate(walk, term->operands[1]).at[0] % (uint32_t)info->part_count
                         : (uint32_t)term->number;
    for (uint32_t i = 0; i < index; i++)
        whole.first += sorts[info->parts[i]].size;
    whole.is_swapped = term->kind == TERM_SWAPPED;
    return whole;
}

static Place locate(Walk *walk, const Term *term)
{
    return term->kind == TERM_VARIABLE ? (Place){walk->variables[term->number].at, false}
                                       : narrow(walk, term, locate(walk, term->operands[0]));
}

static Numbers operate(Walk *walk, const Term *term)
{
    int32_t op = term->number;
    Sort left = term->operands[0]->sort;
    Sort right = term->operands[1]->sort;
    Numbers a = evaluate(walk, term->operands[0]);
    if (op == 'a' || op == 'o')
        return a.at[0] == (op == 'o') ? a : evaluate(walk, term->operands[1]);
    Numbers b = evaluate(walk, term->operands[1]);
    if (op == '=' || op == '!')
        return (Numbers){{(memcmp(&a, &b, sizeof a) == 0) == (op == '=')}};
    bool is_product = op == '*' && left >= SORT_VECTOR && right >= SORT_VECTOR;
    Numbers out = {0};
    for (int32_t i = 0; i < sorts[term->sort].size; i++) {
        out.at[i] = is_product
                        ? multiply(left, right, a.at, b.at, i)
                        : calculate(op, a.at[i % sorts[left].size], b.at[i % sorts[right].size]);
        if (term->sort >= SORT_FLOAT)
            out.at[i] %= FLOAT_MODULUS;
    }
    return out;
}

static Numbers call(Walk *walk, const Term *term)
{
    const Routine *routine = &walk->tree->routines[term->number];
    Place places[PARAMETERS] = {0};
    Numbers arguments[PARAMETERS];
    for (int32_t i = 0; i < PARAMETERS; i++) {
        arguments[i] = evaluate(walk, term->operands[i]);
        if (routine->passings[i] != PASSED_IN)
            places[i] = locate(walk, term->operands[i]);
    }
    for (int32_t i = 0; i < PARAMETERS; i++)
        walk->variables[routine->parameters[i]] = arguments[i];
    run(walk, routine->body);
    for (int32_t i = 0; i < PARAMETERS; i++) {
        if (places[i].first)
            write_place(places[i], term->operands[i]->sort,
                        walk->variables[routine->parameters[i]]);
    }
    return walk->result;
}

/* The numbers past a value's size are zero. */
static Numbers evaluate(Walk *walk, const Term *term)
{
    Numbers value = {0};
    switch (term->kind) {
    case TERM_LITERAL:
        return (Numbers){{(uint32_t)term->number}};
    case TERM_INPUT:
        return (Numbers){{walk->inputs[term->number]}};
    case TERM_VARIABLE:
        return walk->variables[term->number];
    case TERM_CONSTRUCTOR:
        for (int32_t i = 0, filled = 0; i < sorts[term->sort].part_count; i++) {
            const Term *part = term->operands[i];
            write_place((Place){value.at + filled, false}, part->sort, evaluate(walk, part));
            filled += sorts[part->sort].size;
        }
        return value;
    case TERM_CONVERSION:
        value = evaluate(walk, term->operands[0]);
        value.at[0] &= term->sort == SORT_INT ? UINT32_MAX : FLOAT_MODULUS - 1;
        return (Numbers){{term->sort == SORT_BOOL ? value.at[0] != 0 : value.at[0]}};
    case TERM_OPERATOR:
        return operate(walk, term);
    case TERM_CHOICE:
        return evaluate(walk, term->operands[evaluate(walk, term->operands[0]).at[0] ? 1 : 2]);
    case TERM_CALL:
        return call(walk, term);
    default:
        value = evaluate(walk, term->operands[0]);
        return read_place(narrow(walk, term, (Place){value.at, false}), term->sort);
    }
}

/* These return the jump that ended what they ran, or else TERM_BLOCK. */
static TermKind run_loop(Walk *walk, const Term *loop)
{
    for (uint32_t round = 0;; round++) {
        if ((loop->kind != TERM_DO || round > 0) &&
            round >= evaluate(walk, loop->operands[0]).at[0])
            return TERM_BLOCK;
        walk->variables[loop->number] = (Numbers){{round + (loop->kind == TERM_WHILE)}};
        TermKind end = run(walk, loop->operands[1]);
        if (end == TERM_BREAK || end == TERM_RETURN)
            return end == TERM_BREAK ? TERM_BLOCK : end;
    }
}

static TermKind run_switch(Walk *walk, const Term *choice)
{
    int32_t selector = (int32_t)(evaluate(walk, choice->operands[0]).at[0] & 3);
    const Term *start = NULL;
    for (const Term *one = choice->operands[1]; one; one = one->next) {
        if (one->kind == TERM_LABEL &&
            (one->number == selector || (one->number == DEFAULT_LABEL && !start)))
            start = one;
    }
    TermKind end = run(walk, start);
    return end == TERM_BREAK ? TERM_BLOCK : end;
}

static void assign(Walk *walk, const Term *term)
{
    Place place = locate(walk, term->operands[0]);
    Numbers value = evaluate(walk, term->operands[1]);
    if (term->number)
        value.at[0] = calculate(term->number, *place.first, value.at[0]);
    write_place(place, term->operands[0]->sort, value);
}

static void note(Walk *walk, const Term *noted)
{
    Numbers value = evaluate(walk, noted);
    for (int32_t i = 0; i < sorts[noted->sort].size; i++)
        walk->trace = walk->trace * 31 + value.at[i] + 1;
}

static TermKind run_one(Walk *walk, const Term *term)
{
    switch (term->kind) {
    case TERM_DECLARE:
        walk->variables[term->number] = evaluate(walk, term->operands[0]);
        return TERM_BLOCK;
    case TERM_ASSIGN:
        assign(walk, term);
        return TERM_BLOCK;
    case TERM_NOTE:
        note(walk, term->operands[0]);
        return TERM_BLOCK;
    case TERM_IF:
        return run(walk, term->operands[evaluate(walk, term->operands[0]).at[0] ? 1 : 2]);
    case TERM_SWITCH:
        return run_switch(walk, term);
    case TERM_FOR:
    case TERM_WHILE:
    case TERM_DO:
        return run_loop(walk, term);
    case TERM_BLOCK:
        return run(walk, term->operands[0]);
    case TERM_RETURN:
        walk->result = evaluate(walk, term->operands[0]);
        return TERM_RETURN;
    case TERM_DISCARD:
        walk->is_discarded = true;
        return TERM_RETURN;
    default:
        return term->kind == TERM_LABEL ? TERM_BLOCK : term->kind;
    }
}

static TermKind run(Walk *walk, const Term *first)
{
    TermKind end = TERM_BLOCK;
    for (const Term *one = first; one && end == TERM_BLOCK; one = one->next)
        end = walk->is_discarded ? TERM_RETURN : run_one(walk, one);
    return end;
}
/* NOLINTEND(misc-no-recursion) */

Pixel shader_tree_evaluate(const ShaderTree *tree, int32_t x, int32_t y)
{
    Numbers variables[MOST_VARIABLES];
    memset(variables, 0, (size_t)tree->variable_count * sizeof *variables);
    Walk walk = {.tree = tree, .inputs = {(uint32_t)x, (uint32_t)y, KNOB}, .variables = variables};
    run(&walk, tree->globals);
    run(&walk, tree->shade);
    return walk.is_discarded ? 0 : 0xff000000U | walk.trace * 2654435761U >> 8;
}
