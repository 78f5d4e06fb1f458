/* Reads Tiled's layers. Each becomes a layer of the scene, with its groups' offset, parallax,
 * opacity and tint folded in. */
#include "core/assets/tiled/tiled.h"
#include "core/base/check.h"
#include "core/base/pixel.h"

#include <diptych/group.h>
#include <diptych/layer.h>
#include <diptych/texture.h>

#include <string.h>

/* The editor rounds an edge exactly between two pixels up, while the coverage rule rounds it down.
 * This nudge tips it over, and is smaller than the editor's last decimal place. */
#define EXPORT_NUDGE (1.0 / 16384)

/* Returns the element's dip_map_layer_kind, or -1 if it is not a layer. */
static int kind_of(Reading *reading, const Element *element)
{
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group"};
    const char *type =
        is_xml(element) ? element->name : dip_read_text(reading, element, "type", "");
    type = is_xml(element) && strcmp(type, "layer") == 0 ? types[DIP_MAP_TILES] : type;
    for (int i = 0; i < (int)COUNT_OF(types) && element->kind != ELEMENT_ATTRIBUTE; i++) {
        if (strcmp(type, types[i]) == 0)
            return i;
    }
    return -1;
}

static void warn_of_stranger(Reading *reading, const Element *element)
{
    static const char *const others[] = {"tileset", "properties", "editorsettings"};
    bool known = element->kind == ELEMENT_ATTRIBUTE;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        known |= strcmp(element->name, others[i]) == 0;
    if (!known)
        dip_reading_warn(
            reading, element, "a layer of the type \"%.60s\" is not supported, and is left out",
            is_xml(element) ? element->name : dip_read_text(reading, element, "type", ""));
}

/* NOLINTNEXTLINE(misc-no-recursion): the nesting is limited. */
void dip_tiled_list_layers(Tiled *tiled, const Element *parent)
{
    Reading *reading = &tiled->reading;
    const Element *element =
        is_xml(parent) ? parent->first : dip_first_item(reading, parent, "layers", "");
    for (; element && !reading->failed; element = element->next) {
        int kind = kind_of(reading, element);
        size_t count = tiled->layers.count + 1;
        if (kind < 0)
            warn_of_stranger(reading, element);
        else if (dip_reading_check(reading, element,
                                   dip_check_count(reading->renderer, "the map", "layers", count,
                                                   DIP_MAX_LAYERS) &&
                                       ARRAY_RESERVE(reading->renderer, tiled->layers, count)))
            tiled->layers.items[tiled->layers.count++] = element;
        if (kind == DIP_MAP_GROUP)
            dip_tiled_list_layers(tiled, element);
        if (kind == DIP_MAP_TILES)
            dip_tiled_scan_cells(tiled, element);
        if (kind == DIP_MAP_OBJECTS)
            dip_tiled_scan_objects(tiled, element);
    }
}

static uint8_t multiply_levels(uint8_t a, uint8_t b)
{
    return (uint8_t)divide_255((uint32_t)a * b);
}

static LayerStyle read_style(Reading *reading, const Element *element, LayerStyle group)
{
    dip_point offset = read_point(reading, element, "offsetx", "offsety", 0, FARTHEST_IN_MAP);
    /* Before Tiled 0.15, an image layer had a position instead. The editor ignores it in JSON. */
    if (is_xml(element) && kind_of(reading, element) == DIP_MAP_IMAGE &&
        point_equal(offset, (dip_point){0, 0}))
        offset = read_point(reading, element, "x", "y", 0, FARTHEST_IN_MAP);
    dip_point parallax = read_point(reading, element, "parallaxx", "parallaxy", 1, DIP_MAX_FACTOR);
    dip_color tint = dip_read_color(reading, element, "tintcolor", color_or_white(NULL));
    float opacity = (float)dip_read_number(reading, element, "opacity", 1, DIP_MAX_FACTOR);
    return (LayerStyle){
        .offset = {group.offset.x + offset.x, group.offset.y + offset.y},
        .parallax = {group.parallax.x * parallax.x, group.parallax.y * parallax.y},
        .opacity = group.opacity * clamp_opacity(opacity),
        .tint = {multiply_levels(group.tint.r, tint.r), multiply_levels(group.tint.g, tint.g),
                 multiply_levels(group.tint.b, tint.b), multiply_levels(group.tint.a, tint.a)},
        .visible = dip_read_flag(reading, element, "visible", true) && group.visible,
    };
}

