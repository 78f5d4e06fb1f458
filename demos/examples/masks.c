/* One picture under the four kinds of mask. From the left: the alpha of a lily, its inverse, the
 * lily's luminance, and its inverse. */
#include <diptych/diptych.h>

static void add_mask(dip_renderer *renderer, dip_node masked, dip_mask kind, dip_texture image)
{
    dip_node mask = dip_group_create(renderer, &(dip_node_desc){.parent = masked},
                                     &(dip_group_desc){.mask = kind});
    dip_sprite_create(renderer,
                      &(dip_sprite_desc){.texture = image, .parent = mask, .pivot = {0.5F, 0.5F}});
}

static bool init(dip_renderer *renderer, void *user)
{
    (void)user;
    dip_texture lily = dip_texture_load(renderer, DEMO_ASSETS "lily.png");
    if (!lily.id)
        return false;
    const dip_mask kinds[] = {DIP_MASK_ALPHA, DIP_MASK_INVERSE_ALPHA, DIP_MASK_LUMINANCE,
                              DIP_MASK_INVERSE_LUMINANCE};
    dip_gradient_stop stops[] = {{0, {255, 214, 90, 255}}, {1, {250, 70, 150, 255}}};
    dip_gradient sunset = {.from = {0, -70}, .to = {0, 70}, .stops = stops, .stop_count = 2};
    dip_shape card = {.box = {-68, -100, 136, 200}, .radius = 16, .gradient = &sunset};
    for (int i = 0; i < 4; i++) {
        dip_node_desc place = {.position = {92 + 152 * i, 180}};
        dip_node masked = dip_group_create(renderer, &place, NULL);
        dip_shape_create(renderer, &(dip_node_desc){.parent = masked}, &card);
        add_mask(renderer, masked, kinds[i], lily);
    }
    dip_set_clear_color(renderer, (dip_color){24, 26, 44, 255});
    return true;
}

int main(int argc, char **argv)
{
    dip_app_desc app = {.config.logical = {640, 360}, .init = init};
    return dip_run(&app, argc, argv);
}
