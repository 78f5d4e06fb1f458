/* Loads and decodes fonts of any kind. It is a file apart, since whatever calls it is linked with
 * the libraries for outline fonts. */
#include "core/assets/font/font_file.h"
#include "core/assets/font/outline_font.h"

dip_font dip_font_load(dip_renderer *renderer, const char *path, const dip_font_desc *desc)
{
    return dip_font_read_file(renderer, __func__, path, desc, dip_outline_font_read);
}

dip_font dip_font_decode(dip_renderer *renderer, const void *bytes, size_t size,
                         const dip_font_desc *desc)
{
    Font *font = dip_font_begin(renderer, __func__, &desc);
    if (!font)
        return (dip_font){0};
    return dip_font_end(
        renderer, font,
        dip_check_pointer(renderer, __func__, "bytes", bytes) &&
            dip_check_count(renderer, __func__, "bytes", size, DIP_MAX_FONT_BYTES) &&
            dip_outline_font_read(renderer, font, &(FaceSource){__func__, bytes, size, NULL},
                                  desc));
}
