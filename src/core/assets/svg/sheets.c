/* Gives elements their declarations: from their attributes, from the file's style sheets, and from
 * their style attributes, in CSS's order of priority.
 *
 * A selector has types, ids, classes, attributes, :root, :first-child and :last-child, joined by
 * any combinator. Rules are indexed by a part of their last compound, so each element tries only a
 * few. */
#include "core/assets/svg/reader.h"

#include "core/base/hash.h"

#include <string.h>

#define NAME_ENDS BLANKS ".#[]:>+~,*=|^$(){}\"'"

enum {
    MOST_SIMPLE_SELECTORS = 64, /* A longer selector matches nothing. */
    MOST_FALLBACKS = 8,         /* How deep var() may lie within var(). */
    WORK_OF_A_MATCH = 4,
    WORK_OF_A_DECLARATION = 16,
    /* The fields of a priority, from the lowest. */
    SPECIFICITY_SHIFT = 32,
    ORIGIN_SHIFT = 60
};

typedef enum Origin {
    FROM_ATTRIBUTE,
    FROM_SHEET,
    FROM_STYLE,
    IMPORTANT = 4 /* It is added to the other two. */
} Origin;

/* One test of an element, or the way from it to the element that the tests before it apply to. */
typedef struct Selector {
    const struct Selector *before;
    char kind; /* One of "t#.[:" for a test, where t is a type; or of " >+~" for a combinator. */
    char comparison; /* For an attribute: the sign before its =, the = itself, or zero. */
    const char *name;
    Text value;
} Selector;

typedef struct Rule {
    const struct Rule *next; /* With the same key. */
    const Selector *last;
    uint64_t specificity;
    const SvgDeclaration *declarations;
} Rule;

typedef struct Sheets {
    SvgReader *reader;
    Table rules; /* The first of each key. */
    uint32_t declaration_count;
} Sheets;

/* Returns a copy of some CSS in which comments are blanks. */
static char *copy_without_comments(SvgReader *reader, const char *text)
{
    char *copy = scratch_allocate(reader, strlen(text) + 1, 1);
    if (!copy)
        return NULL;
    memcpy(copy, text, strlen(text) + 1);
    for (char *start = strstr(copy, "/*"); start; start = strstr(start, "/*")) {
        const char *end = strstr(start + 2, "*/");
        size_t length = end ? (size_t)(end + 2 - start) : strlen(start);
        start = (char *)memset(start, ' ', length) + length;
    }
    return copy;
}

/* Cuts the text at the first `ending` outside quotes and brackets, and returns what came before. */
static char *cut_at(char **text, char ending)
{
    char *start = *text;
    char quote = 0;
    int32_t depth = 0;
    for (; **text && (quote || depth > 0 || **text != ending); ++*text) {
        char letter = **text;
        if (quote)
            quote = (char)(letter == quote ? 0 : quote);
        else if (letter == '"' || letter == '\'')
            quote = letter;
        else
            depth = max_int(
                depth + (strchr("([{", letter) != NULL) - (strchr(")]}", letter) != NULL), 0);
    }
    if (**text)
        *(*text)++ = 0;
    return start;
}

/* A custom property's value is not known, so var() stands for its fallback. */
static const char *without_variables(SvgReader *reader, char *value)
{
    const char *start = value;
    for (int32_t depth = 0; depth < MOST_FALLBACKS && dip_svg_take(&start, "var("); depth++) {
        char *inside = value + (start - value);
        value = cut_at(&inside, ')');
        cut_at(&value, ',');
        start = value;
        if (dip_svg_at_end(&start))
            dip_svg_leave_out(reader, "CSS variables");
    }
    return value;
}

static SvgDeclaration *read_declarations(Sheets *sheets, char *text, Origin origin)
{
    SvgDeclaration *first = NULL;
    for (SvgDeclaration **link = &first; text && *text;) {
        char *value = cut_at(&text, ';');
        int32_t property = dip_svg_property(dip_text(cut_at(&value, ':')));
        if (property < 0)
            continue;
        char *emphasis = value;
        value = cut_at(&emphasis, '!');
        *link = scratch_allocate(sheets->reader, 1, sizeof **link);
        if (!*link)
            break;
        uint64_t rank = origin + (dip_text_is(dip_text(emphasis), "important") ? IMPORTANT : 0U);
        **link = (SvgDeclaration){NULL, rank << ORIGIN_SHIFT | ++sheets->declaration_count,
                                  (uint32_t)property, without_variables(sheets->reader, value)};
        link = &(*link)->next;
    }
    return first;
}

static const char *take_name(SvgReader *reader, const char **text, const char *ends)
{
    const char *start = *text;
    *text += strcspn(start, ends);
    return dip_reading_copy(reader->reading, start, *text);
}

