/* The draw order of many sprites.
 *
 * They are laid like roof tiles along one row of pixels, each over half of the one that should come
 * before it. Every pixel then shows its own sprite only if the whole order is right. */
#include "support/mosaic.h"
#include "support/random.h"

#include <float.h>
#include <stdlib.h>

enum {
    COUNT = 1000,
    TILE_HEIGHT = 64,
    PAINTS_UNTIL_STATIC = 8
};

typedef struct Tile {
    dip_sprite sprite;
    int32_t layer_order;
    float z;
    double y;
    int32_t age_rank; /* 0 is the oldest. */
} Tile;

static Pixel color_of(int32_t rank)
{
    return OPAQUE(rank % 256, rank / 256, 255);
}

static dip_sprite create_tile(dip_renderer *renderer, dip_sprite_desc desc)
{
    desc.scale = &(dip_vec2){2, TILE_HEIGHT};
    desc.pivot.y = 0.5F;
    return rig_sprite(renderer, desc);
}

static void lay(dip_renderer *renderer, const Tile *tiles, int32_t rank)
{
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, tiles[rank].sprite,
                                                (dip_point){rank, tiles[rank].y}));
    ASSERT_OK(renderer,
              dip_sprite_set_tint(renderer, tiles[rank].sprite, pixel_to_color(color_of(rank))));
}

static void assert_in_order(dip_renderer *renderer, int32_t count)
{
    Picture picture = rig_render(renderer);
    for (int32_t rank = 0; rank < count; rank++) {
        if (picture_at(&picture, rank, 0) != color_of(rank))
            ck_abort_msg("pixel %d is %08x, not %08x", rank, picture_at(&picture, rank, 0),
                         color_of(rank));
    }
    picture_free(&picture);
}

static int compare_tiles(const void *first, const void *second)
{
    const Tile *a = first;
    const Tile *b = second;
    if (a->layer_order != b->layer_order)
        return a->layer_order - b->layer_order;
    if (a->z != b->z)
        return a->z < b->z ? -1 : 1;
    if (a->y != b->y)
        return a->y < b->y ? -1 : 1;
    return a->age_rank - b->age_rank;
}

/* Neighbouring numbers among huge ones, which a normalised key would merge. */
static void choose_depth(Random *random, Tile *tile)
{
    static const float zs[] = {-FLT_MAX, -1 - FLT_EPSILON, -1, -FLT_MIN,        -0.0F,
                               0,        FLT_MIN,          1,  1 + FLT_EPSILON, FLT_MAX};
    static const double ys[] = {-9, -1e-300, -0.0, 0, 1, 1 + DBL_EPSILON};
    tile->z = zs[random_int(random, 0, 9)];
    tile->y = one_in(random, 4) ? random_real(random, -20, 20) : ys[random_int(random, 0, 5)];
}

static void check_random_depths(dip_backend backend, int32_t count)
{
    Random random = {test_seed(61)};
    dip_renderer *renderer = mosaic_open(backend, count, 1);
    dip_layer layers[2];
    layers[1] = mosaic_layer(renderer, (dip_layer_desc){.order = 1, .flags = DIP_LAYER_Y_SORT});
    layers[0] = mosaic_layer(renderer, (dip_layer_desc){.flags = DIP_LAYER_Y_SORT});
    /* A mixture, which would tempt batching to reorder. */
    dip_material materials[] = {{0}, mosaic_material(renderer, (dip_material_desc){0})};
    dip_texture textures[] = {mosaic_texture(renderer, "W"), mosaic_texture(renderer, "W")};

    Tile tiles[COUNT];
    for (int32_t i = 0; i < count; i++) {
        Tile *tile = &tiles[i];
        *tile = (Tile){.layer_order = random_int(&random, 0, 1), .age_rank = i};
        choose_depth(&random, tile);
        dip_sprite_desc desc = {.layer = layers[tile->layer_order], .z = tile->z};
        desc.texture = textures[random_int(&random, 0, 1)];
        desc.material = materials[random_int(&random, 0, 1)];
        tile->sprite = create_tile(renderer, desc);
    }
    qsort(tiles, (size_t)count, sizeof *tiles, compare_tiles);
    for (int32_t rank = 0; rank < count; rank++)
        lay(renderer, tiles, rank);
    assert_in_order(renderer, count);
    dip_renderer_destroy(renderer);
}

START_TEST(the_order_is_exactly_layer_then_z_then_y_then_age)
{
    check_random_depths((dip_backend)_i, 30);
    check_random_depths((dip_backend)_i, COUNT);
}
END_TEST

/* Leaves free slots that will be reused in no particular order. */
static void scramble_slots(dip_renderer *renderer, Random *random, dip_texture texture)
{
    dip_sprite sprites[COUNT];
    for (int32_t i = 0; i < COUNT; i++)
        sprites[i] = rig_sprite(renderer, (dip_sprite_desc){.texture = texture});
    for (int32_t left = COUNT; left > 0; left--) {
        int32_t chosen = random_int(random, 0, left - 1);
        ASSERT_OK(renderer, dip_sprite_destroy(renderer, sprites[chosen]));
        sprites[chosen] = sprites[left - 1];
    }
}

