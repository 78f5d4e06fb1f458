/* Each stated limit can be reached, and going past it is an error that gives the limit. */
#include "core/base/pool.h"
#include "core/base/subject.h"
#include "support/random.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

/* These use the `subject` of the test that they are in. */
#define PAST(call, words) ASSERT_REFUSED(&subject, call, DIP_ERROR_LIMIT, words)
#define PAST_NEW(call, words) ASSERT_NOT_CREATED(&subject, call, DIP_ERROR_LIMIT, words)

START_TEST(a_coordinate_a_factor_or_a_rectangle_past_its_limit_is_refused)
{
    Subject subject;
    dip_renderer *renderer = subject_open(&subject);
    const dip_point far = {0, -DIP_MAX_COORDINATE - 1};
    const dip_vec2 large = {DIP_MAX_FACTOR + 1, 0};
    PAST(dip_sprite_set_position(renderer, subject.sprite, far), "limit is 1e+12");
    PAST(dip_sprite_set_pivot(renderer, subject.sprite, large), "limit is 1e+06");
    PAST(dip_sprite_set_scale(renderer, subject.sprite, large), "scale");
    PAST(dip_layer_set_offset(renderer, subject.layer, far), "offset");
    PAST(dip_layer_set_parallax(renderer, subject.layer, (dip_point){0, large.x}), "parallax");
    PAST(dip_view_set_camera(renderer, subject.view, &(dip_camera){.position = far}), "position");
    PAST(dip_view_set_camera(renderer, subject.view, &(dip_camera){.anchor = large}), "anchor");
    PAST(dip_view_set_camera(renderer, subject.view, &(dip_camera){.zoom = large.x}), "zoom");
    PAST(dip_layer_set_clip(renderer, subject.layer, &(dip_rect){1, 1, INT32_MAX, 1}), "clip");
    PAST(dip_view_set_viewport(renderer, subject.view, &(dip_rect){0, INT32_MIN, 1, 1}),
         "viewport");
    PAST_NEW(dip_texture_create(renderer, &(dip_image){.size = {DIP_MAX_SIZE + 1, 1}}), "16384");
    PAST_NEW(dip_texture_create(renderer, &(dip_image){.size = {1, INT32_MAX}}), "16384");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(lights_clocks_and_tweens_reach_their_limits_and_go_no_further)
{
    static const dip_point points[DIP_MAX_CASTER_POINTS + 1] = {{1, 1}, {1, 2}};
    Subject subject;
    dip_renderer *renderer = subject_open(&subject);
    for (int past = 1; past >= 0; past--) {
        dip_light_desc light = {.radius = (float)(DIP_MAX_FACTOR + past), .casts_shadows = true};
        dip_light_desc flame = {
            .radius = 1, .flicker = 1, .flicker_hz = (float)(DIP_MAX_FLICKER_HZ + past)};
        dip_caster_desc caster = {.points = points,
                                  .point_count = (size_t)(DIP_MAX_CASTER_POINTS + past)};
        dip_tween_desc magnify = {.view = subject.view,
                                  .kind = DIP_TWEEN_MAGNIFY,
                                  .to.number = DIP_MAX_MAGNIFICATION + past};
        dip_point period = {0, DIP_MAX_COORDINATE + past};
        double scale = DIP_MAX_TIME_SCALE + past;
        if (past) {
            PAST_NEW(dip_light_create(renderer, NULL, &light), "limit is 1000000");
            PAST_NEW(dip_light_create(renderer, NULL, &flame), "limit is 1000");
            PAST_NEW(dip_caster_create(renderer, NULL, &caster), "65536");
            PAST_NEW(dip_tween_start(renderer, &magnify), "limit is 1000");
            PAST(dip_layer_set_repeat(renderer, subject.layer, period), "limit is 1e+12");
            PAST(dip_layer_set_time_scale(renderer, subject.layer, scale), "limit is 1000");
            PAST(dip_set_time_scale(renderer, scale), "limit is 1000");
            continue;
        }
        must_exist(renderer, dip_light_create(renderer, NULL, &light).id);
        must_exist(renderer, dip_light_create(renderer, NULL, &flame).id);
        must_exist(renderer, dip_caster_create(renderer, NULL, &caster).id);
        must_exist(renderer, dip_tween_start(renderer, &magnify).id);
        ASSERT_OK(renderer, dip_layer_set_repeat(renderer, subject.layer, period));
        ASSERT_OK(renderer, dip_layer_set_time_scale(renderer, subject.layer, scale));
        ASSERT_OK(renderer, dip_set_time_scale(renderer, scale));
        rig_paint(renderer);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_last_texel_of_the_longest_texture_shows)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 3, 1);
    dip_texture texture = rig_solid_texture(renderer, DIP_MAX_SIZE, 1, mosaic_pixel('G'));
    dip_image red = {.size = {1, 1}, .pixels = &(Pixel){mosaic_pixel('R')}};
    ASSERT_OK(renderer, dip_texture_update(renderer, texture, DIP_MAX_SIZE - 1, 0, &red));
    dip_sprite sprite = rig_sprite(
        renderer, (dip_sprite_desc){.texture = texture, .position = {2, 0}, .pivot = {1, 0}});
    ASSERT_SHOWS(renderer, "GR.");
    ASSERT_OK(renderer, dip_sprite_set_scale(renderer, sprite, (dip_vec2){-1, 1}));
    ASSERT_SHOWS(renderer, "..R");
    dip_renderer_destroy(renderer);
}
END_TEST

