/* A face as FreeType and HarfBuzz hold it. */
#ifndef DIP_CORE_TEXT_FACE_LIBRARIES_H
#define DIP_CORE_TEXT_FACE_LIBRARIES_H

#include "core/text/face.h"

#include <freetype/freetype.h>
#include <hb.h>

struct Face {
    struct FT_MemoryRec_ memory;
    FT_Library library; /* Each face has its own, so that faces share nothing. */
    FT_Face outlines;
    hb_font_t *shaper;
    hb_buffer_t *buffer;
    FT_Byte bytes[];
};

/* Fills in a glyph's box. Sets `*id` to MISSING_GLYPH if the glyph cannot be read. */
bool dip_face_measure(dip_renderer *renderer, const Font *font, uint32_t *id);

#endif
