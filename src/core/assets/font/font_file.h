/* The steps of loading a font that every public function shares. */
#ifndef DIP_CORE_ASSETS_FONT_FONT_FILE_H
#define DIP_CORE_ASSETS_FONT_FONT_FILE_H

#include "core/text/face.h"

/* Takes a file that is not a BMFont. */
typedef bool (*OutlineReader)(dip_renderer *renderer, Font *font, FaceSource *source,
                              const dip_font_desc *desc);

/* Checks a descriptor, replaces NULL with the default one, and starts a font. */
Font *dip_font_begin(dip_renderer *renderer, const char *caller, const dip_font_desc **desc);
/* Returns the font's id, or discards it. */
dip_font dip_font_end(dip_renderer *renderer, Font *font, bool succeeded);

dip_font dip_font_read_file(dip_renderer *renderer, const char *caller, const char *path,
                            const dip_font_desc *desc, OutlineReader read_outlines);

#endif
