/* A ghost that is drawn on the canvas in each frame floats round three posts, which are nodes. A
 * group makes its parts glow and fade as one, and a depth sorts it among the posts. */
#include <diptych/diptych.h>
#include <math.h>

static void draw_ghost(dip_renderer *renderer, dip_point feet)
{
    dip_effect glow = {.kind = DIP_EFFECT_GLOW, .sigma = 8, .color = {90, 240, 220, 160}};
    dip_group_desc ghost = {.opacity = &(float){0.8F}, .effects = &glow, .effect_count = 1};
    dip_color pale = {236, 250, 255, 255};
    dip_color dark = {24, 26, 44, 255};

    dip_canvas_set_depth(renderer, 0, feet.y);
    dip_canvas_begin_group(renderer, &ghost);
    dip_canvas_translate(renderer, feet.x, feet.y); /* The group's end undoes this. */
    dip_canvas_shape(renderer,
                     &(dip_shape){.box = {-36, -130, 72, 110}, .radius = 36, .color = pale});
    dip_canvas_shape(renderer,
                     &(dip_shape){.box = {-62, -80, 124, 22}, .radius = 11, .color = pale});
    dip_canvas_shape(renderer,
                     &(dip_shape){.box = {-18, -104, 10, 16}, .radius = 5, .color = dark});
    dip_canvas_shape(renderer, &(dip_shape){.box = {8, -104, 10, 16}, .radius = 5, .color = dark});
    dip_canvas_end_group(renderer);
}

static bool init(dip_renderer *renderer, void *user)
{
    dip_layer *yard = user;
    *yard = dip_layer_create(renderer, &(dip_layer_desc){.flags = DIP_LAYER_Y_SORT});
    dip_shape post = {.box = {-14, -170, 28, 170}, .radius = 6, .color = {190, 104, 84, 255}};
    for (int i = -1; i <= 1; i++) {
        dip_node_desc place = {.layer = *yard, .position = {320 + 110 * i, 260}};
        dip_shape_create(renderer, &place, &post);
    }
    dip_set_clear_color(renderer, (dip_color){24, 26, 44, 255});
    return true;
}

static void frame(dip_renderer *renderer, void *user)
{
    const dip_layer *yard = user;
    double angle = dip_time(renderer);
    dip_canvas_begin(renderer, *yard);
    draw_ghost(renderer, (dip_point){320 + 210 * sin(angle), 260 - 50 * cos(angle)});
}

int main(int argc, char **argv)
{
    dip_layer yard;
    dip_app_desc app = {.config.logical = {640, 360}, .init = init, .frame = frame, .user = &yard};
    return dip_run(&app, argc, argv);
}
