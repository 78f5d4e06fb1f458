/* A face is an outline font as FreeType and HarfBuzz hold it. FreeType unpacks the file and reads
 * outlines. HarfBuzz shapes, and finds axes and colours. Lengths are in
 * the font's units, with y down. The reader of font files makes a FontKind of these functions. */
#ifndef DIP_CORE_TEXT_FACE_H
#define DIP_CORE_TEXT_FACE_H

#include "core/text/font.h"

typedef struct Face Face;

/* The bytes of a font file. */
typedef struct FaceSource {
    const char *name; /* For messages. */
    const void *bytes;
    size_t size;
    /* The same bytes, if they are the renderer's and the face may take them; it then sets this to
     * NULL. */
    void *owned;
} FaceSource;

/* Gives a font, which has its kind, a face and metrics. */
bool dip_face_open(dip_renderer *renderer, Font *font, FaceSource *source,
                   const dip_font_desc *desc);

/* These are as in FontKind. */
bool dip_face_has(const Font *font, uint32_t code);
bool dip_face_shape(dip_renderer *renderer, const FontInstance *instance,
                    const ShapeRequest *request, ShapedGlyphs *glyphs);
bool dip_face_measure(dip_renderer *renderer, FontInstance *instance, Glyph *glyph);
bool dip_face_vary(dip_renderer *renderer, FontInstance *instance);
bool dip_face_trace(dip_renderer *renderer, const FontInstance *instance, uint32_t id,
                    double pixels, PathBuilder *builder);
bool dip_face_analyse(dip_renderer *renderer, Letters *letters, dip_text_direction direction,
                      const char *language);
void dip_face_close(const dip_renderer *renderer, Font *font);

/* Returns a glyph's PNG, which lasts as long as the font, or NULL if it has none. */
const void *dip_face_png(const FontInstance *instance, uint32_t id, size_t *size);

#endif
