/* Day and night take turns, each time by another transition. Each of the two is a layer. */
#include <diptych/diptych.h>

typedef struct Show {
    dip_layer rooms[2];
    int32_t turn;
} Show;

/* Each brings a layer from out of sight to its state of rest. */
static const dip_tween_value ZERO = {0}, ABOVE = {.point = {0, -1}};
static const dip_tween_desc ENTRANCES[] = {
    {.kind = DIP_TWEEN_IRIS, .from = &ZERO, .to.number = 1, .easing = DIP_EASE_IN_OUT_QUAD},
    {.kind = DIP_TWEEN_WIPE, .from = &ZERO, .to.number = 1, .direction = {2, 1}},
    {.kind = DIP_TWEEN_SLIDE, .from = &ABOVE, .easing = DIP_EASE_OUT_BOUNCE},
    {.kind = DIP_TWEEN_MAGNIFY, .from = &ZERO, .to.number = 1, .easing = DIP_EASE_OUT_BACK},
    {.kind = DIP_TWEEN_FADE, .from = &ZERO, .to.number = 1, .easing = DIP_EASE_SMOOTHSTEP},
};

/* Brings the other room in over this one, and is called again when that is done. */
static void change_rooms(dip_renderer *renderer, dip_tween ended, void *user)
{
    Show *show = user;
    dip_tween_desc entrance = ENTRANCES[show->turn++ % 5];
    entrance.layer = show->rooms[show->turn % 2];
    entrance.seconds = 1.2;
    entrance.delay_seconds = ended.id ? 0.8 : 0;
    entrance.done = change_rooms;
    entrance.user = show;
    dip_layer_set_order(renderer, entrance.layer, show->turn);
    dip_tween_start(renderer, &entrance);
}

static dip_layer create_room(dip_renderer *renderer, dip_color sky, dip_color horizon,
                             dip_color orb, dip_color land)
{
    dip_node_desc node = {.layer = dip_layer_create(renderer, NULL)};
    dip_gradient_stop stops[] = {{0, sky}, {1, horizon}};
    dip_gradient air = {.to = {0, 280}, .stops = stops, .stop_count = 2};
    dip_shape_create(renderer, &node, &(dip_shape){.box = {0, 0, 640, 360}, .gradient = &air});
    dip_shape_create(renderer, &node,
                     &(dip_shape){.box = {370, 70, 90, 90},
                                  .radius = 45,
                                  .color = orb,
                                  .shadow = &(dip_shadow){.color = orb, .sigma = 20}});

    /* The ranges are translucent, so each is darker than the one behind it. */
    for (int range = 0; range < 3; range++) {
        dip_point ridge[11] = {[9] = {640, 360}, [10] = {0, 360}};
        for (int i = 0; i < 9; i++)
            ridge[i] = (dip_point){80 * i, 150 + 60 * range + (i * i * 29 + range * 41) % 67};
        dip_shape hills = {
            .kind = DIP_SHAPE_POLYGON, .points = ridge, .point_count = 11, .color = land};
        dip_shape_create(renderer, &node, &hills);
    }
    return node.layer;
}

static bool init(dip_renderer *renderer, void *user)
{
    Show *show = user;
    show->rooms[0] =
        create_room(renderer, (dip_color){70, 160, 235, 255}, (dip_color){255, 226, 180, 255},
                    (dip_color){255, 244, 190, 255}, (dip_color){30, 110, 90, 130});
    show->rooms[1] =
        create_room(renderer, (dip_color){12, 12, 48, 255}, (dip_color){130, 70, 150, 255},
                    (dip_color){220, 228, 255, 255}, (dip_color){8, 10, 40, 140});
    change_rooms(renderer, (dip_tween){0}, show);
    return true;
}

int main(int argc, char **argv)
{
    Show show = {0};
    dip_app_desc app = {.config.logical = {640, 360}, .init = init, .user = &show};
    return dip_run(&app, argc, argv);
}
