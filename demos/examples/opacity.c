/* Two ways to fade three discs. On the left each disc is faded, so they show through one another.
 * On the right their group is faded, as one picture. */
#include <diptych/diptych.h>

static dip_node create_discs(dip_renderer *renderer, dip_point position)
{
    const dip_color colors[] = {{240, 60, 90, 255}, {255, 200, 40, 255}, {40, 140, 255, 255}};
    dip_node group = dip_group_create(renderer, &(dip_node_desc){.position = position}, NULL);
    for (int i = 0; i < 3; i++) {
        dip_node_desc disc = {.parent = group, .rotation_degrees = 120 * (float)i};
        dip_shape_create(
            renderer, &disc,
            &(dip_shape){.box = {-75, -120, 150, 150}, .radius = 75, .color = colors[i]});
    }
    return group;
}

static void fade_both_ways(dip_renderer *renderer, dip_node left, dip_node right)
{
    /* A tint passes down to each child. An opacity applies to the composed picture. */
    dip_node_set_tint(renderer, left, (dip_color){255, 255, 255, 153});
    dip_node_set_opacity(renderer, right, 0.6F);
}

static bool init(dip_renderer *renderer, void *user)
{
    (void)user;
    dip_set_clear_color(renderer, (dip_color){244, 244, 250, 255});
    for (int y = 10; y < 360; y += 40)
        dip_shape_create(renderer, NULL,
                         &(dip_shape){.box = {0, y, 640, 20}, .color = {200, 204, 220, 255}});
    dip_node left = create_discs(renderer, (dip_point){170, 190});
    dip_node right = create_discs(renderer, (dip_point){470, 190});
    fade_both_ways(renderer, left, right);
    return true;
}

int main(int argc, char **argv)
{
    dip_app_desc app = {.config.logical = {640, 360}, .init = init};
    return dip_run(&app, argc, argv);
}
