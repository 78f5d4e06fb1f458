/* Reads Tiled's objects and their templates. Tile objects become sprites. */
#include "core/assets/tiled/tiled.h"
#include "core/base/strings.h"
#include "core/scene/scene.h"

#include <diptych/sprite.h>

#include <string.h>

Chain dip_tiled_follow(Reading *reading, const Element *element, const char *link,
                       const char *inner)
{
    Chain chain = {{element}, 1};
    for (const char *path; (path = dip_read_path(reading, element, link)) != NULL;) {
        const char *given = dip_read_text(reading, element, link, "");
        if (strncmp(given, ":/", 2) == 0 || strncmp(given, "qrc:", 4) == 0)
            dip_reading_fail(reading, element, DIP_ERROR_UNSUPPORTED,
                             "\"%.300s\" is built into the Tiled editor, and is no file", given);
        const Element *root = dip_document_open(reading, element, path, NULL);
        const Element *next = inner ? dip_child(root, inner) : root;
        bool repeats = false;
        for (int i = 0; i < chain.count; i++)
            repeats |= chain.links[i] == next;
        if (!next)
            dip_reading_fail(reading, element, DIP_ERROR_FORMAT,
                             "\"%.300s\" is not a template: it has no object", path);
        else if (repeats)
            dip_reading_fail(reading, element, DIP_ERROR_FORMAT,
                             "there is a cycle of references through \"%.300s\"", path);
        else if (chain.count == LONGEST_CHAIN)
            dip_reading_fail(reading, element, DIP_ERROR_LIMIT,
                             "the references go more than %d files deep", LONGEST_CHAIN);
        if (!next || reading->failed)
            break;
        element = chain.links[chain.count++] = next;
    }
    return chain;
}

void dip_tiled_count_use(Tiled *tiled, const Chain *chain)
{
    for (int i = 1; i < chain->count; i++) {
        const Known *file =
            dip_reading_file(&tiled->reading, document_path(chain->links[i]), (dip_color){0});
        tiled->bytes_used += file ? file->size : 0;
    }
    if (tiled->bytes_used > DIP_MAX_DOCUMENT_BYTES)
        dip_reading_fail(&tiled->reading, chain->links[0], DIP_ERROR_LIMIT,
                         "the templates and tilesets have too many bytes, counted once for each "
                         "use; the limit is %d",
                         DIP_MAX_DOCUMENT_BYTES);
}

/* Returns the first link of the chain that has the value `name`, or the last link if none has. */
static const Element *giver(const Chain *chain, const char *name)
{
    int i = 0;
    while (i + 1 < chain->count && !dip_child(chain->links[i], name))
        i++;
    return chain->links[i];
}

static double inherit_number(Reading *reading, const Chain *chain, const char *name,
                             double otherwise)
{
    return dip_read_number(reading, giver(chain, name), name, otherwise, FARTHEST_IN_MAP);
}

static const Element *first_object(Reading *reading, const Element *group)
{
    return dip_first_item(reading, group, "objects", "object");
}

void dip_tiled_scan_objects(Tiled *tiled, const Element *element)
{
    Reading *reading = &tiled->reading;
    for (const Element *object = first_object(reading, element); object && !reading->failed;
         object = dip_next_item(object)) {
        Chain chain = dip_tiled_follow(reading, object, "template", "object");
        dip_tiled_count_use(tiled, &chain);
        dip_tiled_map_tile(tiled, giver(&chain, "gid"));
    }
}

/* Parses points written as "0,0 16,-8.5", and returns how many there are. */
static size_t parse_points(Reading *reading, const Element *value, dip_point *points)
{
    size_t count = 0;
    for (const char *next = value->text + strspn(value->text, BLANKS); *next;
         next += strspn(next, BLANKS)) {
        const char *comma = next + strcspn(next, "," BLANKS);
        const char *end = comma + strcspn(comma, BLANKS);
        if (*comma != ',' || !dip_text_to_number(dip_text_between(next, comma), &points[count].x) ||
            !dip_text_to_number(dip_text_between(comma + 1, end), &points[count].y)) {
            dip_reading_fail(reading, value, DIP_ERROR_FORMAT,
                             "point %zu is not two numbers with a comma between them", count + 1);
            break;
        }
        count++;
        next = end;
    }
    return count;
}

static void read_points(Tiled *tiled, const Element *shape, dip_map_object *object)
{
    Reading *reading = &tiled->reading;
    const Element *text = dip_child(shape, "points");
    size_t most = is_xml(shape) ? 1 : shape->count;
    for (const char *next = text ? text->text : ""; *next; next++)
        most += *next == ',';
    dip_point *points = tiled_allocate(tiled, most, sizeof *points);
    object->points = points;
    if (points && text)
        object->point_count = parse_points(reading, text, points);
    for (const Element *point = shape->first; points && point && shape->kind == ELEMENT_ARRAY;
         point = point->next)
        points[object->point_count++] = read_point(reading, point, "x", "y", 0, FARTHEST_IN_MAP);
}

