/* Shader programs. Each is one variant of a pair of shaders, and is built when first needed. */
#ifndef DIP_GPU_PROGRAMS_H
#define DIP_GPU_PROGRAMS_H

#include "gpu/context.h"

typedef struct Program {
    GLuint name;                    /* Zero until it is built. */
    GLint placement;                /* The location of an ivec3 that every program has. */
    GLint color_matrix, multiplies; /* Only if it colour matrices. */
} Program;

/* How texels are read. */
typedef enum Filtering {
    FILTERING_NONE,
    FILTERING_BILINEAR,
    FILTERING_MINIFIED,
    FILTERING_COUNT
} Filtering;

/* The variants of one custom material. */
typedef struct CustomPrograms {
    uint64_t serial; /* Of the shader. */
    bool failed;     /* The GLSL is at fault, so it draws as the built-in material. */
    Program variants[2][FILTERING_COUNT]; /* The first index is whether it draws triangles. */
    GLint constants[2][FILTERING_COUNT][DIP_MAX_CONSTANTS]; /* Their locations, likewise. */
} CustomPrograms;

/* What is done to a sample's colour. Each can also stand in for any earlier one. */
typedef enum Coloring {
    COLORING_NONE, /* Not even mixing: a texel goes to the blend as it is. */
    COLORING_TINT,
    COLORING_MATRIX,
    COLORING_COUNT
} Coloring;

typedef struct Programs {
    /* By kind, filtering, coloring, and whether it has several images. */
    Program quads[QUAD_TRIANGLE + 1][FILTERING_COUNT][COLORING_COUNT][2];
    Program presenting[2], averaging;
    ARRAY(CustomPrograms) custom; /* By material slot. */
} Programs;

/* A program, and the locations of a shader's constants if it runs one. */
typedef struct Choice {
    const Program *program; /* NULL on failure. */
    const GLint *constants;
} Choice;

static inline bool needs_color_matrix(const RenderObject *object)
{
    return object->effect || object->blend == DIP_BLEND_MULTIPLY;
}

/* `object` is the call's first, and `effect` is that one's or NULL. */
Choice dip_gpu_call_program(const GpuContext *context, Programs *programs, const DrawCall *call,
                            const RenderObject *object, const Effect *effect);
/* Builds one variant, to find out whether the shader compiles. */
dip_result dip_gpu_compile(const GpuContext *context, Programs *programs, const Shader *shader);
/* NULL on failure. */
const Program *dip_gpu_present_program(const GpuContext *context, Programs *programs, bool mixes);
const Program *dip_gpu_average_program(const GpuContext *context, Programs *programs);

/* Deletes GL's objects, but does not free `custom`. */
void dip_gpu_programs_delete(const GpuContext *context, const Programs *programs);

#endif
