/* Stands in for the reader of outline fonts in a build without their libraries. */
#include "core/assets/font/outline_font.h"

bool dip_outline_font_read(dip_renderer *renderer, Font *font, FaceSource *source,
                           const dip_font_desc *desc)
{
    (void)font, (void)desc;
    dip_fail(renderer, DIP_ERROR_UNSUPPORTED,
             "%.500s: it is not a BMFont, and this build reads no outline fonts: it was made with "
             "DIPTYCH_TEXT=OFF",
             source->name);
    return false;
}
