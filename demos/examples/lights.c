/* Three lamps circle a ring of pillars in a dark hall, while a beam sweeps it from the middle. */
#include <diptych/diptych.h>
#include <math.h>

static void add_floor(dip_renderer *renderer)
{
    dip_layer_desc endless = {.order = -1, .repeat = {80, 80}};
    dip_node_desc node = {.layer = dip_layer_create(renderer, &endless)};
    const dip_color stones[] = {{118, 110, 106, 255}, {92, 88, 94, 255}};
    for (int row = 0; row < 2; row++) {
        for (int column = 0; column < 2; column++) {
            dip_box slab = {40 * column + 1, 40 * row + 1, 38, 38};
            dip_shape_create(renderer, &node,
                             &(dip_shape){.box = slab, .radius = 3, .color = stones[row ^ column]});
        }
    }
    dip_set_clear_color(renderer, (dip_color){44, 40, 50, 255});
}

/* A caster is not drawn, so a pillar is a shape and a caster with the same corners. */
static void add_pillar(dip_renderer *renderer, dip_point position)
{
    static const dip_point corners[] = {{16, 0}, {8, 14}, {-8, 14}, {-16, 0}, {-8, -14}, {8, -14}};
    dip_node_desc node = {.position = position};
    dip_shape top = {.kind = DIP_SHAPE_POLYGON,
                     .points = corners,
                     .point_count = 6,
                     .color = {214, 204, 190, 255},
                     .border_width = 3,
                     .border_color = {84, 76, 84, 255}};
    dip_shape_create(renderer, &node, &top);
    dip_caster_create(renderer, &node,
                      &(dip_caster_desc){.points = corners, .point_count = 6, .is_lit = true});
}

/* Returns a group in the middle of the hall, which turns for ever. */
static dip_node add_turntable(dip_renderer *renderer, double degrees_a_second)
{
    dip_node group = dip_group_create(renderer, &(dip_node_desc){.position = {320, 180}}, NULL);
    dip_tween_start(renderer, &(dip_tween_desc){.node = group,
                                                .kind = DIP_TWEEN_ROTATION,
                                                .to.number = copysign(360, degrees_a_second),
                                                .seconds = 360 / fabs(degrees_a_second),
                                                .repeats = DIP_FOREVER});
    return group;
}

static void add_lights(dip_renderer *renderer)
{
    /* The darkness lies over the hall, and each light erases some of it. */
    dip_darkness_create(renderer, NULL, &(dip_darkness_desc){.color = &(dip_color){6, 6, 20, 235}});

    const dip_color colors[] = {{255, 120, 20, 230}, {20, 150, 255, 230}, {240, 40, 150, 230}};
    const dip_point places[] = {{-150, 0}, {75, -130}, {75, 130}};
    dip_node ring = add_turntable(renderer, 20);
    for (int i = 0; i < 3; i++) {
        dip_node_desc node = {.parent = ring, .position = places[i]};
        dip_light_desc lamp = {
            .radius = 210, .color = &colors[i], .flicker = 0.08F, .casts_shadows = true};
        dip_light_create(renderer, &node, &lamp);
        dip_light_create(renderer, &node, &(dip_light_desc){.radius = 14});
    }

    dip_light_desc beam = {.radius = 400,
                           .color = &(dip_color){255, 236, 170, 140},
                           .cone_degrees = 40,
                           .casts_shadows = true};
    dip_light_create(renderer, &(dip_node_desc){.parent = add_turntable(renderer, -30)}, &beam);
}

static bool init(dip_renderer *renderer, void *user)
{
    (void)user;
    add_floor(renderer);
    for (int i = 0; i < 8; i++) {
        double angle = 0.7854 * (i + 0.5);
        add_pillar(renderer, (dip_point){320 + 90 * cos(angle), 180 + 90 * sin(angle)});
    }
    for (int i = 0; i < 4; i++)
        add_pillar(renderer, (dip_point){i % 2 ? 120 : 520, i < 2 ? 100 : 260});
    add_lights(renderer);
    return true;
}

int main(int argc, char **argv)
{
    dip_app_desc app = {.config.logical = {640, 360}, .init = init};
    return dip_run(&app, argc, argv);
}
