/* Scenes of groups: a hierarchy with clips and masks, the blend modes, and the effects. */
#include "pictures/art.h"

static dip_node add_group(dip_renderer *renderer, dip_node_desc node, dip_group_desc desc)
{
    return (dip_node){must_exist(renderer, dip_group_create(renderer, &node, &desc).id)};
}

static void add_shape(dip_renderer *renderer, dip_node parent, dip_shape shape)
{
    ASSERT_CREATED(renderer,
                   dip_shape_create(renderer, &(dip_node_desc){.parent = parent}, &shape));
}

static dip_point cell_center(int32_t cell, int32_t columns, int32_t rows)
{
    int32_t width = SCENE_WIDTH / columns;
    int32_t height = SCENE_HEIGHT / rows;
    int32_t row = cell / columns;
    return (dip_point){width * (cell % columns + 0.5), height * (row + 0.5)};
}

/* Each bird's group is the child of the one before, and so is smaller, more turned and bluer. */
static void add_chain(dip_renderer *renderer, dip_node parent, dip_texture bird)
{
    for (int32_t i = 0; i < 4; i++) {
        add_centered(renderer, 1.5F, (dip_sprite_desc){.texture = bird, .parent = parent});
        parent = add_group(renderer,
                           (dip_node_desc){.parent = parent,
                                           .position = {12, 6},
                                           .rotation_degrees = 35,
                                           .scale = &(dip_vec2){0.8F, 0.8F},
                                           .tint = &(dip_color){190, 220, 255, 255}},
                           (dip_group_desc){0});
    }
}

/* The top row is a chain of groups, the same faded as one picture, a turned clip, and a clip in a
 * clip. The bottom row has the four kinds of mask, each made of a grey bar and a white glow. */
void scene_group_hierarchy(dip_renderer *renderer)
{
    dip_texture bird = art_bird(renderer);
    dip_texture glow = art_glow(renderer);
    dip_texture landscape = art_landscape(renderer);
    const dip_shape card = {.box = {-14, -20, 28, 40}, .radius = 7};
    const dip_shape oval = {DIP_SHAPE_ELLIPSE, .box = {-24, -13, 40, 30}};
    add_shape(renderer, (dip_node){0},
              (dip_shape){.box = {0, 0, SCENE_WIDTH, SCENE_HEIGHT}, .color = night});
    for (int32_t i = 0; i < 8; i++) {
        dip_node_desc node = {.position = cell_center(i, 4, 2),
                              .rotation_degrees = i == 2 ? 15 : 0};
        if (i < 2) {
            node.position = (dip_point){node.position.x - 8, 16};
            dip_group_desc desc = {.opacity = &(float){i == 0 ? 1 : 0.5F}};
            add_chain(renderer, add_group(renderer, node, desc), bird);
            continue;
        }
        dip_node group = add_group(renderer, node, (dip_group_desc){.clip = &card});
        if (i == 3)
            group = add_group(renderer, (dip_node_desc){.parent = group},
                              (dip_group_desc){.clip = &oval});
        add_centered(renderer, 1, (dip_sprite_desc){.texture = landscape, .parent = group});
        if (i < 4)
            continue;
        dip_node mask = add_group(renderer, (dip_node_desc){.parent = group},
                                  (dip_group_desc){.mask = (dip_mask)(DIP_MASK_ALPHA + i - 4)});
        add_shape(renderer, mask, (dip_shape){.box = {-10, 9, 20, 7}, .color = {90, 90, 90, 255}});
        add_centered(renderer, 1.25F,
                     (dip_sprite_desc){.texture = glow, .parent = mask, .position = {0, -6}});
    }
}

/* Every blend mode in the order of dip_blend, each over the same landscape. */
void scene_group_blend_modes(dip_renderer *renderer)
{
    dip_texture landscape = art_landscape(renderer);
    const dip_shape clip = {.box = {-13, -12, 26, 24}};
    for (int32_t i = 0; i <= DIP_BLEND_LUMINOSITY; i++) {
        dip_point center = cell_center(i, 5, 4);
        add_centered(renderer, 0.375F, (dip_sprite_desc){.texture = landscape, .position = center});
        dip_node group = add_group(renderer, (dip_node_desc){.position = center},
                                   (dip_group_desc){.blend = (dip_blend)i, .clip = &clip});
        add_shape(renderer, group, (dip_shape){.box = {-11, -9, 9, 18}, .color = azure});
        add_shape(renderer, group, (dip_shape){.box = {2, -9, 9, 18}, .color = gold});
        add_shape(renderer, group,
                  (dip_shape){.box = {-9, -3, 18, 7}, .color = with_alpha(coral, 160)});
    }
}

/* Above are a blur, a shadow, a glow and an outline. Below are a colour matrix, an outline that
 * casts a shadow, and a pane that blurs the landscape behind it. */
void scene_group_effects(dip_renderer *renderer)
{
    static const float rotate_channels[16] = {0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 1};
    dip_texture bird = art_bird(renderer);
    dip_texture landscape = art_landscape(renderer);
    const dip_effect effects[] = {
        {DIP_EFFECT_BLUR, .sigma = 1.5F},
        {DIP_EFFECT_SHADOW, .sigma = 2, .color = night, .offset = {3, 4}},
        {DIP_EFFECT_GLOW, .sigma = 3, .color = plum},
        {DIP_EFFECT_OUTLINE, .color = leaf, .spread = 2},
        {DIP_EFFECT_COLOR_MATRIX, .matrix = rotate_channels},
        {DIP_EFFECT_OUTLINE, .color = coral, .spread = 2},
        {DIP_EFFECT_SHADOW, .color = with_alpha(night, 120), .offset = {-3, 5}}};
    use_nearest(renderer);
    add_shape(renderer, (dip_node){0},
              (dip_shape){.box = {0, 0, SCENE_WIDTH, SCENE_HEIGHT}, .color = cream});
    for (int32_t i = 0; i < 6; i++) {
        dip_node group =
            add_group(renderer, (dip_node_desc){.position = cell_center(i, 4, 2)},
                      (dip_group_desc){.effects = &effects[i], .effect_count = i == 5 ? 2 : 1});
        add_centered(renderer, 2, (dip_sprite_desc){.texture = bird, .parent = group});
    }
    add_centered(renderer, 1, (dip_sprite_desc){.texture = landscape, .position = {120, 90}});
    dip_shape pane = {.box = {-28, -18, 40, 40}, .radius = 8, .color = with_alpha(cream, 50)};
    dip_node glass = add_group(renderer, (dip_node_desc){.position = {130, 88}},
                               (dip_group_desc){.clip = &pane, .backdrop_sigma = 4.5F});
    add_shape(renderer, glass, pane);
}
