/* The map, the art, and the passes that make a picture of them.
 *
 * The art is painted in daylight. A darkness multiplies it by the blue of dusk, and each light
 * erases some of that. Whatever is solid in the map casts a shadow. */
#include "showcase.h"

#include <stdio.h>

#define MINIMAP_ZOOM 0.125

enum {
    MAX_LAYERS = 32
};

static const dip_color DUSK = {68, 84, 164, 255}, WARMTH = {255, 64, 0, 104};

static void script(dip_renderer *renderer, void *user)
{
    const Stage *stage = user;
    dip_constant evening = {"tint", .value = {0.62F, 0.66F, 0.9F, 1}};
    dip_script_use_target(renderer, stage->minimap);
    dip_script_use_view(renderer, stage->minimap_view);
    dip_script_draw(renderer,
                    &(dip_draw_desc){.tags = "map", .constants = &evening, .constant_count = 1});

    dip_script_use_target(renderer, (dip_texture){0});
    dip_script_use_view(renderer, stage->world_view);
    dip_script_draw(renderer, NULL);
    dip_script_use_view(renderer, stage->screen_view);
    dip_script_draw(renderer, NULL);
}

static bool load(dip_renderer *renderer, Stage *stage, dip_map map)
{
    stage->map = dip_map_get(renderer, map);
    const dip_map_layer *things = dip_map_find_layer(stage->map, "things");
    if (!things) {
        fputs("hollow.tmx needs a layer named \"things\"\n", stderr);
        return false;
    }
    stage->things = things->layer;
    stage->cast = dip_atlas_load(renderer, SHOWCASE_ASSETS "cast.json");
    stage->font = dip_font_load_bitmap(renderer, SHOWCASE_ASSETS "font.fnt", NULL);
    stage->frame = dip_texture_load(renderer, SHOWCASE_ASSETS "frame.png");
    stage->mote = dip_texture_load(renderer, SHOWCASE_ASSETS "mote.png");
    return stage->cast.id && stage->font.id && stage->frame.id && stage->mote.id;
}

static void add_dusk(dip_renderer *renderer, Stage *stage, dip_map map)
{
    dip_material_desc multiply = {.blend = DIP_BLEND_MULTIPLY};
    stage->glow = dip_material_create(
        renderer, &(dip_material_desc){.blend = DIP_BLEND_ADD, .sampler = DIP_SAMPLER_NEAREST});
    stage->effects = dip_layer_create(renderer, &(dip_layer_desc){.flags = DIP_LAYER_SNAP});
    dip_node_desc node = {.layer = stage->effects,
                          .material = dip_material_create(renderer, &multiply)};
    dip_darkness_create(renderer, &node, &(dip_darkness_desc){.color = &DUSK});
    dip_map_create_casters(renderer, map, dip_map_find_layer(stage->map, "things"),
                           &(dip_node_desc){.layer = stage->things},
                           &(dip_map_casters_desc){.class_name = "solid", .is_lit = true});
}

static void add_views(dip_renderer *renderer, Stage *stage)
{
    dip_layer layers[MAX_LAYERS] = {stage->effects};
    size_t count = 1;
    for (size_t i = 0; i < stage->map->layer_count && count < MAX_LAYERS; i++)
        if (stage->map->layers[i].layer.id)
            layers[count++] = stage->map->layers[i].layer;
    dip_view_desc world = {.layers = layers, .layer_count = count};
    dip_view_desc minimap = {.camera.zoom = MINIMAP_ZOOM, .hidden = true};
    dip_view_desc screen = {.layers = (dip_layer[]){stage->hud, stage->speech}, .layer_count = 2};

    dip_view_destroy(renderer, dip_default_view(renderer));
    stage->world_view = dip_view_create(renderer, &world);
    stage->minimap_view = dip_view_create(renderer, &minimap);
    stage->screen_view = dip_view_create(renderer, &screen);
    dip_view_set_bounds(renderer, stage->world_view, &stage->map->bounds);
}

bool stage_init(dip_renderer *renderer, Stage *stage)
{
    dip_map_desc desc = {.tags = "map", .layer_flags = DIP_LAYER_SNAP};
    dip_map map = dip_map_load(renderer, SHOWCASE_ASSETS "hollow.tmx", &desc);
    if (!map.id || !load(renderer, stage, map))
        return false;
    dip_material_set_sampler(renderer, dip_default_material(renderer), DIP_SAMPLER_NEAREST);
    add_dusk(renderer, stage, map);
    stage->hud = dip_layer_create(renderer, &(dip_layer_desc){0});
    stage->speech = dip_layer_create(renderer, &(dip_layer_desc){0});
    add_views(renderer, stage);

    dip_box bounds = stage->map->bounds;
    stage->minimap = dip_target_create(renderer, (dip_size){(int)(bounds.width * MINIMAP_ZOOM),
                                                            (int)(bounds.height * MINIMAP_ZOOM)});
    return dip_set_script(renderer, script, stage) == DIP_OK;
}

/* A larger backbuffer enlarges the art by a whole factor. With what is left it shows more, up to
 * the whole map. */
void stage_resize(dip_renderer *renderer, Stage *stage, dip_size logical)
{
    dip_box bounds = stage->map->bounds;
    double fitting =
        fmin((double)logical.width / SCREEN_WIDTH, (double)logical.height / SCREEN_HEIGHT);
    double covering = fmax(logical.width / bounds.width, logical.height / bounds.height);
    int zoom = (int)fmax(floor(fitting), ceil(covering));
    stage->size = (dip_size){logical.width / zoom, logical.height / zoom};
    dip_camera centred = {.anchor = {0.5F, 0.5F}, .zoom = zoom};
    dip_view_set_camera(renderer, stage->world_view, &centred);
    dip_view_set_camera(renderer, stage->screen_view, &(dip_camera){.zoom = zoom});
}

dip_sprite stage_add_actor(dip_renderer *renderer, const Stage *stage, const char *animation,
                           dip_point feet)
{
    dip_sprite sprite =
        dip_sprite_create(renderer, &(dip_sprite_desc){.atlas_frame = {stage->cast, 0},
                                                       .layer = stage->things,
                                                       .position = feet,
                                                       .pivot = {0.5F, 30 / 32.F}});
    dip_sprite_play(renderer, sprite, dip_atlas_find_animation(renderer, stage->cast, animation),
                    NULL);
    return sprite;
}

/* The wide light lies beneath the things, so it warms only the ground, where shadows fall. The
 * small one keeps the flame and its bearer out of those. */
dip_node stage_add_lamp(dip_renderer *renderer, const Stage *stage, dip_point foot, float height,
                        float reach)
{
    dip_node_desc node = {.layer = stage->things, .position = foot, .z = -1};
    dip_node lamp = dip_group_create(renderer, &node, NULL);
    dip_light_desc wide = {
        .radius = reach, .color = &WARMTH, .flicker = 0.08F, .casts_shadows = true};
    node = (dip_node_desc){.parent = lamp,
                           .material = stage->glow,
                           .scale = &(dip_vec2){1, 0.8F},
                           .opacity = &(float){0.62F}};
    dip_light_create(renderer, &node, &wide);
    node = (dip_node_desc){.parent = lamp, .position.y = -height};
    dip_light_create(renderer, &node,
                     &(dip_light_desc){.radius = 12 + reach / 6, .color = &WARMTH});
    return lamp;
}
