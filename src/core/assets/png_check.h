/* Verifies a PNG's checksums. */
#ifndef DIP_CORE_ASSETS_PNG_CHECK_H
#define DIP_CORE_ASSETS_PNG_CHECK_H

#include <stddef.h>

/* The name of the first chunk that the pixels depend on and whose CRC is wrong, or NULL. */
const char *dip_png_damaged_chunk(const void *png, size_t size);

#endif
