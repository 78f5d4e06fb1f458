/* Stands in for libpng, libjpeg-turbo, libwebp and lcms2 in a build without them. stb_image decodes
 * PNG and JPEG there, WebP is refused, and colour profiles are ignored. */
#include "core/assets/image/jpeg_segments.h"
#include "core/assets/image/png_chunks.h"
#include "core/assets/image/profile.h"
#include "core/assets/image/stb_decode.h"

#define CRC_POLYNOMIAL 0xedb88320U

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

/* stb_image skips the checksums, and so decodes a damaged file to wrong pixels. */
static void check_png_checksums(const Decoding *decoding)
{
    uint32_t table[256];
    fill_crc_table(table);
    for (PngChunk chunk = {0}; next_png_chunk(decoding->file, &chunk);) {
        bool makes_pixels = png_chunk_is(chunk, "IHDR") || png_chunk_is(chunk, "PLTE") ||
                            png_chunk_is(chunk, "tRNS") || png_chunk_is(chunk, "IDAT");
        size_t summed = PNG_WORD_BYTES + chunk.data.size;
        if (makes_pixels && crc_of(table, chunk.type, summed) !=
                                read_big_endian(chunk.type + summed, PNG_WORD_BYTES))
            dip_codec_abandon(decoding->call, DIP_ERROR_FORMAT,
                              "the PNG is corrupt: its %.4s chunk fails its checksum",
                              (const char *)chunk.type);
    }
}

/* Empty IDAT chunks before the first that has data are kept from stb_image 2.27. It would copy
 * their zero bytes to a null pointer, which is undefined. */
void dip_png_decode(Decoding *decoding)
{
    Bytes file = decoding->file;
    check_png_checksums(decoding);
    decoding->exif = find_png_chunk(file, "eXIf");
    size_t gap_start = 0;
    size_t gap_end = 0;
    PngChunk chunk = {0};
    while (next_png_chunk(file, &chunk) && !(png_chunk_is(chunk, "IDAT") && chunk.data.size > 0)) {
        if (png_chunk_is(chunk, "IDAT")) {
            gap_start = gap_start ? gap_start : chunk.start;
            gap_end = chunk.end;
        }
    }
    /* The walk stops before a chunk that is cut short, which may be such an empty one. */
    if (!chunk.type || (!png_chunk_is(chunk, "IEND") && file.size - chunk.end < PNG_CHUNK_OVERHEAD))
        refuse_truncated(decoding);
    dip_stb_decode(decoding, (Bytes){file.data, gap_start},
                   (Bytes){file.data + gap_end, file.size - gap_end});
}

void dip_jpeg_decode(Decoding *decoding)
{
    dip_jpeg_inspect(decoding);
    dip_stb_decode(decoding, (Bytes){0}, decoding->file);
}

void dip_webp_decode(Decoding *decoding)
{
    dip_codec_abandon(decoding->call, DIP_ERROR_UNSUPPORTED,
                      "this build reads no WebP: it was made with DIPTYCH_IMAGE_CODECS=OFF");
}

ColorTransform *dip_color_transform_create(Decoding *decoding, RowFormat format)
{
    (void)decoding;
    (void)format;
    return NULL;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): lcms2's version writes through it. */
void dip_color_transform_apply(const ColorTransform *transform, const uint8_t *from, Pixel *to,
                               int32_t count)
{
    (void)transform;
    (void)from;
    (void)to;
    (void)count;
}
