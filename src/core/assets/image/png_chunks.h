/* Walks a PNG's chunks. EXIF may follow the pixels, but has to be known before they are decoded. */
#ifndef DIP_CORE_ASSETS_IMAGE_PNG_CHUNKS_H
#define DIP_CORE_ASSETS_IMAGE_PNG_CHUNKS_H

#include "core/assets/image/decoding.h"

#include <string.h>

enum {
    PNG_SIGNATURE_BYTES = 8,
    PNG_WORD_BYTES = 4,
    PNG_CHUNK_OVERHEAD = 3 * PNG_WORD_BYTES /* The length and the type, and the CRC after. */
};

/* Start a walk with a zeroed chunk. */
typedef struct PngChunk {
    size_t start, end; /* The chunk's offsets in the file. */
    const uint8_t *type;
    Bytes data;
} PngChunk;

static inline bool png_chunk_is(PngChunk chunk, const char *type)
{
    return memcmp(chunk.type, type, PNG_WORD_BYTES) == 0;
}

/* Steps to the next chunk. Returns false at IEND, or where no whole chunk follows. */
static inline bool next_png_chunk(Bytes file, PngChunk *chunk)
{
    size_t at = chunk->end ? chunk->end : PNG_SIGNATURE_BYTES;
    if (at + PNG_CHUNK_OVERHEAD > file.size)
        return false;
    size_t length = read_big_endian(file.data + at, PNG_WORD_BYTES);
    if (length > file.size - at - PNG_CHUNK_OVERHEAD)
        return false;
    const uint8_t *type = file.data + at + PNG_WORD_BYTES;
    *chunk =
        (PngChunk){at, at + PNG_CHUNK_OVERHEAD + length, type, {type + PNG_WORD_BYTES, length}};
    return !png_chunk_is(*chunk, "IEND");
}

/* Returns the data of the first chunk of a type; empty if there is none. */
static inline Bytes find_png_chunk(Bytes file, const char *type)
{
    for (PngChunk chunk = {0}; next_png_chunk(file, &chunk);) {
        if (png_chunk_is(chunk, type))
            return chunk.data;
    }
    return (Bytes){0};
}

#endif
