/* Characters of several parts walk in a ring. Each is a group, so it moves, turns round and sorts
 * as one thing: its lance is in front of its own body, and behind whoever stands nearer. */
#include <diptych/diptych.h>
#include <math.h>

#define GUARDS 9

static dip_node create_guard(dip_renderer *renderer, dip_layer layer, dip_color coat)
{
    /* The group's origin is at the feet, which is what a layer sorts by. */
    dip_node guard = dip_group_create(renderer, &(dip_node_desc){.layer = layer}, NULL);
    dip_node_desc part = {.parent = guard};
    dip_shape body = {.box = {-22, -70, 44, 70}, .radius = 16, .color = coat};
    dip_shape head = {.box = {-17, -102, 34, 34}, .radius = 17, .color = {250, 214, 180, 255}};
    dip_shape eye = {.box = {6, -90, 5, 5}, .radius = 3, .color = {30, 30, 50, 255}};
    dip_shape lance = {.box = {-36, -3, 116, 6}, .radius = 3, .color = {240, 240, 250, 255}};
    dip_shape_create(renderer, &part, &body);
    dip_shape_create(renderer, &part, &head);
    dip_shape_create(renderer, &part, &eye);
    dip_node_desc hand = {.parent = guard, .position = {4, -38}, .rotation_degrees = -16};
    dip_shape_create(renderer, &hand, &lance);
    return guard;
}

static bool init(dip_renderer *renderer, void *user)
{
    dip_node *guards = user;
    const dip_color coats[] = {{232, 84, 96, 255}, {250, 184, 64, 255}, {84, 150, 250, 255}};
    dip_layer yard = dip_layer_create(renderer, &(dip_layer_desc){.flags = DIP_LAYER_Y_SORT});
    for (int i = 0; i < GUARDS; i++)
        guards[i] = create_guard(renderer, yard, coats[i % 3]);
    dip_set_clear_color(renderer, (dip_color){38, 84, 78, 255});
    return true;
}

static void frame(dip_renderer *renderer, void *user)
{
    const dip_node *guards = user;
    for (int i = 0; i < GUARDS; i++) {
        double angle = 0.5 * dip_time(renderer) + 6.2832 * i / GUARDS;
        dip_point feet = {320 + 130 * cos(angle), 230 + 60 * sin(angle)};
        dip_node_set_position(renderer, guards[i], feet);
        dip_node_set_scale(renderer, guards[i], (dip_vec2){sin(angle) > 0 ? -1 : 1, 1});
    }
}

int main(int argc, char **argv)
{
    dip_node guards[GUARDS];
    dip_app_desc app = {.config.logical = {640, 360}, .init = init, .frame = frame, .user = guards};
    return dip_run(&app, argc, argv);
}