/* Returns whether the element names a shape. */
static bool read_shape(Tiled *tiled, const Element *element, dip_map_object *object)
{
    static const char *const names[] = {
        [DIP_OBJECT_ELLIPSE] = "ellipse",   [DIP_OBJECT_CAPSULE] = "capsule",
        [DIP_OBJECT_POINT] = "point",       [DIP_OBJECT_POLYGON] = "polygon",
        [DIP_OBJECT_POLYLINE] = "polyline", [DIP_OBJECT_TEXT] = "text"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Element *shape = names[i] ? dip_child(element, names[i]) : NULL;
        if (!shape || (shape->kind == ELEMENT_BOOLEAN && !dip_element_flag(&tiled->reading, shape)))
            continue;
        object->shape = (dip_object_shape)i;
        if (i == DIP_OBJECT_POLYGON || i == DIP_OBJECT_POLYLINE)
            read_points(tiled, shape, object);
        if (i == DIP_OBJECT_TEXT)
            object->text = is_xml(shape)
                               ? dip_reading_keep(&tiled->reading, &tiled->map->arena, shape->text)
                               : tiled_keep(tiled, shape, "text");
        return true;
    }
    return false;
}

static dip_map_object read_object(Tiled *tiled, const Chain *chain)
{
    Reading *reading = &tiled->reading;
    const Element *element = chain->links[0];
    dip_map_object object = {
        .name = tiled_keep(tiled, giver(chain, "name"), "name"), .class_name = "", .text = ""};
    object.id = read_int(reading, element, "id", 0, 0, INT32_MAX);
    object.position = read_point(reading, element, "x", "y", 0, FARTHEST_IN_MAP);
    object.box = (dip_box){.x = object.position.x,
                           .y = object.position.y,
                           .width = inherit_number(reading, chain, "width", 0)};
    object.box.height = inherit_number(reading, chain, "height", 0);
    object.rotation_degrees = (float)inherit_number(reading, chain, "rotation", 0);
    object.visible = dip_read_flag(reading, giver(chain, "visible"), "visible", true);
    bool has_shape = false;
    for (int i = 0; i < chain->count; i++) {
        has_shape = has_shape || read_shape(tiled, chain->links[i], &object);
        if (!object.class_name[0])
            object.class_name = tiled_keep_class(tiled, chain->links[i]);
        object.properties = dip_tiled_merge_properties(
            tiled, object.properties, dip_tiled_read_properties(tiled, chain->links[i]));
    }
    return object;
}

void dip_tiled_read_shapes(Tiled *tiled, const Element *group, dip_map_tile *tile)
{
    const Element *element = first_object(&tiled->reading, group);
    size_t count = dip_count_items(element);
    dip_map_object *shapes = count > 0 ? tiled_allocate(tiled, count, sizeof *shapes) : NULL;
    tile->shapes = shapes;
    for (; shapes && element && !tiled->reading.failed; element = dip_next_item(element)) {
        Chain chain = dip_tiled_follow(&tiled->reading, element, "template", "object");
        dip_tiled_count_use(tiled, &chain);
        shapes[tile->shape_count++] = read_object(tiled, &chain);
    }
}

/* What a tile's flags do to its picture: it is flipped, and then turned about its centre. */
typedef struct TileOrientation {
    dip_flip flip;
    float degrees;
    double cosine, sine;
    bool is_transposed;
} TileOrientation;

static TileOrientation orient(uint32_t tile, dip_grid_shape shape)
{
    static const double sine_60 = 0.86602540378443865;
    static const double cosines[] = {1, 0.5, -0.5, -1};
    dip_flip flip =
        (tile & DIP_TILE_FLIP_X ? DIP_FLIP_X : 0U) | (tile & DIP_TILE_FLIP_Y ? DIP_FLIP_Y : 0U);
    if (shape == DIP_GRID_HEXAGONAL) {
        int sixths = (tile & DIP_TILE_TURN_60 ? 1 : 0) + (tile & DIP_TILE_TURN_120 ? 2 : 0);
        return (TileOrientation){flip, 60 * (float)sixths, cosines[sixths],
                                 sixths % 3 ? sine_60 : 0, false};
    }
    if (!(tile & DIP_TILE_TRANSPOSE))
        return (TileOrientation){.flip = flip, .cosine = 1};
    flip = (tile & DIP_TILE_FLIP_Y ? DIP_FLIP_X : 0U) | (tile & DIP_TILE_FLIP_X ? 0U : DIP_FLIP_Y);
    return (TileOrientation){.flip = flip, .degrees = 90, .sine = 1, .is_transposed = true};
}

/* The sprite's position is the object's, so that it turns and sorts as the object does. Everything
 * else that moves its picture goes into the pivot. */