static double any_extreme(Random *random, double limit)
{
    const double sizes[] = {0, 1, 1, limit, FLT_TRUE_MIN, 1 / limit};
    double size = sizes[random_int(random, 0, 5)];
    return one_in(random, 2) ? size : -size;
}

static dip_point any_extremes(Random *random, double limit)
{
    double x = any_extreme(random, limit);
    return (dip_point){x, any_extreme(random, limit)};
}

static dip_vec2 any_extreme_factors(Random *random)
{
    dip_point point = any_extremes(random, DIP_MAX_FACTOR);
    return (dip_vec2){(float)point.x, (float)point.y};
}

/* Under the sanitizers this also shows that no conversion overflows. */
START_TEST(any_mixture_of_values_at_their_limits_paints_and_leaves_the_scene_whole)
{
    Random random = {test_seed(91)};
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 4, 2);
    dip_layer layer = mosaic_layer(renderer, (dip_layer_desc){0});
    dip_sprite sprite = mosaic_sprite(renderer, "RG|BY", (dip_sprite_desc){.layer = layer});
    mosaic_sprite(renderer, "W", (dip_sprite_desc){0});
    for (int round = 0; round < 3000; round++) {
        ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite,
                                                    any_extremes(&random, DIP_MAX_COORDINATE)));
        ASSERT_OK(renderer, dip_sprite_set_pivot(renderer, sprite, any_extreme_factors(&random)));
        ASSERT_OK(renderer, dip_sprite_set_scale(renderer, sprite, any_extreme_factors(&random)));
        ASSERT_OK(renderer,
                  dip_sprite_set_rotation(renderer, sprite, (float)any_extreme(&random, FLT_MAX)));
        ASSERT_OK(renderer, dip_layer_set_flags(renderer, layer, random_bits(&random) % 16));
        ASSERT_OK(renderer,
                  dip_layer_set_offset(renderer, layer, any_extremes(&random, DIP_MAX_COORDINATE)));
        ASSERT_OK(renderer,
                  dip_layer_set_parallax(renderer, layer, any_extremes(&random, DIP_MAX_FACTOR)));
        dip_camera camera = {.zoom = (double[]){1e-6, 1, 1e6}[round % 3]};
        camera.position = any_extremes(&random, DIP_MAX_COORDINATE);
        camera.anchor = any_extreme_factors(&random);
        camera.rotation_degrees = any_extreme(&random, DBL_MAX);
        mosaic_look(renderer, camera);
        /* The longer waits let the sprite become static in the spatial index. */
        for (int paint = 0; paint < (round % 4 ? 1 : 7); paint++) {
            rig_paint(renderer);
            ASSERT_OK(renderer, dip_pick(renderer, (dip_point){0, 0},
                                         &(dip_pick_desc){.mode = DIP_PICK_ALPHA}, &(dip_hit){0}));
        }
    }
    ASSERT_OK(renderer, dip_layer_destroy(renderer, layer));
    mosaic_look(renderer, (dip_camera){0});
    ASSERT_SHOWS(renderer, "W...|....");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_last_material_layer_and_view_work_and_one_more_is_refused)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 2, 1);
    dip_sprite_desc desc = {0};
    dip_view view = {0};
    /* A renderer starts with one material, one layer and one view. */
    for (int32_t count = 1; count < DIP_MAX_MATERIALS; count++)
        desc.material = mosaic_material(renderer, (dip_material_desc){.blend = DIP_BLEND_ADD});
    for (int32_t count = 1; count < DIP_MAX_LAYERS; count++)
        desc.layer = mosaic_layer(renderer, (dip_layer_desc){0});
    dip_view_desc view_desc = {
        .background = mosaic_color('B'), .layers = &desc.layer, .layer_count = 1};
    for (int32_t count = 1; count < DIP_MAX_VIEWS; count++)
        view = mosaic_view(renderer, view_desc);

    uint64_t id = dip_material_create(renderer, &(dip_material_desc){0}).id;
    assert_refused(renderer, creation_result(renderer, id), DIP_ERROR_LIMIT,
                   "material: the limit is 65536");
    id = dip_layer_create(renderer, &(dip_layer_desc){0}).id;
    assert_refused(renderer, creation_result(renderer, id), DIP_ERROR_LIMIT,
                   "layer: the limit is 4096");
    id = dip_view_create(renderer, &(dip_view_desc){0}).id;
    assert_refused(renderer, creation_result(renderer, id), DIP_ERROR_LIMIT,
                   "view: the limit is 256");
    mosaic_sprite(renderer, "R", desc);
    ASSERT_SHOWS(renderer, "MB");

    ASSERT_OK(renderer, dip_view_destroy(renderer, view));
    view_desc.background = mosaic_color('G');
    mosaic_view(renderer, view_desc);
    ASSERT_SHOWS(renderer, "YG");
    dip_renderer_destroy(renderer);
}
END_TEST

