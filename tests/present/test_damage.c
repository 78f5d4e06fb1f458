/* Which part of the destination is written for a change in the backbuffer. */
#include "present/props.h"
#include "present/transform.h"
#include "support/random.h"

typedef struct Panel {
    dip_renderer *renderer;
    Picture pixels;
} Panel;

/* The buffer claims to be up to date, so only the renderer can know that it must be written
 * whole. */
static void use_panel(Panel *panel, dip_size size)
{
    picture_free(&panel->pixels);
    panel->pixels = picture_create(size);
    dip_pixel_buffer buffer = {.pixels = panel->pixels.pixels, .size = size, .age = 1};
    ASSERT_OK(panel->renderer, dip_use_pixels(panel->renderer, &buffer));
}

/* Returns a panel that has been painted once. */
static Panel open_panel(dip_size logical, dip_size size, dip_filter filter)
{
    dip_config config = {.logical = logical, .filter = filter};
    Panel panel = {.renderer = rig_create((dip_renderer_desc){.config = config})};
    use_panel(&panel, size);
    rig_paint(panel.renderer);
    return panel;
}

static void close_panel(Panel *panel)
{
    dip_renderer_destroy(panel->renderer);
    picture_free(&panel->pixels);
}

static Rect damage_bounds(const Panel *panel)
{
    const dip_paint_info *paint = dip_last_paint(panel->renderer);
    Rect bounds = {0};
    for (size_t i = 0; i < paint->damage_count; i++)
        bounds = rect_union(bounds, rect_from_public(paint->damage[i]));
    return bounds;
}

static bool rect_contains(Rect outer, Rect inner)
{
    return rect_equal(rect_intersect(outer, inner), inner);
}

/* Reading the destination composes all of it afresh. */
static void expect_up_to_date(const Panel *panel)
{
    Picture whole = picture_of_destination(panel->renderer);
    ck_assert_uint_eq(picture_difference(&panel->pixels, &whole).pixels, 0);
    picture_free(&whole);
}

/* The public API reports whole cells, so only the mapping itself can show this exactly. */
START_TEST(a_rectangle_maps_to_exactly_the_pixels_that_it_overlaps)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    Fitting fitting =
        dip_fit_image((dip_size){1920, 1080}, (dip_size){1600, 1000}, DIP_FIT_CONTAIN);
    Transform transform = {0};
    dip_config config = {.filter = DIP_FILTER_NEAREST};
    ck_assert(dip_transform_update(renderer, &transform, fitting, &config, BLACK));

    Rect mapped = dip_presentation_map(&transform.presentation, (Rect){0, 0, 7, 11});
    ASSERT_RECT(rect_to_public(mapped), 0, 50, 6, 10);
    /* At 5/6, 7 to 12 is 5.83 to 10, and 6 to 11 is 5 to 9.17. */
    mapped = dip_presentation_map(&transform.presentation, (Rect){7, 6, 12, 11});
    ASSERT_RECT(rect_to_public(mapped), 5, 55, 5, 5);
    dip_free(renderer, transform.taps.items);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_change_maps_outward_into_the_letterboxed_image)
{
    Panel panel = open_panel((dip_size){1920, 1080}, (dip_size){1600, 1000}, DIP_FILTER_NEAREST);
    add_box(panel.renderer, (dip_rect){0, 0, 7, 11}, GREEN);
    rig_paint(panel.renderer);
    /* At 5/6, 7x11 reaches into 6x10 pixels, and the cell of 32x32 that holds it into 27x27. */
    for (int32_t i = 0; i < 6 * 10; i++)
        ck_assert(is_damaged(panel.renderer, i % 6, 50 + i / 6));
    ck_assert(rect_contains((Rect){0, 50, 27, 77}, damage_bounds(&panel)));
    ck_assert_uint_eq(picture_count(&panel.pixels, GREEN), 54); /* Its last row misses a centre. */
    close_panel(&panel);
}
END_TEST

/* The destination's pixels that a rectangle, grown by `reach` logical pixels, overlaps. */
static Rect map_outward(const dip_paint_info *paint, Rect logical, double reach)
{
    Rect mapped = {floor_int((logical.left - reach) * paint->scale - 1e-9),
                   floor_int((logical.top - reach) * paint->scale - 1e-9),
                   ceil_int((logical.right + reach) * paint->scale + 1e-9),
                   ceil_int((logical.bottom + reach) * paint->scale + 1e-9)};
    return rect_intersect(rect_translate(mapped, paint->image.x, paint->image.y),
                          rect_from_public(paint->image));
}

