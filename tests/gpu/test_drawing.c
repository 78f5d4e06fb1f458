/* The shaders against the functions of quad.h. */
#include "gpu/record_rig.h"
#include "support/suite.h"

enum {
    CELL = 48, /* Each quad has a cell to itself, so that none hides another's mistakes. */
    CELLS = 12,
    SIDE = CELL * CELLS,
    ATLAS = 64
};

static dip_rect random_frame(RecordRig *record_rig, int32_t longest)
{
    dip_rect frame = {.width = random_int(&record_rig->random, 1, longest)};
    frame.height = random_int(&record_rig->random, 1, longest);
    frame.x = clamp_int(random_int(&record_rig->random, -8, ATLAS), 0, ATLAS - frame.width);
    frame.y = clamp_int(random_int(&record_rig->random, -8, ATLAS), 0, ATLAS - frame.height);
    return frame;
}

static Rect random_clip(RecordRig *record_rig, Rect cell)
{
    if (random_int(&record_rig->random, 0, 1))
        return cell;
    Rect clip = cell;
    clip.left = random_int(&record_rig->random, cell.left, cell.right - 1);
    clip.top = random_int(&record_rig->random, cell.top, cell.bottom - 1);
    clip.right = random_int(&record_rig->random, clip.left + 1, cell.right);
    clip.bottom = random_int(&record_rig->random, clip.top + 1, cell.bottom);
    return clip;
}

static Quad random_sprite(RecordRig *record_rig, QuadKind kind, Rect cell)
{
    dip_rect frame = random_frame(record_rig, 24);
    if (kind == QUAD_COPY)
        return copy_quad(frame, cell.left + 1, cell.top + 2);
    dip_point centre = {random_real(&record_rig->random, cell.left, cell.right), 0};
    centre.y = random_real(&record_rig->random, cell.top, cell.bottom);
    dip_point scale = {random_real(&record_rig->random, 0.2, 3), 0};
    scale.y = random_real(&record_rig->random, 0.2, 3);
    scale.x *= random_int(&record_rig->random, 0, 1) ? 1 : -1;
    double degrees = kind == QUAD_UPRIGHT ? 90 * random_int(&record_rig->random, 0, 3)
                                          : random_real(&record_rig->random, 0, 360);
    Quad quad = turned_quad(frame, centre, scale, degrees, random_clip(record_rig, cell));
    quad.kind = (uint8_t)kind;
    return quad;
}

typedef struct Axis {
    uint8_t shift;
    int32_t start, per_x, per_y;
} Axis;

/* Any number of fraction bits, and steps from nothing to many frames a pixel, with an edge of the
 * frame near some pixel of the bounds. */
static Axis wild_axis(RecordRig *record_rig, int32_t texels, dip_rect bounds)
{
    for (;;) {
        Axis axis = {.shift = (uint8_t)random_int(&record_rig->random, 1, 30)};
        int64_t extent = (int64_t)texels << axis.shift;
        int32_t largest = 1 << random_int(&record_rig->random, 0, min_int(axis.shift + 7, 30));
        axis.per_x = random_int(&record_rig->random, -largest, largest);
        axis.per_y = random_int(&record_rig->random, -largest, largest);
        int64_t start = random_int(&record_rig->random, 0, 1) * extent;
        start += random_int(&record_rig->random, -1, 1);
        start -= (int64_t)axis.per_x * random_int(&record_rig->random, 0, bounds.width - 1);
        start -= (int64_t)axis.per_y * random_int(&record_rig->random, 0, bounds.height - 1);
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

static Quad wild_quad(RecordRig *record_rig, QuadKind kind, Rect bounds)
{
    dip_rect frame = random_frame(record_rig, 1 << random_int(&record_rig->random, 0, 6));
    Quad quad = turned_quad(frame, (dip_point){0}, (dip_point){1, 1}, 0, bounds);
    Axis u = wild_axis(record_rig, frame.width, rect_to_public(bounds));
    Axis v = wild_axis(record_rig, frame.height, rect_to_public(bounds));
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

static void add_sprites(RecordRig *record_rig, QuadKind most_general)
{
    for (int32_t i = 0; i < CELLS * CELLS; i++) {
        QuadKind kind =
            (QuadKind)min_int(random_int(&record_rig->random, 0, 3), (int32_t)most_general);
        Quad quad = random_sprite(record_rig, kind, cell_at(i));
        quad.tint = i % 2 ? PIXEL_WHITE : record_rig_random_pixel(record_rig);
        record_rig_quad(record_rig, quad);
    }
}

START_TEST(source_colours_are_exact_for_every_kind_and_the_simpler_ones_in_its_batch)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, (dip_size){SIDE, SIDE}, 1);
    TextureState atlas = record_rig_texture(&record_rig, 0, (dip_size){ATLAS, ATLAS});
    for (int32_t round = 0; round < 12; round++) {
        record_rig_begin(&record_rig);
        record_rig_batch(&record_rig, atlas, DIP_BLEND_REPLACE, (dip_sampler)(round % 2));
        add_sprites(&record_rig, (QuadKind)(round % 3));
        record_rig_assert_renders_reference(&record_rig, 0);
    }
    record_rig_close(&record_rig);
}
END_TEST

START_TEST(any_integer_mapping_is_exact_even_skewed_degenerate_or_stretched)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, (dip_size){SIDE, SIDE}, 1);
    TextureState atlas = record_rig_texture(&record_rig, 0, (dip_size){ATLAS, ATLAS});
    for (int32_t round = 0; round < 60; round++) {
        record_rig_begin(&record_rig);
        record_rig_batch(&record_rig, atlas, DIP_BLEND_REPLACE, (dip_sampler)(round % 2));
        for (int32_t i = 0; i < CELLS * CELLS; i++) {
            Rect bounds = random_clip(&record_rig, cell_at(i));
            record_rig_quad(
                &record_rig,
                wild_quad(&record_rig, round < 6 ? QUAD_UPRIGHT : QUAD_OBLIQUE, bounds));
        }
        record_rig_assert_renders_reference(&record_rig, 0);
    }
    record_rig_close(&record_rig);
}
END_TEST