/* Textures and sprites are too many to reach their limits here, but are kept in such pools. */
START_TEST(a_full_pool_takes_another_item_only_once_one_is_recycled)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    Pool pool = {.noun = "pebble", .item_size = sizeof(uint64_t), .limit = 37, .page_shift = 2};
    uint64_t ids[37];
    uint64_t *items[37];
    for (int i = 0; i < 37; i++) {
        items[i] = dip_pool_add(renderer, &pool, &ids[i]);
        *items[i] = ids[i];
    }
    uint64_t id = 0;
    dip_pool_retire(&pool, id_slot(ids[9]));
    ck_assert_ptr_null(dip_pool_add(renderer, &pool, &id));
    assert_refused(renderer, creation_result(renderer, id), DIP_ERROR_LIMIT,
                   "pebble: the limit is 37");
    for (int i = 0; i < 37; i++) {
        ck_assert(pool_at(&pool, id_slot(ids[i])) == items[i] && *items[i] == ids[i]);
        ck_assert_uint_eq(dip_pool_id_of(&pool, items[i]), i == 9 ? 0 : ids[i]);
    }

    dip_pool_recycle(&pool, id_slot(ids[9]));
    ck_assert_ptr_eq(dip_pool_add(renderer, &pool, &id), items[9]);
    ck_assert(*items[9] == 0 && pool_has(&pool, id) && !pool_has(&pool, ids[9]));
    dip_pool_free(renderer, &pool);
    dip_renderer_destroy(renderer);
}
END_TEST

typedef struct Tags {
    char text[(DIP_MAX_TAGS + 1) * 16];
} Tags;

static Tags numbered_tags(int first, int count)
{
    Tags tags = {0};
    for (int i = 0; i < count; i++)
        snprintf(tags.text + strlen(tags.text), 16, "t%d ", first + i);
    return tags;
}

START_TEST(padding_is_limited_and_needs_a_shader)
{
    Subject subject;
    dip_renderer *renderer = subject_open(&subject);
    dip_material_desc desc = {.padding = DIP_MAX_PADDING};
    ASSERT_NOT_CREATED(&subject, dip_material_create(renderer, &desc), DIP_ERROR_ARGUMENT,
                       "the material has none");
    desc.shader = &(dip_shader){.glsl = "vec4 shade(vec4 color, vec2 at) { return color; }"};
    mosaic_material(renderer, desc);
    desc.padding++;
    PAST_NEW(dip_material_create(renderer, &desc), "limit is 255");
    desc.padding = -1;
    ASSERT_NOT_CREATED(&subject, dip_material_create(renderer, &desc), DIP_ERROR_ARGUMENT,
                       "cannot be negative");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(tags_are_limited_in_length_and_number_and_a_refused_list_uses_up_no_names)
{
    Subject subject;
    dip_renderer *renderer = subject_open(&subject);
    char name[DIP_MAX_NAME_LENGTH + 2] = {0};
    memset(name, 'x', DIP_MAX_NAME_LENGTH + 1);
    PAST(dip_material_set_tags(renderer, subject.material, name), "63 bytes");
    Tags tags = numbered_tags(1000, DIP_MAX_TAGS + 1);
    PAST(dip_material_set_tags(renderer, subject.material, tags.text), "limit is 32");
    PAST_NEW(dip_material_create(renderer, &(dip_material_desc){.tags = tags.text}), "limit is 32");

    name[DIP_MAX_NAME_LENGTH] = '\0';
    mosaic_material(renderer, (dip_material_desc){.tags = name});
    for (int last = DIP_MAX_TAGS; last < DIP_MAX_TAG_NAMES; last++) {
        tags = numbered_tags(last - DIP_MAX_TAGS + 1, DIP_MAX_TAGS);
        mosaic_material(renderer, (dip_material_desc){.tags = tags.text});
    }
    PAST(dip_material_set_tags(renderer, subject.material, "t1 extra"), "256 different names");
    ASSERT_OK(renderer, dip_material_set_tags(renderer, subject.material, "t1 t255"));
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_coordinate_a_factor_or_a_rectangle_past_its_limit_is_refused);
    tcase_add_test(tests, lights_clocks_and_tweens_reach_their_limits_and_go_no_further);
    tcase_add_test(tests, the_last_texel_of_the_longest_texture_shows);
    tcase_add_test(tests, any_mixture_of_values_at_their_limits_paints_and_leaves_the_scene_whole);
    tcase_add_test(tests, the_last_material_layer_and_view_work_and_one_more_is_refused);
    tcase_add_test(tests, a_full_pool_takes_another_item_only_once_one_is_recycled);
    tcase_add_test(tests, padding_is_limited_and_needs_a_shader);
    tcase_add_test(tests,
                   tags_are_limited_in_length_and_number_and_a_refused_list_uses_up_no_names);
}
