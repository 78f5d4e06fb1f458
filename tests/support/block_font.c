/* Writes the font of rectangles, table by table, and wraps it as a TTF, a WOFF or a WOFF2. */
#include "support/block_font.h"

#include "core/base/memory.h"

enum {
    MOST_TABLES = 16,
    HALF_CELL = BLOCK_CELL / 2,
    PICTURE_SIDE = 4
};

/* Lengths are in half cells, with y up. */
static const struct {
    int32_t code, advance, contours;
    int32_t boxes[2][4];
} glyphs[BLOCK_GLYPHS] = {[BLOCK_SPACE] = {' ', 4, 0, {{0}}},
                          [BLOCK_HYPHEN] = {'-', 6, 1, {{0, 2, 4, 4}}},
                          [BLOCK_STOP] = {'.', 4, 1, {{0, 0, 2, 2}}},
                          [BLOCK_I] = {'I', 4, 1, {{0, 0, 2, 6}}},
                          [BLOCK_M] = {'M', 8, 1, {{0, 0, 6, 6}}},
                          [BLOCK_W] = {'W', 8, 1, {{0, -2, 8, 6}}},
                          [BLOCK_X] = {'X', 6, 2, {{0, 0, 3, 6}, {1, 0, 3, 6}}},
                          [BLOCK_SMILE] = {0x1f600, 8, 0, {{0}}},
                          [BLOCK_GRIN] = {0x1f601, 8, 0, {{0}}}};

/* The tables lie one after another in `body`, each padded to four bytes. */
typedef struct Tables {
    FontBytes body;
    const char *left_out;
    int32_t count, start;
    struct {
        const char *tag;
        int32_t start, length;
    } entries[MOST_TABLES];
} Tables;

void font_put(FontBytes *file, int32_t width, const int32_t *numbers, size_t count)
{
    if ((size_t)file->size + (size_t)width * count > sizeof file->bytes)
        abort();
    for (size_t i = 0; i < count; i++) {
        for (int32_t byte = width - 1; byte >= 0; byte--)
            file->bytes[file->size++] = (uint8_t)((uint32_t)numbers[i] >> 8 * byte);
    }
}

static void append(FontBytes *file, const void *bytes, int32_t size)
{
    for (int32_t i = 0; i < size; i++)
        PUT_BYTES(file, ((const uint8_t *)bytes)[i]);
}

static void pad(FontBytes *file)
{
    while (file->size % 4 != 0)
        PUT_BYTES(file, 0);
}

/* Enters all that was written since the last table. Tags must come in order. */
static void end_table(Tables *tables, const char *tag)
{
    if (tables->left_out && strcmp(tag, tables->left_out) == 0) {
        tables->body.size = tables->start;
        return;
    }
    tables->entries[tables->count].tag = tag;
    tables->entries[tables->count].start = tables->start;
    tables->entries[tables->count++].length = tables->body.size - tables->start;
    pad(&tables->body);
    tables->start = tables->body.size;
}

