/* Carets and the boxes of ranges: exact cases, and properties of random text in mixed scripts. */
#include "core/text/text_rig.h"
#include "support/random.h"

#include <math.h>

enum {
    TEXTS = 500,
    MOST_PIECES = 12,
    MOST_BYTES = 512,
    MOST_RUNS = 6
};

#define NEAR 2e-3

static dip_caret caret_at(dip_renderer *renderer, const char *text, dip_text_style style, double x,
                          double y)
{
    dip_caret caret;
    ASSERT_OK(renderer, dip_text_caret_at(renderer, text, &style, (dip_point){x, y}, &caret));
    return caret;
}

static void assert_box(dip_box box, double x, double y, double width, double height)
{
    ck_assert_msg(box.x == x && box.y == y && box.width == width && box.height == height,
                  "the box is (%g, %g, %g, %g)", box.x, box.y, box.width, box.height);
}

START_TEST(carets_follow_kerning_trailing_spaces_wrapping_and_the_pivot)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_text_style style = block_style(renderer);
    const char *text = "IM  M\r\n";
    ck_assert_float_eq(measure(renderer, "IM  ", style).advance, 9);
    ck_assert_float_eq(measure(renderer, "IM  ", style).widest, 5);
    style.width = 6;
    /* HarfBuzz shares the kerning of a kern table between the two letters. */
    static const double places[][2] = {{0, 0}, {1.5, 0}, {5, 0}, {7, 0},
                                       {0, 4}, {4, 4},   {4, 4}, {0, 8}};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        assert_box(caret_before(renderer, text, style, i).box, places[i][0], places[i][1], 0, 4);
    dip_caret caret = caret_at(renderer, text, style, 99, -99);
    ck_assert(caret.offset == 4 && caret.at_line_end && caret.line == 0);
    assert_box(caret.box, 9, 0, 0, 4);
    ck_assert_uint_eq(caret_at(renderer, text, style, 3.2, 3.9).offset, 1);
    ck_assert_uint_eq(caret_at(renderer, text, style, 2.1, 4.1).offset, 5);

    style.pivot = (dip_vec2){0.5F, 1};
    dip_box boxes[2] = {0};
    size_t count = 0;
    ASSERT_OK(renderer, dip_text_boxes(renderer, text, &style, 1, 7, boxes, 1, &count));
    ck_assert_uint_eq(count, 2);
    assert_box(boxes[0], -1.5, -12, 7.5, 4);
    assert_box(boxes[1], 0, 0, 0, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_caret_goes_inside_a_ligature_and_not_inside_a_grapheme)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_text_style style = {.font = outline_font(renderer, "Sans", NULL)};
    ck_assert_double_eq_tol(caret_before(renderer, "ffi", style, 2).box.x,
                            measure(renderer, "ffi", style).widest * 2 / 3, NEAR);
    ck_assert_double_eq_tol(caret_before(renderer, "لا", style, 2).box.x,
                            measure(renderer, "لا", style).widest / 2, NEAR);
    ck_assert_uint_eq(caret_before(renderer, "ae" ACUTE, style, 2).offset, 1);
    /* A right-to-left mark and a lone accent take no room, and so part no carets. */
    style.direction = DIP_TEXT_LEFT_TO_RIGHT;
    for (size_t offset = 3; offset <= 5; offset += 2)
        ck_assert_double_eq(caret_before(renderer, "\xe2\x80\x8f" ACUTE "אב", style, offset).box.x,
                            0);
    size_t count = 0;
    ASSERT_OK(renderer, dip_text_boxes(renderer, "abאבג", &style, 1, 4, NULL, 0, &count));
    ck_assert_uint_eq(count, 2);
    dip_renderer_destroy(renderer);
}
END_TEST

/* A random text and its style, and the offsets of its graphemes and of its end. */
typedef struct Sample {
    dip_renderer *renderer;
    int32_t number;
    char text[MOST_BYTES];
    dip_text_style style;
    dip_text_run runs[MOST_RUNS];
    size_t stops[MOST_BYTES], count;
} Sample;

#define CHECK(sample, condition)                                                                   \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg("sample %d, \"%s\": %s", (sample)->number, (sample)->text, #condition);   \
    } while (0)

