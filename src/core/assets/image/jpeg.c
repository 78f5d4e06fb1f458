/* Decodes JPEG through libjpeg-turbo, which has no hook for its allocations. */
#include "core/assets/image/jpeg_segments.h"

#include <stdlib.h>

/* jerror.h lists its codes by the settings that jpeglib.h brings in. */
#include <jpeglib.h>

#include <jerror.h>

#ifndef JCS_ALPHA_EXTENSIONS
#error "Diptych needs libjpeg-turbo, and not another libjpeg; or set DIPTYCH_IMAGE_CODECS=OFF"
#endif

enum {
    ICC_MARKER = JPEG_APP0 + 2,
    LARGEST_REDUCTION = 8
};

typedef struct JpegReader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    JOCTET *profile; /* libjpeg allocates this with malloc(). */
} JpegReader;

static void on_error(j_common_ptr jpeg)
{
    const Decoding *decoding = jpeg->client_data;
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        dip_codec_abandon(decoding->call, DIP_ERROR_MEMORY, "out of memory");
    if (jpeg->err->msg_code == JWRN_JPEG_EOF)
        refuse_truncated(decoding);
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    refuse_undecodable(decoding, message);
}

/* A level below zero is a warning. After most, libjpeg makes up the pixels that it has lost. */
static void on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (code == JWRN_BOGUS_ICC)
        warn_of_profile(jpeg->client_data);
    else if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR &&
             code != JWRN_ADOBE_XFORM && code != JWRN_NOT_SEQUENTIAL)
        on_error(jpeg);
}

static void close_reader(void *object)
{
    JpegReader *reader = object;
    jpeg_destroy_decompress(&reader->jpeg);
    free(reader->profile);
}

static j_decompress_ptr read_header(Decoding *decoding)
{
    JpegReader *reader = codec_allocate(decoding->call, sizeof *reader);
    j_decompress_ptr jpeg = &reader->jpeg;
    jpeg->err = jpeg_std_error(&reader->errors);
    jpeg->client_data = decoding;
    reader->errors.error_exit = on_error;
    reader->errors.emit_message = on_message;
    dip_codec_defer(decoding->call, close_reader, reader);
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, decoding->file.data, (unsigned long)decoding->file.size);
    if (wants_profile(decoding))
        jpeg_save_markers(jpeg, ICC_MARKER, 0xffff);
    jpeg_read_header(jpeg, TRUE);

    unsigned size = 0;
    if (jpeg_read_icc_profile(jpeg, &reader->profile, &size))
        decoding->profile = (Bytes){reader->profile, size};
    return jpeg;
}

/* The inverse DCT averages squares of 2, 4 or 8 pixels, and is faster for it. This leaves two
 * pixels for each side of a fitted one, so that the box filter still places edges well. */
static int32_t choose_reduction(j_decompress_ptr jpeg, dip_size fitted)
{
    int32_t reduction = LARGEST_REDUCTION;
    while (reduction > 1 && (2 * reduction * fitted.width > (int32_t)jpeg->image_width ||
                             2 * reduction * fitted.height > (int32_t)jpeg->image_height))
        reduction /= 2;
    return reduction;
}

void dip_jpeg_decode(Decoding *decoding)
{
    dip_jpeg_inspect(decoding);
    j_decompress_ptr jpeg = read_header(decoding);
    dip_size fitted = dip_rows_plan(decoding, jpeg->image_width, jpeg->image_height);
    RowFormat format = {.layout = jpeg->out_color_space == JCS_CMYK ? ROW_CMYK8 : ROW_RGBA8,
                        .is_grey = jpeg->jpeg_color_space == JCS_GRAYSCALE,
                        .reduction = choose_reduction(jpeg, fitted)};
    dip_rows_begin(decoding, format);

    jpeg->out_color_space = format.layout == ROW_CMYK8 ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg->scale_num = 1;
    jpeg->scale_denom = (unsigned)format.reduction;
    jpeg_start_decompress(jpeg);
    JSAMPROW row = codec_allocate(decoding->call, jpeg->output_width * sizeof(Pixel));
    while (jpeg->output_scanline < jpeg->output_height) {
        jpeg_read_scanlines(jpeg, &row, 1);
        dip_rows_add(decoding, row);
    }
}
