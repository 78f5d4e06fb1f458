/* The decoding of one image file.
 *
 * A format's decoder notes the file's metadata, calls dip_rows_plan() with its size, and
 * dip_rows_begin(), and then hands over each row from the top. The rows are converted, shrunk and
 * turned on their way into the texture, so a decoder that streams never holds the whole picture.
 * A failure abandons the call, so none of these functions returns one. */
#ifndef DIP_CORE_ASSETS_IMAGE_DECODING_H
#define DIP_CORE_ASSETS_IMAGE_DECODING_H

#include "core/assets/image/codec_call.h"
#include "core/assets/image/image.h"
#include "core/resource/pixmap.h"

typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

typedef enum RowLayout {
    ROW_RGBA8,
    ROW_RGBA16, /* Each channel is big-endian. */
    ROW_CMYK8   /* 255 is no ink, as in Adobe's JPEGs. */
} RowLayout;

/* The rows that a decoder hands over. */
typedef struct RowFormat {
    RowLayout layout;
    bool is_grey;      /* The file has one channel, which R, G and B repeat. */
    int32_t reduction; /* Stored pixels to a side of each pixel, if the decoder averages them. */
    bool is_fitted;    /* The decoder has shrunk the picture all the way, to the planned size. */
} RowFormat;

typedef struct Rows Rows;

typedef struct Decoding {
    dip_renderer *renderer;
    CodecCall *call;
    dip_image_file options;
    ImageMetadata metadata;
    PixelBudget *budget; /* NULL if there is none, or once the image has been counted. */
    Bytes file;
    const char *format;  /* The format's name. */
    Bytes exif, profile; /* Each is empty if the file has none. */
    Rows *rows;
    Pixmap *pixmap; /* The result. */
} Decoding;

void dip_png_decode(Decoding *decoding);
void dip_jpeg_decode(Decoding *decoding);
void dip_webp_decode(Decoding *decoding);
void dip_gif_decode(Decoding *decoding);
void dip_bmp_decode(Decoding *decoding);

/* Tells the format from the file's first bytes, and runs its decoder. */
void dip_decode_by_format(Decoding *decoding);

/* Checks the stored size, and returns the size that it is to shrink to, before any turn. */
dip_size dip_rows_plan(Decoding *decoding, int64_t width, int64_t height);
void dip_rows_begin(Decoding *decoding, RowFormat format);
void dip_rows_add(Decoding *decoding, const uint8_t *row);
/* Adds every row, from a tightly packed picture. */
void dip_rows_add_all(Decoding *decoding, const uint8_t *pixels);

/* Returns the orientation in an EXIF block, from 1 to 8. It is 1, upright, if there is none. */
int dip_exif_orientation(Bytes exif);

_Noreturn static inline void refuse_truncated(const Decoding *decoding)
{
    dip_codec_abandon(decoding->call, DIP_ERROR_FORMAT, "the image is truncated: it ends too soon");
}

_Noreturn static inline void refuse_corrupt(const Decoding *decoding, const char *cause)
{
    dip_codec_abandon(decoding->call, DIP_ERROR_FORMAT, "the %s is corrupt: %s", decoding->format,
                      cause);
}

/* Refuses a file in a library's own words, which do not tell damage from a missing feature. */
_Noreturn static inline void refuse_undecodable(const Decoding *decoding, const char *reason)
{
    dip_codec_abandon(decoding->call, DIP_ERROR_FORMAT,
                      "the %s is corrupt, or of a kind that is not supported (%s)",
                      decoding->format, reason);
}

/* Whether the file's colour profile is to be applied. */
static inline bool wants_profile(const Decoding *decoding)
{
    return decoding->metadata == METADATA_APPLIED && !decoding->options.is_data;
}

static inline void warn_of_profile(const Decoding *decoding)
{
    dip_codec_warn(decoding->call, "its colour profile is damaged or is for another kind of image, "
                                   "so its colours are taken as sRGB");
}

static inline uint32_t read_big_endian(const uint8_t *bytes, int count)
{
    uint32_t value = 0;
    for (int i = 0; i < count; i++)
        value = value << 8 | bytes[i];
    return value;
}

static inline uint32_t read_little_endian(const uint8_t *bytes, int count)
{
    uint32_t value = 0;
    for (int i = count - 1; i >= 0; i--)
        value = value << 8 | bytes[i];
    return value;
}

#endif
