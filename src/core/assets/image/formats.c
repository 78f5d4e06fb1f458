/* The table of image formats: those that are decoded, and those that are only named in an error. */
#include "core/assets/image/decoding.h"
#include "core/base/memory.h"

#include <string.h>

#define READABLE "PNG, JPEG, WebP, GIF or BMP"

enum {
    SHORTEST_START = 4, /* A file with fewer bytes of a signature is not taken for its format. */
    TEXT_REACH = 4096   /* How far into a file the words that mark a text are looked for. */
};

typedef struct ImageFormat {
    const char *signature; /* A question mark stands for any byte. */
    size_t length;
    const char *name;
    void (*decode)(Decoding *decoding); /* NULL for a format that is only named. */
} ImageFormat;

#define SIGNATURE(text) text, sizeof(text) - 1
#define ANY4 "\?\?\?\?"

/* The first row that matches counts. */
static const ImageFormat formats[] = {
    {SIGNATURE("\x89PNG" ANY4 ANY4 "CgBI"), "Apple's CgBI variant of PNG", NULL},
    {SIGNATURE("\x89PNG"), "PNG", dip_png_decode},
    {SIGNATURE("\xff\xd8"), "JPEG", dip_jpeg_decode},
    {SIGNATURE("RIFF" ANY4 "WEBP"), "WebP", dip_webp_decode},
    {SIGNATURE("GIF8"), "GIF", dip_gif_decode},
    {SIGNATURE("BM"), "BMP", dip_bmp_decode},
    {SIGNATURE(ANY4 "ftypavi"), "AVIF", NULL},
    {SIGNATURE(ANY4 "ftyphe"), "HEIC", NULL},
    {SIGNATURE(ANY4 "ftypmif1"), "HEIF (HEIC or AVIF)", NULL},
    {SIGNATURE(ANY4 "ftypmsf1"), "HEIF (HEIC or AVIF)", NULL},
    {SIGNATURE("II*\0"), "TIFF", NULL},
    {SIGNATURE("MM\0*"), "TIFF", NULL},
    {SIGNATURE("II+\0"), "TIFF", NULL},
    {SIGNATURE("MM\0+"), "TIFF", NULL},
    {SIGNATURE("\xff\x0a"), "JPEG XL", NULL},
    {SIGNATURE("\0\0\0\x0cJXL "), "JPEG XL", NULL},
    {SIGNATURE("\0\0\0\x0cjP  "), "JPEG 2000", NULL},
    {SIGNATURE("\xff\x4f\xff\x51"), "JPEG 2000", NULL},
    {SIGNATURE("8BPS"), "Photoshop's PSD", NULL},
    {SIGNATURE("gimp xcf"), "GIMP's XCF", NULL},
    {SIGNATURE(ANY4 "\xe0\xa5"), "Aseprite's ASE", NULL},
    {SIGNATURE("qoif"), "QOI", NULL},
    {SIGNATURE("\xabKTX"), "KTX", NULL},
    {SIGNATURE("DDS "), "DDS", NULL},
    {SIGNATURE("PVR\3"), "PVR", NULL},
    {SIGNATURE("\x13\xab\xa1\x5c"), "ASTC", NULL},
    {SIGNATURE("\x76\x2f\x31\x01"), "OpenEXR", NULL},
    {SIGNATURE("#?RADIANCE"), "Radiance HDR", NULL},
    {SIGNATURE("\0\0\x02\0\0\0\0"), "TGA", NULL},
    {SIGNATURE("\0\0\x0a\0\0\0\0"), "TGA", NULL},
    {SIGNATURE("\0\0\1\0"), "ICO", NULL},
    {SIGNATURE("icns"), "ICNS", NULL},
    {SIGNATURE("%PDF"), "PDF", NULL},
    {SIGNATURE("PK\3\4"), "ZIP", NULL},
};

static bool matches(const ImageFormat *format, Bytes file)
{
    /* A decoder is also given a file that ends within the signature, and calls it truncated. */
    if (file.size < format->length && (!format->decode || file.size < SHORTEST_START))
        return false;
    for (size_t i = 0; i < format->length && i < file.size; i++) {
        if (format->signature[i] != '?' && (uint8_t)format->signature[i] != file.data[i])
            return false;
    }
    return true;
}

static bool mentions(Bytes file, const char *text)
{
    size_t length = strlen(text);
    for (size_t at = 0; at + length <= file.size && at < TEXT_REACH; at++) {
        if (memcmp(file.data + at, text, length) == 0)
            return true;
    }
    return false;
}

_Noreturn static void refuse_format(const Decoding *decoding, const char *name)
{
    dip_codec_abandon(
        decoding->call, DIP_ERROR_FORMAT,
        "the file's format is %s, which is not read as an image: save it as " READABLE, name);
}

/* Names the texts that end up where an image was meant to be. They have no fixed first bytes. */
_Noreturn static void refuse_unknown(const Decoding *decoding)
{
    CodecCall *call = decoding->call;
    if (decoding->file.size == 0)
        dip_codec_abandon(call, DIP_ERROR_FORMAT, "the file is empty");
    if (mentions(decoding->file, "version https://git-lfs"))
        dip_codec_abandon(call, DIP_ERROR_FORMAT,
                          "this is a Git LFS pointer, and not the image: run `git lfs pull`");
    if (mentions(decoding->file, "<html") || mentions(decoding->file, "<HTML"))
        dip_codec_abandon(call, DIP_ERROR_FORMAT, "this is an HTML page, and not an image");
    if (mentions(decoding->file, "<svg"))
        refuse_format(decoding, "SVG");
    dip_codec_abandon(call, DIP_ERROR_FORMAT, "this is not a " READABLE " image");
}

void dip_decode_by_format(Decoding *decoding)
{
    for (const ImageFormat *format = formats; format < formats + COUNT_OF(formats); format++) {
        if (!matches(format, decoding->file))
            continue;
        if (!format->decode)
            refuse_format(decoding, format->name);
        decoding->format = format->name;
        format->decode(decoding);
        return;
    }
    refuse_unknown(decoding);
}
