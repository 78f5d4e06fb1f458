/* The tour of lights, tweens, transitions, time scales and layers that repeat. */
#include "faults/tour.h"

#include "core/base/memory.h"

enum {
    CROWD = 33 /* Enough tweens for a second page of their pool. */
};

typedef struct Tour {
    Trial *trial;
    dip_renderer *renderer;
    dip_texture texture;
    dip_layer backdrop;
    dip_sprite sprite;
    dip_node lamp, wall;
} Tour;

static const dip_point corners[] = {{0, 0}, {7, 1}, {6, 8}, {3, 4}, {-1, 7}};

static dip_tween start(const Tour *tour, dip_tween_desc desc)
{
    dip_tween tween;
    PERSIST(tour->trial, (tween = dip_tween_start(tour->renderer, &desc)).id);
    return tween;
}

static void add_a_repeating_backdrop(Tour *tour)
{
    Trial *trial = tour->trial;
    dip_renderer *renderer = tour->renderer;
    const Pixel texels[] = {OPAQUE(255, 0, 0), OPAQUE(0, 255, 0), OPAQUE(0, 0, 255), PIXEL_WHITE};
    dip_image image = {.size = {2, 2}, .pixels = texels};
    dip_layer_desc layer = {.order = -1, .repeat = {40, 0}};
    PERSIST(trial, (tour->texture = dip_texture_create(renderer, &image)).id);
    PERSIST(trial, (tour->backdrop = dip_layer_create(renderer, &layer)).id);
    dip_sprite_desc sprite = {
        .texture = tour->texture, .layer = tour->backdrop, .scale = &(dip_vec2){18, 24}};
    PERSIST(trial, (tour->sprite = dip_sprite_create(renderer, &sprite)).id);
}

/* The lamp lies in a group, and the cone repeats with the backdrop. */
static void show_lights(Tour *tour)
{
    Trial *trial = tour->trial;
    dip_renderer *renderer = tour->renderer;
    dip_node_desc carried = {.position = {30, 25}};
    dip_node_desc repeated = {.layer = tour->backdrop, .position = {5, 9}};
    dip_node_desc near = {.position = {36, 28}};
    dip_light_desc flame = {.radius = 30, .flicker = 0.3F, .casts_shadows = true};
    dip_light_desc cone = {.radius = 20, .cone_degrees = 70, .texture = tour->texture};
    dip_caster_desc wall = {.points = corners, .point_count = 2};
    PERSIST(trial, (carried.parent = dip_group_create(renderer, NULL, NULL)).id);
    PERSIST(trial, (tour->lamp = dip_light_create(renderer, &carried, &flame)).id);
    PERSIST(trial, dip_light_create(renderer, &repeated, &cone).id);
    PERSIST(trial, (tour->wall = dip_caster_create(renderer, &near, &wall)).id);
    dip_node darkness;
    PERSIST(trial, (darkness = dip_darkness_create(renderer, NULL, NULL)).id);
    trial_paint(trial);

    dip_point star[40];
    for (size_t i = 0; i < COUNT_OF(star); i++)
        star[i] = corners[i * 2 % COUNT_OF(corners)];
    wall = (dip_caster_desc){.points = star, .point_count = COUNT_OF(star), .is_lit = true};
    flame.cone_degrees = 200;
    PERSIST_OK(trial, dip_caster_set(renderer, tour->wall, &wall));
    PERSIST_OK(trial, dip_light_set(renderer, tour->lamp, &flame));
    PERSIST_OK(trial, dip_darkness_set(renderer, darkness,
                                       &(dip_darkness_desc){.box = &(dip_box){4.5, 4, 70, 50}}));
    trial_paint(trial);
}

static void add_a_flipbook(const Tour *tour)
{
    dip_animation_step steps[] = {{0, 0.1}, {3, 0.1}};
    dip_atlas_desc atlas = {.grid = {.texture = tour->texture, .size = {1, 1}},
                            .animations = &(dip_animation_desc){.steps = steps, .step_count = 2},
                            .animation_count = 1};
    dip_emitter_desc sparks = {.rate = 20,
                               .speed = {30, 90},
                               .size = {3, 3},
                               .drag = 2,
                               .stretch_seconds = 0.1F,
                               .inherited_velocity = 0.5F};
    dip_node_desc node = {.position = {9, 55}};
    PERSIST(tour->trial, (sparks.animation.atlas = dip_atlas_create(tour->renderer, &atlas)).id);
    PERSIST(tour->trial, dip_emitter_create(tour->renderer, &node, &sparks).id);
    PERSIST_OK(tour->trial, dip_atlas_destroy(tour->renderer, sparks.animation.atlas));
}

static void count_end(dip_renderer *renderer, dip_tween tween, void *ends)
{
    (void)renderer, (void)tween;
    ++*(int32_t *)ends;
}

/* A paint that fails and is made again must not end a tween twice. */
static void show_tweens(const Tour *tour)
{
    Trial *trial = tour->trial;
    dip_renderer *renderer = tour->renderer;
    dip_view view = dip_default_view(renderer);
    int32_t ends = 0;
    for (int32_t i = 0; i < CROWD; i++)
        start(tour, (dip_tween_desc){.sprite = tour->sprite,
                                     .to.point = {i / 4.0, 3},
                                     .delay_seconds = (i + 1) / 400.0,
                                     .done = count_end,
                                     .user = &ends});
    start(tour, (dip_tween_desc){.node = tour->wall, .to.point = {20, 20}, .seconds = 1});
    start(tour, (dip_tween_desc){.view = view, .kind = DIP_TWEEN_SHAKE, .seconds = 0.3});
    dip_tween iris =
        start(tour, (dip_tween_desc){.view = view, .kind = DIP_TWEEN_IRIS, .seconds = 0.3});
    PERSIST_OK(trial, dip_layer_set_time_scale(renderer, tour->backdrop, 2));
    PERSIST_OK(trial, dip_layer_set_repeat(renderer, tour->backdrop, (dip_point){40, 50}));
    trial_paint(trial);
    ck_assert_int_eq(ends, CROWD);

    dip_follow follow = {.point = &(dip_point){9, 4}, .dead_zone = {6, 6}, .axes = DIP_FOLLOW_X};
    PERSIST_OK(trial, dip_tween_stop(renderer, iris, DIP_STOP_AT_START));
    PERSIST_OK(trial, dip_set_time_scale(renderer, 0.5));
    PERSIST_OK(trial, dip_view_follow(renderer, view, &follow));
    start(tour, (dip_tween_desc){.layer = dip_default_layer(renderer),
                                 .old_layer = tour->backdrop,
                                 .kind = DIP_TWEEN_CROSSFADE,
                                 .seconds = 0.1});
    start(tour, (dip_tween_desc){.layer = tour->backdrop,
                                 .kind = DIP_TWEEN_WIPE,
                                 .direction = {1, 1},
                                 .seconds = 0.2});
    trial_paint(trial);
}

void tour_lights(Trial *trial)
{
    Tour tour = {.trial = trial, .renderer = trial->renderer};
    add_a_repeating_backdrop(&tour);
    show_lights(&tour);
    add_a_flipbook(&tour);
    show_tweens(&tour);
}
