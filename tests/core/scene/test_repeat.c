/* A layer that repeats, against one on which every copy is made by hand. */
#include "support/mosaic.h"

enum {
    PERIOD_X = 47,
    PERIOD_Y = 41,
    REACH = 3, /* How many copies are made on each side of the original. */
    COPIES = (2 * REACH + 1) * (2 * REACH + 1)
};

typedef enum Part {
    PART_TILES,
    PART_SPRITE,
    PART_TURNED_SPRITE,
    PART_SHAPE,
    PART_LABEL,
    PART_PARTICLES,
    PART_GROUP,
    PART_BLURRED_GROUP,
    PART_CASTER,
    PART_LIGHT,
    PART_DARKNESS,
    PART_COUNT
} Part;

typedef struct Setting {
    const char *name;
    uint32_t flags;
    bool is_composed;
    double zoom, rotation_degrees;
} Setting;

typedef struct World {
    dip_renderer *renderer;
    int copy_count; /* One, if the layer repeats. */
    dip_texture texture;
    dip_atlas atlas;
    dip_layer layer;
    dip_sprite sprites[COPIES];
    dip_node shapes[COPIES];
} World;

static World open_world(dip_backend backend, int copy_count)
{
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){
        .config = {.backend = backend, .logical = {128, 96}, .full_redraw = copy_count > 1}});
    World world = {renderer, copy_count, .texture = mosaic_texture(renderer, "RG_B|_YCM")};
    world.atlas =
        dip_atlas_create(renderer, &(dip_atlas_desc){.grid = {world.texture, .size = {2, 2}}});
    return world;
}

static dip_point in_copy(const World *world, int copy, double x, double y)
{
    int column = world->copy_count > 1 ? copy % (2 * REACH + 1) - REACH : 0;
    int row = world->copy_count > 1 ? copy / (2 * REACH + 1) - REACH : 0;
    return (dip_point){x + column * PERIOD_X, y + row * PERIOD_Y};
}

static dip_node add_group(const World *world, const dip_node_desc *node, size_t effect_count)
{
    dip_effect blur = {.sigma = 1};
    dip_node group = dip_group_create(
        world->renderer, node, &(dip_group_desc){.effects = &blur, .effect_count = effect_count});
    rig_sprite(world->renderer, (dip_sprite_desc){.texture = world->texture,
                                                  .parent = group,
                                                  .scale = &(dip_vec2){3, 3},
                                                  .user = node->user});
    return group;
}

static dip_node add_node(const World *world, Part part, const dip_node_desc *node)
{
    static const dip_point wall[] = {{0, 0}, {2, 9}};
    dip_renderer *renderer = world->renderer;
    switch (part) {
    case PART_TILES: {
        dip_node map = dip_tilemap_create(
            renderer, node, &(dip_tilemap_desc){.atlas = world->atlas, .grid.cell = {2, 2}});
        for (int32_t i = 0; i < 60; i++)
            ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, map, (dip_cell){i % 30, i * 7 % 26},
                                                     1 + (uint32_t)i % 2));
        return map;
    }
    case PART_SHAPE:
        return dip_shape_create(renderer, node,
                                &(dip_shape){.kind = DIP_SHAPE_ELLIPSE,
                                             .box = {0, -30, 14, 50},
                                             .color = {0, 90, 255, 150}});
    case PART_LABEL:
        return dip_label_create(renderer, node, "Ab", &(dip_text_style){.size = 12});
    case PART_PARTICLES:
        return dip_emitter_create(renderer, node,
                                  &(dip_emitter_desc){.texture = world->texture,
                                                      .rate = 8,
                                                      .warm_seconds = 1,
                                                      .speed = {5, 25},
                                                      .direction_degrees = {0, 360}});
    case PART_CASTER:
        return dip_caster_create(renderer, node,
                                 &(dip_caster_desc){.points = wall, .point_count = 2});
    case PART_LIGHT:
        return dip_light_create(renderer, node,
                                &(dip_light_desc){.radius = 16,
                                                  .color = &(dip_color){255, 255, 0, 90},
                                                  .casts_shadows = true});
    case PART_DARKNESS:
        return dip_darkness_create(renderer, node,
                                   &(dip_darkness_desc){.color = &(dip_color){0, 0, 60, 90},
                                                        .box = &(dip_box){0, 0, 20, 20}});
    default:
        return add_group(world, node, part == PART_BLURRED_GROUP);
    }
}