static void put_png_chunk(FontBytes *file, const FontBytes *chunk)
{
    uint32_t crc = UINT32_MAX;
    for (int32_t i = 0; i < 8 * chunk->size; i++) {
        crc ^= i % 8 == 0 ? chunk->bytes[i / 8] : 0U;
        crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    PUT_LONGS(file, chunk->size - 4);
    append(file, chunk->bytes, chunk->size);
    PUT_LONGS(file, (int32_t)~crc);
}

/* The rows are one stored block of a zlib stream. */
static FontBytes write_png(void)
{
    FontBytes file = {"\x89PNG\r\n\x1a\n", 8};
    FontBytes chunk = {"IHDR", 4};
    PUT_LONGS(&chunk, PICTURE_SIDE, PICTURE_SIDE);
    PUT_BYTES(&chunk, 8, 2, 0, 0, 0);
    put_png_chunk(&file, &chunk);
    const int32_t length = PICTURE_SIDE * (1 + 3 * PICTURE_SIDE);
    chunk = (FontBytes){"IDAT", 4};
    PUT_BYTES(&chunk, 0x78, 1, 1, length, 0, ~length, 0xff);
    for (int32_t i = 0; i < PICTURE_SIDE * PICTURE_SIDE; i++) {
        if (i % PICTURE_SIDE == 0)
            PUT_BYTES(&chunk, 0);
        FONT_PUT(&chunk, 3, i < PICTURE_SIDE * PICTURE_SIDE / 2 ? 0xff0000 : 0xff);
    }
    int32_t sum = 1;
    int32_t sum_of_sums = 0;
    for (int32_t i = chunk.size - length; i < chunk.size; i++) {
        sum += chunk.bytes[i];
        sum_of_sums = (sum_of_sums + sum) % 65521;
    }
    PUT_WORDS(&chunk, sum_of_sums, sum);
    put_png_chunk(&file, &chunk);
    put_png_chunk(&file, &(FontBytes){"IEND", 4});
    return file;
}

static void put_bitmap(Tables *tables)
{
    FontBytes *body = &tables->body;
    FontBytes png = write_png();
    PUT_WORDS(body, 3, 0);
    PUT_BYTES(body, PICTURE_SIDE, PICTURE_SIDE, 0, 3, PICTURE_SIDE);
    PUT_LONGS(body, png.size);
    append(body, png.bytes, png.size);
    end_table(tables, "CBDT");
    PUT_LONGS(body, 0x30000, 1, 56, 24, 1, 0, 0, 0, 0, 0, 0, 0);
    PUT_WORDS(body, BLOCK_GRIN, BLOCK_GRIN);
    PUT_BYTES(body, PICTURE_SIDE, PICTURE_SIDE, 32, 1);
    PUT_WORDS(body, BLOCK_GRIN, BLOCK_GRIN, 0, 8, 1, 17);
    PUT_LONGS(body, 4, 0, 9 + png.size);
    end_table(tables, "CBLC");
}

static void put_glyph(FontBytes *body, int32_t id)
{
    int32_t contours = glyphs[id].contours;
    const int32_t *first = glyphs[id].boxes[0];
    PUT_WORDS(body, contours);
    for (int32_t i = 0; i < 4; i++)
        PUT_WORDS(body, first[i] * HALF_CELL);
    for (int32_t i = 0; i < contours; i++)
        PUT_WORDS(body, 4 * i + 3);
    PUT_WORDS(body, 0); /* No instructions. */
    for (int32_t i = 0; i < contours; i++)
        PUT_BYTES(body, 1, 1, 1, 1);
    static const int32_t sides[2][4] = {{0, 0, 2, 2}, {1, 3, 3, 1}};
    for (int32_t axis = 0; axis < 2; axis++) {
        for (int32_t i = 0, before = 0; i < 4 * contours; i++) {
            int32_t own = glyphs[id].boxes[i / 4][sides[axis][i % 4]] * HALF_CELL;
            PUT_WORDS(body, own - before);
            before = own;
        }
    }
}

static void put_axis(Tables *tables)
{
    FontBytes *body = &tables->body;
    PUT_WORDS(body, 1, 0, 16, 2, 1, 20, 3, 8);
    append(body, "wght", 4);
    PUT_WORDS(body, 100, 0, 100, 0, 700, 0, 0, 256);
    for (int32_t i = 0; i < 3; i++)
        PUT_WORDS(body, 256 + i, 0, 100 + 300 * i, 0);
    end_table(tables, "fvar");
}

/* At the heaviest weight, I's right side and its advance move by two cells. */
static void put_variations(Tables *tables)
{
    FontBytes *body = &tables->body;
    const int32_t start = 20 + 2 * (BLOCK_GLYPHS + 1);
    const int32_t delta = 2 * BLOCK_CELL;
    PUT_WORDS(body, 1, 0, 1, 0, 0, start, BLOCK_GLYPHS, 0, 0, start);
    for (int32_t id = 0; id <= BLOCK_GLYPHS; id++)
        PUT_WORDS(body, id > BLOCK_I ? 15 : 0);
    PUT_WORDS(body, 1, 10, 19, 0xa000, 0x4000);
    PUT_WORDS(body, 0x47, 0, 0, delta, delta, 0, delta, 0, 0, 0x8700);
    end_table(tables, "gvar");
}

static void put_names(Tables *tables)
{
    FontBytes *body = &tables->body;
    PUT_WORDS(body, 0, 3, 42);
    PUT_WORDS(body, 3, 1, 0x409, 256, 8, 0, 3, 1, 0x409, 257, 14, 8, 3, 1, 0x409, 258, 8, 22);
    for (const char *letter = "ThinRegularBold"; *letter; letter++)
        PUT_WORDS(body, *letter);
    end_table(tables, "name");
}

static void put_outlines(Tables *tables, bool is_variable)
{
    FontBytes *body = &tables->body;
    PUT_WORDS(body, 0, 1, 3, 10, 0, 12, 12, 0); /* Format 12. */
    PUT_LONGS(body, 16 + 12 * (BLOCK_GLYPHS - 1), 0, BLOCK_GLYPHS - 1);
    for (int32_t id = 1; id < BLOCK_GLYPHS; id++)
        PUT_LONGS(body, glyphs[id].code, glyphs[id].code, id);
    end_table(tables, "cmap");
    if (is_variable)
        put_axis(tables);
    int32_t offsets[BLOCK_GLYPHS + 1] = {0}; /* The offsets are in words. */
    for (int32_t id = 0; id < BLOCK_GLYPHS; id++) {
        if (glyphs[id].contours > 0)
            put_glyph(body, id);
        offsets[id + 1] = (body->size - tables->start) / 2;
    }
    end_table(tables, "glyf");
    if (is_variable)
        put_variations(tables);
    PUT_WORDS(body, 1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, BLOCK_EM, 0, 0, 0, 0, 0, 0, 0, 0);
    PUT_WORDS(body, 0, -BLOCK_CELL, BLOCK_EM, 3 * BLOCK_CELL, 0, 4, 2, 0, 0);
    end_table(tables, "head");
    PUT_WORDS(body, 1, 0, 3 * BLOCK_CELL, -BLOCK_CELL, 0, BLOCK_EM, 0, 0, BLOCK_EM);
    PUT_WORDS(body, 1, 0, 0, 0, 0, 0, 0, 0, BLOCK_GLYPHS);
    end_table(tables, "hhea");
    for (int32_t id = 0; id < BLOCK_GLYPHS; id++)
        PUT_WORDS(body, glyphs[id].advance * HALF_CELL, 0);
    end_table(tables, "hmtx");
    PUT_WORDS(body, 0, 1, 0, 20, 1, 1, 6, 0, 0, BLOCK_I, BLOCK_M, -BLOCK_CELL);
    end_table(tables, "kern");
    font_put(body, 2, offsets, COUNT_OF(offsets));
    end_table(tables, "loca");
    PUT_WORDS(body, 1, 0, BLOCK_GLYPHS, 8, 2, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0);
    end_table(tables, "maxp");
    if (is_variable)
        put_names(tables);
}

/* A WOFF may hold its tables uncompressed. No reader here looks at checksums. */
static FontBytes wrap_plainly(const Tables *tables, bool is_woff)
{
    FontBytes file = {0};
    int32_t count = tables->count;
    int32_t start = is_woff ? 44 + 20 * count : 12 + 16 * count;
    if (is_woff) {
        append(&file, "wOFF", 4);
        PUT_LONGS(&file, 0x10000, start + tables->body.size, count << 16,
                  12 + 16 * count + tables->body.size, 0, 0, 0, 0, 0, 0);
    } else {
        PUT_WORDS(&file, 1, 0, count, 128, 3, 16 * count - 128);
    }
    for (int32_t i = 0; i < count; i++) {
        int32_t length = tables->entries[i].length;
        append(&file, tables->entries[i].tag, 4);
        if (is_woff)
            PUT_LONGS(&file, start + tables->entries[i].start, length, length, 0);
        else
            PUT_LONGS(&file, 0, start + tables->entries[i].start, length);
    }
    append(&file, tables->body.bytes, tables->body.size);
    return file;
}

/* The tables are not transformed, and are one uncompressed block of a Brotli stream. */
static FontBytes wrap_as_woff2(const Tables *tables)
{
    FontBytes rest = {0};
    int32_t total = 0;
    for (int32_t i = 0; i < tables->count; i++) {
        const char *tag = tables->entries[i].tag;
        int32_t length = tables->entries[i].length;
        PUT_BYTES(&rest, strcmp(tag, "glyf") == 0 || strcmp(tag, "loca") == 0 ? 0xff : 0x3f);
        append(&rest, tag, 4);
        if (length >= 128)
            PUT_BYTES(&rest, 0x80 | length >> 7);
        PUT_BYTES(&rest, length & 0x7f);
        total += length;
    }
    int32_t block = 16 * (total - 1) + (1 << 20);
    PUT_BYTES(&rest, block, block >> 8, block >> 16);
    for (int32_t i = 0; i < tables->count; i++)
        append(&rest, tables->body.bytes + tables->entries[i].start, tables->entries[i].length);
    PUT_BYTES(&rest, 3);
    pad(&rest);
    FontBytes file = {"wOF2", 4};
    PUT_LONGS(&file, 0x10000, 48 + rest.size, tables->count << 16,
              12 + 16 * tables->count + tables->body.size, total + 4, 0, 0, 0, 0, 0, 0);
    append(&file, rest.bytes, rest.size);
    return file;
}

FontBytes block_font_file(BlockFont font)
{
    Tables tables = {.left_out = font.left_out};
    if (font.has_bitmap)
        put_bitmap(&tables);
    if (font.colors) {
        append(&tables.body, font.colors->bytes, font.colors->size);
        end_table(&tables, "COLR");
        PUT_WORDS(&tables.body, 0, 3, 1, 3, 0, 14, 0);
        PUT_BYTES(&tables.body, 0, 0, 255, 255, 0, 255, 0, 255, 255, 0, 0, 255);
        end_table(&tables, "CPAL");
    }
    put_outlines(&tables, font.is_variable);
    return font.wrapper == WRAPPER_WOFF2 ? wrap_as_woff2(&tables)
                                         : wrap_plainly(&tables, font.wrapper == WRAPPER_WOFF);
}

dip_font block_font(dip_renderer *renderer, BlockFont font, const dip_font_desc *desc)
{
    FontBytes file = block_font_file(font);
    return (dip_font){
        must_exist(renderer, dip_font_decode(renderer, file.bytes, (size_t)file.size, desc).id)};
}

FontBytes plain_color_table(void)
{
    FontBytes table = {0};
    PUT_WORDS(&table, 0, 1, 0, 14, 0, 20, 2, BLOCK_SMILE, 0, 2);
    PUT_WORDS(&table, BLOCK_M, PALETTE_RED, BLOCK_I, PALETTE_TEXT);
    return table;
}

FontBytes painted_color_table(int32_t layers)
{
    FontBytes table = {0};
    PUT_WORDS(&table, 1, 0, 0, 0, 0, 0, 0);
    PUT_LONGS(&table, 34, 44, 0, 0, 0, 1);
    PUT_WORDS(&table, BLOCK_SMILE);
    PUT_LONGS(&table, 14 + 4 * layers, layers);
    for (int32_t i = 0; i < layers; i++)
        PUT_LONGS(&table, 4 + 4 * layers);
    return table;
}

FontBytes shaded_color_table(void)
{
    FontBytes table = painted_color_table(0);
    PUT_WORDS(&table, 26 << 8, 10, 0x0800, 2 * BLOCK_CELL, BLOCK_CELL);
    PUT_WORDS(&table, 10 << 8, 6, BLOCK_W, 4 << 8, 16, 0, 0, BLOCK_EM, 0, 0, BLOCK_EM);
    PUT_BYTES(&table, 0);
    PUT_WORDS(&table, 2, 0, PALETTE_RED, 0x4000, 0x4000, PALETTE_BLUE, 0x4000);
    return table;
}
