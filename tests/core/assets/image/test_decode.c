/* Textures from image files, good and bad. It runs with the libraries, and again with stb alone. */
#include "core/assets/images.h"
#include "core/base/memory.h"
#include "support/scratch.h"

#include <unistd.h>

/* These are the sizes with which fixtures/make draws. */
enum {
    WIDTH = 34,
    HEIGHT = 32,
    MIDDLE = 16
};

enum {
    JPEG_COMMENT = 0xfe /* A segment that is given this marker is skipped. */
};

typedef struct Fixture {
    const char *path;
    bool translucent; /* The picture's last quarter is translucent. */
    bool lossy;
    size_t padding; /* Bytes at the end that hold no pixel. */
} Fixture;

static const Fixture fixtures[] = {
    {FIXTURES "rgba.png", .translucent = true},
    {FIXTURES "interlaced16.png", .translucent = true},
    {FIXTURES "palette.png", .padding = 0},
    {FIXTURES "baseline.jpg", .lossy = true},
    {FIXTURES "progressive.jpg", .lossy = true},
    {FIXTURES "turned.jpg", .lossy = true},
    {FIXTURES "rgb.bmp", .padding = 2},
    {FIXTURES "palette.bmp", .padding = 3},
    {FIXTURES "rgba.bmp", .translucent = true},
    {FIXTURES "runs.bmp", .padding = 2},
    {FIXTURES "os2.bmp", .padding = 3},
    {FIXTURES "plain.gif", .padding = 1},
    {FIXTURES "interlaced.gif", .padding = 1},
#if TESTS_HAVE_CODECS
    {FIXTURES "lossless.webp", .translucent = true},
    {FIXTURES "lossy.webp", .lossy = true},
    {FIXTURES "swapped_primaries.png", .lossy = true},
#endif
};

static Heap heap;
static dip_renderer *renderer;
static uint8_t bytes[32768];

static void start(void)
{
    heap = (Heap){0};
    renderer = renderer_on(&heap);
}

static void finish(void)
{
    dip_renderer_destroy(renderer);
    ck_assert_uint_eq(heap.live_blocks, 0);
}

static void assert_quarters(const Fixture *fixture)
{
    dip_color quarters[] = {
        {200, 30, 40, 255}, {30, 180, 60, 255}, {40, 60, 220, 255}, {250, 100, 20, 255}};
    if (fixture->translucent)
        quarters[3] = (dip_color){125, 50, 10, 128};
    dip_color pixels[WIDTH * HEIGHT] = {0};
    dip_size size = draw_file(fixture->path, pixels, COUNT_OF(pixels));
    ck_assert(size.width == WIDTH && size.height == HEIGHT);

    int tolerance = fixture->lossy ? 2 : 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH;
        int y = i / WIDTH;
        /* JPEG stores colour at half size, which mixes the pixels on each side of an edge. */
        if (fixture->lossy && (x == MIDDLE - 1 || x == MIDDLE || y == MIDDLE - 1 || y == MIDDLE))
            continue;
        dip_color expected = quarters[(x >= MIDDLE) + 2 * (y >= MIDDLE)];
        dip_color got = pixels[i];
        ck_assert_msg(
            abs(got.r - expected.r) <= tolerance && abs(got.g - expected.g) <= tolerance &&
                abs(got.b - expected.b) <= tolerance && got.a == expected.a,
            "%s: (%d, %d) is %d %d %d %d", fixture->path, x, y, got.r, got.g, got.b, got.a);
    }
}

static void assert_refused(const char *path, dip_result code, const char *cause)
{
    size_t blocks = heap.live_blocks;
    ck_assert_uint_eq(dip_texture_load(renderer, path).id, 0);
    assert_last_error(renderer, code, path);
    assert_last_error(renderer, code, cause);
    ck_assert_uint_eq(heap.live_blocks, blocks);
}

static void put_little_endian(uint8_t *place, int32_t value)
{
    memcpy(place, &value, sizeof value);
}

