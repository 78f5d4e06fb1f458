/* Parents and children: what passes down, how they sort, and what is refused. */
#include "groups.h"

static const dip_node no_parent;

START_TEST(position_rotation_scale_tint_and_visibility_pass_down)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 64, 64);
    dip_node outer = add_group(renderer,
                               (dip_node_desc){.position = {40, 10},
                                               .rotation_degrees = 90,
                                               .tint = &(dip_color){255, 255, 0, 255}},
                               (dip_group_desc){0});
    dip_node inner = add_group(renderer,
                               (dip_node_desc){.parent = outer,
                                               .position = {10, 0},
                                               .scale = &(dip_vec2){2, 2},
                                               .tint = &(dip_color){0, 255, 255, 255}},
                               (dip_group_desc){0});
    add_block(renderer, inner, (dip_rect){1, 2, 4, 3}, PIXEL_WHITE);
    Picture picture = rig_render(renderer);
    ck_assert_uint_eq(picture_count(&picture, GREEN), 48);
    ck_assert(picture_at(&picture, 30, 22) == GREEN && picture_at(&picture, 35, 29) == GREEN);
    picture_free(&picture);

    dip_point point = {1, 2};
    ASSERT_OK(renderer, dip_node_convert(renderer, inner, no_parent, &point));
    ck_assert(point_equal(point, (dip_point){36, 22}));
    ASSERT_OK(renderer, dip_node_convert(renderer, no_parent, outer, &point));
    ck_assert(point_equal(point, (dip_point){12, 4}));
    dip_node_info info;
    ASSERT_OK(renderer, dip_node_get(renderer, outer, &info));
    ck_assert(info.bounds.x == 12 && info.bounds.y == 4 && info.bounds.width == 8 &&
              info.bounds.height == 6);

    ASSERT_OK(renderer, dip_node_set_visible(renderer, outer, false));
    ASSERT_PAINTS(renderer, 30, 22, BLACK, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_character_and_its_gun_sort_as_one)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 32, 32);
    ASSERT_OK(renderer,
              dip_layer_set_flags(renderer, dip_default_layer(renderer), DIP_LAYER_Y_SORT));
    dip_node hero = add_group(renderer, (dip_node_desc){.position = {0, 10}}, (dip_group_desc){0});
    dip_sprite gun = add_block(renderer, hero, (dip_rect){0, -5, 8, 20}, GREEN);
    add_block(renderer, hero, (dip_rect){0, 0, 16, 16}, RED);
    ASSERT_OK(renderer, dip_sprite_set_z(renderer, gun, 9));
    dip_sprite other = add_block(renderer, no_parent, (dip_rect){0, 12, 4, 16}, BLUE);
    ASSERT_PAINTS(renderer, 6, 14, GREEN, 0);
    ASSERT_PAINTS(renderer, 2, 14, BLUE, 0);
    ck_assert_uint_eq(pick_at(renderer, 2, 14).sprite.id, other.id);

    ASSERT_OK(renderer, dip_node_set_position(renderer, hero, (dip_point){0, 13}));
    ASSERT_PAINTS(renderer, 2, 14, GREEN, 0);
    dip_hit hit = pick_at(renderer, 2, 14);
    ck_assert(hit.sprite.id == gun.id && hit.parent.id == hero.id);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_canvas_sorts_among_sprites_by_its_depth)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 32, 32);
    ASSERT_OK(renderer,
              dip_layer_set_flags(renderer, dip_default_layer(renderer), DIP_LAYER_Y_SORT));
    add_block(renderer, no_parent, (dip_rect){0, 10, 16, 16}, RED);
    for (int y = 9; y <= 11; y++) {
        ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
        ASSERT_OK(renderer, dip_canvas_set_depth(renderer, 0, y));
        ASSERT_OK(renderer,
                  dip_canvas_rect(renderer, (dip_box){0, 0, 32, 32}, pixel_to_color(BLUE)));
        ASSERT_PAINTS(renderer, 5, 15, y < 10 ? RED : BLUE, 0);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

static void draw_lit(dip_renderer *renderer, void *user)
{
    (void)user;
    dip_script_draw(renderer, &(dip_draw_desc){.tags = "lit"});
}

START_TEST(tags_select_each_member_by_its_own_material)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 32, 32);
    dip_material lit = dip_material_create(renderer, &(dip_material_desc){.tags = "lit"});
    dip_node group = add_group(renderer, (dip_node_desc){0}, (dip_group_desc){.isolated = true});
    ASSERT_OK(renderer,
              dip_sprite_set_material(
                  renderer, add_block(renderer, group, (dip_rect){0, 0, 8, 8}, RED), lit));
    add_block(renderer, group, (dip_rect){0, 0, 8, 8}, GREEN);
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_begin_group(renderer, NULL));
    ASSERT_OK(renderer, dip_canvas_set_material(renderer, lit));
    ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){10, 0, 8, 8}, pixel_to_color(RED)));
    ASSERT_OK(renderer, dip_canvas_set_material(renderer, (dip_material){0}));
    ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){10, 0, 8, 8}, pixel_to_color(GREEN)));
    ASSERT_OK(renderer, dip_canvas_end_group(renderer));
    ASSERT_PAINTS(renderer, 4, 4, GREEN, 0);
    ASSERT_OK(renderer, dip_set_script(renderer, draw_lit, NULL));
    ASSERT_PAINTS(renderer, 4, 4, RED, 0);
    ASSERT_PAINTS(renderer, 14, 4, RED, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

static void draw_all_and_then_lit(dip_renderer *renderer, void *user)
{
    dip_script_draw(renderer, NULL);
    draw_lit(renderer, user);
}

/* Draws a group with a green bar, as a node if `node` is one and else on the canvas. */
static void show_pane(dip_renderer *renderer, dip_node node, const dip_group_desc *desc,
                      dip_material material)
{
    if (node.id) {
        ASSERT_OK(renderer, dip_group_set(renderer, node, desc));
        ASSERT_OK(renderer, dip_node_set_material(renderer, node, material));
        return;
    }
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_set_material(renderer, material));
    ASSERT_OK(renderer, dip_canvas_begin_group(renderer, desc));
    ASSERT_OK(renderer, dip_canvas_set_material(renderer, (dip_material){0}));
    ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){8, 0, 2, 32}, pixel_to_color(GREEN)));
    ASSERT_OK(renderer, dip_canvas_end_group(renderer));
}

