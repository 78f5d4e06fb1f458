/* What groups cost, as the counters show it. */
#include "groups.h"

#include "core/base/ledger.h"
#include "core/base/renderer.h"
#include "core/record/compose/offscreens.h"
#include "core/scene/scene.h"

static const dip_node no_parent;
static const dip_effect shadow = {DIP_EFFECT_SHADOW, .sigma = 4, .color = {0, 0, 0, 128},
                                  .offset = {0, 4}};
static const dip_shape card_shape = {.box = {0, 0, 400, 300}, .radius = 16};
static const dip_group_desc card_desc = {
    .clip = &card_shape, .effects = &shadow, .effect_count = 1};

static uint64_t compose(dip_renderer *renderer)
{
    uint64_t before = dip_get_stats(renderer)->pixels_composed;
    rig_paint(renderer);
    return dip_get_stats(renderer)->pixels_composed - before;
}

static dip_node add_card(dip_renderer *renderer, dip_point position)
{
    dip_node card = add_group(renderer, (dip_node_desc){.position = position}, card_desc);
    add_block(renderer, card, (dip_rect){0, 0, 400, 300}, PIXEL_WHITE);
    return card;
}

START_TEST(a_caret_in_a_shadowed_card_repaints_its_cells_and_the_reach)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 640, 480);
    dip_sprite caret = add_block(renderer, add_card(renderer, (dip_point){100, 100}),
                                 (dip_rect){139, 130, 2, 16}, RED);
    rig_paint(renderer);
    for (int blink = 0; blink < 6; blink++) {
        ASSERT_OK(renderer, dip_sprite_set_visible(renderer, caret, blink % 2));
        uint64_t repainted = dip_get_stats(renderer)->pixels_repainted;
        ck_assert_uint_le(compose(renderer), 160 * 160);
        ck_assert_uint_le(dip_get_stats(renderer)->pixels_repainted - repainted, 96 * 96);
        ASSERT_PAINTS(renderer, 240, 235, blink % 2 ? RED : PIXEL_WHITE, 0);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_caret_over_a_backdrop_repaints_only_twice_the_reach_about_it)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 640, 480);
    dip_node glass = add_group(renderer, (dip_node_desc){0}, (dip_group_desc){.backdrop_sigma = 6});
    dip_sprite caret = add_block(renderer, glass, (dip_rect){300, 230, 2, 16}, RED);
    rig_paint(renderer);
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    ASSERT_OK(renderer, dip_sprite_set_visible(renderer, caret, false));
    ck_assert_uint_le(rig_repaint(renderer), 160 * 160);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_group_that_moves_by_whole_pixels_or_fades_is_not_drawn_again)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 640, 480);
    dip_node card = add_card(renderer, (dip_point){-200.3, 50});
    dip_texture texture = rig_solid_texture(renderer, 1, 1, RED);
    rig_sprite(renderer,
               (dip_sprite_desc){.texture = texture, .parent = card, .position = {100, 100}});
    ck_assert_uint_gt(compose(renderer), 400 * 300);
    for (int frame = 1; frame <= 30; frame++) {
        ASSERT_OK(renderer, dip_node_set_position(renderer, card,
                                                  (dip_point){-200.3 + 17 * frame, 50 + frame}));
        ASSERT_OK(renderer, dip_node_set_opacity(renderer, card, (float)frame / 30));
        ck_assert_uint_eq(compose(renderer), 0);
    }
    ASSERT_OK(renderer, dip_node_set_position(renderer, card, (dip_point){0, 0}));
    ck_assert_uint_gt(compose(renderer), 0);
    ASSERT_OK(renderer, dip_node_set_position(renderer, card, (dip_point){200, 100}));
    ck_assert_uint_eq(compose(renderer), 0);

    Pixel blue = BLUE;
    ASSERT_OK(renderer, dip_texture_update(renderer, texture, 0, 0,
                                           &(dip_image){.size = {1, 1}, .pixels = &blue}));
    ASSERT_PAINTS(renderer, 300, 200, BLUE, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(so_is_a_group_on_the_canvas)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 640, 480);
    for (int frame = 0; frame < 10; frame++) {
        ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
        ASSERT_OK(renderer, dip_canvas_translate(renderer, 10 * frame, 3));
        ASSERT_OK(renderer, dip_canvas_begin_group(renderer, &card_desc));
        ASSERT_OK(renderer, dip_canvas_rect(renderer, card_shape.box,
                                            pixel_to_color(frame < 5 ? RED : BLUE)));
        ASSERT_OK(renderer, dip_canvas_end_group(renderer));
        ck_assert_int_eq(compose(renderer) > 0, frame % 5 == 0);
        ASSERT_PAINTS(renderer, 200, 100, frame < 5 ? RED : BLUE, 0);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(kept_pictures_stay_within_the_budget_and_a_steady_frame_allocates_nothing)
{
    Ledger ledger = {0};
    dip_renderer *renderer =
        rig_open_with((dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP,
                                                     .window = {640, 480},
                                                     .full_redraw = true,
                                                     .cache_kib = 2048},
                                          .allocator = ledger_allocator(&ledger)});
    dip_node all = add_group(renderer, (dip_node_desc){0}, (dip_group_desc){0});
    for (int i = 0; i < 12; i++)
        ASSERT_OK(renderer,
                  dip_node_set_parent(renderer, add_card(renderer, (dip_point){10 * i, 10 * i}),
                                      all, DIP_KEEP_VALUES));
    uint64_t first = compose(renderer);
    for (int frame = 0; frame < 8; frame++)
        rig_paint(renderer);
    size_t requests = ledger.requests;
    size_t bytes = ledger.bytes;
    uint64_t steady = compose(renderer);
    ck_assert(steady > 0 && steady < first);
    ck_assert_uint_eq(ledger.requests, requests);
    ck_assert_uint_le(renderer->offscreens->kept_bytes, (size_t)2048 << 10);

    ASSERT_OK(renderer, dip_node_set_visible(renderer, all, false));
    for (int frame = 0; frame < 2 * CACHE_MEMORY_FRAMES; frame++)
        rig_paint(renderer);
    ck_assert_uint_lt(ledger.bytes, bytes - ((size_t)4096 << 10));
    ck_assert(!renderer->offscreens->spare && renderer->offscreens->kept_bytes == 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(still_groups_off_screen_cost_nothing_and_plain_ones_share_a_draw_call)
{
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){
        .config = {.backend = DIP_BACKEND_BITMAP, .window = {64, 64}, .full_redraw = true}});
    dip_texture texture = rig_solid_texture(renderer, 4, 4, RED);
    for (int i = 0; i < 3000; i++) {
        bool is_shown = i < 10;
        dip_node group =
            add_group(renderer, (dip_node_desc){.position = {is_shown ? 5 * i : 1000 + 9 * i, 0}},
                      is_shown ? (dip_group_desc){0} : card_desc);
        for (int part = 0; part < 5; part++)
            rig_sprite(renderer, (dip_sprite_desc){
                                     .texture = texture, .parent = group, .position = {0, part}});
    }
    for (int frame = 0; frame < 8; frame++)
        rig_paint(renderer);
    Visits before = renderer->visits;
    uint64_t draw_calls = dip_get_stats(renderer)->draw_calls;
    ck_assert_uint_eq(compose(renderer), 0);
    ck_assert_uint_le(renderer->visits.members - before.members, 120);
    ck_assert_uint_le(renderer->visits.tree_nodes - before.tree_nodes, 60);
    ck_assert_uint_eq(dip_get_stats(renderer)->draw_calls - draw_calls, 1);
    ck_assert_ptr_null(renderer->scene->active_groups);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(moving_a_plain_group_repaints_its_children_and_not_its_bounds)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 640, 480);
    dip_node group = add_group(renderer, (dip_node_desc){0}, (dip_group_desc){0});
    add_block(renderer, group, (dip_rect){8, 8, 4, 4}, RED);
    add_block(renderer, group, (dip_rect){584, 424, 4, 4}, RED);
    add_block(renderer, no_parent, (dip_rect){300, 200, 4, 4}, RED);
    rig_paint(renderer);
    ASSERT_OK(renderer, dip_node_set_position(renderer, group, (dip_point){3, 3}));
    ck_assert_uint_eq(rig_repaint(renderer), 2 * 32 * 32);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_kept_picture_is_drawn_again_when_smooth_edges_are_switched)
{
    Picture pictures[2];
    for (int was_kept = 0; was_kept < 2; was_kept++) {
        dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 40, 40);
        dip_node group = dip_group_create(renderer, NULL, &(dip_group_desc){.isolated = true});
        rig_sprite(renderer,
                   (dip_sprite_desc){.texture = rig_solid_texture(renderer, 16, 16, PIXEL_WHITE),
                                     .parent = group,
                                     .position = {20, 5},
                                     .rotation_degrees = 30});
        for (int i = 0; i < 3 * was_kept; i++)
            rig_paint(renderer);
        ASSERT_OK(renderer,
                  dip_material_set_smooth_edges(renderer, dip_default_material(renderer), true));
        pictures[was_kept] = rig_render(renderer);
        dip_renderer_destroy(renderer);
    }
    ck_assert(!picture_is_blank(&pictures[0]));
    ck_assert_uint_eq(picture_difference(&pictures[0], &pictures[1]).pixels, 0);
    picture_free(&pictures[0]);
    picture_free(&pictures[1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_kept_picture_is_drawn_again_when_smooth_edges_are_switched);
    tcase_add_test(tests, a_caret_in_a_shadowed_card_repaints_its_cells_and_the_reach);
    tcase_add_test(tests, a_caret_over_a_backdrop_repaints_only_twice_the_reach_about_it);
    ADD_ON_BOTH_BACKENDS(tests, a_group_that_moves_by_whole_pixels_or_fades_is_not_drawn_again);
    ADD_ON_BOTH_BACKENDS(tests, so_is_a_group_on_the_canvas);
    tcase_add_test(tests,
                   kept_pictures_stay_within_the_budget_and_a_steady_frame_allocates_nothing);
    tcase_add_test(tests, still_groups_off_screen_cost_nothing_and_plain_ones_share_a_draw_call);
    tcase_add_test(tests, moving_a_plain_group_repaints_its_children_and_not_its_bounds);
}
