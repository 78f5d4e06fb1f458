/* How much memory a scene holds, and when it asks for more. */
#include "core/base/ledger.h"
#include "support/mosaic.h"
#include "support/random.h"

enum {
    SIDE = 256,
    ACTORS = 300,
    PERIOD = 24 /* Frames until the animation repeats. */
};

static dip_renderer *open_with(Ledger *ledger, dip_backend backend)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){
        .config = {.backend = backend, .logical = {SIDE, SIDE}, .window = {400, 300}, .threads = 3},
        .allocator = ledger_allocator(ledger),
    });
    ASSERT_OK(renderer, dip_open_headless(renderer));
    return renderer;
}

static void close_with(const Ledger *ledger, dip_renderer *renderer)
{
    dip_renderer_destroy(renderer);
    ck_assert_uint_eq(ledger->blocks, 0);
}

/* In turn, nothing changes, a few sprites do, all do, and the camera moves. */
static void animate(dip_renderer *renderer, const dip_sprite *actors, dip_texture texture,
                    int32_t frame)
{
    Random random = {(uint64_t)frame + 1};
    int32_t phase = frame / (PERIOD / 4);
    for (int32_t i = 0; i < (int32_t[]){0, 5, ACTORS, 0}[phase]; i++) {
        dip_point position = {random_real(&random, 0, SIDE), 0};
        position.y = random_real(&random, 0, SIDE);
        ASSERT_OK(renderer, dip_sprite_set_position(renderer, actors[i], position));
        ASSERT_OK(renderer, dip_sprite_set_rotation(renderer, actors[i], (float)(frame * i)));
        ASSERT_OK(renderer, dip_sprite_set_visible(renderer, actors[i], !one_in(&random, 9)));
    }
    if (phase == 1) {
        dip_image texel = {.size = {1, 1}, .pixels = &(Pixel){random_bits(&random)}};
        ASSERT_OK(renderer, dip_texture_update(renderer, texture, 1, 1, &texel));
        ASSERT_OK(renderer,
                  dip_sprite_destroy(renderer,
                                     rig_sprite(renderer, (dip_sprite_desc){.texture = texture})));
    }
    if (phase == 3)
        mosaic_look(renderer, (dip_camera){.position = {frame, 0}});
    rig_paint(renderer);
    ASSERT_OK(renderer, dip_pick(renderer, (dip_point){99, 99},
                                 &(dip_pick_desc){.mode = DIP_PICK_ALPHA}, &(dip_hit){0}));
}

START_TEST(a_steady_frame_allocates_nothing)
{
    Ledger ledger = {0};
    dip_renderer *renderer = open_with(&ledger, (dip_backend)_i);
    ASSERT_OK(renderer,
              dip_layer_set_flags(renderer, dip_default_layer(renderer), DIP_LAYER_Y_SORT));
    mosaic_view(renderer,
                (dip_view_desc){.viewport = &(dip_rect){9, 9, 64, 64}, .camera.zoom = 0.25});
    dip_texture textures[] = {mosaic_texture(renderer, "RG|B_"), mosaic_texture(renderer, "W")};
    dip_sprite actors[ACTORS];
    for (int32_t i = 0; i < ACTORS; i++)
        actors[i] = rig_sprite(
            renderer, (dip_sprite_desc){.texture = textures[i % 2], .scale = &(dip_vec2){7, 7}});

    /* The first period starts from another scene than the later ones. */
    for (int32_t frame = 0; frame < 2 * PERIOD; frame++)
        animate(renderer, actors, textures[0], frame % PERIOD);
    size_t requests = ledger.requests;
    ck_assert_uint_gt(requests, 0);
    for (int32_t frame = 0; frame < 3 * PERIOD; frame++)
        animate(renderer, actors, textures[0], frame % PERIOD);
    ck_assert_uint_eq(ledger.requests, requests);
    close_with(&ledger, renderer);
}
END_TEST