static bool take_attribute_test(SvgReader *reader, const char **text, Selector *selector)
{
    dip_svg_at_end(text);
    selector->name = take_name(reader, text, NAME_ENDS);
    if (dip_svg_take(text, "]"))
        return true;
    selector->comparison = **text;
    *text += **text && strchr("~|^$*", **text);
    if (!dip_svg_take(text, "="))
        return false;
    const char *ending = dip_svg_take(text, "\"")  ? "\""
                         : dip_svg_take(text, "'") ? "'"
                                                   : BLANKS "]";
    selector->value = (Text){*text, strcspn(*text, ending)};
    *text += selector->value.length;
    return (ending[1] || dip_svg_take(text, ending)) && dip_svg_take(text, "]");
}

static bool take_selector(SvgReader *reader, const char **text, Selector *selector)
{
    if (strchr(BLANKS ">+~", **text)) {
        dip_svg_at_end(text);
        selector->kind = (char)(**text && strchr(">+~", **text) ? *(*text)++ : ' ');
        return !dip_svg_at_end(text) && selector->before;
    }
    selector->kind = (char)(strchr("#.[:*", **text) ? *(*text)++ : 't');
    if (selector->kind == '[')
        return take_attribute_test(reader, text, selector);
    selector->name = selector->kind == '*' ? "*" : take_name(reader, text, NAME_ENDS);
    return selector->name[0] != 0;
}

static uint64_t rule_key(char kind, Text name)
{
    return hash_word(dip_svg_id_key(name.start, name.length), (uint64_t)kind);
}

static void add_rule(Sheets *sheets, Text selectors, const SvgDeclaration *declarations)
{
    SvgReader *reader = sheets->reader;
    const char *text =
        dip_reading_copy(reader->reading, selectors.start, selectors.start + selectors.length);
    Rule rule = {.declarations = declarations};
    uint64_t key = 0;
    for (int32_t count = 0; *text; count++) {
        Selector *selector = scratch_allocate(reader, 1, sizeof *selector);
        if (!selector || count == MOST_SIMPLE_SELECTORS)
            return;
        selector->before = rule.last;
        if (!take_selector(reader, &text, selector))
            return;
        rule.last = selector;
        char kind = selector->kind;
        rule.specificity += kind == '#' ? 1U << 16 : strchr(".[:", kind) ? 1U << 8 : kind == 't';
        key = strchr("t#.", kind)    ? rule_key(kind, dip_text(selector->name))
              : strchr(" >+~", kind) ? 0
                                     : key;
    }
    Rule *kept = rule.last ? scratch_allocate(reader, 1, sizeof *kept) : NULL;
    if (!kept)
        return;
    uint64_t first = 0;
    table_get(&sheets->rules, key, &first);
    *kept = rule;
    kept->next = (const Rule *)(uintptr_t)first; /* NOLINT(performance-no-int-to-ptr) */
    dip_reading_check(
        reader->reading, NULL,
        dip_table_put(reader->reading->renderer, &sheets->rules, key, (uintptr_t)kept));
}

static void read_sheet(Sheets *sheets, const char *source)
{
    SvgReader *reader = sheets->reader;
    for (char *text = copy_without_comments(reader, source);
         text && *text && !reader->reading->failed;) {
        text += strspn(text, BLANKS);
        if (*text == '@' && text[strcspn(text, ";{")] == ';') {
            cut_at(&text, ';');
            continue;
        }
        char *selectors = cut_at(&text, '{');
        char *block = cut_at(&text, '}');
        if (strncmp(selectors, "@keyframes", 10) == 0)
            dip_svg_leave_out(reader, "animation");
        const SvgDeclaration *declarations =
            *selectors == '@' ? NULL : read_declarations(sheets, block, FROM_SHEET);
        while (declarations && *selectors)
            add_rule(sheets, dip_text(cut_at(&selectors, ',')), declarations);
    }
}

static Text next_word(const char **list)
{
    dip_svg_at_end(list);
    Text word = {*list, strcspn(*list, BLANKS)};
    *list += word.length;
    return word;
}

static bool compare_value(const char *own, char comparison, Text wanted)
{
    size_t length = strlen(own);
    if (comparison == '~') {
        for (Text word = next_word(&own); word.length > 0; word = next_word(&own)) {
            if (word.length == wanted.length && memcmp(word.start, wanted.start, word.length) == 0)
                return true;
        }
        return false;
    }
    for (size_t at = 0; at + wanted.length <= length && (at == 0 || strchr("$*", comparison));
         at++) {
        char after = own[at + wanted.length];
        if ((!after || strchr("^*", comparison) || (comparison == '|' && after == '-')) &&
            memcmp(own + at, wanted.start, wanted.length) == 0)
            return true;
    }
    return false;
}