START_TEST(long_slivers_miss_no_pixel_on_the_widest_surface)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, (dip_size){DIP_MAX_SIZE, 24}, 1);
    TextureState atlas = record_rig_texture(&record_rig, 0, (dip_size){ATLAS, ATLAS});
    Rect whole = rect_of_size(record_rig.size);
    for (int32_t round = 0; round < 20; round++) {
        record_rig_begin(&record_rig);
        record_rig_batch(&record_rig, atlas, DIP_BLEND_REPLACE, (dip_sampler)(round % 2));
        dip_point centre = {random_real(&record_rig.random, 0, DIP_MAX_SIZE), 12};
        dip_point scale = {400, random_real(&record_rig.random, 0.02, 1)};
        double degrees = random_real(&record_rig.random, -0.3, 0.3);
        record_rig_quad(&record_rig,
                        turned_quad((dip_rect){0, 0, 40, 2}, centre, scale, degrees, whole));
        record_rig_assert_renders_reference(&record_rig, 0);
    }
    record_rig_close(&record_rig);
}
END_TEST

START_TEST(a_step_that_wraps_across_two_pixels_is_exact)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, (dip_size){8, 8}, 1);
    record_rig_begin(&record_rig);
    record_rig_batch(&record_rig, record_rig_texture(&record_rig, 0, (dip_size){4, 4}),
                     DIP_BLEND_REPLACE, DIP_SAMPLER_NEAREST);
    Quad quad = copy_quad((dip_rect){0, 0, 2, 4}, 3, 2);
    quad.kind = QUAD_OBLIQUE;
    quad.u = INT32_MIN + 5;
    quad.du_dx = INT32_MIN + 5;
    record_rig_quad(&record_rig, quad);
    record_rig_assert_renders_reference(&record_rig, 0);
    record_rig_close(&record_rig);
}
END_TEST

START_TEST(every_level_under_every_tint_rounds_as_on_the_cpu)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, (dip_size){256, 256}, 1);
    TextureState ramp = record_rig_texture(&record_rig, 0, (dip_size){256, 1});
    record_rig_begin(&record_rig);
    record_rig_batch(&record_rig, ramp, DIP_BLEND_REPLACE, DIP_SAMPLER_LINEAR);
    for (uint32_t level = 0; level < 256; level++) {
        ramp.pixmap->pixels[level] = pixel_pack(level, level, level, level);
        Quad quad = copy_quad((dip_rect){0, 0, 256, 1}, 0, (int32_t)level);
        quad.tint = ramp.pixmap->pixels[level];
        record_rig_quad(&record_rig, quad);
    }
    record_rig_assert_renders_reference(&record_rig, 0);
    record_rig_close(&record_rig);
}
END_TEST

START_TEST(each_blend_mode_is_within_a_level_of_its_equation)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, (dip_size){SIDE, SIDE}, 1);
    TextureState atlas = record_rig_texture(&record_rig, 0, (dip_size){ATLAS, ATLAS});
    TextureState ground = record_rig_texture(&record_rig, 1, record_rig.size);
    for (int32_t blend = DIP_BLEND_NORMAL; blend <= DIP_BLEND_KEEP_INSIDE; blend++) {
        record_rig_begin(&record_rig);
        record_rig_batch(&record_rig, ground, DIP_BLEND_REPLACE, DIP_SAMPLER_NEAREST);
        record_rig_quad(&record_rig, copy_quad((dip_rect){0, 0, SIDE, SIDE}, 0, 0));
        record_rig_batch(&record_rig, atlas, (dip_blend)blend, DIP_SAMPLER_LINEAR);
        add_sprites(&record_rig, QUAD_OBLIQUE);
        record_rig_assert_renders_reference(&record_rig, 1);
    }
    record_rig_close(&record_rig);
}
END_TEST

