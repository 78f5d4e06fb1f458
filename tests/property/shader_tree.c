/* Grows a random shader. An expression has side effects only in a call that is the last thing that
 * its statement evaluates, since GL's compilers differ on the order of any others. */
#include "property/shader_tree.h"

#include "support/random.h"
#include "support/suite.h"

const SortInfo sorts[SORTS] = {
    [SORT_BOOL] = {"bool", 1, 0, {0}},
    [SORT_INT] = {"int", 1, 0, {0}},
    [SORT_FLOAT] = {"float", 1, 0, {0}},
    [SORT_VECTOR] = {"vec2", 2, 2, {SORT_FLOAT, SORT_FLOAT}},
    [SORT_MATRIX] = {"mat2", 4, 2, {SORT_VECTOR, SORT_VECTOR}},
    [SORT_ROW] = {"int[5]", 5, 5, {SORT_INT, SORT_INT, SORT_INT, SORT_INT, SORT_INT}},
    [SORT_ITEM] = {"Item", 4, 3, {SORT_INT, SORT_VECTOR, SORT_BOOL}},
    [SORT_ITEMS] = {"Item[3]", 12, 3, {SORT_ITEM, SORT_ITEM, SORT_ITEM}}};

enum {
    PURE_ROUTINES = 2, /* The first ones have no side effects, so any expression can call them. */
    MOST_WORK = 2500,  /* A routine stops growing when a pixel may evaluate this many terms. */
    LONG_LOOP = 67     /* More rounds than the compiler unrolls. */
};

typedef struct Grower {
    ShaderTree *tree;
    Random random;
    int32_t visible[MOST_VARIABLES], visible_count;
    bool is_counter[MOST_VARIABLES];
    int32_t routine;
    int32_t rounds; /* How often the term that is being grown may be evaluated. */
    int32_t work[ROUTINES + 1];
    bool is_in_loop, is_in_switch;
} Grower;

typedef struct TermList {
    Term *first, *last;
} TermList;

static int32_t below(Grower *grower, int32_t count)
{
    return random_int(&grower->random, 0, count - 1);
}

static Sort any_sort(Grower *grower)
{
    return below(grower, 3) ? (Sort)below(grower, SORTS) : SORT_INT;
}

static bool is_pure(const Grower *grower)
{
    return grower->routine < PURE_ROUTINES;
}

static bool can_afford(const Grower *grower, int32_t work)
{
    return grower->work[grower->routine] + grower->rounds * work < MOST_WORK;
}

static Term *add_term(Grower *grower, TermKind kind, Sort sort, int32_t number, const Term *first)
{
    if (grower->tree->term_count == MOST_TERMS)
        ck_abort_msg("the tree has too many terms");
    grower->work[grower->routine] += grower->rounds;
    Term *term = &grower->tree->terms[grower->tree->term_count++];
    *term = (Term){kind, sort, number, {first}, NULL};
    return term;
}

static Term *append(Grower *grower, TermList *list, TermKind kind, int32_t number,
                    const Term *first)
{
    Term *term = add_term(grower, kind, SORT_BOOL, number, first);
    if (list->last)
        list->last->next = term;
    else
        list->first = term;
    return list->last = term;
}

static int32_t add_variable(Grower *grower, Sort sort)
{
    ShaderTree *tree = grower->tree;
    if (tree->variable_count == MOST_VARIABLES)
        ck_abort_msg("the tree has too many variables");
    tree->variables[tree->variable_count] = sort;
    return grower->visible[grower->visible_count++] = tree->variable_count++;
}

static Term *refer_to(Grower *grower, int32_t variable)
{
    return add_term(grower, TERM_VARIABLE, grower->tree->variables[variable], variable, NULL);
}

static void declare(Grower *grower, TermList *list, const Term *value)
{
    append(grower, list, TERM_DECLARE, add_variable(grower, value->sort), value)->sort =
        value->sort;
}

