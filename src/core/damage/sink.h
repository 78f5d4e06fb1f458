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
    /* A queue that fills is projected there and then. So memory is bounded, no number of changes
     * forces a full repaint, and it is soon known when everything is dirty. */
    QUEUE_LENGTH = 32
};

/* A part of a layer that has changed. */
typedef struct LayerDamage {
    Box box;
    Rect clip;      /* In view pixels. */
    int32_t margin; /* Pixels around the box that have changed too. */
} LayerDamage;

typedef struct RefreshQueue {
    uint32_t count;
    uint32_t first_view; /* Of the shown plan's views of the layer: an index plus one, or zero. */
    LayerDamage items[QUEUE_LENGTH];
} RefreshQueue;

/* The three regions are of the render target's size. All zero, it has not been drawn on. */
typedef struct TargetDamage {
    Region dirty;
    Region drawn; /* By the last frame that was rendered. */
    Region scratch;
} TargetDamage;

typedef struct DamageSink {
    DamageState state;
    const Plan *shown; /* While tracking: what the backbuffer holds, wherever it is not dirty. */
    ARRAY(RefreshQueue) queues; /* By layer slot. */
    ARRAY(uint32_t)
    next_views; /* By the shown plan's layer view: as first_view, the layer's next. */
    ARRAY(TargetDamage) targets; /* By number. */
    size_t full_targets;         /* This many of the shown plan's first ones are wholly dirty. */

    Scroll scroll;          /* Of this frame. */
    bool has_scrolled;      /* Since the backbuffer was last drawn whole. */
    bool drew_only_regions; /* The last rendered frame changed nothing outside `drawn`. */
} DamageSink;

/* Sets renderer->damage. */
bool dip_damage_create(dip_renderer *renderer);
void dip_damage_destroy(dip_renderer *renderer);

/* ---- Invalidations. Each does nothing unless the sink is tracking. ---- */

void dip_damage_all(DamageSink *sink);

/* Wherever the layer in this slot is shown. */
void dip_damage_layer(DamageSink *sink, uint32_t layer, const LayerDamage *damage);

/* Pixels of a render target, less those that `covers` hide. The rectangle may be empty or reach
 * past the target, and `covers` may be NULL. */
void dip_damage_pixels(DamageSink *sink, uint32_t target, Rect pixels, const Covers *covers);

/* ---- The steps of a scene frame, in order. ---- */

/* Sets the state, and gives the next plan's render targets their regions. Unless the backbuffer
 * still `has_picture`, all is dirty. */
bool dip_damage_begin_frame(dip_renderer *renderer, const Plan *next, bool tracks,
                            bool has_picture);

/* Empties the refresh queues into the regions. */
void dip_damage_flush(DamageSink *sink);

bool dip_damage_is_clean(const DamageSink *sink, const Plan *next);

/* For a frame that may replace the last one before that is drawn: adds what that one drew. */
void dip_damage_repeat_last(DamageSink *sink, const Plan *next);

/* Makes a record that has all of its targets partial, if the sink is tracking. */
bool dip_damage_to_record(dip_renderer *renderer, FrameRecord *record);

/* The backbuffer now shows this plan, or after a failure NULL. */
void dip_damage_end_frame(DamageSink *sink, const Plan *shown, bool rendered);

/* The texture in this slot has gone. */
void dip_damage_forget_target(dip_renderer *renderer, uint32_t slot);

static inline bool damage_is_tracking(const DamageSink *sink)
{
    return sink->state == DAMAGE_TRACKING;
}

/* What a frame has to draw of one of its render targets, or NULL for all of it. */
static inline const Region *damage_region(const DamageSink *sink, uint32_t target)
{
    const Region *dirty = damage_is_tracking(sink) ? &sink->targets.items[target].dirty : NULL;
    return dirty && !region_is_full(dirty) ? dirty : NULL;
}

/* Pixels that a pass of a finished plan draws on. */
static inline void damage_pass(DamageSink *sink, const Pass *pass, Rect pixels)
{
    dip_damage_pixels(sink, pass->render_target, pixels, &pass->covers);
}

#endif
