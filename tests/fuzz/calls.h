/* Calls of the API whose arguments are read from a tape, and so may be anything.
 *
 * C leaves the order of a call's arguments and of initialisers open. So an input means the same to
 * both renderers, but may not to another compiler's build. */
#ifndef DIP_TESTS_FUZZ_CALLS_H
#define DIP_TESTS_FUZZ_CALLS_H

#include "fuzz/tape.h"

#include <diptych/node.h>

typedef enum Kind {
    KIND_TEXTURE,
    KIND_MATERIAL,
    KIND_LAYER,
    KIND_VIEW,
    KIND_ATLAS,
    KIND_FONT,
    KIND_PATH,
    KIND_SVG,
    KIND_SPRITE,
    KIND_NODE,
    KIND_GROUP,
    KINDS
} Kind;

enum {
    OWN_IDS = 3
};

typedef struct Caller {
    dip_renderer *renderer;
    Tape tape;
    /* An id is kept when it goes stale. The last of each kind is on loan, and is never
     * destroyed. */
    uint64_t ids[KINDS][OWN_IDS + 1];
    uint64_t tweens[OWN_IDS];
    const struct Caller *stranger; /* The stranger has another renderer. */
} Caller;

/* Gives the caller a few things to start with. */
void caller_furnish(Caller *caller);

/* Makes the call that is next on the tape. */
dip_result caller_call(Caller *caller);

/* These macros are for the calls themselves, which have a `caller`. */
#define CALL(function, ...) function(caller->renderer, __VA_ARGS__)
#define TAKE(what) tape_##what(&caller->tape)
#define TAKE_IN(what, measure) tape_##what(&caller->tape, measure)
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot have them. */
#define MAYBE(type, value) (TAKE(flag) ? (type[]){value} : NULL)
/* The ordinary step of a scale, a pivot, an opacity or the like. */
#define FACTOR (1.0 / 32)

/* Returns an id that is living, stale, zero or the stranger's. */
uint64_t any_id(Caller *caller, Kind kind);
/* Takes the result of a creation. */
dip_result keep_id(Caller *caller, Kind kind, uint64_t id);

#define A_TEXTURE ((dip_texture){any_id(caller, KIND_TEXTURE)})
#define A_MATERIAL ((dip_material){any_id(caller, KIND_MATERIAL)})
#define A_LAYER ((dip_layer){any_id(caller, KIND_LAYER)})
#define A_VIEW ((dip_view){any_id(caller, KIND_VIEW)})
#define AN_ATLAS ((dip_atlas){any_id(caller, KIND_ATLAS)})
#define A_SPRITE ((dip_sprite){any_id(caller, KIND_SPRITE)})
#define A_GROUP ((dip_node){any_id(caller, KIND_GROUP)})
#define A_NODE ((dip_node){any_id(caller, TAKE(byte) % 4 == 3 ? KIND_GROUP : KIND_NODE)})
#define A_FRAME (TAKE(flag) ? TAKE(rect) : (dip_rect){0})
#define AN_ATLAS_FRAME ((dip_atlas_frame){AN_ATLAS, (int32_t)TAKE_IN(choice, 3)})
#define A_PLACE ((dip_node_desc[]){any_place(caller)})

/* calls_shapes.c */
dip_result call_path(Caller *caller);
dip_result call_shape(Caller *caller);

/* calls_groups.c */
dip_result call_group(Caller *caller);
dip_result call_hierarchy(Caller *caller);
/* Returns a position with a layer, a parent or both. */
dip_node_desc any_place(Caller *caller);

/* calls_lights.c */
dip_result call_light(Caller *caller);
dip_result call_tween(Caller *caller);

/* calls_content.c */
dip_result call_mesh(Caller *caller);
dip_result call_panel(Caller *caller);
dip_result call_svg(Caller *caller);
dip_result call_text(Caller *caller);
dip_result call_emitter(Caller *caller);
dip_result call_tilemap(Caller *caller);
dip_result call_canvas(Caller *caller);

#endif
