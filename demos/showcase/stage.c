/* The map, the art, and the passes that make a picture of them.
 *
 * The library knows nothing of lights or fades. The art is painted in daylight. A target is cleared
 * to the blue of dusk, each light is added to it as a sprite, and it multiplies the world. */
#include "showcase.h"

#include <stdio.h>
#include <string.h>

#define MINIMAP_ZOOM 0.125

enum {
    MAX_LAYERS = 32
};

static const dip_color DUSK = {86, 104, 186, 255};

static uint8_t dimmed(uint8_t level, double share)
{
    return (uint8_t)(level * fmin(fmax(share, 0), 1));
}

/* In a fade the sky darkens first, so that the lights are the last to go. */
static void draw_light_map(dip_renderer *renderer, const Stage *stage)
{
    double sky = 1.5 * stage->brightness - 0.5;
    dip_color dusk = {dimmed(DUSK.r, sky), dimmed(DUSK.g, sky), dimmed(DUSK.b, sky), 255};
    dip_script_use_target(renderer, stage->light_map);
    dip_script_use_view(renderer, stage->effects_view);
    dip_script_clear(renderer, dusk);
    dip_script_draw(renderer, &(dip_draw_desc){.tags = "light"});
}

static void draw_minimap(dip_renderer *renderer, const Stage *stage)
{
    dip_constant evening = {"tint", .value = {0.62F, 0.66F, 0.9F, 1}};
    dip_script_use_target(renderer, stage->minimap);
    dip_script_use_view(renderer, stage->minimap_view);
    dip_script_draw(renderer,
                    &(dip_draw_desc){.tags = "map", .constants = &evening, .constant_count = 1});
}

static void draw_fade(dip_renderer *renderer, const Stage *stage)
{
    uint8_t level = dimmed(255, 2 * stage->brightness);
    dip_size size = dip_texture_get_size(renderer, stage->light_map);
    dip_canvas_set_material(renderer, stage->multiply);
    dip_canvas_rect(renderer, (dip_box){0, 0, size.width, size.height},
                    (dip_color){level, level, level, 255});
}

static void script(dip_renderer *renderer, void *user)
{
    const Stage *stage = user;
    draw_light_map(renderer, stage);
    draw_minimap(renderer, stage);

    dip_script_use_target(renderer, (dip_texture){0});
    dip_script_use_view(renderer, stage->world_view);
    dip_script_draw(renderer, NULL);
    dip_canvas_image(renderer,
                     &(dip_stamp){.texture = stage->light_map, .material = stage->multiply});

    dip_script_use_view(renderer, stage->effects_view);
    dip_script_draw(renderer, &(dip_draw_desc){.tags = "glow"});

    dip_script_use_view(renderer, stage->screen_view);
    dip_script_draw(renderer, NULL);
    if (stage->brightness < 0.5)
        draw_fade(renderer, stage);
}

static bool load(dip_renderer *renderer, Stage *stage)
{
    dip_map_desc desc = {.tags = "map", .layer_flags = DIP_LAYER_SNAP};
    dip_map map = dip_map_load(renderer, SHOWCASE_ASSETS "hollow.tmx", &desc);
    if (!map.id)
        return false;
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
    stage->pool = dip_texture_load(renderer, SHOWCASE_ASSETS "pool.png");
    stage->mote = dip_texture_load(renderer, SHOWCASE_ASSETS "mote.png");
    return stage->cast.id && stage->font.id && stage->frame.id && stage->pool.id && stage->mote.id;
}

static dip_material add_material(dip_renderer *renderer, dip_blend blend, const char *tags)
{
    dip_material_desc desc = {.blend = blend, .sampler = DIP_SAMPLER_NEAREST, .tags = tags};
    return dip_material_create(renderer, &desc);
}

/* The script draws hidden views too, but dip_pick() passes over them: lights catch no clicks. */
static void add_views(dip_renderer *renderer, Stage *stage)
{
    dip_layer layers[MAX_LAYERS];
    size_t count = 0;
    for (size_t i = 0; i < stage->map->layer_count && count < MAX_LAYERS; i++)
        if (stage->map->layers[i].layer.id)
            layers[count++] = stage->map->layers[i].layer;
    dip_view_desc world = {.layers = layers, .layer_count = count};
    dip_view_desc minimap = {.camera.zoom = MINIMAP_ZOOM, .hidden = true};
    dip_view_desc effects = {.layers = &stage->effects, .layer_count = 1, .hidden = true};
    dip_view_desc screen = {.layers = (dip_layer[]){stage->hud, stage->speech}, .layer_count = 2};

    dip_view_destroy(renderer, dip_default_view(renderer));
    stage->world_view = dip_view_create(renderer, &world);
    stage->minimap_view = dip_view_create(renderer, &minimap);
    stage->effects_view = dip_view_create(renderer, &effects);
    stage->screen_view = dip_view_create(renderer, &screen);
    dip_view_set_bounds(renderer, stage->world_view, &stage->map->bounds);
    dip_view_set_bounds(renderer, stage->effects_view, &stage->map->bounds);
}

bool stage_init(dip_renderer *renderer, Stage *stage)
{
    if (!load(renderer, stage))
        return false;
    dip_material_set_sampler(renderer, dip_default_material(renderer), DIP_SAMPLER_NEAREST);
    stage->light = add_material(renderer, DIP_BLEND_ADD, "light");
    stage->glow = add_material(renderer, DIP_BLEND_ADD, "glow");
    stage->multiply = add_material(renderer, DIP_BLEND_MULTIPLY, NULL);
    stage->effects = dip_layer_create(renderer, &(dip_layer_desc){.flags = DIP_LAYER_SNAP});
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
    dip_view_set_camera(renderer, stage->effects_view, &centred);
    dip_view_set_camera(renderer, stage->screen_view, &(dip_camera){.zoom = zoom});
    if (stage->light_map.id)
        dip_texture_destroy(renderer, stage->light_map);
    stage->light_map = dip_target_create(renderer, logical);
}

void stage_follow(dip_renderer *renderer, const Stage *stage, dip_sprite sprite)
{
    dip_follow follow = {.sprite = sprite, .offset = {0, -4}, .lag_seconds = 0.25};
    dip_view_follow(renderer, stage->world_view, &follow);
    dip_view_follow(renderer, stage->effects_view, &follow);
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

dip_sprite stage_add_light(dip_renderer *renderer, const Stage *stage, dip_material material,
                           dip_point centre, dip_vec2 size, dip_color color)
{
    float side = (float)dip_texture_get_size(renderer, stage->pool).width;
    dip_sprite_desc desc = {.texture = stage->pool,
                            .layer = stage->effects,
                            .material = material,
                            .position = centre,
                            .pivot = {0.5F, 0.5F},
                            .scale = &(dip_vec2){size.x / side, size.y / side},
                            .tint = &color};
    return dip_sprite_create(renderer, &desc);
}
