/* What lights, casters and darkness repaint, and when they wake a program. */
#include "core/base/renderer.h"
#include "night.h"
#include "support/random.h"

static const Wall POST = {{{-4, -4}, {4, -4}, {4, 4}, {-4, 4}}, .count = 4};

/* A light of radius 40 at the middle of a cell touches nine cells of 32x32 pixels. */
#define ONE_LIGHT (UINT64_C(9) * 32 * 32)

static dip_renderer *open_dark(bool on_demand)
{
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){
        .config = {.backend = DIP_BACKEND_BITMAP, .logical = {640, 320}, .on_demand = on_demand}});
    add_darkness(renderer, (dip_node_desc){0}, (dip_darkness_desc){0});
    return renderer;
}

START_TEST(a_light_that_moves_or_flickers_repaints_its_own_bounds)
{
    dip_renderer *renderer = open_dark(false);
    dip_light_desc desc = {.radius = 40};
    dip_node light = add_light(renderer, (dip_node_desc){.position = {80, 80}}, desc);
    add_light(renderer, (dip_node_desc){.position = {130, 80}}, desc);
    rig_paint(renderer);
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    ASSERT_OK(renderer, dip_node_set_position(renderer, light, (dip_point){400, 208}));
    ck_assert_uint_eq(rig_repaint(renderer), 2 * ONE_LIGHT);
    ASSERT_OK(renderer, dip_light_set(renderer, light, &desc));
    ck_assert_uint_eq(rig_repaint(renderer), 0);

    desc.flicker = 0.08F;
    ASSERT_OK(renderer, dip_light_set(renderer, light, &desc));
    rig_paint(renderer);
    uint64_t pixels = 0;
    for (int frame = 0; frame < 60; frame++)
        pixels += rig_repaint(renderer);
    ck_assert_uint_eq(pixels, 12 * ONE_LIGHT);

    ASSERT_OK(renderer, dip_node_set_opacity(renderer, light, 0));
    rig_paint(renderer);
    for (int frame = 0; frame < 10; frame++)
        ck_assert_uint_eq(rig_repaint(renderer), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

static uint64_t repaint_after_move(dip_renderer *renderer, dip_node node, double x, double y)
{
    ASSERT_OK(renderer, dip_node_set_position(renderer, node, (dip_point){x, y}));
    return rig_repaint(renderer);
}

START_TEST(a_caster_that_moves_repaints_only_the_lights_that_it_reaches)
{
    for (int is_grouped = 0; is_grouped < 2; is_grouped++) {
        dip_renderer *renderer = open_dark(false);
        dip_light_desc desc = {.radius = 40, .casts_shadows = true};
        add_light(renderer, (dip_node_desc){.position = {80, 80}}, desc);
        add_light(renderer, (dip_node_desc){.position = {400, 208}}, desc);
        desc.cone_degrees = 90;
        add_light(renderer, (dip_node_desc){.position = {560, 80}}, desc);
        add_light(renderer, (dip_node_desc){.position = {240, 80}}, (dip_light_desc){.radius = 40});
        dip_node group = is_grouped ? add_group(renderer, (dip_node_desc){0}, (dip_group_desc){0})
                                    : (dip_node){0};
        dip_node caster = add_wall(renderer, &POST, (dip_node_desc){.parent = group});
        rig_paint(renderer);
        ck_assert_uint_eq(repaint_after_move(renderer, caster, 250, 80), 0);
        ck_assert_uint_eq(repaint_after_move(renderer, caster, 540, 80), 0);
        ck_assert_uint_eq(repaint_after_move(renderer, caster, 100, 80), ONE_LIGHT);
        ck_assert_uint_eq(repaint_after_move(renderer, caster, 400, 190), 2 * ONE_LIGHT);
        ck_assert_uint_eq(rig_repaint(renderer), 0);
        ASSERT_OK(renderer, dip_node_destroy(renderer, caster));
        ck_assert_uint_eq(rig_repaint(renderer), ONE_LIGHT);
        dip_renderer_destroy(renderer);
    }
}
END_TEST

/* A frame draws its mask twice, which must not be taken for standing still, and cached. */
START_TEST(only_a_light_that_stands_still_has_its_mask_cached)
{
    dip_renderer *renderer = open_dark(false);
    add_wall(renderer, &POST, (dip_node_desc){.position = {350, 160}});
    dip_node light = add_light(renderer, (dip_node_desc){0},
                               (dip_light_desc){.radius = 300, .casts_shadows = true});
    for (int frame = 0; frame < 4; frame++)
        ck_assert_uint_gt(repaint_after_move(renderer, light, 300 + frame, 160), 0);
    ck_assert_uint_eq(renderer->cache.findable_count, 0);
    ASSERT_OK(renderer, dip_node_set_opacity(renderer, light, 0.5F));
    rig_paint(renderer);
    ck_assert_uint_eq(renderer->cache.findable_count, 1);
    dip_renderer_destroy(renderer);
}
END_TEST

/* Paints until the renderer has nothing to do, and returns how long that lasts. */
static double settle(dip_renderer *renderer, double *seconds)
{
    for (int i = 0; i < 8; i++) {
        *seconds += 0.001;
        ASSERT_OK(renderer, dip_paint(renderer, *seconds));
    }
    return dip_idle_seconds(renderer);
}

START_TEST(a_flicker_wakes_the_program_at_each_step_while_it_shows)
{
    dip_renderer *renderer = open_dark(true);
    dip_node light = add_light(renderer, (dip_node_desc){.position = {80, 80}},
                               (dip_light_desc){.radius = 40, .flicker = 0.5F, .flicker_hz = 4});
    ASSERT_OK(renderer, dip_paint(renderer, 0));
    double seconds = 0;
    for (int step = 1; step <= 4; step++) {
        double idle = settle(renderer, &seconds);
        seconds += idle;
        ck_assert_double_eq_tol(seconds, step / 4.0, 1e-6);
        uint64_t before = dip_get_stats(renderer)->pixels_repainted;
        ASSERT_OK(renderer, dip_paint(renderer, seconds));
        ck_assert_uint_eq(dip_get_stats(renderer)->pixels_repainted - before, ONE_LIGHT);
    }
    ASSERT_OK(renderer, dip_node_set_position(renderer, light, (dip_point){-100, 0}));
    ck_assert(isinf(settle(renderer, &seconds)));
    ASSERT_OK(renderer, dip_node_set_position(renderer, light, (dip_point){80, 80}));
    ck_assert_double_lt(settle(renderer, &seconds), 0.25);
    ASSERT_OK(renderer, dip_node_set_tint(renderer, light, (dip_color){0}));
    ck_assert(isinf(settle(renderer, &seconds)));
    ASSERT_OK(renderer, dip_node_set_tint(renderer, light, (dip_color){255, 255, 255, 255}));
    ASSERT_OK(renderer, dip_layer_set_time_scale(renderer, dip_default_layer(renderer), 0));
    ck_assert(isinf(settle(renderer, &seconds)));
    dip_renderer_destroy(renderer);
}
END_TEST

enum {
    NODE_COUNT = 7
};

typedef struct Dusk {
    dip_renderer *renderer;
    dip_layer layers[2];
    dip_node nodes[NODE_COUNT];
} Dusk;

static Dusk open_dusk(bool full_redraw, uint32_t flags)
{
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){
        .config = {
            .backend = DIP_BACKEND_BITMAP, .logical = {256, 192}, .full_redraw = full_redraw}});
    ASSERT_OK(renderer, dip_set_clear_color(renderer, GROUND));
    Dusk dusk = {.renderer = renderer};
    dusk.layers[0] = mosaic_layer(
        renderer, (dip_layer_desc){.flags = flags, .clip = &(dip_rect){0, 0, 191, 160}});
    dusk.layers[1] = mosaic_layer(renderer, (dip_layer_desc){.flags = flags});
    dip_node_desc below = {.layer = dusk.layers[0]};
    dip_node_desc above = {.layer = dusk.layers[1]};
    dip_light_desc light = {.radius = 30, .flicker = 0.3F, .flicker_hz = 3, .casts_shadows = true};
    dusk.nodes[0] =
        add_darkness(renderer, above, (dip_darkness_desc){.box = &(dip_box){0, 0, 64, 32}});
    dusk.nodes[1] =
        add_darkness(renderer, below, (dip_darkness_desc){.box = &(dip_box){-96, -64, 192, 128}});
    dusk.nodes[2] = add_light(renderer, above, light);
    dusk.nodes[3] = add_wall(renderer, &POST, below);
    dusk.nodes[4] = add_wall(renderer, &POST, above);
    dusk.nodes[5] = add_group(renderer, below, (dip_group_desc){.isolated = true});
    light.cone_degrees = 200;
    add_light(renderer, (dip_node_desc){.parent = dusk.nodes[5]}, light);
    dusk.nodes[6] = add_light(renderer, below, light);
    return dusk;
}

