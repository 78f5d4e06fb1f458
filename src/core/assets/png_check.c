/* Looks over a PNG's chunks for what stb_image gets wrong. */
#include "core/assets/png_check.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    SIGNATURE_BYTES = 8,
    WORD_BYTES = 4,
    FRAME_BYTES = 3 * WORD_BYTES /* Around a chunk's data: its length, its type and its CRC. */
};

#define CRC_POLYNOMIAL 0xedb88320U

static uint32_t big_endian(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static void fill_crc_table(uint32_t table[256])
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++)
            crc = crc & 1 ? CRC_POLYNOMIAL ^ crc >> 1 : crc >> 1;
        table[byte] = crc;
    }
}

static uint32_t crc_of(const uint32_t table[256], const uint8_t *bytes, size_t count)
{
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < count; i++)
        crc = table[(crc ^ bytes[i]) & 0xff] ^ crc >> 8;
    return ~crc;
}

/* Its name, or NULL for a chunk that no pixel depends on. */
static const char *pixel_chunk(const uint8_t *type)
{
    static const char *const names[] = {"IHDR", "PLTE", "tRNS", "IDAT", NULL};
    const char *const *name = names;
    while (*name && memcmp(*name, type, WORD_BYTES) != 0)
        name++;
    return *name;
}

/* stb_image skips the checksums, and so decodes a damaged file to wrong pixels. */
const char *dip_png_damaged_chunk(const void *png, size_t size)
{
    const uint8_t *bytes = png;
    uint32_t table[256];
    fill_crc_table(table);
    for (size_t at = SIGNATURE_BYTES; at + FRAME_BYTES <= size;) {
        size_t length = big_endian(bytes + at);
        const uint8_t *type = bytes + at + WORD_BYTES;
        if (length > size - at - FRAME_BYTES || memcmp(type, "IEND", WORD_BYTES) == 0)
            break;
        size_t summed = WORD_BYTES + length;
        const char *name = pixel_chunk(type);
        if (name && crc_of(table, type, summed) != big_endian(type + summed))
            return name;
        at += FRAME_BYTES + length;
    }
    return NULL;
}

Gap dip_png_empty_chunks(const void *png, size_t size)
{
    const uint8_t *bytes = png;
    Gap gap = {0};
    for (size_t at = SIGNATURE_BYTES; at + 2 * WORD_BYTES <= size;) {
        size_t length = big_endian(bytes + at);
        bool is_data = memcmp(bytes + at + WORD_BYTES, "IDAT", WORD_BYTES) == 0;
        if ((is_data && length > 0) || memcmp(bytes + at + WORD_BYTES, "IEND", WORD_BYTES) == 0)
            break;
        size_t left = size - at;
        size_t end =
            left < FRAME_BYTES || length > left - FRAME_BYTES ? size : at + FRAME_BYTES + length;
        if (is_data)
            gap = (Gap){gap.start ? gap.start : at, end};
        at = end;
    }
    return gap;
}
