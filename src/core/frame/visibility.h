/* Whether a frame's plan may show a member, so that an animation which nobody sees need neither run
 * nor wake the program. An answer of false is certain, and an answer of true is only likely. */
#ifndef DIP_CORE_FRAME_VISIBILITY_H
#define DIP_CORE_FRAME_VISIBILITY_H

#include "core/record/plan.h"
#include "core/scene/group.h"

/* Whether one of the plan's layer views may show what the member draws within a box of its layer
 * or its parent. */
bool dip_plan_may_show(const dip_renderer *renderer, const Plan *plan, const Member *member,
                       Box box);

/* Visits the members of one kind that the plan may show, once for each layer view. Of sprites,
 * which are many, it visits only those that are asleep. */
void dip_plan_visit_shown(const dip_renderer *renderer, const Plan *plan, MemberKind kind,
                          AreaVisitor visit, void *context);

/* Whether a member is not hidden, and a view takes in a box of where it lies. Unlike
 * dip_plan_may_show(), this holds whatever colour and scale the member is about to be given. */
bool dip_plan_has_room_for(const dip_renderer *renderer, const Plan *plan, const Member *member,
                           Box box);

#endif
