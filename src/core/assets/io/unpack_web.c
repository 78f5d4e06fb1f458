/* Decompresses data in a browser, through stb_image's inflater. The browser's own is
 * asynchronous. */
#include "core/assets/io/unpack.h"

#include <string.h>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_ZLIB
#define STBI_SUPPORT_ZLIB
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
/* The output is the caller's, so the inflater needs no memory. */
#define STBI_MALLOC(size) NULL
#define STBI_REALLOC(memory, size) NULL
#define STBI_FREE(memory) ((void)(memory))
/* stb declares functions that these options leave undefined. */
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

/* The gzip header, from RFC 1952. */
enum {
    GZIP_FLAGS_AT = 3,
    GZIP_HEADER_BYTES = 10,
    GZIP_HAS_CHECKSUM = 2,
    GZIP_HAS_EXTRA = 4,
    GZIP_HAS_NAME = 8,
    GZIP_HAS_COMMENT = 16
};

static bool is_gzip(Packed packed)
{
    return packed.size >= GZIP_HEADER_BYTES + 2 && memcmp(packed.bytes, "\x1f\x8b\x08", 3) == 0;
}

static size_t skip_text(Packed packed, size_t at)
{
    while (at < packed.size && packed.bytes[at] != 0)
        at++;
    return at + 1;
}

/* stb knows only zlib's wrapper. This gives where the data inside gzip's begins. */
static size_t skip_gzip_header(Packed packed)
{
    uint8_t flags = packed.bytes[GZIP_FLAGS_AT];
    size_t at = GZIP_HEADER_BYTES;
    if (flags & GZIP_HAS_EXTRA)
        at += 2 + (size_t)(packed.bytes[at] | packed.bytes[at + 1] << 8);
    if (flags & GZIP_HAS_NAME)
        at = skip_text(packed, at);
    if (flags & GZIP_HAS_COMMENT)
        at = skip_text(packed, at);
    if (flags & GZIP_HAS_CHECKSUM)
        at += 2;
    return at < packed.size ? at : packed.size;
}

size_t dip_unpack_deflate(Reading *reading, const Element *where, Packed packed)
{
    size_t start = is_gzip(packed) ? skip_gzip_header(packed) : 0;
    const char *input = (const char *)packed.bytes + start;
    int size = (int)(packed.size - start);
    int capacity = (int)packed.capacity;
    stbi__g_failure_reason = "it ends too soon"; /* Some failures set no reason. */
    int written = start ? stbi_zlib_decode_noheader_buffer(packed.output, capacity, input, size)
                        : stbi_zlib_decode_buffer(packed.output, capacity, input, size);
    if (written >= 0)
        return (size_t)written;
    if (strcmp(stbi_failure_reason(), "output buffer limit") == 0)
        return packed.capacity;
    dip_reading_fail(reading, where, DIP_ERROR_FORMAT, "the compressed data is corrupt: %s",
                     stbi_failure_reason());
    return 0;
}

size_t dip_unpack_zstd(Reading *reading, const Element *where, Packed packed)
{
    (void)packed;
    dip_reading_fail(reading, where, DIP_ERROR_UNSUPPORTED,
                     "zstd compression is not supported in a browser; save the map with zlib, gzip "
                     "or CSV");
    return 0;
}
