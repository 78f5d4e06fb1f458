/* Diptych's driver of the illustration: one node, which is scaled and turned about its centre. */
#include "drivers/diptych.h"

static void *open_svg(const Stage *stage)
{
    Diptych *diptych = diptych_open(stage);
    dip_renderer *renderer = diptych->renderer;
    dip_size size = stage->screen->size;
    dip_svg_picture picture = {
        .svg = dip_svg_load(renderer, ILLUSTRATION),
        .box = {-size.width / 2.0, -size.height / 2.0, size.width, size.height}};
    require(diptych, picture.svg.id != 0);
    dip_node_desc centered = {.position = {size.width / 2.0, size.height / 2.0}};
    diptych->illustration = dip_svg_node_create(renderer, &centered, &picture);
    require(diptych, diptych->illustration.id != 0);
    return diptych;
}

static void draw_svg(void *state, const Scene *scene)
{
    Diptych *diptych = state;
    dip_node node = diptych->illustration;
    float zoom = scene_zoom(scene);
    require(diptych,
            dip_node_set_scale(diptych->renderer, node, (dip_vec2){zoom, zoom}) == DIP_OK &&
                dip_node_set_rotation(diptych->renderer, node, scene_turn_degrees(scene)) ==
                    DIP_OK);
    diptych_paint(diptych, scene);
}

const Driver diptych_svg = {
    .open = open_svg, .draw = draw_svg, .close = diptych_close, .keeps_screen = true};
