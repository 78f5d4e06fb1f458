/* Decodes BMP. stb_image unpacks the pixels, but misreads or refuses several versions of the
 * header, so it is given the one version that it reads well in place of the file's own. */
#include "core/assets/image/bmp.h"

#include "core/assets/image/stb_decode.h"

#include <stdlib.h>
#include <string.h>

/* The sizes of the header's versions. Each of Windows's adds fields to the one before. */
enum {
    FILE_HEADER = 14,
    OS2_V1_HEADER = 12,
    OS2_V2_SHORTEST_HEADER = 16,
    V3_HEADER = 56,
    OS2_V2_HEADER = 64,
    V4_HEADER = 108,
    V5_HEADER = 124
};

/* Offsets in the file. */
enum {
    PIXELS_OFFSET_AT = 10,
    WIDTH_AT = 18,
    OS2_V1_HEIGHT_AT = 20,
    HEIGHT_AT = 22,
    OS2_V1_DEPTH_AT = 24,
    PLANES_AT = 26,
    DEPTH_AT = 28,
    COMPRESSION_AT = 30,
    MASKS_AT = 54,
    COLOR_SPACE_AT = 70,
    PROFILE_OFFSET_AT = 126,
    PROFILE_SIZE_AT = 130
};

enum {
    UNCOMPRESSED = 0,
    RLE8 = 1,
    RLE4 = 2,
    BIT_FIELDS = 3,
    ALPHA_BIT_FIELDS = 6
};

static uint32_t field(const Decoding *decoding, size_t at, int size)
{
    if (at + (size_t)size > decoding->file.size)
        refuse_truncated(decoding);
    return read_little_endian(decoding->file.data + at, size);
}

static void put_field(uint8_t *header, size_t at, uint32_t value)
{
    memcpy(header + at, &value, sizeof value);
}

static bool has_masks(const Bmp *bmp)
{
    return bmp->compression == BIT_FIELDS || bmp->compression == ALPHA_BIT_FIELDS;
}

/* The masks follow a header that is too short to hold them, so they are always in one place. stb
 * reads no more than eight bits of a channel, so a longer mask loses its lowest. */
static void read_masks(const Decoding *decoding, uint32_t header_size, Bmp *bmp)
{
    size_t count = header_size >= V3_HEADER || bmp->compression == ALPHA_BIT_FIELDS ? 4 : 3;
    for (size_t i = 0; i < count; i++) {
        uint32_t mask = field(decoding, MASKS_AT + 4 * i, 4);
        while (__builtin_popcount(mask) > 8)
            mask &= mask - 1;
        bmp->masks[i] = mask;
    }
}

/* The palette is whatever lies between the header and the pixels. */
static void read_palette(const Decoding *decoding, uint32_t header_size, Bmp *bmp)
{
    size_t entry_size = header_size == OS2_V1_HEADER ? 3 : 4;
    const uint8_t *first = decoding->file.data + FILE_HEADER + header_size;
    size_t count = (size_t)(bmp->pixels.data - first) / entry_size;
    if (count == 0)
        refuse_corrupt(decoding, "it has no palette");
    for (size_t i = 0; i < count && i < BMP_PALETTE_SIZE; i++)
        memcpy(bmp->palette[i], first + i * entry_size, 3);
}

static void find_profile(Decoding *decoding)
{
    Bytes file = decoding->file;
    if (memcmp(file.data + COLOR_SPACE_AT, "DEBM", 4) != 0) /* "MBED", as a little-endian number. */
        return;
    uint64_t start = FILE_HEADER + (uint64_t)field(decoding, PROFILE_OFFSET_AT, 4);
    uint32_t size = field(decoding, PROFILE_SIZE_AT, 4);
    if (start + size <= file.size)
        decoding->profile = (Bytes){file.data + start, size};
    else if (wants_profile(decoding))
        warn_of_profile(decoding);
}

