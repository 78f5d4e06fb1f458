/* Encodes a picture as a PNG file in memory. */
#ifndef DIP_CORE_ASSETS_IMAGE_PNG_ENCODE_H
#define DIP_CORE_ASSETS_IMAGE_PNG_ENCODE_H

#include <diptych/base.h>

/* Returns the file's `length` bytes, or NULL on failure. Release them with dip_free(). `size` and
 * `pixels` are as dip_save_png() accepts them, and `name` is only for messages. */
void *dip_png_encode(dip_renderer *renderer, const char *name, dip_size size, const void *pixels,
                     size_t *length);

#endif
