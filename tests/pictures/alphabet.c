/* Writes one small alphabet in memory, as a BMFont and as a TrueType font. */
#include "pictures/alphabet.h"

#include <stdio.h>

enum {
    GLYPHS = 28,
    COLUMNS = 3,
    ROWS = 5,
    /* This is a multiple of four, so a BMP's rows need no padding. */
    PAGE_WIDTH = GLYPHS * COLUMNS,
    BMP_HEADER_BYTES = 54,
    CELL_UNITS = 128,
    CELL_POINTS = 8,
    TABLES = 8
};

static const char characters[GLYPHS + 1] = " .ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/* An octal digit for each row, from the top. Its high bit is the left cell. */
static const uint16_t patterns[GLYPHS] = {0,      000002, 075755, 075657, 074447, 065556, 074647,
                                          074644, 074557, 055755, 072227, 011157, 055655, 044447,
                                          057755, 075555, 075557, 075744, 075571, 075655, 074717,
                                          072222, 055557, 055552, 055775, 055255, 055722, 071247};

static bool is_lit(int32_t glyph, int32_t x, int32_t y)
{
    return x >= 0 && x < COLUMNS && y >= 0 && y < ROWS &&
           patterns[glyph] >> (COLUMNS * ROWS - 1 - y * COLUMNS - x) & 1;
}

typedef struct BitmapFiles {
    char description[4096];
    uint8_t page[BMP_HEADER_BYTES + 3 * PAGE_WIDTH * ROWS];
} BitmapFiles;

static const void *read_file(const char *path, size_t *size, void *user)
{
    const BitmapFiles *files = user;
    bool is_page = strcmp(path, "page.bmp") == 0;
    *size = is_page ? sizeof files->page : strlen(files->description);
    return is_page ? (const void *)files->page : files->description;
}

dip_font alphabet_bitmap_font(dip_renderer *renderer)
{
    BitmapFiles files = {"info size=6 smooth=0\ncommon lineHeight=7 base=6\n"
                         "page id=0 file=\"page.bmp\"\nkerning first=76 second=84 amount=-1\n",
                         {'B', 'M', [10] = BMP_HEADER_BYTES, [14] = 40, [18] = PAGE_WIDTH,
                          [22] = ROWS, [26] = 1, [28] = 24}};
    for (int32_t glyph = 0; glyph < GLYPHS; glyph++) {
        size_t used = strlen(files.description);
        snprintf(files.description + used, sizeof files.description - used,
                 "char id=%d x=%d y=0 width=3 height=5 yoffset=1 xadvance=4\n", characters[glyph],
                 glyph * COLUMNS);
    }
    for (int32_t i = 0; i < 3 * PAGE_WIDTH * ROWS; i++) {
        int32_t x = i / 3 % PAGE_WIDTH;
        int32_t y = ROWS - 1 - i / 3 / PAGE_WIDTH;
        files.page[BMP_HEADER_BYTES + i] = is_lit(x / COLUMNS, x % COLUMNS, y) ? 255 : 0;
    }
    ASSERT_OK(renderer,
              dip_set_file_reader(renderer, &(dip_file_reader){.read = read_file, .user = &files}));
    dip_font font = {must_exist(renderer, dip_font_load(renderer, "alphabet.fnt", NULL).id)};
    ASSERT_OK(renderer, dip_set_file_reader(renderer, NULL));
    return font;
}

/* A TrueType file, which is written in big-endian words of 16 bits. Its glyph 0 is the missing
 * glyph, so the alphabet's start at 1. */
typedef struct FontFile {
    uint8_t bytes[16384];
    int32_t size;
    int32_t table_count, table_start;
} FontFile;

static void put_at(FontFile *file, int32_t offset, int32_t word)
{
    if (offset + 2 > (int32_t)sizeof file->bytes)
        abort();
    file->bytes[offset] = (uint8_t)((uint32_t)word >> 8);
    file->bytes[offset + 1] = (uint8_t)word;
}

static void put_words(FontFile *file, const int32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++, file->size += 2)
        put_at(file, file->size, words[i]);
}

#define PUT(file, ...)                                                                             \
    put_words(file, (int32_t[]){__VA_ARGS__}, sizeof((int32_t[]){__VA_ARGS__}) / sizeof(int32_t))

/* Enters all that was written since the last table in the directory. Tags must come in order. */
static void end_table(FontFile *file, const char tag[4])
{
    uint32_t sum = 0;
    int32_t length = file->size - file->table_start;
    for (int32_t i = 0; i < length; i++)
        sum += (uint32_t)file->bytes[file->table_start + i] << (24 - 8 * (i % 4));
    int32_t record = 12 + 16 * file->table_count++;
    memcpy(file->bytes + record, tag, 4);
    put_at(file, record + 4, (int32_t)(sum >> 16));
    put_at(file, record + 6, (int32_t)(sum & 0xffff));
    put_at(file, record + 10, file->table_start);
    put_at(file, record + 14, length);
    file->table_start = file->size = (file->size + 3) / 4 * 4;
}

