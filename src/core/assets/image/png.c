/* Decodes PNG through libpng. All its memory is the call's, so its structs are never destroyed. */
#include "core/assets/image/png_chunks.h"

#include <png.h>

typedef struct PngReader {
    Decoding *decoding;
    size_t position;
} PngReader;

static void *allocate(png_structp png, png_alloc_size_t size)
{
    return codec_allocate(png_get_mem_ptr(png), size);
}

static void release(png_structp png, void *memory)
{
    dip_codec_free(png_get_mem_ptr(png), memory);
}

/* libpng's words for a wrong checksum are the chunk's type and ": CRC error". */
static void on_error(png_structp png, const char *message)
{
    const Decoding *decoding = png_get_error_ptr(png);
    if (strstr(message, ": CRC error"))
        dip_codec_abandon(decoding->call, DIP_ERROR_FORMAT,
                          "the PNG is corrupt: its %.4s chunk fails its checksum", message);
    refuse_undecodable(decoding, message);
}

/* libpng would carry on without a damaged tRNS chunk, and make what is transparent opaque. */
static void on_warning(png_structp png, const char *message)
{
    if (strcmp(message, "tRNS: CRC error") == 0)
        on_error(png, message);
}

static void read_bytes(png_structp png, png_bytep buffer, size_t count)
{
    PngReader *reader = png_get_io_ptr(png);
    Bytes file = reader->decoding->file;
    if (count > file.size - reader->position)
        refuse_truncated(reader->decoding);
    memcpy(buffer, file.data + reader->position, count);
    reader->position += count;
}

static void configure(png_structp png, const Decoding *decoding)
{
    /* The size is checked by dip_rows_plan(), which names the limit. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_benign_errors(png, 1);
    /* Only the chunks that make pixels are parsed, so no other can be a cost or an error. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    if (wants_profile(decoding))
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "iCCP", 1);
#ifdef PNG_IGNORE_ADLER32
    /* The chunks' CRCs cover the same data, and some encoders get zlib's own checksum wrong. */
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
}

static void find_profile(png_structp png, png_infop info, Decoding *decoding)
{
    png_charp name = NULL;
    int compression = 0;
    png_bytep profile = NULL;
    png_uint_32 size = 0;
    if (png_get_iCCP(png, info, &name, &compression, &profile, &size))
        decoding->profile = (Bytes){profile, size};
    else if (wants_profile(decoding) && find_png_chunk(decoding->file, "iCCP").size > 0)
        warn_of_profile(decoding);
}

/* Asks for four channels. Sixteen bits are kept only for a profile, which may stretch shadows. */
static RowFormat choose_format(png_structp png, png_infop info, const Decoding *decoding)
{
    bool is_deep = png_get_bit_depth(png, info) == 16 && decoding->profile.size > 0;
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    if (!is_deep)
        png_set_strip_16(png);
    return (RowFormat){.layout = is_deep ? ROW_RGBA16 : ROW_RGBA8,
                       .is_grey = !(png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR)};
}

/* An interlaced image has no finished row until its last pass, so all of it is held. */
static void read_rows(png_structp png, png_infop info, Decoding *decoding)
{
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t row_bytes = png_get_rowbytes(png, info);
    size_t height = png_get_image_height(png, info);
    size_t pitch = passes > 1 ? row_bytes : 0;
    uint8_t *pixels = codec_allocate(decoding->call, row_bytes + pitch * (height - 1));
    for (int pass = 1; pass <= passes; pass++) {
        for (size_t y = 0; y < height; y++) {
            png_read_row(png, pixels + y * pitch, NULL);
            if (pass == passes)
                dip_rows_add(decoding, pixels + y * pitch);
        }
    }
}

void dip_png_decode(Decoding *decoding)
{
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, decoding, on_error,
                                               on_warning, decoding->call, allocate, release);
    if (!png)
        dip_codec_abandon(decoding->call, DIP_ERROR_UNSUPPORTED,
                          "libpng is not the version that this build was compiled with");
    png_infop info = png_create_info_struct(png);
    PngReader reader = {.decoding = decoding};
    png_set_read_fn(png, &reader, read_bytes);
    configure(png, decoding);
    png_read_info(png, info);

    decoding->exif = find_png_chunk(decoding->file, "eXIf");
    find_profile(png, info, decoding);
    dip_rows_plan(decoding, png_get_image_width(png, info), png_get_image_height(png, info));
    dip_rows_begin(decoding, choose_format(png, info, decoding));
    read_rows(png, info, decoding);

    /* The pixels have passed their checksums. The rest of the file only has to be there. */
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    png_read_end(png, NULL);
}