/* Most edits put an edge within two pixels of a cell's, where too small a margin would show. */
static void edit_dusk(const Dusk *dusk, Random *random)
{
    dip_renderer *renderer = dusk->renderer;
    dip_node node = dusk->nodes[random_int(random, 0, NODE_COUNT - 1)];
    dip_layer layer = dusk->layers[random_int(random, 0, 1)];
    int32_t choice = random_int(random, 0, 19);
    double coordinates[2];
    for (int i = 0; i < 2; i++) {
        coordinates[i] = 32 * random_int(random, 1, 4);
        coordinates[i] +=
            one_in(random, 4) ? random_real(random, -16, 16) : random_real(random, -2, 2);
    }
    dip_effect blur = {.sigma = 2};
    dip_group_desc style = {.effects = &blur, .effect_count = one_in(random, 2), .isolated = true};
    const dip_group_desc *wanted = one_in(random, 2) ? &style : NULL;
    if (choice == 0)
        ASSERT_OK(renderer, dip_layer_compose(renderer, layer, wanted));
    else if (choice == 1)
        ASSERT_OK(renderer, dip_view_compose(renderer, dip_default_view(renderer), wanted));
    else if (choice == 2)
        ASSERT_OK(renderer, dip_group_set(renderer, dusk->nodes[5], &style));
    else if (choice == 3)
        mosaic_look(renderer, (dip_camera){.position = {random_real(random, -1, 1), 0},
                                           .zoom = wanted ? 1 : 1.5});
    else if (choice < 6)
        ASSERT_OK(renderer,
                  dip_node_set_rotation(renderer, node, wanted ? 0 : (float)coordinates[0]));
    else
        ASSERT_OK(renderer, dip_node_set_position(renderer, node,
                                                  (dip_point){coordinates[0], coordinates[1]}));
}

