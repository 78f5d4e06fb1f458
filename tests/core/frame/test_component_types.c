/* A user's component type, watched through its own callbacks. */
#include "support/mosaic.h"

#include <math.h>
#include <string.h>

typedef enum Volume {
    VOLUME_SPHERE,
    VOLUME_BOX,
    VOLUME_ORIENTED_BOX
} Volume;

/* One pixel, of a mosaic's colour. */
typedef struct Dot {
    char color;
    double x;
    dip_entry entry;
    Volume volume;
    dip_box bounds;
} Dot;

typedef struct Dots {
    dip_renderer *renderer;
    dip_component type;
    Dot items[4];
    size_t count;
    /* '<' and '>' for BEGIN and END, and each batch's colours in brackets. */
    char calls[64];
    dip_box area;
    dip_layer destroyed;
    double animated_seconds;
} Dots;

static void note(Dots *dots, char call)
{
    size_t length = strlen(dots->calls);
    ck_assert_uint_lt(length + 1, sizeof dots->calls);
    dots->calls[length] = call;
}

static double animate(double seconds, void *user)
{
    ((Dots *)user)->animated_seconds = seconds;
    return INFINITY;
}

static void register_dots(dip_registration *registration, void *user)
{
    Dots *dots = user;
    dots->area = registration->area;
    for (Dot *dot = dots->items; dot < dots->items + dots->count; dot++) {
        dot->entry.data = dot;
        ASSERT_OK(dots->renderer, dip_register_entry(registration, &dot->entry));
    }
}

static bool is_visible(const void *data, const dip_frustum *frustum, void *user)
{
    (void)user;
    const Dot *dot = data;
    if (dot->volume == VOLUME_SPHERE)
        return dip_frustum_touches_sphere(frustum, (dip_point){dot->bounds.x, dot->bounds.y}, 0,
                                          dot->bounds.width);
    return dot->volume == VOLUME_BOX
               ? dip_frustum_touches_box(frustum, dot->bounds, 0)
               : dip_frustum_touches_oriented_box(frustum, dot->bounds, 0, 90);
}

static void begin(void *user)
{
    note(user, '<');
}

static void end(void *user)
{
    note(user, '>');
}

static void draw_dots(dip_batch *batch, void *user)
{
    note(user, '[');
    for (size_t i = 0; i < batch->count; i++) {
        const Dot *dot = dip_batch_select(batch, i);
        ck_assert_uint_eq(batch->batch_key, dot->entry.batch_key);
        note(user, dot->color);
        ASSERT_OK(batch->renderer, dip_canvas_rect(batch->renderer, (dip_box){dot->x, 0, 1, 1},
                                                   mosaic_color(dot->color)));
    }
    note(user, ']');
}

static void describe(const void *data, dip_hit *hit, void *user)
{
    (void)user;
    hit->user = (uint64_t)((const Dot *)data)->color;
}

static void forget_layer(dip_layer layer, void *user)
{
    ((Dots *)user)->destroyed = layer;
}

static dip_component_desc dots_desc(Dots *dots)
{
    return (dip_component_desc){.user = dots,
                                .animate = animate,
                                .register_entries = register_dots,
                                .is_visible = is_visible,
                                .begin = begin,
                                .batch = draw_dots,
                                .end = end,
                                .describe = describe,
                                .layer_destroyed = forget_layer};
}

/* A dot for each letter, from left to right. */
static dip_renderer *open_dots(Dots *dots, dip_backend backend, int32_t width, const char *colors)
{
    *dots = (Dots){.renderer = mosaic_open(backend, width, 1), .count = strlen(colors)};
    for (size_t i = 0; i < dots->count; i++)
        dots->items[i] = (Dot){.color = colors[i], .x = (double)i};
    dip_component_desc desc = dots_desc(dots);
    dots->type.id = must_exist(dots->renderer, dip_component_create(dots->renderer, &desc).id);
    return dots->renderer;
}

/* The calls of one whole frame. */
static const char *calls_of_frame(Dots *dots)
{
    memset(dots->calls, 0, sizeof dots->calls);
    ASSERT_OK(dots->renderer, dip_report_change(dots->renderer, (dip_layer){0}, NULL));
    rig_paint(dots->renderer);
    return dots->calls;
}

