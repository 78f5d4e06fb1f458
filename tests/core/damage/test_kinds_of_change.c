/* Large changes that touch little: a layer, a clip, a pan beside a minimap, and a texel. */
#include "support/rig.h"

#include "core/base/renderer.h"

enum {
    WIDTH = 640,
    HEIGHT = 480,
    CELL = 32 * 32
};

static dip_renderer *open_screen(void)
{
    return rig_open(DIP_BACKEND_BITMAP, WIDTH, HEIGHT);
}

static void settle(dip_renderer *renderer)
{
    for (int i = 0; i < 8; i++)
        rig_paint(renderer);
}

START_TEST(a_layer_that_comes_or_goes_costs_its_content)
{
    dip_renderer *renderer = open_screen();
    dip_texture texture = rig_solid_texture(renderer, 20, 20, OPAQUE(9, 9, 9));
    rig_sprite(renderer, (dip_sprite_desc){.texture = texture, .position = {300, 300}});
    settle(renderer);
    dip_layer layer = dip_layer_create(renderer, &(dip_layer_desc){.order = -1});
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    rig_sprite(renderer, (dip_sprite_desc){.texture = texture, .layer = layer, .position = {4, 4}});
    ck_assert_uint_eq(rig_repaint(renderer), CELL);
    ASSERT_OK(renderer, dip_layer_set_order(renderer, layer, 1));
    ck_assert_uint_eq(rig_repaint(renderer), CELL);
    ASSERT_OK(renderer, dip_layer_destroy(renderer, layer));
    ck_assert_uint_eq(rig_repaint(renderer), CELL);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_large_node_that_scrolls_in_a_small_clip_costs_the_clip)
{
    dip_renderer *renderer = open_screen();
    dip_panel page = {.texture = rig_solid_texture(renderer, 8, 8, OPAQUE(9, 9, 9)),
                      .box = {0, 0, 3000, 3000}};
    dip_node node =
        dip_panel_create(renderer, &(dip_node_desc){.clip = &(dip_rect){64, 64, 96, 64}}, &page);
    settle(renderer);
    ASSERT_OK(renderer, dip_node_set_position(renderer, node, (dip_point){0, -1}));
    ck_assert_uint_eq(rig_repaint(renderer), 6 * CELL);
    dip_renderer_destroy(renderer);
}
END_TEST

static void add_map(dip_renderer *renderer)
{
    enum {
        SIDE = 128
    };
    Pixel texels[16 * 16];
    for (uint32_t i = 0; i < 16 * 16; i++)
        texels[i] = OPAQUE(i, 255 - i, 7);
    dip_atlas_desc art = {
        .grid = {.texture = rig_texture(renderer, 16, 16, texels), .size = {8, 8}}};
    dip_node map = dip_tilemap_create(
        renderer, NULL,
        &(dip_tilemap_desc){.atlas = dip_atlas_create(renderer, &art), .grid.cell = {8, 8}});
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, map, (dip_cell){i % SIDE, i / SIDE},
                                                 1 + (uint32_t)i % 3));
}

START_TEST(a_pan_leaves_a_still_opaque_minimap_alone)
{
    dip_renderer *renderers[] = {
        open_screen(), rig_open_with((dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP,
                                                                    .window = {WIDTH, HEIGHT},
                                                                    .full_redraw = true}})};
    Picture pictures[2];
    uint64_t primitives[2];
    for (int i = 0; i < 2; i++) {
        dip_renderer *renderer = renderers[i];
        add_map(renderer);
        dip_view_desc minimap = {.viewport = &(dip_rect){64, 64, 256, 256},
                                 .camera.zoom = 0.75,
                                 .background = {0, 0, 0, 255}};
        must_exist(renderer, dip_view_create(renderer, &minimap).id);
        settle(renderer);
        ASSERT_OK(renderer, dip_view_set_camera(renderer, dip_default_view(renderer),
                                                &(dip_camera){.position = {3, 0}}));
        uint64_t before = renderer->visits.primitives;
        pictures[i] = rig_render(renderer);
        primitives[i] = renderer->visits.primitives - before;
        dip_renderer_destroy(renderer);
    }
    ck_assert_mem_eq(pictures[0].pixels, pictures[1].pixels, sizeof(Pixel) * WIDTH * HEIGHT);
    ck_assert_uint_lt(primitives[0], primitives[1] / 4);
    picture_free(&pictures[0]);
    picture_free(&pictures[1]);
}
END_TEST

START_TEST(a_texel_costs_the_pixels_that_show_it)
{
    dip_renderer *renderer = open_screen();
    dip_texture wall = rig_solid_texture(renderer, WIDTH, HEIGHT, OPAQUE(9, 9, 9));
    rig_sprite(renderer, (dip_sprite_desc){.texture = wall});
    settle(renderer);
    Pixel texel = OPAQUE(200, 0, 0);
    ASSERT_OK(renderer, dip_texture_update(renderer, wall, 80, 80,
                                           &(dip_image){.size = {1, 1}, .pixels = &texel}));
    ck_assert_uint_eq(rig_repaint(renderer), CELL);
    dip_renderer_destroy(renderer);
}
END_TEST

typedef struct Mover {
    dip_sprite sprite;
    int32_t frames;
    uint64_t entries; /* Registered from the tenth frame to the twentieth. */
} Mover;

static bool add_crowd(dip_renderer *renderer, void *user)
{
    Mover *mover = user;
    dip_texture texture = rig_solid_texture(renderer, 4, 4, OPAQUE(9, 9, 9));
    for (int i = 0; i < 1000; i++)
        rig_sprite(renderer,
                   (dip_sprite_desc){.texture = texture, .position = {200 + i % 400, 200}});
    mover->sprite = rig_sprite(renderer, (dip_sprite_desc){.texture = texture});
    return true;
}

static void move(dip_renderer *renderer, void *user)
{
    Mover *mover = user;
    dip_sprite_set_position(renderer, mover->sprite, (dip_point){8 + ++mover->frames % 2, 8});
    if (mover->frames == 10 || mover->frames == 20)
        mover->entries = dip_get_stats(renderer)->entries_registered - mover->entries;
}

START_TEST(the_threaded_loop_records_only_what_has_changed)
{
    Mover mover = {0};
    dip_app_desc app = {.config = {.backend = DIP_BACKEND_BITMAP,
                                   .window = {WIDTH, HEIGHT},
                                   .headless = true,
                                   .frames = 24,
                                   .loop = DIP_LOOP_THREADED},
                        .init = add_crowd,
                        .frame = move,
                        .user = &mover};
    ck_assert_int_eq(dip_run(&app, 0, NULL), 0);
    ck_assert_uint_eq(mover.entries, 10);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_layer_that_comes_or_goes_costs_its_content);
    tcase_add_test(tests, a_large_node_that_scrolls_in_a_small_clip_costs_the_clip);
    tcase_add_test(tests, a_pan_leaves_a_still_opaque_minimap_alone);
    tcase_add_test(tests, a_texel_costs_the_pixels_that_show_it);
    tcase_add_test(tests, the_threaded_loop_records_only_what_has_changed);
}
