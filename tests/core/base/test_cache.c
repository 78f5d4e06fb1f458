/* The memory that shapes and text take: the cache's budget, what is evicted and given back, and
 * drawing when little is to be had. */
#include "core/base/ledger.h"
#include "core/base/memory.h"
#include "support/fonts.h"
#include "support/random.h"

#include <math.h>
#include <stdio.h>

enum {
    KIB = 1024,
    FLOWER_POINTS = 200,
    /* An entry is idle and then spare, and the script's two plans take turns. */
    FRAMES_TO_SHRINK = 2 * CACHE_MEMORY_FRAMES + 10
};

static const dip_color white = {255, 255, 255, 255};
static const dip_gradient_stop stops[] = {{0, {255, 0, 0, 255}}, {1, {0, 0, 255, 200}}};

static dip_renderer *open_with(Ledger *ledger, dip_config config)
{
    config.backend = config.backend ? config.backend : DIP_BACKEND_BITMAP;
    config.logical = config.logical.width ? config.logical : (dip_size){320, 240};
    config.threads = config.threads ? config.threads : 1;
    return rig_open_with(
        (dip_renderer_desc){.config = config, .allocator = ledger_allocator(ledger)});
}

static void paint_frames(dip_renderer *renderer, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        rig_paint(renderer);
}

/* A polygon that is complex enough to be cached. It is valid until the next one. */
static const dip_shape *flower(double radius)
{
    static dip_point points[FLOWER_POINTS];
    static dip_shape shape;
    for (int i = 0; i < FLOWER_POINTS; i++) {
        double angle = 2 * M_PI * i / FLOWER_POINTS;
        double reach = radius * (0.8 + 0.2 * cos(9 * angle));
        points[i] = (dip_point){160 + reach * cos(angle), 120 + reach * sin(angle)};
    }
    shape = (dip_shape){DIP_SHAPE_POLYGON, .points = points, .point_count = FLOWER_POINTS,
                        .color = {(uint8_t)(int32_t)(radius * 40), 200, 90, 60}};
    return &shape;
}

static void add_flowers(dip_renderer *renderer, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        must_exist(renderer, dip_shape_create(renderer, NULL, flower(110 - 0.25 * i)).id);
}

/* Paints, and returns how many edges that traced. */
static uint64_t edges_traced(dip_renderer *renderer)
{
    uint64_t before = renderer->visits.edges;
    rig_paint(renderer);
    return renderer->visits.edges - before;
}

START_TEST(the_default_budget_goes_with_the_backbuffer)
{
    Ledger ledger = {0};
    dip_renderer *renderer = open_with(&ledger, (dip_config){0});
    rig_paint(renderer);
    ck_assert_uint_eq(renderer->cache.budget, 600 * KIB);
    static const struct {
        const char *key, *value;
        size_t kib;
    } steps[] = {{"logical", "1024x512", 4096},
                 {"cache-kib", "100", 100},
                 {"logical", "16x16", 100},
                 {"cache-kib", "auto", 256}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        ASSERT_OK(renderer, dip_configure(renderer, steps[i].key, steps[i].value));
        rig_paint(renderer);
        ck_assert_uint_eq(renderer->cache.budget, steps[i].kib * KIB);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_frame_over_the_budget_is_the_same_and_takes_no_more)
{
    Ledger ledger = {0};
    dip_renderer *renderer = open_with(
        &ledger, (dip_config){.backend = THIS_BACKEND, .full_redraw = true, .cache_kib = 8192});
    add_flowers(renderer, 60);
    paint_frames(renderer, 2);
    ck_assert_uint_eq(edges_traced(renderer), 0);
    Picture cached = picture_of_backbuffer(renderer);
    size_t roomy_bytes = ledger.bytes;
    size_t cached_bytes = cache_bytes(&renderer->cache);
    ck_assert_uint_gt(cached_bytes, 600 * KIB);

    ASSERT_OK(renderer, dip_configure(renderer, "cache-kib", "200"));
    rig_paint(renderer);
    ck_assert_uint_le(ledger.bytes, roomy_bytes - (cached_bytes - 200 * KIB));
    for (int frame = 0; frame < 4; frame++) {
        uint64_t edges = edges_traced(renderer);
        ck_assert(edges > 0 && edges < 60 * FLOWER_POINTS); /* What fits stays cached. */
        ck_assert_uint_le(cache_bytes(&renderer->cache), 200 * KIB);
        Picture traced = picture_of_backbuffer(renderer);
        assert_pictures_match(&traced, &cached, 0);
        picture_free(&traced);
    }
    picture_free(&cached);
    dip_renderer_destroy(renderer);
}
END_TEST

/* Shows one flower for two frames, which caches it. Returns whether it had been cached before. */
static bool show_flower(dip_renderer *renderer, double radius)
{
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_shape(renderer, flower(radius)));
    bool was_cached = edges_traced(renderer) == 0;
    rig_paint(renderer);
    return was_cached;
}