START_TEST(depth_alone_does_not_split_a_batch_but_a_key_in_between_does)
{
    Dots dots;
    dip_renderer *renderer = open_dots(&dots, (dip_backend)_i, 3, "RGB");
    for (int i = 0; i < 3; i++)
        dots.items[i].entry.z = (float)-i;
    ck_assert_str_eq(calls_of_frame(&dots), "<[BGR]>");
    ck_assert_uint_eq(dip_get_stats(renderer)->draw_calls, 1);

    /* Keys that differ in any one bit are never taken for the same. */
    for (int bit = 0; bit < 64; bit++) {
        dots.items[1].entry.batch_key = UINT64_C(1) << bit;
        ck_assert_str_eq(calls_of_frame(&dots), "<[B][G][R]>");
    }
    ASSERT_SHOWS(renderer, "RGB");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(ties_keep_creation_order_unless_the_layer_is_free)
{
    Dots dots;
    dip_renderer *renderer = open_dots(&dots, (dip_backend)_i, 4, "RGBW");
    for (int i = 3; i >= 0; i--)
        dots.items[i].entry =
            (dip_entry){.batch_key = (uint64_t)i % 2, .serial = dip_new_serial(renderer)};
    ck_assert_str_eq(calls_of_frame(&dots), "<[W][B][G][R]>");
    ASSERT_OK(renderer,
              dip_layer_set_flags(renderer, dip_default_layer(renderer), DIP_LAYER_FREE_ORDER));
    rig_paint(renderer); /* Finding the changed layer's damage calls the type too. */
    ck_assert_str_eq(calls_of_frame(&dots), "<[BR][WG]>");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(entries_sort_among_sprites_with_one_begin_and_one_end)
{
    Dots dots;
    dip_renderer *renderer = open_dots(&dots, (dip_backend)_i, 2, "RG");
    ASSERT_OK(renderer,
              dip_layer_set_flags(renderer, dip_default_layer(renderer), DIP_LAYER_Y_SORT));
    mosaic_sprite(renderer, "WW", (dip_sprite_desc){0});
    dots.items[0].entry.y = 1e-300;
    dots.items[1].entry.y = -1e-300;
    ck_assert_str_eq(calls_of_frame(&dots), "<[G][R]>");
    ASSERT_SHOWS(renderer, "RW");
    dip_renderer_destroy(renderer);
}
END_TEST

static void three_draws(dip_renderer *renderer, void *user)
{
    (void)user;
    ASSERT_OK(renderer, dip_script_use_view(renderer, dip_default_view(renderer)));
    ASSERT_OK(renderer, dip_script_draw(renderer, NULL));
    ASSERT_OK(renderer, dip_script_draw(renderer, &(dip_draw_desc){.tags = "nothing"}));
    ASSERT_OK(renderer, dip_script_draw(renderer, &(dip_draw_desc){.tags = "lit"}));
}

START_TEST(each_draw_that_leaves_an_entry_has_its_own_begin_and_end)
{
    Dots dots;
    dip_renderer *renderer = open_dots(&dots, (dip_backend)_i, 2, "RG");
    dots.items[1].entry.material = mosaic_material(renderer, (dip_material_desc){.tags = "lit"});
    ASSERT_OK(renderer, dip_set_script(renderer, three_draws, NULL));
    ck_assert_str_eq(calls_of_frame(&dots), "<[R][G]><[G]>");
    dip_renderer_destroy(renderer);
}
END_TEST

static void draw_unit_cube(dip_renderer *renderer, void *user)
{
    (void)user;
    dip_frustum_desc cube = {.matrix = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    ASSERT_OK(renderer, dip_script_draw(renderer, &(dip_draw_desc){.frustum = &cube}));
}

START_TEST(a_type_tests_its_own_volumes_and_without_a_test_is_visible)
{
    Dots dots;
    dip_renderer *renderer = open_dots(&dots, (dip_backend)_i, 3, "RGB");
    ASSERT_OK(renderer, dip_set_script(renderer, draw_unit_cube, NULL));
    const dip_box touching[] = {{3, 0, 2, 0}, {1, 0, 5, 1}, {1.5, -1, 1, 2}};
    for (int i = 0; i < 3; i++) {
        dots.items[i].volume = (Volume)i;
        dots.items[i].bounds = touching[i];
    }
    ck_assert_str_eq(calls_of_frame(&dots), "<[RGB]>");
    for (int i = 0; i < 3; i++)
        dots.items[i].bounds.x += 0.01;
    ck_assert_str_eq(calls_of_frame(&dots), "");

    dip_component_desc untested = dots_desc(&dots);
    untested.is_visible = NULL;
    must_exist(renderer, dip_component_create(renderer, &untested).id);
    ck_assert_str_eq(calls_of_frame(&dots), "<[RGB]>");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(only_reported_bounds_are_asked_for_and_repainted)
{
    Dots dots;
    dip_renderer *renderer = open_dots(&dots, DIP_BACKEND_BITMAP, 320, "R");
    rig_paint(renderer);
    memset(dots.calls, 0, sizeof dots.calls);
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    ck_assert_str_eq(dots.calls, "");
    ck_assert_double_eq(dots.animated_seconds, 2.0 / 60);

    dots.items[0].x = 100;
    ASSERT_OK(renderer,
              dip_report_change(renderer, dip_default_layer(renderer), &(dip_box){100, 0, 1, 1}));
    ck_assert_uint_eq(rig_repaint(renderer), 32);
    /* The area has an antialiasing margin of two pixels. */
    ck_assert_double_eq_tol(dots.area.x, 96 - 2, 0.5);
    ck_assert_double_eq_tol(dots.area.width, 32 + 4, 0.5);
    assert_blended(renderer, 100, 0, mosaic_pixel('R'), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

static void register_box(dip_registration *registration, void *user)
{
    const dip_box *box = user;
    dip_box area = registration->area;
    if (box->x <= area.x + area.width && area.x <= box->x + box->width)
        dip_register_entry(registration, &(dip_entry){.data = box});
}

static void draw_box(dip_batch *batch, void *user)
{
    (void)user;
    const dip_box *box = dip_batch_select(batch, 0);
    ASSERT_OK(
        batch->renderer,
        dip_canvas_shape(batch->renderer, &(dip_shape){.box = *box, .color = {9, 9, 255, 255}}));
}

START_TEST(reported_bounds_take_in_the_margin_of_what_is_antialiased)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 96, 1);
    dip_box box = {10, 0, 22.3, 1};
    dip_component_desc desc = {.user = &box, .register_entries = register_box, .batch = draw_box};
    must_exist(renderer, dip_component_create(renderer, &desc).id);
    rig_paint(renderer);
    ASSERT_OK(renderer, dip_report_change(renderer, (dip_layer){0}, &box));
    box.width = 5;
    assert_blended(renderer, 32, 0, mosaic_pixel('.'), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(entries_take_their_layer_s_place_and_can_be_picked)
{
    Dots dots;
    dip_renderer *renderer = open_dots(&dots, (dip_backend)_i, 4, "RG");
    dip_layer shifted = mosaic_layer(renderer, (dip_layer_desc){.offset = {2, 0}});
    dots.items[1].entry.layer = shifted;
    ASSERT_SHOWS(renderer, "R..G");
    dip_hit hit;
    ASSERT_OK(renderer, dip_pick(renderer, (dip_point){3.5, 0.5},
                                 &(dip_pick_desc){.mode = DIP_PICK_ALPHA}, &hit));
    ck_assert(hit.user == 'G' && hit.layer.id == shifted.id && hit.component.id == dots.type.id);

    ASSERT_OK(renderer, dip_layer_destroy(renderer, shifted));
    ck_assert_uint_eq(dots.destroyed.id, shifted.id);
    ASSERT_OK(renderer, dip_component_destroy(renderer, dots.type));
    ASSERT_SHOWS(renderer, "....");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(types_are_limited_and_need_two_callbacks)
{
    Dots dots;
    dip_renderer *renderer = open_dots(&dots, DIP_BACKEND_BITMAP, 1, "");
    dip_component_desc desc = {.register_entries = register_dots};
    ck_assert(!dip_component_create(renderer, &desc).id);
    assert_refused(renderer, DIP_ERROR_ARGUMENT, DIP_ERROR_ARGUMENT, "batch is NULL");
    desc = dots_desc(&dots);
    for (int i = 1; i < DIP_MAX_COMPONENTS; i++)
        must_exist(renderer, dip_component_create(renderer, &desc).id);
    ck_assert(!dip_component_create(renderer, &desc).id);
    assert_refused(renderer, DIP_ERROR_LIMIT, DIP_ERROR_LIMIT, "48");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, depth_alone_does_not_split_a_batch_but_a_key_in_between_does);
    ADD_ON_BOTH_BACKENDS(tests, ties_keep_creation_order_unless_the_layer_is_free);
    ADD_ON_BOTH_BACKENDS(tests, entries_sort_among_sprites_with_one_begin_and_one_end);
    ADD_ON_BOTH_BACKENDS(tests, each_draw_that_leaves_an_entry_has_its_own_begin_and_end);
    ADD_ON_BOTH_BACKENDS(tests, a_type_tests_its_own_volumes_and_without_a_test_is_visible);
    tcase_add_test(tests, only_reported_bounds_are_asked_for_and_repainted);
    tcase_add_test(tests, reported_bounds_take_in_the_margin_of_what_is_antialiased);
    ADD_ON_BOTH_BACKENDS(tests, entries_take_their_layer_s_place_and_can_be_picked);
    tcase_add_test(tests, types_are_limited_and_need_two_callbacks);
}
