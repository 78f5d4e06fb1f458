/* A ball bounces through hills that never end. The camera follows it along one axis, shakes when it
 * lands, and moves in for every third bounce, which is in slow motion. */
#include <diptych/diptych.h>

typedef struct Ball {
    dip_node node;
    dip_point position;
    double fall; /* In units a second. */
    uint64_t bounces;
} Ball;

static void add_hills(dip_renderer *renderer, int32_t order, double parallax, double height,
                      dip_color color)
{
    /* The layer holds one stretch of hills, and shows it again every 480 units. */
    dip_layer_desc desc = {.order = order, .parallax = &(dip_point){parallax, 1}, .repeat.x = 480};
    desc.offset.x = 170 * order;
    dip_node_desc node = {.layer = dip_layer_create(renderer, &desc)};
    const dip_box hills[] = {{-40, -height, 300, 600}, {180, -0.7 * height, 340, 600}};
    for (int i = 0; i < 2; i++)
        dip_shape_create(renderer, &node,
                         &(dip_shape){.kind = DIP_SHAPE_ELLIPSE, .box = hills[i], .color = color});
}

static void add_road(dip_renderer *renderer)
{
    dip_layer_desc desc = {.order = -1, .repeat.x = 80};
    dip_node_desc node = {.layer = dip_layer_create(renderer, &desc)};
    dip_shape earth = {.box = {0, 0, 82, 200}, .color = {44, 32, 66, 255}};
    dip_shape mark = {.box = {10, 22, 40, 5}, .radius = 3, .color = {255, 214, 160, 255}};
    dip_shape_create(renderer, &node, &earth);
    dip_shape_create(renderer, &node, &mark);
}

static void follow(dip_renderer *renderer, dip_node ball)
{
    dip_view view = dip_default_view(renderer);
    dip_view_set_camera(renderer, view, &(dip_camera){.position.y = -40, .anchor = {0.5F, 0.7F}});
    dip_follow loosely = {
        .node = ball, .axes = DIP_FOLLOW_X, .dead_zone = {60, 0}, .lag_seconds = 0.2};
    dip_view_follow(renderer, view, &loosely);
}

static void land(dip_renderer *renderer, uint64_t bounces)
{
    dip_view view = dip_default_view(renderer);
    bool is_slow = bounces % 3 == 0;
    dip_tween_start(renderer, &(dip_tween_desc){.view = view,
                                                .kind = DIP_TWEEN_SHAKE,
                                                .to.number = 6,
                                                .seconds = 0.25,
                                                .seed = bounces});
    dip_tween_start(renderer, &(dip_tween_desc){.view = view,
                                                .kind = DIP_TWEEN_ZOOM,
                                                .to.number = is_slow ? 1.6 : 1,
                                                .easing = DIP_EASE_OUT_CUBIC,
                                                .seconds = 0.4});
    dip_set_time_scale(renderer, is_slow ? 0.35 : 1);
}

static void step(dip_renderer *renderer, double seconds, void *user)
{
    Ball *ball = user;
    ball->fall += 1100 * seconds;
    ball->position.x += 240 * seconds;
    ball->position.y += ball->fall * seconds;
    if (ball->position.y >= 0) {
        ball->position.y = 0;
        ball->fall = -520;
        land(renderer, ++ball->bounces);
    }
    dip_node_set_position(renderer, ball->node, ball->position);
}

static bool init(dip_renderer *renderer, void *user)
{
    Ball *ball = user;
    dip_set_clear_color(renderer, (dip_color){255, 206, 160, 255});
    add_hills(renderer, -4, 0.15, 220, (dip_color){240, 156, 140, 255});
    add_hills(renderer, -3, 0.35, 140, (dip_color){186, 104, 134, 255});
    add_hills(renderer, -2, 0.6, 70, (dip_color){110, 66, 114, 255});
    add_road(renderer);

    ball->node = dip_group_create(renderer, &(dip_node_desc){.position = ball->position}, NULL);
    dip_node_desc middle = {.parent = ball->node, .position.y = -16};
    const dip_color fading[] = {{255, 250, 220, 255}, {255, 220, 120, 0}};
    dip_emitter_desc streaks = {.rate = 70,
                                .spawn_size = {20, 20},
                                .size = {1.5F, 3},
                                .inherited_velocity = 0.2F,
                                .drag = 4,
                                .stretch_seconds = 0.08F,
                                .colors = fading,
                                .color_count = 2};
    dip_emitter_create(renderer, &middle, &streaks);
    dip_shape body = {.box = {-16, -16, 32, 32}, .radius = 16, .color = {255, 250, 235, 255}};
    dip_shape_create(renderer, &middle, &body);
    follow(renderer, ball->node);
    return true;
}

int main(int argc, char **argv)
{
    Ball ball = {.position.y = -60};
    dip_app_desc app = {.config.logical = {640, 360}, .init = init, .step = step, .user = &ball};
    return dip_run(&app, argc, argv);
}
