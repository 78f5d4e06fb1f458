/* The torches and the beacon: the map's objects of the class "fire". */
#include "showcase.h"

#define KINDLING_DISTANCE 17.0
#define CATCHING_SECONDS 0.5

static const dip_color EMBER[] = {
    {255, 245, 190, 255}, {255, 190, 70, 255}, {255, 110, 40, 220}, {200, 40, 30, 0}};
static const dip_color GLINT[] = {{255, 130, 30, 0}, {255, 160, 40, 230}, {255, 130, 30, 0}};

static dip_node add_sparks(dip_renderer *renderer, const Stage *stage, dip_point heart, bool great)
{
    dip_node_desc node = {.layer = stage->effects, .material = stage->glow, .position = heart};
    dip_emitter_desc sparks = {.seed = (uint64_t)heart.x,
                               .spawn_size = {great ? 12 : 4, 4},
                               .life_seconds = {0.6F, great ? 2.2F : 1.4F},
                               .speed = {10, great ? 36 : 24},
                               .direction_degrees = {-125, -55},
                               .gravity = {5, -6},
                               .colors = EMBER,
                               .color_count = sizeof EMBER / sizeof *EMBER};
    return dip_emitter_create(renderer, &node, &sparks);
}

/* Glints on the water, each of them the middle row of a firefly. */
static dip_node add_reflection(dip_renderer *renderer, const Stage *stage, dip_box area)
{
    dip_node_desc node = {
        .layer = stage->effects, .material = stage->glow, .position = box_centre(area)};
    dip_emitter_desc glints = {.texture = stage->mote,
                               .frame = {1, 3, 5, 1},
                               .seed = (uint64_t)area.x,
                               .spawn = DIP_SPAWN_ELLIPSE,
                               .spawn_size = box_size(area),
                               .life_seconds = {0.6F, 1.2F},
                               .colors = GLINT,
                               .color_count = sizeof GLINT / sizeof *GLINT};
    return dip_emitter_create(renderer, &node, &glints);
}

static Fire make_fire(dip_renderer *renderer, const Stage *stage, const dip_map_object *object)
{
    bool great = dip_find_number(object->properties, "great", 0) != 0;
    float height = (float)dip_find_number(object->properties, "height", 0);
    dip_point foot = object->position;
    dip_point heart = {foot.x, foot.y - height - (great ? 9 : 5)};
    Fire fire = {.position = foot, .reach = (float)dip_find_number(object->properties, "reach", 0)};

    /* The flame stands where its post does, to be sorted with it, and is lifted by its pivot. */
    fire.flame = stage_add_actor(renderer, stage, great ? "blaze" : "flame", foot);
    dip_sprite_set_pivot(renderer, fire.flame, (dip_vec2){0.5F, (30 + height) / 32});

    /* The lamp is inside the post's own shape, which therefore does not block it. */
    fire.lights =
        stage_add_lamp(renderer, stage, (dip_point){foot.x, foot.y - 2}, height + 4, fire.reach);
    fire.sparks = add_sparks(renderer, stage, heart, great);
    const dip_map_object *water = dip_map_find_object_by_id(
        stage->map, (int32_t)dip_find_number(object->properties, "reflection", 0));
    if (water)
        fire.reflection = add_reflection(renderer, stage, water->box);
    return fire;
}

static void set_lit(dip_renderer *renderer, Fire *fire, bool lit)
{
    fire->lit = lit;
    dip_sprite_set_visible(renderer, fire->flame, lit);
    dip_tween_start(renderer, &(dip_tween_desc){.node = fire->lights,
                                                .kind = DIP_TWEEN_SCALE,
                                                .easing = DIP_EASE_OUT_BACK,
                                                .to.point = {lit, lit},
                                                .seconds = lit ? CATCHING_SECONDS : 0});
    dip_emitter_set_rate(renderer, fire->sparks, lit ? fire->reach * fire->reach / 1000 : 0);
    if (fire->reflection.id)
        dip_emitter_set_rate(renderer, fire->reflection, lit ? 22 : 0);
}

void fires_init(dip_renderer *renderer, Fires *fires, const Stage *stage)
{
    const dip_map_object *object = NULL;
    while (fires->count < MAX_FIRES && (object = dip_map_next_object(stage->map, "fire", object)))
        fires->items[fires->count++] = make_fire(renderer, stage, object);
}

bool fires_kindle(dip_renderer *renderer, Fires *fires, dip_point point)
{
    for (Fire *fire = fires->items; fire < fires->items + fires->count; fire++) {
        if (!fire->lit && distance(fire->position, point) < KINDLING_DISTANCE) {
            set_lit(renderer, fire, true);
            dip_emitter_burst(renderer, fire->sparks, (int32_t)(fire->reach / 2));
            fires->lit_count++;
            return true;
        }
    }
    return false;
}

void fires_put_out(dip_renderer *renderer, Fires *fires)
{
    for (int i = 0; i < fires->count; i++)
        set_lit(renderer, &fires->items[i], false);
    fires->lit_count = 0;
}
