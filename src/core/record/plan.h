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
    dip_material material; /* The material that overrides the entries' own, or zero. */
    ConstantRange constants;
    /* A copy of Resources.retaggings if there is a predicate, because a change of tags can make the
     * same predicate select other entries. */
    uint64_t retaggings;
} Draw;

typedef enum CommandKind {
    COMMAND_FILL, /* Fills the viewport. */
    COMMAND_DRAW,
    COMMAND_DRAW_OPS /* Draws ops of the plan's display list, which are compared by fingerprints. */
} CommandKind;

typedef struct Command {
    CommandKind kind;
    Pixel color;
    dip_blend blend;
    Draw draw;
    size_t first_op, op_end;
} Command;

/* Whether a command is a fill that can change a pixel, unlike a view's transparent background. */
static inline bool command_fills(const Command *command)
{
    return command->kind == COMMAND_FILL &&
           (command->color != 0 || command->blend == DIP_BLEND_REPLACE);
}

#define NO_PASS UINT32_MAX

/* A run of commands on one render target, through one view or none. */
typedef struct Pass {
    uint32_t render_target;
    dip_view view;
    /* The layer view of the viewport's own pixels, where the pass's draw ops go. */
    LayerView pixels;
    LayerView loose; /* The same, loosened by the view's style. */
    size_t first_layer_view, layer_view_count;
    size_t first_command, command_count;
    bool fills, draws, culls; /* Whether any of the pass's commands fills, draws or culls. */
    bool is_opaque;           /* One of its fills hides what earlier passes drew in its viewport. */

    /* dip_plan_finish() sets the fields from here on. */
    uint32_t previous, next; /* The neighbouring passes on the same render target, or NO_PASS. */
    Covers covers;           /* The viewports of some later opaque passes on that target. */
} Pass;

/* The backbuffer or a target, as one frame draws on it. */
typedef struct RenderTarget {
    uint32_t number;
    uint64_t serial; /* The target's serial, or zero for the backbuffer. */
    dip_size size;
    bool keeps_contents;
    uint32_t first_pass, last_pass; /* Both are NO_PASS if no pass draws on it. */
    /* The target's range in Plan.cells: a fingerprint of the draw ops on each cell, row by row. The
     * range is empty if the target has no draw ops. */
    size_t first_cell, cell_count;
} RenderTarget;

typedef struct Plan {
    Pixel clear;
    ARRAY(Pass) passes;
    ARRAY(LayerView) layer_views; /* Back to front in each pass. None has an empty clip. */
    ARRAY(Command) commands;
    ConstantStore constants;
    /* The script's canvas calls. It is emptied once the frame is drawn. */
    DisplayList display_list;
    size_t commanded_draw_ops; /* How many of the display list's ops belong to a command. */
    ARRAY(RawHook) raw_hooks;

    /* dip_plan_finish() lists the targets that keep their contents and are not drawn on, then the
     * others in the order of their completion, then the backbuffer. */
    ARRAY(RenderTarget) render_targets;
    ARRAY(uint32_t) target_indices; /* Each target's index in that list, by number; may be stale. */
    ARRAY(uint64_t) cells;
} Plan;

void dip_plan_reset(Plan *plan);
void dip_plan_free(const dip_renderer *renderer, Plan *plan);

/* Starts a pass on a render target. `view` may be NULL. */
bool dip_plan_add_pass(dip_renderer *renderer, Plan *plan, uint32_t render_target,
                       ViewSurface surface, const View *view);
/* These add a command to the last pass. */
bool dip_plan_add_fill(dip_renderer *renderer, Plan *plan, Pixel color, dip_blend blend);
bool dip_plan_add_draw(dip_renderer *renderer, Plan *plan, Draw draw, Constants constants);

/* Lists the render targets, and tells each target which passes draw on it. */
bool dip_plan_finish(dip_renderer *renderer, Plan *plan);

/* Returns NULL if the finished plan does not draw on this render target. */
static inline RenderTarget *plan_target(const Plan *plan, uint32_t number)
{
    size_t index =
        number < plan->target_indices.count ? plan->target_indices.items[number] : SIZE_MAX;
    bool is_there =
        index < plan->render_targets.count && plan->render_targets.items[index].number == number;
    return is_there ? &plan->render_targets.items[index] : NULL;
}

/* Returns NULL for NO_PASS. */
static inline const Pass *plan_pass(const Plan *plan, uint32_t index)
{
    return index == NO_PASS ? NULL : &plan->passes.items[index];
}

/* Whether the script turns to another render target after this pass, or ends. */
static inline bool pass_ends_run(const Plan *plan, const Pass *pass)
{
    return plan_pass(plan, pass->next) != pass + 1;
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
