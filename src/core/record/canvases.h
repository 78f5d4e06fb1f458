/* The renderer has one canvas, which records into a different display list depending on when it is
 * called: a layer's, the plan's, or that of the entry being drawn. This holds the lists that the
 * plan does not own, and the recorders. */
#ifndef DIP_CORE_RECORD_CANVASES_H
#define DIP_CORE_RECORD_CANVASES_H

#include "core/record/display_list.h"

typedef struct Canvases {
    ARRAY(DisplayList) layers; /* The canvas's content on each layer, by layer slot. */
    DisplayList entry_display_list;

    /* A recorder for each phase, so that a frame or a pick disturbs no drawing in progress. */
    Recorder layer_recorder, script_recorder, entry_recorder;
    Words draft; /* The drawable that is being made, for the canvas or for a node. */
    Demand draft_demand;
    Words style_draft; /* The group style that is being made. */
} Canvases;

/* Sets renderer->canvases. */
bool dip_canvases_create(dip_renderer *renderer);
void dip_canvases_destroy(dip_renderer *renderer);
/* Counts a frame, and gives back memory that has long been unused. */
void dip_canvases_end_frame(dip_renderer *renderer);

static inline Recorder *current_recorder(Canvases *canvases, Phase phase)
{
    if (phase == PHASE_OPEN)
        return &canvases->layer_recorder;
    return phase == PHASE_RECORDING ? &canvases->script_recorder : &canvases->entry_recorder;
}

/* Returns NULL if the canvas has drawn nothing on the layer. */
static inline const DisplayList *layer_display_list(const Canvases *canvases, dip_layer layer)
{
    uint32_t slot = id_slot(layer.id);
    bool drawn = slot < canvases->layers.count && canvases->layers.items[slot].ops.count > 0;
    return drawn ? &canvases->layers.items[slot] : NULL;
}

#endif
