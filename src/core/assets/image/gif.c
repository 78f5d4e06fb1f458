/* Decodes the first frame of a GIF, through stb_image. */
#include "core/assets/image/stb_decode.h"

#include <string.h>

enum {
    HEADER_BYTES = 13,
    BACKGROUND_INDEX_AT = 11
};

/* Browsers leave what the frame does not cover transparent. stb does so only if the background's
 * index is zero, and otherwise fills it with that colour, red and blue swapped. */
void dip_gif_decode(Decoding *decoding)
{
    Bytes file = decoding->file;
    if (file.size < HEADER_BYTES)
        refuse_truncated(decoding);
    uint8_t header[HEADER_BYTES];
    memcpy(header, file.data, sizeof header);
    header[BACKGROUND_INDEX_AT] = 0;
    dip_stb_decode(decoding, (Bytes){header, sizeof header},
                   (Bytes){file.data + sizeof header, file.size - sizeof header});
}
