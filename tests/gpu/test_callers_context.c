/* The gpu backend through the public API, in a context that the test owns. A second renderer, on
 * the bitmap backend, gets the same edits and says what the picture should be. */
#include "gpu/owner.h"
#include "support/fonts.h"
#include "support/rig.h"

#include <diptych/gl.h>

#include <stdlib.h>

enum {
    WIDTH = OWNER_WINDOW_WIDTH,
    HEIGHT = OWNER_WINDOW_HEIGHT,
    ART = 16,
    SPRITES = 6
};

static const dip_size window = {WIDTH, HEIGHT};
static const dip_size logical = {101, 63};

typedef struct Stage {
    dip_renderer *renderer;
    dip_texture texture;
    dip_sprite sprites[SPRITES];
} Stage;

typedef struct Pair {
    Owner owner;
    dip_gl_destination destination;
    Stage gpu, bitmap;
    Pixel expected[WIDTH * HEIGHT];
} Pair;

/* The art is opaque, so that no blending stands between the two backends. */
static void paint_art(Stage *stage, dip_rect area, uint32_t seed)
{
    Pixel pixels[ART * ART];
    for (uint32_t i = 0; i < ART * ART; i++)
        pixels[i] = (i + 1) * (seed * 2 + 1) * 0x9e3779b1U >> 8 | 0xff000000U;
    dip_image image = {.size = {area.width, area.height}, .pixels = pixels};
    ASSERT_OK(stage->renderer,
              dip_texture_update(stage->renderer, stage->texture, area.x, area.y, &image));
}

static void stage_open(Stage *stage)
{
    stage->renderer = rig_create((dip_renderer_desc){.config = {.logical = logical}});
    stage->texture = dip_texture_create(stage->renderer, &(dip_image){.size = {ART, ART}});
    paint_art(stage, (dip_rect){0, 0, ART, ART}, 0);
    ASSERT_OK(stage->renderer, dip_set_clear_color(stage->renderer, (dip_color){20, 40, 90, 255}));
    for (int i = 0; i < SPRITES; i++) {
        dip_sprite_desc sprite = {.texture = stage->texture,
                                  .position = {4 + 17 * i, 3 + 6 * i},
                                  .scale = &(dip_vec2){1 + 0.2F * (float)i, 1},
                                  .rotation_degrees = i < 2 ? 0 : 25 * (float)i};
        stage->sprites[i] = dip_sprite_create(stage->renderer, &sprite);
        ck_assert_uint_ne(stage->sprites[i].id, 0);
    }
}

static void use_context(Pair *pair)
{
    ASSERT_OK(pair->gpu.renderer, dip_gl_use_context(pair->gpu.renderer, &pair->destination));
}

/* Leaves the context unused, so that the spy can still change its limits. */
static void pair_prepare(Pair *pair)
{
    owner_open(&pair->owner);
    pair->destination = (dip_gl_destination){.load = spy_load, .context = 1, .size = window};
    stage_open(&pair->gpu);
    stage_open(&pair->bitmap);
    dip_pixel_buffer buffer = {.pixels = pair->expected, .size = window};
    ASSERT_OK(pair->bitmap.renderer, dip_use_pixels(pair->bitmap.renderer, &buffer));
}

static void pair_open(Pair *pair)
{
    pair_prepare(pair);
    use_context(pair);
}

static void pair_close(Pair *pair)
{
    dip_renderer_destroy(pair->gpu.renderer);
    dip_renderer_destroy(pair->bitmap.renderer);
    ck_assert_int_eq(spy()->live_objects, 0);
    owner_close(&pair->owner);
}

static void paint(const Stage *stage)
{
    ASSERT_OK(stage->renderer, dip_paint(stage->renderer, 0));
}

static void assert_paints_alike(Pair *pair)
{
    paint(&pair->bitmap);
    paint(&pair->gpu);
    owner_assert_state_left(&pair->owner, pair->destination.framebuffer, window);
    Pixel *pixels = owner_read(&pair->owner, pair->destination.framebuffer, window);
    assert_same_picture(pixels, pair->expected, window, 0);
    free(pixels);
}

