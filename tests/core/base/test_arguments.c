/* Every function of the scene refuses a null pointer or a bad value, names it and changes nothing.
 */
#include "core/base/subject.h"

#include <math.h>

/* These use the `subject` of the test that they are in. */
#define BAD(call, words) ASSERT_REFUSED(&subject, call, DIP_ERROR_ARGUMENT, words)
#define BAD_NEW(call, words) ASSERT_NOT_CREATED(&subject, call, DIP_ERROR_ARGUMENT, words)

static const float non_finite[] = {NAN, INFINITY, -INFINITY};

/* The loop index of a test of pairs chooses the value, and then which of the two has it. */
enum {
    SPOILED_PAIRS = 3 * 2
};

static dip_vec2 spoiled_pair(int index)
{
    return index < 3 ? (dip_vec2){non_finite[index], 3} : (dip_vec2){3, non_finite[index - 3]};
}

START_TEST(a_sprite_takes_only_finite_numbers)
{
    Subject subject;
    dip_renderer *renderer = subject_open(&subject);
    float number = non_finite[_i % 3];
    dip_vec2 pair = spoiled_pair(_i);
    dip_point point = {pair.x, pair.y};
    BAD(dip_sprite_set_position(renderer, subject.sprite, point),
        isnan(number) ? "position is NaN" : "position is infinite");
    BAD(dip_sprite_set_pivot(renderer, subject.sprite, pair), "pivot is");
    BAD(dip_sprite_set_scale(renderer, subject.sprite, pair), "scale is");
    BAD(dip_sprite_set_rotation(renderer, subject.sprite, number), "rotation is");
    BAD(dip_sprite_set_opacity(renderer, subject.sprite, number), "opacity is");
    BAD(dip_sprite_set_z(renderer, subject.sprite, number), "z is");
    dip_vec4 values = {0, pair.x, 0, pair.y};
    BAD(dip_sprite_set_values(renderer, subject.sprite, values), "values is");
    BAD(dip_sprites_set(renderer, &subject.sprite, 1, &(dip_sprite_arrays){.values = &values}),
        "values is");
    BAD_NEW(dip_sprite_create(renderer,
                              &(dip_sprite_desc){.texture = subject.texture, .values = values}),
            "values is");
    ASSERT_OK(renderer, dip_canvas_begin(renderer, subject.layer));
    BAD(dip_canvas_image(renderer, &(dip_stamp){.texture = subject.texture, .values = values}),
        "values is");

    dip_sprite_desc descs[] = {{.position = point},          {.pivot = pair},      {.scale = &pair},
                               {.rotation_degrees = number}, {.opacity = &number}, {.z = number}};
    const char *const fields[] = {"position is", "pivot is",   "scale is",
                                  "rotation is", "opacity is", "z is"};
    for (int i = 0; i < 6; i++) {
        descs[i].texture = subject.texture;
        BAD_NEW(dip_sprite_create(renderer, &descs[i]), fields[i]);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_layer_a_camera_and_a_pick_take_only_finite_numbers)
{
    Subject subject;
    dip_renderer *renderer = subject_open(&subject);
    float number = non_finite[_i % 3];
    dip_vec2 pair = spoiled_pair(_i);
    dip_point point = {pair.x, pair.y};
    BAD(dip_layer_set_opacity(renderer, subject.layer, number), "opacity is");
    BAD(dip_layer_set_parallax(renderer, subject.layer, point), "parallax is");
    BAD(dip_layer_set_offset(renderer, subject.layer, point), "offset is");
    BAD_NEW(dip_layer_create(renderer, &(dip_layer_desc){.opacity = &number}), "opacity is");
    BAD_NEW(dip_layer_create(renderer, &(dip_layer_desc){.parallax = &point}), "parallax is");
    BAD_NEW(dip_layer_create(renderer, &(dip_layer_desc){.offset = point}), "offset is");

    const dip_camera cameras[] = {
        {.position = point}, {.anchor = pair}, {.zoom = number}, {.rotation_degrees = number}};
    const char *const fields[] = {"position is", "anchor is", "zoom is", "rotation is"};
    for (int i = 0; i < 4; i++) {
        BAD(dip_view_set_camera(renderer, subject.view, &cameras[i]), fields[i]);
        dip_view_desc desc = {.camera = cameras[i], .background = mosaic_color('W')};
        BAD_NEW(dip_view_create(renderer, &desc), fields[i]);
    }

    dip_hit hit = {.user = 7};
    BAD(dip_pick(renderer, point, NULL, &hit), "point is");
    ck_assert_uint_eq(hit.user, 7);
    ck_assert_uint_eq(dip_view_at(renderer, point).id, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_group_takes_only_finite_numbers)
{
    Subject subject;
    dip_renderer *renderer = subject_open(&subject);
    float number = non_finite[_i % 3];
    dip_vec2 pair = spoiled_pair(_i);
    BAD_NEW(dip_group_create(renderer, NULL, &(dip_group_desc){.opacity = &number}), "opacity is");
    BAD(dip_view_compose(renderer, subject.view, &(dip_group_desc){.backdrop_sigma = number}),
        "backdrop_sigma is");
    BAD(dip_node_convert(renderer, (dip_node){0}, (dip_node){0}, &(dip_point){pair.x, pair.y}),
        "point is");

    const dip_effect effects[] = {{.sigma = number},
                                  {DIP_EFFECT_GLOW, .spread = number},
                                  {DIP_EFFECT_SHADOW, .offset = pair},
                                  {DIP_EFFECT_COLOR_MATRIX, .matrix = (float[16]){[15] = number}}};
    const char *const fields[] = {"sigma is", "spread is", "offset is", "matrix is"};
    for (int i = 0; i < 4; i++) {
        dip_group_desc desc = {.effects = &effects[i], .effect_count = 1};
        BAD(dip_layer_compose(renderer, subject.layer, &desc), fields[i]);
    }
    ASSERT_OK(renderer, dip_canvas_begin(renderer, subject.layer));
    BAD(dip_canvas_set_depth(renderer, NAN, 0), "z is");
    ASSERT_OK(renderer, dip_canvas_begin(renderer, subject.layer));
    BAD(dip_canvas_set_depth(renderer, 0, number), "y is");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(lights_and_particles_take_only_finite_numbers)
{
    Subject subject;
    dip_renderer *renderer = subject_open(&subject);
    float number = non_finite[_i % 3];
    dip_vec2 pair = spoiled_pair(_i);
    BAD_NEW(dip_light_create(renderer, NULL, &(dip_light_desc){.radius = number}), "radius is");
    BAD_NEW(dip_light_create(renderer, NULL, &(dip_light_desc){1, .cone_degrees = number}),
            "cone_degrees is");
    BAD_NEW(dip_light_create(renderer, NULL, &(dip_light_desc){1, .flicker = number}),
            "flicker is");
    BAD_NEW(dip_light_create(renderer, NULL, &(dip_light_desc){1, .flicker_hz = number}),
            "flicker_hz is");
    dip_darkness_desc darkness = {.box = &(dip_box){0, pair.x, pair.y, 1}};
    dip_caster_desc caster = {.points = (dip_point[]){{0, 0}, {pair.x, pair.y}}, .point_count = 2};
    BAD_NEW(dip_darkness_create(renderer, NULL, &darkness), "box");
    BAD_NEW(dip_caster_create(renderer, NULL, &caster), "point is");

    const dip_emitter_desc emitters[] = {
        {.drag = number}, {.stretch_seconds = number}, {.inherited_velocity = number}};
    const char *const of_emitters[] = {"drag is", "stretch_seconds is", "inherited_velocity is"};
    for (int i = 0; i < 3; i++)
        BAD_NEW(dip_emitter_create(renderer, NULL, &emitters[i]), of_emitters[i]);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(tweens_clocks_and_following_take_only_finite_numbers)
{
    Subject subject;
    dip_renderer *renderer = subject_open(&subject);
    float number = non_finite[_i % 3];
    dip_vec2 pair = spoiled_pair(_i);
    dip_point point = {pair.x, pair.y};
    dip_tween_desc descs[] = {{.to.point = point},
                              {.from = &(dip_tween_value){.point = point}},
                              {.kind = DIP_TWEEN_OPACITY, .to.number = number},
                              {.seconds = number},
                              {.delay_seconds = number},
                              {.kind = DIP_TWEEN_WIPE, .direction = pair},
                              {.kind = DIP_TWEEN_IRIS, .center = &pair}};
    const char *const fields[] = {
        "to is", "from is", "to is", "seconds is", "delay_seconds is", "direction is", "center is"};
    for (int i = 0; i < 7; i++) {
        descs[i].layer = subject.layer;
        BAD_NEW(dip_tween_start(renderer, &descs[i]), fields[i]);
    }
    BAD(dip_set_time_scale(renderer, number), "scale is");
    BAD(dip_layer_set_time_scale(renderer, subject.layer, number), "scale is");
    BAD(dip_layer_set_repeat(renderer, subject.layer, point), "period is");
    BAD_NEW(dip_layer_create(renderer, &(dip_layer_desc){.repeat = point}), "period is");
    BAD(dip_view_follow(renderer, subject.view, &(dip_follow){.point = &point}), "point is");
    dip_follow follow = {.sprite = subject.sprite, .dead_zone = pair};
    BAD(dip_view_follow(renderer, subject.view, &follow), "dead_zone is");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_null_pointer_is_named)
{
    Subject subject;
    dip_renderer *renderer = subject_open(&subject);
    BAD_NEW(dip_texture_create(renderer, NULL), "image is NULL");
    BAD_NEW(dip_view_create(renderer, &(dip_view_desc){.layer_count = 1}), "layers is NULL");
    BAD_NEW(dip_sprite_create(renderer, NULL), "desc is NULL");
    BAD(dip_texture_update(renderer, subject.texture, 0, 0, NULL), "image is NULL");
    dip_image blank = {.size = {1, 1}};
    BAD(dip_texture_update(renderer, subject.texture, 0, 0, &blank), "pixels is NULL");
    BAD(dip_layer_get(renderer, subject.layer, NULL), "info is NULL");
    BAD(dip_view_get(renderer, subject.view, NULL), "info is NULL");
    BAD(dip_view_set_camera(renderer, subject.view, NULL), "camera is NULL");
    BAD(dip_view_set_layers(renderer, subject.view, NULL, 1), "layers is NULL");
    BAD(dip_sprite_get(renderer, subject.sprite, NULL), "info is NULL");
    BAD(dip_sprites_set(renderer, &subject.sprite, 1, NULL), "values is NULL");
    BAD(dip_sprites_set(renderer, NULL, 1, &(dip_sprite_arrays){0}), "sprites is NULL");
    BAD(dip_pick(renderer, (dip_point){1, 1}, NULL, NULL), "hit is NULL");
    BAD_NEW(dip_group_create(renderer, NULL, &(dip_group_desc){.effect_count = 1}),
            "effects is NULL");
    BAD_NEW(dip_tween_start(renderer, NULL), "desc is NULL");
    BAD_NEW(dip_light_create(renderer, NULL, NULL), "desc is NULL");
    BAD_NEW(dip_caster_create(renderer, NULL, NULL), "desc is NULL");
    BAD_NEW(dip_caster_create(renderer, NULL, &(dip_caster_desc){.point_count = 2}),
            "points is NULL");
    BAD(dip_node_convert(renderer, (dip_node){0}, (dip_node){0}, NULL), "point is NULL");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_unknown_enumerator_or_flag_is_named)
{
    Subject subject;
    dip_renderer *renderer = subject_open(&subject);
    /* The second is a known value in its low byte, and the third is negative as an int. */
    const uint32_t unknowns[] = {64, 257, UINT32_MAX};
    for (int i = 0; i < 3; i++) {
        uint32_t value = unknowns[i];
        BAD(dip_material_set_blend(renderer, subject.material, value), "blend has the unknown");
        BAD(dip_material_set_sampler(renderer, subject.material, value), "sampler has the unknown");
        BAD(dip_layer_set_flags(renderer, subject.layer, value), "flags has the unknown");
        BAD(dip_sprite_set_flip(renderer, subject.sprite, value), "flip has the unknown");
        BAD(dip_pick(renderer, (dip_point){1, 1}, &(dip_pick_desc){.mode = value}, &(dip_hit){0}),
            "mode has the unknown");
        BAD_NEW(dip_material_create(renderer, &(dip_material_desc){.blend = value}), "blend");
        BAD_NEW(dip_material_create(renderer, &(dip_material_desc){.sampler = value}), "sampler");
        BAD_NEW(dip_layer_create(renderer, &(dip_layer_desc){.flags = value}), "flags");
        dip_sprite_desc desc = {.texture = subject.texture, .flip = value};
        BAD_NEW(dip_sprite_create(renderer, &desc), "flip");
        dip_view view = subject.view;
        BAD_NEW(dip_tween_start(renderer, &(dip_tween_desc){.view = view, .kind = value}), "kind");
        BAD_NEW(dip_tween_start(renderer, &(dip_tween_desc){.view = view, .easing = value}),
                "easing");
        BAD(dip_tween_stop(renderer, (dip_tween){0}, value), "at has the unknown");
        BAD(dip_view_follow(renderer, view, &(dip_follow){.sprite = subject.sprite, .axes = value}),
            "axes has the unknown");
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_frame_must_lie_inside_its_texture)
{
    Subject subject;
    dip_renderer *renderer = subject_open(&subject);
    dip_texture other = mosaic_texture(renderer, "WWW|WWW");
    const dip_rect frames[] = {{-1, 0, 2, 2},
                               {0, -1, 2, 2},
                               {1, 0, 3, 2},
                               {0, 1, 3, 2},
                               {4, 1, 0, 0},
                               {0, 0, 3, -1},
                               {2, 0, -1, 1},
                               {0, 0, 65537, 1},
                               {1, 1, INT32_MAX, INT32_MAX},
                               {INT32_MAX, 0, INT32_MAX, 1},
                               {INT32_MIN, 0, INT32_MIN, 1}};
    for (size_t i = 0; i < sizeof frames / sizeof *frames; i++) {
        BAD(dip_sprite_set_frame(renderer, subject.sprite, frames[i]), "frame");
        BAD(dip_sprite_set_texture(renderer, subject.sprite, other, frames[i]), "frame");
        dip_sprite_desc desc = {.texture = other, .frame = frames[i]};
        BAD_NEW(dip_sprite_create(renderer, &desc), "frame");
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_image_must_have_a_size_and_a_pitch_that_fit)
{
    Subject subject;
    dip_renderer *renderer = subject_open(&subject);
    const Pixel pixels[4] = {0};
    dip_image image = {.size = {2, 2}, .pixels = pixels};
    const int32_t corners[][2] = {{-1, 0}, {0, -1}, {2, 0}, {0, 1}, {INT32_MAX, 0}, {0, INT32_MIN}};
    for (int i = 0; i < 6; i++)
        BAD(dip_texture_update(renderer, subject.texture, corners[i][0], corners[i][1], &image),
            "inside the 3x2 texture");

    const size_t pitches[] = {7, SIZE_MAX, (size_t)-8};
    for (int i = 0; i < 3; i++) {
        image.pitch = pitches[i];
        BAD(dip_texture_update(renderer, subject.texture, 0, 0, &image), "pitch");
        BAD_NEW(dip_texture_create(renderer, &image), "pitch");
    }
    image = (dip_image){.size = {1, -1}, .pixels = pixels};
    BAD(dip_texture_update(renderer, subject.texture, 0, 0, &image), "1x-1");
    BAD_NEW(dip_texture_create(renderer, &image), "1x-1");
    BAD_NEW(dip_texture_create(renderer, &(dip_image){.size = {0, 4}}), "0x4");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_clip_a_viewport_and_a_zoom_cannot_be_negative)
{
    Subject subject;
    dip_renderer *renderer = subject_open(&subject);
    const dip_rect rects[] = {{0, 0, -1, 1}, {0, 0, 1, INT32_MIN}};
    const dip_camera cameras[] = {{.zoom = -1}, {.zoom = 9e-7}};
    for (int i = 0; i < 2; i++) {
        BAD(dip_layer_set_clip(renderer, subject.layer, &rects[i]), "clip");
        BAD(dip_view_set_viewport(renderer, subject.view, &rects[i]), "viewport");
        BAD(dip_view_set_camera(renderer, subject.view, &cameras[i]), "zoom");
        BAD_NEW(dip_layer_create(renderer, &(dip_layer_desc){.clip = &rects[i]}), "clip");
        BAD_NEW(dip_view_create(renderer, &(dip_view_desc){.viewport = &rects[i]}), "viewport");
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_default_layer_and_material_cannot_be_destroyed)
{
    Subject subject;
    dip_renderer *renderer = subject_open(&subject);
    BAD(dip_layer_destroy(renderer, dip_default_layer(renderer)), "default layer");
    BAD(dip_material_destroy(renderer, dip_default_material(renderer)), "default material");

    /* The defaults still serve, and the success leaves the last error as it was. */
    mosaic_sprite(renderer, "W", (dip_sprite_desc){0});
    assert_blended(renderer, 0, 0, PIXEL_WHITE, 0);
    assert_refused(renderer, DIP_ERROR_ARGUMENT, DIP_ERROR_ARGUMENT, "default material");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_message_is_utf_8_whatever_it_quotes)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    assert_refused(renderer, dip_configure(renderer, "backend", "\xe9t\xc3\xa9 \xef\xbf\xbd\xff"),
                   DIP_ERROR_ARGUMENT, "?t\xc3\xa9 \xef\xbf\xbd?");
    /* Only the start of a long name is quoted, which here ends inside a character. */
    const char *tag = "nineteen_bytes_long\xc3\xa9_and_then_enough_to_go_past_the_limit_of_a_name";
    assert_refused(renderer, dip_material_set_tags(renderer, dip_default_material(renderer), tag),
                   DIP_ERROR_LIMIT, "nineteen_bytes_long?...");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_sprite_takes_only_finite_numbers, 0, SPOILED_PAIRS);
    tcase_add_loop_test(tests, a_layer_a_camera_and_a_pick_take_only_finite_numbers, 0,
                        SPOILED_PAIRS);
    tcase_add_loop_test(tests, a_group_takes_only_finite_numbers, 0, SPOILED_PAIRS);
    tcase_add_loop_test(tests, lights_and_particles_take_only_finite_numbers, 0, SPOILED_PAIRS);
    tcase_add_loop_test(tests, tweens_clocks_and_following_take_only_finite_numbers, 0,
                        SPOILED_PAIRS);
    tcase_add_test(tests, a_null_pointer_is_named);
    tcase_add_test(tests, an_unknown_enumerator_or_flag_is_named);
    tcase_add_test(tests, a_frame_must_lie_inside_its_texture);
    tcase_add_test(tests, an_image_must_have_a_size_and_a_pitch_that_fit);
    tcase_add_test(tests, a_clip_a_viewport_and_a_zoom_cannot_be_negative);
    tcase_add_test(tests, the_default_layer_and_material_cannot_be_destroyed);
    tcase_add_test(tests, a_message_is_utf_8_whatever_it_quotes);
}
