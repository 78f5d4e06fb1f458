/* Decompresses a map's data or an SVGZ file. */
#ifndef DIP_CORE_ASSETS_IO_UNPACK_H
#define DIP_CORE_ASSETS_IO_UNPACK_H

#include "core/assets/document/reading.h"

typedef struct Packed {
    const uint8_t *bytes;
    size_t size;
    void *output;
    size_t capacity;
} Packed;

/* Each returns how many bytes it wrote, or at least the capacity if they did not fit. Any other
 * fault fails the reading at `where`. dip_unpack_deflate() takes both zlib and gzip. */
size_t dip_unpack_deflate(Reading *reading, const Element *where, Packed packed);
size_t dip_unpack_zstd(Reading *reading, const Element *where, Packed packed);

#endif
