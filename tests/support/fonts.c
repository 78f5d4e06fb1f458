/* Fonts for tests: one that is made here, and the system's DejaVu. */
#include "support/fonts.h"

#include <stdio.h>
#include <string.h>

enum {
    PAGE_WIDTH = 16,
    PAGE_HEIGHT = 3,
    HEADER_BYTES = 54,
    PAGE_BYTES = HEADER_BYTES + 3 * PAGE_WIDTH * PAGE_HEIGHT
};

static const char description[] = "info face=\"Test\" size=4 smooth=0\n"
                                  "common lineHeight=4 base=3\n"
                                  "page id=0 file=\"page.bmp\"\n"
                                  "char id=32 x=0 y=0 width=0 height=0 xadvance=2\n"
                                  "char id=76 x=0 y=0 width=3 height=3 xadvance=4\n"
                                  "char id=84 x=3 y=0 width=3 height=3 xadvance=4\n"
                                  "char id=79 x=6 y=0 width=3 height=3 xadvance=4\n"
                                  "char id=73 x=9 y=0 width=1 height=3 xadvance=2\n"
                                  "char id=46 x=9 y=0 width=1 height=1 yoffset=2 xadvance=2\n"
                                  "char id=45 x=3 y=0 width=2 height=1 yoffset=1 xadvance=3\n"
                                  "kerning first=76 second=84 amount=-1\n";

/* White on opaque black, as a BMP of 24 bits. */
static void write_page(uint8_t bytes[PAGE_BYTES])
{
    static const char rows[PAGE_HEIGHT][PAGE_WIDTH + 1] = {"W..WWWWWWW......", "W...W.W.WW......",
                                                           "WWW.W.WWWW......"};
    static const uint8_t header[HEADER_BYTES] = {
        'B',      'M',      [10] = HEADER_BYTES, [14] = 40, [18] = PAGE_WIDTH, [22] = PAGE_HEIGHT,
        [26] = 1, [28] = 24};
    memcpy(bytes, header, sizeof header);
    for (int i = 0; i < 3 * PAGE_WIDTH * PAGE_HEIGHT; i++)
        bytes[HEADER_BYTES + i] =
            rows[PAGE_HEIGHT - 1 - i / 3 / PAGE_WIDTH][i / 3 % PAGE_WIDTH] == 'W' ? 255 : 0;
}

static const void *read_file(const char *path, size_t *size, void *page)
{
    bool is_page = strcmp(path, "page.bmp") == 0;
    *size = is_page ? PAGE_BYTES : strlen(description);
    return is_page ? page : description;
}

dip_font pixel_font(dip_renderer *renderer, const dip_font_desc *desc)
{
    uint8_t page[PAGE_BYTES];
    write_page(page);
    ASSERT_OK(renderer,
              dip_set_file_reader(renderer, &(dip_file_reader){.read = read_file, .user = page}));
    dip_font font = {must_exist(renderer, dip_font_load(renderer, "test.fnt", desc).id)};
    ASSERT_OK(renderer, dip_set_file_reader(renderer, NULL));
    return font;
}

dip_font outline_font(dip_renderer *renderer, const char *family, const dip_font_desc *desc)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/DejaVu%s.ttf", DEJAVU_FOLDER, family);
    return (dip_font){must_exist(renderer, dip_font_load(renderer, path, desc).id)};
}