static void place_sprite(const Tileset *tileset, dip_rect frame, const dip_map_object *object,
                         TileOrientation orientation, dip_vec2 *scale, dip_sprite_desc *desc)
{
    dip_point size = {object->box.width, object->box.height};
    dip_point factors = tileset_scale(tileset, frame, size.x, size.y);
    /* A transposed picture keeps the bottom left corner of the object's box. */
    double shift = orientation.is_transposed ? (size.y - size.x) / 2 : 0;
    dip_point from_center = {
        (tileset->alignment.x - 0.5) * size.x - tileset->offset.x * factors.x - shift,
        (tileset->alignment.y - 0.5) * size.y - tileset->offset.y * factors.y - shift};
    dip_point unturned = {from_center.x * orientation.cosine + from_center.y * orientation.sine,
                          from_center.y * orientation.cosine - from_center.x * orientation.sine};
    *scale = (dip_vec2){(float)factors.x, (float)factors.y};
    desc->scale = scale;
    desc->pivot = (dip_vec2){(float)(0.5 + unturned.x / factors.x / frame.width),
                             (float)(0.5 + unturned.y / factors.y / frame.height)};
    desc->position = object->position;
    desc->rotation_degrees = object->rotation_degrees + orientation.degrees;
    desc->flip = orientation.flip;
}

static void add_sprite(Tiled *tiled, const Chain *chain, dip_map_object *object,
                       dip_sprite_desc desc)
{
    Reading *reading = &tiled->reading;
    const Element *element = chain->links[0];
    const dip_map_info *info = &tiled->map->info;
    const Tileset *tileset = dip_tiled_tileset_of(tiled, element, object->tile);
    if (!tileset)
        return;
    int32_t index = (int32_t)(object->tile & DIP_TILE_NUMBER) - 1;
    const dip_frame_desc *frame = &tiled->frames.items[index];
    const dip_map_tile *tile = dip_map_find_tile(info, object->tile);
    object->shape = DIP_OBJECT_TILE;
    object->box.width = object->box.width != 0 ? object->box.width : frame->rect.width;
    object->box.height = object->box.height != 0 ? object->box.height : frame->rect.height;
    if (tile) {
        object->class_name = object->class_name[0] ? object->class_name : tile->class_name;
        object->properties =
            dip_tiled_merge_properties(tiled, object->properties, tile->properties);
    }

    dip_vec2 scale;
    place_sprite(tileset, frame->rect, object, orient(object->tile, info->grid.shape), &scale,
                 &desc);
    desc.atlas_frame = (dip_atlas_frame){info->atlas, index};
    desc.opacity = &(float){(float)inherit_number(reading, chain, "opacity", 1)};
    desc.hidden = !object->visible;
    desc.user = (uint64_t)object->id;
    object->sprite = dip_sprite_create(reading->renderer, &desc);
    if (dip_reading_check(reading, element, object->sprite.id) && frame->tile_animation)
        dip_reading_check(
            reading, element,
            dip_sprite_play(reading->renderer, object->sprite,
                            (dip_animation){info->atlas, *frame->tile_animation},
                            &(dip_playback){.start_seconds = reading->renderer->scene->time}) ==
                DIP_OK);
}

void dip_tiled_add_objects(Tiled *tiled, const Element *element, dip_map_layer *layer,
                           const LayerStyle *style)
{
    static const char *const orders[] = {"topdown", "index", NULL};
    Reading *reading = &tiled->reading;
    bool top_down = dip_read_choice(reading, element, "draworder", orders, true) == 0;
    if (top_down && !tiled->desc->as_exported)
        dip_layer_set_flags(reading->renderer, layer->layer,
                            tiled->desc->layer_flags | DIP_LAYER_Y_SORT);
    const Element *item = first_object(reading, element);
    dip_map_object *objects = tiled_allocate(tiled, dip_count_items(item), sizeof *objects);
    layer->objects = objects;
    bool has_text = false;
    for (; objects && item && !reading->failed; item = dip_next_item(item)) {
        Chain chain = dip_tiled_follow(reading, item, "template", "object");
        dip_map_object *object = &objects[layer->object_count++];
        *object = read_object(tiled, &chain);
        object->position = point_add(
            tiled->origin, matrix_apply(map_projection(&tiled->map->info.grid), object->position));
        object->tile = dip_tiled_map_tile(tiled, giver(&chain, "gid"));
        has_text |= object->shape == DIP_OBJECT_TEXT;
        if (object->tile)
            add_sprite(tiled, &chain, object,
                       (dip_sprite_desc){
                           .layer = layer->layer,
                           .material = style->material,
                           .tint = &style->tint,
                           .z = top_down && tiled->desc->as_exported ? (float)object->box.y : 0});
    }
    if (has_text)
        dip_reading_warn(reading, element,
                         "the text objects of the layer \"%.100s\" are read, but not drawn",
                         layer->name);
}
