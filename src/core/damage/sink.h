/* The damage sink: takes invalidations, and gives the region of each render target to draw.
 *
 * It lets the bitmap backend repaint only what changed, tells on-demand mode that nothing has, and
 * keeps a threaded frame small. It holds no pixels, so it serves any backbuffer.
 *
 * Between frames, setters report rectangles of a layer. Those wait in the layer's *refresh queue*,
 * in world units, since each view shows the layer somewhere else. They are projected through the
 * plan that the backbuffer shows, into a bit for each cell of each render target. The rest of this
 * folder finds the damage that no setter reports: see frame/frame_damage.c for the order. */
#ifndef DIP_CORE_DAMAGE_SINK_H
#define DIP_CORE_DAMAGE_SINK_H

#include "core/record/plan.h"

typedef enum DamageState {
    DAMAGE_OFF,     /* Every frame is drawn whole, so core works out no damage. */
    DAMAGE_ALL,     /* The next frame is drawn whole. Until then, nobody need report anything. */
    DAMAGE_TRACKING /* The regions and the queues hold all that has changed since the last frame. */
} DamageState;

enum {
    /* A queue that fills is projected at once. Memory is therefore bounded, no number of changes
     * forces a full repaint, and it is soon known when everything is dirty. */
    QUEUE_LENGTH = 32
};

/* A part of a layer that has changed. */
typedef struct LayerDamage {
    Box box;
    Rect clip;      /* The clip is in view pixels. */
    int32_t margin; /* Pixels around the box that have changed too. */
} LayerDamage;

typedef struct RefreshQueue {
    uint32_t count;
    uint32_t first_view; /* The shown plan's first view of the layer: an index plus one, or zero. */
    double area_scale;   /* The most pixels that any of those views gives to a square unit. */
    LayerDamage items[QUEUE_LENGTH];
} RefreshQueue;

/* One render target's regions, each of its size. They are zeroed until it is drawn on. */
typedef struct TargetDamage {
    Region dirty;
    Region drawn; /* What the last rendered frame drew. */
    Region scratch, spare;
} TargetDamage;

typedef struct DamageSink {
    DamageState state;
    const Plan *shown; /* While tracking, the plan that the backbuffer shows where it is clean. */
    ARRAY(RefreshQueue) queues; /* The queues are indexed by layer slot. */
    ARRAY(uint32_t)
    next_views; /* For each layer view, the same layer's next, as in `first_view`. */
    ARRAY(TargetDamage) targets; /* These are indexed by the render target's number. */
    size_t full_targets; /* The shown plan's first so many render targets are wholly dirty. */

    Scroll scroll;     /* How far this frame moves the old picture. */
    bool has_scrolled; /* The picture has been moved since the backbuffer was last drawn whole. */
    bool drew_only_regions; /* The last rendered frame changed nothing outside `drawn`. */
} DamageSink;

/* Sets renderer->damage. */
bool dip_damage_create(dip_renderer *renderer);
void dip_damage_destroy(dip_renderer *renderer);

/* ---- Invalidations. Each does nothing unless the sink is tracking. ---- */

void dip_damage_all(DamageSink *sink);

/* Damages a part of the layer in this slot, wherever that layer is shown. */
void dip_damage_layer(DamageSink *sink, uint32_t layer, const LayerDamage *damage);

/* Damages pixels of a render target, less those that `covers` hide. The rectangle may be empty or
 * reach past the target, and `covers` may be NULL. */
void dip_damage_pixels(DamageSink *sink, uint32_t target, Rect pixels, const Covers *covers);

/* ---- The steps of a scene frame, in order. ---- */

/* Sets the state, and gives the next plan's render targets their regions. Unless the backbuffer
 * still `has_picture`, all is dirty. */
bool dip_damage_begin_frame(dip_renderer *renderer, const Plan *next, bool tracks,
                            bool has_picture);

/* Empties the refresh queues into the regions. */
void dip_damage_flush(DamageSink *sink);

bool dip_damage_is_clean(const DamageSink *sink, const Plan *next);

/* Adds what the last frame drew, for a frame that may replace the last before it is rendered. */
void dip_damage_repeat_last(DamageSink *sink, const Plan *next);

/* Notes that the backbuffer now shows this plan. After a failure, `shown` is NULL. */
void dip_damage_end_frame(DamageSink *sink, const Plan *shown, bool rendered);

/* Frees the regions of a destroyed texture's slot. */
void dip_damage_forget_target(dip_renderer *renderer, uint32_t slot);

static inline bool damage_is_tracking(const DamageSink *sink)
{
    return sink->state == DAMAGE_TRACKING;
}

/* Returns what a frame has to draw of one of its render targets, or NULL for all of it. */
static inline const Region *damage_region(const DamageSink *sink, uint32_t target)
{
    const Region *dirty = damage_is_tracking(sink) ? &sink->targets.items[target].dirty : NULL;
    return dirty && !region_is_full(dirty) ? dirty : NULL;
}

/* Damages pixels that a pass of a finished plan draws on, less those that later passes hide. */
static inline void damage_pass(DamageSink *sink, const Pass *pass, Rect pixels)
{
    dip_damage_pixels(sink, pass->render_target, pixels, &pass->covers);
}

/* Damages what a change to some pixels of one of a plan's layer views can reach. */
static inline void damage_in_view(DamageSink *sink, const Plan *plan, const LayerView *layer_view,
                                  Rect pixels)
{
    damage_pass(sink, plan_pass(plan, layer_view->pass), layer_view_output(layer_view, pixels));
}

/* Amid many changes, finding the last clean cells would cost more than repainting them. This takes
 * a pass's render target to be all dirty if nearly all of it is. */
void dip_damage_round_up(DamageSink *sink, const Pass *pass);

#endif
