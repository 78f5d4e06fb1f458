/* GLSL's types. A value of any type is a list of scalars: a matrix column by column, an array
 * element by element, and a struct field by field. */
#ifndef DIP_CORE_GLSL_TYPES_H
#define DIP_CORE_GLSL_TYPES_H

#include "core/base/strings.h"
#include "core/glsl/tokens.h"

typedef enum BasicType {
    BASIC_VOID,
    BASIC_FLOAT,
    BASIC_INT,
    BASIC_UINT,
    BASIC_BOOL,
    BASIC_SAMPLER, /* Its one scalar is a literal: the sampler's number. */
    BASIC_STRUCT
} BasicType;

enum {
    MOST_SCALARS = 65536, /* In one type. */
    UNSIZED = -1          /* The length of an array whose initialiser will give it. */
};

typedef struct GlslType {
    uint8_t basic;
    uint8_t rows, columns; /* A vector has one column, and anything but a matrix one of each. */
    int32_t length;        /* Zero unless it is an array of the rest. */
    const struct GlslStruct *structure;
} GlslType;

typedef struct GlslField {
    const Spelling *name;
    GlslType type;
    int32_t first_scalar;
} GlslField;

typedef struct GlslStruct {
    const char *name;
    ARRAY(GlslField) fields;
    int32_t scalar_count, depth;
} GlslStruct;

/* Returns whether a word names one of GLSL's own types, and if so gives that. */
bool dip_glsl_find_type(const char *word, GlslType *type);

typedef struct TypeName {
    char text[80];
} TypeName;

TypeName dip_glsl_type_name(GlslType type);

static inline GlslType vector_type(BasicType basic, int32_t rows)
{
    return (GlslType){.basic = (uint8_t)basic, .rows = (uint8_t)rows, .columns = 1};
}

static inline GlslType scalar_type(BasicType basic)
{
    return vector_type(basic, 1);
}

static inline GlslType matrix_type(int32_t columns, int32_t rows)
{
    return (GlslType){.basic = BASIC_FLOAT, .rows = (uint8_t)rows, .columns = (uint8_t)columns};
}

static inline bool types_equal(GlslType a, GlslType b)
{
    return a.basic == b.basic && a.rows == b.rows && a.columns == b.columns &&
           a.length == b.length && a.structure == b.structure;
}

static inline int32_t scalar_count(GlslType type)
{
    int32_t each = type.structure ? type.structure->scalar_count : type.rows * type.columns;
    return type.length > 0 ? type.length * each : each;
}

/* Whether it is a scalar, a vector or a matrix. */
static inline bool is_plain_type(GlslType type)
{
    return type.basic >= BASIC_FLOAT && type.basic <= BASIC_BOOL && type.length == 0;
}

static inline bool is_numeric_type(GlslType type)
{
    return is_plain_type(type) && type.basic != BASIC_BOOL;
}

static inline bool is_integer_type(GlslType type)
{
    return is_numeric_type(type) && type.basic != BASIC_FLOAT;
}

static inline bool is_matrix_type(GlslType type)
{
    return is_plain_type(type) && type.columns > 1;
}

/* These two are about indexing an array, a matrix or a vector. */
static inline int32_t element_count(GlslType type)
{
    return type.length ? type.length : type.columns > 1 ? type.columns : type.rows;
}

static inline GlslType element_type(GlslType type)
{
    if (type.length == 0)
        return vector_type(type.basic, type.columns > 1 ? type.rows : 1);
    type.length = 0;
    return type;
}

#endif
