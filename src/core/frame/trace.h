/* The trace of the last scene frame: a few numbers for each step, kept so that dip_dump_frame() can
 * put them into words when it is asked. */
#ifndef DIP_CORE_FRAME_TRACE_H
#define DIP_CORE_FRAME_TRACE_H

#include "core/base/memory.h"

/* What the next entry had that a batch's did not. */
typedef enum Break {
    BREAK_END, /* There was none. */
    BREAK_TYPE,
    BREAK_MATERIAL,
    BREAK_KEY
} Break;

typedef enum StepKind {
    STEP_PASS,
    STEP_COMMAND,
    STEP_BATCH
} StepKind;

typedef struct Step {
    StepKind kind;
    Break ended_by;
    size_t index;   /* Of the pass or the command, in the plan. */
    size_t entries; /* Registered by a pass, drawn by a command, or in a batch. */
    size_t pruned, culled;
    size_t objects;
    dip_component type;
    dip_material material;
} Step;

typedef struct Trace {
    ARRAY(Step) steps;
    dip_stats before, after; /* The totals. */
    bool succeeded;
    ARRAY(char) text;
} Trace;

/* `trace` may be NULL, for work that is part of no frame. */
static inline bool trace_add(dip_renderer *renderer, Trace *trace, Step step)
{
    Step *added = trace ? ARRAY_PUSH(renderer, trace->steps) : &step;
    if (added)
        *added = step;
    return added != NULL;
}

#endif