/* The names are in the order of dip_blend, first a material's modes and then a group's. */
static dip_blend read_blend(Reading *reading, const Element *element)
{
    static const char *const modes[] = {"normal",     "add",        "multiply",   "screen",
                                        "overlay",    "darken",     "lighten",    "color-dodge",
                                        "color-burn", "hard-light", "soft-light", "difference",
                                        "exclusion",  NULL};
    int mode = dip_read_choice(reading, element, "mode", modes, true);
    return (dip_blend)(mode < MAP_BLENDS ? mode : DIP_BLEND_OVERLAY + mode - MAP_BLENDS);
}

static dip_material choose_material(Tiled *tiled, const Element *element, dip_blend blend)
{
    Reading *reading = &tiled->reading;
    dip_material *material = &tiled->map->materials[blend];
    if (!material->id)
        *material = dip_material_create(reading->renderer,
                                        &(dip_material_desc){.blend = blend,
                                                             .sampler = tiled->desc->linear
                                                                            ? DIP_SAMPLER_LINEAR
                                                                            : DIP_SAMPLER_NEAREST,
                                                             .tags = tiled->desc->tags,
                                                             .name = "map"});
    dip_reading_check(reading, element, material->id);
    return *material;
}

/* A layer with parallax is at its own place when the camera is at the parallax origin. */
static dip_layer add_scene_layer(Tiled *tiled, const Element *element, int32_t order,
                                 const LayerStyle *style)
{
    const dip_map_desc *map = tiled->desc;
    dip_point parallax = map->as_exported ? (dip_point){1, 1} : style->parallax;
    dip_point origin = {map->position.x + tiled->parallax_origin.x,
                        map->position.y + tiled->parallax_origin.y};
    dip_layer_desc desc = {
        .order = order,
        .flags = map->layer_flags,
        .hidden = !style->visible,
        .opacity = &style->opacity,
        .parallax = &parallax,
        .offset = {map->position.x + style->offset.x - (1 - parallax.x) * origin.x,
                   map->position.y + style->offset.y - (1 - parallax.y) * origin.y}};
    if (map->as_exported)
        desc.offset = (dip_point){desc.offset.x + EXPORT_NUDGE, desc.offset.y + EXPORT_NUDGE};
    dip_layer layer = dip_layer_create(tiled->reading.renderer, &desc);
    dip_reading_check(&tiled->reading, element, layer.id);
    return layer;
}

static bool add_tilemap(Tiled *tiled, const Element *element, dip_map_layer *layer,
                        const LayerStyle *style, dip_tilemap_desc desc)
{
    dip_node_desc node = {.layer = layer->layer,
                          .material = style->material,
                          .tint = &style->tint,
                          .user = (uint64_t)layer->id};
    node.position = layer->kind == DIP_MAP_TILES ? tiled->origin : (dip_point){0, 0};
    layer->tilemap = dip_tilemap_create(tiled->reading.renderer, &node, &desc);
    return dip_reading_check(&tiled->reading, element, layer->tilemap.id);
}

/* An image layer becomes a tile map of one cell, which wraps where the image repeats. */
static void add_image(Tiled *tiled, const Element *element, dip_map_layer *layer,
                      const LayerStyle *style)
{
    Reading *reading = &tiled->reading;
    dip_renderer *renderer = reading->renderer;
    dip_tilemap_desc desc = {.wrap.x = dip_read_flag(reading, element, "repeatx", false)};
    desc.wrap.y = dip_read_flag(reading, element, "repeaty", false);
    if (reading->failed)
        return;
    dip_texture texture = dip_tiled_read_image(tiled, element);
    if (dip_reading_recover(reading))
        dip_reading_warn(reading, NULL, "%s (the image layer is left empty)",
                         reading->error.message);
    if (!texture.id)
        return;
    desc.grid.cell = dip_texture_get_size(renderer, texture);
    desc.atlas = dip_atlas_create(
        renderer, &(dip_atlas_desc){.grid = {.texture = texture, .size = desc.grid.cell}});
    if (dip_reading_check(reading, element, desc.atlas.id) &&
        add_tilemap(tiled, element, layer, style, desc))
        dip_reading_check(reading, element,
                          dip_tilemap_set_tile(renderer, layer->tilemap, (dip_cell){0, 0}, 1) ==
                              DIP_OK);
    if (desc.atlas.id)
        dip_atlas_destroy(renderer, desc.atlas);
}

