/* Shader programs. Each is one variant of a pair of shaders, and is built when first needed. */
#ifndef DIP_GPU_PROGRAMS_H
#define DIP_GPU_PROGRAMS_H

#include "gpu/context.h"

typedef struct Program {
    GLuint name;     /* Zero until it is built. */
    GLint placement; /* The location of its one per-draw uniform, an ivec3. */
} Program;

typedef struct Programs {
    Program quads[QUAD_OBLIQUE + 1][2]; /* By kind, then by whether it mixes texels. */
    Program presenting[2];
} Programs;

/* Draws quads of that kind and all simpler ones. NULL on failure, like the next. */
const Program *dip_gpu_quad_program(const GpuContext *context, Programs *programs,
                                    QuadKind most_general, dip_sampler sampler);
const Program *dip_gpu_present_program(const GpuContext *context, Programs *programs, bool mixes);

void dip_gpu_programs_delete(const GpuContext *context, const Programs *programs);

#endif
