/* The table of workloads, in the order in which they run. */
#include "workloads.h"

#include "support.h"

#define FULL_HD .screen = {1920, 1080}
#define DISCS .look = LOOK_DISC, .art_size = {128, 128}, .cell_side = 32
#define W1_SCENE FULL_HD, DISCS, .sprite_count = 10000
#define W3_SCENE                                                                                   \
    FULL_HD, .look = LOOK_DISC, .art_size = {256, 256}, .cell_side = 64, .sprite_count = 2000,     \
             .between_pixels = true, .turned = true
#define W4_MAP FULL_HD, DISCS, .map_layers = 3, .map_side = 256
#define GL_MOVERS                                                                                  \
    FULL_HD, DISCS, .on_gpu = true, .sampler = DIP_SAMPLER_NEAREST, .keeps_cells = true
#define WORLD                                                                                      \
    FULL_HD, DISCS, .sprite_count = 1000000, .mover_count = 20, .sprites_a_screen = 2000,          \
                    .growth = 100
#define PARTICLES                                                                                  \
    FULL_HD, .look = LOOK_DISC, .art_size = {16, 16}, .cell_side = 16, .particle_count = 100000
#define RECTS FULL_HD, .shape = SHAPE_ROUNDED_RECT, .shape_count = 2000, .shape_size = 96
#define POLYGONS                                                                                   \
    FULL_HD, .shape = SHAPE_POLYGON, .shape_count = 1000, .shape_points = 20, .shape_size = 128

#define CARDS FULL_HD, DISCS, .sprite_count = 200, .mover_count = 200, .part_count = 4, .sigma = 6

#define LIGHTS                                                                                     \
    FULL_HD, .sprite_count = 200, .mover_count = 200, .between_pixels = true,                      \
             .background = 0xff607080

#define SHADED_SPRITES                                                                             \
    FULL_HD, .look = LOOK_DISC, .art_size = {256, 256}, .cell_side = 64, .sprite_count = 1000
#define SHADED_SCREEN                                                                              \
    FULL_HD, .look = LOOK_OPAQUE, .art_size = {1920, 1080}, .cell_side = 30, .full_redraw = true

#define AHEAD_OF_ALL .target.usual = 1
#define SLOWER_BY_AT_MOST(factor) .target = {1 / (factor), 1 / (factor)}