static size_t last_marker(uint8_t marker, size_t jpeg_size)
{
    size_t place = jpeg_size - 2;
    while (place > 0 && (bytes[place] != 0xff || bytes[place + 1] != marker))
        place--;
    return place;
}

START_TEST(each_format_gives_the_right_pixels)
{
    assert_quarters(&fixtures[_i]);
}
END_TEST

START_TEST(the_contents_tell_the_format_whatever_the_name_or_what_follows)
{
    size_t size = read_whole_file(fixtures[_i].path, bytes, sizeof bytes);
    memset(bytes + size, '\n', 300);
    Fixture copy = fixtures[_i];
    copy.path = "Größe 1.GIF";
    write_scratch_file(copy.path, bytes, size + 300);
    assert_quarters(&copy);
}
END_TEST

START_TEST(an_image_cut_at_any_byte_is_truncated)
{
    size_t size = read_whole_file(fixtures[_i].path, bytes, sizeof bytes) - fixtures[_i].padding;
    size_t blocks = heap.live_blocks;
    for (size_t length = 4; length < size; length++) {
        ck_assert_msg(!dip_texture_decode(renderer, bytes, length).id, "%zu bytes load", length);
        assert_last_error(renderer, DIP_ERROR_FORMAT, "dip_texture_decode: the image is truncated");
    }
    ck_assert_uint_eq(heap.live_blocks, blocks);
    ck_assert_int_eq(
        dip_texture_get_size(renderer, dip_texture_decode(renderer, bytes, size)).width, WIDTH);

    write_scratch_file("half", bytes, size / 2);
    assert_refused("half", DIP_ERROR_FORMAT, "truncated");
}
END_TEST

START_TEST(running_out_of_memory_at_any_point_is_an_error)
{
    size_t request = 1;
    for (;; request++) {
        heap.fails_in = request;
        if (dip_texture_load(renderer, fixtures[_i].path).id)
            break;
        assert_last_error(renderer, DIP_ERROR_MEMORY, "out of memory");
    }
    ck_assert_msg(heap.fails_in > 0, "request %zu failed unnoticed", request);
    heap.fails_in = 0;
}
END_TEST

START_TEST(what_is_no_image_is_named_with_its_cause)
{
    assert_refused("absent.png", DIP_ERROR_FILE, "No such file");
    assert_refused(FIXTURES, DIP_ERROR_FILE, "it is a directory");
    write_scratch_file("empty.png", "", 0);
    assert_refused("empty.png", DIP_ERROR_FORMAT, "empty");
    write_scratch_file("page.png", "<html>", 6);
    assert_refused("page.png", DIP_ERROR_FORMAT, "an HTML page");
    write_scratch_file("notes.png", "notes", 5);
    assert_refused("notes.png", DIP_ERROR_FORMAT, "not a PNG, JPEG, WebP, GIF or BMP image");
}
END_TEST

#define START(text) text, sizeof(text) - 1

static const struct {
    const char *start;
    size_t size;
    const char *name;
} foreign_files[] = {
    {START("\0\0\0\x1c"
           "ftypavif"),
     "is AVIF"},
    {START("\0\0\0\x18"
           "ftypheic"),
     "is HEIC"},
    {START("II*\0\x08\0\0\0"), "is TIFF"},
    {START("MM\0*\0\0\0\x08"), "is TIFF"},
    {START("\xef\xbb\xbf<?xml version='1.0'?>\r\n<!-- Art -->\r\n<svg>"), "is SVG"},
    {START("8BPS\0\1"), "PSD"},
    {START("\xff\x0a\xfa"), "JPEG XL"},
    {START("\0\0\0\x0cJXL \r\n\x87\n"), "JPEG XL"},
    {START("qoif\0\0\0\1"), "QOI"},
    {START("\xabKTX 20\xbb"), "KTX"},
    {START("DDS |\0\0\0"), "DDS"},
    {START("\0\0\1\0\1\0\x10\x10"), "ICO"},
    {START("\0\0\2\0\0\0\0\0\0\0\0\0"), "TGA"},
    {START("\x80\1\0\0\xe0\xa5\1\0"), "Aseprite"},
    {START("\x89PNG\r\n\x1a\n\0\0\0\4CgBI"), "CgBI"},
    {START("version https://git-lfs.github.com/spec/v1\noid sha256:"), "Git LFS pointer"},
    {START("RIFF\x24\0\0\0WAVEfmt "), "this is not a PNG"},
};