START_TEST(only_a_draw_that_selects_a_group_lets_it_change_what_is_behind)
{
    const dip_group_desc descs[] = {{.backdrop_sigma = 4}, {.blend = DIP_BLEND_REPLACE}};
    for (size_t i = 0; i < 2 * COUNT_OF(descs); i++) {
        dip_renderer *renderer = rig_open(THIS_BACKEND, 96, 32);
        dip_material lit = dip_material_create(renderer, &(dip_material_desc){.tags = "lit"});
        dip_node node = no_parent;
        if (i % 2) {
            node = add_group(renderer, (dip_node_desc){0}, (dip_group_desc){0});
            add_block(renderer, node, (dip_rect){8, 0, 2, 32}, GREEN);
        }
        ASSERT_OK(renderer, dip_set_script(renderer, draw_all_and_then_lit, NULL));
        show_pane(renderer, node, &descs[i / 2], (dip_material){0});
        ASSERT_PAINTS(renderer, 8, 16, GREEN, 0);
        show_pane(renderer, node, &descs[i / 2], lit);
        ck_assert(!is_near(painted_at(renderer, 8, 16), GREEN, 100));
        show_pane(renderer, node, &descs[i / 2], (dip_material){0});
        ASSERT_PAINTS(renderer, 8, 16, GREEN, 0);
        dip_renderer_destroy(renderer);
    }
}
END_TEST

typedef struct TaggedScript {
    dip_texture aside; /* If it has an id, the script turns to this target between its draws. */
} TaggedScript;

static void draw_world_panel_and_text(dip_renderer *renderer, void *user)
{
    static const char *const tags[] = {"world", "panel", "text"};
    const TaggedScript *script = user;
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        ASSERT_OK(renderer, dip_script_use_view(renderer, dip_default_view(renderer)));
        ASSERT_OK(renderer, dip_script_draw(renderer, &(dip_draw_desc){.tags = tags[i]}));
        if (script->aside.id) {
            ASSERT_OK(renderer, dip_script_use_target(renderer, script->aside));
            ASSERT_OK(renderer, dip_script_use_target(renderer, (dip_texture){0}));
        }
    }
}

