/* The state that the files of this folder share. Nothing outside the folder includes this. */
#ifndef DIP_CORE_FRAME_PIPELINE_H
#define DIP_CORE_FRAME_PIPELINE_H

#include "core/frame/frame.h"
#include "core/frame/list.h"
#include "core/frame/script.h"

typedef struct Pipeline {
    Script script;
    Hooks hooks;
    Plan plans[2];
    Plan *shown, *next; /* These point at the two plans, and swap on each frame. */
    Plan picked;        /* A pick has its own plan, since it may come in the middle of a script. */
    bool is_planned;    /* The next plan was recorded whole. */
    double next_change;
    /* A target is sampled and then drawn on. Frames are then recorded in the script's order, and
     * not target by target, and any damage repaints everything. */
    bool needs_script_order;
    bool shows_old_contents; /* The last frame may have added to a target after sampling it. */

    RenderList list;
    ARRAY(LayerView) moved_views; /* Those of a view that has a style, while it is recorded. */
    FrameRecord record;
    Trace trace;
} Pipeline;

/* Reports all that the next plan changes, if the sink is tracking, and ends the scene's edits. */
bool dip_find_damage(dip_renderer *renderer, const Backbuffer *backbuffer,
                     SurfaceContents contents);

/* Writes what the next plan draws on one render target, in the region or with NULL everywhere. */
void dip_record_target(Writer *writer, const RenderTarget *target, const Region *region);
/* Writes the frame's record: all of the next plan, or if it is `partial` only what is dirty. */
bool dip_record_frame(dip_renderer *renderer, const Backbuffer *backbuffer, bool partial);

/* Damages what the next plan adds to each target that keeps its contents, and nothing else of it.
 */
bool dip_damage_kept_targets(dip_renderer *renderer, const Backbuffer *backbuffer);
/* Writes a stage for each such target whose contents the backbuffer lacks. */
void dip_restore_kept_targets(Writer *writer);
/* Notes that those stages were rendered. */
void dip_kept_targets_end_frame(dip_renderer *renderer);

/* Forgets where targets are shown, wherever that is about to be recorded again. */
void dip_forget_target_images(dip_renderer *renderer, bool partial);
/* Notes where a run of the record's objects, on one render target, shows targets. */
void dip_find_target_images(dip_renderer *renderer, uint32_t render_target, Range objects);
/* Once every render target is recorded, tells each view on a target where that target appears. */
void dip_map_views_on_targets(dip_renderer *renderer);

/* Sets LayerView.leading_draw throughout a finished plan. */
void dip_find_leading_draws(const dip_renderer *renderer, Plan *plan);

#endif
