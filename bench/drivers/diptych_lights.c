/* Diptych's driver of lights that move through a darkness, among squares that cast shadows. Each of
 * the scene's sprites stands for one light. */
#include "drivers/diptych.h"

#include "support.h"

#include <stdlib.h>

enum {
    RADIUS = 128,
    CASTER_COLUMNS = 20,
    CASTER_ROWS = 15
};

typedef struct Lights {
    Diptych *diptych;
    dip_node *nodes;
} Lights;

static void add_casters(const Diptych *diptych, dip_size screen)
{
    static const dip_point square[] = {{-12, -12}, {12, -12}, {12, 12}, {-12, 12}};
    dip_caster_desc caster = {.points = square, .point_count = COUNT_OF(square)};
    for (int row = 0; row < CASTER_ROWS; row++) {
        for (int column = 0; column < CASTER_COLUMNS; column++) {
            dip_node_desc node = {.position = {(column + 0.5) * screen.width / CASTER_COLUMNS,
                                               (row + 0.5) * screen.height / CASTER_ROWS},
                                  .rotation_degrees = (float)(row * 17 + column * 29)};
            require(diptych, dip_caster_create(diptych->renderer, &node, &caster).id != 0);
        }
    }
}

static void *open_lights(const Stage *stage)
{
    static const dip_color colors[] = {
        {255, 170, 80, 120}, {90, 160, 255, 120}, {120, 255, 140, 120}};
    Lights *lights = allocate(1, sizeof *lights);
    Diptych *diptych = lights->diptych = diptych_open(stage);
    lights->nodes = allocate(stage->scene->sprite_count, sizeof *lights->nodes);
    add_casters(diptych, stage->scene->workload->screen);
    for (size_t i = 0; i < stage->scene->sprite_count; i++) {
        dip_light_desc light = {
            .radius = RADIUS, .color = &colors[i % COUNT_OF(colors)], .casts_shadows = true};
        lights->nodes[i] = dip_light_create(diptych->renderer, NULL, &light);
        require(diptych, lights->nodes[i].id != 0);
    }
    require(diptych, dip_darkness_create(diptych->renderer, NULL, NULL).id != 0);
    return lights;
}

static void draw_lights(void *state, const Scene *scene)
{
    const Lights *lights = state;
    Diptych *diptych = lights->diptych;
    for (size_t i = 0; i < scene->sprite_count; i++)
        require(diptych, dip_node_set_position(diptych->renderer, lights->nodes[i],
                                               scene->centers[i]) == DIP_OK);
    diptych_paint(diptych, scene);
}

static void read_lights(void *state, Picture *screen)
{
    diptych_read(((const Lights *)state)->diptych, screen);
}

static void close_lights(void *state)
{
    Lights *lights = state;
    diptych_close(lights->diptych);
    free(lights->nodes);
    free(lights);
}

const Driver diptych_lights = {.open = open_lights,
                               .draw = draw_lights,
                               .read = read_lights,
                               .close = close_lights,
                               .keeps_screen = true};
