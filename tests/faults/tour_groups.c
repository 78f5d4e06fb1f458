/* The tour of groups, in the scene and on the canvas, and of composed layers and views. */
#include "faults/tour.h"

#include "core/base/memory.h"

enum {
    CROWD = 40 /* Enough children for a group to keep them in a tree. */
};

typedef struct Tour {
    Trial *trial;
    dip_renderer *renderer;
    dip_texture texture;
    dip_material tinted;
    dip_node outer, card, mask, glass;
    dip_sprite sprite;
} Tour;

static const float swap_red_and_blue[16] = {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1};
static const dip_shape oval = {DIP_SHAPE_ELLIPSE, {2, 2, 44, 34}, .color = {255, 200, 99, 200}};
static const dip_shape pane = {.box = {14, 8, 30, 20}, .radius = 5, .color = {99, 99, 255, 60}};
static const dip_effect shadow = {DIP_EFFECT_SHADOW, .sigma = 1.5F, .color = {0, 99, 0, 200},
                                  .spread = 1, .offset = {2, 3}};

static dip_node add_group(const Tour *tour, dip_node_desc node, dip_group_desc desc)
{
    dip_node group;
    PERSIST(tour->trial, (group = dip_group_create(tour->renderer, &node, &desc)).id);
    return group;
}

static dip_sprite add_sprite(const Tour *tour, dip_node parent, dip_point position)
{
    dip_sprite_desc desc = {.texture = tour->texture,
                            .parent = parent,
                            .position = position,
                            .scale = &(dip_vec2){5, 4},
                            .opacity = &(float){0.75F}};
    dip_sprite sprite;
    PERSIST(tour->trial, (sprite = dip_sprite_create(tour->renderer, &desc)).id);
    return sprite;
}

static void add_shape(const Tour *tour, dip_node parent, const dip_shape *shape)
{
    dip_node_desc node = {.parent = parent};
    PERSIST(tour->trial, dip_shape_create(tour->renderer, &node, shape).id);
}

static void add_supplies(Tour *tour)
{
    const Pixel texels[] = {OPAQUE(255, 0, 0), OPAQUE(0, 255, 0), OPAQUE(0, 0, 255), 0};
    dip_image image = {.size = {2, 2}, .pixels = texels};
    dip_material_desc tinted = {.constants = &(dip_constant){"tint", .value = {1, 0.5F, 1, 1}},
                                .constant_count = 1};
    PERSIST(tour->trial, (tour->texture = dip_texture_create(tour->renderer, &image)).id);
    PERSIST(tour->trial, (tour->tinted = dip_material_create(tour->renderer, &tinted)).id);
}

/* A faded group holds a card with effects, which holds plain groups, a mask and a pane that blurs
 * the card. */
static void show_nested_groups(Tour *tour)
{
    const dip_effect effects[] = {shadow,
                                  {DIP_EFFECT_COLOR_MATRIX, .matrix = swap_red_and_blue},
                                  {DIP_EFFECT_MATERIAL, .material = tour->tinted}};
    add_sprite(tour, (dip_node){0}, (dip_point){20, 20});
    tour->outer = add_group(tour, (dip_node_desc){.position = {8, 6}},
                            (dip_group_desc){.opacity = &(float){0.8F}, .y_sort = true});
    tour->card = add_group(tour, (dip_node_desc){.parent = tour->outer, .rotation_degrees = 5},
                           (dip_group_desc){.blend = DIP_BLEND_DIFFERENCE,
                                            .effects = effects,
                                            .effect_count = COUNT_OF(effects)});
    for (int32_t i = 0; i < CROWD; i++) {
        dip_node parent = tour->card;
        if (i % 2)
            parent = add_group(tour, (dip_node_desc){.parent = parent}, (dip_group_desc){0});
        tour->sprite = add_sprite(tour, parent, (dip_point){i * 17 % 40, i * 11 % 30});
    }
    tour->mask = add_group(tour, (dip_node_desc){.parent = tour->card},
                           (dip_group_desc){.mask = DIP_MASK_LUMINANCE});
    add_shape(tour, tour->mask, &oval);
    tour->glass = add_group(tour, (dip_node_desc){.parent = tour->card, .z = 1},
                            (dip_group_desc){.clip = &pane, .backdrop_sigma = 5});
    add_shape(tour, tour->glass, &pane);
    trial_paint(tour->trial);

    dip_hit hit;
    PERSIST_OK(tour->trial, dip_pick(tour->renderer, (dip_point){34, 26}, NULL, &hit));
    ck_assert_uint_eq(hit.parent.id, tour->glass.id);
}

