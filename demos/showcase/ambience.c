/* What the map asks for besides tiles: steady lights, fireflies, petals and smoke. Each is an
 * ellipse in the editor, whose class says what fills it. */
#include "showcase.h"

static const dip_color BLINKS[] = {{200, 255, 110, 0},  {200, 255, 110, 255}, {230, 255, 150, 255},
                                   {160, 255, 140, 40}, {200, 255, 110, 255}, {160, 255, 140, 0}};
static const dip_color PETAL[] = {
    {255, 200, 215, 0}, {255, 200, 215, 255}, {255, 225, 230, 255}, {255, 200, 215, 0}};
static const dip_color SMOKE[] = {{255, 240, 235, 220}, {235, 225, 240, 130}, {220, 220, 255, 0}};
static const float SWELLING[] = {1, 3.5F};

static const dip_emitter_desc FIREFLIES = {.rate = 3.5F,
                                           .life_seconds = {3, 5},
                                           .speed = {2, 7},
                                           .direction_degrees = {0, 360},
                                           .gravity = {0, -1},
                                           .colors = BLINKS,
                                           .color_count = sizeof BLINKS / sizeof *BLINKS};
static const dip_emitter_desc PETALS = {.rate = 2.5F,
                                        .life_seconds = {3, 4},
                                        .speed = {8, 14},
                                        .direction_degrees = {50, 90},
                                        .size = {1, 2},
                                        .gravity = {3, 0},
                                        .colors = PETAL,
                                        .color_count = sizeof PETAL / sizeof *PETAL};
static const dip_emitter_desc PUFFS = {.rate = 3,
                                       .life_seconds = {3, 4},
                                       .speed = {8, 11},
                                       .direction_degrees = {-100, -80},
                                       .size = {6, 8},
                                       .gravity = {3, 1},
                                       .colors = SMOKE,
                                       .color_count = sizeof SMOKE / sizeof *SMOKE,
                                       .scales = SWELLING,
                                       .scale_count = sizeof SWELLING / sizeof *SWELLING};

static void add_emitters(dip_renderer *renderer, const Stage *stage, const char *class_name,
                         dip_node_desc node, dip_emitter_desc desc, dip_texture texture)
{
    desc.texture = texture;
    desc.spawn = DIP_SPAWN_ELLIPSE;
    desc.warm_seconds = desc.life_seconds.to;
    for (const dip_map_object *area = NULL;
         (area = dip_map_next_object(stage->map, class_name, area));) {
        node.position = box_centre(area->box);
        desc.spawn_size = box_size(area->box);
        desc.seed = (uint64_t)area->id;
        dip_emitter_create(renderer, &node, &desc);
    }
}

static void add_light(dip_renderer *renderer, const Stage *stage, const dip_map_object *area)
{
    const dip_property *color = dip_find_property(area->properties, "color");
    float strength = (float)dip_find_number(area->properties, "strength", 1);
    dip_node_desc node = {.layer = stage->effects,
                          .material = stage->glow,
                          .position = box_centre(area->box),
                          .scale = &(dip_vec2){1, (float)(area->box.height / area->box.width)},
                          .opacity = &strength};
    dip_light_desc light = {.radius = (float)area->box.width / 2,
                            .color = color ? &color->color : NULL};
    dip_light_create(renderer, &node, &light);
}

void ambience_init(dip_renderer *renderer, const Stage *stage)
{
    for (const dip_map_object *area = NULL;
         (area = dip_map_next_object(stage->map, "light", area));)
        add_light(renderer, stage, area);

    /* Fireflies shine by themselves. Petals and smoke are in the world, and are lit with it. */
    dip_node_desc shining = {.layer = stage->effects, .material = stage->glow};
    dip_node_desc overhead = {.layer = stage->things, .z = 1};
    add_emitters(renderer, stage, "fireflies", shining, FIREFLIES, stage->mote);
    add_emitters(renderer, stage, "petals", overhead, PETALS, (dip_texture){0});
    add_emitters(renderer, stage, "smoke", overhead, PUFFS, stage->mote);
}
