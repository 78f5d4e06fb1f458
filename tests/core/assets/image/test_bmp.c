/* The versions of BMP's header, and its run-length encodings. */
#include "core/assets/image/texels.h"

/* The palette is these four colours. */
#define K RGBA(0, 0, 0, 255)
#define R RGBA(255, 0, 0, 255)
#define G RGBA(0, 255, 0, 255)
#define B RGBA(0, 0, 255, 255)

typedef struct BmpFile {
    uint32_t header_size;
    int32_t height; /* The width is four. */
    uint32_t depth, compression;
    uint32_t masks[4];
    uint32_t gap; /* Bytes between the palette and the pixels. */
    uint8_t data[20];
} BmpFile;

static const struct {
    BmpFile file;
    Pixel expected[8];
} good[] = {
    /* RLE8: a run, and pixels one by one with their padding. The bottom row is first. */
    {{40, 2, 8, 1, .data = {4, 1, 0, 0, 0, 3, 2, 3, 1, 0, 1, 2, 0, 1}}, {G, B, R, G, R, R, R, R}},
    /* RLE8: what a jump or an early end skips is transparent. */
    {{40, 2, 8, 1, .data = {1, 1, 0, 2, 1, 1, 1, 3, 0, 1}}, {0, 0, B, 0, R, 0, 0, 0}},
    {{40, -2, 8, 1, .data = {4, 1, 0, 0, 4, 2, 0, 1}}, {R, R, R, R, G, G, G, G}},
    /* RLE4: a run alternates two colours, and may cover the row's padding. */
    {{40, 2, 4, 2, .data = {8, 0x12, 0, 0, 0, 3, 0x32, 0x10, 1, 0x30, 0, 1}},
     {B, G, R, B, R, G, R, G}},
    /* OS/2's headers, and an index past the palette. */
    {{12, 1, 8, .data = {3, 2, 1, 200}}, {B, G, R, K}},
    {{16, 1, 4, .data = {0x32, 0x10}}, {B, G, R, K}},
    {{64, 1, 1, .data = {0x50}}, {K, R, K, R}},
    /* A gap before the pixels. */
    {{40, 1, 24, .gap = 1100, .data = {255, 0, 0, 0, 255, 0, 0, 0, 255}}, {B, G, R, K}},
    {{124, 1, 8, .gap = 1100, .data = {3, 2, 1, 0}}, {B, G, R, K}},
    /* Masks after the header and within it, with alpha and without, and of ten bits. */
    {{40, 1, 16, 3, {0xf800, 0x7e0, 0x1f}, .data = {0, 0xf8, 0xe0, 7, 0x1f}}, {R, G, B, K}},
    {{56, 1, 16, 3, {0xf, 0xf0, 0xf00, 0xf000}, .data = {0xf, 0xf0, 0xf0, 0xf0, 0xff, 0xf}},
     {R, G, 0, 0}},
    {{40, 1, 16, 6, {0xf, 0xf0, 0xf00, 0xf000}, .data = {0xf, 0xf0}}, {R, 0, 0, 0}},
    {{52, 1, 32, 3, {0x3ff, 0xffc00, 0x3ff00000}, .data = {0xff, 3, 0, 0, 0, 0, 0, 0x20}},
     {R, RGBA(0, 0, 128, 255), K, K}},
};

static const struct {
    BmpFile file;
    const char *cause;
} bad[] = {
    {{40, 1, 8, 1, .data = {5, 1, 0, 1}}, "a run goes past the end of its row"},
    {{40, 1, 8, 1, .data = {0, 2, 200, 0, 1, 1}}, "a run goes past the end of its row"},
    {{40, 1, 8, 1, .data = {0, 200}}, "truncated"},
    {{40, 1, 8, .compression = 2}, "8 bits a pixel and compression 2 is not supported"},
    {{40, 1, .depth = 64}, "64 bits a pixel"},
    {{66, 1, .depth = 8}, "no known size"},
};

static uint8_t bytes[2048];

static void put(size_t at, uint32_t value)
{
    memcpy(bytes + at, &value, sizeof value);
}

static dip_image_file encode(const BmpFile *file)
{
    bool is_os2 = file->header_size == 12;
    size_t size = 14 + file->header_size;
    memset(bytes, 0, sizeof bytes);
    put(0, 'B' | 'M' << 8);
    put(14, file->header_size);
    put(18, 4);
    put(is_os2 ? 20 : 22, (uint32_t)file->height);
    put(is_os2 ? 22 : 26, 1 | file->depth << 16);
    put(30, file->compression);
    for (size_t i = 0; i < 4 && file->masks[i]; i++) {
        put(54 + 4 * i, file->masks[i]);
        size = size > 58 + 4 * i ? size : 58 + 4 * i;
    }
    for (int i = 0; i < 4 && file->depth <= 8; i++, size += is_os2 ? 3 : 4)
        put(size, i ? 0xff0000U >> 8 * (i - 1) : 0);
    size += file->gap;
    put(10, (uint32_t)size);
    memcpy(bytes + size, file->data, sizeof file->data);
    return (dip_image_file){.bytes = bytes, .size = size + sizeof file->data};
}

START_TEST(each_kind_gives_the_right_pixels)
{
    Heap heap = {0};
    dip_renderer *renderer = renderer_on(&heap);
    const Pixmap *texels = import_texels(renderer, encode(&good[_i].file));
    assert_size(texels, 4, abs(good[_i].file.height));
    for (int i = 0; i < 4 * texels->size.height; i++)
        assert_texel(texels, i % 4, i / 4, good[_i].expected[i], 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_bad_file_is_refused_with_its_cause)
{
    Heap heap = {0};
    dip_renderer *renderer = renderer_on(&heap);
    dip_image_file file = encode(&bad[_i].file);
    ck_assert_uint_eq(dip_texture_import(renderer, &file).id, 0);
    assert_last_error(renderer, DIP_ERROR_FORMAT, bad[_i].cause);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_kind_gives_the_right_pixels, 0, (int)COUNT_OF(good));
    tcase_add_loop_test(tests, a_bad_file_is_refused_with_its_cause, 0, (int)COUNT_OF(bad));
}