START_TEST(a_partial_repaint_equals_a_full_one)
{
    for (uint32_t flags = 0; flags <= DIP_LAYER_SNAP; flags += DIP_LAYER_SNAP) {
        Dusk dusks[] = {open_dusk(false, flags), open_dusk(true, flags)};
        Random randoms[2];
        randoms[0] = randoms[1] = (Random){test_seed(32 + flags)};
        for (int frame = 0; frame < 250; frame++) {
            Picture pictures[2];
            for (int i = 0; i < 2; i++) {
                edit_dusk(&dusks[i], &randoms[i]);
                pictures[i] = rig_render(dusks[i].renderer);
            }
            assert_pictures_match(&pictures[0], &pictures[1], 0);
            picture_free(&pictures[0]);
            picture_free(&pictures[1]);
        }
        dip_renderer_destroy(dusks[0].renderer);
        dip_renderer_destroy(dusks[1].renderer);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_light_that_moves_or_flickers_repaints_its_own_bounds);
    tcase_add_test(tests, a_caster_that_moves_repaints_only_the_lights_that_it_reaches);
    tcase_add_test(tests, only_a_light_that_stands_still_has_its_mask_cached);
    tcase_add_test(tests, a_flicker_wakes_the_program_at_each_step_while_it_shows);
    tcase_add_test(tests, a_partial_repaint_equals_a_full_one);
}
