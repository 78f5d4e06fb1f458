/* Writes the image files that tests read, through the formats' own encoders. */
#include "core/assets/image/encoders.h"

#include "support/suite.h"

#include <jpeglib.h>
#include <png.h>
#include <string.h>
#include <webp/encode.h>

static uint8_t output[8 << 20];
static size_t output_size;

static void append(const void *bytes, size_t size)
{
    ck_assert_uint_le(size, sizeof output - output_size);
    memcpy(output + output_size, bytes, size);
    output_size += size;
}

static uint8_t *row_of(Original original, size_t y)
{
    static const size_t pixel_bytes[] = {
        [SAMPLES_RGBA] = 4, [SAMPLES_GREY] = 1, [SAMPLES_RGBA16] = 8, [SAMPLES_CMYK] = 4};
    return (uint8_t *)original.pixels +
           y * (size_t)original.size.width * pixel_bytes[original.samples];
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libpng sets the type. */
static void append_for_png(png_structp png, png_bytep bytes, size_t size)
{
    (void)png;
    append(bytes, size);
}

/* The profile is written as a raw chunk of stored zlib data, since libpng refuses a bad one. */
static void write_png_profile(png_structp png, Bytes profile)
{
    static uint8_t chunk[UINT16_MAX] = {'p', 0, 0, 0x78, 1, 1};
    ck_assert_uint_lt(profile.size, sizeof chunk - 14);
    uint16_t lengths[] = {(uint16_t)profile.size, (uint16_t)~profile.size};
    uint32_t low = 1;
    uint32_t high = 0;
    for (size_t i = 0; i < profile.size; i++) {
        low = (low + profile.data[i]) % 65521;
        high = (high + low) % 65521;
    }
    memcpy(chunk + 6, lengths, sizeof lengths);
    memcpy(chunk + 10, profile.data, profile.size);
    png_save_uint_32(chunk + 10 + profile.size, high << 16 | low);
    png_write_chunk(png, (png_const_bytep) "iCCP", chunk, profile.size + 14);
}

static void encode_png(Original original)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, NULL, append_for_png, NULL);
    png_set_compression_level(png, 1);
    png_set_filter(png, 0, PNG_FILTER_UP);
    png_set_IHDR(png, info, (png_uint_32)original.size.width, (png_uint_32)original.size.height,
                 original.samples == SAMPLES_RGBA16 ? 16 : 8,
                 original.samples == SAMPLES_GREY ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    if (original.profile.size > 0)
        write_png_profile(png, original.profile);
    if (original.exif.size > 0 && !original.has_exif_last)
        png_write_chunk(png, (png_const_bytep) "eXIf", original.exif.data, original.exif.size);
    for (size_t y = 0; y < (size_t)original.size.height; y++)
        png_write_row(png, row_of(original, y));
    if (original.exif.size > 0 && original.has_exif_last)
        png_write_chunk(png, (png_const_bytep) "eXIf", original.exif.data, original.exif.size);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
}

static void write_jpeg_metadata(j_compress_ptr jpeg, Original original)
{
    static const char xmp[] = "http://ns.adobe.com/xap/1.0/";
    uint8_t exif[256] = "Exif";
    if (original.exif.size > 0) {
        jpeg_write_marker(jpeg, JPEG_APP0 + 1, (const JOCTET *)xmp, sizeof xmp);
        memcpy(exif + 6, original.exif.data, original.exif.size);
        jpeg_write_marker(jpeg, JPEG_APP0 + 1, exif, 6 + (unsigned)original.exif.size);
    }
    if (original.profile.size > 0)
        jpeg_write_icc_profile(jpeg, original.profile.data, (unsigned)original.profile.size);
}

static void encode_jpeg(Original original)
{
    static const J_COLOR_SPACE spaces[] = {
        [SAMPLES_RGBA] = JCS_EXT_RGBA, [SAMPLES_GREY] = JCS_GRAYSCALE, [SAMPLES_CMYK] = JCS_CMYK};
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    uint8_t *bytes = output;
    unsigned long size = sizeof output;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = (JDIMENSION)original.size.width;
    jpeg.image_height = (JDIMENSION)original.size.height;
    jpeg.input_components = original.samples == SAMPLES_GREY ? 1 : 4;
    jpeg.in_color_space = spaces[original.samples];
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&jpeg, TRUE);
    write_jpeg_metadata(&jpeg, original);
    while (jpeg.next_scanline < jpeg.image_height)
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){row_of(original, jpeg.next_scanline)}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    ck_assert_ptr_eq(bytes, output);
    output_size = size;
}

static void append_riff_chunk(const char *type, Bytes data)
{
    if (data.size == 0)
        return;
    append(type, 4);
    append(&(uint32_t){(uint32_t)data.size}, 4);
    append(data.data, data.size);
    append("", data.size % 2);
}

/* The encoder's file is taken apart, and its image chunk put into the extended container. */
static void encode_webp(Original original)
{
    enum {
        RIFF_HEADER = 12,
        HAS_EXIF = 8,
        HAS_ALPHA = 16,
        HAS_PROFILE = 32
    };
    dip_size size = original.size;
    uint8_t *simple = NULL;
    size_t simple_size =
        WebPEncodeLosslessRGBA(original.pixels, size.width, size.height, 4 * size.width, &simple);
    ck_assert_uint_gt(simple_size, RIFF_HEADER);
    uint8_t canvas[10] = {(uint8_t)(HAS_ALPHA | (original.exif.size > 0 ? HAS_EXIF : 0) |
                                    (original.profile.size > 0 ? HAS_PROFILE : 0))};
    memcpy(canvas + 4, &(int32_t){size.width - 1}, 3);
    memcpy(canvas + 7, &(int32_t){size.height - 1}, 3);
    append(simple, RIFF_HEADER);
    append_riff_chunk("VP8X", (Bytes){canvas, sizeof canvas});
    append_riff_chunk("ICCP", original.profile);
    append(simple + RIFF_HEADER, simple_size - RIFF_HEADER);
    append_riff_chunk("EXIF", original.exif);
    memcpy(output + 4, &(uint32_t){(uint32_t)output_size - 8}, 4);
    WebPFree(simple);
}

dip_image_file encode_as(FileFormat format, Original original)
{
    static void (*const encoders[])(Original) = {
        [AS_PNG] = encode_png, [AS_JPEG] = encode_jpeg, [AS_WEBP] = encode_webp};
    output_size = 0;
    encoders[format](original);
    return (dip_image_file){.bytes = output, .size = output_size};
}

Bytes exif_with_orientation(int orientation, bool is_big_endian)
{
    /* Each is a value and its size: the header, then the width, the orientation and the unit. */
    const int fields[][2] = {{42, 2},    {8, 4},     {3, 2}, {0x100, 2}, {4, 2},           {1, 4},
                             {7, 4},     {0x112, 2}, {3, 2}, {1, 4},     {orientation, 2}, {0, 2},
                             {0x128, 2}, {3, 2},     {1, 4}, {2, 2},     {0, 2},           {0, 4}};
    static uint8_t block[64];
    size_t size = 2;
    memset(block, is_big_endian ? 'M' : 'I', size);
    for (size_t i = 0; i < sizeof fields / sizeof fields[0]; i++) {
        for (int byte = 0; byte < fields[i][1]; byte++)
            block[size++] =
                (uint8_t)(fields[i][0] >> 8 * (is_big_endian ? fields[i][1] - 1 - byte : byte));
    }
    return (Bytes){block, size};
}
