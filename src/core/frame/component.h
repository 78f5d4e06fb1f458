/* The inside of the component interface. A built-in type fills in the same dip_component_desc as a
 * user's, and gets the same structs. Each of those is the first field of a larger struct here,
 * which a built-in type uses directly to skip the public checks. */
#ifndef DIP_CORE_FRAME_COMPONENT_H
#define DIP_CORE_FRAME_COMPONENT_H

#include "core/record/display_list.h"
#include "core/record/frustum.h"
#include "core/scene/member.h"

#include <diptych/component.h>

enum {
    MAX_COMPONENT_TYPES = 64 /* This count includes the built-in types. */
};

struct Plan;

typedef struct ComponentType {
    dip_component_desc desc; /* Its name pointers are NULL: the names are kept below. */
    dip_component id;
    uint64_t serial;
    bool built_in;
    bool key_is_texture; /* The type's batch keys are the slots of the only textures it draws. */
    /* Optional. It runs once the plan is known, and brings up to date whatever `animate` left out
     * and is now shown. It returns when something that is shown next changes, which replaces the
     * result of `animate`. That time matters only if the program `may_sleep`. */
    double (*animate_shown)(const struct Plan *plan, bool may_sleep, void *user);
    /* For a type of members: registers one, as a child of a group. */
    MemberVisitor register_member;
    Name name, key_name;
} ComponentType;

/* A dip_entry as the render list keeps it. */
typedef struct Entry {
    const void *data;
    uint64_t serial;
    uint64_t batch_key; /* The key is compared whole, never hashed. */
    double y;
    float z;
    uint16_t material;   /* The material's slot. */
    uint16_t followers;  /* How many more sprites it stands for, if it is a run. */
    bool selects_inside; /* It is a group, whose contents are pruned in its place. */

    /* list_write() fills in these two. */
    uint16_t layer_view; /* The index among the pass's layer views, which are in drawing order. */
    uint16_t type;       /* The component type's slot. */
} Entry;

typedef ARRAY(Entry) Entries;

typedef struct Registration {
    dip_registration base;
    Area area;
    struct RenderList *list;
    Entries *entries; /* The list's entries. */
    double y_shift;   /* That of the layer's copy, for sorting. */
    uint16_t layer_view, type;
    bool allows_runs;
    bool failed; /* Memory ran out. */
} Registration;

typedef struct Batch {
    dip_batch base;
    const Entry *const *entries;  /* The entries are in drawing order. */
    const LayerView *layer_views; /* Entry.layer_view indexes these. */
    const Material *material;
    Writer *writer;
    struct RenderList *list;
    const Entry *selected; /* The entry that the canvas is drawing, or NULL. */
} Batch;

/* Adds a built-in type, or gives NULL. */
ComponentType *dip_component_add(dip_renderer *renderer, const dip_component_desc *desc);

/* Makes a built-in type that of one kind of member. */
void dip_component_serve(dip_renderer *renderer, ComponentType *type, MemberKind kind,
                         MemberVisitor register_member);

/* Says that the entries of a built-in type may be groups. */
void dip_component_holds_groups(dip_renderer *renderer, const ComponentType *type);

/* Writes out what the canvas has drawn for the selected entry, and selects none. */
void dip_batch_flush(Batch *batch);

/* Returns room for many entries, or NULL. Fill it with list_write(), and then call list_keep() with
 * the end of those written. */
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
    entry.y += registration->y_shift;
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
