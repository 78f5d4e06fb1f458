/* Creates, trims and destroys the canvas's display lists. */
#include "core/record/canvases.h"

bool dip_canvases_create(dip_renderer *renderer)
{
    renderer->canvases = dip_allocate(renderer, 1, sizeof *renderer->canvases);
    return renderer->canvases != NULL;
}

void dip_canvases_destroy(dip_renderer *renderer)
{
    Canvases *canvases = renderer->canvases;
    if (!canvases)
        return;
    for (size_t i = 0; i < canvases->layers.count; i++)
        dip_display_list_free(renderer, &canvases->layers.items[i]);
    dip_free(renderer, canvases->layers.items);
    dip_display_list_free(renderer, &canvases->entry_display_list);
    dip_free(renderer, canvases->draft.items);
    dip_free(renderer, canvases->style_draft.items);
    dip_free(renderer, canvases);
}

void dip_canvases_end_frame(dip_renderer *renderer)
{
    Canvases *canvases = renderer->canvases;
    for (size_t i = 0; i < canvases->layers.count; i++)
        dip_display_list_end_frame(renderer, &canvases->layers.items[i]);
    dip_display_list_end_frame(renderer, &canvases->entry_display_list);
    canvases->draft.count = 0;
    if (dip_demand_has_fallen(&canvases->draft_demand, ARRAY_BYTES(canvases->draft))) {
        canvases->style_draft.count = 0;
        ARRAY_TRIM(renderer, canvases->draft);
        ARRAY_TRIM(renderer, canvases->style_draft);
    }
}