/* Copies of one member tie in all but their place, and are drawn row by row. Many overhang. */
static void add_members(World *world)
{
    static const dip_point places[PART_COUNT] = {{-3, -2}, {40.25, 30}, {8, 36.5},  {38, 20},
                                                 {20, 2},  {5, 5},      {42.5, 38}, {15, 22.25},
                                                 {3, 12},  {42, 15},    {30, 10}};
    for (int part = 0; part < PART_COUNT; part++) {
        for (int copy = 0; copy < world->copy_count; copy++) {
            dip_node_desc node = {.layer = world->layer,
                                  .position = in_copy(world, copy, places[part].x, places[part].y),
                                  .user = (uint64_t)part + 1};
            dip_sprite_desc sprite = {.texture = world->texture,
                                      .layer = node.layer,
                                      .position = node.position,
                                      .scale = &(dip_vec2){4, 8},
                                      .user = node.user};
            if (part == PART_SPRITE) {
                world->sprites[copy] = rig_sprite(world->renderer, sprite);
            } else if (part == PART_TURNED_SPRITE) {
                sprite.rotation_degrees = 25;
                rig_sprite(world->renderer, sprite);
            } else {
                dip_node added = {
                    must_exist(world->renderer, add_node(world, (Part)part, &node).id)};
                world->shapes[copy] = part == PART_SHAPE ? added : world->shapes[copy];
            }
        }
    }
}

static void draw_canvas(const World *world, double x)
{
    dip_renderer *renderer = world->renderer;
    ASSERT_OK(renderer, dip_canvas_begin(renderer, world->layer));
    for (int copy = 0; copy < world->copy_count; copy++) {
        dip_point at = in_copy(world, copy, x, 25);
        ASSERT_OK(renderer, dip_canvas_set_depth(renderer, 0, at.y));
        ASSERT_OK(renderer,
                  dip_canvas_rect(renderer, (dip_box){at.x, at.y, 12, 4}, mosaic_color('m')));
        dip_stamp stamp = {
            .texture = world->texture, .position = {at.x + 42, at.y}, .scale = &(dip_vec2){3, 3}};
        ASSERT_OK(renderer, dip_canvas_image(renderer, &stamp));
    }
}

static void assert_same_picks(const World *worlds, const char *name)
{
    uint64_t found = 0;
    for (int i = 0; i < 300; i++) {
        dip_point point = {i * 37 % 128, i * 11 % 96};
        dip_hit hits[2];
        for (int w = 0; w < 2; w++)
            ASSERT_OK(worlds[w].renderer, dip_pick(worlds[w].renderer, point, NULL, &hits[w]));
        ck_assert_msg(hits[0].found == hits[1].found && hits[0].user == hits[1].user &&
                          hits[0].tile == hits[1].tile,
                      "%s: the picks at (%g, %g) differ", name, point.x, point.y);
        found |= UINT64_C(1) << hits[0].user;
    }
    ck_assert(found >> (PART_SPRITE + 1) & found >> (PART_SHAPE + 1) & 1);
}

static void take_step(World *world, const Setting *setting, int step)
{
    dip_renderer *renderer = world->renderer;
    if (step == 0) {
        dip_point period =
            world->copy_count > 1 ? (dip_point){0, 0} : (dip_point){PERIOD_X, PERIOD_Y};
        world->layer =
            mosaic_layer(renderer, (dip_layer_desc){.flags = setting->flags, .repeat = period});
        dip_effect blur = {.sigma = 1.5F};
        if (setting->is_composed)
            ASSERT_OK(renderer,
                      dip_layer_compose(renderer, world->layer,
                                        &(dip_group_desc){.effects = &blur, .effect_count = 1}));
        add_members(world);
    }
    if (step == 0 || step == 3)
        mosaic_look(renderer, (dip_camera){.position = {20.25 - 3 * step, 18.5},
                                           .anchor = {0.5F, 0.5F},
                                           .zoom = setting->zoom,
                                           .rotation_degrees = setting->rotation_degrees});
    if (step == 0 || step == 2)
        draw_canvas(world, 2 + step);
    for (int copy = 0; step == 1 && copy < world->copy_count; copy++) {
        ASSERT_OK(renderer, dip_sprite_set_position(renderer, world->sprites[copy],
                                                    in_copy(world, copy, 21.75, -5)));
        ASSERT_OK(renderer, dip_node_set_rotation(renderer, world->shapes[copy], 40));
    }
}

START_TEST(every_kind_of_content_equals_its_explicit_copies)
{
    static const Setting settings[] = {{"plain", 0, false, 1, 0},
                                       {"sorted by y", DIP_LAYER_Y_SORT, false, 1, 0},
                                       {"in free order", DIP_LAYER_FREE_ORDER, false, 1, 0},
                                       {"snapped", DIP_LAYER_SNAP, false, 1, 0},
                                       {"snapped between pixels", DIP_LAYER_SNAP, false, 1.5, 0},
                                       {"turned", DIP_LAYER_Y_SORT, false, 1.25, 30},
                                       {"composed", DIP_LAYER_Y_SORT, true, 1, 0},
                                       {"composed and snapped", DIP_LAYER_SNAP, true, 1.5, 0}};
    World worlds[] = {open_world(THIS_BACKEND, 1), open_world(THIS_BACKEND, COPIES)};
    for (const Setting *setting = settings; setting < settings + sizeof settings / sizeof *settings;
         setting++) {
        for (int step = 0; step < 4; step++) {
            Picture pictures[2];
            for (int w = 0; w < 2; w++) {
                take_step(&worlds[w], setting, step);
                pictures[w] = rig_render(worlds[w].renderer);
            }
            Difference difference = picture_difference(&pictures[0], &pictures[1]);
            ck_assert_msg(difference.pixels == 0 && !picture_is_blank(&pictures[0]),
                          "%s, step %d: %zu pixels differ, by %d at (%d, %d)", setting->name, step,
                          difference.pixels, difference.worst, difference.x, difference.y);
            picture_free(&pictures[0]);
            picture_free(&pictures[1]);
        }
        assert_same_picks(worlds, setting->name);
        for (int w = 0; w < 2; w++)
            ASSERT_OK(worlds[w].renderer, dip_layer_destroy(worlds[w].renderer, worlds[w].layer));
    }
    dip_renderer_destroy(worlds[0].renderer);
    dip_renderer_destroy(worlds[1].renderer);
}
END_TEST

