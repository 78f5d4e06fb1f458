/* Colour glyphs: bitmaps, layers, and the paints of COLR version 1; and corrupt tables of each. */
#include "core/text/text_rig.h"

#include <math.h>

/* Paints, as words. Each that has a child is followed by it. */
#define SOLID(color) 2 << 8 | (color) >> 8, ((color)&255) << 8 | 0x40, 0
#define GLYPH(id) 10 << 8, 6, id
#define HALF 0x2000
#define ONE 0x4000

enum {
    CELL = BLOCK_CELL,
    LARGE = 32 /* The size at which gradients are read. */
};

static dip_text_style colored_style(dip_renderer *renderer, const FontBytes *table)
{
    return (dip_text_style){.font = block_font(renderer, (BlockFont){.colors = table}, NULL),
                            .size = 4};
}

START_TEST(a_bitmap_is_a_fallback_that_takes_only_the_alpha_of_the_text)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 8, 4);
    dip_font emoji = block_font(renderer, (BlockFont){.has_bitmap = true}, NULL);
    /* The first font has the character too, but not in colour. */
    dip_text_style style = {
        .font = block_font(renderer, (BlockFont){0}, &(dip_font_desc){.fallback = emoji}),
        .size = 4,
        .color = &green};
    ASSERT_DRAWS(renderer, "I" GRIN "I", style, "G.RRRRG.|G.RRRRG.|G.BBBBG.|..BBBB..");
    ASSERT_DRAWS(renderer, "I" GRIN "\xef\xb8\x8e.", style, "G.......|G.......|G.....G.|........");
    style.color = &(dip_color){0, 255, 0, 128};
    ASSERT_DRAWS(renderer, "I" GRIN "I", style, "g.rrrrg.|g.rrrrg.|g.bbbbg.|..bbbb..");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(layers_take_the_palette_or_the_colour_of_the_text)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 5, 4);
    FontBytes table = plain_color_table();
    dip_text_style style = colored_style(renderer, &table);
    style.color = &green;
    style.shadow_offset = (dip_vec2){1, 1};
    style.shadow_color = blue;
    ASSERT_DRAWS(renderer, SMILE, style, "GRR..|GRRB.|GRRB.|.BBB.");
    dip_renderer_destroy(renderer);
}
END_TEST

/* Each is a paint's format and its words after the offset of its child, which is a red stop at the
 * origin, or an I. They are tried in their variable forms too. */
static const struct {
    int32_t format, count, words[4], glyph;
    const char *mosaic;
} transforms[] = {
    {14, 2, {2 * CELL, CELL}, BLOCK_STOP, "....|..R.|....|...."},
    {16, 2, {ONE, -ONE}, BLOCK_STOP, "....|....|....|R..."},
    {18, 4, {-ONE, ONE, 2 * CELL, 0}, BLOCK_STOP, "....|....|...R|...."},
    {20, 1, {ONE / 3}, BLOCK_M, "....|....|R...|...."},
    {22, 3, {-ONE, CELL, CELL}, BLOCK_STOP, "....|.R..|....|...."},
    {24, 1, {-HALF}, BLOCK_I, "....|....|....|RRR."},
    {26, 3, {HALF, 2 * CELL, CELL}, BLOCK_I, "....|....|....|RRR."},
    {28, 2, {-HALF / 2, 0}, BLOCK_I, "..rr|.rr.|rr..|...."},
    {30, 4, {0, HALF / 2, -CELL, 0}, BLOCK_STOP, "r...|r...|....|...."},
};

/* A half-covered pixel may be a level either side of a mosaic's. */
static void assert_shows_nearly(dip_renderer *renderer, const char *mosaic)
{
    Picture picture = rig_render(renderer);
    for (int32_t i = 0; i < 16; i++) {
        Picture expected = {{1, 1}, &(Pixel){mosaic_pixel(mosaic[i + i / 4])}};
        Picture found = {{1, 1}, &picture.pixels[i]};
        ck_assert_msg(picture_difference(&expected, &found).worst <= 1, "pixel %d of %s is %08x", i,
                      mosaic, picture.pixels[i]);
    }
    picture_free(&picture);
}

