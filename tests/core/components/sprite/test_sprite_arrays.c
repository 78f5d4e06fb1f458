/* dip_sprites_set(): many sprites at once, or none of them. */
#include "support/mosaic.h"

#include <math.h>
#include <string.h>

enum {
    COUNT = 3,
    LAST = COUNT - 1
};

typedef struct Values {
    dip_sprite sprites[COUNT];
    dip_point positions[COUNT];
    dip_vec2 scales[COUNT];
    float rotations[COUNT];
    dip_rect frames[COUNT];
    dip_color tints[COUNT];
    float opacities[COUNT];
    float z[COUNT];
} Values;

static const char before[] = "WWW..|.....";

/* Three sprites in a row, and a new value for every property of each. */
static Values create_sprites(dip_renderer *renderer)
{
    Values values = {
        .positions = {{0, 1}, {2, 0}, {3, 0}},
        .scales = {{4, 1}, {2, 1}, {1, 2}},
        .rotations = {0, 90, 0},
        .frames = {{1, 0, 1, 1}, {2, 0, 1, 1}, {0, 0, 2, 1}},
        .tints = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 255, 255, 255}},
        .opacities = {1, 9, 0.5F},
        .z = {2, 1, -1},
    };
    dip_texture texture = mosaic_texture(renderer, "WYC");
    for (int i = 0; i < COUNT; i++)
        values.sprites[i] = rig_sprite(
            renderer,
            (dip_sprite_desc){.texture = texture, .frame = {0, 0, 1, 1}, .position = {i, 0}});
    ASSERT_SHOWS(renderer, before);
    return values;
}

static dip_result set_all(dip_renderer *renderer, const Values *values)
{
    dip_sprite_arrays arrays = {
        .positions = values->positions,
        .scales = values->scales,
        .rotations_degrees = values->rotations,
        .frames = values->frames,
        .tints = values->tints,
        .opacities = values->opacities,
        .z = values->z,
    };
    return dip_sprites_set(renderer, values->sprites, COUNT, &arrays);
}

START_TEST(each_sprite_takes_its_own_element_of_every_array)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 5, 2);
    Values values = create_sprites(renderer);
    ASSERT_OK(renderer, set_all(renderer, &values));
    ASSERT_SHOWS(renderer, ".G.cg|RRRRg");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_null_array_leaves_its_property_alone)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 5, 2);
    Values values = create_sprites(renderer);
    ASSERT_OK(renderer, dip_sprites_set(renderer, values.sprites, COUNT, &(dip_sprite_arrays){0}));
    ASSERT_OK(renderer,
              dip_sprites_set(renderer, NULL, 0, &(dip_sprite_arrays){.tints = values.tints}));
    ASSERT_SHOWS(renderer, before);
    ASSERT_OK(renderer, dip_sprites_set(renderer, values.sprites, 2,
                                        &(dip_sprite_arrays){.tints = values.tints}));
    ASSERT_SHOWS(renderer, "RGW..|.....");
    ASSERT_OK(renderer, dip_sprites_set(renderer, values.sprites, COUNT,
                                        &(dip_sprite_arrays){.positions = values.positions}));
    ASSERT_SHOWS(renderer, "..GW.|R....");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(setting_the_same_values_again_repaints_nothing)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 5, 2);
    Values values = create_sprites(renderer);
    ASSERT_OK(renderer, set_all(renderer, &values));
    ck_assert_uint_gt(rig_repaint(renderer), 0);
    ASSERT_OK(renderer, set_all(renderer, &values));
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

static void assert_nothing_is_set(dip_renderer *renderer, const Values *values, dip_result code,
                                  const char *words)
{
    dip_sprite_info old;
    dip_sprite_info now;
    ASSERT_OK(renderer, dip_sprite_get(renderer, values->sprites[0], &old));
    assert_refused(renderer, set_all(renderer, values), code, words);
    ck_assert_ptr_nonnull(strstr(dip_last_error(renderer)->message, "index 2"));
    ASSERT_OK(renderer, dip_sprite_get(renderer, values->sprites[0], &now));
    ck_assert(now.z == old.z && now.position.y == old.position.y);
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    /* A repaint of everything would show a change that went unreported. */
    ASSERT_OK(renderer, dip_configure(renderer, "full-redraw", "on"));
    ASSERT_SHOWS(renderer, before);
    ASSERT_OK(renderer, dip_configure(renderer, "full-redraw", "off"));
    rig_paint(renderer);
}

START_TEST(one_bad_element_fails_the_whole_call_and_its_index_is_given)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 5, 2);
    const Values good = create_sprites(renderer);
    Values bad[8] = {good, good, good, good, good, good, good, good};
    bad[0].sprites[LAST].id = 0;
    assert_nothing_is_set(renderer, &bad[0], DIP_ERROR_STALE_ID, "sprite id");
    bad[1].positions[LAST].y = NAN;
    assert_nothing_is_set(renderer, &bad[1], DIP_ERROR_ARGUMENT, "position is NaN");
    bad[2].positions[LAST].x = 2 * DIP_MAX_COORDINATE;
    assert_nothing_is_set(renderer, &bad[2], DIP_ERROR_LIMIT, "position");
    bad[3].scales[LAST].x = INFINITY;
    assert_nothing_is_set(renderer, &bad[3], DIP_ERROR_ARGUMENT, "scale is infinite");
    bad[4].rotations[LAST] = -INFINITY;
    assert_nothing_is_set(renderer, &bad[4], DIP_ERROR_ARGUMENT, "rotation is infinite");
    bad[5].frames[LAST].x = 2;
    assert_nothing_is_set(renderer, &bad[5], DIP_ERROR_ARGUMENT, "frame");
    bad[6].opacities[LAST] = NAN;
    assert_nothing_is_set(renderer, &bad[6], DIP_ERROR_ARGUMENT, "opacity is NaN");
    bad[7].z[LAST] = NAN;
    assert_nothing_is_set(renderer, &bad[7], DIP_ERROR_ARGUMENT, "z is NaN");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, each_sprite_takes_its_own_element_of_every_array);
    ADD_ON_BOTH_BACKENDS(tests, a_null_array_leaves_its_property_alone);
    tcase_add_test(tests, setting_the_same_values_again_repaints_nothing);
    tcase_add_test(tests, one_bad_element_fails_the_whole_call_and_its_index_is_given);
}
