/* The places that the one canvas draws in. */
#ifndef DIP_CORE_RENDER_CANVASES_H
#define DIP_CORE_RENDER_CANVASES_H

#include "core/render/sketch.h"

typedef struct Canvases {
    ARRAY(Sketch) layers; /* By layer slot. */
    Sketch entry_sketch;
    bool entry_is_incomplete; /* Memory ran out, so the frame must fail. */

    /* A pen for each phase, so that a frame or a pick disturbs no drawing in progress. */
    Pen layer_pen, script_pen, entry_pen;
} Canvases;

static inline Pen *current_pen(Canvases *canvases, Phase phase)
{
    if (phase == PHASE_OPEN)
        return &canvases->layer_pen;
    return phase == PHASE_RECORDING ? &canvases->script_pen : &canvases->entry_pen;
}

/* NULL if the canvas has drawn nothing there. */
static inline const Sketch *layer_sketch(const Canvases *canvases, dip_layer layer)
{
    uint32_t slot = id_slot(layer.id);
    bool drawn = slot < canvases->layers.count && canvases->layers.items[slot].figures.count > 0;
    return drawn ? &canvases->layers.items[slot] : NULL;
}

#endif
