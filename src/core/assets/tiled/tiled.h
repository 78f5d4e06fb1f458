/* Reads the Tiled editor's maps, in XML or JSON, into layers, tile maps and sprites. This header is
 * what the parts of the reader share.
 *
 * The reader gathers the tilesets, lists the layers and checks the limits. It then makes one atlas
 * of every tileset, in which tile n is frame n - 1, and last adds the layers to the scene. */
#ifndef DIP_CORE_ASSETS_TILED_TILED_H
#define DIP_CORE_ASSETS_TILED_TILED_H

#include "core/assets/document/document.h"
#include "core/assets/tiled/map.h"
#include "core/base/geometry.h"

#include <diptych/atlas.h>

enum {
    /* The limit on tilesets or templates that refer to each other in a chain. Tiled itself goes one
     * deep. */
    LONGEST_CHAIN = 16
};

/* The limit on a map's coordinates. It is far inside DIP_MAX_COORDINATE, so that the offsets of
 * nested groups can be added. */
#define FARTHEST_IN_MAP 1e9

typedef struct Tileset {
    const Element *element; /* The tileset's description, or NULL if its file is broken. */
    uint32_t first_tile, end_tile;
    uint32_t next_tile; /* The first tile of the following tileset. */
    dip_point offset;
    dip_vec2 alignment; /* The pivot of its tile objects. */
    bool keeps_aspect;
    bool fills_cell;
} Tileset;

/* A broken part of the map, and the tiles that cannot be shown without it. */
typedef struct Fault {
    Failure cause;
    uint32_t first_tile, end_tile;
} Fault;

typedef struct Tiled {
    Reading reading;
    const dip_map_desc *desc;
    const Element *root;
    Map *map;
    dip_point origin; /* Where the grid's origin is in the map. */
    dip_point parallax_origin;

    ARRAY(Tileset) tilesets;
    ARRAY(dip_frame_desc) frames; /* Tile n's frame is at n - 1. */
    bool *is_usable;              /* At n - 1: whether tile n has a picture and is not broken. */
    size_t own_tile_count;        /* The later tiles are in tilesets that only templates name. */
    ARRAY(Fault) faults;
    ARRAY(dip_animation_desc) animations;
    ARRAY(dip_map_tile) tiles;
    ARRAY(const Element *) layers; /* Includes groups, each before its contents. */
    uint64_t cell_count;
    uint64_t bytes_used; /* The size of templates and tilesets, counted each time one is named. */

    /* The cells in use and the layers' offsets give the map's bounds. */
    Rect used_cells;
    Box offsets;
} Tiled;

/* How a layer draws its contents, combined with the groups that it is in. */
typedef struct LayerStyle {
    dip_point offset, parallax;
    float opacity;
    dip_color tint;
    bool visible;
    dip_material material;
} LayerStyle;

/* An element, followed by the templates or tilesets that it takes its defaults from. */
typedef struct Chain {
    const Element *links[LONGEST_CHAIN];
    int count;
} Chain;

/* tilesets.c */
void dip_tiled_add_tilesets(Tiled *tiled);
/* Converts an object's tile number, which counts in the tilesets of the object's own file, to the
 * map's numbering. A tileset that the map lacks is added. */
uint32_t dip_tiled_map_tile(Tiled *tiled, const Element *object);
/* Returns a tile's tileset. Fails and returns NULL if the tile cannot be shown. */
const Tileset *dip_tiled_tileset_of(Tiled *tiled, const Element *where, uint32_t tile);
/* Loads the image of `owner`. Returns a zero handle if it has none. */
dip_texture dip_tiled_read_image(Tiled *tiled, const Element *owner);

/* tiles.c */
const Element *dip_tiled_first_tile(Reading *reading, const Element *tileset);
uint32_t dip_tiled_tile_number(Reading *reading, const Tileset *tileset, const Element *tile);
/* Reads the tilesets' data on single tiles, and makes the atlas. Call it once every tileset is
 * known. */
void dip_tiled_finish_tilesets(Tiled *tiled);

/* faults.c */
/* Recovers from the reading's failure, unless that was a limit or a lack of memory. The failure is
 * kept as the reason that a range of tiles, which may be empty, cannot be shown. */
void dip_tiled_set_aside(Tiled *tiled, uint32_t first_tile, uint32_t end_tile);
/* Works as dip_tiled_read_image(), but sets a failure aside, even for an image that is too
 * large. */
dip_texture dip_tiled_try_image(Tiled *tiled, const Element *owner, uint32_t first_tile,
                                uint32_t end_tile);
/* Fails with the reason that a tile cannot be shown. `user` says what uses the tile, as in "cell
 * (1, 2)". */
void dip_tiled_refuse_tile(Tiled *tiled, const Element *where, const char *user, uint32_t number);
void dip_tiled_warn_of_faults(Tiled *tiled);

/* layers.c */
void dip_tiled_list_layers(Tiled *tiled, const Element *parent);
void dip_tiled_add_layers(Tiled *tiled);

/* data.c */
/* Checks a layer against the cell limits before it is decoded, because a little compressed data
 * could take seconds to reach them. */
void dip_tiled_scan_cells(Tiled *tiled, const Element *element);
void dip_tiled_read_cells(Tiled *tiled, const Element *element, dip_map_layer *layer);

/* objects.c */
/* Follows the files that `link` names. In a template, `inner` is the child to go on from. */
Chain dip_tiled_follow(Reading *reading, const Element *element, const char *link,
                       const char *inner);
/* Counts a use of the chain's files against a limit, because each use copies what they hold. */
void dip_tiled_count_use(Tiled *tiled, const Chain *chain);
/* Adds the tilesets that the templates of a layer's objects need. */
void dip_tiled_scan_objects(Tiled *tiled, const Element *element);
void dip_tiled_add_objects(Tiled *tiled, const Element *element, dip_map_layer *layer,
                           const LayerStyle *style);
void dip_tiled_read_shapes(Tiled *tiled, const Element *group, dip_map_tile *tile);

/* properties.c */
dip_properties dip_tiled_read_properties(Tiled *tiled, const Element *owner);
/* Before Tiled 1.2, JSON has an object of values by name, and may have another of their types. */
dip_properties dip_tiled_read_old_properties(Tiled *tiled, const Element *values,
                                             const Element *types);
/* Returns `own`, plus each property of `inherited` whose name is not in `own`. */
dip_properties dip_tiled_merge_properties(Tiled *tiled, dip_properties own,
                                          dip_properties inherited);

static inline bool tileset_has(const Tiled *tiled, const Tileset *tileset, uint32_t number)
{
    return number >= tileset->first_tile && number < tileset->end_tile &&
           tiled->frames.items[number - 1].texture.id;
}

/* Returns the scale that draws a frame at the given size. */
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

/* Keeps the class of a tile or an object. Only Tiled 1.9 calls it "class"; other versions say
 * "type". */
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
