/* A world's groups, its composed layers and views, and the groups on its canvases. */
#include "core/base/memory.h"
#include "property/values.h"

enum {
    MOST_EFFECTS = 2
};

/* A descriptor, and all that it points to. */
typedef struct GroupDraft {
    dip_group_desc desc;
    float opacity;
    dip_shape clip;
    dip_point corners[5];
    dip_effect effects[MOST_EFFECTS];
} GroupDraft;

static float any_sigma(World *world)
{
    return (float)random_real(&world->random, 0, one_in(&world->random, 4) ? 14 : 3);
}

static dip_effect any_effect(World *world)
{
    static const float swapped[16] = {0, 1, 0, 0, 0, 0, 1, 0, 0.5F, 0, 0, 0, 0, 0, 0, 1};
    dip_point offset = any_offset(world);
    dip_effect effect = {.kind = (dip_effect_kind)any_choice(world, DIP_EFFECT_MATERIAL),
                         .sigma = one_in(&world->random, 4) ? 0 : any_sigma(world),
                         .color = any_color(world),
                         .spread = any_length(world, 3),
                         .offset = {(float)offset.x / 4, (float)offset.y / 4},
                         .matrix = swapped,
                         .material = a_material(world)};
    if (!world->style.magnifies &&
        (effect.kind == DIP_EFFECT_GLOW || effect.kind == DIP_EFFECT_MATERIAL))
        effect.kind = DIP_EFFECT_SHADOW;
    return effect;
}

static void draft_clip(World *world, GroupDraft *draft, dip_point centre)
{
    double reach = random_int(&world->random, 20, 240) / (one_in(&world->random, 2) ? 1.0 : 2.5);
    draft->clip = (dip_shape){.box = {centre.x - reach, centre.y - reach, 2 * reach, 1.5 * reach},
                              .radius = any_length(world, 20)};
    draft->desc.clip = &draft->clip;
    if (!one_in(&world->random, 3))
        return;
    for (size_t i = 0; i < COUNT_OF(draft->corners); i++)
        draft->corners[i] = (dip_point){centre.x + random_real(&world->random, -reach, reach),
                                        centre.y + random_real(&world->random, -reach, reach)};
    draft->clip = (dip_shape){DIP_SHAPE_POLYGON, .points = draft->corners,
                              .point_count = COUNT_OF(draft->corners)};
}

static dip_blend any_group_blend(World *world)
{
    static const dip_blend gentle[] = {DIP_BLEND_MULTIPLY, DIP_BLEND_SCREEN, DIP_BLEND_ERASE,
                                       DIP_BLEND_DARKEN, DIP_BLEND_LIGHTEN};
    return world->style.magnifies ? (dip_blend)any_choice(world, DIP_BLEND_LUMINOSITY)
                                  : gentle[any_choice(world, COUNT_OF(gentle) - 1)];
}

/* Any clip lies about `centre`. */
static const dip_group_desc *any_group(World *world, GroupDraft *draft, dip_point centre,
                                       bool may_mask)
{
    Random *random = &world->random;
    dip_group_desc *desc = &draft->desc;
    *desc = (dip_group_desc){.isolated = one_in(random, 4), .effects = draft->effects};
    if (may_mask && one_in(random, 6))
        desc->mask = (dip_mask)any_int(world, DIP_MASK_ALPHA,
                                       world->style.exact ? DIP_MASK_INVERSE_ALPHA
                                                          : DIP_MASK_INVERSE_LUMINANCE);
    if (world->style.exact || one_in(random, 5))
        return desc;
    draft->opacity = any_opacity(world);
    desc->opacity = &draft->opacity;
    if (one_in(random, 3))
        draft_clip(world, draft, centre);
    while (desc->effect_count < MOST_EFFECTS && one_in(random, 2))
        draft->effects[desc->effect_count++] = any_effect(world);
    if (!desc->mask && one_in(random, 4))
        desc->blend = any_group_blend(world);
    if (!desc->mask && one_in(random, 8))
        desc->backdrop_sigma = any_sigma(world);
    /* Without a clip, these would leave little else to see, or little to leave clean. */
    if (!desc->clip &&
        (desc->blend == DIP_BLEND_REPLACE || desc->blend == DIP_BLEND_KEEP_INSIDE ||
         desc->backdrop_sigma > 0) &&
        !one_in(random, 6))
        draft_clip(world, draft, centre);
    return desc;
}

static dip_point middle(const World *world)
{
    return (dip_point){world->style.size.width / 2.0, world->style.size.height / 2.0};
}

static dip_node a_group(World *world)
{
    return *PICK(world, groups, world->style.groups);
}

