/* The plan of a frame: what its render script and hooks asked for, as plain data. They only record,
 * so the plan is known before anything is drawn and can be compared with the last frame's. */
#ifndef DIP_CORE_RECORD_PLAN_H
#define DIP_CORE_RECORD_PLAN_H

#include "core/record/canvases.h"
#include "core/record/frustum.h"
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
    COMMAND_DRAW_OPS /* Of the plan's display list. They are compared by their fingerprints. */
} CommandKind;

typedef struct Command {
    CommandKind kind;
    Pixel color;
    dip_blend blend;
    Draw draw;
    size_t first_op, op_end;
} Command;

#define NO_PASS UINT32_MAX

/* A run of commands on one render target, through one view or none. */
typedef struct Pass {
    uint32_t render_target;
    dip_view view;
    LayerView pixels; /* Of the viewport: where its draw ops go. */
    size_t first_layer_view, layer_view_count;
    size_t first_command, command_count;
    bool fills, draws, culls; /* Whether any of its commands does. */
    bool is_opaque;           /* One of its fills hides what earlier passes drew in its viewport. */

    /* From dip_plan_finish(). */
    uint32_t previous, next; /* On the same render target, or NO_PASS. */
    Covers covers;           /* The viewports of some later opaque passes there. */
} Pass;

/* The backbuffer or a target, as one frame draws on it. */
typedef struct RenderTarget {
    uint32_t number;
    uint64_t serial; /* Of the target; zero for the backbuffer. */
    dip_size size;
    uint32_t first_pass, last_pass; /* NO_PASS if it has none. */
    /* A fingerprint of the draw ops on each cell, row by row; none if it has no draw ops. */
    size_t first_cell, cell_count;
} RenderTarget;

typedef struct Plan {
    Pixel clear;
    ARRAY(Pass) passes;
    ARRAY(LayerView) layer_views; /* In each pass, back to front. None has an empty clip. */
    ARRAY(Command) commands;
    ConstantStore constants;
    DisplayList display_list;  /* Emptied once the frame is drawn. */
    size_t commanded_draw_ops; /* Those that are in a command. */
    ARRAY(RawHook) raw_hooks;

    /* From dip_plan_finish(): the targets in the order of their completion, then the backbuffer. */
    ARRAY(RenderTarget) render_targets;
    ARRAY(uint32_t) target_indices; /* By number, where each is in that array. Others are stale. */
    ARRAY(uint64_t) cells;
} Plan;

void dip_plan_reset(Plan *plan);
void dip_plan_free(const dip_renderer *renderer, Plan *plan);

/* On a render target of this size. `view` may be NULL. */
bool dip_plan_add_pass(dip_renderer *renderer, Plan *plan, uint32_t render_target, dip_size size,
                       const View *view);
/* These add to the last pass. */
bool dip_plan_add_fill(dip_renderer *renderer, Plan *plan, Pixel color, dip_blend blend);
bool dip_plan_add_draw(dip_renderer *renderer, Plan *plan, Draw draw, Constants constants);

/* Lists the render targets, and tells each target which passes draw on it. */
bool dip_plan_finish(dip_renderer *renderer, Plan *plan);

/* NULL if the finished plan does not draw on it. */
static inline RenderTarget *plan_target(const Plan *plan, uint32_t number)
{
    size_t index =
        number < plan->target_indices.count ? plan->target_indices.items[number] : SIZE_MAX;
    bool is_there =
        index < plan->render_targets.count && plan->render_targets.items[index].number == number;
    return is_there ? &plan->render_targets.items[index] : NULL;
}

/* NULL for NO_PASS. */
static inline const Pass *plan_pass(const Plan *plan, uint32_t index)
{
    return index == NO_PASS ? NULL : &plan->passes.items[index];
}

static inline LayerView *pass_layer_views(const Plan *plan, const Pass *pass)
{
    return pass->layer_view_count ? &plan->layer_views.items[pass->first_layer_view] : NULL;
}

static inline const Command *pass_command(const Plan *plan, const Pass *pass, size_t index)
{
    return &plan->commands.items[pass->first_command + index];
}

#endif
