/* A big mesh costs only the triangles near the pixels to be drawn, and looks the same for it. */
#include "core/base/ledger.h"
#include "core/base/renderer.h"
#include "support/random.h"
#include "support/rig.h"

#include <stdlib.h>

enum {
    SIDE = 160,
    STEP = 10,
    FRAMES_TO_INDEX = 6
};

/* The bits of a variant of the scene. */
enum {
    SHUFFLED = 1,
    TURNED = 2,
    OUTLIER = 4,
    VARIANTS = 8
};

typedef struct Field {
    Ledger ledger;
    dip_renderer *renderer;
    Random random;
    dip_vertex *vertices;
    dip_triangles triangles;
    dip_node mesh;
    dip_sprite mover;
} Field;

/* A grid of translucent triangles about the origin. Each overlaps its neighbours. */
static void scatter(Field *field, int variant, size_t size)
{
    Random *random = &field->random;
    dip_vertex *vertices = field->vertices;
    for (size_t i = 0; i < size * size; i++) {
        size_t place = variant & SHUFFLED ? (size_t)random_int(random, 0, (int32_t)i) : i;
        size_t row = i / size;
        for (size_t k = 0; k < 3; k++) {
            double x = (double)(i % size) - (double)size / 2 + (k == 1) * 1.5;
            double y = (double)row - (double)size / 2 + (k == 2) * 1.5;
            vertices[3 * i + k] = vertices[3 * place + k];
            vertices[3 * place + k] =
                (dip_vertex){.position = {(float)(STEP * x + random_real(random, -2, 2)),
                                          (float)(STEP * y + random_real(random, -2, 2))},
                             .color = {(uint8_t)random_bits(random), (uint8_t)i, 200, 150}};
        }
    }
    for (size_t k = 0; k < 3 && variant & OUTLIER; k++)
        vertices[k].position = (dip_vec2){9e8F, 9e8F};
}

static void open_field(Field *field, dip_backend backend, int variant, size_t size)
{
    *field =
        (Field){.random = {test_seed(7)}, .vertices = calloc(3 * size * size, sizeof(dip_vertex))};
    dip_renderer *renderer = field->renderer =
        rig_open_with((dip_renderer_desc){.config = {.backend = backend, .window = {SIDE, SIDE}},
                                          .allocator = ledger_allocator(&field->ledger)});
    scatter(field, variant, size);
    if (variant & TURNED)
        ASSERT_OK(renderer,
                  dip_view_set_camera(renderer, dip_default_view(renderer),
                                      &(dip_camera){.zoom = 1.3, .rotation_degrees = 40}));
    field->triangles =
        (dip_triangles){.vertices = field->vertices, .vertex_count = 3 * size * size};
    field->mesh.id = must_exist(renderer, dip_mesh_create(renderer, NULL, &field->triangles).id);
    field->mover =
        rig_sprite(renderer, (dip_sprite_desc){.texture = rig_solid_texture(renderer, 2, 2, 0)});
}

static void close_field(Field *field)
{
    dip_renderer_destroy(field->renderer);
    ck_assert_uint_eq(field->ledger.blocks, 0);
    free(field->vertices);
}

static uint64_t take_visits(dip_renderer *renderer)
{
    uint64_t visits = renderer->visits.members + renderer->visits.primitives;
    renderer->visits = (Visits){0};
    return visits;
}

static void move_and_paint(const Field *field, int frames)
{
    for (int i = 0; i < frames; i++) {
        ASSERT_OK(field->renderer,
                  dip_sprite_set_position(field->renderer, field->mover, (dip_point){16 + i, 80}));
        rig_paint(field->renderer);
    }
}

START_TEST(a_hundred_times_the_triangles_cost_about_the_same)
{
    for (int variant = 0; variant < VARIANTS; variant++) {
        uint64_t costs[2][3];
        for (int i = 0; i < 2; i++) {
            Field field;
            open_field(&field, THIS_BACKEND, variant, i ? 300 : 30);
            dip_renderer *renderer = field.renderer;
            move_and_paint(&field, FRAMES_TO_INDEX);
            take_visits(renderer);
            move_and_paint(&field, 1);
            costs[i][0] = take_visits(renderer);
            ASSERT_OK(renderer, dip_node_set_opacity(renderer, field.mesh, 0.5F));
            rig_paint(renderer);
            costs[i][1] = take_visits(renderer);
            dip_hit hit;
            ASSERT_OK(renderer, dip_pick(renderer, (dip_point){50, 50}, NULL, &hit));
            costs[i][2] = take_visits(renderer);
            close_field(&field);
        }
        for (int k = 0; k < 3; k++)
            ck_assert_msg(costs[1][k] < 4 * costs[0][k], "variant %d, cost %d: from %d to %d",
                          variant, k, (int)costs[0][k], (int)costs[1][k]);
    }
}
END_TEST