static void choose_text(Sample *sample, Random *random)
{
    static const char isolate[] = {'\xe2', '\x81', '\xa7', 0}; /* Linters refuse it as a string. */
    /* clang-format off */
    static const char *const pieces[] = {
        "office", "AVfl", "e\u0301", "12.5", "(", ")", "-",
        "שלום", "אוֹר", "سلام", "لا", "بِيت", "٣٤",
        "हिन्दी", "क्षि", "ฉันกินน้ำ", "漢字。", "👩\u200d👧", "👍🏽", "🇫🇷",
        ACUTE, SHY, ZWJ, "\xe2\x80\x8b", "\xe2\x80\x8f", isolate, "\xe2\x81\xa9",
        "\xff", "\xe2\x82", " ", " ", " ", "   ", "\t", "\xc2\xa0", "\r\n", "\n", LINE_SEPARATOR};
    /* clang-format on */
    size_t length = 0;
    for (int32_t i = random_int(random, 0, MOST_PIECES); i > 0; i--) {
        const char *piece = pieces[random_int(random, 0, COUNT_OF(pieces) - 1)];
        memcpy(sample->text + length, piece, strlen(piece));
        length += strlen(piece);
    }
    for (size_t at = 0; at < length; sample->stops[++sample->count] = at) {
        size_t next = step_from(sample->renderer, sample->text, DIP_NEXT_GRAPHEME, at);
        CHECK(sample, next > at);
        CHECK(sample, step_from(sample->renderer, sample->text, DIP_PREVIOUS_GRAPHEME, next) == at);
        at = next;
    }
}

static void choose_style(Sample *sample, Random *random, dip_font font)
{
    dip_text_style *style = &sample->style;
    *style =
        (dip_text_style){.font = one_in(random, 8) ? (dip_font){0} : font, .runs = sample->runs};
    style->width = one_in(random, 3) ? 0 : (float)random_real(random, 5, 150);
    style->align = (dip_align)random_int(random, 0, DIP_ALIGN_RIGHT);
    style->direction = (dip_text_direction)random_int(random, 0, DIP_TEXT_RIGHT_TO_LEFT);
    style->max_lines = one_in(random, 4) ? random_int(random, 1, 3) : 0;
    style->ellipsis = one_in(random, 2);
    style->letter_spacing = one_in(random, 4) ? 1.5F : 0;
    style->line_spacing = one_in(random, 4) ? 1.5F : 0;
    style->pivot.x = (float)random_real(random, 0, 1);
    for (size_t at = 0; style->run_count < MOST_RUNS && !one_in(random, 3);) {
        size_t start = at + (size_t)random_int(random, 0, 4);
        at = start + (size_t)random_int(random, 0, 6);
        if (at > sample->count)
            break;
        dip_text_run *run = &sample->runs[style->run_count++];
        *run = (dip_text_run){sample->stops[start], sample->stops[at], .color = &red};
        run->size = one_in(random, 2) ? 0 : (float)random_real(random, 8, 30);
        run->weight = one_in(random, 4) ? 700 : 0;
    }
}

/* Gives the boxes of a range, and returns their total width. */
static double find_boxes(const Sample *sample, size_t start, size_t end, dip_box *boxes,
                         size_t *count)
{
    ASSERT_OK(sample->renderer, dip_text_boxes(sample->renderer, sample->text, &sample->style,
                                               start, end, boxes, MOST_BYTES, count));
    double width = 0;
    for (size_t i = 0; i < *count; i++)
        width += boxes[i].width;
    return width;
}

static double width_of(const Sample *sample, size_t start, size_t end)
{
    dip_box boxes[MOST_BYTES];
    return find_boxes(sample, start, end, boxes, &(size_t){0});
}

/* Two offsets may share a place only if nothing that takes room lies between them. */
static void check_carets(const Sample *sample)
{
    dip_renderer *renderer = sample->renderer;
    dip_text_metrics metrics = measure(renderer, sample->text, sample->style);
    for (size_t i = 0; i < 2 * (sample->count + 1); i++) {
        size_t offset = sample->stops[i / 2];
        dip_caret caret = {.offset = offset, .at_line_end = i % 2};
        ASSERT_OK(renderer, dip_text_caret(renderer, sample->text, &sample->style, &caret));
        CHECK(sample, caret.offset == offset ||
                          (caret.offset < offset && caret.line == metrics.line_count - 1 &&
                           sample->style.max_lines == metrics.line_count));
        dip_caret back = caret_at(renderer, sample->text, sample->style, caret.box.x,
                                  caret.box.y + caret.box.height / 2);
        CHECK(sample, back.line == caret.line && back.box.y == caret.box.y);
        CHECK(sample, fabs(back.box.x - caret.box.x) < NEAR);
        if (back.offset == caret.offset) {
            CHECK(sample, back.at_line_end == caret.at_line_end);
            continue;
        }
        size_t low = back.offset < caret.offset ? back.offset : caret.offset;
        CHECK(sample, width_of(sample, low, back.offset + caret.offset - low) == 0);
    }
}