static void add_content(Tiled *tiled, const Element *element, dip_map_layer *layer,
                        LayerStyle style)
{
    const dip_map_info *info = &tiled->map->info;
    dip_blend blend = read_blend(&tiled->reading, element);
    bool is_composed = blend >= DIP_BLEND_OVERLAY;
    style.material = choose_material(tiled, element, is_composed ? DIP_BLEND_NORMAL : blend);
    layer->layer = add_scene_layer(tiled, element, layer->order, &style);
    if (is_composed && !tiled->reading.failed)
        dip_reading_check(&tiled->reading, element,
                          dip_layer_compose(tiled->reading.renderer, layer->layer,
                                            &(dip_group_desc){.blend = blend}) == DIP_OK);
    if (tiled->reading.failed)
        return;
    tiled->offsets = box_union(
        tiled->offsets, (Box){style.offset.x, style.offset.y, style.offset.x, style.offset.y});
    if (layer->kind == DIP_MAP_IMAGE)
        add_image(tiled, element, layer, &style);
    else if (layer->kind == DIP_MAP_OBJECTS)
        dip_tiled_add_objects(tiled, element, layer, &style);
    else if (add_tilemap(tiled, element, layer, &style,
                         (dip_tilemap_desc){.atlas = info->atlas, .grid = info->grid}))
        dip_tiled_read_cells(tiled, element, layer);
}

/* Returns the group that directly holds the layer at `index`, or NULL. */
static const dip_map_layer *find_group(const Tiled *tiled, const dip_map_layer *layers,
                                       size_t index)
{
    const Element *element = tiled->layers.items[index];
    const Element *holder = is_xml(element) ? element->parent : element->parent->parent;
    const dip_map_layer *group = index > 0 ? &layers[index - 1] : NULL;
    while (group && tiled->layers.items[group - layers] != holder)
        group = group->group;
    return group;
}

void dip_tiled_add_layers(Tiled *tiled)
{
    static const LayerStyle plain = {
        .parallax = {1, 1}, .opacity = 1, .tint = {255, 255, 255, 255}, .visible = true};
    Reading *reading = &tiled->reading;
    size_t count = tiled->layers.count;
    dip_map_layer *layers = tiled_allocate(tiled, count, sizeof *layers);
    LayerStyle *styles = dip_reading_allocate(reading, &reading->arena, count, sizeof *styles);
    tiled->map->info.layers = layers;
    for (size_t i = 0; i < count && layers && styles && !reading->failed; i++) {
        const Element *element = tiled->layers.items[i];
        dip_map_layer *layer = &layers[tiled->map->info.layer_count++];
        *layer = (dip_map_layer){.id = read_int(reading, element, "id", 0, 0, INT32_MAX),
                                 .name = tiled_keep(tiled, element, "name"),
                                 .class_name = tiled_keep(tiled, element, "class"),
                                 .kind = (dip_map_layer_kind)kind_of(reading, element),
                                 .group = find_group(tiled, layers, i),
                                 .order = tiled->desc->order - 2 * (int32_t)(count - i),
                                 .properties = dip_tiled_read_properties(tiled, element)};
        styles[i] =
            read_style(reading, element, layer->group ? styles[layer->group - layers] : plain);
        /* The editor saves a group's blend mode, but draws nothing with it. */
        if (layer->kind != DIP_MAP_GROUP)
            add_content(tiled, element, layer, styles[i]);
    }
}