START_TEST(a_format_that_is_not_read_is_named)
{
    write_scratch_file("art.png", foreign_files[_i].start, foreign_files[_i].size);
    assert_refused("art.png", DIP_ERROR_FORMAT, foreign_files[_i].name);
}
END_TEST

START_TEST(webp_needs_its_library)
{
    assert_refused(FIXTURES "lossless.webp", DIP_ERROR_UNSUPPORTED, "DIPTYCH_IMAGE_CODECS=OFF");
}
END_TEST

/* Each file's first frame is the bottom right quarter alone, and the second is white all over. */
START_TEST(an_animation_gives_its_first_frame_on_a_transparent_canvas)
{
    dip_color pixels[WIDTH * HEIGHT] = {0};
    dip_size size = draw_file(_i ? FIXTURES "animated.webp" : FIXTURES "animated.gif", pixels,
                              COUNT_OF(pixels));
    ck_assert(size.width == WIDTH && size.height == HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        bool is_covered = i % WIDTH >= MIDDLE && i / WIDTH >= MIDDLE;
        dip_color expected = is_covered ? (dip_color){250, 100, 20, 255} : (dip_color){0};
        ck_assert_mem_eq(&pixels[i], &expected, sizeof expected);
    }
}
END_TEST

START_TEST(a_damaged_huffman_table_is_refused)
{
    size_t size = read_whole_file(FIXTURES "progressive.jpg", bytes, sizeof bytes);
    memset(bytes + last_marker(0xc4, size) + 19, 255, 2);
    write_scratch_file("damaged.jpg", bytes, size);
    assert_refused("damaged.jpg", DIP_ERROR_FORMAT, "a Huffman table is too long");
}
END_TEST

START_TEST(a_jpeg_that_lacks_a_part_is_refused)
{
    static const struct {
        uint8_t marker;
        const char *cause;
    } parts[] = {{0xc4, "no Huffman table"}, {0xdb, "no quantisation table"}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        size_t size = read_whole_file(FIXTURES "baseline.jpg", bytes, sizeof bytes);
        for (size_t place; (place = last_marker(parts[i].marker, size)) > 0;)
            bytes[place + 1] = JPEG_COMMENT;
        write_scratch_file("partial.jpg", bytes, size);
        assert_refused("partial.jpg", DIP_ERROR_FORMAT, parts[i].cause);
    }
    size_t scan = last_marker(0xda, read_whole_file(FIXTURES "baseline.jpg", bytes, sizeof bytes));
    bytes[scan + 1] = 0xd9;
    write_scratch_file("partial.jpg", bytes, scan + 2);
    assert_refused("partial.jpg", DIP_ERROR_FORMAT, "no pixel data");
}
END_TEST

/* Either decoder would make wrong colours of such a file, and report nothing. */
START_TEST(a_jpeg_that_lacks_any_one_table_is_refused)
{
    size_t size = read_whole_file(FIXTURES "baseline.jpg", bytes, sizeof bytes);
    int tables = 0;
    for (size_t place = 0; place < last_marker(0xda, size); place++) {
        uint8_t marker = bytes[place + 1];
        if (bytes[place] != 0xff || (marker != 0xc4 && marker != 0xdb))
            continue;
        bytes[place + 1] = JPEG_COMMENT;
        write_scratch_file("partial.jpg", bytes, size);
        assert_refused("partial.jpg", DIP_ERROR_FORMAT,
                       marker == 0xc4 ? "no Huffman table" : "no quantisation table");
        bytes[place + 1] = marker;
        tables++;
    }
    ck_assert_int_eq(tables, 6);
}
END_TEST