static dip_node add_tagged_bar(dip_renderer *renderer, dip_layer layer, const char *tags, double x,
                               Pixel color)
{
    dip_material material = dip_material_create(renderer, &(dip_material_desc){.tags = tags});
    return dip_shape_create(renderer, &(dip_node_desc){.layer = layer, .material = material},
                            &(dip_shape){.box = {x, 0, 2, 32}, .color = pixel_to_color(color)});
}

START_TEST(a_layer_changes_what_is_behind_it_in_the_first_draw_that_selects_from_it)
{
    const dip_group_desc descs[] = {{.backdrop_sigma = 4}, {.blend = DIP_BLEND_REPLACE}};
    for (size_t i = 0; i < 2 * COUNT_OF(descs); i++) {
        dip_renderer *renderer = rig_open(THIS_BACKEND, 96, 32);
        TaggedScript script = {0};
        if (i % 2)
            script.aside = dip_target_create(renderer, (dip_size){8, 8});
        dip_layer menu = dip_layer_create(renderer, &(dip_layer_desc){.order = 1});
        add_tagged_bar(renderer, (dip_layer){0}, "world", 8, GREEN);
        add_tagged_bar(renderer, (dip_layer){0}, "text", 28, GREEN);
        dip_node panel = add_tagged_bar(renderer, menu, "panel", 48, GREEN);
        add_tagged_bar(renderer, menu, "text", 68, GREEN);
        ASSERT_OK(renderer, dip_layer_compose(renderer, menu, &descs[i / 2]));
        ASSERT_OK(renderer, dip_set_script(renderer, draw_world_panel_and_text, &script));
        ck_assert(!is_near(painted_at(renderer, 8, 16), GREEN, 100));
        for (int32_t x = 28; x <= 68; x += 20)
            ASSERT_PAINTS(renderer, x, 16, GREEN, 0);

        ASSERT_OK(renderer, dip_node_destroy(renderer, panel));
        ck_assert(!is_near(painted_at(renderer, 28, 16), GREEN, 100));
        ASSERT_PAINTS(renderer, 68, 16, GREEN, 0);

        ASSERT_OK(renderer, dip_layer_compose(renderer, menu, NULL));
        ASSERT_OK(renderer, dip_view_compose(renderer, dip_default_view(renderer), &descs[i / 2]));
        ASSERT_PAINTS(renderer, 8, 16, GREEN, 0);
        ASSERT_PAINTS(renderer, 68, 16, GREEN, 0);
        dip_renderer_destroy(renderer);
    }
}
END_TEST

