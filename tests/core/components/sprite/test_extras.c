/* The flash and the values that each sprite and canvas image has of its own. */
#include "support/mosaic.h"

enum {
    SIDE = 160,
    CROWD = SIDE * SIDE /* Enough sprites to be written on the workers, and kept in blocks. */
};

static const char values_glsl[] = "vec4 shade(vec4 color, vec2 at) { return dip_values; }";

static void values_span(const dip_span *span)
{
    dip_vec4 values = span->frame->values;
    for (int32_t i = 0; i < span->count; i++)
        span->colors[i] = (dip_pixel){(uint8_t)(values.x * 255), (uint8_t)(values.y * 255),
                                      (uint8_t)(values.z * 255), (uint8_t)(values.w * 255)};
}

static dip_material show_values(dip_renderer *renderer, dip_shader shader)
{
    return mosaic_material(renderer, (dip_material_desc){.shader = &shader});
}

static uint64_t count_draw_calls(dip_renderer *renderer)
{
    uint64_t before = dip_get_stats(renderer)->draw_calls;
    rig_paint(renderer);
    return dip_get_stats(renderer)->draw_calls - before;
}

START_TEST(a_flash_is_added_in_proportion_to_alpha)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 4, 1);
    dip_color green = mosaic_color('G');
    dip_sprite sprite = mosaic_sprite(renderer, "R_B", (dip_sprite_desc){.flash = &green});
    ASSERT_SHOWS(renderer, "Y.C.");
    ASSERT_OK(renderer, dip_sprite_set_flash(renderer, sprite, (dip_color){200, 100, 0, 51}));
    assert_blended(renderer, 2, 0, OPAQUE(40, 20, 255), 0);
    ASSERT_OK(renderer, dip_sprite_set_opacity(renderer, sprite, 0.2F));
    assert_blended(renderer, 2, 0, OPAQUE(8, 4, 51), 1);
    ASSERT_OK(renderer, dip_sprite_set_opacity(renderer, sprite, 1));
    ASSERT_OK(renderer, dip_sprite_set_flash(renderer, sprite, (dip_color){0}));
    ASSERT_SHOWS(renderer, "R.B.");

    /* The next sprite takes the same slot, and has no flash. */
    ASSERT_OK(renderer, dip_sprite_set_flash(renderer, sprite, green));
    ASSERT_OK(renderer, dip_sprite_destroy(renderer, sprite));
    mosaic_sprite(renderer, "B", (dip_sprite_desc){.values = {1, 0, 0, 0}});
    ASSERT_SHOWS(renderer, "B...");
    dip_renderer_destroy(renderer);
}
END_TEST

/* Each round takes another way to the pixels: a copy, scaled, shrunk, turned, smooth and clipped.
 */