static void edit_both(Pair *pair, int round)
{
    Stage *stages[] = {&pair->gpu, &pair->bitmap};
    for (size_t i = 0; i < 2; i++) {
        Stage *stage = stages[i];
        paint_art(stage, (dip_rect){round, 2, 5, 3}, (uint32_t)round + 1);
        ASSERT_OK(stage->renderer, dip_sprite_set_position(stage->renderer, stage->sprites[round],
                                                           (dip_point){10 + 20 * round, 40}));
    }
}

static void configure_both(const Pair *pair, const char *key, const char *value)
{
    ASSERT_OK(pair->gpu.renderer, dip_configure(pair->gpu.renderer, key, value));
    ASSERT_OK(pair->bitmap.renderer, dip_configure(pair->bitmap.renderer, key, value));
}

START_TEST(the_window_and_the_callers_framebuffer_show_the_bitmap_picture_under_every_filter)
{
    static const char *const filters[] = {"nearest", "linear", "sharp"};
    Pair pair;
    pair_open(&pair);
    const GLuint framebuffers[] = {0, owner_framebuffer(&pair.owner, window, GL_RGBA8, 0)};
    for (size_t i = 0; i < 6; i++) {
        configure_both(&pair, "filter", filters[i / 2]);
        pair.destination.framebuffer = framebuffers[i % 2];
        use_context(&pair);
        assert_paints_alike(&pair);
    }
    pair_close(&pair);
}
END_TEST

START_TEST(no_state_of_the_callers_changes_the_picture)
{
    Pair pair;
    pair_prepare(&pair);
    if (_i == 1) /* ES cannot turn the encoding off. */
        pair.destination.framebuffer =
            owner_framebuffer(&pair.owner, window, pair.owner.es ? GL_RGBA8 : GL_SRGB8_ALPHA8, 0);
    owner_disturb(&pair.owner);
    use_context(&pair);
    for (int round = 0; round < 2; round++) {
        owner_disturb(&pair.owner);
        assert_paints_alike(&pair);
        edit_both(&pair, round);
    }

    Pixel pixels[WIDTH * HEIGHT];
    owner_disturb(&pair.owner);
    ASSERT_OK(pair.gpu.renderer, dip_read_pixels(pair.gpu.renderer, 0, pixels, sizeof pixels));
    assert_same_picture(pixels, pair.expected, window, 0);
    pair_close(&pair);
}
END_TEST

static void read_backbuffer(const Stage *stage, Pixel pixels[WIDTH * HEIGHT])
{
    ASSERT_OK(stage->renderer, dip_read_pixels(stage->renderer, DIP_READ_BACKBUFFER, pixels,
                                               sizeof(Pixel[WIDTH * HEIGHT])));
}

START_TEST(no_state_of_the_callers_changes_a_multisampled_picture)
{
    Pair pair;
    pair_open(&pair);
    Pixel calm[WIDTH * HEIGHT];
    Pixel disturbed[WIDTH * HEIGHT];
    configure_both(&pair, "msaa", "4");
    ASSERT_OK(pair.gpu.renderer,
              dip_sprite_set_opacity(pair.gpu.renderer, pair.gpu.sprites[2], 0.5F));
    paint(&pair.gpu);
    read_backbuffer(&pair.gpu, calm);
    owner_disturb(&pair.owner);
    paint(&pair.gpu);
    ck_assert(dip_last_paint(pair.gpu.renderer)->rendered);
    read_backbuffer(&pair.gpu, disturbed);
    assert_same_picture(disturbed, calm, logical, 0);
    pair_close(&pair);
}
END_TEST

/* The text is crisp, so that the backends agree exactly. */
static void add_text(const Stage *stage)
{
    if (!TESTS_HAVE_OUTLINES)
        return;
    dip_text_style style = {
        .font = outline_font(stage->renderer, "Sans", &(dip_font_desc){.crisp = true})};
    ck_assert(dip_label_create(stage->renderer, &(dip_node_desc){.z = 9}, "Kept", &style).id);
}

START_TEST(the_scene_outlives_three_contexts_and_is_edited_between_them)
{
    Pair pair;
    pair_open(&pair);
    add_text(&pair.gpu);
    add_text(&pair.bitmap);
    assert_paints_alike(&pair);
    for (int round = 0; round < 3; round++) {
        owner_close(&pair.owner);
        Spy before = *spy();
        /* The second time, the caller only notices once it has a new context. */
        if (round != 1) {
            pair.destination.load = NULL;
            use_context(&pair);
            paint(&pair.gpu);
            ck_assert(!dip_last_paint(pair.gpu.renderer)->presented);
        }
        edit_both(&pair, round);
        ck_assert_int_eq(spy()->live_objects, before.live_objects);

        owner_open(&pair.owner);
        /* This framebuffer takes names that the old context's objects had, and must survive
         * them. */
        pair.destination.framebuffer = owner_framebuffer(&pair.owner, window, GL_RGBA8, 0);
        pair.destination.load = spy_load;
        pair.destination.context++;
        use_context(&pair);
        assert_paints_alike(&pair);
    }
    pair_close(&pair);
}
END_TEST