static void check_kind(const Decoding *decoding, const Bmp *bmp)
{
    uint32_t depth = bmp->depth;
    bool is_packed = depth == 16 || depth == 32;
    bool is_plain = is_packed || depth == 1 || depth == 4 || depth == 8 || depth == 24;
    if (!(bmp->compression == UNCOMPRESSED && is_plain) && !(has_masks(bmp) && is_packed) &&
        !(bmp->compression == RLE8 && depth == 8) && !(bmp->compression == RLE4 && depth == 4))
        dip_codec_abandon(decoding->call, DIP_ERROR_FORMAT,
                          "a BMP with %u bits a pixel and compression %u is not supported",
                          (unsigned)depth, (unsigned)bmp->compression);
}

static void read_header(Decoding *decoding, Bmp *bmp)
{
    Bytes file = decoding->file;
    uint32_t size = field(decoding, FILE_HEADER, 4);
    if (size == OS2_V1_HEADER) {
        bmp->width = (int32_t)field(decoding, WIDTH_AT, 2);
        bmp->height = (int32_t)field(decoding, OS2_V1_HEIGHT_AT, 2);
        bmp->depth = field(decoding, OS2_V1_DEPTH_AT, 2);
    } else if ((size >= OS2_V2_SHORTEST_HEADER && size <= OS2_V2_HEADER) || size == V4_HEADER ||
               size == V5_HEADER) {
        bmp->width = (int32_t)field(decoding, WIDTH_AT, 4);
        bmp->height = (int32_t)field(decoding, HEIGHT_AT, 4);
        bmp->depth = field(decoding, DEPTH_AT, 2);
        if (FILE_HEADER + size > COMPRESSION_AT)
            bmp->compression = field(decoding, COMPRESSION_AT, 4);
    } else {
        refuse_undecodable(decoding, "its header is of no known size");
    }
    check_kind(decoding, bmp);

    size_t offset = field(decoding, PIXELS_OFFSET_AT, 4);
    if (offset < FILE_HEADER + size)
        refuse_corrupt(decoding, "its pixels start within its header");
    if (offset > file.size)
        refuse_truncated(decoding);
    bmp->pixels = (Bytes){file.data + offset, file.size - offset};
    if (bmp->depth <= 8)
        read_palette(decoding, size, bmp);
    if (has_masks(bmp))
        read_masks(decoding, size, bmp);
    if (size == V5_HEADER)
        find_profile(decoding);
}

/* stb gets a version 4 header, a full palette if the pixels need one, and no gap before them. */
static void decode_through_stb(Decoding *decoding, const Bmp *bmp)
{
    uint8_t header[FILE_HEADER + V4_HEADER + sizeof bmp->palette] = {'B', 'M', [PLANES_AT] = 1};
    size_t size = bmp->depth <= 8 ? sizeof header : FILE_HEADER + V4_HEADER;
    put_field(header, PIXELS_OFFSET_AT, (uint32_t)size);
    put_field(header, FILE_HEADER, V4_HEADER);
    put_field(header, WIDTH_AT, (uint32_t)bmp->width);
    put_field(header, HEIGHT_AT, (uint32_t)bmp->height);
    header[DEPTH_AT] = (uint8_t)bmp->depth;
    header[COMPRESSION_AT] = has_masks(bmp) ? BIT_FIELDS : UNCOMPRESSED;
    memcpy(header + MASKS_AT, bmp->masks, sizeof bmp->masks);
    memcpy(header + FILE_HEADER + V4_HEADER, bmp->palette, sizeof bmp->palette);
    dip_stb_decode(decoding, (Bytes){header, size}, bmp->pixels);
}

void dip_bmp_decode(Decoding *decoding)
{
    Bmp bmp = {0};
    read_header(decoding, &bmp);
    dip_rows_plan(decoding, bmp.width, llabs(bmp.height));
    if (bmp.compression == RLE4 || bmp.compression == RLE8)
        dip_bmp_decode_runs(decoding, &bmp);
    else
        decode_through_stb(decoding, &bmp);
}
