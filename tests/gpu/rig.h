/* What a program that owns its GL context would have: the context, and framebuffers in it. */
#ifndef DIP_TESTS_GPU_RIG_H
#define DIP_TESTS_GPU_RIG_H

#include "core/base/pixel.h"
#include "gpu/spy.h"

enum {
    RIG_WINDOW_WIDTH = 160,
    RIG_WINDOW_HEIGHT = 120
};

typedef struct Rig {
    GladGLContext gl; /* The driver's own functions, which the spy does not see. */
    bool es;
    void *window, *context;
    int32_t complaints; /* From KHR_debug. */
    char first_complaint[256];
} Rig;

/* Makes a context of the kind that DIPTYCH_GL_API names current, and resets the spy. */
void rig_open(Rig *rig);
/* Destroys the context, and fails the test if the driver complained. */
void rig_close(Rig *rig);
/* Makes no context current, or the rig's again. */
void rig_set_current(Rig *rig, bool current);

/* `samples` is zero for a plain one. It lasts as long as the context. */
GLuint rig_framebuffer(const Rig *rig, dip_size size, GLenum format, GLsizei samples);
/* What a framebuffer shows, top row first, to be freed. */
Pixel *rig_read(const Rig *rig, GLuint framebuffer, dip_size size);

/* Leaves the context in as unhelpful a state as it can, with an error pending. */
void rig_disturb(Rig *rig);
/* Checks all that dip_gl_use_context() says about the state after a paint. */
void rig_assert_state_left(const Rig *rig, GLuint framebuffer, dip_size size);

/* The same in all four channels, give or take `tolerance`, and not of one colour all over. */
void assert_same_picture(const Pixel *actual, const Pixel *expected, dip_size size,
                         int32_t tolerance);

#endif
