/* The reader of Tiled's files: what its parts share. */
#ifndef DIP_CORE_ASSETS_TILED_TILED_H
#define DIP_CORE_ASSETS_TILED_TILED_H

#include "core/assets/document/document.h"
#include "core/assets/tiled/map.h"
#include "core/base/geometry.h"

#include <diptych/atlas.h>

enum {
    /* Of a tileset that names another, or a template that has one. Tiled itself goes one deep. */
    LONGEST_CHAIN = 16
};

/* Far inside DIP_MAX_COORDINATE, so that the offsets of nested groups can be added. */
#define FARTHEST_IN_MAP 1e9

typedef struct Tileset {
    const Element *element; /* The one that describes it, or NULL if its file is broken. */
    uint32_t first_tile, end_tile;
    uint32_t next_tile; /* The first of the following tileset. */
    dip_point offset;
    dip_vec2 alignment; /* Of its tile objects, as a pivot. */
    bool keeps_aspect;
    bool fills_cell;
} Tileset;

/* Something broken, and the tiles that cannot be shown without it. */
typedef struct Fault {
    Failure cause;
    uint32_t first_tile, end_tile;
} Fault;

typedef struct Tiled {
    Reading reading;
    const dip_map_desc *desc;
    const Element *root;
    Map *map;
    dip_point origin; /* Of the grid, in the map. */
    dip_point parallax_origin;

    ARRAY(Tileset) tilesets;
    ARRAY(dip_frame_desc) frames; /* Of tile n, at n - 1. */
    bool *is_usable;              /* Of tile n, at n - 1: it has a picture, and is not broken. */
    size_t own_tile_count;        /* The later tiles are in tilesets that only templates name. */
    ARRAY(Fault) faults;
    ARRAY(dip_animation_desc) animations;
    ARRAY(dip_map_tile) tiles;
    ARRAY(const Element *) layers; /* Groups too, each before what is in it. */
    uint64_t cell_count;
    uint64_t bytes_used; /* Of templates and tilesets, each time that they are named. */

    /* For the map's bounds. */
    Rect used_cells;
    Box offsets; /* Of the layers. */
} Tiled;

/* How a layer draws what is on it, with its groups' share. */
typedef struct LayerLook {
    dip_point offset, parallax;
    float opacity;
    dip_color tint;
    bool visible;
    dip_material material;
} LayerLook;

/* An element, and then those that it takes its defaults from. */
typedef struct Chain {
    const Element *links[LONGEST_CHAIN];
    int count;
} Chain;

/* tiled_tilesets.c */
void dip_tiled_add_tilesets(Tiled *tiled);
/* For an object's tile, which counts in the tilesets of the file that it is in. A tileset that the
 * map lacks is added. */
uint32_t dip_tiled_map_tile(Tiled *tiled, const Element *object);
/* NULL, having failed, if the tile cannot be shown. */
const Tileset *dip_tiled_tileset_of(Tiled *tiled, const Element *where, uint32_t tile);
/* Zero if `owner` has no image. */
dip_texture dip_tiled_read_image(Tiled *tiled, const Element *owner);

/* tiled_tiles.c */
const Element *dip_tiled_first_tile(Reading *reading, const Element *tileset);
uint32_t dip_tiled_tile_number(Reading *reading, const Tileset *tileset, const Element *tile);
/* Reads what the tilesets say of their tiles, and makes the atlas, once every tileset is known. */
void dip_tiled_finish_tilesets(Tiled *tiled);

/* tiled_faults.c */
/* If the reading has failed, other than on a limit or on memory, it goes on. The failure is kept as
 * the reason that a range of tiles, which may be empty, cannot be shown. */
void dip_tiled_set_aside(Tiled *tiled, uint32_t first_tile, uint32_t end_tile);
/* As dip_tiled_read_image(), but a failure is set aside, even that of an image which is too large.
 */
dip_texture dip_tiled_try_image(Tiled *tiled, const Element *owner, uint32_t first_tile,
                                uint32_t end_tile);
/* Fails with the reason that a tile cannot be shown. `user` is what has it, as in "cell (1, 2)". */
void dip_tiled_refuse_tile(Tiled *tiled, const Element *where, const char *user, uint32_t number);
void dip_tiled_warn_of_faults(Tiled *tiled);

/* tiled_layers.c */
void dip_tiled_list_layers(Tiled *tiled, const Element *parent);
void dip_tiled_add_layers(Tiled *tiled);

/* tiled_data.c */
/* Checks the limits, which a little compressed data would take seconds to reach. */
void dip_tiled_scan_cells(Tiled *tiled, const Element *element);
void dip_tiled_read_cells(Tiled *tiled, const Element *element, dip_map_layer *layer);
/* The bytes of an element's text, from the reading's arena. */
uint8_t *dip_tiled_base64(Reading *reading, const Element *data, size_t *size);

/* tiled_objects.c */
/* Follows the files that `link` names. In a template, `inner` is the child to go on from. */
Chain dip_tiled_follow(Reading *reading, const Element *element, const char *link,
                       const char *inner);
/* Each use of a file makes another copy of what it holds, so the uses have a limit. */
void dip_tiled_count_use(Tiled *tiled, const Chain *chain);
/* Adds the tilesets that the templates of a layer's objects need. */
void dip_tiled_scan_objects(Tiled *tiled, const Element *element);
void dip_tiled_add_objects(Tiled *tiled, const Element *element, dip_map_layer *layer,
                           const LayerLook *look);
void dip_tiled_read_shapes(Tiled *tiled, const Element *group, dip_map_tile *tile);

/* tiled_properties.c */
dip_properties dip_tiled_read_properties(Tiled *tiled, const Element *owner);
/* Before Tiled 1.2, JSON has an object of values by name, and may have another of their types. */
dip_properties dip_tiled_read_old_properties(Tiled *tiled, const Element *values,
                                             const Element *types);
/* `own`, with those of `inherited` that it has no namesake of. */
dip_properties dip_tiled_merge_properties(Tiled *tiled, dip_properties own,
                                          dip_properties inherited);

static inline bool tileset_has(const Tiled *tiled, const Tileset *tileset, uint32_t number)
{
    return number >= tileset->first_tile && number < tileset->end_tile &&
           tiled->frames.items[number - 1].texture.id;
}

/* What a frame is scaled by to be drawn at a size. */
static inline dip_point tileset_scale(const Tileset *tileset, dip_rect frame, double width,
                                      double height)
{
    dip_point scale = {width / frame.width, height / frame.height};
    double least = min_real(scale.x, scale.y);
    return tileset->keeps_aspect ? (dip_point){least, least} : scale;
}

static inline const char *tiled_keep(Tiled *tiled, const Element *element, const char *name)
{
    return dip_reading_keep(&tiled->reading, &tiled->map->arena,
                            dip_read_text(&tiled->reading, element, name, ""));
}

/* A tile's or an object's. Tiled 1.9 alone calls it "class". */
static inline const char *tiled_keep_class(Tiled *tiled, const Element *element)
{
    const char *name = tiled_keep(tiled, element, "class");
    return name[0] ? name : tiled_keep(tiled, element, "type");
}

static inline void *tiled_allocate(Tiled *tiled, size_t count, size_t item_size)
{
    return dip_reading_allocate(&tiled->reading, &tiled->map->arena, count, item_size);
}

#endif