static int32_t count_differences(const Pixel *a, const Pixel *b)
{
    int32_t count = 0;
    for (int32_t i = 0; i < logical.width * logical.height; i++)
        count += a[i] != b[i];
    return count;
}

START_TEST(msaa_changes_at_once_steps_down_and_alters_only_edges)
{
    Pair pair;
    pair_open(&pair);
    const dip_paint_info *info = dip_last_paint(pair.gpu.renderer);
    Pixel sharp[WIDTH * HEIGHT];
    Pixel smooth[WIDTH * HEIGHT];
    configure_both(&pair, "fps", "1"); /* Time stands still, so only a new surface is rendered. */
    paint(&pair.gpu);
    read_backbuffer(&pair.gpu, sharp);

    configure_both(&pair, "msaa", "63");
    paint(&pair.gpu);
    ck_assert(info->rendered && info->samples >= 4 && info->samples < 63);
    ck_assert_int_eq(dip_get_config(pair.gpu.renderer)->msaa, 63);
    read_backbuffer(&pair.gpu, smooth);
    paint(&pair.gpu);
    ck_assert(!info->rendered && info->presented);

    /* The four turned sprites have some 350 pixels of edge round 1,700 of noise. */
    ck_assert_int_gt(count_differences(sharp, smooth), 150);
    ck_assert_int_lt(count_differences(sharp, smooth), 400);

    configure_both(&pair, "msaa", "1");
    assert_paints_alike(&pair);
    ck_assert_int_eq(info->samples, 1);
    pair_close(&pair);
}
END_TEST

START_TEST(painting_reads_nothing_back_and_uploads_only_what_was_updated)
{
    Pair pair;
    pair_open(&pair);
    assert_paints_alike(&pair);
    ck_assert_int_eq(spy()->texels_uploaded, ART * ART);
    for (int round = 0; round < 3; round++) {
        spy()->texels_uploaded = 0;
        edit_both(&pair, round);
        assert_paints_alike(&pair);
        assert_paints_alike(&pair);
        ck_assert_int_eq(spy()->texels_uploaded, 5 * 3);
    }
    ck_assert_int_eq(spy()->reads, 0);

    Pixel pixels[WIDTH * HEIGHT];
    ASSERT_OK(pair.gpu.renderer, dip_read_pixels(pair.gpu.renderer, 0, pixels, sizeof pixels));
    ck_assert_int_eq(spy()->reads, 1);
    owner_assert_state_left(&pair.owner, 0, window);
    pair_close(&pair);
}
END_TEST

START_TEST(textures_that_come_and_go_leave_no_gl_objects)
{
    Pair pair;
    pair_open(&pair);
    dip_renderer *renderer = pair.gpu.renderer;
    int32_t objects = 0;
    for (int32_t i = 0; i < 20; i++) {
        dip_texture texture = dip_texture_create(renderer, &(dip_image){.size = {1 + i, 4}});
        dip_sprite sprite = dip_sprite_create(renderer, &(dip_sprite_desc){.texture = texture});
        assert_paints_alike(&pair);
        if (i == 0) /* The first sprite brings a shader too, which stays. */
            objects = spy()->live_objects - 1;
        ck_assert_int_eq(spy()->live_objects, objects + 1);
        owner_set_current(&pair.owner, false);
        ASSERT_OK(pair.gpu.renderer, dip_texture_destroy(renderer, texture));
        ASSERT_OK(pair.gpu.renderer, dip_sprite_destroy(renderer, sprite));
        owner_set_current(&pair.owner, true);
    }
    paint(&pair.gpu);
    ck_assert_int_eq(spy()->live_objects, objects);
    pair_close(&pair);
}
END_TEST

