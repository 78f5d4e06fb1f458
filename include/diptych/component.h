/** @file
 * Component types: your own kinds of content in the render list, sorted, culled and batched among
 * the built-in ones, which use this same table of callbacks.
 *
 * A partial repaint equals a full one as long as a type keeps these rules:
 *
 * - What an entry draws depends on that entry alone.
 * - When that changes, or the entry comes or goes, the type calls dip_report_change() with bounds
 *   that hold all of it, as it was and as it is.
 * - The callbacks change nothing. They may run any number of times in a frame, or not at all.
 *   Editing the scene from one is refused. */
#ifndef DIPTYCH_COMPONENT_H
#define DIPTYCH_COMPONENT_H

#include "pick.h"

#define DIP_MAX_COMPONENTS 48

DIP_BEGIN_DECLS

/** One thing for a component type to draw, as it is put in the render list. */
typedef struct dip_entry {
    const void *data;      /**< Your own data. It must last until the paint or the pick ends. */
    dip_layer layer;       /**< Default: dip_default_layer(). */
    dip_material material; /**< Default: dip_default_material(). */
    /** Neighbouring entries with the same type, material and key form one batch. Give different
     * keys to entries that are not drawn alike, such as those with different textures. */
    uint64_t batch_key;
    float z;
    double y; /**< The y that the entry sorts by, on a layer with DIP_LAYER_Y_SORT. */
    /** The entry's place in creation order, from dip_new_serial(). Default: the type's own serial,
     * and then the order of registration. */
    uint64_t serial;
    DIP_RESERVED(4);
} dip_entry;

/** A request for the entries on one layer, as one view shows it. Entries on other layers are
 * ignored, so a type may simply register everything. It is valid during the callback. */
typedef struct dip_registration {
    dip_renderer *renderer;
    dip_layer layer;
    dip_box area; /**< Entries that do not touch this box may be left out. */
    DIP_RESERVED(4);
} dip_registration;

/** A draw's frustum, in the coordinates of the entry's layer. It is valid during the callback. */
typedef struct dip_frustum dip_frustum;

/** A run of entries to draw. It is valid during the callback. */
typedef struct dip_batch {
    dip_renderer *renderer;
    size_t count;
    dip_material material; /**< The entries' material, or the draw's override. */
    uint64_t batch_key;
    DIP_RESERVED(4);
} dip_batch;

typedef struct dip_component_desc {
    const char *name; /**< The type's name, for dip_dump_frame(). */
    /** What the batch key stands for, such as "texture", for dip_dump_frame(). */
    const char *key_name;
    void *user; /**< Handed to the callbacks. */

    /** Runs once at the start of each scene frame, with dip_time(). Unlike the other callbacks it
     * may edit and report changes, as a script may. It returns the time at which it next has
     * anything to change, or INFINITY. */
    double (*animate)(double seconds, void *user);

    /** Required. Calls dip_register_entry() for each enabled entry. */
    void (*register_entries)(dip_registration *registration, void *user);
    /** Says whether an entry may be inside a draw's frustum. Default: every entry is visible. */
    bool (*is_visible)(const void *data, const dip_frustum *frustum, void *user);

    /** In each draw that has entries of this type, `begin` runs once, `batch` once for each batch,
     * and `end` once. Only `batch` is required. */
    void (*begin)(void *user);
    void (*batch)(dip_batch *batch, void *user);
    void (*end)(void *user);

    /** Fills in dip_hit::user for an entry that was picked. Default: entries cannot be picked. */
    void (*describe)(const void *data, dip_hit *hit, void *user);
    /** The layer is about to be destroyed, and the type should drop what it has there. */
    void (*layer_destroyed)(dip_layer layer, void *user);
    DIP_RESERVED(8);
} dip_component_desc;

/** Adds a component type, which repaints everything once.
 * @fails ARGUMENT, MEMORY, LIMIT, STATE.
 * @ownership Yours until dip_component_destroy(). It keeps the callbacks and `user`.
 * @thread The renderer's. */
DIP_API dip_component dip_component_create(dip_renderer *renderer, const dip_component_desc *desc);

/** Removes a component type, which repaints everything once.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Ends the id. @thread The renderer's. */
DIP_API dip_result dip_component_destroy(dip_renderer *renderer, dip_component component);

/** Returns a serial that sorts after everything created so far; zero for a NULL renderer.
 * @fails Nothing. @ownership Unchanged. @thread The renderer's. */
DIP_API uint64_t dip_new_serial(dip_renderer *renderer);

/** Says that what is drawn within `bounds` on a layer has changed. A zero id means the default
 * layer, and NULL bounds mean the whole layer. The library adds a margin for antialiasing and
 * rounding.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_report_change(dip_renderer *renderer, dip_layer layer,
                                     const dip_box *bounds);

/** Puts an entry in the render list.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT.
 * @ownership Keeps `data` until the paint or the pick ends. @thread The callback's. */
DIP_API dip_result dip_register_entry(dip_registration *registration, const dip_entry *entry);

/** Aims the canvas at an entry of the batch, and returns its data; NULL for a bad index. What the
 * canvas then draws becomes render objects. It stays in one object for as long as the texture, the
 * constants and the choice between images and triangles stay the same.
 * @fails ARGUMENT, MEMORY, STATE. @ownership Unchanged. @thread The callback's. */
DIP_API const void *dip_batch_select(dip_batch *batch, size_t index);

/** @name Bounding volumes
 * Each returns whether any part of a volume may be inside the frustum; touching counts. Boxes are
 * flat, at depth `z`.
 * @{ */

/** Tests a sphere.
 * @fails Nothing. @ownership Unchanged. @thread The callback's. */
DIP_API bool dip_frustum_touches_sphere(const dip_frustum *frustum, dip_point center, float z,
                                        double radius);

/** Tests a box.
 * @fails Nothing. @ownership Unchanged. @thread The callback's. */
DIP_API bool dip_frustum_touches_box(const dip_frustum *frustum, dip_box box, float z);

/** Tests a box that is turned about its centre.
 * @fails Nothing. @ownership Unchanged. @thread The callback's. */
DIP_API bool dip_frustum_touches_oriented_box(const dip_frustum *frustum, dip_box box, float z,
                                              float rotation_degrees);

/** @} */

DIP_END_DECLS
#endif