/* The frames repaint a part of a picture, move a kept one, and then lay them out anew. */
static void change_groups(const Tour *tour)
{
    Trial *trial = tour->trial;
    dip_renderer *renderer = tour->renderer;
    PERSIST_OK(trial, dip_sprite_set_position(renderer, tour->sprite, (dip_point){12, 12}));
    trial_paint(trial);
    PERSIST_OK(trial, dip_node_set_position(renderer, tour->outer, (dip_point){30, 14}));
    trial_paint(trial);

    const dip_effect effects[] = {{.sigma = 6}, {DIP_EFFECT_OUTLINE, .color = {255, 0, 0, 255}}};
    dip_group_desc blurred = {.clip = &oval, .effects = effects, .effect_count = COUNT_OF(effects)};
    dip_emitter_desc sparks = {.rate = 40, .warm_seconds = 0.5F, .speed = {9, 60}, .size = {3, 3}};
    dip_point point = {1, 2};
    PERSIST_OK(trial, dip_group_set(renderer, tour->outer, &blurred));
    PERSIST_OK(trial, dip_node_set_parent(renderer, tour->glass, (dip_node){0}, DIP_KEEP_PLACE));
    PERSIST_OK(trial, dip_sprite_set_parent(renderer, tour->sprite, tour->glass, DIP_KEEP_VALUES));
    PERSIST_OK(trial, dip_node_convert(renderer, tour->mask, tour->glass, &point));
    PERSIST(trial,
            dip_emitter_create(renderer, &(dip_node_desc){.parent = tour->card}, &sparks).id);
    PERSIST_OK(trial, dip_view_follow(renderer, dip_default_view(renderer),
                                      &(dip_follow){.node = tour->mask, .offset = {-9, -9}}));
    trial_paint(trial);
    PERSIST_OK(trial, dip_node_destroy(renderer, tour->outer));
}

static void show_canvas_groups(const Tour *tour)
{
    Trial *trial = tour->trial;
    dip_renderer *renderer = tour->renderer;
    dip_group_desc shadowed = {.effects = &shadow, .effect_count = 1};
    dip_group_desc frosted = {.clip = &pane, .backdrop_sigma = 2};
    PERSIST_OK(trial, dip_canvas_begin(renderer, (dip_layer){0}));
    PERSIST_OK(trial, dip_canvas_set_depth(renderer, -1, 0));
    PERSIST_OK(trial, dip_canvas_translate(renderer, 25, 9));
    PERSIST_OK(trial, dip_canvas_begin_group(renderer, &shadowed));
    PERSIST_OK(trial, dip_canvas_shape(renderer, &oval));
    PERSIST_OK(trial, dip_canvas_begin_group(renderer, &frosted));
    PERSIST_OK(trial, dip_canvas_end_group(renderer));
    PERSIST_OK(trial,
               dip_canvas_begin_group(renderer, &(dip_group_desc){.mask = DIP_MASK_INVERSE_ALPHA}));
    PERSIST_OK(trial, dip_canvas_shape(renderer, &pane));
    PERSIST_OK(trial, dip_canvas_end_group(renderer));
    PERSIST_OK(trial, dip_canvas_end_group(renderer));
    trial_paint(trial);
}

static void show_a_composed_layer_and_view(const Tour *tour)
{
    Trial *trial = tour->trial;
    dip_renderer *renderer = tour->renderer;
    dip_layer layer = dip_default_layer(renderer);
    dip_view view = dip_default_view(renderer);
    dip_effect tint = {DIP_EFFECT_MATERIAL, .material = tour->tinted};
    dip_group_desc screened = {.blend = DIP_BLEND_SCREEN, .effects = &shadow, .effect_count = 1};
    PERSIST_OK(trial, dip_layer_compose(renderer, layer, &screened));
    PERSIST_OK(trial, dip_view_compose(renderer, view,
                                       &(dip_group_desc){.effects = &tint, .effect_count = 1}));
    PERSIST_OK(trial, dip_material_destroy(renderer, tour->tinted));
    trial_paint(trial);
    PERSIST_OK(trial, dip_layer_compose(renderer, layer, NULL));
    PERSIST_OK(trial, dip_view_compose(renderer, view, NULL));
    trial_paint(trial);
}

void tour_groups(Trial *trial)
{
    Tour tour = {.trial = trial, .renderer = trial->renderer};
    add_supplies(&tour);
    show_nested_groups(&tour);
    change_groups(&tour);
    show_canvas_groups(&tour);
    show_a_composed_layer_and_view(&tour);
}
