/* A night scene as plain numbers, and what each of its pixels should be, worked out in doubles. */
#ifndef DIP_TESTS_CORE_COMPONENTS_LIGHT_NIGHT_H
#define DIP_TESTS_CORE_COMPONENTS_LIGHT_NIGHT_H

#include "support/mosaic.h"

#include <math.h>

#define RADIANS_A_DEGREE 0.017453292519943295

enum {
    NIGHT_WIDTH = 160,
    NIGHT_HEIGHT = 128,
    MOST_LAMPS = 3,
    MOST_WALLS = 8,
    MOST_CORNERS = 8
};

/* All of these are in pixels of the screen. */
typedef struct Lamp {
    dip_point at;
    double radius;
    dip_color color;
    double dimming; /* One less its strength. */
    double cone_degrees, facing_degrees;
} Lamp;

typedef struct Wall {
    dip_point points[MOST_CORNERS];
    size_t count;
    bool is_open, is_lit;
} Wall;

typedef struct Night {
    Lamp lamps[MOST_LAMPS]; /* A radius of zero is no lamp. */
    Wall walls[MOST_WALLS];
    dip_color dark;
    dip_box dark_box; /* With no width, the darkness is everywhere. */
    bool multiplies;
} Night;

static const dip_color GROUND = {200, 120, 60, 255};
static const dip_color USUAL_DARK = {0, 0, 0, 190};

static inline double cross(dip_point origin, dip_point a, dip_point b)
{
    return (a.x - origin.x) * (b.y - origin.y) - (a.y - origin.y) * (b.x - origin.x);
}

static inline int count_crossings(const Wall *wall, dip_point from, dip_point to)
{
    int count = 0;
    for (size_t i = 0; i + wall->is_open < wall->count; i++) {
        dip_point a = wall->points[i];
        dip_point b = wall->points[(i + 1) % wall->count];
        count += (cross(from, to, a) > 0) != (cross(from, to, b) > 0) &&
                 (cross(a, b, from) > 0) != (cross(a, b, to) > 0);
    }
    return count;
}

/* A ray is stopped where it meets a wall, or where it leaves one that is lit. */
static inline bool lamp_reaches(const Night *night, const Lamp *lamp, dip_point point)
{
    double degrees = atan2(point.y - lamp->at.y, point.x - lamp->at.x) / RADIANS_A_DEGREE;
    if (lamp->cone_degrees > 0 &&
        fabs(remainder(degrees - lamp->facing_degrees, 360)) > lamp->cone_degrees / 2)
        return false;
    for (const Wall *wall = night->walls; wall < night->walls + MOST_WALLS && wall->count; wall++) {
        bool holds_lamp =
            !wall->is_open && count_crossings(wall, lamp->at, (dip_point){-9001, -7013}) % 2;
        if (!holds_lamp &&
            count_crossings(wall, lamp->at, point) > (wall->is_lit && !wall->is_open))
            return false;
    }
    return true;
}

/* Returns a bit for each lamp that reaches the point, and one above those for the darkness. */
static inline unsigned what_reaches(const Night *night, dip_point point)
{
    dip_box box = night->dark_box;
    bool is_dark = box.width == 0 || (point.x > box.x && point.x < box.x + box.width &&
                                      point.y > box.y && point.y < box.y + box.height);
    unsigned bits = is_dark ? 1U << MOST_LAMPS : 0;
    for (int i = 0; i < MOST_LAMPS; i++)
        bits |= night->lamps[i].radius > 0 && lamp_reaches(night, &night->lamps[i], point) ? 1U << i
                                                                                           : 0;
    return bits;
}

/* One out to `full`, `level` at `knee`, and zero at one. */
static inline double falloff(double distance, double full, double knee, double level)
{
    if (distance > knee)
        return fmax(level * (1 - distance) / (1 - knee), 0);
    return fmin(1 + (level - 1) * (distance - full) / (knee - full), 1);
}

static inline double channel(dip_color color, int index)
{
    const uint8_t levels[] = {color.r, color.g, color.b, color.a};
    return levels[index] / 255.0;
}

/* The darkness lies over the glows. */
static inline double expected_level(const Night *night, dip_point point, unsigned reaching,
                                    int index)
{
    double level = channel(GROUND, index);
    double dark = reaching >> MOST_LAMPS ? channel(night->dark, 3) : 0;
    for (int i = 0; i < MOST_LAMPS; i++) {
        const Lamp *lamp = &night->lamps[i];
        if (!(reaching >> i & 1))
            continue;
        double distance = hypot(point.x - lamp->at.x, point.y - lamp->at.y) / lamp->radius;
        double glow = falloff(distance, 0.06, 0.55, 0.35) * (1 - lamp->dimming) *
                      channel(lamp->color, index) * channel(lamp->color, 3);
        level = 1 - (1 - level) * (1 - glow);
        dark *= 1 - falloff(distance, 0.2, 0.62, 0.45) * (1 - lamp->dimming);
    }
    return 255 * (level * (1 - dark) +
                  dark * channel(night->dark, index) * (night->multiplies ? level : 1));
}

