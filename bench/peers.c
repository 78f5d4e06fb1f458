/* Lists which peers draw each kind of workload, and how close to the reference each must come. */
#include "peers.h"

#include "support.h"

#define DIPTYCH ROLE_DIPTYCH, "Diptych"
#define SMALLER ROLE_SMALLER, "smaller"
#define FULL_REDRAW ROLE_FULL_REDRAW, "full-redraw"
#define UNGROUPED ROLE_UNGROUPED, "ungrouped"
#define SPAN ROLE_SPAN, "span"
#define GPU ROLE_GPU, "gpu"
#define PEER(name) ROLE_PEER, name

/* The tolerances that recur, each with its cause. */
#define EXACT .mean = 0, .worst = 0
/* SDL's software blends straight alpha and rounds down, and the errors of overlaps add up. */
#define SDL_ROUNDING .mean = 4, .worst = 16
/* SDL also puts a rotated sprite on whole pixels, which can change a pixel at an edge entirely. */
#define SDL_SNAPPING .mean = 16, .worst = 255
/* GL may round each blend the other way. */
#define GL_ROUNDING .mean = 0.1, .worst = 2
/* In fixed point, a pixel's centre that is all but on a texel's edge may fall on its other side. */
#define TEXEL_EDGES .mean = 0.05, .worst = 255
/* A rasteriser that adds signed areas is wrong in a pixel where an outline overlaps itself. */
#define ADDED_AREAS .mean = 0.4, .worst = 160

