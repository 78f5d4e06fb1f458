/* The girl with the lantern. She is steered by the keys, or finds her own way to a point. */
#include "showcase.h"

#define SPEED 60.0 /* The speed is in units a second. */

void hero_init(dip_renderer *renderer, Hero *hero, const Stage *stage)
{
    hero->sprite = stage_add_actor(renderer, stage, "stand side", hero->position);
    hero->lantern = stage_add_lamp(renderer, stage, hero->position, 10, 68);
    hero->marker = dip_shape_create(
        renderer, &(dip_node_desc){.layer = stage->effects, .material = stage->glow},
        &(dip_shape){.kind = DIP_SHAPE_ELLIPSE,
                     .box = {-6, -3, 12, 6},
                     .border_width = 1,
                     .border_color = {255, 220, 150, 150}});
}

void hero_place(Hero *hero, dip_point position)
{
    hero->position = position;
    hero->facing = (dip_point){1, 0};
    hero->travelling = false;
}

void hero_send(Hero *hero, Ground *ground, dip_point goal)
{
    hero->destination = ground_plan(ground, hero->position, goal);
    hero->waypoint = hero->position;
    hero->travelling = true;
}

static bool is_steered(const Hero *hero)
{
    return hero->steering.x != 0 || hero->steering.y != 0;
}

/* Each axis is tried by itself, so that she slides along what she walks into. */
static void walk(Hero *hero, const Ground *ground, double stride)
{
    dip_point *position = &hero->position;
    double share = stride / distance(hero->steering, (dip_point){0, 0});
    dip_point next = {position->x + hero->steering.x * share,
                      position->y + hero->steering.y * share};
    if (ground_is_open(ground, (dip_point){next.x, position->y}))
        position->x = next.x;
    if (ground_is_open(ground, (dip_point){position->x, next.y}))
        position->y = next.y;
    hero->facing = hero->steering;
    hero->travelling = false;
}

static void travel(Hero *hero, const Ground *ground, double stride)
{
    dip_point *position = &hero->position;
    double left = distance(*position, hero->waypoint);
    if (left > stride) {
        hero->facing = (dip_point){hero->waypoint.x - position->x, hero->waypoint.y - position->y};
        position->x += hero->facing.x * stride / left;
        position->y += hero->facing.y * stride / left;
        return;
    }
    *position = hero->waypoint;
    hero->travelling = distance(*position, hero->destination) > 0;
    if (hero->travelling)
        hero->waypoint = ground_next(ground, *position);
}

void hero_step(Hero *hero, const Ground *ground, double seconds)
{
    if (is_steered(hero))
        walk(hero, ground, SPEED * seconds);
    else if (hero->travelling)
        travel(hero, ground, SPEED * seconds);
}

static const char *animation_of(const Hero *hero)
{
    bool walking = hero->travelling || is_steered(hero);
    if (1.5 * fabs(hero->facing.x) > fabs(hero->facing.y))
        return walking ? "walk side" : "stand side";
    if (hero->facing.y < 0)
        return walking ? "walk up" : "stand up";
    return walking ? "walk down" : "stand down";
}

/* This sets all of the hero's state on every frame. What has not changed costs no repaint. */
void hero_show(dip_renderer *renderer, const Hero *hero, const Stage *stage)
{
    dip_point feet = hero->position;
    dip_sprite_play(renderer, hero->sprite,
                    dip_atlas_find_animation(renderer, stage->cast, animation_of(hero)), NULL);
    dip_sprite_set_flip(renderer, hero->sprite, hero->facing.x < 0 ? DIP_FLIP_X : DIP_FLIP_NONE);
    dip_sprite_set_position(renderer, hero->sprite, feet);
    dip_node_set_position(renderer, hero->lantern, feet);
    dip_node_set_position(renderer, hero->marker, hero->destination);
    dip_node_set_visible(renderer, hero->marker, hero->travelling);
}