START_TEST(a_jpeg_may_have_stray_bytes_between_its_segments)
{
    size_t size = read_whole_file(FIXTURES "baseline.jpg", bytes, sizeof bytes);
    size_t place = last_marker(0xdb, size);
    memmove(bytes + place + 3, bytes + place, size - place);
    memcpy(bytes + place, (uint8_t[]){0, 0, 0xff}, 3);
    write_scratch_file("stray.jpg", bytes, size + 3);
    assert_quarters(&(Fixture){.path = "stray.jpg", .lossy = true});
}
END_TEST

START_TEST(a_jpeg_whose_scan_stops_early_is_refused)
{
    size_t size = read_whole_file(FIXTURES "baseline.jpg", bytes, sizeof bytes);
    memcpy(bytes + size - 20, (uint8_t[]){0xff, 0xd9}, 2);
    write_scratch_file("short.jpg", bytes, size - 18);
    assert_refused("short.jpg", DIP_ERROR_FORMAT, "premature end");
}
END_TEST

START_TEST(a_jpeg_cannot_have_scans_without_end)
{
    size_t size = read_whole_file(FIXTURES "progressive.jpg", bytes, sizeof bytes);
    size_t scan = last_marker(0xda, size);
    size_t length = size - 2 - scan;
    for (int i = 0; i < 500; i++, size += length)
        memmove(bytes + scan + length, bytes + scan, size - scan);
    write_scratch_file("endless.jpg", bytes, size);
    assert_refused("endless.jpg", DIP_ERROR_LIMIT, "at most 500 scans");
}
END_TEST

/* Gives a PNG another size, with the checksum to match. */
static void resize_png(uint32_t width, uint32_t height)
{
    uint32_t words[] = {__builtin_bswap32(width), __builtin_bswap32(height)};
    memcpy(bytes + 16, words, sizeof words);
    uint32_t crc = UINT32_MAX;
    for (size_t bit = 0; bit < 17 * 8; bit++)
        crc = crc >> 1 ^ ((crc ^ bytes[12 + bit / 8] >> bit % 8) & 1 ? 0xedb88320U : 0);
    crc = __builtin_bswap32(~crc);
    memcpy(bytes + 29, &crc, sizeof crc);
}

static uint8_t *chunk_data(const char *type, size_t png_size)
{
    size_t place = 0;
    while (place + 4 < png_size && memcmp(bytes + place, type, 4) != 0)
        place++;
    ck_assert_uint_lt(place + 4, png_size);
    return bytes + place + 4;
}

START_TEST(a_png_with_a_flipped_bit_is_refused_or_has_the_right_pixels)
{
    size_t size = read_whole_file(FIXTURES "palette.png", bytes, sizeof bytes);
    for (size_t place = 0; place < size; place++) {
        bytes[place] ^= 0x10;
        if (dip_texture_decode(renderer, bytes, size).id) {
            write_scratch_file("flipped.png", bytes, size);
            assert_quarters(&(Fixture){.path = "flipped.png"});
        }
        bytes[place] ^= 0x10;
    }
    *chunk_data("PLTE", size) ^= 0x10;
    write_scratch_file("flipped.png", bytes, size);
    assert_refused("flipped.png", DIP_ERROR_FORMAT, "its PLTE chunk fails its checksum");
}
END_TEST

START_TEST(a_png_whose_transparency_is_damaged_is_refused)
{
    size_t size = read_whole_file(FIXTURES "keyed.png", bytes, sizeof bytes);
    ck_assert(dip_texture_decode(renderer, bytes, size).id);
    *chunk_data("tRNS", size) ^= 0x10;
    write_scratch_file("flipped.png", bytes, size);
    assert_refused("flipped.png", DIP_ERROR_FORMAT, "its tRNS chunk fails its checksum");
}
END_TEST

