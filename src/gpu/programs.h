/* Shader programs. Each is one variant of the shaders in shaders/, chosen with #defines so that
 * simple quads pay only for what they use. A variant is built when it is first needed. */
#ifndef DIP_GPU_PROGRAMS_H
#define DIP_GPU_PROGRAMS_H

#include "gpu/calls.h"

typedef struct Program {
    GLuint name;                    /* The GL name is zero until the program is built. */
    GLint placement;                /* The location of an ivec3 that every program has. */
    GLint color_matrix, multiplies; /* Uniform locations, from COLORING_MATRIX on. */
    GLint erases, keeps;            /* Only in a program that is masked. */
} Program;

/* How texels are read. */
typedef enum Filtering {
    FILTERING_NONE,
    FILTERING_BILINEAR,
    FILTERING_MINIFIED,
    FILTERING_COUNT
} Filtering;

/* What an instance has beside its quad. */
typedef enum Extra {
    EXTRA_NONE,
    EXTRA_PLACE, /* Where its frame is on the shared page. */
    EXTRA_MASK,
    EXTRA_WARPED_MASK,
    EXTRA_COUNT
} Extra;

/* The variants of one custom material. */
typedef struct CustomPrograms {
    uint64_t serial; /* The serial of the shader that the variants were built from. */
    bool failed;     /* The GLSL is at fault, so it draws as the built-in material. */
    struct {
        Program program;
        GLint constants[DIP_MAX_CONSTANTS]; /* Their locations. */
    } variants[2][2][FILTERING_COUNT];      /* By whether they draw triangles, and are masked. */
} CustomPrograms;

/* What is done to a sample's colour. Each can also stand in for any earlier one. */
typedef enum Coloring {
    COLORING_NONE, /* A texel goes to the blend as it is, without even filtering. */
    COLORING_TINT,
    COLORING_MATRIX,
    COLORING_INPUTS, /* Each quad has QuadInputs, and so a flash. */
    COLORING_COUNT
} Coloring;

/* The program for one kind of filter pass, and the locations of its uniforms. */
typedef struct FilterProgram {
    Program program;
    GLint sources, settings, weights;
} FilterProgram;

/* The passes that draw the backbuffer on a destination. */
typedef enum PresentPass {
    PRESENT_COPY, /* Through taps that have no weights. */
    PRESENT_MIX,
    PRESENT_AVERAGE,
    PRESENT_DITHER,
    PRESENT_PASSES
} PresentPass;

/* The program of one such pass, and the locations of the uniforms that it may have. */
typedef struct PresentProgram {
    Program program;
    GLint shrink, side, highest;
} PresentProgram;

typedef struct Programs {
    Program quads[QUAD_TRIANGLE + 1][FILTERING_COUNT][COLORING_COUNT][EXTRA_COUNT];
    PresentProgram presenting[PRESENT_PASSES];
    FilterProgram filters[FILTER_BLEND + 1];
    ARRAY(CustomPrograms) custom; /* Indexed by material slot. */
} Programs;

/* A program, and the locations of a shader's constants if it runs one. */
typedef struct Choice {
    const Program *program; /* The program is NULL on failure. */
    const GLint *constants;
} Choice;

static inline bool needs_color_matrix(const RenderObject *object)
{
    return object->effect || object->has_inputs || object->blend == DIP_BLEND_MULTIPLY;
}

/* Chooses a call's program. `object` is the call's first object, and `effect` is its effect or
 * NULL. */
Choice dip_gpu_call_program(GpuContext *context, Programs *programs, const DrawCall *call,
                            const RenderObject *object, const Effect *effect);
/* Builds one variant, to find out whether the shader compiles. */
dip_result dip_gpu_compile(GpuContext *context, Programs *programs, const Shader *shader);
/* These return NULL on failure. */
const PresentProgram *dip_gpu_present_program(GpuContext *context, Programs *programs,
                                              PresentPass pass);
const FilterProgram *dip_gpu_filter_program(GpuContext *context, Programs *programs,
                                            FilterKind kind);

/* Deletes GL's objects, but does not free `custom`. */
void dip_gpu_programs_delete(const GpuContext *context, const Programs *programs);

#endif
