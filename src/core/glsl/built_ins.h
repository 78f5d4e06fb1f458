/* The built-in functions: GLSL's, and those whose names start with dip_. Each is a row of a table,
 * with its signature and the function that lowers it. */
#ifndef DIP_CORE_GLSL_BUILT_INS_H
#define DIP_CORE_GLSL_BUILT_INS_H

#include "core/glsl/lowering.h"

typedef struct BuiltIn BuiltIn;

/* A call that is being lowered. */
typedef struct BuiltInCall {
    Compiler *compiler;
    const BuiltIn *built_in;
    TypedValue *arguments;
    int32_t count; /* The scalars of the first argument. */
    Scalar *out;
} BuiltInCall;

/* One component of a call that treats each alike. */
typedef struct ComponentCall {
    Compiler *compiler;
    int detail;
    BasicType basic; /* The first argument's. */
    Scalar x, y, z;
} ComponentCall;

/* A signature is a letter for the result, a colon, and a letter for each parameter. The call has
 * one *generic* type, which is that of its first argument with the letter g, v, m or q.
 *
 *     g  generic: a scalar or a vector     s  the generic type, or its scalar for every s
 *     v  generic: a vector                 o  the generic type, as an `out` parameter
 *     m  generic: a matrix                 B, F, I, U  as many bools, floats, ints or uints
 *     q  generic: a square matrix          b, f, i     one bool, float or int
 *     w  any vector of floats              2, 3, 4     a vec2, vec3 or vec4
 *     t  the generic type, transposed      P  an ivec2      K  a constant ivec2
 *     x  the outer product                 S  a sampler */
struct BuiltIn {
    const char *name, *signature;
    uint8_t basics; /* A bit for each BasicType that the generic type can have. */
    int detail;     /* It tells those apart that share a function: often an Operation. */
    /* One of these two is set. */
    Scalar (*lower_component)(ComponentCall call);
    void (*lower)(BuiltInCall call);
};

enum {
    OF_FLOATS = 1 << BASIC_FLOAT,
    OF_INTS = 1 << BASIC_INT,
    OF_UINTS = 1 << BASIC_UINT,
    OF_BOOLS = 1 << BASIC_BOOL,
    OF_NUMBERS = OF_FLOATS | OF_INTS | OF_UINTS
};

/* Each table ends with a row that has no name. */
const BuiltIn *dip_component_built_ins(void);
const BuiltIn *dip_geometry_built_ins(void);
const BuiltIn *dip_sampling_built_ins(void);

bool dip_glsl_is_built_in(const char *name);
/* Fails if the name is that of a function that the bitmap backend does not have. */
void dip_glsl_refuse_left_out(Compiler *compiler, const GlslToken *name);
/* Returns NULL if no function of that name takes the arguments. */
const BuiltIn *dip_glsl_choose_built_in(const char *name, Expressions arguments, GlslType *result);

const Scalar *dip_lower_built_in(Compiler *compiler, const BuiltIn *built_in, GlslType result,
                                 TypedValue *arguments);
/* Takes a stored pixel apart into four floats. */
void dip_lower_channels(Compiler *compiler, Scalar pixel, Scalar channels[4]);

/* Whether the second parameter is `out`. No other can be. */
static inline bool built_in_writes(const BuiltIn *built_in)
{
    return strchr(built_in->signature, 'o') != NULL;
}

#endif
