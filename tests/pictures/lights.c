/* A scene of lights and of what moves by itself, caught part of the way through. */
#include "pictures/art.h"

static void start(dip_renderer *renderer, dip_tween_desc desc)
{
    ASSERT_CREATED(renderer, dip_tween_start(renderer, &desc));
}

static dip_node add_light(dip_renderer *renderer, dip_node_desc node, dip_light_desc desc)
{
    return (dip_node){must_exist(renderer, dip_light_create(renderer, &node, &desc).id)};
}

/* A flame has a post on each side: a lit one to its left, and to its right one in its own shadow.
 * A blue cone turns towards a thin wall, and a bird's image is a light too. */
static void add_lights(dip_renderer *renderer, dip_texture bird)
{
    static const dip_point post[] = {{-4, -4}, {4, -5}, {5, 4}, {-4, 4}};
    const dip_point places[] = {{24, 36}, {56, 42}, {116, 44}};
    for (int32_t i = 0; i < 3; i++) {
        dip_caster_desc desc = {.points = post, .point_count = i == 2 ? 2 : 4, .is_lit = i == 0};
        ASSERT_CREATED(renderer,
                       dip_caster_create(renderer, &(dip_node_desc){.position = places[i]}, &desc));
    }
    ASSERT_CREATED(renderer, dip_darkness_create(
                                 renderer, NULL,
                                 &(dip_darkness_desc){.box = &(dip_box){0, 0, SCENE_WIDTH, 80}}));
    add_light(
        renderer, (dip_node_desc){.position = {40, 34}},
        (dip_light_desc){.radius = 44, .color = &gold, .flicker = 0.2F, .casts_shadows = true});
    dip_node cone = add_light(
        renderer, (dip_node_desc){.position = {104, 10}},
        (dip_light_desc){.radius = 75, .color = &azure, .cone_degrees = 55, .casts_shadows = true});
    start(renderer, (dip_tween_desc){.node = cone,
                                     .kind = DIP_TWEEN_ROTATION,
                                     .to.number = 80,
                                     .easing = DIP_EASE_IN_OUT_SINE,
                                     .seconds = 1});
    add_light(renderer, (dip_node_desc){.position = {146, 14}},
              (dip_light_desc){.radius = 11, .texture = bird});
}

/* One bird, which repeats, is half wiped away on a slant. Its layer is also shaken. */
static void add_flock(dip_renderer *renderer, dip_texture bird)
{
    dip_layer layer = add_layer(renderer, (dip_layer_desc){.order = 1, .repeat = {16, 0}});
    dip_sprite sprite = rig_sprite(
        renderer, (dip_sprite_desc){.texture = bird, .layer = layer, .position = {0, 70}});
    ASSERT_OK(renderer, dip_layer_set_time_scale(renderer, layer, 0.5));
    start(renderer,
          (dip_tween_desc){
              .sprite = sprite, .to.point = {6, 86}, .easing = DIP_EASE_OUT_ELASTIC, .seconds = 1});
    start(renderer,
          (dip_tween_desc){
              .layer = layer, .kind = DIP_TWEEN_WIPE, .direction = {2, 1}, .seconds = 2.25});
    start(renderer, (dip_tween_desc){.layer = layer, .kind = DIP_TWEEN_SHAKE, .seconds = 1});
}

/* Stretched sparks slow down and fall. An iris is starting to close on the whole view. */
void scene_lights(dip_renderer *renderer)
{
    dip_texture bird = art_bird(renderer);
    dip_texture landscape = art_landscape(renderer);
    add_centered(renderer, 2, (dip_sprite_desc){.texture = landscape, .position = {80, 60}});
    add_lights(renderer, bird);
    add_flock(renderer, bird);
    dip_emitter_desc sparks = {.rate = 24,
                               .life_seconds = {1, 1},
                               .speed = {70, 110},
                               .direction_degrees = {230, 310},
                               .size = {2, 2},
                               .gravity = {0, 90},
                               .drag = 3,
                               .stretch_seconds = 0.1F};
    ASSERT_CREATED(renderer,
                   dip_emitter_create(renderer, &(dip_node_desc){.position = {118, 108}}, &sparks));
    start(renderer, (dip_tween_desc){
                        .view = dip_default_view(renderer), .kind = DIP_TWEEN_IRIS, .seconds = 6});
}
