/* Looks over a PNG's chunks for what stb_image gets wrong. */
#ifndef DIP_CORE_ASSETS_PNG_CHECK_H
#define DIP_CORE_ASSETS_PNG_CHECK_H

#include <stddef.h>

/* The name of the first chunk that the pixels depend on and whose CRC is wrong, or NULL. */
const char *dip_png_damaged_chunk(const void *png, size_t size);

/* Offsets in a file. */
typedef struct Gap {
    size_t start, end;
} Gap;

/* The empty IDAT chunks before the first that has data. stb_image 2.27 would copy their no bytes
 * to a null pointer, which is undefined. */
Gap dip_png_empty_chunks(const void *png, size_t size);

#endif