START_TEST(a_sprite_s_flash_looks_like_a_material_s)
{
    static const float scales[] = {1, 2, 0.4F, 1, 1, 1};
    dip_renderer *renderer = rig_open(THIS_BACKEND, 40, 40);
    Pixel pixels[16 * 16];
    for (uint32_t i = 0; i < 16 * 16; i++)
        pixels[i] = i % 5 ? OPAQUE(i, 255 - i, i * 7 % 256) : i % 2 * 0x80402010U;
    dip_constant flash = {"flash", .value = {1, 0.2F, 0.6F, 1}};
    dip_material materials[] = {
        mosaic_material(renderer, (dip_material_desc){.constants = &flash, .constant_count = 1}),
        mosaic_material(renderer, (dip_material_desc){0})};
    dip_shape disc = {.kind = DIP_SHAPE_ELLIPSE, .box = {9, 5, 14, 14}};
    dip_stamp stamp = {.texture = rig_texture(renderer, 16, 16, pixels), .position = {8, 4}};
    for (int round = 0; round < 6; round++) {
        Picture pictures[2];
        stamp.scale = &(dip_vec2){scales[round], scales[round]};
        stamp.rotation_degrees = round == 3 || round == 4 ? 20 : 0;
        for (int own = 0; own < 2; own++) {
            stamp.material = materials[own];
            stamp.flash = own ? &(dip_color){255, 51, 153, 255} : NULL;
            ASSERT_OK(renderer,
                      dip_material_set_smooth_edges(renderer, stamp.material, round == 4));
            ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
            if (round == 5)
                ASSERT_OK(renderer, dip_canvas_clip(renderer, &disc));
            ASSERT_OK(renderer, dip_canvas_image(renderer, &stamp));
            pictures[own] = rig_render(renderer);
        }
        assert_pictures_match(&pictures[0], &pictures[1], 0);
        picture_free(&pictures[0]);
        picture_free(&pictures[1]);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(values_reach_the_shader_and_come_back_as_they_were_set)
{
    for (int is_span = 0; is_span <= (THIS_BACKEND == DIP_BACKEND_BITMAP); is_span++) {
        dip_renderer *renderer = mosaic_open(THIS_BACKEND, 3, 1);
        dip_material material = show_values(
            renderer, (dip_shader){.glsl = values_glsl, .span = is_span ? values_span : NULL});
        dip_sprite sprite = mosaic_sprite(
            renderer, "W", (dip_sprite_desc){.material = material, .values = {1, 0, 0, 1}});
        ASSERT_SHOWS(renderer, "R..");
        ASSERT_OK(renderer, dip_sprite_set_flash(renderer, sprite, mosaic_color('B')));
        ASSERT_SHOWS(renderer, "M..");
        ASSERT_OK(renderer, dip_sprite_set_values(renderer, sprite, (dip_vec4){0, 1, 0, 1}));
        ASSERT_SHOWS(renderer, "C..");
        ASSERT_OK(renderer, dip_sprite_set_values(renderer, sprite, (dip_vec4){-0.0F, 1, 0, 1}));
        if (THIS_BACKEND == DIP_BACKEND_BITMAP)
            ck_assert_uint_eq(rig_repaint(renderer), 0);
        dip_sprite_info info;
        ASSERT_OK(renderer, dip_sprite_get(renderer, sprite, &info));
        ck_assert(info.flash.b == 255 && info.flash.r == 0 && info.values.y == 1 &&
                  info.values.x == 0);

        /* An image's extras do not pass to what is drawn after it. */
        dip_stamp stamp = {.texture = info.texture, .position = {1, 0}};
        for (int round = 0; round < 3; round++) {
            stamp.values = (dip_vec4){round > 0, 1, 0, 1};
            ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
            ASSERT_OK(renderer, dip_canvas_set_material(renderer, material));
            ASSERT_OK(renderer, dip_canvas_image(renderer, &stamp));
            ASSERT_OK(renderer,
                      dip_canvas_rect(renderer, (dip_box){2, 0, 1, 1}, mosaic_color('W')));
            if (THIS_BACKEND == DIP_BACKEND_BITMAP)
                ck_assert_int_eq(rig_repaint(renderer) > 0, round < 2);
            ASSERT_SHOWS(renderer, round > 0 ? "CY." : "CG.");
        }
        dip_renderer_destroy(renderer);
    }
}
END_TEST

static dip_color color_of(size_t index, uint32_t round)
{
    return (dip_color){(uint8_t)(index % SIDE), (uint8_t)(index / SIDE), (uint8_t)(50 * round),
                       255};
}

static dip_vec4 values_of(dip_color color)
{
    return (dip_vec4){color.r / 255.0F, color.g / 255.0F, color.b / 255.0F, 1};
}

static dip_point place_of(size_t index)
{
    dip_color color = color_of(index, 0);
    return (dip_point){color.r, color.g};
}

static void check_crowd(dip_renderer *renderer, const dip_color *colors, size_t count)
{
    Picture picture = picture_of_backbuffer(renderer);
    for (size_t i = 0; i < count; i++) {
        if (picture.pixels[i] != (pixel_from_color(colors[i]) | OPAQUE(0, 0, 0)))
            ck_abort_msg("sprite %zu is %08x", i, picture.pixels[i]);
    }
    picture_free(&picture);
}

START_TEST(a_thousand_that_each_flash_or_dissolve_are_one_draw_call)
{
    static dip_sprite sprites[1000];
    static dip_color colors[1000];
    static dip_vec4 values[1000];
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, SIDE, 7);
    dip_texture black = mosaic_texture(renderer, ".");
    dip_material shaded = show_values(renderer, (dip_shader){.glsl = values_glsl});
    for (uint32_t round = 0; round < 4; round++) {
        bool flashes = round % 2 == 0;
        dip_material material = flashes ? (dip_material){0} : shaded;
        ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
        for (size_t i = 0; i < 1000; i++) {
            colors[i] = color_of(i, round);
            values[i] = values_of(colors[i]);
            dip_stamp stamp = {.texture = black, .material = material, .position = place_of(i)};
            stamp.flash = flashes ? &colors[i] : NULL;
            stamp.values = values[i];
            if (round < 2)
                sprites[i] = rig_sprite(renderer, (dip_sprite_desc){.texture = black,
                                                                    .material = material,
                                                                    .position = stamp.position});
            else
                ASSERT_OK(renderer, dip_canvas_image(renderer, &stamp));
        }
        dip_sprite_arrays arrays = {.flashes = flashes ? colors : NULL, .values = values};
        ASSERT_OK(renderer, dip_sprites_set(renderer, sprites, round < 2 ? 1000 : 0, &arrays));
        ck_assert_uint_eq(count_draw_calls(renderer), 1);
        check_crowd(renderer, colors, 1000);
        for (size_t i = 0; round < 2 && i < 1000; i++)
            ASSERT_OK(renderer, dip_sprite_destroy(renderer, sprites[i]));
    }
    dip_renderer_destroy(renderer);
}
END_TEST

/* The crowd stands still for long enough to be kept, before and after each change. */
START_TEST(a_few_flashes_show_in_a_crowd_that_workers_write_and_gl_keeps)
{
    static dip_sprite sprites[CROWD];
    static dip_color colors[CROWD];
    static const size_t flashing[] = {CROWD - 1, 9000, 0, 9001, 17000};
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){
        .config = {
            .backend = THIS_BACKEND, .logical = {SIDE, SIDE}, .threads = 4, .full_redraw = true}});
    dip_texture black = mosaic_texture(renderer, ".");
    for (size_t i = 0; i < CROWD; i++) {
        colors[i] = (dip_color){0};
        sprites[i] =
            rig_sprite(renderer, (dip_sprite_desc){.texture = black, .position = place_of(i)});
    }
    for (uint32_t round = 0; round < 4; round++) {
        for (size_t i = 0; round > 0 && i < sizeof flashing / sizeof *flashing; i++) {
            size_t at = flashing[i];
            colors[at] = round < 3 ? color_of(at, round) : (dip_color){0};
            ASSERT_OK(renderer, dip_sprite_set_flash(renderer, sprites[at], colors[at]));
        }
        for (int frame = 0; frame < (round < 2 ? 8 : 1); frame++) {
            rig_paint(renderer);
            check_crowd(renderer, colors, CROWD);
        }
    }
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_flash_is_added_in_proportion_to_alpha);
    ADD_ON_BOTH_BACKENDS(tests, a_sprite_s_flash_looks_like_a_material_s);
    ADD_ON_BOTH_BACKENDS(tests, values_reach_the_shader_and_come_back_as_they_were_set);
    ADD_ON_BOTH_BACKENDS(tests, a_thousand_that_each_flash_or_dissolve_are_one_draw_call);
    ADD_ON_BOTH_BACKENDS(tests, a_few_flashes_show_in_a_crowd_that_workers_write_and_gl_keeps);
}