START_TEST(the_entry_that_was_used_longest_ago_is_evicted_first)
{
    Ledger ledger = {0};
    dip_renderer *renderer =
        open_with(&ledger, (dip_config){.full_redraw = true, .cache_kib = 200});
    ck_assert(!show_flower(renderer, 100) && !show_flower(renderer, 99));
    for (int i = 0; i < 20; i++) {
        ck_assert(!show_flower(renderer, 98 - 0.25 * i));
        ck_assert(show_flower(renderer, 100));
    }
    ck_assert(!show_flower(renderer, 99));

    /* With room to spare, an entry goes only by its age. */
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    paint_frames(renderer, CACHE_MEMORY_FRAMES - 10);
    ck_assert(show_flower(renderer, 99));
    paint_frames(renderer, 20);
    ck_assert(!show_flower(renderer, 100));
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_still_path_is_not_traced_again_under_a_mover)
{
    Ledger ledger = {0};
    dip_renderer *renderer = open_with(&ledger, (dip_config){.backend = THIS_BACKEND});
    add_flowers(renderer, 3);
    dip_sprite mover = rig_sprite(
        renderer,
        (dip_sprite_desc){.texture = rig_solid_texture(renderer, 9, 9, PIXEL_WHITE), .z = 1});
    ck_assert_uint_ge(edges_traced(renderer), 3 * FLOWER_POINTS);
    for (int frame = 0; frame < 40; frame++) {
        ASSERT_OK(renderer,
                  dip_sprite_set_position(renderer, mover, (dip_point){80 + 4 * frame, 60}));
        uint64_t edges = edges_traced(renderer);
        ck_assert(edges == 0 || frame == 0);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

/* Draws shapes with every kind of paint and clip. `phase` places them. */
static void draw_crowd(dip_renderer *renderer, int32_t count, int32_t phase)
{
    Random random = {(uint64_t)phase + 1};
    dip_gradient_stop own[] = {stops[0], stops[1]};
    dip_gradient gradient = {.to = {20, 9}, .stops = own, .stop_count = 2};
    dip_stroke stroke = {.width = 2, .color = white, .dashes = (float[]){5, 3}, .dash_count = 2};
    for (int32_t i = 0; i < count; i++) {
        dip_shape shape = {i % 2 ? DIP_SHAPE_PIE : DIP_SHAPE_RECT,
                           .box = {0, 0, 24, 16},
                           .radius = 4,
                           .sweep_degrees = 250,
                           .color = white,
                           .gradient = i % 3 ? NULL : &gradient,
                           .stroke = i % 5 ? NULL : &stroke};
        own[0].color.g = (uint8_t)i;
        gradient.kind = (dip_gradient_kind)(i / 3 % 3);
        ASSERT_OK(renderer, dip_canvas_save(renderer));
        ASSERT_OK(renderer, dip_canvas_translate(renderer, random_real(&random, 0, 320), i % 240));
        ASSERT_OK(renderer, dip_canvas_rotate(renderer, random_real(&random, 0, 360)));
        if (i % 7 == 0)
            ASSERT_OK(renderer, dip_canvas_clip(renderer, &(dip_shape){DIP_SHAPE_ELLIPSE,
                                                                       .box = {0, 0, 20, 14}}));
        ASSERT_OK(renderer, dip_canvas_shape(renderer, &shape));
        ASSERT_OK(renderer, dip_canvas_restore(renderer));
    }
}

START_TEST(a_steady_frame_of_moving_shapes_allocates_nothing)
{
    Ledger ledger = {0};
    dip_renderer *renderer =
        open_with(&ledger, (dip_config){.backend = THIS_BACKEND, .threads = 2});
    dip_node turning = dip_shape_create(renderer, NULL, flower(50));
    add_flowers(renderer, 2);
    size_t requests = 0;
    /* This is long enough that anything which is wrongly thought unused is given back. */
    for (int32_t frame = 0; frame < 20 + FRAMES_TO_SHRINK; frame++) {
        requests = frame == 20 ? ledger.requests : requests;
        ASSERT_OK(renderer, dip_node_set_rotation(renderer, turning, 0.03F * (float)frame));
        ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
        draw_crowd(renderer, 150, frame);
        rig_paint(renderer);
    }
    ck_assert_uint_eq(ledger.requests, requests);
    dip_renderer_destroy(renderer);
}
END_TEST

static void draw_crowd_in_hook(dip_renderer *renderer, void *user)
{
    draw_crowd(renderer, *(const int32_t *)user, 1);
}

static void draw_long_line(dip_renderer *renderer)
{
    static dip_point points[30000];
    for (size_t i = 0; i < COUNT_OF(points); i++)
        points[i] = (dip_point){(double)i / 100, (double)(100 + i * 7 % 5)};
    ASSERT_OK(renderer, dip_canvas_shape(renderer, &(dip_shape){DIP_SHAPE_LINE, .points = points,
                                                                .point_count = COUNT_OF(points),
                                                                .color = white}));
}

/* A few shapes go on moving, so the memory is never wholly idle. */
START_TEST(memory_is_given_back_after_a_large_scene_has_gone)
{
    Ledger ledger = {0};
    dip_renderer *renderer =
        open_with(&ledger, (dip_config){.backend = THIS_BACKEND, .cache_kib = 8192});
    int32_t in_hook = 4;
    must_exist(renderer, dip_hook_create(renderer, &(dip_hook_desc){.canvas = draw_crowd_in_hook,
                                                                    .user = &in_hook})
                             .id);
    size_t bytes[3];
    static const int32_t frames[] = {3, 3, FRAMES_TO_SHRINK};
    for (int stage = 0; stage < 3; stage++) {
        in_hook = stage == 1 ? 2000 : 4;
        for (int32_t frame = 0; frame < frames[stage]; frame++) {
            ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
            draw_crowd(renderer, stage == 1 ? 8000 : 8, frame);
            for (int i = 0; stage == 1 && i < 40; i++)
                ASSERT_OK(renderer, dip_canvas_shape(renderer, flower(60 + i)));
            if (stage == 1)
                draw_long_line(renderer);
            rig_paint(renderer);
        }
        bytes[stage] = ledger.bytes;
    }
    printf("KiB before, during and after: %zu, %zu, %zu\n", bytes[0] / KIB, bytes[1] / KIB,
           bytes[2] / KIB);
    ck_assert_uint_gt(bytes[1], bytes[0] + 10000 * KIB);
    ck_assert_uint_lt(bytes[2], bytes[0] + 128 * KIB);
    dip_renderer_destroy(renderer);
}
END_TEST

/* Leaves the cache full of masks that nothing uses, and the allocator with nothing more to give. */
static void fill_up(dip_renderer *renderer, Ledger *ledger)
{
    ledger->most_bytes = 0;
    for (int i = 0; i < 50; i++)
        show_flower(renderer, 110 - 0.25 * i);
    ck_assert_uint_gt(renderer->cache.idle_bytes, 600 * KIB);
    ledger->most_bytes = ledger->bytes;
}

START_TEST(the_cache_is_given_up_before_an_allocation_fails)
{
    Ledger ledger = {0};
    dip_renderer *renderer =
        open_with(&ledger, (dip_config){.full_redraw = true, .cache_kib = 8192});
    fill_up(renderer, &ledger);
    rig_solid_texture(renderer, 256, 256, PIXEL_WHITE);
    ck_assert_uint_eq(ledger.refusals, 1);
    dip_renderer_destroy(renderer);
}
END_TEST

/* Each request is refused in turn, and most of those for a font are FreeType's. */
START_TEST(no_single_refusal_fails_a_font_while_the_cache_has_something_to_give)
{
    Ledger ledger = {0};
    dip_renderer *renderer = open_with(&ledger, (dip_config){.full_redraw = true});
    size_t granted = 0;
    for (bool was_refused = true; was_refused; granted++) {
        show_flower(renderer, 20);
        size_t refusals = ledger_ration(&ledger, granted, 1);
        dip_font font = outline_font(renderer, "Sans", NULL);
        was_refused = ledger_ration(&ledger, 0, 0) > refusals;
        ASSERT_OK(renderer, dip_font_destroy(renderer, font));
    }
    ck_assert_uint_gt(granted, 20);
    dip_renderer_destroy(renderer);
}
END_TEST

/* The masks that a frame has just cached must not take the memory that the rest of it needs. */
START_TEST(a_frame_that_fits_without_the_cache_is_drawn_under_any_cap)
{
    Ledger ledger = {0};
    dip_config config = {.backend = THIS_BACKEND, .full_redraw = true, .cache_kib = 1};
    dip_renderer *renderer = open_with(&ledger, config);
    add_flowers(renderer, 60);
    paint_frames(renderer, 2);
    Picture expected = picture_of_backbuffer(renderer);
    size_t needed = ledger.bytes;
    dip_renderer_destroy(renderer);

    config.cache_kib = 512;
    for (size_t spare = 0; spare < 400 * KIB; spare += 50 * KIB) {
        ledger = (Ledger){0};
        renderer = open_with(&ledger, config);
        add_flowers(renderer, 30);
        ledger.most_bytes = needed + needed / 8 + spare;
        paint_frames(renderer, 2);
        for (int32_t i = 30; i < 60; i++)
            must_exist(renderer, dip_shape_create(renderer, NULL, flower(110 - 0.25 * i)).id);
        paint_frames(renderer, 3);
        ledger.most_bytes = 0;
        Picture drawn = picture_of_backbuffer(renderer);
        assert_pictures_match(&drawn, &expected, 0);
        picture_free(&drawn);
        dip_renderer_destroy(renderer);
    }
    picture_free(&expected);
}
END_TEST

static void draw_gauge(dip_renderer *renderer, dip_font font, int32_t frame)
{
    dip_gradient heat = {DIP_GRADIENT_CONIC,  {160, 120}, {150, 130}, stops, 2,
                         .sweep_degrees = 270};
    dip_shape arc = {DIP_SHAPE_ARC,
                     .box = {60, 20, 200, 200},
                     .width = 16,
                     .cap = DIP_CAP_ROUND,
                     .start_degrees = 135,
                     .sweep_degrees = 270,
                     .color = {60, 60, 60, 255}};
    char count[16];
    snprintf(count, sizeof count, "%d", frame * 7);
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_shape(renderer, &arc));
    arc.sweep_degrees = (float)(135 + 135 * sin(frame / 50.0));
    arc.gradient = &heat;
    ASSERT_OK(renderer, dip_canvas_shape(renderer, &arc));
    ASSERT_OK(renderer,
              dip_canvas_text(renderer, (dip_point){160, 120}, count,
                              &(dip_text_style){.font = font, .size = 40, .pivot = {0.5F, 0.5F}}));
}

/* The 2 MiB hold the panel's buffer and a copy of the font's file too. */
START_TEST(a_panel_with_a_gauge_and_a_counter_runs_for_ever_in_2_mib)
{
    static uint16_t pixels[240][320];
    Ledger ledger = {.most_bytes = 2048 * KIB - sizeof pixels};
    dip_renderer *renderer = rig_create(
        (dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP, .threads = _i ? 8 : 1},
                            .allocator = ledger_allocator(&ledger)});
    ASSERT_OK(renderer, dip_use_pixels(renderer, &(dip_pixel_buffer){.pixels = pixels,
                                                                     .size = {320, 240},
                                                                     .format = DIP_FORMAT_RGB565}));
    dip_font font = outline_font(renderer, "Sans", NULL);
    size_t most = 0;
    for (int32_t frame = 0; frame < 2000; frame++) {
        draw_gauge(renderer, font, frame);
        rig_paint(renderer);
        most = ledger.bytes > most ? ledger.bytes : most;
    }
    printf("at most %zu KiB, with %zu refusals\n", most / KIB, ledger.refusals);
    ck_assert_uint_ne(pixels[20][160], 0);
    ck_assert_int_eq(dip_last_error(renderer)->code, DIP_OK);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_frame_over_the_budget_is_the_same_and_takes_no_more);
    ADD_ON_BOTH_BACKENDS(tests, a_still_path_is_not_traced_again_under_a_mover);
    if (is_rerun_for_es())
        return;
    tcase_add_test(tests, the_default_budget_goes_with_the_backbuffer);
    tcase_add_test(tests, the_entry_that_was_used_longest_ago_is_evicted_first);
    ADD_ON_BOTH_BACKENDS(tests, a_steady_frame_of_moving_shapes_allocates_nothing);
    ADD_ON_BOTH_BACKENDS(tests, memory_is_given_back_after_a_large_scene_has_gone);
    tcase_add_test(tests, the_cache_is_given_up_before_an_allocation_fails);
    ADD_ON_BOTH_BACKENDS(tests, a_frame_that_fits_without_the_cache_is_drawn_under_any_cap);
    if (TESTS_HAVE_OUTLINES) {
        tcase_add_test(tests, no_single_refusal_fails_a_font_while_the_cache_has_something_to_give);
        tcase_add_loop_test(tests, a_panel_with_a_gauge_and_a_counter_runs_for_ever_in_2_mib, 0, 2);
    }
}
