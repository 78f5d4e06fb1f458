/* The contents of a target that keeps them are on the backbuffer alone, and no frame can draw them
 * again. Whoever is about to destroy a backbuffer's targets therefore saves them first. The next
 * scene frame puts back what was saved, and makes the other such targets transparent. */
#ifndef DIP_CORE_FRAME_KEPT_TARGETS_H
#define DIP_CORE_FRAME_KEPT_TARGETS_H

#include "core/record/backbuffer.h"

/* Reads the contents back. After a failure, each target's are either saved or still in place. */
dip_result dip_kept_targets_save(dip_renderer *renderer, Backbuffer *backbuffer);

/* Notes that the backbuffer's targets have gone. Returns whether any contents went with them, and
 * then drops those that were saved too. */
bool dip_kept_targets_forget(dip_renderer *renderer);

#endif
