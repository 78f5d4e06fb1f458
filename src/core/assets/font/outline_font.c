/* The kind of an outline font: a face, and the image decoders for its colour bitmaps. */
#include "core/assets/font/outline_font.h"

#include "core/assets/image/image.h"

static Texels read_image(dip_renderer *renderer, const FontInstance *instance, uint32_t id)
{
    dip_image_file file = {.path = "a font's colour bitmap",
                           .max_size = {DIP_MAX_SIZE / 8, DIP_MAX_SIZE / 8}};
    file.bytes = dip_face_png(instance, id, &file.size);
    return dip_image_read(renderer, file.path, &file, METADATA_IGNORED, NULL);
}

bool dip_outline_font_read(dip_renderer *renderer, Font *font, FaceSource *source,
                           const dip_font_desc *desc)
{
    static const FontKind kind = {dip_face_has,   dip_face_shape, dip_face_measure, dip_face_vary,
                                  dip_face_trace, read_image,     dip_face_analyse, dip_face_close};
    font->kind = &kind;
    return dip_face_open(renderer, font, source, desc);
}
