/* Random, well-typed shaders as trees, which can be written as GLSL and evaluated for a pixel.
 * None of this shares anything with the library's compiler.
 *
 * Every float is a whole number below FLOAT_MODULUS, so nothing is ever rounded, and all values are
 * kept as unsigned integers. As it runs, a shader *notes* values in a hash, which is its colour. */
#ifndef DIP_TESTS_PROPERTY_SHADER_TREE_H
#define DIP_TESTS_PROPERTY_SHADER_TREE_H

#include "core/base/pixel.h"

enum {
    FLOAT_MODULUS = 16,
    MOST_NUMBERS = 12, /* In one value. */
    MOST_PARTS = 5,
    MOST_TERMS = 8192,
    MOST_VARIABLES = 1024,
    ROUTINES = 4,
    PARAMETERS = 2,
    GLOBALS = 3,
    /* A shader's picture repeats with this size. */
    TILE_WIDTH = 32,
    TILE_HEIGHT = 8,
    KNOB = 11 /* The x of the material's constant `knob`. */
};

typedef enum Sort {
    SORT_BOOL,
    SORT_INT,
    SORT_FLOAT,
    SORT_VECTOR,
    SORT_MATRIX,
    SORT_ROW,
    SORT_ITEM, /* The struct. */
    SORT_ITEMS,
    SORTS
} Sort;

typedef struct SortInfo {
    const char *name;
    int32_t size, part_count;
    Sort parts[MOST_PARTS];
} SortInfo;

extern const SortInfo sorts[SORTS];

/* The comments give a term's operands, and what its `number` is. */
typedef enum TermKind {
    TERM_LITERAL,     /* The number is its value. */
    TERM_INPUT,       /* The number is 0 for the column, 1 for the row and 2 for the knob. */
    TERM_VARIABLE,    /* The number is the variable. */
    TERM_PART,        /* A whole. The number is a field, or an index. */
    TERM_ELEMENT,     /* A whole, and an int that picks a part, modulo their count. */
    TERM_SWAPPED,     /* A vector. */
    TERM_CONSTRUCTOR, /* Its parts. */
    TERM_CONVERSION,  /* A scalar. */
    TERM_OPERATOR,    /* Two values. The number is a character, as in operator_form(). */
    TERM_CHOICE,      /* A bool and two values. */
    TERM_CALL,        /* Its arguments. The number is the routine. */

    TERM_DECLARE, /* A value. The number is the variable. */
    TERM_ASSIGN,  /* A place and a value. The number is an operator, or zero. */
    TERM_NOTE,    /* A value. */
    TERM_IF,      /* A bool and two lists. */
    TERM_SWITCH,  /* An int, of which two bits count, and a list. */
    TERM_LABEL,   /* The number is its value, or DEFAULT_LABEL. */
    TERM_FOR,     /* These three have a bound and a list. The number is the counter's variable. */
    TERM_WHILE,
    TERM_DO,
    TERM_BLOCK, /* A list. */
    TERM_BREAK,
    TERM_CONTINUE,
    TERM_RETURN, /* A value. */
    TERM_DISCARD
} TermKind;

enum {
    DEFAULT_LABEL = 4
};

/* An expression or a statement. */
typedef struct Term {
    TermKind kind;
    Sort sort;
    int32_t number;
    const struct Term *operands[MOST_PARTS];
    const struct Term *next; /* In a list of statements. */
} Term;

typedef enum Passing {
    PASSED_IN,
    PASSED_INOUT,
    PASSED_OUT
} Passing;

typedef struct Routine {
    Sort result;
    int32_t parameters[PARAMETERS]; /* Variables. */
    Passing passings[PARAMETERS];
    const Term *body;
} Routine;

typedef struct ShaderTree {
    Term terms[MOST_TERMS];
    int32_t term_count, variable_count;
    Sort variables[MOST_VARIABLES];
    const Term *globals; /* Their declarations. */
    Routine routines[ROUTINES];
    const Term *shade; /* A list. */
} ShaderTree;

/* free() frees the results of these two. */
ShaderTree *shader_tree_create(uint64_t seed);
char *shader_tree_glsl(const ShaderTree *tree);

/* Returns an opaque pixel, or zero if it is discarded. */
Pixel shader_tree_evaluate(const ShaderTree *tree, int32_t x, int32_t y);

#endif
