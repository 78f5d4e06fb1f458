/* A renderer set up for a test, and shorthands for small scenes. */
#ifndef DIP_TESTS_SUPPORT_RIG_H
#define DIP_TESTS_SUPPORT_RIG_H

#include "support/picture.h"
#include "support/suite.h"

#include <diptych/diptych.h>

#define OPAQUE(r, g, b) (0xff000000U | (uint32_t)(b) << 16 | (uint32_t)(g) << 8 | (uint32_t)(r))

/* Fails with the renderer's own message unless the call succeeds. */
#define ASSERT_OK(renderer, call)                                                                  \
    do {                                                                                           \
        if ((call) != DIP_OK)                                                                      \
            ck_abort_msg("%s: %s", #call, dip_last_error(renderer)->message);                      \
    } while (0)

/* The gpu backend, or in a build without GL the bitmap one. */
#define LAST_BACKEND (TESTS_HAVE_GL ? DIP_BACKEND_GPU : DIP_BACKEND_BITMAP)

/* Adds a test that runs on each backend in turn: it gets the backend as `_i`, or THIS_BACKEND. */
#define ADD_ON_BOTH_BACKENDS(tests, test)                                                          \
    tcase_add_loop_test(tests, test, is_rerun_for_es() ? DIP_BACKEND_GPU : DIP_BACKEND_BITMAP,     \
                        LAST_BACKEND + 1)
#define THIS_BACKEND ((dip_backend)_i)

static inline dip_backend other_than(dip_backend backend)
{
    return backend == DIP_BACKEND_GPU ? DIP_BACKEND_BITMAP : DIP_BACKEND_GPU;
}

/* Creates a renderer with no host and a silent log. Unless `desc` says otherwise, it renders on
 * every paint and takes its GL API from DIPTYCH_GL_API. */
dip_renderer *rig_create(dip_renderer_desc desc);

/* Creates a renderer as rig_create() does, and opens the headless host. */
dip_renderer *rig_open_with(dip_renderer_desc desc);
/* Opens a headless renderer whose destination and backbuffer have one size. */
dip_renderer *rig_open(dip_backend backend, int32_t width, int32_t height);

/* Paints, 1/60 s after the last paint. A failure fails the test. */
void rig_paint(dip_renderer *renderer);
/* Paints, and returns how many pixels that repainted. */
uint64_t rig_repaint(dip_renderer *renderer);
/* Paints, and returns the backbuffer. */
Picture rig_render(dip_renderer *renderer);
/* Reads a PNG file by drawing it. It needs TESTS_HAVE_IMAGES. */
Picture rig_load_png(const char *path);

/* Creates a texture from stored pixels. */
dip_texture rig_texture(dip_renderer *renderer, int32_t width, int32_t height, const Pixel *pixels);
dip_texture rig_solid_texture(dip_renderer *renderer, int32_t width, int32_t height, Pixel color);
/* Creates a sprite. A failure fails the test. */
dip_sprite rig_sprite(dip_renderer *renderer, dip_sprite_desc desc);

/* Returns an id's number, and fails with the renderer's own message if that is zero. */
uint64_t must_exist(const dip_renderer *renderer, uint64_t id);

/* Fails unless the call gave this code and a message that holds `words`. */
void assert_refused(const dip_renderer *renderer, dip_result result, dip_result expected,
                    const char *words);

#endif
