/* The inside of the component interface. A built-in type fills in the same dip_component_desc as a
 * user's, and gets the same structs. It only skips the checks, by going to the rest of them. */
#ifndef DIP_CORE_FRAME_COMPONENT_H
#define DIP_CORE_FRAME_COMPONENT_H

#include "core/record/display_list.h"
#include "core/record/frustum.h"

#include <diptych/component.h>

enum {
    MAX_COMPONENT_TYPES = 64 /* The built-in ones included. */
};

typedef struct ComponentType {
    dip_component_desc desc; /* Less its names. */
    dip_component id;
    uint64_t serial;
    bool built_in;
    bool key_is_texture; /* Its batch keys are the slots of the only textures that it draws. */
    Name name, key_name;
} ComponentType;

/* A dip_entry as the render list keeps it. */
typedef struct Entry {
    const void *data;
    uint64_t serial;
    uint64_t batch_key; /* It is compared whole, never hashed. */
    double y;
    float z;
    uint16_t material; /* A slot. */

    /* Filled in by list_write(). */
    uint16_t layer_view; /* Its index among the pass's, which is the layer's place in the order. */
    uint16_t type;       /* A slot. */
} Entry;

typedef ARRAY(Entry) Entries;

typedef struct Registration {
    dip_registration base;
    Area area;
    struct RenderList *list;
    Entries *entries; /* Its. */
    uint16_t layer_view, type;
    bool failed; /* For lack of memory. */
} Registration;

typedef struct Batch {
    dip_batch base;
    const Entry *const *entries;  /* In drawing order. */
    const LayerView *layer_views; /* By Entry.layer view. */
    const Material *material;
    Writer *writer;
    const Entry *selected; /* The one that the canvas is drawing, or NULL. */
} Batch;

/* Adds a built-in type, or gives NULL. */
ComponentType *dip_component_add(dip_renderer *renderer, const dip_component_desc *desc);

/* Writes out what the canvas has drawn for the selected entry, and selects none. */
void dip_batch_flush(Batch *batch);

/* To add many entries: room for them, or NULL; each in turn; and then the end of those written. */
static inline Entry *list_reserve(Registration *registration, size_t count)
{
    Entries *entries = registration->entries;
    if (ARRAY_RESERVE(registration->base.renderer, *entries, entries->count + count))
        return entries->items + entries->count;
    registration->failed = true;
    return NULL;
}

static inline void list_write(const Registration *registration, Entry *place, Entry entry)
{
    entry.layer_view = registration->layer_view;
    entry.type = registration->type;
    *place = entry;
}

static inline void list_keep(Registration *registration, const Entry *end)
{
    registration->entries->count = (size_t)(end - registration->entries->items);
}

static inline bool list_add(Registration *registration, Entry entry)
{
    Entry *place = list_reserve(registration, 1);
    if (!place)
        return false;
    list_write(registration, place, entry);
    registration->entries->count++;
    return true;
}

#endif