START_TEST(a_png_may_begin_its_data_with_empty_chunks)
{
    static const uint8_t empty[] = {0, 0, 0, 0, 'I', 'D', 'A', 'T', 0x35, 0xaf, 0x06, 0x1e};
    size_t size = read_whole_file(FIXTURES "palette.png", bytes, sizeof bytes);
    uint8_t *first = chunk_data("IDAT", size) - 8;
    for (int i = 0; i < 20; i++, size += sizeof empty) {
        memmove(first + sizeof empty, first, size - (size_t)(first - bytes));
        memcpy(first, empty, sizeof empty);
    }
    write_scratch_file("empty.png", bytes, size);
    assert_quarters(&(Fixture){.path = "empty.png"});
    write_scratch_file("cut.png", bytes, (size_t)(first - bytes) + 10);
    assert_refused("cut.png", DIP_ERROR_FORMAT, "truncated");
}
END_TEST

static const struct {
    int32_t width, height;
    dip_result code;
    const char *cause;
} sizes[] = {
    {16385, 2, DIP_ERROR_LIMIT, "the image is 16385x2; a side may be at most 16384"},
    {9000, -20000, DIP_ERROR_LIMIT, "9000x20000"},
    {INT32_MAX, INT32_MIN, DIP_ERROR_LIMIT, "2147483647x2147483648"},
    {0, 5, DIP_ERROR_FORMAT, "no pixels"},
};

START_TEST(a_bad_size_is_refused_from_the_header)
{
    size_t size = read_whole_file(FIXTURES "rgb.bmp", bytes, sizeof bytes);
    put_little_endian(bytes + 18, sizes[_i].width);
    put_little_endian(bytes + 22, sizes[_i].height);
    write_scratch_file("huge.bmp", bytes, size);
    heap.largest_request = 0;
    assert_refused("huge.bmp", sizes[_i].code, sizes[_i].cause);
    ck_assert_uint_lt(heap.largest_request, 50000);
}
END_TEST

START_TEST(an_oversized_png_or_jpeg_is_refused_from_the_header)
{
    heap.largest_request = 0;
    size_t size = read_whole_file(FIXTURES "rgba.png", bytes, sizeof bytes);
    resize_png(32802, 32);
    write_scratch_file("wide.png", bytes, size);
    assert_refused("wide.png", DIP_ERROR_LIMIT, "32802x32");
    resize_png(32802, 32800);
    write_scratch_file("vast.png", bytes, size);
    assert_refused("vast.png", DIP_ERROR_LIMIT, "at most 16384");

    size = read_whole_file(FIXTURES "baseline.jpg", bytes, sizeof bytes);
    bytes[last_marker(0xc0, size) + 5] = 0x80;
    write_scratch_file("tall.jpg", bytes, size);
    assert_refused("tall.jpg", DIP_ERROR_LIMIT, "34x32800");
    ck_assert_uint_lt(heap.largest_request, 50000);
}
END_TEST

START_TEST(the_longest_side_loads)
{
    static const dip_color row[DIP_MAX_SIZE];
    ck_assert_int_eq(dip_save_png(renderer, "row.png", (dip_size){DIP_MAX_SIZE, 1}, row), DIP_OK);
    ck_assert_int_eq(dip_texture_get_size(renderer, dip_texture_load(renderer, "row.png")).width,
                     DIP_MAX_SIZE);
}
END_TEST

START_TEST(a_small_png_cannot_unpack_without_end)
{
    static const dip_color blank[512 * 512];
    ck_assert_int_eq(dip_save_png(renderer, "blank.png", (dip_size){512, 512}, blank), DIP_OK);
    size_t size = read_whole_file("blank.png", bytes, sizeof bytes);
    resize_png(1, 1);
    write_scratch_file("one.png", bytes, size);
    heap.largest_request = 0;
    if (TESTS_HAVE_CODECS) /* libpng passes over the surplus. */
        ck_assert(dip_texture_load(renderer, "one.png").id);
    else
        assert_refused("one.png", DIP_ERROR_FORMAT, "more data than pixels");
    ck_assert_uint_lt(heap.largest_request, sizeof blank / 4);
}
END_TEST