START_TEST(each_transform_moves_its_glyph_as_the_standard_says)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 4, 4);
    for (size_t i = 0; i < 2 * COUNT_OF(transforms); i++) {
        int32_t is_variable = (int32_t)i % 2;
        int32_t count = transforms[i / 2].count;
        FontBytes table = painted_color_table(0);
        PUT_WORDS(&table, (transforms[i / 2].format + is_variable) << 8, 8 + 2 * count);
        font_put(&table, 2, transforms[i / 2].words, (size_t)count);
        PUT_WORDS(&table, -1, -1, GLYPH(transforms[i / 2].glyph), SOLID(PALETTE_RED));
        put_text(renderer, (dip_point){0, 0}, SMILE, colored_style(renderer, &table));
        assert_shows_nearly(renderer, transforms[i / 2].mosaic);
    }
    FontBytes table = painted_color_table(0);
    PUT_BYTES(&table, 12, 0, 0, 31, 0, 0, 7);
    PUT_LONGS(&table, 0, 1 << 16, -(1 << 16), 0, 4 * CELL << 16, 2 * CELL << 16);
    PUT_WORDS(&table, GLYPH(BLOCK_I), SOLID(PALETTE_TEXT));
    ASSERT_DRAWS(renderer, SMILE, colored_style(renderer, &table), ".WWW|....|....|....");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_composite_is_layered_in_the_order_of_its_mode)
{
    static const char *const mosaics[] = {[1] = "G...|G...|G...|....",
                                          "....|RR..|....|....",
                                          "G...|GR..|G...|....",
                                          "G...|RR..|G...|...."};
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 4, 4);
    for (int32_t mode = 1; mode < (int32_t)COUNT_OF(mosaics); mode++) {
        FontBytes table = painted_color_table(0);
        PUT_WORDS(&table, 32 << 8, 8, mode << 8, 20, GLYPH(BLOCK_I), SOLID(PALETTE_GREEN));
        PUT_WORDS(&table, GLYPH(BLOCK_HYPHEN), SOLID(PALETTE_RED));
        ASSERT_DRAWS(renderer, SMILE, colored_style(renderer, &table), mosaics[mode]);
    }
    /* A source inside a plain backdrop is how a font fades a group. */
    FontBytes table = painted_color_table(0);
    PUT_WORDS(&table, 32 << 8, 8, 5 << 8, 20, GLYPH(BLOCK_I), SOLID(PALETTE_GREEN));
    PUT_BYTES(&table, 2, 0, PALETTE_RED, HALF >> 8, 0);
    ASSERT_DRAWS(renderer, SMILE, colored_style(renderer, &table), "g...|g...|g...|....");
    dip_renderer_destroy(renderer);
}
END_TEST

/* These give how far along its gradient a point is. They take ems, with y up. */
static double rightwards(double x, double y)
{
    (void)y;
    return x;
}

static double slanted(double x, double y)
{
    return x - y;
}

static double reflected(double x, double y)
{
    (void)y;
    return 1 - fabs(2 * x - 1);
}

static double between_rings(double x, double y)
{
    return (hypot(x, y) - 0.25) / 0.75;
}

static double swept(double x, double y)
{
    return atan2(y, x) / acos(0);
}

static const struct {
    int32_t format, extend, count, words[6];
    double (*formula)(double x, double y);
} gradients[] = {{4, 0, 6, {0, 0, BLOCK_EM, 0, 0, BLOCK_EM}, rightwards},
                 {4, 0, 6, {0, 0, BLOCK_EM, 0, BLOCK_EM, BLOCK_EM}, slanted},
                 {4, 2, 6, {0, 0, BLOCK_EM / 2, 0, 0, BLOCK_EM}, reflected},
                 {6, 0, 6, {0, 0, CELL, 0, 0, BLOCK_EM}, between_rings},
                 {8, 0, 4, {0, 0, -ONE, -HALF}, swept}};

