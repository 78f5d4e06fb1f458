/* Looks over a JPEG's segments before it is decoded.
 *
 * Neither decoder refuses a scan whose tables are missing: libjpeg-turbo guesses Huffman tables,
 * and stb_image takes zeros for either kind. Both would give wrong colours. */
#include "core/assets/image/jpeg_segments.h"

#include <string.h>

enum {
    FIRST_FRAME = 0xc0,
    PROGRESSIVE_FRAME = 0xc2,
    HUFFMAN_TABLES = 0xc4,
    ARITHMETIC_FRAME = 0xc9,
    ARITHMETIC_PROGRESSIVE_FRAME = 0xca,
    FIRST_RESTART = 0xd0,
    END_OF_IMAGE = 0xd9,
    SCAN = 0xda,
    QUANTISATION_TABLES = 0xdb,
    APPLICATION_1 = 0xe1
};

enum {
    AC_TABLE = 0x10, /* This bit is set in the byte that names an AC Huffman table. */
    MOST_SCANS = 500 /* Each scan is a pass over the whole picture. Encoders write about ten. */
};

/* What the segments so far have defined. The arrays are indexed by a byte from the file. */
typedef struct JpegParts {
    uint8_t frame; /* The frame's marker, or zero if no decoder here reads its kind. */
    int scan_count;
    bool has_huffman_table[256], has_quantisation_table[256];
    bool awaits_scan[256];
    uint8_t quantisation_table_of[256];
} JpegParts;

_Noreturn static void refuse_missing(const Decoding *decoding, const char *part)
{
    dip_codec_abandon(decoding->call, DIP_ERROR_FORMAT, "the JPEG is incomplete: it has no %s",
                      part);
}

/* Each table is a byte that names it, 16 counts of codes, and then a byte for each code.
 * stb_image 2.27, which Debian 12 has, overruns its arrays on more than 256 codes. */
static void note_huffman_tables(const Decoding *decoding, JpegParts *parts, Bytes segment)
{
    for (size_t at = 0; at < segment.size;) {
        if (segment.size - at < 17)
            refuse_corrupt(decoding, "a Huffman table is cut short");
        size_t codes = 0;
        for (size_t i = 1; i <= 16; i++)
            codes += segment.data[at + i];
        if (codes > 256)
            refuse_corrupt(decoding, "a Huffman table is too long");
        parts->has_huffman_table[segment.data[at]] = true;
        at += 17 + codes;
    }
}

/* Each table is a byte with its precision and its number, and then 64 values. */
static void note_quantisation_tables(JpegParts *parts, Bytes segment)
{
    for (size_t at = 0; at < segment.size; at += segment.data[at] >> 4 ? 129 : 65)
        parts->has_quantisation_table[segment.data[at] & 15] = true;
}

/* After six bytes, each component has its id, its sampling factors and its quantisation table. */
static void note_frame(JpegParts *parts, uint8_t marker, Bytes segment)
{
    parts->frame = marker;
    for (size_t at = 6; at + 3 <= segment.size; at += 3) {
        parts->awaits_scan[segment.data[at]] = true;
        parts->quantisation_table_of[segment.data[at]] = segment.data[at + 2];
    }
}

/* A scan has a count, each component's id and Huffman tables, and which coefficients follow. */
static void check_scan(const Decoding *decoding, JpegParts *parts, Bytes segment)
{
    if (++parts->scan_count > MOST_SCANS)
        dip_codec_abandon(decoding->call, DIP_ERROR_LIMIT, "a JPEG may have at most %d scans",
                          MOST_SCANS);
    if (!parts->frame || segment.size < 4)
        return;
    bool is_sequential = parts->frame < PROGRESSIVE_FRAME;
    bool is_progressive = parts->frame == PROGRESSIVE_FRAME;
    bool starts_at_dc = segment.data[segment.size - 3] == 0;
    bool refines = segment.data[segment.size - 1] >> 4 != 0;
    bool needs_dc = is_sequential || (is_progressive && starts_at_dc && !refines);
    bool needs_ac = is_sequential || (is_progressive && !starts_at_dc);
    for (size_t at = 1; at + 2 <= segment.size - 3; at += 2) {
        uint8_t component = segment.data[at];
        uint8_t tables = segment.data[at + 1];
        if ((needs_dc && !parts->has_huffman_table[tables >> 4]) ||
            (needs_ac && !parts->has_huffman_table[AC_TABLE | (tables & 15)]))
            refuse_missing(decoding, "Huffman table for one of its scans");
        if (!parts->has_quantisation_table[parts->quantisation_table_of[component]])
            refuse_missing(decoding, "quantisation table for one of its channels");
        parts->awaits_scan[component] = false;
    }
}

/* Steps over compressed data and padding, and returns the marker that `at` then follows. */
static uint8_t next_marker(const Decoding *decoding, size_t *at)
{
    Bytes file = decoding->file;
    for (;;) {
        const uint8_t *found =
            *at + 1 < file.size ? memchr(file.data + *at, 0xff, file.size - *at - 1) : NULL;
        if (!found)
            refuse_truncated(decoding);
        uint8_t marker = found[1];
        *at = (size_t)(found - file.data) + (marker == 0xff ? 1 : 2);
        if (marker >= FIRST_FRAME && marker < 0xff &&
            (marker < FIRST_RESTART || marker >= END_OF_IMAGE))
            return marker;
    }
}

/* A segment's length counts its own two bytes. */
static Bytes take_segment(const Decoding *decoding, size_t *at)
{
    Bytes rest = {decoding->file.data + *at, decoding->file.size - *at};
    size_t length = rest.size < 2 ? SIZE_MAX : read_big_endian(rest.data, 2);
    if (length > rest.size)
        refuse_truncated(decoding);
    length = length < 2 ? 2 : length;
    *at += length;
    return (Bytes){rest.data + 2, length - 2};
}

void dip_jpeg_inspect(Decoding *decoding)
{
    JpegParts parts = {0};
    size_t at = 0;
    for (uint8_t marker; (marker = next_marker(decoding, &at)) != END_OF_IMAGE;) {
        Bytes segment = take_segment(decoding, &at);
        if (marker <= PROGRESSIVE_FRAME || marker == ARITHMETIC_FRAME ||
            marker == ARITHMETIC_PROGRESSIVE_FRAME)
            note_frame(&parts, marker, segment);
        else if (marker == HUFFMAN_TABLES)
            note_huffman_tables(decoding, &parts, segment);
        else if (marker == QUANTISATION_TABLES)
            note_quantisation_tables(&parts, segment);
        else if (marker == SCAN)
            check_scan(decoding, &parts, segment);
        else if (marker == APPLICATION_1 && !decoding->exif.data && segment.size > 4 &&
                 memcmp(segment.data, "Exif", 4) == 0)
            decoding->exif = segment;
    }
    if (parts.scan_count == 0)
        refuse_missing(decoding, "pixel data");
    if (memchr(parts.awaits_scan, true, sizeof parts.awaits_scan))
        refuse_missing(decoding, "pixel data for one of its channels");
}