/* Each lit cell is a contour through its corners and the middles of its sides. A corner with no
 * lit neighbour is off the curve, which rounds it. */
static void put_glyph(FontFile *file, int32_t glyph)
{
    static const int32_t around[CELL_POINTS][2] = {{-1, 0}, {-1, -1}, {0, -1}, {1, -1},
                                                   {1, 0},  {1, 1},   {0, 1},  {-1, 1}};
    int32_t points[COLUMNS * ROWS * CELL_POINTS][3] = {{0}}; /* x, y and whether on the curve. */
    int32_t count = 0;
    for (int32_t i = 0; i < COLUMNS * ROWS * CELL_POINTS; i++) {
        int32_t x = i / CELL_POINTS / ROWS;
        int32_t y = i / CELL_POINTS % ROWS;
        int32_t dx = around[i % CELL_POINTS][0];
        int32_t dy = around[i % CELL_POINTS][1];
        if (!is_lit(glyph, x, y))
            continue;
        points[count][0] = (2 * x + 1 + dx) * CELL_UNITS / 2;
        points[count][1] = (2 * (ROWS - y) - 1 - dy) * CELL_UNITS / 2;
        points[count++][2] =
            is_lit(glyph, x + dx, y) || is_lit(glyph, x, y + dy) || is_lit(glyph, x + dx, y + dy);
    }
    if (count == 0)
        return;
    PUT(file, count / CELL_POINTS, 0, 0, COLUMNS * CELL_UNITS, ROWS * CELL_UNITS);
    for (int32_t end = CELL_POINTS; end <= count; end += CELL_POINTS)
        PUT(file, end - 1);
    PUT(file, 0); /* No instructions. */
    for (int32_t i = 0; i < count; i += 2)
        PUT(file, points[i][2] << 8 | points[i + 1][2]);
    for (int32_t axis = 0; axis < 2; axis++) {
        for (int32_t i = 0; i < count; i++)
            PUT(file, points[i][axis] - (i > 0 ? points[i - 1][axis] : 0));
    }
}

static int32_t glyph_id(char character)
{
    return (int32_t)(strchr(characters, character) - characters) + 1;
}

dip_font alphabet_outline_font(dip_renderer *renderer)
{
    FontFile file = {0};
    PUT(&file, 1, 0, TABLES, 16 * TABLES, 3, 0);
    file.table_start = file.size += 16 * TABLES;

    PUT(&file, 0, 1, 3, 10, 0, 12, 12, 0, 0, 16 + 12 * GLYPHS, 0, 0, 0, GLYPHS); /* Format 12. */
    for (int32_t i = 0; i < GLYPHS; i++)
        PUT(&file, 0, characters[i], 0, characters[i], 0, i + 1);
    end_table(&file, "cmap");

    int32_t offsets[GLYPHS + 2] = {0}; /* The offsets are in words. */
    for (int32_t i = 0; i < GLYPHS; i++) {
        put_glyph(&file, i);
        offsets[i + 2] = (file.size - file.table_start) / 2;
    }
    end_table(&file, "glyf");

    PUT(&file, 1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 6 * CELL_UNITS, 0, 0, 0, 0, 0, 0, 0, 0);
    PUT(&file, 0, 0, COLUMNS * CELL_UNITS, ROWS * CELL_UNITS, 0, 6, 2, 0, 0);
    end_table(&file, "head");
    PUT(&file, 1, 0, 6 * CELL_UNITS, -CELL_UNITS, 0, 4 * CELL_UNITS, 0, 0, COLUMNS * CELL_UNITS);
    PUT(&file, 1, 0, 0, 0, 0, 0, 0, 0, GLYPHS + 1);
    end_table(&file, "hhea");
    for (int32_t i = 0; i <= GLYPHS; i++)
        PUT(&file, 4 * CELL_UNITS, 0);
    end_table(&file, "hmtx");
    PUT(&file, 0, 1, 0, 20, 1, 1, 6, 0, 0, glyph_id('L'), glyph_id('T'), -CELL_UNITS);
    end_table(&file, "kern");
    put_words(&file, offsets, GLYPHS + 2);
    end_table(&file, "loca");
    PUT(&file, 1, 0, GLYPHS + 1, COLUMNS * ROWS * CELL_POINTS, COLUMNS * ROWS, 0, 0, 2);
    PUT(&file, 0, 0, 0, 0, 0, 0, 0, 0);
    end_table(&file, "maxp");

    dip_font font = dip_font_decode(renderer, file.bytes, (size_t)file.size, NULL);
    return (dip_font){must_exist(renderer, font.id)};
}
