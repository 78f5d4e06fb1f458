/* The plan of a frame: what its render script asked for, as plain data. The script only records,
 * so the plan is known before anything is drawn and can be compared with the last frame's. */
#ifndef DIP_CORE_RENDER_PLAN_H
#define DIP_CORE_RENDER_PLAN_H

#include "core/render/frustum.h"
#include "core/render/sort.h"
#include "core/render/tags.h"
#include "core/scene/scene.h"

typedef struct Draw {
    TagSet predicate;
    Frustum frustum;
    SortOrder order;
    /* Resources.retaggings, if there is a predicate: the same one may now select other things. */
    uint64_t retaggings;
} Draw;

typedef enum CommandKind {
    COMMAND_FILL, /* The viewport. */
    COMMAND_DRAW
} CommandKind;

typedef struct Command {
    CommandKind kind;
    Pixel color;
    dip_blend blend;
    Draw draw;
} Command;

/* A run of commands through one view. */
typedef struct Pass {
    dip_view view;
    Rect viewport; /* Within the surface. */
    size_t first_placement, placement_count;
    size_t first_command, command_count;
} Pass;

typedef struct Plan {
    Pixel clear;
    ARRAY(Pass) passes;
    ARRAY(Placement) placements; /* In each pass, back to front. None has an empty clip. */
    ARRAY(Command) commands;
} Plan;

void dip_plan_reset(Plan *plan, Pixel clear);
void dip_plan_free(const dip_renderer *renderer, Plan *plan);

bool dip_plan_add_pass(dip_renderer *renderer, Plan *plan, const View *view);
/* These add to the last pass. */
bool dip_plan_add_fill(dip_renderer *renderer, Plan *plan, Pixel color, dip_blend blend);
bool dip_plan_add_draw(dip_renderer *renderer, Plan *plan, Draw draw);

/* The default render script: each visible view's background, then everything that it shows. */
bool dip_plan_default(dip_renderer *renderer, Plan *plan);

/* Reports every pixel that may come out differently because the plan has changed. */
void dip_plan_report_changes(const Plan *before, const Plan *after, dip_size surface,
                             DamageSink *sink);

static inline const Placement *pass_placements(const Plan *plan, const Pass *pass)
{
    return pass->placement_count ? &plan->placements.items[pass->first_placement] : NULL;
}

#endif
