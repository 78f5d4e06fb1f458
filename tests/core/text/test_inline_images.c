/* Images from an atlas, in place of a run's characters. */
#include "core/text/text_rig.h"

static dip_atlas_frame add_frame(dip_renderer *renderer, dip_frame_desc frame)
{
    dip_atlas atlas =
        dip_atlas_create(renderer, &(dip_atlas_desc){.frames = &frame, .frame_count = 1});
    return (dip_atlas_frame){{must_exist(renderer, atlas.id)}, 0};
}

static dip_atlas_frame add_icon(dip_renderer *renderer, const char *mosaic)
{
    return add_frame(renderer, (dip_frame_desc){.texture = mosaic_texture(renderer, mosaic)});
}

START_TEST(an_image_replaces_its_characters_and_takes_only_its_own_colour)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 6, 4);
    dip_atlas_frame icon = add_icon(renderer, "W|Y");
    dip_text_style style = block_style(renderer);
    style.color = &blue;
    ASSERT_DRAWS(renderer, "I:go:I", WITH_RUNS(style, {1, 5, .image = icon}),
                 "B.WWB.|B.WWB.|B.YYB.|..YY..");
    ASSERT_DRAWS(renderer, "I*I", WITH_RUNS(style, {1, 2, .image = icon, .color = &red}),
                 "B.RRB.|B.RRB.|B.RRB.|..RR..");
    style.revealed = &(int32_t){1};
    ASSERT_DRAWS(renderer, "I*I", WITH_RUNS(style, {1, 2, .image = icon}),
                 "B.....|B.....|B.....|......");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_image_is_one_glyph_that_wraps_and_makes_its_line_taller)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_atlas_frame icon = add_icon(renderer, "WW");
    dip_text_style style =
        WITH_RUNS(block_style(renderer), {1, 5, .image = icon, .size = 20}, {5, 6, .image = icon});
    dip_text_metrics metrics = measure(renderer, "I:go:*", style);
    ck_assert_float_eq(metrics.widest, 2 + 40 + 8);
    ck_assert_int_eq(metrics.glyph_count, 3);
    ck_assert_double_eq_tol(metrics.box.height, 20, 1e-9);
    ck_assert_float_eq(metrics.baseline, 17);
    ck_assert_uint_eq(caret_before(renderer, "I:go:*", style, 3).offset, 1);
    style.letter_spacing = 1;
    ck_assert_float_eq(measure(renderer, "I:go:*", style).widest, 3 + 40 + 8);
    style.width = 50.5F;
    ck_assert_int_eq(caret_before(renderer, "I:go:*", style, 5).line, 1);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_trimmed_or_turned_frame_keeps_its_place_in_the_whole_picture)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 6, 4);
    dip_frame_desc frame = {.texture = mosaic_texture(renderer, "MRG|MMM"),
                            .rect = {1, 0, 2, 1},
                            .size = {4, 4},
                            .trim_x = 1,
                            .trim_y = 2};
    dip_text_style style = block_style(renderer);
    dip_text_run run = {0, 1, .image = add_frame(renderer, frame)};
    ASSERT_DRAWS(renderer, "*I", with_runs(style, &run, 1), "....W.|....W.|.RG.W.|......");
    frame.rotated = true;
    run.image = add_frame(renderer, frame);
    ASSERT_DRAWS(renderer, "*I", with_runs(style, &run, 1), "....W.|....W.|.G..W.|.R....");
    dip_renderer_destroy(renderer);
}
END_TEST

/* The text is a label, and then a canvas that is drawn once. */
START_TEST(an_image_follows_its_texture_and_outlasts_its_atlas_and_its_font)
{
    for (int32_t on_canvas = 0; on_canvas < 2; on_canvas++) {
        dip_renderer *renderer = mosaic_open(THIS_BACKEND, 6, 4);
        dip_texture texture = mosaic_texture(renderer, "R");
        dip_text_run runs[] = {
            {0, 1, .image = add_frame(renderer, (dip_frame_desc){.texture = texture})},
            {1, 2, .font = block_style(renderer).font}};
        dip_text_style style = with_runs(block_style(renderer), runs, 2);
        if (on_canvas)
            put_text(renderer, (dip_point){0, 0}, "*I", style);
        else
            add_label(renderer, (dip_point){0, 0}, "*I", style);
        ASSERT_SHOWS(renderer, "RRRRW.|RRRRW.|RRRRW.|RRRR..");
        dip_image texel = {.size = {1, 1}, .pixels = &green};
        ASSERT_OK(renderer, dip_texture_update(renderer, texture, 0, 0, &texel));
        ASSERT_SHOWS(renderer, "GGGGW.|GGGGW.|GGGGW.|GGGG..");
        ASSERT_OK(renderer, dip_atlas_destroy(renderer, runs[0].image.atlas));
        ASSERT_OK(renderer, dip_texture_destroy(renderer, texture));
        ASSERT_OK(renderer, dip_font_destroy(renderer, runs[1].font));
        ASSERT_OK(renderer, dip_font_destroy(renderer, style.font));
        mosaic_texture(renderer, "B");
        ASSERT_OK(renderer, dip_set_clear_color(renderer, blue));
        ASSERT_SHOWS(renderer, "GGGGWB|GGGGWB|GGGGWB|GGGGBB");
        dip_renderer_destroy(renderer);
    }
}
END_TEST

START_TEST(an_image_casts_a_shadow_of_the_shadows_colour)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 5, 5);
    dip_text_run run = {0, 1, .image = add_icon(renderer, "R_|RR")};
    dip_text_style style = with_runs(block_style(renderer), &run, 1);
    style.shadow_offset = (dip_vec2){1, 1};
    style.shadow_color = blue;
    ASSERT_DRAWS(renderer, "*", style, "RR...|RRB..|RRRR.|RRRRB|.BBBB");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, an_image_replaces_its_characters_and_takes_only_its_own_colour);
    ADD_ON_BOTH_BACKENDS(tests, a_trimmed_or_turned_frame_keeps_its_place_in_the_whole_picture);
    ADD_ON_BOTH_BACKENDS(tests, an_image_follows_its_texture_and_outlasts_its_atlas_and_its_font);
    ADD_ON_BOTH_BACKENDS(tests, an_image_casts_a_shadow_of_the_shadows_colour);
    tcase_add_test(tests, an_image_is_one_glyph_that_wraps_and_makes_its_line_taller);
}
