/* Finds the orientation in an EXIF block, which none of the image libraries reads. */
#include "core/assets/image/decoding.h"

#include <string.h>

enum {
    PREFIX_BYTES = 6,
    HEADER_BYTES = 8,
    ENTRY_BYTES = 12, /* An entry has a tag, a type, a count and a value. */
    TAG_ORIENTATION = 0x112,
    TYPE_LONG = 4,
    UPRIGHT = 1,
    LAST_ORIENTATION = 8
};

int dip_exif_orientation(Bytes exif)
{
    /* JPEG has this prefix, and some programs carry it over to PNG and WebP. */
    if (exif.size >= PREFIX_BYTES && memcmp(exif.data, "Exif", 4) == 0)
        exif = (Bytes){exif.data + PREFIX_BYTES, exif.size - PREFIX_BYTES};
    if (exif.size < HEADER_BYTES ||
        (memcmp(exif.data, "II*\0", 4) != 0 && memcmp(exif.data, "MM\0*", 4) != 0))
        return UPRIGHT;
    uint32_t (*number)(const uint8_t *bytes, int count) =
        exif.data[0] == 'I' ? read_little_endian : read_big_endian;

    /* Only the first directory is about the picture. The next is about its thumbnail. */
    size_t at = number(exif.data + 4, 4);
    if (at > exif.size - 2)
        return UPRIGHT;
    uint32_t entries = number(exif.data + at, 2);
    for (at += 2; entries > 0 && exif.size - at >= ENTRY_BYTES; entries--, at += ENTRY_BYTES) {
        const uint8_t *entry = exif.data + at;
        if (number(entry, 2) != TAG_ORIENTATION)
            continue;
        uint32_t value = number(entry + 8, number(entry + 2, 2) == TYPE_LONG ? 4 : 2);
        return value >= UPRIGHT && value <= LAST_ORIENTATION ? (int)value : UPRIGHT;
    }
    return UPRIGHT;
}
