/* Every blend mode, in the order of dip_blend and five to a row: a lily over a gradient. */
#include <diptych/diptych.h>

static void add_sample(dip_renderer *renderer, dip_point position, const dip_shape *beneath,
                       dip_texture image, dip_blend blend)
{
    /* The outer group is isolated, so the mode meets `beneath` and nothing behind it. */
    dip_node tile = dip_group_create(renderer, &(dip_node_desc){.position = position},
                                     &(dip_group_desc){.isolated = true});
    dip_node_desc in_tile = {.parent = tile};
    dip_shape_create(renderer, &in_tile, beneath);
    dip_node blended = dip_group_create(renderer, &in_tile, &(dip_group_desc){.blend = blend});
    dip_sprite_create(renderer, &(dip_sprite_desc){.texture = image,
                                                   .parent = blended,
                                                   .pivot = {0.5F, 0.5F},
                                                   .scale = &(dip_vec2){0.625F, 0.625F}});
}

static bool init(dip_renderer *renderer, void *user)
{
    (void)user;
    dip_texture lily = dip_texture_load(renderer, DEMO_ASSETS "lily.png");
    if (!lily.id)
        return false;
    dip_gradient_stop stops[] = {{0, {40, 90, 200, 255}}, {1, {240, 170, 70, 255}}};
    dip_gradient dawn = {.from = {-50, 0}, .to = {50, 0}, .stops = stops, .stop_count = 2};
    dip_shape beneath = {.box = {-58, -39, 116, 78}, .radius = 10, .gradient = &dawn};
    for (int blend = DIP_BLEND_NORMAL; blend <= DIP_BLEND_LUMINOSITY; blend++) {
        int row = blend / 5;
        dip_point position = {72 + 124 * (blend % 5), 51 + 86 * row};
        add_sample(renderer, position, &beneath, lily, (dip_blend)blend);
    }
    dip_set_clear_color(renderer, (dip_color){24, 26, 44, 255});
    return true;
}

int main(int argc, char **argv)
{
    dip_app_desc app = {.config.logical = {640, 360}, .init = init};
    return dip_run(&app, argc, argv);
}