START_TEST(filter_programs_are_built_before_any_pixel_is_touched_and_then_nothing_waits)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, (dip_size){SIDE, SIDE}, 4);
    FrameRecord *record = &record_rig.record;
    Backbuffer *gpu = record_rig.gpu;
    record_rig_begin(&record_rig);
    free(record_rig_render(&record_rig));

    Pixmap hollow = {.size = record_rig.size};
    Rect whole = rect_of_size(hollow.size);
    FilterPass passes[FILTER_BLEND + 1];
    ck_assert(ARRAY_EXTEND(&record_rig.renderer, record->stages, 1 + COUNT_OF(passes)));
    for (uint32_t i = 0; i < COUNT_OF(passes); i++) {
        passes[i] = (FilterPass){(FilterKind)i,   whole,         {.rect = whole},
                                 {.rect = whole}, DIP_BLEND_HUE, .axes = AXIS_X};
        record->stages.items[1 + i] = (Stage){{&hollow, 1, .is_surface = true}, .filter = i + 1};
    }
    record->filters.items = passes;
    record->filters.count = COUNT_OF(passes);
    record_rig_clear(&record_rig, whole, PIXEL_WHITE);
    spy()->broken_compiler = true;
    ck_assert_int_eq(gpu->ops->render(gpu, record, NULL), DIP_ERROR_BACKEND);
    Pixel *pixels = record_rig_read(&record_rig);
    ck_assert_uint_eq(pixels[0], RECORD_RIG_BACKGROUND);
    free(pixels);

    spy()->broken_compiler = false;
    ck_assert_int_eq(gpu->ops->render(gpu, record, NULL), DIP_OK);
    /* Errors are checked until a picture is presented, so a frame without filters also waits. */
    int32_t waits[2];
    for (size_t i = 0; i < 2; i++) {
        int32_t before = spy()->waits;
        ck_assert_int_eq(gpu->ops->render(gpu, record, NULL), DIP_OK);
        waits[i] = spy()->waits - before;
        record->stages.count = 1;
        record->filters.count = 0;
    }
    ck_assert_int_eq(waits[0], waits[1]);
    record_rig_close(&record_rig);
}
END_TEST

START_TEST(batches_and_clears_draw_in_order_and_only_batches_count_as_draw_calls)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, (dip_size){2 * CELL, CELL + 1}, 1);
    TextureState textures[] = {record_rig_texture(&record_rig, 0, (dip_size){ATLAS, ATLAS}),
                               record_rig_texture(&record_rig, 7, (dip_size){ATLAS, ATLAS})};
    record_rig_begin(&record_rig);
    for (int32_t i = 0; i < 30; i++) {
        record_rig_batch(&record_rig, textures[i / 2 % 2],
                         i % 5 ? DIP_BLEND_REPLACE : DIP_BLEND_ADD, (dip_sampler)(i % 2));
        record_rig_quad(&record_rig,
                        random_sprite(&record_rig, (QuadKind)(i % 3), cell_at(i / 3 % 2)));
        if (i % 4 == 0)
            record_rig_clear(&record_rig, (Rect){i, i, 3 * i + 2, i + 9},
                             record_rig_random_pixel(&record_rig));
    }
    record_rig_assert_renders_reference(&record_rig, 0);
    ck_assert_int_eq(spy()->draws, 30);
    ck_assert_uint_eq(record_rig.renderer.stats.draw_calls, 30);
    ck_assert_uint_eq(record_rig.renderer.stats.pixels_repainted,
                      rect_area(rect_of_size(record_rig.size)));
    record_rig_close(&record_rig);
}
END_TEST

START_TEST(a_shader_is_compiled_once_when_first_needed_and_may_fail)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, (dip_size){8, 8}, 1);
    ck_assert_int_eq(spy()->compilations, 0);
    record_rig_begin(&record_rig);
    record_rig_batch(&record_rig, record_rig_texture(&record_rig, 0, record_rig.size),
                     DIP_BLEND_REPLACE, DIP_SAMPLER_LINEAR);
    record_rig_quad(&record_rig, copy_quad((dip_rect){0, 0, 5, 5}, 1, 1));

    spy()->broken_compiler = true;
    assert_refused(&record_rig.renderer,
                   record_rig.gpu->ops->render(record_rig.gpu, &record_rig.record, NULL),
                   DIP_ERROR_BACKEND, "could not compile a built-in shader");
    spy()->broken_compiler = false;
    spy()->compilations = 0;
    record_rig_assert_renders_reference(&record_rig, 0);
    record_rig_assert_renders_reference(&record_rig, 0);
    ck_assert_int_eq(spy()->compilations, 2);
    record_rig_close(&record_rig);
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
    tcase_add_test(tests,
                   filter_programs_are_built_before_any_pixel_is_touched_and_then_nothing_waits);
    tcase_add_test(tests, each_blend_mode_is_within_a_level_of_its_equation);
    tcase_add_test(tests, batches_and_clears_draw_in_order_and_only_batches_count_as_draw_calls);
    tcase_add_test(tests, a_shader_is_compiled_once_when_first_needed_and_may_fail);
}