const Workload workloads[] = {
    {"W1", "10,000 moving 32x32 discs", KIND_BLITS, W1_SCENE, .target.usual = 1.5},
    {"W2", "10,000 moving 32x32 sprites, translucent all over", KIND_BLITS, FULL_HD,
     .look = LOOK_GLASS, .art_size = {128, 128}, .cell_side = 32, .sprite_count = 10000,
     .target.usual = 1.25},
    {"W3", "2,000 rotated and scaled 64x64 discs, linear", KIND_ROTATIONS, W3_SCENE,
     .target.usual = 6},
    {"W4", "three layers of 16x16 tiles, scrolling", KIND_BLITS, W4_MAP, .scroll_speed = 3,
     .target.usual = 2.5},
    {"W5", "that map standing still, with 2,000 discs that are set and 20 that move", KIND_BLITS,
     W4_MAP, .sprite_count = 2000, .mover_count = 20, .sets_still_sprites = true,
     .target.usual = 10},
    {"W6n", "640x360 presented at 1920x1080, nearest", KIND_STRETCH_NEAREST, FULL_HD,
     .look = LOOK_OPAQUE, .art_size = {640, 360}, .cell_side = 40, .sampler = DIP_SAMPLER_NEAREST,
     .target.usual = 6},
    {"W6l", "1280x720 presented at 1920x1080, linear", KIND_STRETCH_LINEAR, FULL_HD,
     .look = LOOK_OPAQUE, .art_size = {1280, 720}, .cell_side = 40, .target.usual = 5},

    {"V1", "2,000 rounded rectangles", KIND_RECTS, RECTS, .between_pixels = true,
     .target.usual = 1.5},
    {"V2", "20,000 small circles", KIND_CIRCLES, FULL_HD, .shape = SHAPE_CIRCLE,
     .shape_count = 20000, .shape_size = 10, .between_pixels = true, .target.usual = 2},
    {"V3", "500 circles with gradients", KIND_CIRCLES, FULL_HD, .shape = SHAPE_GRADIENT_CIRCLE,
     .shape_count = 500, .shape_size = 160, .between_pixels = true, AHEAD_OF_ALL},
    {"V4", "1,000 polygons of 20 sides that cross themselves", KIND_POLYGONS, POLYGONS,
     AHEAD_OF_ALL},
    {"V5", "four lines of 5,000 points", KIND_LINES, FULL_HD, .shape = SHAPE_LINE, .shape_count = 4,
     .shape_points = 5000, .shape_size = 1.5, AHEAD_OF_ALL},
    {"V6", "a page of text that grows", KIND_TEXT, FULL_HD, .text_grows = true, AHEAD_OF_ALL},

#if BENCH_HAS_GL
    {"G1", "100,000 moving discs drawn at 8x8, on GL", KIND_GL_SPRITES, GL_MOVERS,
     .sprite_count = 100000, .scale = 0.25F, .target = {4, 0.8}},
    {"G2", "1,000,000 of the same", KIND_GL_SPRITES, GL_MOVERS, .sprite_count = 1000000,
     .scale = 0.25F, .target = {4, 0}},
    {"G3", "10,000 moving discs at 32x32, on GL", KIND_GL_SPRITES, GL_MOVERS, .sprite_count = 10000,
     .target = {1.5, 1}},
#endif

    /* Variations on the main workloads. */
    {"tinted", "W1, each disc with a new tint", KIND_EFFECTS, W1_SCENE, .tinted = true,
     AHEAD_OF_ALL},
    {"flipped", "W1, mirrored in x, y or both", KIND_EFFECTS, W1_SCENE, .flipped = true,
     AHEAD_OF_ALL},
    {"additive", "W1, added", KIND_EFFECTS, W1_SCENE, .blend = DIP_BLEND_ADD, AHEAD_OF_ALL},
    {"multiplied", "W1, multiplied into white", KIND_EFFECTS, W1_SCENE, .blend = DIP_BLEND_MULTIPLY,
     .background = 0xffffffff, AHEAD_OF_ALL},
    {"nearest", "W3, sampled nearest", KIND_ROTATIONS_NEAREST, W3_SCENE,
     .sampler = DIP_SAMPLER_NEAREST, AHEAD_OF_ALL},
    {"subpixel", "W1 between pixels, linear", KIND_SUBPIXELS, W1_SCENE, .between_pixels = true,
     AHEAD_OF_ALL},
    {"shrunk", "10,000 128x128 discs drawn at 0.3 of their size, linear", KIND_SUBPIXELS, FULL_HD,
     .look = LOOK_DISC, .art_size = {512, 512}, .cell_side = 128, .sprite_count = 10000,
     .scale = 0.3F, .between_pixels = true, AHEAD_OF_ALL},
    {"redrawn", "W4, with all of it redrawn", KIND_BLITS, W4_MAP, .scroll_speed = 3,
     .full_redraw = true, AHEAD_OF_ALL},
    {"zoomed", "W4 at twice the size, nearest", KIND_ZOOMED_MAP, W4_MAP, .scroll_speed = 3,
     .zoom = 2, .sampler = DIP_SAMPLER_NEAREST, AHEAD_OF_ALL},
    {"atlas", "W1 from all over a 4096x4096 atlas", KIND_BLITS, FULL_HD, .look = LOOK_DISC,
     .art_size = {4096, 4096}, .cell_side = 32, .sprite_count = 10000, AHEAD_OF_ALL},
    {"averaged", "1920x1080 presented at 1600x900, averaged by area", KIND_SHRINK,
     .screen = {1600, 900}, .look = LOOK_OPAQUE, .art_size = {1920, 1080}, .cell_side = 40,
     AHEAD_OF_ALL},
    {"textures", "W1 from eight textures in turn", KIND_BLITS, W1_SCENE, .sheet_count = 8,
     AHEAD_OF_ALL},
    {"y-sorted", "100,000 moving 16x16 discs, sorted by y", KIND_BLITS, FULL_HD, .look = LOOK_DISC,
     .art_size = {64, 64}, .cell_side = 16, .sprite_count = 100000, .keeps_cells = true,
     .y_sorted = true, AHEAD_OF_ALL},
    {"canvas", "W1 through the canvas", KIND_CANVAS, W1_SCENE, AHEAD_OF_ALL},
    {"4K", "W1 at 3840x2160, with 40,000 discs", KIND_BLITS, .screen = {3840, 2160}, DISCS,
     .sprite_count = 40000, AHEAD_OF_ALL},
#if BENCH_HAS_GL
    {"textures-gl", "G3 from eight textures in turn", KIND_GL_SPRITES, GL_MOVERS,
     .sprite_count = 10000, .sheet_count = 8, .target = {1, 1}, .limits[MEASURE_DRAW_CALLS] = 1},
    {"canvas-gl", "G1 through the canvas", KIND_GL_CANVAS, GL_MOVERS, .sprite_count = 100000,
     .scale = 0.25F},
#endif
#if BENCH_HAS_SHOWCASE
    {"showcase", "the showcase demo, playing itself", KIND_SHOWCASE, FULL_HD},
#endif
#if BENCH_HAS_SHOWCASE && BENCH_HAS_GL
    {"showcase-gl", "the same on GL", KIND_GL_SHOWCASE, FULL_HD, .on_gpu = true},
#endif

    /* Growth and memory. */
    {"world", "20 movers among 1,000,000 still sprites, against 10,000", KIND_GROWTH, WORLD,
     SLOWER_BY_AT_MOST(1.3), .limits[MEASURE_SPRITE_BYTES] = 160},
#if BENCH_HAS_GL
    {"world-gl", "the same on GL", KIND_GL_GROWTH, WORLD, .on_gpu = true, SLOWER_BY_AT_MOST(1.3),
     .limits[MEASURE_SPRITE_BYTES] = 160},
    {"world-build", "the CPU's share of that", KIND_GL_BUILD, WORLD, .on_gpu = true,
     SLOWER_BY_AT_MOST(1.3)},
    {"build-gl", "the CPU's share of G2, against that of G1", KIND_GL_BUILD, GL_MOVERS,
     .sprite_count = 1000000, .scale = 0.25F, .growth = 10, SLOWER_BY_AT_MOST(1.5),
     .limits = {[MEASURE_SPRITE_NS] = 20, [MEASURE_SMALLER_SPRITE_NS] = 20}},
    {"still-gl", "the CPU's share of G1 when 20 move, against a tenth as many", KIND_GL_BUILD,
     GL_MOVERS, .sprite_count = 100000, .mover_count = 20, .scale = 0.25F, .growth = 10,
     SLOWER_BY_AT_MOST(1.0), .limits[MEASURE_SPRITE_NS] = 3},
#endif
    {"big-map", "scrolling 4096x4096 tiles, against 256x256", KIND_GROWTH, FULL_HD, DISCS,
     .map_layers = 1, .map_side = 4096, .scroll_speed = 3, .growth = 16, SLOWER_BY_AT_MOST(1.2),
     .limits[MEASURE_TILE_BYTES] = 4.5},
    {"tracking", "W1 with dirty tracking, against a full redraw", KIND_TRACKING, W1_SCENE,
     SLOWER_BY_AT_MOST(1.1)},

    /* Groups. */
    {"characters", "10,000 moving groups of five 16x16 discs", KIND_CHARACTERS, FULL_HD,
     .look = LOOK_DISC, .art_size = {64, 64}, .cell_side = 16, .sprite_count = 10000,
     .part_count = 5},
    {"one-group", "a moving group of 1,000 discs", KIND_CHARACTERS, FULL_HD, DISCS,
     .sprite_count = 1, .mover_count = 1, .part_count = 1000, SLOWER_BY_AT_MOST(1.0)},
    {"cards", "200 moving cards, whose shapes have shadows", KIND_CARDS, CARDS},
    {"filtered-cards", "the same, with each shadow as an effect", KIND_CARDS, CARDS,
     .filters_shadows = true},
    {"blur", "a picture under a blur of sigma 20, all redrawn", KIND_BACKDROP, FULL_HD,
     .look = LOOK_OPAQUE, .art_size = {1920, 1080}, .cell_side = 40, .sigma = 20,
     .full_redraw = true},

    /* Shaders. The target is against the span function. */
    {"dissolve", "1,000 moving 64x64 discs that burn away", KIND_SHADERS, SHADED_SPRITES,
     .shader = &shader_dissolve, SLOWER_BY_AT_MOST(2.0)},
    {"palette", "the same discs, each through a row of a palette", KIND_SHADERS, SHADED_SPRITES,
     .shader = &shader_palette, SLOWER_BY_AT_MOST(2.0)},
    {"outline", "the same discs, outlined", KIND_SHADERS, SHADED_SPRITES, .shader = &shader_outline,
     SLOWER_BY_AT_MOST(2.0)},
    {"water", "a picture over the whole screen, in waves", KIND_SHADERS, SHADED_SCREEN,
     .shader = &shader_water, SLOWER_BY_AT_MOST(2.0)},
    {"crt", "the same picture on an old monitor", KIND_SHADERS, SHADED_SCREEN,
     .shader = &shader_crt, SLOWER_BY_AT_MOST(2.0)},

    /* More shapes and text, triangles and particles. */
    {"S1", "V1, opaque and on whole pixels", KIND_RECTS, RECTS, .opaque_shapes = true},
    {"T1", "a page of text, scrolling", KIND_TEXT, FULL_HD},
    {"labels", "200 outlined labels that move and swell", KIND_LABELS, FULL_HD, .sprite_count = 200,
     .mover_count = 200, .full_redraw = true},
#if BENCH_HAS_SVG
    {"svg", "an illustration that zooms and turns", KIND_SVG, FULL_HD, .illustration_turns = true,
     .target.usual = 5},
    {"svg-upright", "the same, only zooming", KIND_SVG, FULL_HD, AHEAD_OF_ALL},
#endif
    {"U1", "5,400 triangles of a user interface like Dear ImGui's", KIND_GUI, FULL_HD,
     .look = LOOK_GLYPHS, .art_size = {128, 128}, .cell_side = 16, AHEAD_OF_ALL},
    {"lights", "200 moving lights in a darkness, among 300 casters of shadows", KIND_LIGHTS,
     LIGHTS},
    {"P1", "100,000 particles", KIND_PARTICLES, PARTICLES},
#if BENCH_HAS_GL
    {"P2", "the same on GL", KIND_PARTICLES, PARTICLES, .on_gpu = true},
    {"lights-gl", "the lights on GL", KIND_GL_LIGHTS, LIGHTS, .on_gpu = true},
    {"V1-gl", "V1 on GL", KIND_GL_RECTS, RECTS, .between_pixels = true, .on_gpu = true},
    {"V4-gl", "V4 on GL", KIND_GL_POLYGONS, POLYGONS, .on_gpu = true},
#endif
};

const size_t workload_count = COUNT_OF(workloads);
_Static_assert(COUNT_OF(workloads) <= MAX_WORKLOADS, "raise MAX_WORKLOADS");

Workload workload_smaller(const Workload *workload)
{
    Workload smaller = *workload;
    smaller.sprite_count /= (size_t)workload->growth;
    smaller.map_side /= workload->growth;
    return smaller;
}

Workload workload_capped(const Workload *workload, size_t most)
{
    Workload capped = *workload;
    if (capped.sprite_count > most)
        capped.sprite_count = most;
    if (capped.shape_count > most)
        capped.shape_count = most;
    if (capped.shader) {
        capped.screen = (dip_size){capped.screen.width / 4, capped.screen.height / 4};
        capped.sprite_count /= 16;
        if (capped.sprite_count == 0)
            capped.art_size = capped.screen;
    }
    return capped;
}