static int32_t root_of(const Term *place)
{
    while (place->kind != TERM_VARIABLE)
        place = place->operands[0];
    return place->number;
}

/* NOLINTBEGIN(misc-no-recursion): each call has less depth left, or a smaller sort. */
static Term *grow_value(Grower *grower, Sort sort, int32_t depth);

static bool has_part(Sort whole, Sort sort)
{
    bool has = whole == sort;
    for (int32_t i = 0; i < sorts[whole].part_count; i++)
        has |= has_part(sorts[whole].parts[i], sort);
    return has;
}

static Term *grow_literal(Grower *grower, Sort sort)
{
    int32_t count = sorts[sort].part_count;
    Term *term = add_term(grower, count ? TERM_CONSTRUCTOR : TERM_LITERAL, sort,
                          below(grower, sort == SORT_BOOL ? 2 : FLOAT_MODULUS), NULL);
    for (int32_t i = 0; i < count; i++)
        term->operands[i] = grow_literal(grower, sorts[sort].parts[i]);
    return term;
}

static Term *narrow(Grower *grower, Term *whole, Sort sort, int32_t depth)
{
    if (whole->sort == SORT_VECTOR && below(grower, 4) == 0 && sort == SORT_VECTOR)
        return add_term(grower, TERM_SWAPPED, sort, 0, whole);
    if (whole->sort == sort)
        return whole;
    const SortInfo *info = &sorts[whole->sort];
    int32_t index = below(grower, info->part_count);
    while (!has_part(info->parts[index], sort))
        index = (index + 1) % info->part_count;
    bool is_picked = whole->sort != SORT_ITEM && depth > 0 && below(grower, 3) > 0;
    Term *part =
        add_term(grower, is_picked ? TERM_ELEMENT : TERM_PART, info->parts[index], index, whole);
    part->operands[1] = is_picked ? grow_value(grower, SORT_INT, depth - 1) : NULL;
    return narrow(grower, part, sort, depth);
}

/* Returns a part of a variable other than `taken`, or NULL if there is none of this sort. */
static Term *grow_place(Grower *grower, Sort sort, int32_t depth, bool is_written, int32_t taken)
{
    int32_t start = below(grower, grower->visible_count);
    for (int32_t i = 0; i < grower->visible_count; i++) {
        int32_t variable = grower->visible[(start + i) % grower->visible_count];
        bool is_fixed = grower->is_counter[variable] || (variable < GLOBALS && is_pure(grower));
        if (has_part(grower->tree->variables[variable], sort) && !(is_written && is_fixed) &&
            variable != taken)
            return narrow(grower, refer_to(grower, variable), sort, depth);
    }
    return NULL;
}

/* Returns NULL if the call would cost too much, or has nowhere to write. */
static Term *grow_call(Grower *grower, int32_t index, int32_t depth)
{
    const Routine *routine = &grower->tree->routines[index];
    if (index >= grower->routine || !can_afford(grower, grower->work[index]))
        return NULL;
    grower->work[grower->routine] += grower->rounds * grower->work[index];
    Term *call = add_term(grower, TERM_CALL, routine->result, index, NULL);
    for (int32_t i = 0, taken = -1; i < PARAMETERS; i++) {
        Sort sort = grower->tree->variables[routine->parameters[i]];
        bool is_written = routine->passings[i] != PASSED_IN;
        call->operands[i] = is_written ? grow_place(grower, sort, depth, true, taken)
                                       : grow_value(grower, sort, depth);
        if (!call->operands[i])
            return NULL;
        taken = is_written ? root_of(call->operands[i]) : taken;
    }
    return call;
}

