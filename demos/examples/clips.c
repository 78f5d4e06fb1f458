/* A picture clipped to a rounded rectangle, to a star, and to a star within a disc. A clip lies in
 * its group's coordinates, so it turns with the group. */
#include <diptych/diptych.h>

static dip_node create_window(dip_renderer *renderer, const dip_node_desc *node,
                              const dip_shape *outline, dip_texture picture)
{
    dip_node window = dip_group_create(renderer, node, &(dip_group_desc){.clip = outline});
    dip_sprite_desc content = {.texture = picture, .parent = window, .pivot = {0.6F, 0.72F}};
    dip_sprite_create(renderer, &content);
    return window;
}

static bool init(dip_renderer *renderer, void *user)
{
    dip_node *turning = user;
    dip_texture sky = dip_texture_load(renderer, DEMO_ASSETS "harbour-sky.png");
    if (!sky.id)
        return false;
    dip_path path = dip_path_create(renderer, "M0 -100L59 81L-95 -31H95L-59 81z");
    dip_shape star = {.kind = DIP_SHAPE_PATH, .path = path};
    dip_shape card = {.box = {-80, -110, 160, 220}, .radius = 28};
    dip_shape disc = {.kind = DIP_SHAPE_ELLIPSE, .box = {-70, -70, 140, 140}};

    create_window(renderer, &(dip_node_desc){.position = {120, 180}}, &card, sky);
    *turning = create_window(renderer, &(dip_node_desc){.position = {330, 180}}, &star, sky);
    dip_node outer = dip_group_create(renderer, &(dip_node_desc){.position = {530, 180}},
                                      &(dip_group_desc){.clip = &disc});
    create_window(renderer, &(dip_node_desc){.parent = outer}, &star, sky);

    dip_path_destroy(renderer, path);
    dip_set_clear_color(renderer, (dip_color){24, 26, 44, 255});
    return true;
}

static void frame(dip_renderer *renderer, void *user)
{
    const dip_node *turning = user;
    dip_node_set_rotation(renderer, *turning, (float)(30 * dip_time(renderer)));
}

int main(int argc, char **argv)
{
    dip_node turning;
    dip_app_desc app = {
        .config.logical = {640, 360}, .init = init, .frame = frame, .user = &turning};
    return dip_run(&app, argc, argv);
}