static bool passes(SvgReader *reader, const SvgElement *element, const Selector *test)
{
    if (test->kind == '*' || test->kind == 't')
        return test->kind == '*' || strcmp(element->name, test->name) == 0;
    if (test->kind == ':')
        return (!element->parent && strcmp(test->name, "root") == 0) ||
               (!element->previous && strcmp(test->name, "first-child") == 0) ||
               (!element->next && strcmp(test->name, "last-child") == 0);
    const char *own = dip_svg_attribute(element, test->kind == '#'   ? "id"
                                                 : test->kind == '.' ? "class"
                                                                     : test->name);
    if (!own || !dip_svg_spend(reader, element, strlen(own) * (1 + test->value.length / 16) / 4))
        return false;
    if (test->kind != '[')
        return compare_value(own, test->kind == '#' ? '=' : '~', dip_text(test->name));
    return !test->comparison || compare_value(own, test->comparison, test->value);
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than MOST_SIMPLE_SELECTORS. */
static bool matches(SvgReader *reader, const SvgElement *element, const Selector *selector)
{
    if (!dip_svg_spend(reader, element, WORK_OF_A_MATCH + element->xml->count / 8))
        return false;
    for (; selector && !strchr(" >+~", selector->kind); selector = selector->before) {
        if (!passes(reader, element, selector))
            return false;
    }
    if (!selector)
        return true;
    bool goes_up = selector->kind == ' ' || selector->kind == '>';
    bool goes_on = selector->kind == ' ' || selector->kind == '~';
    do {
        element = goes_up ? element->parent : element->previous;
        if (element && matches(reader, element, selector->before))
            return true;
    } while (element && goes_on && !reader->reading->failed);
    return false;
}

/* Adds a copy of a declaration to an element's, in its place by priority. */
static void declare(SvgReader *reader, SvgElement *element, SvgDeclaration declaration)
{
    SvgDeclaration **link = &element->declarations;
    size_t steps = 0;
    for (; *link && (*link)->priority <= declaration.priority; steps++)
        link = &(*link)->next;
    SvgDeclaration *added = dip_svg_spend(reader, element, WORK_OF_A_DECLARATION + steps / 4)
                                ? scratch_allocate(reader, 1, sizeof *added)
                                : NULL;
    if (!added)
        return;
    declaration.next = *link;
    *added = declaration;
    *link = added;
}

static void apply_rules(const Sheets *sheets, SvgElement *element, uint64_t key)
{
    SvgReader *reader = sheets->reader;
    uint64_t first = 0;
    table_get(&sheets->rules, key, &first);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    for (const Rule *rule = (const Rule *)(uintptr_t)first; rule && !reader->reading->failed;
         rule = rule->next) {
        for (const SvgDeclaration *next = matches(reader, element, rule->last) ? rule->declarations
                                                                               : NULL;
             next; next = next->next) {
            declare(reader, element,
                    (SvgDeclaration){NULL, next->priority | rule->specificity << SPECIFICITY_SHIFT,
                                     next->property, next->value});
            element->work += WORK_OF_A_MATCH + strlen(next->value);
        }
    }
}

static void apply_all(Sheets *sheets, SvgElement *element)
{
    SvgReader *reader = sheets->reader;
    if (element->parent &&
        (element->tag == TAG_SVG || element->tag == TAG_SYMBOL || element->tag == TAG_MARKER))
        declare(
            reader, element,
            (SvgDeclaration){NULL, 0, (uint32_t)dip_svg_property(dip_text("overflow")), "hidden"});
    for (const Element *xml = element->xml->first; xml && xml->kind == ELEMENT_ATTRIBUTE;
         xml = xml->next) {
        int32_t property = dip_svg_property(dip_text(xml->name));
        if (property < 0 || !dip_svg_is_attribute(property))
            continue;
        char *copy =
            strncmp(xml->text, "var(", 4) == 0 ? copy_without_comments(reader, xml->text) : NULL;
        declare(reader, element,
                (SvgDeclaration){NULL, 0, (uint32_t)property,
                                 copy ? without_variables(reader, copy) : xml->text});
    }
    if (sheets->rules.count > 0) {
        const char *id = dip_svg_attribute(element, "id");
        const char *classes = dip_svg_attribute(element, "class");
        apply_rules(sheets, element, 0);
        apply_rules(sheets, element, rule_key('t', dip_text(element->name)));
        if (id)
            apply_rules(sheets, element, rule_key('#', dip_text(id)));
        while (classes && !dip_svg_at_end(&classes))
            apply_rules(sheets, element, rule_key('.', next_word(&classes)));
    }
    const char *style = dip_svg_attribute(element, "style");
    for (const SvgDeclaration *next =
             style ? read_declarations(sheets, copy_without_comments(reader, style), FROM_STYLE)
                   : NULL;
         next && !reader->reading->failed; next = next->next)
        declare(reader, element, *next);
}

void dip_svg_apply_sheets(SvgReader *reader, SvgElement *root)
{
    Sheets sheets = {.reader = reader};
    for (const SvgElement *element = root; element; element = dip_svg_following(element)) {
        const char *type = element->tag == TAG_STYLE ? dip_svg_attribute(element, "type") : "other";
        if (element->first && (!type || !*type || dip_text_is(dip_text(type), "text/css")))
            for (const SvgElement *part = element->first; part; part = part->next)
                read_sheet(&sheets, part->xml->text);
    }
    for (SvgElement *element = root; element && !reader->reading->failed;
         element = dip_svg_following(element)) {
        if (element->tag != TAG_CHARACTERS)
            apply_all(&sheets, element);
    }
    dip_free(reader->reading->renderer, sheets.rules.slots);
}