static Term *grow_operator(Grower *grower, Sort sort, int32_t depth)
{
    const char *choices = sort == SORT_BOOL ? "<<<l=!aox" : sort == SORT_INT ? "+-*&|^r/" : "+-**";
    char op = choices[below(grower, (int32_t)strlen(choices))];
    Sort both[2] = {sort, sort};
    if (op == '<' || op == 'l')
        both[0] = both[1] = below(grower, 2) ? SORT_INT : SORT_FLOAT;
    else if (op == '=' || op == '!')
        both[0] = both[1] = any_sort(grower);
    else if (sort == SORT_VECTOR && op == '*')
        both[below(grower, 2)] = SORT_MATRIX;
    else if (sort >= SORT_VECTOR && below(grower, 3) == 0)
        both[below(grower, 2)] = SORT_FLOAT;
    Term *term = add_term(grower, TERM_OPERATOR, sort, op, NULL);
    for (int32_t i = 0; i < 2; i++)
        term->operands[i] = grow_value(grower, both[i], depth);
    return term;
}

static Term *grow_compound(Grower *grower, Sort sort, int32_t depth)
{
    int32_t choice = below(grower, 10);
    if (choice == 0) {
        Term *term = add_term(grower, TERM_CHOICE, sort, 0, NULL);
        for (int32_t i = 0; i < 3; i++)
            term->operands[i] = grow_value(grower, i == 0 ? SORT_BOOL : sort, depth);
        return term;
    }
    if (choice <= 2) {
        int32_t index = below(grower, PURE_ROUTINES);
        Term *whole = has_part(grower->tree->routines[index].result, sort)
                          ? grow_call(grower, index, depth)
                          : NULL;
        if (!whole && choice == 1 && sort == SORT_INT)
            whole = grow_literal(grower, SORT_ROW);
        return whole ? narrow(grower, whole, sort, depth + 1) : NULL;
    }
    if (choice > 4 && sort <= SORT_MATRIX)
        return grow_operator(grower, sort, depth);
    if (sort <= SORT_FLOAT)
        return add_term(grower, TERM_CONVERSION, sort, 0,
                        grow_value(grower, (Sort)below(grower, SORT_FLOAT + 1), depth));
    Term *term = add_term(grower, TERM_CONSTRUCTOR, sort, 0, NULL);
    for (int32_t i = 0; i < sorts[sort].part_count; i++)
        term->operands[i] = grow_value(grower, sorts[sort].parts[i], depth / 2);
    return term;
}

static Term *grow_value(Grower *grower, Sort sort, int32_t depth)
{
    depth = can_afford(grower, 10) ? depth : 0;
    Term *term = depth > 0 && below(grower, 4) > 0 ? grow_compound(grower, sort, depth - 1) : NULL;
    if (!term && sort <= SORT_FLOAT && below(grower, 3) == 0) {
        term = add_term(grower, TERM_INPUT, SORT_INT, below(grower, 3), NULL);
        term = sort == SORT_INT ? term : add_term(grower, TERM_CONVERSION, sort, 0, term);
    }
    if (!term && below(grower, 6) > 0)
        term = grow_place(grower, sort, depth, false, -1);
    return term ? term : grow_literal(grower, sort);
}

/* Half are tests of an input, so that whole blocks of pixels often go one way. */
static Term *grow_condition(Grower *grower)
{
    if (below(grower, 2))
        return grow_value(grower, SORT_BOOL, 2);
    Term *term = add_term(grower, TERM_OPERATOR, SORT_BOOL, below(grower, 3) ? '<' : '=', NULL);
    term->operands[0] = add_term(grower, TERM_INPUT, SORT_INT, below(grower, 5) % 3, NULL);
    term->operands[1] = grow_value(grower, SORT_INT, 0);
    return term;
}

static void grow_assignment(Grower *grower, TermList *list)
{
    Sort sort = any_sort(grower);
    const Term *place = grow_place(grower, sort, 2, true, -1);
    if (!place) {
        declare(grower, list, grow_value(grower, sort, 2));
        return;
    }
    int32_t op = sort == SORT_INT ? "\0+-*^"[below(grower, 5)] : 0;
    const Term *value = grow_value(grower, sort, 2);
    append(grower, list, TERM_ASSIGN, op, place)->operands[1] = value;
}