START_TEST(a_sprite_at_rest_takes_at_most_160_bytes)
{
    Ledger ledger = {0};
    dip_renderer *renderer = open_with(&ledger, DIP_BACKEND_BITMAP);
    dip_texture texture = mosaic_texture(renderer, "RG|B_");
    rig_paint(renderer);
    size_t empty = ledger.bytes;

    /* Memory is measured after every row, so that no lucky count hides the slack of an array. */
    for (int32_t row = 1; row <= 100; row++) {
        for (int32_t column = 0; column < 1000; column++)
            rig_sprite(renderer,
                       (dip_sprite_desc){.texture = texture, .position = {column * 40, row * 40}});
        for (int paint = 0; paint < 8; paint++)
            rig_paint(renderer);
        if (row >= 10)
            ck_assert_uint_le(ledger.bytes - empty, (size_t)row * 1000 * 160);
    }
    close_with(&ledger, renderer);
}
END_TEST

START_TEST(a_destroyed_texture_is_freed_when_its_last_user_lets_go)
{
    const size_t texture_bytes = (size_t)512 * 512 * sizeof(Pixel);
    Ledger ledger = {0};
    dip_renderer *renderer = open_with(&ledger, (dip_backend)_i);
    dip_texture small = mosaic_texture(renderer, "W");
    dip_texture large = rig_solid_texture(renderer, 512, 512, PIXEL_WHITE);
    dip_layer layer = mosaic_layer(renderer, (dip_layer_desc){0});
    dip_sprite first = rig_sprite(renderer, (dip_sprite_desc){.texture = large});
    dip_sprite second = rig_sprite(renderer, (dip_sprite_desc){.texture = large});
    rig_sprite(renderer, (dip_sprite_desc){.texture = large, .layer = layer, .hidden = true});
    rig_paint(renderer);
    size_t held = ledger.bytes;

    ASSERT_OK(renderer, dip_texture_destroy(renderer, large));
    ASSERT_OK(renderer, dip_sprite_destroy(renderer, first));
    ASSERT_OK(renderer, dip_sprite_set_texture(renderer, second, small, (dip_rect){0}));
    rig_paint(renderer);
    ck_assert_uint_ge(ledger.bytes, held);
    ASSERT_OK(renderer, dip_layer_destroy(renderer, layer));
    ck_assert_uint_le(ledger.bytes, held - texture_bytes);
    close_with(&ledger, renderer);
}
END_TEST

START_TEST(memory_is_flat_while_things_come_and_go)
{
    Ledger ledger = {0};
    dip_renderer *renderer = open_with(&ledger, (dip_backend)_i);
    size_t settled = 0;
    for (int round = 0; round < 300; round++) {
        dip_sprite_desc desc = {.texture = mosaic_texture(renderer, "RG")};
        desc.material = mosaic_material(renderer, (dip_material_desc){.tags = "world"});
        desc.layer = mosaic_layer(renderer, (dip_layer_desc){0});
        dip_view view = mosaic_view(renderer, (dip_view_desc){0});
        for (int i = 0; i < 20; i++)
            rig_sprite(renderer, desc);
        rig_paint(renderer);
        ASSERT_OK(renderer, dip_texture_destroy(renderer, desc.texture));
        ASSERT_OK(renderer, dip_material_destroy(renderer, desc.material));
        ASSERT_OK(renderer, dip_layer_destroy(renderer, desc.layer));
        ASSERT_OK(renderer, dip_view_destroy(renderer, view));
        if (round == 5)
            settled = ledger.bytes;
    }
    ck_assert_uint_eq(ledger.bytes, settled);
    close_with(&ledger, renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_steady_frame_allocates_nothing);
    tcase_add_test(tests, a_sprite_at_rest_takes_at_most_160_bytes);
    ADD_ON_BOTH_BACKENDS(tests, a_destroyed_texture_is_freed_when_its_last_user_lets_go);
    ADD_ON_BOTH_BACKENDS(tests, memory_is_flat_while_things_come_and_go);
}
