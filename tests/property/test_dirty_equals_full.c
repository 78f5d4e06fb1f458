/* Dirty equals full: after any edits, a partial repaint is byte for byte a full one, and so is a
 * panel that is sent only the reported rectangles. The full side has no room to cache. */
#include "core/base/geometry.h"
#include "property/world.h"

#include <string.h>

enum {
    MOST_BUFFERS = 3
};

typedef struct Case {
    int32_t edits;
    int32_t buffers; /* How many buffers take turns. */
    int32_t groups;
    bool wild, far, is_lit, moves, refits;
    bool dithers; /* The buffers are RGB565, in the left half of each row. */
} Case;

static const Case cases[] = {
    {4000, .buffers = 1},
    {1500, .buffers = 1, .wild = true},
    {1000, .buffers = 2},
    {1000, .buffers = 3},
    {1500, .buffers = 1, .far = true},
    {2500, .buffers = 1, .groups = WORLD_GROUPS},
    {1000, .buffers = 2, .wild = true, .groups = 5},
    {1000, .buffers = 1, .far = true, .groups = 3},
    {1500, .buffers = 1, .is_lit = true},
    {1500, .buffers = 1, .moves = true},
    {1500, .buffers = 1, .groups = 4, .is_lit = true, .moves = true},
    {2000, .buffers = 2, .wild = true, .groups = 3, .is_lit = true, .moves = true},
    {1500, .buffers = 1, .groups = 3, .is_lit = true, .moves = true, .refits = true},
    {1000, .buffers = 2, .refits = true, .dithers = true},
};

/* One renderer, the buffers that it paints, and a panel that only ever sees reported damage. */
typedef struct Side {
    World world;
    Picture buffers[MOST_BUFFERS];
    int32_t buffer_count;
    int32_t paints; /* Paints since the buffers were made. */
    dip_rotation rotation;
    dip_size alignment;
    Picture panel;
} Side;

static void free_buffers(Side *side)
{
    for (int32_t i = 0; i < side->buffer_count; i++)
        picture_free(&side->buffers[i]);
    picture_free(&side->panel);
}

static void resize(Side *side, dip_size size, dip_rotation rotation)
{
    free_buffers(side);
    for (int32_t i = 0; i < side->buffer_count; i++)
        side->buffers[i] = picture_create(size);
    side->panel = picture_create(size);
    side->rotation = rotation;
    side->paints = 0;
}

static void start(Side *side, uint64_t seed, const Case *test, bool full_redraw)
{
    Style style = {.wild = test->wild,
                   .far = test->far,
                   .size = {300, 220},
                   .sprites = 40,
                   .shapes = 8,
                   .groups = test->groups,
                   .is_lit = test->is_lit,
                   .moves = test->moves,
                   .refits = test->refits,
                   .magnifies = true};
    dip_renderer *renderer =
        rig_create((dip_renderer_desc){.config = {.logical = style.size,
                                                  .dither = test->dithers,
                                                  .full_redraw = full_redraw,
                                                  .cache_kib = full_redraw ? 1 : 0}});
    *side = (Side){.buffer_count = full_redraw ? 1 : test->buffers};
    world_build(&side->world, renderer, seed, style);
    resize(side, style.size, DIP_ROTATION_0);
}

static void finish(Side *side)
{
    dip_renderer_destroy(side->world.renderer);
    free_buffers(side);
}