START_TEST(the_scene_survives_a_texture_or_a_surface_that_is_too_large_for_the_driver)
{
    Pair pair;
    pair_prepare(&pair);
    spy()->max_texture_side = 256;
    use_context(&pair);
    dip_renderer *renderer = pair.gpu.renderer;
    assert_paints_alike(&pair);

    dip_texture wide = dip_texture_create(renderer, &(dip_image){.size = {257, 2}});
    dip_sprite sprite = dip_sprite_create(renderer, &(dip_sprite_desc){.texture = wide});
    assert_refused(renderer, dip_paint(renderer, 0), DIP_ERROR_LIMIT, "texture of 257x2");
    ASSERT_OK(pair.gpu.renderer, dip_sprite_destroy(renderer, sprite));
    assert_paints_alike(&pair);

    ASSERT_OK(pair.gpu.renderer, dip_set_logical_size(renderer, (dip_size){300, 200}));
    assert_refused(renderer, dip_paint(renderer, 0), DIP_ERROR_LIMIT, "surface of 300x200");
    edit_both(&pair, 0);
    assert_paints_alike(&pair);

    pair.destination.size = (dip_size){404, 252};
    use_context(&pair);
    assert_refused(renderer, dip_paint(renderer, 0), DIP_ERROR_LIMIT, "picture of 404x252");
    pair.destination.size = window;
    use_context(&pair);
    assert_paints_alike(&pair);
    pair_close(&pair);
}
END_TEST

/* One sprite to a pixel, each with its index for a tint. Returns the draw calls that GL saw. */
static int32_t draw_tinted_grid(dip_size grid)
{
    Owner owner;
    owner_open(&owner);
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    Stage stage = {.renderer = renderer};
    dip_gl_destination destination = {.load = spy_load,
                                      .framebuffer = owner_framebuffer(&owner, grid, GL_RGBA8, 0),
                                      .size = grid};
    ASSERT_OK(stage.renderer, dip_gl_use_context(stage.renderer, &destination));
    dip_image white = {.size = {1, 1}, .pixels = &(Pixel){PIXEL_WHITE}};
    stage.texture = dip_texture_create(stage.renderer, &white);

    Pixel *expected = calloc((size_t)grid.width * (size_t)grid.height, sizeof *expected);
    for (int32_t i = 0; i < grid.width * grid.height; i++) {
        expected[i] = (Pixel)(i + 1) | 0xff000000U;
        dip_color tint = pixel_to_color(expected[i]);
        int32_t row = i / grid.width;
        dip_sprite_desc sprite = {
            .texture = stage.texture, .position = {i % grid.width, row}, .tint = &tint};
        dip_sprite_create(stage.renderer, &sprite);
    }
    paint(&stage);
    Pixel *actual = owner_read(&owner, destination.framebuffer, grid);
    assert_same_picture(actual, expected, grid, 0);
    ck_assert_uint_eq(dip_get_stats(stage.renderer)->draw_calls, (uint64_t)spy()->draws);
    free(actual);
    free(expected);
    dip_renderer_destroy(stage.renderer);
    owner_close(&owner);
    return spy()->draws;
}

START_TEST(ten_thousand_tints_take_one_draw_call)
{
    ck_assert_int_eq(draw_tinted_grid((dip_size){100, 100}), 1);
}
END_TEST

START_TEST(none_of_two_hundred_thousand_sprites_is_missing)
{
    ck_assert_int_eq(draw_tinted_grid((dip_size){500, 400}), 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(
        tests, the_window_and_the_callers_framebuffer_show_the_bitmap_picture_under_every_filter);
    tcase_add_loop_test(tests, no_state_of_the_callers_changes_the_picture, 0, 2);
    tcase_add_test(tests, no_state_of_the_callers_changes_a_multisampled_picture);
    tcase_add_test(tests, the_scene_outlives_three_contexts_and_is_edited_between_them);
    tcase_add_test(tests, msaa_changes_at_once_steps_down_and_alters_only_edges);
    tcase_add_test(tests, painting_reads_nothing_back_and_uploads_only_what_was_updated);
    tcase_add_test(tests, textures_that_come_and_go_leave_no_gl_objects);
    tcase_add_test(tests,
                   the_scene_survives_a_texture_or_a_surface_that_is_too_large_for_the_driver);
    tcase_add_test(tests, ten_thousand_tints_take_one_draw_call);
    tcase_add_test(tests, none_of_two_hundred_thousand_sprites_is_missing);
}
