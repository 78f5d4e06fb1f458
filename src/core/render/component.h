/* The component interface: how a kind of content gets into the render list and out as quads.
 *
 * The contract that makes a partial repaint equal a full one: an entry's pixels depend on that
 * entry alone, stay inside its bounds, and change only with reported damage. The callbacks may run
 * any number of times in a frame, or not at all. */
#ifndef DIP_CORE_RENDER_COMPONENT_H
#define DIP_CORE_RENDER_COMPONENT_H

#include "core/render/frustum.h"
#include "core/render/mapping.h"
#include "core/render/resources.h"
#include "core/scene/placement.h"

#include <diptych/pick.h>

/* One renderable thing. */
typedef struct Entry {
    const void *data; /* The owner's. */
    uint64_t serial;  /* From Scene.last_serial: its place in creation order. */
    /* Neighbours of one type, material and key make one batch. It is compared whole, never hashed,
     * so it must tell apart whatever cannot share a render object. */
    uint64_t batch_key;
    double y;
    float z;
    uint16_t material; /* A slot. */

    /* Filled in by list_add(). */
    uint16_t placement; /* Its index among the pass's, which is the layer's place in the order. */
    uint16_t type;
} Entry;

typedef ARRAY(Entry) Entries;

/* What a component type registers into, for one layer of one view. */
typedef struct Registration {
    dip_renderer *renderer;
    Area area;
    Entries *entries;
    uint16_t placement, type;
} Registration;

/* What a component type turns a batch's entries into render objects with. */
typedef struct Batch {
    dip_renderer *renderer;
    const Entry *const *entries; /* In drawing order. */
    size_t count;
    const Placement *placements; /* By Entry.placement. */
    const Material *material;
    bool multisampled;
    FrameRecord *record;
} Batch;

/* Callbacks that return false have reported why. */
typedef struct ComponentType {
    void *context;

    /* Adds the enabled entries on one layer. It may leave out those that miss the area. */
    bool (*register_entries)(void *context, const Registration *registration);

    /* Optional; with none, every entry is visible. */
    bool (*is_visible)(void *context, const Entry *entry, const Frustum *frustum);

    /* In each draw that leaves the type an entry: `begin` once, `batch` once for each batch, then
     * `end` once, even after a failure. `begin` and `end` are optional. */
    void (*begin)(void *context);
    bool (*batch)(void *context, const Batch *batch);
    void (*end)(void *context);

    /* Optional. Fills in what was hit; with none, the type's entries cannot be picked. */
    void (*describe)(void *context, const Entry *entry, dip_hit *hit);

    /* Optional. Destroys whatever lies on a layer that is about to go. */
    void (*empty_layer)(void *context, dip_layer layer);
} ComponentType;

enum {
    MAX_COMPONENT_TYPES = 64
};

bool dip_component_add(dip_renderer *renderer, const ComponentType *type);

static inline bool list_add(const Registration *registration, Entry entry)
{
    Entry *added = ARRAY_PUSH(registration->renderer, *registration->entries);
    if (!added)
        return false;
    entry.placement = registration->placement;
    entry.type = registration->type;
    *added = entry;
    return true;
}

/* Starts a render object of the batch's material, with room for `quad_count` stamps. */
bool dip_batch_open(const Batch *batch, const Texture *texture, size_t quad_count);
/* Ends it. One that was left empty is dropped. */
void dip_batch_close(const Batch *batch);

static inline void batch_add_stamp(const Batch *batch, const Placement *placement,
                                   const Stamp *stamp)
{
    FrameRecord *record = batch->record;
    Mapper mapper = {placement->viewport, placement->clip, batch->material->sampler,
                     batch->multisampled};
    Quad *quad = &record->quads.items[record->quads.count];
    if (!dip_map_stamp(&mapper, stamp, quad))
        return;
    record->quads.count++;
    RenderObject *object = &record->objects.items[record->objects.count - 1];
    if (quad->kind > object->most_general)
        object->most_general = quad->kind;
}

/* Records a plain colour over a rectangle of the surface, with normal or replace blending. */
bool dip_record_fill(dip_renderer *renderer, FrameRecord *record, Rect rect, Pixel color,
                     dip_blend blend);

#endif