/* Calls a routine that has side effects, and sometimes only for some pixels. */
static void grow_effect(Grower *grower, TermList *list)
{
    Term *call = grow_call(grower, PURE_ROUTINES + below(grower, ROUTINES - PURE_ROUTINES), 1);
    if (call && below(grower, 3) == 0) {
        Term *choice = add_term(grower, TERM_CHOICE, call->sort, 0, grow_condition(grower));
        choice->operands[1] = call;
        choice->operands[2] = grow_value(grower, call->sort, 0);
        call = choice;
    }
    if (call)
        declare(grower, list, call);
}

static void grow_jump(Grower *grower, TermList *list)
{
    int32_t choice = below(grower, 12);
    if (choice < 5 && (grower->is_in_loop || grower->is_in_switch))
        append(grower, list, TERM_BREAK, 0, NULL);
    else if (choice < 9 && grower->is_in_loop)
        append(grower, list, TERM_CONTINUE, 0, NULL);
    else if (choice == 9 && !is_pure(grower))
        append(grower, list, TERM_DISCARD, 0, NULL);
    else
        append(grower, list, TERM_RETURN, 0,
               grow_value(grower, grower->tree->routines[grower->routine].result, 1));
}

static TermList grow_list(Grower *grower, int32_t count, int32_t depth, bool jumps);

static void grow_loop(Grower *grower, TermList *list, int32_t depth)
{
    Term *loop = append(grower, list, (TermKind)(TERM_FOR + below(grower, 3)), 0, NULL);
    int32_t rounds = grower->rounds;
    int32_t most = below(grower, 8) == 0 && rounds == 1 ? LONG_LOOP : below(grower, 4);
    Term *bound = add_term(grower, TERM_LITERAL, SORT_INT, most, NULL);
    if (most != LONG_LOOP && below(grower, 3) > 0) {
        bound->number = most = 3;
        bound = add_term(grower, TERM_OPERATOR, SORT_INT, '&', bound);
        bound->operands[1] = grow_value(grower, SORT_INT, 1);
    }
    loop->operands[0] = bound;
    loop->number = add_variable(grower, SORT_INT);
    grower->is_counter[loop->number] = true;
    bool was_in_loop = grower->is_in_loop;
    grower->is_in_loop = true;
    grower->rounds *= most > 1 ? most : 1;
    loop->operands[1] =
        grow_list(grower, 1 + below(grower, 4), depth, below(grower, 10) == 0).first;
    grower->rounds = rounds;
    grower->is_in_loop = was_in_loop;
    grower->visible_count--;
}

static void grow_switch(Grower *grower, TermList *list, int32_t depth)
{
    Term *choice = append(grower, list, TERM_SWITCH, 0, grow_value(grower, SORT_INT, 1));
    bool was_in_switch = grower->is_in_switch;
    grower->is_in_switch = true;
    TermList body = {0};
    for (int32_t i = below(grower, 4), label = below(grower, 5); i >= 0; i--, label += 2) {
        append(grower, &body, TERM_LABEL, label % (DEFAULT_LABEL + 1), NULL);
        if (i == 0 || below(grower, 4) > 0)
            append(grower, &body, TERM_BLOCK, 0,
                   grow_list(grower, 1 + below(grower, 2), depth, below(grower, 2)).first);
    }
    choice->operands[1] = body.first;
    grower->is_in_switch = was_in_switch;
}

