/* When a camera pans over tile maps, moves the old picture instead of repainting it.
 *
 * Only a node that is copied texel for pixel is sure to come out the same wherever it lies. Such a
 * node *rides* along with the picture, as does a fill of the whole backbuffer. An opaque view that
 * has not changed, such as a minimap, is *fixed*: its pixels stay where they are. Everything else
 * is damage twice: where it was, before the move, and where it is, after it. */
#ifndef DIP_CORE_DAMAGE_SCROLL_H
#define DIP_CORE_DAMAGE_SCROLL_H

#include "core/damage/sink.h"

/* Finds the damage between plans that differ only by panning, in place of comparing them. The
 * refresh queues must have been flushed. Returns false if the plans have to be compared after
 * all. */
bool dip_damage_scroll(dip_renderer *renderer, const Plan *shown, const Plan *next);

#endif