const Peer peers[] = {
    {KIND_BLITS, DIPTYCH, &diptych_sprites, {EXACT}},
    {KIND_BLITS, PEER("pixman"), &pixman_sprites, {EXACT}},
    {KIND_BLITS, PEER("sdl2"), &sdl_sprites, {SDL_ROUNDING}},
    {KIND_BLITS, PEER("sdl2-rle"), &sdl_rle_blits, {SDL_ROUNDING}},

    {KIND_EFFECTS, DIPTYCH, &diptych_sprites, {EXACT}},
    {KIND_EFFECTS, PEER("pixman"), &pixman_sprites, {EXACT}},
    {KIND_EFFECTS, PEER("sdl2"), &sdl_sprites, {SDL_ROUNDING}},

    /* A linear filter's weights have 7 bits. Diptych rounds them, and pixman truncates them. */
    {KIND_ROTATIONS, DIPTYCH, &diptych_sprites, {.mean = 0.5, .worst = 4}},
    {KIND_ROTATIONS, PEER("pixman"), &pixman_sprites, {.mean = 1, .worst = 6}},
    {KIND_ROTATIONS, PEER("sdl2"), &sdl_sprites, {SDL_SNAPPING}},

    /* SDL's software renderer cannot draw between pixels. */
    {KIND_SUBPIXELS, DIPTYCH, &diptych_sprites, {.mean = 0.5, .worst = 4}},
    {KIND_SUBPIXELS, PEER("pixman"), &pixman_sprites, {.mean = 1, .worst = 6}},

    {KIND_ROTATIONS_NEAREST, DIPTYCH, &diptych_sprites, {TEXEL_EDGES}},
    {KIND_ROTATIONS_NEAREST, PEER("pixman"), &pixman_sprites, {TEXEL_EDGES}},
    {KIND_ROTATIONS_NEAREST, PEER("sdl2"), &sdl_sprites, {SDL_SNAPPING}},

    {KIND_ZOOMED_MAP, DIPTYCH, &diptych_sprites, {EXACT}},
    {KIND_ZOOMED_MAP, PEER("pixman"), &pixman_sprites, {EXACT}},
    {KIND_ZOOMED_MAP, PEER("sdl2"), &sdl_sprites, {SDL_ROUNDING}},

    {KIND_CANVAS, DIPTYCH, &diptych_stamps, {EXACT}},
    {KIND_CANVAS, PEER("pixman"), &pixman_sprites, {EXACT}},
    {KIND_CANVAS, PEER("sdl2"), &sdl_sprites, {SDL_ROUNDING}},
    {KIND_CANVAS, PEER("sdl2-rle"), &sdl_rle_blits, {SDL_ROUNDING}},

    {KIND_GL_SPRITES, DIPTYCH, &diptych_sprites, {GL_ROUNDING}},
    {KIND_GL_SPRITES, PEER("sdl2-opengl"), &sdl_opengl_sprites, {GL_ROUNDING}},

    {KIND_GL_CANVAS, DIPTYCH, &diptych_stamps, {GL_ROUNDING}},
    {KIND_GL_CANVAS, PEER("sdl2-opengl"), &sdl_opengl_sprites, {GL_ROUNDING}},

    {KIND_GROWTH, DIPTYCH, &diptych_sprites, {EXACT}},
    {KIND_GROWTH, SMALLER, &diptych_sprites, {EXACT}},

    {KIND_GL_GROWTH, DIPTYCH, &diptych_sprites, {GL_ROUNDING}},
    {KIND_GL_GROWTH, SMALLER, &diptych_sprites, {GL_ROUNDING}},

    {KIND_GL_BUILD, DIPTYCH, &diptych_unrasterised, {GL_ROUNDING}},
    {KIND_GL_BUILD, SMALLER, &diptych_unrasterised, {GL_ROUNDING}},

    {KIND_TRACKING, DIPTYCH, &diptych_sprites, {EXACT}},
    {KIND_TRACKING, FULL_REDRAW, &diptych_sprites, {EXACT}},
    {KIND_CHARACTERS, DIPTYCH, &diptych_characters, {EXACT}},
    {KIND_CHARACTERS, UNGROUPED, &diptych_ungrouped, {EXACT}},
    {KIND_CARDS, DIPTYCH, &diptych_cards, {EXACT}},
    {KIND_BACKDROP, DIPTYCH, &diptych_backdrop, {EXACT}},

    /* The reference is the span function, whose arithmetic is in another order. */
    {KIND_SHADERS, DIPTYCH, &diptych_glsl, {.mean = 0.1, .worst = 3}},
    {KIND_SHADERS, SPAN, &diptych_span, {EXACT}},
#if BENCH_HAS_GL
    {KIND_SHADERS, GPU, &diptych_glsl, {.mean = 0.1, .worst = 3}},
#endif

    {KIND_STRETCH_NEAREST, DIPTYCH, &diptych_stretch, {EXACT}},
    {KIND_STRETCH_NEAREST, PEER("pixman"), &pixman_stretch, {EXACT}},
    {KIND_STRETCH_NEAREST, PEER("sdl2"), &sdl_stretch, {EXACT}},

    {KIND_STRETCH_LINEAR, DIPTYCH, &diptych_stretch, {.mean = 0.5, .worst = 2}},
    {KIND_STRETCH_LINEAR, PEER("pixman"), &pixman_stretch, {.mean = 1, .worst = 4}},
    {KIND_STRETCH_LINEAR, PEER("sdl2"), &sdl_stretch, {.mean = 1, .worst = 10}},

    /* SDL's software renderer cannot average. */
    {KIND_SHRINK, DIPTYCH, &diptych_stretch, {.mean = 0.5, .worst = 1}},
    {KIND_SHRINK, PEER("pixman"), &pixman_stretch, {.mean = 1, .worst = 4}},

    {KIND_RECTS, DIPTYCH, &diptych_shapes, {.mean = 0.1, .worst = 12}},
    {KIND_RECTS, PEER("cairo"), &cairo_shapes, {.mean = 0.5, .worst = 40}},
    {KIND_GL_RECTS, DIPTYCH, &diptych_shapes, {.mean = 0.1, .worst = 12}},

    /* Diptych reads a gradient from a ramp of 256 colours. */
    {KIND_CIRCLES, DIPTYCH, &diptych_shapes, {.mean = 0.3, .worst = 12}},
    {KIND_CIRCLES, PEER("cairo"), &cairo_shapes, {.mean = 0.5, .worst = 40}},

    {KIND_POLYGONS, DIPTYCH, &diptych_shapes, {ADDED_AREAS}},
    {KIND_POLYGONS, PEER("cairo"), &cairo_shapes, {ADDED_AREAS}},
    {KIND_GL_POLYGONS, DIPTYCH, &diptych_shapes, {ADDED_AREAS}},

    {KIND_LINES, DIPTYCH, &diptych_shapes, {ADDED_AREAS}},
    {KIND_LINES, PEER("cairo"), &cairo_shapes, {.mean = 0.1, .worst = 40}},

    {KIND_GUI, DIPTYCH, &diptych_gui, {.mean = 0.1, .worst = 2}},
    {KIND_GUI, PEER("sdl2"), &sdl_gui, {SDL_ROUNDING}},

    /* Cairo puts glyphs on whole pixels, and Diptych on quarters. */
    {KIND_TEXT, DIPTYCH, &diptych_text, {.mean = 2, .worst = 40}},
    {KIND_TEXT, PEER("cairo"), &cairo_text, {.mean = 8, .worst = 160}},

    {KIND_LABELS, DIPTYCH, &diptych_labels, {EXACT}},
    {KIND_LIGHTS, DIPTYCH, &diptych_lights, {EXACT}},
    /* GL may round each blend the other way, and a pixel lies under several glows and erasures. */
    {KIND_GL_LIGHTS, DIPTYCH, &diptych_lights, {.mean = 0.5, .worst = 4}},
    {KIND_PARTICLES, DIPTYCH, &diptych_particles, {GL_ROUNDING}},

    {KIND_SVG, DIPTYCH, &diptych_svg, {EXACT}},
#if BENCH_HAS_LIBRSVG
    /* librsvg draws a slightly turned gradient a few levels off, and blurs the edges in a turned
     * group that has an opacity. */
    {KIND_SVG, PEER("librsvg"), &librsvg_svg, {.mean = 1, .worst = 96}},
#endif

#if BENCH_HAS_BLEND2D
    {KIND_BLITS, PEER("blend2d"), &blend2d_sprites, {EXACT}},
    {KIND_EFFECTS, PEER("blend2d"), &blend2d_sprites, {EXACT}},
    {KIND_ROTATIONS, PEER("blend2d"), &blend2d_sprites, {.mean = 1, .worst = 6}},
    /* Blend2D antialiases a sprite's edge, and so draws pixels whose centres are outside it. */
    {KIND_SUBPIXELS, PEER("blend2d"), &blend2d_sprites, {.mean = 1, .worst = 16}},
    {KIND_ROTATIONS_NEAREST, PEER("blend2d"), &blend2d_sprites, {TEXEL_EDGES}},
    {KIND_ZOOMED_MAP, PEER("blend2d"), &blend2d_sprites, {EXACT}},
    {KIND_CANVAS, PEER("blend2d"), &blend2d_sprites, {EXACT}},
    {KIND_STRETCH_NEAREST, PEER("blend2d"), &blend2d_stretch, {EXACT}},
    {KIND_STRETCH_LINEAR, PEER("blend2d"), &blend2d_stretch, {.mean = 1, .worst = 4}},
    /* Blend2D follows a curve to a fifth of a pixel. */
    {KIND_RECTS, PEER("blend2d"), &blend2d_shapes, {.mean = 0.5, .worst = 48}},
    {KIND_CIRCLES, PEER("blend2d"), &blend2d_shapes, {.mean = 1, .worst = 48}},
    {KIND_POLYGONS, PEER("blend2d"), &blend2d_shapes, {ADDED_AREAS}},
    {KIND_LINES, PEER("blend2d"), &blend2d_shapes, {ADDED_AREAS}},
    {KIND_TEXT, PEER("blend2d"), &blend2d_text, {.mean = 2, .worst = 40}},
#endif

#if BENCH_HAS_SHOWCASE
    {KIND_SHOWCASE, DIPTYCH, &diptych_showcase, {EXACT}},
    {KIND_GL_SHOWCASE, DIPTYCH, &diptych_showcase, {GL_ROUNDING}},
#endif
};

const size_t peer_count = COUNT_OF(peers);
