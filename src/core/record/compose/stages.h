/* Cuts a frame record's objects into stages.
 *
 * Stages nest while they are written, since a group's surface is drawn in the middle of what it
 * lies on. They are rendered in the order in which they close, so the objects of an outer stage are
 * parked while an inner one is open, and then put together again after it. */
#ifndef DIP_CORE_RECORD_COMPOSE_STAGES_H
#define DIP_CORE_RECORD_COMPOSE_STAGES_H

#include "core/record/writer.h"

/* Opens a stage on a target, or with NULL on the backbuffer. It draws only `region`, unless that is
 * NULL. Returns the stage that it interrupts, which dip_stage_close() takes back. */
OpenStage dip_stage_open(Writer *writer, const TextureState *target, const Region *region);
void dip_stage_close(Writer *writer, OpenStage outer);
/* Ends the open stage so that later ones can read what it drew, and goes on in a new one. */
void dip_stage_cut(Writer *writer);

/* Adds a stage that is one filter pass. */
void dip_stage_filter(Writer *writer, const TextureState *target, const FilterPass *pass);

#endif