START_TEST(a_new_parent_can_keep_the_place)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 64, 64);
    dip_node parent = add_group(renderer,
                                (dip_node_desc){.position = {7, 9},
                                                .rotation_degrees = 25.F * (float)_i,
                                                .scale = &(dip_vec2){_i % 2 ? -2 : 2, 2}},
                                (dip_group_desc){0});
    dip_node child = add_group(
        renderer,
        (dip_node_desc){.position = {30, 20}, .rotation_degrees = 10, .scale = &(dip_vec2){3, 1}},
        (dip_group_desc){0});
    dip_point expected = {5, 8};
    ASSERT_OK(renderer, dip_node_convert(renderer, child, no_parent, &expected));
    for (int leaves = 0; leaves < 2; leaves++) {
        ASSERT_OK(renderer, dip_node_set_parent(renderer, child, leaves ? no_parent : parent,
                                                DIP_KEEP_PLACE));
        dip_point point = {5, 8};
        ASSERT_OK(renderer, dip_node_convert(renderer, child, no_parent, &point));
        ck_assert_double_lt(fabs(point.x - expected.x) + fabs(point.y - expected.y), 1e-4);
        dip_node_info info;
        ASSERT_OK(renderer, dip_node_get(renderer, child, &info));
        ck_assert_uint_eq(info.parent.id, leaves ? 0 : parent.id);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_cycle_too_deep_a_nesting_and_a_wrong_parent_are_refused)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 32, 32);
    dip_node chain[DIP_MAX_GROUP_DEPTH];
    for (size_t i = 0; i < COUNT_OF(chain); i++)
        chain[i] = add_group(renderer, (dip_node_desc){.parent = i ? chain[i - 1] : no_parent},
                             (dip_group_desc){.isolated = true});
    dip_node last = chain[COUNT_OF(chain) - 1];
    dip_sprite sprite = add_block(renderer, last, (dip_rect){0, 0, 8, 8}, RED);
    ASSERT_PAINTS(renderer, 4, 4, RED, 0);
    ck_assert_uint_eq(dip_group_create(renderer, &(dip_node_desc){.parent = last}, NULL).id, 0);
    assert_refused(renderer, dip_last_error(renderer)->code, DIP_ERROR_LIMIT, "32");
    assert_refused(renderer,
                   dip_node_set_parent(renderer, chain[0],
                                       add_group(renderer, (dip_node_desc){0}, (dip_group_desc){0}),
                                       DIP_KEEP_VALUES),
                   DIP_ERROR_LIMIT, "32");
    assert_refused(renderer, dip_node_set_parent(renderer, chain[3], chain[7], DIP_KEEP_VALUES),
                   DIP_ERROR_ARGUMENT, "inside it");
    assert_refused(renderer, dip_node_set_parent(renderer, last, last, DIP_KEEP_VALUES),
                   DIP_ERROR_ARGUMENT, "itself");
    dip_node shape = dip_shape_create(renderer, NULL, &(dip_shape){.box = {0, 0, 1, 1}});
    assert_refused(renderer, dip_sprite_set_parent(renderer, sprite, shape, DIP_KEEP_VALUES),
                   DIP_ERROR_ARGUMENT, "not a group");
    ASSERT_PAINTS(renderer, 4, 4, RED, 0);

    ASSERT_OK(renderer, dip_node_destroy(renderer, chain[1]));
    ck_assert(!dip_sprite_exists(renderer, sprite) && !dip_node_exists(renderer, last) &&
              dip_node_exists(renderer, chain[0]));
    ASSERT_PAINTS(renderer, 4, 4, BLACK, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_followed_child_keeps_its_place_on_the_screen)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 32, 32);
    dip_view view = dip_default_view(renderer);
    ASSERT_OK(renderer,
              dip_layer_set_flags(renderer, dip_default_layer(renderer), _i ? DIP_LAYER_SNAP : 0));
    ASSERT_OK(renderer, dip_view_set_camera(renderer, view, &(dip_camera){.anchor = {0.5F, 0.5F}}));
    dip_node ship = add_group(renderer, (dip_node_desc){0}, (dip_group_desc){0});
    dip_sprite pilot = add_block(renderer, ship, (dip_rect){0, 0, 1, 1}, RED);
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, pilot, (dip_point){40.4, 7.3}));
    ASSERT_OK(renderer, dip_view_follow(renderer, view, &(dip_follow){.sprite = pilot}));
    for (int frame = 0; frame < 12; frame++) {
        ASSERT_OK(renderer,
                  dip_node_set_position(renderer, ship, (dip_point){frame * 3.3, frame * 0.7}));
        ASSERT_PAINTS(renderer, 16, 16, RED, 0);
    }
    ASSERT_OK(renderer,
              dip_view_follow(renderer, view, &(dip_follow){.node = ship, .offset = {40, 7}}));
    ck_assert_uint_eq(pick_at(renderer, 16, 16).sprite.id, pilot.id);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, position_rotation_scale_tint_and_visibility_pass_down);
    ADD_ON_BOTH_BACKENDS(tests, a_character_and_its_gun_sort_as_one);
    ADD_ON_BOTH_BACKENDS(tests, the_canvas_sorts_among_sprites_by_its_depth);
    ADD_ON_BOTH_BACKENDS(tests, tags_select_each_member_by_its_own_material);
    ADD_ON_BOTH_BACKENDS(tests, only_a_draw_that_selects_a_group_lets_it_change_what_is_behind);
    ADD_ON_BOTH_BACKENDS(tests,
                         a_layer_changes_what_is_behind_it_in_the_first_draw_that_selects_from_it);
    tcase_add_loop_test(tests, a_new_parent_can_keep_the_place, 0, 15);
    tcase_add_test(tests, a_cycle_too_deep_a_nesting_and_a_wrong_parent_are_refused);
    tcase_add_loop_test(tests, a_followed_child_keeps_its_place_on_the_screen, 0, 2);
}
