/* The edge of an iris or of a slanted wipe, as a clip. */
#ifndef DIP_CORE_RECORD_COMPOSE_REVEAL_H
#define DIP_CORE_RECORD_COMPOSE_REVEAL_H

#include "core/record/writer.h"
#include "core/scene/group_style.h"

/* Narrows the writer's clip to what is uncovered. Returns false if none of that is wanted. */
bool dip_clip_to_reveal(Writer *writer, const LayerView *view, const Reveal *reveal);

#endif
