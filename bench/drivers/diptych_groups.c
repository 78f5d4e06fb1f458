/* Diptych's drivers of groups. Each of the scene's sprites stands for one group. */
#include "drivers/diptych.h"

#include "support.h"

#include <math.h>
#include <stdlib.h>

enum {
    CARD_WIDTH = 160,
    CARD_HEIGHT = 100
};

typedef struct Groups {
    Diptych *diptych;
    dip_node *nodes;
    dip_point *offsets;   /* Where each part lies in its group. */
    dip_point *positions; /* Where every part lies on the layer, when there are no groups. */
} Groups;

/* The parts overlap, in a square. */
static Groups *open_groups(const Stage *stage)
{
    const Workload *workload = stage->scene->workload;
    Groups *groups = allocate(1, sizeof *groups);
    groups->diptych = diptych_open(stage);
    groups->diptych->sheets[0] = diptych_texture(groups->diptych, &stage->scene->art);
    groups->nodes = allocate(workload->sprite_count, sizeof *groups->nodes);
    groups->offsets = allocate(workload->part_count, sizeof *groups->offsets);
    size_t columns = (size_t)ceil(sqrt((double)workload->part_count));
    double step = workload->cell_side * 0.75;
    for (size_t i = 0; i < workload->part_count; i++) {
        size_t row = i / columns;
        groups->offsets[i] = (dip_point){((double)(i % columns) - (double)columns / 2) * step,
                                         ((double)row - (double)columns / 2) * step};
    }
    return groups;
}

static void close_groups(void *state)
{
    Groups *groups = state;
    diptych_close(groups->diptych);
    free(groups->nodes);
    free(groups->offsets);
    free(groups->positions);
    free(groups);
}

static dip_node add_group(const Diptych *diptych, const dip_group_desc *desc)
{
    dip_node group = dip_group_create(diptych->renderer, NULL, desc);
    require(diptych, group.id != 0);
    return group;
}

static dip_sprite add_part(const Groups *groups, const Scene *scene, dip_node parent, size_t part)
{
    const Diptych *diptych = groups->diptych;
    dip_sprite sprite = dip_sprite_create(
        diptych->renderer, &(dip_sprite_desc){.texture = diptych->sheets[0],
                                              .frame = scene->cells[part % scene->cell_count],
                                              .parent = parent,
                                              .position = groups->offsets[part]});
    require(diptych, sprite.id != 0);
    return sprite;
}

static void *open_characters(const Stage *stage)
{
    const Scene *scene = stage->scene;
    Groups *groups = open_groups(stage);
    for (size_t i = 0; i < scene->sprite_count; i++) {
        groups->nodes[i] = add_group(groups->diptych, NULL);
        for (size_t part = 0; part < scene->workload->part_count; part++)
            add_part(groups, scene, groups->nodes[i], part);
    }
    return groups;
}

static void draw_groups(void *state, const Scene *scene)
{
    const Groups *groups = state;
    Diptych *diptych = groups->diptych;
    for (size_t i = 0; i < scene->sprite_count; i++)
        require(diptych, dip_node_set_position(diptych->renderer, groups->nodes[i],
                                               scene->centers[i]) == DIP_OK);
    diptych_paint(diptych, scene);
}

static void *open_ungrouped(const Stage *stage)
{
    const Scene *scene = stage->scene;
    Groups *groups = open_groups(stage);
    size_t count = scene->sprite_count * scene->workload->part_count;
    groups->positions = allocate(count, sizeof *groups->positions);
    groups->diptych->sprites = allocate(count, sizeof(dip_sprite));
    for (size_t i = 0; i < count; i++)
        groups->diptych->sprites[i] =
            add_part(groups, scene, (dip_node){0}, i % scene->workload->part_count);
    return groups;
}

static void draw_ungrouped(void *state, const Scene *scene)
{
    const Groups *groups = state;
    Diptych *diptych = groups->diptych;
    size_t count = 0;
    for (const dip_point *at = scene->centers; at < scene->centers + scene->sprite_count; at++) {
        for (size_t part = 0; part < scene->workload->part_count; part++)
            groups->positions[count++] =
                (dip_point){at->x + groups->offsets[part].x, at->y + groups->offsets[part].y};
    }
    dip_sprite_arrays values = {.positions = groups->positions};
    require(diptych,
            dip_sprites_set(diptych->renderer, diptych->sprites, count, &values) == DIP_OK);
    diptych_paint(diptych, scene);
}

static void *open_cards(const Stage *stage)
{
    const Scene *scene = stage->scene;
    Groups *groups = open_groups(stage);
    dip_shadow shadow = {
        .color = {0, 0, 0, 140}, .offset = {0, 4}, .sigma = scene->workload->sigma};
    dip_effect effect = {DIP_EFFECT_SHADOW, shadow.sigma, shadow.color, .offset = shadow.offset};
    bool filters = scene->workload->filters_shadows;
    dip_shape card = {.box = {-CARD_WIDTH / 2.0, -CARD_HEIGHT / 2.0, CARD_WIDTH, CARD_HEIGHT},
                      .radius = 12,
                      .color = {240, 240, 245, 255},
                      .shadow = filters ? NULL : &shadow};
    for (size_t i = 0; i < scene->sprite_count; i++) {
        dip_node group = add_group(groups->diptych,
                                   &(dip_group_desc){.effects = &effect, .effect_count = filters});
        dip_node_desc inside = {.parent = group};
        require(groups->diptych, dip_shape_create(groups->diptych->renderer, &inside, &card).id);
        for (size_t part = 0; part < scene->workload->part_count; part++)
            add_part(groups, scene, group, part);
        groups->nodes[i] = group;
    }
    return groups;
}

static void *open_backdrop(const Stage *stage)
{
    Groups *groups = open_groups(stage);
    const Diptych *diptych = groups->diptych;
    dip_sprite_desc picture = {.texture = diptych->sheets[0]};
    require(diptych, dip_sprite_create(diptych->renderer, &picture).id != 0);
    add_group(diptych, &(dip_group_desc){.backdrop_sigma = stage->scene->workload->sigma});
    return groups;
}

const Driver diptych_characters = {
    .open = open_characters, .draw = draw_groups, .close = close_groups, .keeps_screen = true};
const Driver diptych_ungrouped = {
    .open = open_ungrouped, .draw = draw_ungrouped, .close = close_groups, .keeps_screen = true};
const Driver diptych_cards = {
    .open = open_cards, .draw = draw_groups, .close = close_groups, .keeps_screen = true};
const Driver diptych_backdrop = {
    .open = open_backdrop, .draw = draw_groups, .close = close_groups, .keeps_screen = true};