START_TEST(damage_takes_in_the_filters_reach_and_no_more)
{
    Random random = {test_seed(100 + (uint64_t)_i)};
    for (int32_t round = 0; round < 60; round++) {
        dip_size size = {random_int(&random, 20, 500), random_int(&random, 20, 400)};
        Panel panel = open_panel((dip_size){128, 96}, size, (dip_filter)_i);
        dip_renderer *renderer = panel.renderer;
        /* One texel in the corner of a cell is the change that reaches farthest out of it. */
        Rect cell = rect_translate((Rect){0, 0, 32, 32}, 32 * random_int(&random, 0, 3),
                                   32 * random_int(&random, 0, 2));
        dip_rect texel = {cell.left + 31 * random_int(&random, 0, 1),
                          cell.top + 31 * random_int(&random, 0, 1), 1, 1};
        add_box(renderer, texel, PIXEL_WHITE);
        uint64_t presented = dip_get_stats(renderer)->pixels_presented;
        rig_paint(renderer);

        expect_up_to_date(&panel);
        Rect limit =
            map_outward(dip_last_paint(renderer), cell, _i == DIP_FILTER_NEAREST ? 0 : 0.5);
        ck_assert(rect_contains(limit, damage_bounds(&panel)));
        ck_assert_uint_eq(dip_get_stats(renderer)->pixels_presented - presented,
                          rect_area(damage_bounds(&panel)));
        close_panel(&panel);
    }
}
END_TEST

static void expect_all_then_nothing(Panel *panel)
{
    rig_paint(panel->renderer);
    ck_assert(all_is_damaged(panel->renderer));
    expect_up_to_date(panel);
    rig_paint(panel->renderer);
    ck_assert_uint_eq(dip_last_paint(panel->renderer)->damage_count, 0);
}

START_TEST(a_new_size_filter_fit_or_clear_colour_presents_everything_once)
{
    Panel panel = open_panel((dip_size){64, 48}, (dip_size){150, 100}, DIP_FILTER_LINEAR);
    dip_renderer *renderer = panel.renderer;
    add_noise(renderer, (dip_size){64, 48});
    rig_paint(renderer);
    uint64_t repainted = dip_get_stats(renderer)->pixels_repainted;
    use_panel(&panel, (dip_size){151, 100});
    expect_all_then_nothing(&panel);
    configure(renderer, "filter", "sharp");
    expect_all_then_nothing(&panel);
    configure(renderer, "fit", "integer");
    expect_all_then_nothing(&panel);
    ck_assert_uint_eq(dip_get_stats(renderer)->pixels_repainted, repainted);

    ASSERT_OK(renderer, dip_set_clear_color(renderer, pixel_to_color(BLUE)));
    expect_all_then_nothing(&panel);
    ASSERT_OK(renderer, dip_set_logical_size(renderer, (dip_size){32, 24}));
    expect_all_then_nothing(&panel);
    close_panel(&panel);
}
END_TEST

START_TEST(reading_pixels_leaves_the_reported_damage_alone)
{
    Panel panel = open_panel((dip_size){128, 96}, (dip_size){200, 200}, DIP_FILTER_LINEAR);
    add_box(panel.renderer, (dip_rect){40, 40, 4, 4}, GREEN);
    rig_paint(panel.renderer);
    Rect reported = damage_bounds(&panel);
    expect_up_to_date(&panel);
    ck_assert(rect_equal(damage_bounds(&panel), reported) && !all_is_damaged(panel.renderer));
    close_panel(&panel);
}
END_TEST

START_TEST(show_dirty_marks_the_destination_alone_and_leaves_no_trail)
{
    dip_size size = {128, 96};
    Panel panel = open_panel(size, size, DIP_FILTER_LINEAR);
    dip_renderer *renderer = panel.renderer;
    configure(renderer, "show-dirty", "on");
    rig_paint(renderer);
    add_box(renderer, (dip_rect){40, 40, 4, 4}, GREEN);
    Picture backbuffer = rig_render(renderer);
    ck_assert_uint_eq(picture_count(&backbuffer, BLACK), 128 * 96 - 16);
    size_t marked = picture_difference(&panel.pixels, &backbuffer).pixels;
    ck_assert(marked >= 16 && marked <= 1024);

    ck_assert_uint_eq(rig_repaint(renderer), 0);
    assert_pictures_match(&panel.pixels, &backbuffer, 0);
    picture_free(&backbuffer);
    close_panel(&panel);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_rectangle_maps_to_exactly_the_pixels_that_it_overlaps);
    tcase_add_test(tests, a_change_maps_outward_into_the_letterboxed_image);
    tcase_add_loop_test(tests, damage_takes_in_the_filters_reach_and_no_more, DIP_FILTER_LINEAR,
                        DIP_FILTER_SHARP + 1);
    tcase_add_test(tests, a_new_size_filter_fit_or_clear_colour_presents_everything_once);
    tcase_add_test(tests, reading_pixels_leaves_the_reported_damage_alone);
    tcase_add_test(tests, show_dirty_marks_the_destination_alone_and_leaves_no_trail);
}