/* Returns the buffer that it painted. */
static const Picture *paint(Side *side)
{
    dip_renderer *renderer = side->world.renderer;
    Picture *buffer = &side->buffers[side->paints % side->buffer_count];
    bool known = side->paints++ >= side->buffer_count && !dip_get_config(renderer)->full_redraw;
    bool dithers = dip_get_config(renderer)->dither;
    size_t pitch = (size_t)buffer->size.width * sizeof(Pixel);
    size_t pixel_bytes = dithers ? sizeof(uint16_t) : sizeof(Pixel);
    dip_pixel_buffer destination = {.pixels = buffer->pixels,
                                    .pitch = pitch,
                                    .format = dithers ? DIP_FORMAT_RGB565 : DIP_FORMAT_RGBA,
                                    .size = buffer->size,
                                    .rotation = side->rotation,
                                    .alignment = side->alignment,
                                    .age = known ? side->buffer_count : 0};
    ASSERT_OK(renderer, dip_use_pixels(renderer, &destination));
    rig_paint(renderer);

    const dip_paint_info *info = dip_last_paint(renderer);
    bool by_damage = side->paints / 8 % 2; /* Either list must be enough. */
    for (size_t i = 0; i < (by_damage ? info->damage_count : info->changed_count); i++) {
        dip_rect rect = (by_damage ? info->damage : info->changed)[i];
        for (int32_t y = rect.y; y < rect.y + rect.height; y++) {
            size_t start = (size_t)y * pitch + (size_t)rect.x * pixel_bytes;
            memcpy((uint8_t *)side->panel.pixels + start, (uint8_t *)buffer->pixels + start,
                   (size_t)rect.width * pixel_bytes);
        }
    }
    return buffer;
}

static void expect_same(const Picture *dirty, const Picture *full, const char *what, int32_t edit,
                        const char *name)
{
    Difference difference = picture_difference(dirty, full);
    if (difference.pixels > 0)
        ck_abort_msg("after edit %d (%s), %zu pixels of %s are wrong, such as (%d, %d)", edit, name,
                     difference.pixels, what, difference.x, difference.y);
}

static void resize_both(Random *random, Side *a, Side *b)
{
    dip_size size = {random_int(random, 1, 520), random_int(random, 1, 400)};
    if (one_in(random, 4)) /* Each pixel then averages many cells. */
        size = (dip_size){random_int(random, 1, 40), random_int(random, 1, 40)};
    if (one_in(random, 3))
        size = dip_last_paint(a->world.renderer)->logical;
    dip_rotation rotation = one_in(random, 4) ? random_bits(random) % 4 : DIP_ROTATION_0;
    resize(a, size, rotation);
    resize(b, size, rotation);
    a->alignment = (dip_size){random_int(random, 0, 9), random_int(random, 0, 9)};
}

START_TEST(a_partial_repaint_equals_a_full_one)
{
    const Case *test = &cases[_i];
    uint64_t seed = test_seed(1003 * (uint64_t)(_i + 1));
    Random random = {~seed};
    Side dirty;
    Side full;
    start(&dirty, seed, test, false);
    start(&full, seed, test, true);

    int32_t frames = 0;
    int32_t blank_frames = 0;
    for (int32_t edit = 0; edit < rounds_of(test->edits); frames++) {
        const char *name = "none";
        for (int32_t left = random_int(&random, 0, 3); left > 0; left--, edit++) {
            name = world_edit(&dirty.world);
            world_edit(&full.world);
        }
        if (one_in(&random, 80))
            resize_both(&random, &dirty, &full);

        const Picture *expected = paint(&full);
        const Picture *buffer = paint(&dirty);
        Picture partly_drawn = picture_of_backbuffer(dirty.world.renderer);
        Picture wholly_drawn = picture_of_backbuffer(full.world.renderer);
        expect_same(&partly_drawn, &wholly_drawn, "the backbuffer", edit, name);
        expect_same(buffer, expected, "the buffer", edit, name);
        expect_same(&dirty.panel, expected, "the panel", edit, name);
        blank_frames += picture_is_blank(&wholly_drawn);
        picture_free(&partly_drawn);
        picture_free(&wholly_drawn);
    }

    /* The test proves nothing if the pictures were empty, or if the dirty side repainted
     * everything. */
    ck_assert_int_lt(blank_frames, frames / 4);
    ck_assert_uint_lt(dip_get_stats(dirty.world.renderer)->pixels_repainted,
                      dip_get_stats(full.world.renderer)->pixels_repainted / 2);
    ck_assert(test->groups == 0 || dip_get_stats(dirty.world.renderer)->pixels_composed > 0);
    finish(&dirty);
    finish(&full);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_partial_repaint_equals_a_full_one, 0,
                        sizeof cases / sizeof *cases);
}
