/* The shaders against the functions of quad.h. */
#include "gpu/sketch.h"
#include "support/suite.h"

enum {
    CELL = 48, /* Each quad has a cell to itself, so that none hides another's mistakes. */
    CELLS = 12,
    SIDE = CELL * CELLS,
    ATLAS = 64
};

static dip_rect random_frame(Sketch *sketch, int32_t longest)
{
    dip_rect frame = {.width = random_int(&sketch->random, 1, longest)};
    frame.height = random_int(&sketch->random, 1, longest);
    frame.x = clamp_int(random_int(&sketch->random, -8, ATLAS), 0, ATLAS - frame.width);
    frame.y = clamp_int(random_int(&sketch->random, -8, ATLAS), 0, ATLAS - frame.height);
    return frame;
}

static Rect random_clip(Sketch *sketch, Rect cell)
{
    if (random_int(&sketch->random, 0, 1))
        return cell;
    Rect clip = cell;
    clip.left = random_int(&sketch->random, cell.left, cell.right - 1);
    clip.top = random_int(&sketch->random, cell.top, cell.bottom - 1);
    clip.right = random_int(&sketch->random, clip.left + 1, cell.right);
    clip.bottom = random_int(&sketch->random, clip.top + 1, cell.bottom);
    return clip;
}

static Quad random_sprite(Sketch *sketch, QuadKind kind, Rect cell)
{
    dip_rect frame = random_frame(sketch, 24);
    if (kind == QUAD_COPY)
        return copy_quad(frame, cell.left + 1, cell.top + 2);
    dip_point centre = {random_real(&sketch->random, cell.left, cell.right), 0};
    centre.y = random_real(&sketch->random, cell.top, cell.bottom);
    dip_point scale = {random_real(&sketch->random, 0.2, 3), 0};
    scale.y = random_real(&sketch->random, 0.2, 3);
    scale.x *= random_int(&sketch->random, 0, 1) ? 1 : -1;
    double degrees = kind == QUAD_UPRIGHT ? 90 * random_int(&sketch->random, 0, 3)
                                          : random_real(&sketch->random, 0, 360);
    Quad quad = turned_quad(frame, centre, scale, degrees, random_clip(sketch, cell));
    quad.kind = (uint8_t)kind;
    return quad;
}

typedef struct Axis {
    uint8_t shift;
    int32_t start, per_x, per_y;
} Axis;

/* Any number of fraction bits, and steps from nothing to many frames a pixel, with an edge of the
 * frame near some pixel of the bounds. */
static Axis wild_axis(Sketch *sketch, int32_t texels, dip_rect bounds)
{
    for (;;) {
        Axis axis = {.shift = (uint8_t)random_int(&sketch->random, 1, 30)};
        int64_t extent = (int64_t)texels << axis.shift;
        int32_t largest = 1 << random_int(&sketch->random, 0, min_int(axis.shift + 7, 30));
        axis.per_x = random_int(&sketch->random, -largest, largest);
        axis.per_y = random_int(&sketch->random, -largest, largest);
        int64_t start = random_int(&sketch->random, 0, 1) * extent;
        start += random_int(&sketch->random, -1, 1);
        start -= (int64_t)axis.per_x * random_int(&sketch->random, 0, bounds.width - 1);
        start -= (int64_t)axis.per_y * random_int(&sketch->random, 0, bounds.height - 1);
        int64_t across = (int64_t)axis.per_x * (bounds.width - 1);
        int64_t down = (int64_t)axis.per_y * (bounds.height - 1);
        int64_t low = start + (across < 0 ? across : 0) + (down < 0 ? down : 0);
        int64_t high = start + (across > 0 ? across : 0) + (down > 0 ? down : 0);
        if (extent <= INT32_MAX && low >= INT32_MIN / 2 && high <= INT32_MAX) {
            axis.start = (int32_t)start;
            return axis;
        }
    }
}

static Quad wild_quad(Sketch *sketch, QuadKind kind, Rect bounds)
{
    dip_rect frame = random_frame(sketch, 1 << random_int(&sketch->random, 0, 6));
    Quad quad = turned_quad(frame, (dip_point){0}, (dip_point){1, 1}, 0, bounds);
    Axis u = wild_axis(sketch, frame.width, rect_to_public(bounds));
    Axis v = wild_axis(sketch, frame.height, rect_to_public(bounds));
    quad.kind = (uint8_t)kind;
    quad.u_shift = u.shift;
    quad.v_shift = v.shift;
    quad.u = u.start;
    quad.v = v.start;
    quad.du_dx = u.per_x;
    quad.du_dy = u.per_y;
    quad.dv_dx = v.per_x;
    quad.dv_dy = v.per_y;
    return quad;
}