/* The canvas draws every triangle, in order. */
static void assert_looks_as_on_the_canvas(const Field *field, int variant)
{
    Field plain;
    open_field(&plain, DIP_BACKEND_BITMAP, variant, 2);
    ASSERT_OK(plain.renderer, dip_node_destroy(plain.renderer, plain.mesh));
    ASSERT_OK(plain.renderer, dip_canvas_begin(plain.renderer, (dip_layer){0}));
    ASSERT_OK(plain.renderer, dip_canvas_triangles(plain.renderer, &field->triangles));
    Picture expected = rig_render(plain.renderer);
    Picture got = rig_render(field->renderer);
    assert_pictures_match(&got, &expected, 0);
    picture_free(&got);
    picture_free(&expected);
    close_field(&plain);
}

START_TEST(the_picture_is_the_same_with_the_index_and_after_each_edit)
{
    Field field;
    open_field(&field, DIP_BACKEND_BITMAP, _i, 50);
    dip_renderer *renderer = field.renderer;
    for (int round = 0; round < 8; round++) {
        for (int i = 0; i < 2 * FRAMES_TO_INDEX; i++) {
            dip_point to = {random_real(&field.random, 0, SIDE),
                            random_real(&field.random, 0, SIDE)};
            ASSERT_OK(renderer, dip_sprite_set_position(renderer, field.mover, to));
            rig_paint(renderer);
        }
        assert_looks_as_on_the_canvas(&field, _i);
        for (int i = 0; i < (round % 4 < 2 ? 60 : 2000); i++) {
            dip_vertex *vertex = &field.vertices[random_int(&field.random, 3, 3 * 50 * 50 - 1)];
            vertex->color.b = (uint8_t)random_bits(&field.random);
            if (round % 2)
                vertex->position.x *= 0.8F;
        }
        ASSERT_OK(renderer, dip_mesh_set(renderer, field.mesh, &field.triangles));
        assert_looks_as_on_the_canvas(&field, _i);
    }
    close_field(&field);
}
END_TEST

START_TEST(a_mesh_that_keeps_changing_builds_no_index_and_repaints_what_changed)
{
    Field field;
    open_field(&field, DIP_BACKEND_BITMAP, 0, 100);
    move_and_paint(&field, 1);
    size_t requests = 0;
    for (int frame = 0; frame < 20; frame++) {
        field.vertices[(size_t)3 * (54 * 100 + 54)].position.x += 0.1F;
        ASSERT_OK(field.renderer, dip_mesh_set(field.renderer, field.mesh, &field.triangles));
        uint64_t pixels = rig_repaint(field.renderer);
        ck_assert_uint_eq(pixels, 1024);
        requests = frame == 3 ? field.ledger.requests : requests;
    }
    ck_assert_uint_eq(field.ledger.requests, requests);
    close_field(&field);
}
END_TEST

START_TEST(a_lack_of_memory_for_the_index_does_no_harm)
{
    Field field;
    open_field(&field, DIP_BACKEND_BITMAP, SHUFFLED, 50);
    dip_renderer *renderer = field.renderer;
    move_and_paint(&field, 2);
    dip_hit hit;
    ASSERT_OK(renderer, dip_pick(renderer, (dip_point){50, 50}, NULL, &hit));
    ledger_ration(&field.ledger, (size_t)_i, 1);
    for (int i = 0; i < FRAMES_TO_INDEX; i++)
        ASSERT_OK(renderer, dip_pick(renderer, (dip_point){50, 50}, NULL, &hit));
    ck_assert_uint_eq(field.ledger.refusals, 1);
    move_and_paint(&field, 2);
    assert_looks_as_on_the_canvas(&field, SHUFFLED);
    close_field(&field);
}
END_TEST

/* Paints until the mesh has had time to be indexed, and returns the visits of the idle frames. */
static uint64_t rest(const Field *field)
{
    rig_paint(field->renderer);
    take_visits(field->renderer);
    for (int i = 0; i < FRAMES_TO_INDEX; i++)
        rig_paint(field->renderer);
    return take_visits(field->renderer);
}

START_TEST(a_still_mesh_is_indexed_before_it_is_needed_but_not_after_each_of_many_moves)
{
    Field field;
    open_field(&field, DIP_BACKEND_BITMAP, SHUFFLED, 100);
    ck_assert_uint_ge(rest(&field), 10000);
    move_and_paint(&field, 1);
    ck_assert_uint_lt(take_visits(field.renderer), 500);
    for (int i = 0; i < 4; i++) {
        field.vertices[0].position.x += 1;
        ASSERT_OK(field.renderer, dip_mesh_set(field.renderer, field.mesh, &field.triangles));
        ck_assert_uint_lt(rest(&field), 500);
    }
    close_field(&field);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_hundred_times_the_triangles_cost_about_the_same);
    if (is_rerun_for_es())
        return;
    tcase_add_test(tests,
                   a_still_mesh_is_indexed_before_it_is_needed_but_not_after_each_of_many_moves);
    tcase_add_loop_test(tests, the_picture_is_the_same_with_the_index_and_after_each_edit, 0,
                        VARIANTS);
    tcase_add_test(tests, a_mesh_that_keeps_changing_builds_no_index_and_repaints_what_changed);
    tcase_add_loop_test(tests, a_lack_of_memory_for_the_index_does_no_harm, 0, 2);
}