/* Takes some tiles away, each in one of three ways, and brings them back a frame later. */
static void disturb(dip_renderer *renderer, Random *random, const Tile *tiles, dip_layer elsewhere)
{
    int32_t ranks[60];
    for (int i = 0; i < 60; i++) {
        ranks[i] = random_int(random, 0, COUNT - 1);
        dip_sprite sprite = tiles[ranks[i]].sprite;
        if (i % 3 == 0)
            ASSERT_OK(renderer, dip_sprite_set_visible(renderer, sprite, false));
        else if (i % 3 == 1)
            ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, (dip_point){1e6, 1e6}));
        else
            ASSERT_OK(renderer, dip_sprite_set_layer(renderer, sprite, elsewhere));
    }
    rig_paint(renderer);
    for (int i = 0; i < 60; i++) {
        ASSERT_OK(renderer, dip_sprite_set_visible(renderer, tiles[ranks[i]].sprite, true));
        ASSERT_OK(renderer, dip_sprite_set_layer(renderer, tiles[ranks[i]].sprite,
                                                 dip_default_layer(renderer)));
        lay(renderer, tiles, ranks[i]);
    }
}

START_TEST(ties_keep_their_creation_order_through_slot_reuse_hiding_and_culling)
{
    Random random = {test_seed(62)};
    dip_renderer *renderer = mosaic_open((dip_backend)_i, COUNT, 1);
    dip_layer elsewhere = mosaic_layer(renderer, (dip_layer_desc){0});
    dip_texture white = mosaic_texture(renderer, "W");
    scramble_slots(renderer, &random, white);
    Tile tiles[COUNT];
    for (int32_t rank = 0; rank < COUNT; rank++) {
        tiles[rank] = (Tile){.sprite = create_tile(renderer, (dip_sprite_desc){.texture = white})};
        lay(renderer, tiles, rank);
    }

    const uint32_t flags[] = {0, DIP_LAYER_Y_SORT, DIP_LAYER_Y_SORT | DIP_LAYER_FREE_ORDER};
    for (int round = 0; round < 9; round++) {
        ASSERT_OK(renderer,
                  dip_layer_set_flags(renderer, dip_default_layer(renderer), flags[round / 3]));
        assert_in_order(renderer, COUNT);
        scramble_slots(renderer, &random, white);
        disturb(renderer, &random, tiles, elsewhere);
        assert_in_order(renderer, COUNT);
        mosaic_look(renderer, (dip_camera){.position = {random_int(&random, 1, 2 * COUNT), 0}});
        for (int i = 0; i < PAINTS_UNTIL_STATIC; i++)
            rig_paint(renderer);
        mosaic_look(renderer, (dip_camera){0});
    }
    assert_in_order(renderer, COUNT);
    dip_renderer_destroy(renderer);
}
END_TEST

static dip_renderer *open_free_order_scene(dip_backend backend)
{
    Random random = {63};
    dip_renderer *renderer = mosaic_open(backend, COUNT, 1);
    ASSERT_OK(renderer,
              dip_layer_set_flags(renderer, dip_default_layer(renderer), DIP_LAYER_FREE_ORDER));
    dip_material materials[] = {{0}, mosaic_material(renderer, (dip_material_desc){0})};
    dip_texture textures[] = {mosaic_texture(renderer, "W"), mosaic_texture(renderer, "W")};
    for (int32_t i = 0; i < COUNT; i++) {
        dip_color tint = pixel_to_color(color_of(i));
        dip_sprite_desc desc = {.position = {i, 0}, .tint = &tint};
        desc.texture = textures[random_int(&random, 0, 1)];
        desc.material = materials[random_int(&random, 0, 1)];
        create_tile(renderer, desc);
    }
    return renderer;
}

START_TEST(a_free_order_is_the_same_in_every_renderer_and_in_a_partial_repaint)
{
    dip_renderer *other = open_free_order_scene(LAST_BACKEND);
    Picture expected = rig_render(other);
    dip_renderer *renderer = open_free_order_scene(DIP_BACKEND_BITMAP);
    dip_sprite unseen = mosaic_sprite(renderer, "_", (dip_sprite_desc){0});
    for (int32_t x = 0; x < COUNT; x += 50) {
        ASSERT_OK(renderer, dip_sprite_set_position(renderer, unseen, (dip_point){x, 0}));
        Picture picture = rig_render(renderer);
        assert_pictures_match(&picture, &expected, 0);
        picture_free(&picture);
    }
    picture_free(&expected);
    dip_renderer_destroy(renderer);
    dip_renderer_destroy(other);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, the_order_is_exactly_layer_then_z_then_y_then_age);
    ADD_ON_BOTH_BACKENDS(tests,
                         ties_keep_their_creation_order_through_slot_reuse_hiding_and_culling);
    tcase_add_test(tests, a_free_order_is_the_same_in_every_renderer_and_in_a_partial_repaint);
}