dip_node a_node(World *world)
{
    if (world->style.is_lit && one_in(&world->random, 3))
        return *PICK(world, lighting, WORLD_LIGHTING);
    switch (any_choice(world, world->style.groups > 0 ? 5 : 2)) {
    case 0:
        return *PICK(world, meshes, WORLD_MESHES);
    case 1:
        return *PICK(world, tilemaps, WORLD_TILEMAPS);
    case 2:
        return *PICK(world, drawables, WORLD_DRAWABLES);
    case 3:
        if (world->style.shapes > 0 && !world->style.exact)
            return *PICK(world, shapes, world->style.shapes);
        return a_group(world);
    default:
        return a_group(world);
    }
}

/* It may be refused: for a cycle, for a darkness, or for a place that cannot be kept. */
static void reparent(World *world)
{
    dip_node parent = one_in(&world->random, 6) ? (dip_node){0} : a_group(world);
    dip_keep keep = one_in(&world->random, 4) ? DIP_KEEP_VALUES : DIP_KEEP_PLACE;
    dip_result result =
        one_in(&world->random, 2)
            ? dip_sprite_set_parent(world->renderer, *PICK(world, sprites, world->style.sprites),
                                    parent, keep)
            : dip_node_set_parent(world->renderer, a_node(world), parent, keep);
    ck_assert(result == DIP_OK || result == DIP_ERROR_ARGUMENT || result == DIP_ERROR_LIMIT);
}

void groups_refill(World *world)
{
    for (int32_t i = 0; i < world->style.groups; i++) {
        if (dip_node_exists(world->renderer, world->groups[i]))
            continue;
        GroupDraft draft;
        dip_node_desc node = {
            .layer = a_layer(world), .position = any_offset(world), .z = any_z(world)};
        world->groups[i] =
            dip_group_create(world->renderer, &node, any_group(world, &draft, middle(world), true));
        must_exist(world->renderer, world->groups[i].id);
    }
}

void groups_build(World *world)
{
    groups_refill(world);
    for (int32_t i = 0; i < 6 * world->style.groups; i++)
        reparent(world);
}

static void move_by_whole_pixels(World *world, dip_node group)
{
    dip_node_info info;
    MUST(world, dip_node_get, group, &info);
    MUST(world, dip_node_set_position, group,
         (dip_point){info.position.x * (fabs(info.position.x) < 1e6) + any_int(world, -9, 9),
                     info.position.y * (fabs(info.position.y) < 1e6) + any_int(world, -9, 9)});
}

static void compose_layer_or_view(World *world)
{
    GroupDraft draft;
    const dip_group_desc *desc =
        one_in(&world->random, 3) ? any_group(world, &draft, middle(world), false) : NULL;
    if (one_in(&world->random, 3))
        MUST(world, dip_view_compose, a_view(world), desc);
    else
        MUST(world, dip_layer_compose, a_layer(world), desc);
}

void groups_edit(World *world)
{
    dip_node group = a_group(world);
    GroupDraft draft;
    int32_t kind = any_int(world, 0, 39);
    if (kind == 0) {
        MUST(world, dip_node_destroy, group);
        world_refill(world);
    } else if (kind == 1) {
        MUST(world, dip_view_follow, a_view(world),
             one_in(&world->random, 3) ? &(dip_follow){.node = a_node(world), .offset = {-90, -60}}
                                       : NULL);
    } else if (kind < 5) {
        compose_layer_or_view(world);
    } else if (kind < 12) {
        any_group(world, &draft, middle(world), true);
        draft.desc.y_sort = one_in(&world->random, 3);
        MUST(world, dip_group_set, group, &draft.desc);
    } else if (kind < 21) {
        move_by_whole_pixels(world, group);
    } else if (kind < 28) {
        content_edit_node(world, group);
    } else {
        reparent(world);
    }
}

int32_t groups_open_on_canvas(World *world)
{
    int32_t depth = 0;
    if (world->style.groups > 0 && one_in(&world->random, 4))
        MUST(world, dip_canvas_set_depth, any_z(world), any_position(world).y);
    for (; world->style.groups > 0 && depth < 3 && one_in(&world->random, depth ? 2 : 3); depth++) {
        GroupDraft draft;
        /* A variation of the seed moves the group by whole pixels, if nothing has scaled it. */
        MUST(world, dip_canvas_translate, random_int(&world->variation, 0, 3), 0);
        MUST(world, dip_canvas_begin_group, any_group(world, &draft, (dip_point){0, 0}, depth > 0));
        if (one_in(&world->random, 2))
            MUST(world, dip_canvas_rect,
                 (dip_box){-20, -10, 30 + random_int(&world->variation, 0, 1), 25},
                 any_color(world));
    }
    return depth;
}
