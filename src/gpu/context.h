/* Wraps the GL context: its functions, its limits, its errors, and the state that all drawing
 * assumes. The program may use the same context, so each operation resets the state that it needs.
 * The backend uses only what OpenGL 3.3 core, OpenGL ES 3.0 and WebGL 2 all have.
 *
 * In a browser, nearly every question to GL waits for the GPU's process, glGetError() included. So
 * errors are checked only in a frame that allocates. A driver may put off taking memory until its
 * first use, so the checks go on until a picture has been presented. Any other frame asks only for
 * the framebuffer binding, which Chromium, Firefox and WebKit all keep in the page's process. */
#ifndef DIP_GPU_CONTEXT_H
#define DIP_GPU_CONTEXT_H

#include "core/base/error.h"
#include "gpu/gpu.h"

#include <glad/gl.h>

enum {
    UNIT_IMAGE = 0, /* The texture unit that is active between draws. */
    UNIT_TAPS = 1,
    UNIT_BACKDROP = 1,    /* A filter pass reads no taps. */
    UNIT_GIVEN_IMAGE = 2, /* What a custom material reads as its image. */
    UNIT_MATERIAL = 3,    /* The first unit of a custom material's textures. */
    UNIT_COUNT = UNIT_MATERIAL + DIP_MATERIAL_TEXTURES + MIP_ROLES - 1, /* Mip pages come last. */
    UNIT_MASK = UNIT_COUNT
};

/* The unit of a level's mip page. Taps are read only when presenting, so theirs is free. */
static inline GLint mip_page_unit(MipRole role)
{
    return role == MIP_FINE ? UNIT_TAPS : UNIT_MATERIAL + DIP_MATERIAL_TEXTURES + (GLint)role - 1;
}

typedef struct GpuContext {
    GladGLContext gl;
    dip_renderer *renderer;
    dip_gl_loader load;
    bool es;
    bool has_sample_mask; /* OpenGL ES has the sample mask only from 3.1. */
    bool is_checking;     /* Every pending error is ours, and dip_gpu_check() looks for one. */
    GLint max_texture_side, max_surface_side, max_samples;
} GpuContext;

/* Where the caller's drawing goes once an operation is over. */
typedef struct GpuBinding {
    GLuint framebuffer;
    GLint viewport[4]; /* An empty viewport is not set. */
} GpuBinding;

/* Loads the current context's functions. It creates no GL object. */
dip_result dip_gpu_context_load(GpuContext *context, dip_gl_loader load, GpuDriver *driver,
                                dip_error *error);

/* Gives the framebuffer that is bound for drawing, without waiting. It fails if the context is lost
 * or is not current. */
dip_result dip_gpu_bound_framebuffer(const GpuContext *context, GLuint *framebuffer);

/* Every operation lies between these two calls. dip_gpu_begin() takes the context in any state, and
 * dip_gpu_end() leaves the state that dip_gl_use_context() promises. */
void dip_gpu_begin(const GpuContext *context);
void dip_gpu_end(const GpuContext *context, const GpuBinding *binding);

/* Must come before each call that takes new memory on the GPU. Unless the checks have already
 * started, it discards the pending errors, which may be the program's. */
void dip_gpu_start_checking(GpuContext *context);
/* Reports a GL error, if one was raised since the last check, as a failure to `action` (such as
 * "upload a texture") of that size. It does nothing while the checks have not started. */
dip_result dip_gpu_check(const GpuContext *context, const char *action, dip_size size);
/* Takes the pending errors without reporting them, and says whether memory ran out. */
bool dip_gpu_ran_out_of_memory(const GpuContext *context);

/* Creates a texture without storage, set up for texelFetch() and left bound to the active unit.
 * It starts the checks. */
GLuint dip_gpu_new_texture(GpuContext *context);

/* Fills the bound framebuffer, as far as the scissor test lets it. */
void dip_gpu_clear(const GpuContext *context, Pixel color);

#endif
