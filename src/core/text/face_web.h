/* A face as stb_truetype holds it, in a browser. */
#ifndef DIP_CORE_TEXT_FACE_WEB_H
#define DIP_CORE_TEXT_FACE_WEB_H

#include "core/text/face.h"

/* Returns a character's glyph, or MISSING_GLYPH if the face has none. */
uint32_t dip_face_glyph(const Face *face, uint32_t code);
float dip_face_kerning(const Face *face, uint32_t first_id, uint32_t second_id);

/* Fills in a glyph's box and advance. */
bool dip_face_measure(dip_renderer *renderer, const Font *font, uint32_t id);

/* Returns true only the first time that it is asked about a topic, which is from 0 to 31. */
bool dip_face_owes_warning(Face *face, size_t topic);

#endif
