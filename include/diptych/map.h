/** @file
 * Maps from the Tiled editor, in its XML (.tmx) or JSON (.tmj, .json) form.
 *
 * Loading a map adds a layer to the scene for each layer in the file. Tile and image layers become
 * tile maps, and tile objects become sprites. World units are the editor's pixels. What cannot be
 * shown is named in a warning, and so is a broken tileset, image or animation that no cell or
 * object uses. A load that fails names the file and the place, and leaves nothing behind.
 *
 * The structs below describe the file as it was loaded. They last until the map is destroyed, and
 * no string in them is NULL. */
#ifndef DIPTYCH_MAP_H
#define DIPTYCH_MAP_H

#include "tilemap.h"

#define DIP_MAX_MAPS 4096
#define DIP_MAX_TILESETS 4096 /**< The most tilesets in one map. */
/** The most cells in all the tile layers of one map. */
#define DIP_MAX_MAP_CELLS 134217728

DIP_BEGIN_DECLS

typedef struct dip_map_desc {
    /** The map's layers take every second order below this one, so by default the default layer is
     * in front. To put your own layer just in front of a map layer, give it that layer's order plus
     * one. */
    int32_t order;
    dip_point position; /**< Where the map's origin is put in the world. */
    bool linear;        /**< Sample linearly. Default: nearest, as the editor does. */
    /** Shows the map as the editor's "Export As Image" does: without parallax, with half pixels
     * rounded up, and with objects sorted by their own y even on an isometric map. */
    bool as_exported;
    const char *tags;     /**< Tags for the map's materials. */
    uint32_t layer_flags; /**< Flags to add to each layer, such as DIP_LAYER_SNAP. */
    DIP_RESERVED(8);
} dip_map_desc;

typedef enum dip_property_type {
    DIP_PROPERTY_STRING = 0,
    DIP_PROPERTY_INT = 1,
    DIP_PROPERTY_FLOAT = 2,
    DIP_PROPERTY_BOOL = 3,
    DIP_PROPERTY_COLOR = 4,
    DIP_PROPERTY_FILE = 5,   /**< `text` is a path that dip_texture_load() would take. */
    DIP_PROPERTY_OBJECT = 6, /**< `number` is an object's id. */
    DIP_PROPERTY_CLASS = 7,
    DIP_PROPERTY_LIST = 8 /**< The list's `members` have no names. */
} dip_property_type;

typedef struct dip_properties {
    const struct dip_property *items;
    size_t count;
} dip_properties;

typedef struct dip_property {
    const char *name;
    dip_property_type type;
    const char *type_name; /**< The name of a custom class or enum. */
    const char *text;      /**< Any value but a class or a list, as text. */
    double number;         /**< The value as a number; for a bool, 0 or 1. */
    dip_color color;
    dip_properties members;
    DIP_RESERVED(2);
} dip_property;

typedef enum dip_object_shape {
    DIP_OBJECT_RECTANGLE = 0,
    DIP_OBJECT_ELLIPSE = 1,
    DIP_OBJECT_CAPSULE = 2,
    DIP_OBJECT_POINT = 3,
    DIP_OBJECT_POLYGON = 4,
    DIP_OBJECT_POLYLINE = 5,
    DIP_OBJECT_TILE = 6,
    DIP_OBJECT_TEXT = 7
} dip_object_shape;

/** An object of an object layer. Unless it gives its own, it has its template's values, and its
 * tile's class and properties. Only tile objects are drawn: the other shapes are for the game. */
typedef struct dip_map_object {
    int32_t id;
    const char *name, *class_name;
    dip_object_shape shape;
    dip_box box;        /**< As in the file: on an isometric or oblique map, before projection. */
    dip_point position; /**< The point of its layer that (box.x, box.y) is shown at. */
    float rotation_degrees;
    bool visible;
    uint32_t tile;
    /** The sprite of a tile object. Its user value is `id`, and its rotation includes the turn that
     * the tile's flags give. */
    dip_sprite sprite;
    const dip_point *points; /**< A polygon's or polyline's points, relative to (box.x, box.y). */
    size_t point_count;
    const char *text;
    dip_properties properties;
    DIP_RESERVED(4);
} dip_map_object;

typedef enum dip_map_layer_kind {
    DIP_MAP_TILES = 0,
    DIP_MAP_OBJECTS = 1,
    DIP_MAP_IMAGE = 2,
    DIP_MAP_GROUP = 3
} dip_map_layer_kind;

typedef struct dip_map_layer {
    int32_t id;
    const char *name, *class_name;
    dip_map_layer_kind kind;
    const struct dip_map_layer *group; /**< The group that this layer is in, or NULL. */
    /** The scene's layer, or zero for a group. It has the offset, parallax, opacity and visibility,
     * combined with those of the enclosing groups. An object layer that is drawn top down sorts by
     * y. */
    dip_layer layer;
    int32_t order;
    dip_node tilemap; /**< The tile map of a tile layer, or of an image layer that has an image. */
    dip_rect cells;   /**< For a tile layer: the range of cells that the file has. */
    const dip_map_object *objects;
    size_t object_count;
    dip_properties properties;
    DIP_RESERVED(4);
} dip_map_layer;

