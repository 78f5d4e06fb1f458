/* Reads outline fonts, in a build that has their libraries. */
#ifndef DIP_CORE_ASSETS_FONT_OUTLINE_FONT_H
#define DIP_CORE_ASSETS_FONT_OUTLINE_FONT_H

#include "core/text/face.h"

/* Gives a font its kind, its face and its metrics. */
bool dip_outline_font_read(dip_renderer *renderer, Font *font, FaceSource *source,
                           const dip_font_desc *desc);

#endif