static void grow_statement(Grower *grower, TermList *list, int32_t depth)
{
    int32_t choice = below(grower, depth > 0 && can_afford(grower, 40) ? 14 : 7);
    if (choice == 0) {
        declare(grower, list, grow_value(grower, any_sort(grower), 2));
    } else if (choice <= 2 && !is_pure(grower)) {
        append(grower, list, TERM_NOTE, 0, grow_value(grower, any_sort(grower), 2));
        grow_effect(grower, list);
    } else if (choice <= 5) {
        grow_assignment(grower, list);
    } else if (choice <= 9) {
        Term *branch = append(grower, list, TERM_IF, 0, grow_condition(grower));
        for (int32_t side = 1; side <= 2 && (side == 1 || below(grower, 2)); side++)
            branch->operands[side] = grow_list(grower, depth > 0 ? below(grower, 3) : 0, depth - 1,
                                               below(grower, 2 * side) == 0)
                                         .first;
    } else if (choice <= 12) {
        grow_loop(grower, list, depth - 1);
    } else {
        grow_switch(grower, list, depth - 1);
    }
}

/* Notes the variables that came into sight from `first` on, so that no wrong one goes unseen. */
static void note_variables(Grower *grower, TermList *list, int32_t first)
{
    for (int32_t i = first; i < grower->visible_count && !is_pure(grower); i++)
        append(grower, list, TERM_NOTE, 0, refer_to(grower, grower->visible[i]));
}

static TermList grow_list(Grower *grower, int32_t count, int32_t depth, bool jumps)
{
    TermList list = {0};
    int32_t visible = grower->visible_count;
    for (int32_t i = 0; i < count; i++)
        grow_statement(grower, &list, depth);
    note_variables(grower, &list, visible);
    if (jumps)
        grow_jump(grower, &list);
    grower->visible_count = visible;
    return list;
}
/* NOLINTEND(misc-no-recursion) */

static void grow_routine(Grower *grower, Routine *routine)
{
    TermList body = {0};
    routine->result = any_sort(grower);
    for (int32_t i = 0; i < PARAMETERS; i++) {
        Sort sort = any_sort(grower);
        routine->passings[i] = is_pure(grower) ? PASSED_IN : (Passing)below(grower, 3);
        /* An `out` parameter starts undefined, so it is written first. */
        const Term *value = routine->passings[i] == PASSED_OUT ? grow_value(grower, sort, 0) : NULL;
        routine->parameters[i] = add_variable(grower, sort);
        if (value)
            append(grower, &body, TERM_ASSIGN, 0, refer_to(grower, routine->parameters[i]))
                ->operands[1] = value;
    }
    for (int32_t i = 0; i <= grower->routine; i++)
        grow_statement(grower, &body, is_pure(grower) ? 2 : 3);
    note_variables(grower, &body, GLOBALS);
    append(grower, &body, TERM_RETURN, 0, grow_value(grower, routine->result, 2));
    routine->body = body.first;
    grower->visible_count = GLOBALS;
}

static void grow_shade(Grower *grower)
{
    TermList list = {0};
    const Routine *last = &grower->tree->routines[ROUTINES - 1];
    Term *call = add_term(grower, TERM_CALL, last->result, ROUTINES - 1, NULL);
    for (int32_t i = 0; i < PARAMETERS; i++) {
        declare(grower, &list, grow_value(grower, grower->tree->variables[last->parameters[i]], 2));
        call->operands[i] = refer_to(grower, list.last->number);
    }
    declare(grower, &list, call);
    note_variables(grower, &list, 0);
    grower->tree->shade = list.first;
}

ShaderTree *shader_tree_create(uint64_t seed)
{
    Grower grower = {.tree = calloc(1, sizeof(ShaderTree)), .random = {seed}, .rounds = 1};
    ck_assert_ptr_nonnull(grower.tree);
    TermList globals = {0};
    for (int32_t i = 0; i < GLOBALS; i++)
        declare(&grower, &globals, grow_literal(&grower, any_sort(&grower)));
    grower.tree->globals = globals.first;
    for (; grower.routine < ROUTINES; grower.routine++)
        grow_routine(&grower, &grower.tree->routines[grower.routine]);
    grow_shade(&grower);
    return grower.tree;
}