static inline bool is_crossed_by_an_edge(const Night *night, dip_point centre)
{
    unsigned reaching = what_reaches(night, centre);
    for (int row = -4; row <= 4; row++) {
        for (int column = -4; column <= 4; column++) {
            if (what_reaches(night, (dip_point){centre.x + column / 8.0, centre.y + row / 8.0}) !=
                reaching)
                return true;
        }
    }
    return false;
}

/* Paints, and checks every pixel that no edge crosses. A ramp's steps, the tint and the blends each
 * round, which comes to under three levels. */
static inline void assert_night(dip_renderer *renderer, const Night *night)
{
    Picture picture = rig_render(renderer);
    for (int32_t y = 0; y < NIGHT_HEIGHT; y++) {
        for (int32_t x = 0; x < NIGHT_WIDTH; x++) {
            dip_point point = {x + 0.5, y + 0.5};
            unsigned reaching = what_reaches(night, point);
            for (int i = 0; i < 3; i++) {
                double level = picture.pixels[y * NIGHT_WIDTH + x] >> 8 * i & 255;
                double expected = expected_level(night, point, reaching, i);
                if (fabs(level - expected) >= 3 && !is_crossed_by_an_edge(night, point))
                    ck_abort_msg("channel %d at (%d, %d) is %g, not %.1f", i, x, y, level,
                                 expected);
            }
        }
    }
    picture_free(&picture);
}

static inline dip_renderer *open_night(dip_backend backend)
{
    dip_renderer *renderer = rig_open(backend, NIGHT_WIDTH, NIGHT_HEIGHT);
    ASSERT_OK(renderer, dip_set_clear_color(renderer, GROUND));
    return renderer;
}

static inline dip_node add_light(dip_renderer *renderer, dip_node_desc node, dip_light_desc desc)
{
    return (dip_node){must_exist(renderer, dip_light_create(renderer, &node, &desc).id)};
}

/* `node` gives all but what the lamp has. */
static inline dip_node add_lamp(dip_renderer *renderer, const Lamp *lamp, dip_node_desc node)
{
    float opacity = (float)(1 - lamp->dimming);
    node.position = lamp->at;
    node.rotation_degrees = (float)lamp->facing_degrees;
    node.opacity = &opacity;
    return add_light(renderer, node,
                     (dip_light_desc){.radius = (float)lamp->radius,
                                      .color = &lamp->color,
                                      .cone_degrees = (float)lamp->cone_degrees,
                                      .casts_shadows = true});
}

static inline dip_node add_wall(dip_renderer *renderer, const Wall *wall, dip_node_desc node)
{
    dip_caster_desc desc = {.points = wall->points,
                            .point_count = wall->count,
                            .is_open = wall->is_open,
                            .is_lit = wall->is_lit};
    return (dip_node){must_exist(renderer, dip_caster_create(renderer, &node, &desc).id)};
}

static inline dip_node add_darkness(dip_renderer *renderer, dip_node_desc node,
                                    dip_darkness_desc desc)
{
    node.z = 1;
    return (dip_node){must_exist(renderer, dip_darkness_create(renderer, &node, &desc).id)};
}

static inline dip_node add_group(dip_renderer *renderer, dip_node_desc node, dip_group_desc desc)
{
    return (dip_node){must_exist(renderer, dip_group_create(renderer, &node, &desc).id)};
}

/* Shows a night on the default layer, and checks it. */
static inline void assert_plain_night(dip_backend backend, const Night *night)
{
    dip_renderer *renderer = open_night(backend);
    for (int i = 0; i < MOST_LAMPS && night->lamps[i].radius > 0; i++)
        add_lamp(renderer, &night->lamps[i], (dip_node_desc){0});
    for (int i = 0; i < MOST_WALLS && night->walls[i].count > 0; i++)
        add_wall(renderer, &night->walls[i], (dip_node_desc){0});
    dip_blend blend = night->multiplies ? DIP_BLEND_MULTIPLY : DIP_BLEND_NORMAL;
    add_darkness(
        renderer,
        (dip_node_desc){.material = mosaic_material(renderer, (dip_material_desc){.blend = blend})},
        (dip_darkness_desc){.color = &night->dark,
                            .box = night->dark_box.width > 0 ? &night->dark_box : NULL});
    assert_night(renderer, night);
    dip_renderer_destroy(renderer);
}

#endif
