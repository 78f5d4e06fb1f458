/* A world's lights, its darknesses and its casters. */
#include "property/values.h"

enum {
    MOST_CORNERS = 6
};

typedef enum LightingSort {
    SORT_LIGHT,
    SORT_CASTER,
    SORT_DARKNESS
} LightingSort;

static LightingSort sort_at(int32_t index)
{
    return index % 6 == 2 ? SORT_DARKNESS : index % 2 ? SORT_CASTER : SORT_LIGHT;
}

/* A light refuses an atlas frame that is trimmed or empty. */
static bool is_whole(World *world, dip_atlas_frame frame)
{
    dip_node probe = dip_light_create(world->renderer, NULL,
                                      &(dip_light_desc){.radius = 1, .atlas_frame = frame});
    if (probe.id)
        MUST(world, dip_node_destroy, probe);
    else
        assert_refused(world->renderer, DIP_ERROR_ARGUMENT, DIP_ERROR_ARGUMENT, "trimmed");
    return probe.id != 0;
}

/* A slow flicker leaves many frames in which the light hides no other mistake. */
static dip_light_desc any_light(World *world, const dip_color *color)
{
    Random *random = &world->random;
    dip_light_desc desc = {.radius = 1 + (float)random_real(random, 0, 90),
                           .color = one_in(random, 4) ? NULL : color,
                           .cone_degrees = any_length(world, 360),
                           .casts_shadows = !one_in(random, 4)};
    if (world->style.wild && one_in(random, 8))
        desc.radius = one_in(random, 2) ? 1e-3F : 1e6F;
    if (one_in(random, 4)) {
        desc.flicker = any_length(world, 1);
        desc.flicker_hz = any_length(world, 12);
    }
    int32_t form = any_int(world, 0, 5);
    if (form == 0) {
        desc.texture = a_texture(world);
        desc.frame = any_frame(world, dip_texture_get_size(world->renderer, desc.texture));
    } else if (form == 1) {
        dip_atlas_frame frame = an_atlas_frame(world);
        desc.atlas_frame = is_whole(world, frame) ? frame : (dip_atlas_frame){0};
    }
    return desc;
}

static dip_caster_desc any_caster(World *world, dip_point corners[MOST_CORNERS])
{
    for (int32_t i = 0; i < MOST_CORNERS; i++)
        corners[i] = any_offset(world);
    if (one_in(&world->random, 6))
        corners[0] = any_position(world);
    return (dip_caster_desc){.points = corners,
                             .point_count = (size_t)any_int(world, 2, MOST_CORNERS),
                             .is_open = one_in(&world->random, 4),
                             .is_lit = one_in(&world->random, 2)};
}

/* Creates the node at this index, or if it exists replaces its content. */
static void set_content(World *world, int32_t index)
{
    dip_renderer *renderer = world->renderer;
    dip_node *node = &world->lighting[index];
    bool exists = dip_node_exists(renderer, *node);
    dip_vec2 scale = any_scale(world);
    dip_node_desc place = any_node(world, &scale);
    dip_color color = any_color(world);
    if (sort_at(index) == SORT_LIGHT) {
        dip_light_desc desc = any_light(world, &color);
        if (exists)
            MUST(world, dip_light_set, *node, &desc);
        else
            *node = dip_light_create(renderer, &place, &desc);
    } else if (sort_at(index) == SORT_CASTER) {
        dip_point corners[MOST_CORNERS];
        dip_caster_desc desc = any_caster(world, corners);
        if (exists)
            MUST(world, dip_caster_set, *node, &desc);
        else
            *node = dip_caster_create(renderer, &place, &desc);
    } else {
        dip_box box = {-60, -50.5, any_int(world, -20, 200), random_real(&world->random, -20, 200)};
        color.a = (uint8_t)any_int(world, 60, 220);
        dip_darkness_desc desc = {.color = one_in(&world->random, 3) ? NULL : &color,
                                  .box = one_in(&world->random, 2) ? NULL : &box,
                                  .view =
                                      one_in(&world->random, 4) ? a_view(world) : (dip_view){0}};
        if (exists)
            MUST(world, dip_darkness_set, *node, &desc);
        else
            *node = dip_darkness_create(renderer, &place, &desc);
    }
    must_exist(renderer, node->id);
}

/* By chance alone, a caster would seldom be on a light's layer and within its reach. */
static void bring_to_a_light(World *world, dip_node caster)
{
    dip_node_info light;
    MUST(world, dip_node_get, world->lighting[one_in(&world->random, 2) ? 0 : 4], &light);
    dip_point offset = any_offset(world);
    MUST(world, dip_node_set_parent, caster, light.parent, DIP_KEEP_VALUES);
    if (!light.parent.id)
        MUST(world, dip_node_set_layer, caster, light.layer);
    MUST(world, dip_node_set_position, caster,
         (dip_point){light.position.x * 0.99 + offset.x, light.position.y * 0.99 + offset.y + 9});
}

void lights_refill(World *world)
{
    for (int32_t i = 0; world->style.is_lit && i < WORLD_LIGHTING; i++) {
        if (!dip_node_exists(world->renderer, world->lighting[i]))
            set_content(world, i);
    }
}

void lights_build(World *world)
{
    lights_refill(world);
    for (int32_t i = 0; world->style.is_lit && i < WORLD_LIGHTING; i++) {
        if (sort_at(i) == SORT_CASTER)
            bring_to_a_light(world, world->lighting[i]);
    }
}

void lights_edit(World *world)
{
    int32_t index = any_int(world, 0, WORLD_LIGHTING - 1);
    /* Most edits of a darkness repaint everything. */
    if (sort_at(index) == SORT_DARKNESS && !one_in(&world->random, 3))
        index--;
    int32_t kind = any_int(world, 0, 12);
    if (kind == 0)
        MUST(world, dip_node_destroy, world->lighting[index]);
    if (kind < 4)
        set_content(world, index);
    else if (kind < 8 && sort_at(index) == SORT_CASTER)
        bring_to_a_light(world, world->lighting[index]);
    else
        content_edit_node(world, world->lighting[index]);
}