static Rect cell_at(int32_t index)
{
    return rect_translate((Rect){0, 0, CELL, CELL}, index % CELLS * CELL, index / CELLS * CELL);
}

static void add_sprites(Sketch *sketch, QuadKind most_general)
{
    for (int32_t i = 0; i < CELLS * CELLS; i++) {
        QuadKind kind = (QuadKind)min_int(random_int(&sketch->random, 0, 3), (int32_t)most_general);
        Quad quad = random_sprite(sketch, kind, cell_at(i));
        quad.tint = i % 2 ? PIXEL_WHITE : sketch_random_pixel(sketch);
        sketch_quad(sketch, quad);
    }
}

START_TEST(source_colours_are_exact_for_every_kind_and_the_simpler_ones_in_its_batch)
{
    Sketch sketch;
    sketch_open(&sketch, (dip_size){SIDE, SIDE}, 1);
    TextureState atlas = sketch_texture(&sketch, 0, (dip_size){ATLAS, ATLAS});
    for (int32_t round = 0; round < 12; round++) {
        sketch_begin(&sketch);
        sketch_batch(&sketch, atlas, DIP_BLEND_REPLACE, (dip_sampler)(round % 2));
        add_sprites(&sketch, (QuadKind)(round % 3));
        sketch_assert_renders_reference(&sketch, 0);
    }
    sketch_close(&sketch);
}
END_TEST

START_TEST(any_integer_mapping_is_exact_even_skewed_degenerate_or_stretched)
{
    Sketch sketch;
    sketch_open(&sketch, (dip_size){SIDE, SIDE}, 1);
    TextureState atlas = sketch_texture(&sketch, 0, (dip_size){ATLAS, ATLAS});
    for (int32_t round = 0; round < 60; round++) {
        sketch_begin(&sketch);
        sketch_batch(&sketch, atlas, DIP_BLEND_REPLACE, (dip_sampler)(round % 2));
        for (int32_t i = 0; i < CELLS * CELLS; i++) {
            Rect bounds = random_clip(&sketch, cell_at(i));
            sketch_quad(&sketch,
                        wild_quad(&sketch, round < 6 ? QUAD_UPRIGHT : QUAD_OBLIQUE, bounds));
        }
        sketch_assert_renders_reference(&sketch, 0);
    }
    sketch_close(&sketch);
}
END_TEST

START_TEST(long_slivers_miss_no_pixel_on_the_widest_surface)
{
    Sketch sketch;
    sketch_open(&sketch, (dip_size){DIP_MAX_SIZE, 24}, 1);
    TextureState atlas = sketch_texture(&sketch, 0, (dip_size){ATLAS, ATLAS});
    Rect whole = rect_of_size(sketch.size);
    for (int32_t round = 0; round < 20; round++) {
        sketch_begin(&sketch);
        sketch_batch(&sketch, atlas, DIP_BLEND_REPLACE, (dip_sampler)(round % 2));
        dip_point centre = {random_real(&sketch.random, 0, DIP_MAX_SIZE), 12};
        dip_point scale = {400, random_real(&sketch.random, 0.02, 1)};
        double degrees = random_real(&sketch.random, -0.3, 0.3);
        sketch_quad(&sketch, turned_quad((dip_rect){0, 0, 40, 2}, centre, scale, degrees, whole));
        sketch_assert_renders_reference(&sketch, 0);
    }
    sketch_close(&sketch);
}
END_TEST

START_TEST(a_step_that_wraps_across_two_pixels_is_exact)
{
    Sketch sketch;
    sketch_open(&sketch, (dip_size){8, 8}, 1);
    sketch_begin(&sketch);
    sketch_batch(&sketch, sketch_texture(&sketch, 0, (dip_size){4, 4}), DIP_BLEND_REPLACE,
                 DIP_SAMPLER_NEAREST);
    Quad quad = copy_quad((dip_rect){0, 0, 2, 4}, 3, 2);
    quad.kind = QUAD_OBLIQUE;
    quad.u = INT32_MIN + 5;
    quad.du_dx = INT32_MIN + 5;
    sketch_quad(&sketch, quad);
    sketch_assert_renders_reference(&sketch, 0);
    sketch_close(&sketch);
}
END_TEST

START_TEST(every_level_under_every_tint_rounds_as_on_the_cpu)
{
    Sketch sketch;
    sketch_open(&sketch, (dip_size){256, 256}, 1);
    TextureState ramp = sketch_texture(&sketch, 0, (dip_size){256, 1});
    sketch_begin(&sketch);
    sketch_batch(&sketch, ramp, DIP_BLEND_REPLACE, DIP_SAMPLER_LINEAR);
    for (uint32_t level = 0; level < 256; level++) {
        ramp.pixmap->pixels[level] = pixel_pack(level, level, level, level);
        Quad quad = copy_quad((dip_rect){0, 0, 256, 1}, 0, (int32_t)level);
        quad.tint = ramp.pixmap->pixels[level];
        sketch_quad(&sketch, quad);
    }
    sketch_assert_renders_reference(&sketch, 0);
    sketch_close(&sketch);
}
END_TEST

