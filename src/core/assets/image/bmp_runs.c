/* Expands a run-length encoded BMP, which stb_image does not read. The pixels that the data skips
 * stay transparent, as in browsers. */
#include "core/assets/image/bmp.h"

#include <stdlib.h>

/* What follows a count of zero. Any larger value is a count of pixels that are given one by one. */
enum {
    END_OF_ROW = 0,
    END_OF_BITMAP = 1,
    JUMP = 2
};

typedef struct RunReader {
    const Decoding *decoding;
    const Bmp *bmp;
    Bytes rest;
    Pixel *pixels;
    int64_t height;
    int64_t x, y; /* Rows are counted in the file's order. */
} RunReader;

static const uint8_t *take(RunReader *reader, size_t count)
{
    Bytes rest = reader->rest;
    if (count > rest.size)
        refuse_truncated(reader->decoding);
    reader->rest = (Bytes){rest.data + count, rest.size - count};
    return rest.data;
}

/* A run repeats its one byte, so its `step` is zero. Some encoders also encode the padding that
 * would end an uncompressed row. */
static void put_pixels(RunReader *reader, size_t count, const uint8_t *indices, size_t step)
{
    const Bmp *bmp = reader->bmp;
    int64_t padded_width = ((int64_t)bmp->width * bmp->depth + 31) / 32 * 32 / bmp->depth;
    if (reader->x + (int64_t)count > padded_width)
        refuse_corrupt(reader->decoding, "a run goes past the end of its row");
    int64_t y = bmp->height < 0 ? reader->y : reader->height - 1 - reader->y;
    Pixel *row = reader->pixels + y * bmp->width;
    for (size_t i = 0; i < count; i++, reader->x++) {
        int index = bmp->depth == 8 ? indices[i * step] : indices[i / 2 * step] >> (i % 2 ? 0 : 4);
        const uint8_t *color = bmp->palette[bmp->depth == 8 ? index : index & 15];
        if (reader->x < bmp->width)
            row[reader->x] = pixel_pack(color[2], color[1], color[0], 255);
    }
}

static void expand(RunReader *reader)
{
    while (reader->y < reader->height) {
        const uint8_t *code = take(reader, 2);
        if (code[0] > 0) {
            put_pixels(reader, code[0], code + 1, 0);
        } else if (code[1] == END_OF_ROW) {
            reader->x = 0;
            reader->y++;
        } else if (code[1] == END_OF_BITMAP) {
            return;
        } else if (code[1] == JUMP) {
            const uint8_t *distance = take(reader, 2);
            reader->x += distance[0];
            reader->y += distance[1];
        } else {
            size_t words = (code[1] * reader->bmp->depth + 15) / 16;
            put_pixels(reader, code[1], take(reader, 2 * words), 1);
        }
    }
}

void dip_bmp_decode_runs(Decoding *decoding, const Bmp *bmp)
{
    RunReader reader = {
        .decoding = decoding, .bmp = bmp, .rest = bmp->pixels, .height = llabs(bmp->height)};
    reader.pixels =
        codec_allocate(decoding->call, (size_t)(bmp->width * reader.height) * sizeof(Pixel));
    expand(&reader);
    dip_rows_begin(decoding, (RowFormat){.layout = ROW_RGBA8});
    dip_rows_add_all(decoding, (const uint8_t *)reader.pixels);
}
