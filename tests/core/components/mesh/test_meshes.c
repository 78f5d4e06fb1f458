/* Meshes, and what they share with every node. */
#include "support/mosaic.h"
#include "support/random.h"

#include <math.h>

static const uint16_t two_triangles[] = {0, 1, 2, 1, 2, 3};

/* A white rectangle from the origin. */
static dip_triangles rectangle(dip_vertex corners[4], float width, float height)
{
    for (int i = 0; i < 4; i++) {
        dip_vec2 uv = {i & 1 ? 1.0F : 0.0F, i & 2 ? 1.0F : 0.0F};
        corners[i] = (dip_vertex){{uv.x * width, uv.y * height}, uv, {255, 255, 255, 255}};
    }
    return (dip_triangles){
        .vertices = corners, .vertex_count = 4, .short_indices = two_triangles, .index_count = 6};
}

static dip_node add_mesh(dip_renderer *renderer, dip_node_desc desc, dip_triangles triangles)
{
    return (dip_node){must_exist(renderer, dip_mesh_create(renderer, &desc, &triangles).id)};
}

START_TEST(a_mesh_shows_its_frame_and_is_placed_like_a_sprite)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 4, 2);
    dip_vertex corners[4];
    dip_triangles triangles = rectangle(corners, 2, 2);
    triangles.texture = mosaic_texture(renderer, "MRG|MBW");
    triangles.frame = (dip_rect){1, 0, 2, 2};
    dip_node mesh = add_mesh(renderer, (dip_node_desc){.position = {2, 0}, .user = 7}, triangles);
    ASSERT_SHOWS(renderer, "..RG|..BW");
    ASSERT_OK(renderer, dip_node_set_rotation(renderer, mesh, 90));
    ASSERT_SHOWS(renderer, "BR..|WG..");
    ASSERT_OK(renderer, dip_node_set_scale(renderer, mesh, (dip_vec2){1, -1}));
    ASSERT_OK(renderer, dip_node_set_clip(renderer, mesh, &(dip_rect){0, 1, 4, 1}));
    ASSERT_OK(renderer, dip_node_set_tint(renderer, mesh, mosaic_color('Y')));
    ASSERT_SHOWS(renderer, "....|..GY");

    dip_hit hit;
    ASSERT_OK(renderer, dip_pick(renderer, (dip_point){2.5, 1.5},
                                 &(dip_pick_desc){.mode = DIP_PICK_ALPHA}, &hit));
    ck_assert(hit.node.id == mesh.id && hit.user == 7);
    ASSERT_OK(renderer, dip_node_set_user(renderer, mesh, 8));
    ASSERT_OK(renderer, dip_pick(renderer, (dip_point){2.5, 1.5}, NULL, &hit));
    ck_assert_uint_eq(hit.user, 8);
    ASSERT_OK(renderer, dip_pick(renderer, (dip_point){2.5, 0.5}, NULL, &hit));
    ck_assert(!hit.found);
    dip_node_info info;
    ASSERT_OK(renderer, dip_node_get(renderer, mesh, &info));
    ck_assert(info.clipped && info.rotation_degrees == 90 && info.bounds.width == 2);
    ASSERT_OK(renderer, dip_node_destroy(renderer, mesh));
    ck_assert(!dip_node_exists(renderer, mesh));
    ASSERT_SHOWS(renderer, "....|....");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(vertex_colours_are_interpolated_to_pixel_centres)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 4, 1);
    dip_vertex corners[4];
    dip_triangles triangles = rectangle(corners, 4, 1);
    for (int i = 0; i < 4; i++)
        corners[i].color = i & 1 ? (dip_color){0, 80, 0, 255} : (dip_color){240, 0, 0, 255};
    add_mesh(renderer, (dip_node_desc){0}, triangles);
    for (int32_t x = 0; x < 4; x++)
        assert_blended(renderer, x, 0, OPAQUE(210 - 60 * x, 10 + 20 * x, 0), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

enum {
    NET = 9,
    NET_CORNERS = 6 * (NET - 1) * (NET - 1)
};

START_TEST(triangles_that_share_edges_cover_each_pixel_exactly_once)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 64, 64);
    dip_material add = mosaic_material(renderer, (dip_material_desc){.blend = DIP_BLEND_ADD});
    dip_node mesh = add_mesh(renderer, (dip_node_desc){.material = add, .position = {32, 32}},
                             (dip_triangles){0});
    uint32_t indices[NET_CORNERS];
    for (uint32_t i = 0; i < NET_CORNERS; i++)
        indices[i] =
            i / 6 + i / 6 / (NET - 1) + two_triangles[i % 6] % 2 + two_triangles[i % 6] / 2 * NET;

    Random random = {test_seed(31)};
    for (int round = 0; round < 60; round++) {
        /* On half pixels, many edges pass through pixel centres. */
        dip_vertex net[NET * NET];
        for (int i = 0; i < NET * NET; i++) {
            int32_t x = 32 * (i % NET - NET / 2) + random_int(&random, -5, 5);
            int32_t y = 32 * (i / NET - NET / 2) + random_int(&random, -5, 5);
            net[i] =
                (dip_vertex){.position = {(float)x / 2, (float)y / 2}, .color = {100, 0, 0, 255}};
        }
        dip_triangles triangles = {.vertices = net,
                                   .vertex_count = NET * NET,
                                   .indices = indices,
                                   .index_count = NET_CORNERS};
        float scale = round % 3 == 2 ? (float)pow(10, random_real(&random, 0, 5)) : 1;
        ASSERT_OK(renderer, dip_mesh_set(renderer, mesh, &triangles));
        ASSERT_OK(renderer, dip_node_set_scale(renderer, mesh, (dip_vec2){scale, scale}));
        ASSERT_OK(renderer,
                  dip_node_set_rotation(renderer, mesh,
                                        round % 3 ? (float)random_real(&random, 0, 360) : 0));
        Picture picture = rig_render(renderer);
        ck_assert_uint_eq(picture_count(&picture, OPAQUE(100, 0, 0)), 64 * 64);
        picture_free(&picture);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(meshes_of_one_texture_are_one_draw_and_the_same_triangles_repaint_nothing)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 128, 128);
    dip_vertex corners[4];
    dip_triangles triangles = rectangle(corners, 9, 9);
    dip_node mesh = add_mesh(renderer, (dip_node_desc){.position = {4, 4}}, triangles);
    add_mesh(renderer, (dip_node_desc){.position = {99, 99}, .clip = &(dip_rect){0, 0, 102, 102}},
             triangles);
    rig_paint(renderer);
    ck_assert_uint_eq(dip_get_stats(renderer)->draw_calls, 1);
    ASSERT_OK(renderer, dip_mesh_set(renderer, mesh, &triangles));
    ASSERT_OK(renderer, dip_node_set_position(renderer, mesh, (dip_point){4, 4}));
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    corners[3].color.r = 0;
    ASSERT_OK(renderer, dip_mesh_set(renderer, mesh, &triangles));
    ck_assert_uint_eq(rig_repaint(renderer), 32 * 32);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(bad_triangles_are_refused_and_the_old_ones_stay)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 2, 1);
    dip_vertex corners[4];
    dip_node mesh = add_mesh(renderer, (dip_node_desc){0}, rectangle(corners, 1, 1));
    dip_triangles bad = rectangle(corners, 2, 1);
    bad.vertex_count = 3;
    assert_refused(renderer, dip_mesh_set(renderer, mesh, &bad), DIP_ERROR_ARGUMENT,
                   "index 5 is 3, but there are 3 vertices");
    bad.index_count = 4;
    assert_refused(renderer, dip_mesh_set(renderer, mesh, &bad), DIP_ERROR_ARGUMENT,
                   "multiple of three");
    bad.index_count = DIP_MAX_VERTICES + 2;
    assert_refused(renderer, dip_mesh_set(renderer, mesh, &bad), DIP_ERROR_LIMIT, "indices");
    bad = rectangle(corners, 2, 1);
    corners[2].uv.x = NAN;
    assert_refused(renderer, dip_mesh_set(renderer, mesh, &bad), DIP_ERROR_ARGUMENT, "vertex 2");
    assert_refused(renderer, dip_mesh_set(renderer, mesh, NULL), DIP_ERROR_ARGUMENT, "NULL");
    ASSERT_SHOWS(renderer, "W.");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_mesh_shows_its_frame_and_is_placed_like_a_sprite);
    ADD_ON_BOTH_BACKENDS(tests, vertex_colours_are_interpolated_to_pixel_centres);
    ADD_ON_BOTH_BACKENDS(tests, triangles_that_share_edges_cover_each_pixel_exactly_once);
    tcase_add_test(tests,
                   meshes_of_one_texture_are_one_draw_and_the_same_triangles_repaint_nothing);
    tcase_add_test(tests, bad_triangles_are_refused_and_the_old_ones_stay);
}
