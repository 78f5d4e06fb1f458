/* Stands in for outline fonts in a build without their libraries. No font has a face. */
#include "core/text/face.h"

bool dip_face_open(dip_renderer *renderer, Font *font, const char *name, const void *bytes,
                   size_t size, int32_t index)
{
    (void)font, (void)bytes, (void)size, (void)index;
    dip_fail(renderer, DIP_ERROR_UNSUPPORTED,
             "%.500s: it is not a BMFont, and this build reads no outline fonts: it was made with "
             "DIPTYCH_TEXT=OFF",
             name);
    return false;
}

void dip_face_close(const dip_renderer *renderer, Face *face)
{
    (void)renderer, (void)face;
}

bool dip_face_has(const Face *face, uint32_t code)
{
    (void)face, (void)code;
    return false;
}

bool dip_face_shape(dip_renderer *renderer, const Font *font, const Letters *letters, size_t first,
                    size_t end, ShapedGlyphs *glyphs)
{
    (void)renderer, (void)font, (void)letters, (void)first, (void)end, (void)glyphs;
    return true;
}

bool dip_face_trace(dip_renderer *renderer, const Face *face, uint32_t id, PathBuilder *builder)
{
    (void)renderer, (void)face, (void)id, (void)builder;
    return true;
}

bool dip_letters_analyse(dip_renderer *renderer, Letters *letters)
{
    (void)renderer, (void)letters;
    return true;
}