START_TEST(each_blend_mode_is_within_a_level_of_its_equation)
{
    Sketch sketch;
    sketch_open(&sketch, (dip_size){SIDE, SIDE}, 1);
    TextureState atlas = sketch_texture(&sketch, 0, (dip_size){ATLAS, ATLAS});
    TextureState ground = sketch_texture(&sketch, 1, sketch.size);
    for (int32_t blend = DIP_BLEND_NORMAL; blend <= DIP_BLEND_REPLACE; blend++) {
        sketch_begin(&sketch);
        sketch_batch(&sketch, ground, DIP_BLEND_REPLACE, DIP_SAMPLER_NEAREST);
        sketch_quad(&sketch, copy_quad((dip_rect){0, 0, SIDE, SIDE}, 0, 0));
        sketch_batch(&sketch, atlas, (dip_blend)blend, DIP_SAMPLER_LINEAR);
        add_sprites(&sketch, QUAD_OBLIQUE);
        sketch_assert_renders_reference(&sketch, 1);
    }
    sketch_close(&sketch);
}
END_TEST

START_TEST(batches_and_clears_draw_in_order_and_only_batches_count_as_draw_calls)
{
    Sketch sketch;
    sketch_open(&sketch, (dip_size){2 * CELL, CELL + 1}, 1);
    TextureState textures[] = {sketch_texture(&sketch, 0, (dip_size){ATLAS, ATLAS}),
                               sketch_texture(&sketch, 7, (dip_size){ATLAS, ATLAS})};
    sketch_begin(&sketch);
    for (int32_t i = 0; i < 30; i++) {
        sketch_batch(&sketch, textures[i / 2 % 2], i % 5 ? DIP_BLEND_REPLACE : DIP_BLEND_ADD,
                     (dip_sampler)(i % 2));
        sketch_quad(&sketch, random_sprite(&sketch, (QuadKind)(i % 3), cell_at(i / 3 % 2)));
        if (i % 4 == 0)
            sketch_clear(&sketch, (Rect){i, i, 3 * i + 2, i + 9}, sketch_random_pixel(&sketch));
    }
    sketch_assert_renders_reference(&sketch, 0);
    ck_assert_int_eq(spy()->draws, 30);
    ck_assert_uint_eq(sketch.renderer.stats.draw_calls, 30);
    ck_assert_uint_eq(sketch.renderer.stats.pixels_repainted, rect_area(rect_of_size(sketch.size)));
    sketch_close(&sketch);
}
END_TEST

START_TEST(a_shader_is_compiled_once_when_first_needed_and_may_fail)
{
    Sketch sketch;
    sketch_open(&sketch, (dip_size){8, 8}, 1);
    ck_assert_int_eq(spy()->compilations, 0);
    sketch_begin(&sketch);
    sketch_batch(&sketch, sketch_texture(&sketch, 0, sketch.size), DIP_BLEND_REPLACE,
                 DIP_SAMPLER_LINEAR);
    sketch_quad(&sketch, copy_quad((dip_rect){0, 0, 5, 5}, 1, 1));

    spy()->broken_compiler = true;
    assert_refused(&sketch.renderer, sketch.gpu->ops->render(sketch.gpu, &sketch.record),
                   DIP_ERROR_BACKEND, "could not compile a built-in shader");
    spy()->broken_compiler = false;
    spy()->compilations = 0;
    sketch_assert_renders_reference(&sketch, 0);
    sketch_assert_renders_reference(&sketch, 0);
    ck_assert_int_eq(spy()->compilations, 2);
    sketch_close(&sketch);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests,
                   source_colours_are_exact_for_every_kind_and_the_simpler_ones_in_its_batch);
    tcase_add_test(tests, any_integer_mapping_is_exact_even_skewed_degenerate_or_stretched);
    tcase_add_test(tests, long_slivers_miss_no_pixel_on_the_widest_surface);
    tcase_add_test(tests, a_step_that_wraps_across_two_pixels_is_exact);
    tcase_add_test(tests, every_level_under_every_tint_rounds_as_on_the_cpu);
    tcase_add_test(tests, each_blend_mode_is_within_a_level_of_its_equation);
    tcase_add_test(tests, batches_and_clears_draw_in_order_and_only_batches_count_as_draw_calls);
    tcase_add_test(tests, a_shader_is_compiled_once_when_first_needed_and_may_fail);
}
