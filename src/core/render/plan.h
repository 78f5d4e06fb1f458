/* The plan of a frame: what its render script and hooks asked for, as plain data. They only record,
 * so the plan is known before anything is drawn and can be compared with the last frame's. */
#ifndef DIP_CORE_RENDER_PLAN_H
#define DIP_CORE_RENDER_PLAN_H

#include "core/render/canvases.h"
#include "core/render/frustum.h"
#include "core/scene/scene.h"

typedef struct Draw {
    TagSet predicate;
    Frustum frustum;
    dip_draw_order order;
    dip_material material; /* Zero: no override. */
    ConstantRange constants;
    /* Resources.retaggings, if there is a predicate: the same one may now select other things. */
    uint64_t retaggings;
} Draw;

typedef enum CommandKind {
    COMMAND_FILL, /* The viewport. */
    COMMAND_DRAW,
    COMMAND_FIGURES /* Of the plan's sketch. They are compared by their fingerprints. */
} CommandKind;

typedef struct Command {
    CommandKind kind;
    Pixel color;
    dip_blend blend;
    Draw draw;
    size_t first_figure, figure_end;
} Command;

/* A run of commands on one sheet, through one view or none. */
typedef struct Pass {
    uint32_t sheet;
    dip_view view;
    Placement pixels; /* Of the viewport: where its figures go. */
    size_t first_placement, placement_count;
    size_t first_command, command_count;
    bool fills, draws, culls; /* Whether any of its commands does. */
} Pass;

/* The backbuffer or a target, as one frame draws on it. */
typedef struct Sheet {
    uint32_t number;
    uint64_t serial; /* Of the target; zero for the backbuffer. */
    dip_size size;
    /* A fingerprint of the figures on each cell, row by row; none if it has no figures. */
    size_t first_cell, cell_count;
} Sheet;

typedef struct Plan {
    Pixel clear;
    ARRAY(Pass) passes;
    ARRAY(Placement) placements; /* In each pass, back to front. None has an empty clip. */
    ARRAY(Command) commands;
    ConstantStore constants;
    Sketch sketch;            /* Emptied once the frame is drawn. */
    size_t commanded_figures; /* Those that are in a command. */
    ARRAY(RawHook) raw_hooks;

    /* From dip_plan_finish(): the targets in the order of their completion, then the backbuffer. */
    ARRAY(Sheet) sheets;
    ARRAY(uint64_t) cells;
} Plan;

void dip_plan_reset(Plan *plan);
void dip_plan_free(const dip_renderer *renderer, Plan *plan);

/* On a sheet of this size. `view` may be NULL. */
bool dip_plan_add_pass(dip_renderer *renderer, Plan *plan, uint32_t sheet, dip_size size,
                       const View *view);
/* These add to the last pass. */
bool dip_plan_add_fill(dip_renderer *renderer, Plan *plan, Pixel color, dip_blend blend);
bool dip_plan_add_draw(dip_renderer *renderer, Plan *plan, Draw draw, Constants constants);

/* Lists the sheets, and tells each target which passes draw on it. */
bool dip_plan_finish(dip_renderer *renderer, Plan *plan);

/* Fills in the fingerprints of a finished plan, from its own figures and the layers'. */
bool dip_plan_fingerprint(dip_renderer *renderer, Plan *plan, const Canvases *canvases);

/* Reports every pixel that may come out differently because the plan has changed. */
void dip_plan_report_changes(const Plan *before, const Plan *after, DamageSink *sink);

/* Whether the two draw on the backbuffer alone, and differ only in their figures, in their raw
 * hooks and in where their layers lie. Their passes and placements then pair up by index. */
bool dip_plans_differ_by_panning(const Plan *before, const Plan *after);

/* Whether a target may now be drawn on after something that samples it, or not at all. */
bool dip_plan_reorders_targets(const Plan *before, const Plan *after);

static inline const Placement *pass_placements(const Plan *plan, const Pass *pass)
{
    return pass->placement_count ? &plan->placements.items[pass->first_placement] : NULL;
}

static inline const Command *pass_command(const Plan *plan, const Pass *pass, size_t index)
{
    return &plan->commands.items[pass->first_command + index];
}

#endif
