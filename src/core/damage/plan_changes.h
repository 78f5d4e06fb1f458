/* Finds what differs between the plan that the backbuffer shows and the next one.
 *
 * This is how a change to a camera, a view, a layer, the script or the canvas is noticed. None of
 * their setters has anything to remember, and one that is undone within a frame costs nothing. */
#ifndef DIP_CORE_DAMAGE_PLAN_CHANGES_H
#define DIP_CORE_DAMAGE_PLAN_CHANGES_H

#include "core/damage/sink.h"

/* Fills in the fingerprints of a finished plan, from its own draw ops and those of its layers. */
bool dip_plan_fingerprint(dip_renderer *renderer, Plan *plan);

/* Reports every pixel that may come out differently because the plan has changed, except those of
 * users' component types. For those, it sets `has_changed` in the layer views that differ. */
void dip_damage_plan_changes(dip_renderer *renderer, Plan *shown, Plan *next);

/* Whether two plans draw on the backbuffer alone, and differ only in their draw ops, in their raw
 * hooks and in where their layers lie. Their passes and layer views then pair up by index. */
bool dip_plans_differ_by_panning(const Plan *before, const Plan *after);

/* Whether a target may now be drawn on after something that samples it, or not at all. */
bool dip_plan_reorders_targets(const Plan *before, const Plan *after);

#endif