START_TEST(each_axis_repeats_by_itself_however_far_the_camera_is)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 7, 3);
    dip_layer layer = dip_default_layer(renderer);
    mosaic_sprite(renderer, "RG", (dip_sprite_desc){0});
    ASSERT_OK(renderer, dip_layer_set_repeat(renderer, layer, (dip_point){3, 0}));
    ASSERT_SHOWS(renderer, "RG.RG.R|.......|.......");
    mosaic_look(renderer, (dip_camera){.position = {-3e8 + 1, 0}});
    ASSERT_SHOWS(renderer, "G.RG.RG|.......|.......");
    mosaic_look(renderer, (dip_camera){.position = {-1, 1e8}});
    ASSERT_OK(renderer, dip_layer_set_repeat(renderer, layer, (dip_point){0, 2}));
    ASSERT_SHOWS(renderer, ".RG....|.......|.RG....");
    ASSERT_OK(renderer, dip_layer_set_repeat(renderer, layer, (dip_point){0, 0}));
    ASSERT_SHOWS(renderer, ".......|.......|.......");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_endless_darkness_is_drawn_once)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 7, 1);
    ASSERT_OK(renderer, dip_set_clear_color(renderer, mosaic_color('W')));
    ASSERT_OK(renderer,
              dip_layer_set_repeat(renderer, dip_default_layer(renderer), (dip_point){3, 3}));
    must_exist(renderer, dip_darkness_create(renderer, NULL, NULL).id);
    assert_blended(renderer, 4, 0, OPAQUE(65, 65, 65), 1);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_change_repaints_its_own_cell_in_every_copy)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 384, 256);
    ASSERT_OK(renderer,
              dip_layer_set_repeat(renderer, dip_default_layer(renderer), (dip_point){128, 128}));
    dip_sprite sprite = mosaic_sprite(renderer, "R", (dip_sprite_desc){.position = {40, 40}});
    rig_paint(renderer);
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, (dip_point){50, 50}));
    ck_assert_uint_eq(rig_repaint(renderer), UINT64_C(6) * 32 * 32);
    Picture picture = picture_of_backbuffer(renderer);
    ck_assert_uint_eq(picture_count(&picture, mosaic_pixel('R')), 6);
    ck_assert_uint_eq(picture_at(&picture, 306, 178), mosaic_pixel('R'));
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}
END_TEST

static void count_warning(dip_log_level level, const char *message, void *count)
{
    *(int *)count += level == DIP_LOG_WARNING && strstr(message, "too many copies");
}

START_TEST(a_view_that_needs_too_many_copies_shows_none_and_warns_once)
{
    int warnings = 0;
    dip_renderer *renderer = rig_open_with(
        (dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP, .logical = {120, 120}},
                            .logger = {.write = count_warning, .user = &warnings}});
    dip_layer layer = dip_default_layer(renderer);
    mosaic_sprite(renderer, "R", (dip_sprite_desc){0});
    static const double periods[] = {1, 0.9, 1e-300, 1};
    for (int i = 0; i < 4; i++) {
        ASSERT_OK(renderer,
                  dip_layer_set_repeat(renderer, layer, (dip_point){periods[i], periods[i]}));
        Picture picture = rig_render(renderer);
        ck_assert_uint_eq(picture_count(&picture, mosaic_pixel(periods[i] == 1 ? 'R' : '.')),
                          (size_t)120 * 120);
        ck_assert_int_eq(warnings, i > 0);
        picture_free(&picture);
    }
    ck_assert_int_ne(dip_layer_set_repeat(renderer, layer, (dip_point){-1, 0}), DIP_OK);
    ASSERT_CONTAINS(dip_last_error(renderer)->message, "period");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, every_kind_of_content_equals_its_explicit_copies);
    ADD_ON_BOTH_BACKENDS(tests, each_axis_repeats_by_itself_however_far_the_camera_is);
    ADD_ON_BOTH_BACKENDS(tests, an_endless_darkness_is_drawn_once);
    tcase_add_test(tests, a_change_repaints_its_own_cell_in_every_copy);
    tcase_add_test(tests, a_view_that_needs_too_many_copies_shows_none_and_warns_once);
}
