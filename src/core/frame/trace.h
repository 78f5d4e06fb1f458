/* The trace of the last scene frame: a few numbers for each step, kept so that dip_dump_frame() can
 * put them into words when it is asked. */
#ifndef DIP_CORE_FRAME_TRACE_H
#define DIP_CORE_FRAME_TRACE_H

#include "core/base/memory.h"

/* Why a batch ended: what the next entry had that the batch's entries did not. */
typedef enum Break {
    BREAK_END, /* There was no next entry. */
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
    size_t index;   /* The index of the pass or the command in the plan. */
    size_t entries; /* The entries registered by a pass, drawn by a command, or in a batch. */
    size_t pruned, culled;
    size_t objects;
    dip_component type;
    dip_material material;
} Step;

typedef struct Trace {
    ARRAY(Step) steps;
    Demand demand;
    dip_stats before, after; /* The renderer's totals around the frame. */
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