START_TEST(an_oversized_file_is_refused_unread)
{
    write_scratch_file("film.png", "", 0);
    ck_assert_int_eq(truncate("film.png", DIP_MAX_IMAGE_BYTES + 1), 0);
    heap.largest_request = 0;
    assert_refused("film.png", DIP_ERROR_LIMIT, "the limit is 1073741824");
    ck_assert_uint_eq(heap.largest_request, 0);
    ck_assert_uint_eq(dip_texture_decode(renderer, bytes, SIZE_MAX).id, 0);
    assert_last_error(renderer, DIP_ERROR_LIMIT, "dip_texture_decode");
}
END_TEST

START_TEST(null_pointers_are_named)
{
    ck_assert_uint_eq(dip_texture_load(renderer, NULL).id, 0);
    assert_last_error(renderer, DIP_ERROR_ARGUMENT, "path is NULL");
    ck_assert_uint_eq(dip_texture_decode(renderer, NULL, 1).id, 0);
    assert_last_error(renderer, DIP_ERROR_ARGUMENT, "bytes is NULL");
    ck_assert_uint_eq(dip_texture_load(NULL, fixtures[0].path).id, 0);
    ck_assert_uint_eq(dip_texture_decode(NULL, bytes, 1).id, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    const int count = (int)COUNT_OF(fixtures);
    use_scratch_folder(tests);
    tcase_add_checked_fixture(tests, start, finish);
    tcase_add_loop_test(tests, each_format_gives_the_right_pixels, 0, count);
    tcase_add_loop_test(tests, the_contents_tell_the_format_whatever_the_name_or_what_follows, 0,
                        count);
    tcase_add_loop_test(tests, an_image_cut_at_any_byte_is_truncated, 0, count);
    tcase_add_loop_test(tests, running_out_of_memory_at_any_point_is_an_error, 0, count);
    tcase_add_test(tests, what_is_no_image_is_named_with_its_cause);
    tcase_add_loop_test(tests, a_format_that_is_not_read_is_named, 0, (int)COUNT_OF(foreign_files));
    tcase_add_loop_test(tests, an_animation_gives_its_first_frame_on_a_transparent_canvas, 0,
                        TESTS_HAVE_CODECS ? 2 : 1);
    tcase_add_test(tests, a_png_whose_transparency_is_damaged_is_refused);
    tcase_add_test(tests, a_png_with_a_flipped_bit_is_refused_or_has_the_right_pixels);
    tcase_add_test(tests, a_png_may_begin_its_data_with_empty_chunks);
    tcase_add_test(tests, a_damaged_huffman_table_is_refused);
    tcase_add_test(tests, a_jpeg_that_lacks_a_part_is_refused);
    tcase_add_test(tests, a_jpeg_that_lacks_any_one_table_is_refused);
    tcase_add_test(tests, a_jpeg_cannot_have_scans_without_end);
    tcase_add_test(tests, a_jpeg_may_have_stray_bytes_between_its_segments);
    if (TESTS_HAVE_CODECS)
        tcase_add_test(tests, a_jpeg_whose_scan_stops_early_is_refused);
    else
        tcase_add_test(tests, webp_needs_its_library);
    tcase_add_loop_test(tests, a_bad_size_is_refused_from_the_header, 0, (int)COUNT_OF(sizes));
    tcase_add_test(tests, an_oversized_png_or_jpeg_is_refused_from_the_header);
    tcase_add_test(tests, the_longest_side_loads);
    tcase_add_test(tests, a_small_png_cannot_unpack_without_end);
    tcase_add_test(tests, an_oversized_file_is_refused_unread);
    tcase_add_test(tests, null_pointers_are_named);
}
