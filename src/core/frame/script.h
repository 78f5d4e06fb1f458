/* Runs the render script and the hooks, which record the plan of a frame. */
#ifndef DIP_CORE_FRAME_SCRIPT_H
#define DIP_CORE_FRAME_SCRIPT_H

#include "core/record/plan.h"

typedef struct Script {
    void (*run)(dip_renderer *renderer, void *user); /* NULL: the default one. */
    void *user;

    /* While it runs. */
    Plan *plan;
    const Texture *target;
    size_t command_count;
    bool failed; /* A command could not be recorded. */
} Script;

typedef struct Hook {
    Rank rank;
    dip_hook_desc desc; /* Less its rectangle. */
    Rect rect;
} Hook;

typedef struct Hooks {
    Pool pool;
    Ranking order;
} Hooks;

/* Each adds to a plan, in PHASE_RECORDING. */
bool dip_script_run(dip_renderer *renderer, Plan *plan);
bool dip_hooks_run(dip_renderer *renderer, Plan *plan);

#endif
