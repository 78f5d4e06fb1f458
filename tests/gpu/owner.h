/* What a program that owns its GL context would have: the context, and framebuffers in it. */
#ifndef DIP_TESTS_GPU_OWNER_H
#define DIP_TESTS_GPU_OWNER_H

#include "core/base/pixel.h"
#include "gpu/spy.h"

enum {
    OWNER_WINDOW_WIDTH = 160,
    OWNER_WINDOW_HEIGHT = 120
};

typedef struct Owner {
    GladGLContext gl; /* The driver's own functions, which the spy does not see. */
    bool es;
    void *window, *context;
    int32_t complaints; /* Messages from KHR_debug. */
    char first_complaint[256];
    bool left_an_error; /* A steady frame leaves it pending. */
} Owner;

/* Makes a context of the kind that DIPTYCH_GL_API names current, and resets the spy. */
void owner_open(Owner *owner);
/* Destroys the context, and fails the test if the driver complained. */
void owner_close(Owner *owner);
/* Makes no context current, or the owner's again. */
void owner_set_current(Owner *owner, bool current);

/* Makes a framebuffer that lasts as long as the context. `samples` is zero for a plain one. */
GLuint owner_framebuffer(const Owner *owner, dip_size size, GLenum format, GLsizei samples);
/* What a framebuffer shows, top row first, to be freed. */
Pixel *owner_read(const Owner *owner, GLuint framebuffer, dip_size size);

/* Leaves the context in as unhelpful a state as it can, with an error pending. */
void owner_disturb(Owner *owner);
/* Checks all that dip_gl_use_context() says about the state after a paint. */
void owner_assert_state_left(Owner *owner, GLuint framebuffer, dip_size size);

/* assert_pictures_match() for bare pixels. */
void assert_same_picture(Pixel *actual, Pixel *expected, dip_size size, int32_t tolerance);

#endif