/* The stops are given out of order, as the standard allows. */
START_TEST(each_gradient_follows_its_formula)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, LARGE, LARGE);
    for (size_t i = 0; i < 2 * COUNT_OF(gradients); i++) {
        int32_t is_variable = (int32_t)i % 2;
        int32_t count = gradients[i / 2].count;
        FontBytes table = painted_color_table(0);
        PUT_WORDS(&table, GLYPH(BLOCK_W), (gradients[i / 2].format + is_variable) << 8,
                  8 + 2 * count);
        font_put(&table, 2, gradients[i / 2].words, (size_t)count);
        PUT_BYTES(&table, -1, -1, -1, -1, gradients[i / 2].extend, 0, 2);
        font_put(&table, 2, (int32_t[]){ONE, PALETTE_BLUE, ONE, -1, -1}, is_variable ? 5 : 3);
        PUT_WORDS(&table, 0, PALETTE_RED, ONE, -1, -1);
        dip_text_style style = colored_style(renderer, &table);
        style.size = LARGE;
        put_text(renderer, (dip_point){0, 0}, SMILE, style);
        Picture picture = rig_render(renderer);
        for (int32_t j = 0; j < LARGE * LARGE * 3 / 4; j++) {
            int32_t x = j % LARGE;
            int32_t y = j / LARGE;
            double along = gradients[i / 2].formula((x + 0.5) / LARGE, 0.75 - (y + 0.5) / LARGE);
            double level = 255 * fmin(fmax(along, 0), 1);
            dip_color found = pixel_to_color(picture.pixels[j]);
            if (fabs(found.b - level) > 2 || fabs(found.r - (255 - level)) > 2)
                ck_abort_msg("gradient %zu is %08x at (%d, %d), for %g", i, picture.pixels[j], x, y,
                             level);
        }
        picture_free(&picture);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

/* The last two are bombs: 255 layers that each hold all 255, and a tree that doubles 40 times. */
static FontBytes corrupt_paint(int32_t kind)
{
    FontBytes table = painted_color_table(kind == 5 ? 255 : 0);
    if (kind == 0)
        PUT_BYTES(&table, 11, 0, BLOCK_SMILE);
    if (kind == 1)
        PUT_WORDS(&table, 10 << 8, 0x7fff, BLOCK_I);
    if (kind == 2)
        PUT_WORDS(&table, GLYPH(BLOCK_I), SOLID(3));
    if (kind == 3)
        PUT_WORDS(&table, GLYPH(999), SOLID(PALETTE_RED));
    if (kind == 4)
        PUT_WORDS(&table, GLYPH(BLOCK_I), 33 << 8);
    if (kind == 5)
        PUT_BYTES(&table, 1, 255, 0, 0, 0, 0);
    for (int32_t i = 0; kind == 6 && i < 40; i++)
        PUT_WORDS(&table, 32 << 8, 8, 3 << 8, 8);
    PUT_WORDS(&table, GLYPH(BLOCK_I), SOLID(PALETTE_RED));
    return table;
}

START_TEST(a_cycle_a_bomb_or_a_bad_index_is_reported_and_drawn_as_a_box)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 50, 50);
    FontBytes table = corrupt_paint(_i);
    dip_text_style style = colored_style(renderer, &table);
    style.size = LARGE;
    assert_alike(draw(renderer, SMILE, style), draw(renderer, "?", style), 0);
    ASSERT_CONTAINS(dip_last_error(renderer)->message, "glyph 8, in its COLR table, are corrupt");
    /* This one has no colours at all. */
    assert_alike(draw(renderer, GRIN, style), draw(renderer, "?", style), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_corrupt_bitmap_is_drawn_as_a_box)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 50, 50);
    FontBytes file = block_font_file((BlockFont){.has_bitmap = true});
    int32_t at = 0;
    while (memcmp(file.bytes + at, "IDAT", 4) != 0)
        at++;
    memset(file.bytes + at, 0xff, 12);
    dip_text_style style = {.font = dip_font_decode(renderer, file.bytes, (size_t)file.size, NULL),
                            .size = LARGE};
    Picture picture = draw(renderer, GRIN, style);
    ASSERT_CONTAINS(dip_last_error(renderer)->message, "a font's colour bitmap");
    ck_assert_uint_eq(picture_at(&picture, 10, 26), PIXEL_WHITE);
    ck_assert_uint_eq(picture_at(&picture, 26, 26), OPAQUE(0, 0, 0));
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_font_with_a_corrupt_colour_table_is_refused)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 1, 1);
    FontBytes whole = plain_color_table();
    FontBytes cut = whole;
    cut.size = 16;
    FontBytes cut_paints = painted_color_table(0);
    cut_paints.size = 40;
    const BlockFont fonts[] = {{.colors = &whole, .left_out = "CPAL"},
                               {.colors = &cut},
                               {.colors = &cut_paints},
                               {.has_bitmap = true, .left_out = "CBLC"},
                               {.has_bitmap = true, .left_out = "CBDT"}};
    static const char *const words[] = {"its CPAL table", "its COLR table", "its COLR table",
                                        "colour bitmaps", "colour bitmaps"};
    for (size_t i = 0; i < COUNT_OF(fonts); i++) {
        FontBytes file = block_font_file(fonts[i]);
        ck_assert(!dip_font_decode(renderer, file.bytes, (size_t)file.size, NULL).id);
        assert_refused(renderer, DIP_ERROR_FORMAT, DIP_ERROR_FORMAT, words[i]);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_bitmap_is_a_fallback_that_takes_only_the_alpha_of_the_text);
    ADD_ON_BOTH_BACKENDS(tests, layers_take_the_palette_or_the_colour_of_the_text);
    ADD_ON_BOTH_BACKENDS(tests, each_transform_moves_its_glyph_as_the_standard_says);
    ADD_ON_BOTH_BACKENDS(tests, a_composite_is_layered_in_the_order_of_its_mode);
    ADD_ON_BOTH_BACKENDS(tests, each_gradient_follows_its_formula);
    if (is_rerun_for_es())
        return;
    tcase_add_loop_test(tests, a_cycle_a_bomb_or_a_bad_index_is_reported_and_drawn_as_a_box, 0, 7);
    tcase_add_test(tests, a_corrupt_bitmap_is_drawn_as_a_box);
    tcase_add_test(tests, a_font_with_a_corrupt_colour_table_is_refused);
}