static double overlap(dip_box a, dip_box b)
{
    return a.y != b.y ? 0 : fmax(fmin(a.x + a.width, b.x + b.width) - fmax(a.x, b.x), 0);
}

/* The boxes of a range are apart, and hold those of its graphemes, of no others, and no more. */
static void check_boxes(const Sample *sample, size_t first, size_t end)
{
    dip_box boxes[MOST_BYTES];
    size_t count = 0;
    double width = find_boxes(sample, sample->stops[first], sample->stops[end], boxes, &count);
    for (size_t i = 0; i < count * count; i++)
        CHECK(sample, i / count == i % count || overlap(boxes[i / count], boxes[i % count]) < NEAR);
    for (size_t i = 0; i < sample->count; i++) {
        dip_box own[MOST_BYTES];
        size_t own_count = 0;
        double own_width =
            find_boxes(sample, sample->stops[i], sample->stops[i + 1], own, &own_count);
        CHECK(sample, own_count <= 1);
        double covered = 0;
        for (size_t j = 0; j < count * own_count; j++)
            covered += overlap(boxes[j], own[0]);
        CHECK(sample, fabs(covered - (i >= first && i < end ? own_width : 0)) < NEAR);
        width -= covered;
    }
    CHECK(sample, fabs(width) < NEAR);
}

/* A step back from the end of a word, and one forward again, return to it. */
static void check_words(const Sample *sample)
{
    size_t length = strlen(sample->text);
    for (size_t at = 0, end = 0; at < length; at = end) {
        end = step_from(sample->renderer, sample->text, DIP_NEXT_WORD, at);
        size_t start = step_from(sample->renderer, sample->text, DIP_PREVIOUS_WORD, end);
        CHECK(sample, end > at && start < end);
        CHECK(sample, end == length || start >= at);
        CHECK(sample, end == length ||
                          step_from(sample->renderer, sample->text, DIP_NEXT_WORD, start) == end);
    }
}

START_TEST(offsets_carets_boxes_and_steps_agree_in_random_text)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_font font = world_font(renderer);
    Random random = {test_seed(16)};
    for (int32_t i = 0; i < TEXTS; i++) {
        Sample sample = {.renderer = renderer, .number = i};
        choose_text(&sample, &random);
        choose_style(&sample, &random, font);
        check_carets(&sample);
        check_words(&sample);
        int32_t first = random_int(&random, 0, (int32_t)sample.count);
        check_boxes(&sample, (size_t)first,
                    (size_t)random_int(&random, first, (int32_t)sample.count));
        check_boxes(&sample, 0, sample.count);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

/* A label takes over the shaping of the text that it replaces, which must not show. */
START_TEST(an_edited_label_looks_like_a_new_one)
{
    dip_renderer *edited = rig_open(DIP_BACKEND_BITMAP, 200, 80);
    dip_renderer *fresh = rig_open(DIP_BACKEND_BITMAP, 200, 80);
    dip_font fonts[] = {world_font(edited), world_font(fresh)};
    dip_node label = add_label(edited, (dip_point){50, 0}, "", (dip_text_style){0});
    Random random = {test_seed(17)};
    Sample sample = {.renderer = edited};
    for (int32_t i = 0; i < TEXTS / 2; i++) {
        if (i % 5 == 0) {
            sample = (Sample){.renderer = edited, .number = i};
            choose_text(&sample, &random);
        }
        choose_style(&sample, &random, fonts[0]);
        ASSERT_OK(edited, dip_label_set(edited, label, sample.text, &sample.style));
        sample.style.font = sample.style.font.id ? fonts[1] : sample.style.font;
        dip_node made = add_label(fresh, (dip_point){50, 0}, sample.text, sample.style);
        Picture pictures[] = {rig_render(edited), rig_render(fresh)};
        CHECK(&sample, picture_difference(&pictures[0], &pictures[1]).worst == 0);
        picture_free(&pictures[0]);
        picture_free(&pictures[1]);
        ASSERT_OK(fresh, dip_node_destroy(fresh, made));
    }
    dip_renderer_destroy(edited);
    dip_renderer_destroy(fresh);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, carets_follow_kerning_trailing_spaces_wrapping_and_the_pivot);
    tcase_add_test(tests, a_caret_goes_inside_a_ligature_and_not_inside_a_grapheme);
    tcase_add_test(tests, offsets_carets_boxes_and_steps_agree_in_random_text);
    tcase_add_test(tests, an_edited_label_looks_like_a_new_one);
}
