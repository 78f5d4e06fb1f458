/* Multisampled surfaces: true edges, with the same colours inside them. */
#include "gpu/record_rig.h"
#include "support/suite.h"

#include <stdlib.h>

enum {
    SIDE = 96,
    SAMPLES = 4 /* Every GL 3.3 and ES 3.0 driver has this count. */
};

/* Starts a record that draws white on transparency, so that alpha is coverage. */
static void begin_white(RecordRig *record_rig)
{
    TextureState white = record_rig_texture(record_rig, 0, (dip_size){1, 1});
    white.pixmap->pixels[0] = PIXEL_WHITE;
    record_rig_begin(record_rig);
    record_rig_clear(record_rig, rect_of_size(record_rig->size), 0);
    record_rig_batch(record_rig, white, DIP_BLEND_NORMAL, DIP_SAMPLER_NEAREST);
}

static Quad white_quad(dip_point centre, dip_point size, double degrees, Rect clip)
{
    return turned_quad((dip_rect){0, 0, 1, 1}, centre, size, degrees, clip);
}

START_TEST(a_turned_edge_is_smooth_and_the_coverage_adds_up_to_the_area)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, (dip_size){SIDE, SIDE}, SAMPLES);
    begin_white(&record_rig);
    record_rig_quad(&record_rig, white_quad((dip_point){48.3, 47.6}, (dip_point){60, 40}, 21,
                                            rect_of_size(record_rig.size)));
    Pixel *pixels = record_rig_render(&record_rig);
    double area = 0;
    int32_t partial = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        area += pixel_alpha(pixels[i]) / 255.0;
        partial += pixels[i] != 0 && pixels[i] != PIXEL_WHITE;
    }
    /* An edge that was out by a sixteenth of a pixel all round would add 12. */
    ck_assert_double_eq_tol(area, 60 * 40, 6);
    ck_assert_int_gt(partial, 120);
    free(pixels);
    record_rig_close(&record_rig);
}
END_TEST

START_TEST(an_upright_edge_between_pixels_is_smooth_and_a_clip_is_sharp)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, (dip_size){SIDE, SIDE}, SAMPLES);
    begin_white(&record_rig);
    record_rig_quad(&record_rig, white_quad((dip_point){42.5, 40}, (dip_point){64, 32}, 0,
                                            (Rect){10, 24, 50, 56}));
    Pixel *pixels = record_rig_render(&record_rig);
    const Pixel *row = pixels + (ptrdiff_t)30 * SIDE;
    ck_assert_uint_eq(row[9], 0);
    ck_assert_double_eq_tol(pixel_alpha(row[10]), 127.5, 1);
    ck_assert_uint_eq(row[11], PIXEL_WHITE);
    ck_assert_uint_eq(row[49], PIXEL_WHITE);
    ck_assert_uint_eq(row[50], 0);
    free(pixels);
    record_rig_close(&record_rig);
}
END_TEST

START_TEST(a_texel_stretched_far_past_the_surface_still_fills_it)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, (dip_size){SIDE, SIDE}, SAMPLES);
    const dip_point sizes[] = {{1e4, 1e4}, {1e7, 500}, {500, 1e7}, {1e7, 1e7}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        begin_white(&record_rig);
        record_rig_quad(&record_rig,
                        white_quad((dip_point){48, 48}, sizes[i], 33, (Rect){2, 3, 90, 95}));
        record_rig_assert_renders_reference(&record_rig, 0);
    }
    record_rig_close(&record_rig);
}
END_TEST

static bool is_inside(const Quad *quad, int32_t x, int32_t y)
{
    return quad_covers(quad, quad_u(quad, x, y), quad_v(quad, x, y));
}

/* Whether the centres of the four diagonal neighbours, and so the whole pixel, are covered. */
static bool is_well_inside(const Quad *quad, int32_t x, int32_t y)
{
    return is_inside(quad, x - 1, y - 1) && is_inside(quad, x + 1, y - 1) &&
           is_inside(quad, x - 1, y + 1) && is_inside(quad, x + 1, y + 1);
}

START_TEST(away_from_edges_the_colours_are_those_without_multisampling)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, (dip_size){SIDE, SIDE}, SAMPLES);
    Quad quad = turned_quad((dip_rect){2, 3, 20, 17}, (dip_point){47.2, 45.9}, (dip_point){3, -3.4},
                            65, (Rect){0, 20, SIDE, SIDE});
    quad.tint = 0xc0a08060;
    record_rig_begin(&record_rig);
    record_rig_batch(&record_rig, record_rig_texture(&record_rig, 0, (dip_size){24, 24}),
                     DIP_BLEND_REPLACE, (dip_sampler)_i);
    record_rig_quad(&record_rig, quad);
    record_rig_quad(&record_rig, copy_quad((dip_rect){0, 0, 24, 20}, 5, 0));

    Pixel *actual = record_rig_render(&record_rig);
    Pixel *expected = record_rig_reference(&record_rig);
    int32_t compared = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        if (i / SIDE < quad.top || is_well_inside(&quad, i % SIDE, i / SIDE))
            compared++;
        else
            actual[i] = expected[i];
    }
    ck_assert_int_gt(compared, 4000);
    assert_same_picture(actual, expected, record_rig.size, 0);
    free(actual);
    free(expected);
    record_rig_close(&record_rig);
}
END_TEST

START_TEST(edge_pixels_take_no_colour_from_outside_the_frame)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, (dip_size){SIDE, SIDE}, SAMPLES);
    TextureState atlas = record_rig_texture(&record_rig, 0, (dip_size){8, 8});
    dip_rect frame = {2, 2, 4, 4};
    for (int32_t y = 0; y < 8; y++) {
        for (int32_t x = 0; x < 8; x++) {
            bool inside = rect_holds(rect_from_public(frame), (dip_point){x, y});
            *pixmap_at(atlas.pixmap, x, y) = inside ? 0xff00ff00 : 0xffff00ff;
        }
    }
    record_rig_begin(&record_rig);
    record_rig_clear(&record_rig, rect_of_size(record_rig.size), 0);
    record_rig_batch(&record_rig, atlas, DIP_BLEND_NORMAL, (dip_sampler)_i);
    record_rig_quad(&record_rig, turned_quad(frame, (dip_point){48, 48}, (dip_point){12, 0.7}, 40,
                                             rect_of_size(record_rig.size)));
    Pixel *pixels = record_rig_render(&record_rig);
    Pixel all = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        all |= pixels[i];
    ck_assert_uint_eq(all, 0xff00ff00);
    free(pixels);
    record_rig_close(&record_rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_turned_edge_is_smooth_and_the_coverage_adds_up_to_the_area);
    tcase_add_test(tests, an_upright_edge_between_pixels_is_smooth_and_a_clip_is_sharp);
    tcase_add_test(tests, a_texel_stretched_far_past_the_surface_still_fills_it);
    tcase_add_loop_test(tests, away_from_edges_the_colours_are_those_without_multisampling, 0, 2);
    tcase_add_loop_test(tests, edge_pixels_take_no_colour_from_outside_the_frame, 0, 2);
}