/** What a tileset says of one tile. */
typedef struct dip_map_tile {
    uint32_t tile;
    const char *class_name;
    /** The collision editor's shapes, in texels from the tile's top left. */
    const dip_map_object *shapes;
    size_t shape_count;
    dip_properties properties;
    DIP_RESERVED(4);
} dip_map_tile;

typedef struct dip_map_tileset {
    const char *name, *class_name;
    uint32_t first_tile;
    dip_properties properties;
    DIP_RESERVED(4);
} dip_map_tileset;

typedef struct dip_map_info {
    const char *class_name;
    dip_grid grid;
    dip_size size; /**< The map's size in cells. */
    bool infinite;
    dip_box bounds; /**< The cells' bounds in the world, which suit dip_view_set_bounds(). */
    /** `bounds` with room for the layers' offsets, as the editor exports the map. */
    dip_box exported_bounds;
    dip_color background; /**< The map does not draw this colour: give it to a view. */
    dip_atlas atlas;      /**< One atlas for all the tilesets, in which tile n is frame n - 1. */
    const dip_map_layer *layers; /**< From back to front, each group before what is in it. */
    size_t layer_count;
    const dip_map_tileset *tilesets;
    size_t tileset_count;
    const dip_map_tile *tiles; /**< The tiles that have a class, shapes or properties, in order. */
    size_t tile_count;
    dip_properties properties;
    DIP_RESERVED(8);
} dip_map_info;

typedef struct dip_map_casters_desc {
    const char *class_name; /**< Only shapes of this class cast shadows. Default: all. */
    bool is_lit;            /**< As in dip_caster_desc. */
    DIP_RESERVED(4);
} dip_map_casters_desc;

/** Loads a map into the scene. `desc` may be NULL. Parallax matches the editor's when the camera's
 * anchor is (0.5, 0.5).
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, FILE, FORMAT, STATE, UNSUPPORTED.
 * @ownership Yours until dip_map_destroy(). @thread The renderer's. */
DIP_API dip_map dip_map_load(dip_renderer *renderer, const char *path, const dip_map_desc *desc);

/** Destroys the map, its layers and everything on them.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Ends the id, the ids of its parts, and its
 * dip_map_info.
 * @thread The renderer's. */
DIP_API dip_result dip_map_destroy(dip_renderer *renderer, dip_map map);

/** Describes a map; NULL on failure.
 * @fails ARGUMENT, STALE_ID. @ownership Lent for as long as the map. @thread The renderer's. */
DIP_API const dip_map_info *dip_map_get(dip_renderer *renderer, dip_map map);

/** Creates a group of shadow casters from one of the map's tile layers or object layers. There is a
 * caster for each collision shape of its tiles and tile objects, as they stand now, and for each of
 * its rectangles, ellipses, capsules, polygons and polylines. A hidden object has none, but a
 * hidden layer does.
 *
 * `node` puts the group on the lights' layer. The casters lie where the map shows their shapes,
 * whatever the offsets of the two layers. `node` and `desc` may be NULL.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Yours until dip_node_destroy().
 * @thread The renderer's. */
DIP_API dip_node dip_map_create_casters(dip_renderer *renderer, dip_map map,
                                        const dip_map_layer *layer, const dip_node_desc *node,
                                        const dip_map_casters_desc *desc);

/** @name Finding
 * Each function returns the first match, or NULL if there is none or an argument is NULL. Finding
 * nothing is not a failure.
 * @{ */

/** Finds a layer by its name.
 * @fails Nothing. @ownership Lent for as long as the map. @thread Any. */
DIP_API const dip_map_layer *dip_map_find_layer(const dip_map_info *map, const char *name);

/** Finds an object by its name.
 * @fails Nothing. @ownership Lent for as long as the map. @thread Any. */
DIP_API const dip_map_object *dip_map_find_object(const dip_map_info *map, const char *name);

/** Finds an object by its id.
 * @fails Nothing. @ownership Lent for as long as the map. @thread Any. */
DIP_API const dip_map_object *dip_map_find_object_by_id(const dip_map_info *map, int32_t id);

/** Finds the next object of a class, or of any class if `class_name` is NULL. `after` is one of the
 * map's objects, or NULL to start.
 * @fails Nothing. @ownership Lent for as long as the map. @thread Any. */
DIP_API const dip_map_object *dip_map_next_object(const dip_map_info *map, const char *class_name,
                                                  const dip_map_object *after);

/** Finds what the tileset says of a tile. The tile's flags are ignored.
 * @fails Nothing. @ownership Lent for as long as the map. @thread Any. */
DIP_API const dip_map_tile *dip_map_find_tile(const dip_map_info *map, uint32_t tile);

/** Finds a property by its name.
 * @fails Nothing. @ownership Lent for as long as the map. @thread Any. */
DIP_API const dip_property *dip_find_property(dip_properties properties, const char *name);

/** Returns a property's `number`, or `fallback` if there is none of that name.
 * @fails Nothing. @ownership Unchanged. @thread Any. */
DIP_API double dip_find_number(dip_properties properties, const char *name, double fallback);

/** @} */

DIP_END_DECLS
#endif
