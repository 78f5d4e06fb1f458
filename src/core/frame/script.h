/* The render script and the hooks are the program's callbacks that record the plan of a frame. */
#ifndef DIP_CORE_FRAME_SCRIPT_H
#define DIP_CORE_FRAME_SCRIPT_H

#include "core/record/plan.h"

typedef struct Script {
    void (*run)(dip_renderer *renderer, void *user); /* NULL means the default script. */
    void *user;

    /* These are set while the script runs. */
    Plan *plan;
    const Texture *target;
    size_t command_count;
    bool failed; /* A command could not be recorded. */
} Script;

typedef struct Hook {
    Rank rank;
    dip_hook_desc desc; /* Its `rect` is NULL: the rectangle is kept below. */
    Rect rect;
} Hook;

typedef struct Hooks {
    Pool pool;
    Ranking order;
} Hooks;

/* These run the script or the hooks, which add to a plan. They need PHASE_RECORDING. */
bool dip_script_run(dip_renderer *renderer, Plan *plan);
bool dip_hooks_run(dip_renderer *renderer, Plan *plan);

#endif
