/* A pane of frosted glass glides over a village, and blurs what is behind it. */
#include <diptych/diptych.h>
#include <math.h>

static dip_node create_glass(dip_renderer *renderer)
{
    dip_shape pane = {.box = {-130, -80, 260, 160},
                      .radius = 24,
                      .color = {255, 255, 255, 40},
                      .border_width = 1.5F,
                      .border_color = {255, 255, 255, 130}};
    dip_node glass =
        dip_group_create(renderer, NULL, &(dip_group_desc){.clip = &pane, .backdrop_sigma = 8});
    dip_shape_create(renderer, &(dip_node_desc){.parent = glass}, &pane);
    return glass;
}

static bool init(dip_renderer *renderer, void *user)
{
    dip_node *glass = user;
    dip_texture sky = dip_texture_load(renderer, DEMO_ASSETS "harbour-sky.png");
    dip_texture shore = dip_texture_load(renderer, DEMO_ASSETS "harbour-shore.png");
    if (!sky.id || !shore.id)
        return false;
    dip_sprite_create(renderer, &(dip_sprite_desc){.texture = sky, .position = {0, -88}});
    dip_sprite_create(renderer, &(dip_sprite_desc){.texture = shore, .position = {0, -88}});
    *glass = create_glass(renderer);
    return true;
}

static void frame(dip_renderer *renderer, void *user)
{
    const dip_node *glass = user;
    dip_node_set_position(renderer, *glass, (dip_point){320 - 160 * sin(dip_time(renderer)), 240});
}

int main(int argc, char **argv)
{
    dip_node glass;
    dip_app_desc app = {.config.logical = {640, 360}, .init = init, .frame = frame, .user = &glass};
    return dip_run(&app, argc, argv);
}
