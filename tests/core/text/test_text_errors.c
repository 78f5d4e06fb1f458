/* Bad styles, runs and offsets are refused with a message that names the cause. */
#include "core/text/text_rig.h"

#include <math.h>

/* Its bytes are: a, two of é, a line feed, and b. */
#define TEXT "a\xc3\xa9\nb"

#define BAD(call, words) assert_refused(renderer, call, DIP_ERROR_ARGUMENT, words)

static dip_result try_style(dip_renderer *renderer, dip_text_style style)
{
    return dip_measure_text(renderer, TEXT, &style, &(dip_text_metrics){0});
}

#define TRY_STYLE(...) try_style(renderer, (dip_text_style){__VA_ARGS__})
#define TRY_RUNS(...) try_style(renderer, WITH_RUNS((dip_text_style){0}, __VA_ARGS__))

START_TEST(a_bad_run_is_refused)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 1, 1);
    BAD(TRY_RUNS({.end = 6}), "run 0, from byte 0 to 6 of 5, has an end past the end of the text");
    BAD(TRY_RUNS({.end = 2}), "has an end inside a character");
    BAD(TRY_RUNS({.start = 2, .end = 3}), "has a start inside a character");
    BAD(TRY_RUNS({.start = SIZE_MAX, .end = 1}), "has a start after its end");
    BAD(TRY_RUNS({.end = 3}, {.start = 1, .end = 4}),
        "run 1, from byte 1 to 4 of 5, has a start before the end of the run before it");
    BAD(TRY_RUNS({.size = NAN}), "a run's size");
    BAD(TRY_RUNS({.weight = 1001}), "a run's weight");
    BAD(TRY_STYLE(.run_count = 1), "runs is NULL");
    assert_refused(renderer, TRY_RUNS({.size = DIP_MAX_TEXT_SIZE + 1}), DIP_ERROR_LIMIT,
                   "a run's size");
    assert_refused(renderer, TRY_STYLE(.run_count = DIP_MAX_TEXT_BYTES + 1), DIP_ERROR_LIMIT,
                   "runs");

    dip_frame_desc frame = {.texture = mosaic_texture(renderer, "W")};
    dip_atlas atlas =
        dip_atlas_create(renderer, &(dip_atlas_desc){.frames = &frame, .frame_count = 1});
    BAD(TRY_RUNS({.image = {atlas, 0}}), "has an image in place of no character");
    BAD(TRY_RUNS({.end = 4, .image = {atlas, 0}}), "or of a line's end");
    BAD(TRY_RUNS({.end = 1, .image = {atlas, 1}}), "frame");
    ASSERT_OK(renderer, dip_atlas_destroy(renderer, atlas));
    assert_refused(renderer, TRY_RUNS({.end = 1, .image = {atlas, 0}}), DIP_ERROR_STALE_ID,
                   "atlas");
    if (TESTS_HAVE_OUTLINES) {
        dip_font font = block_style(renderer).font;
        ASSERT_OK(renderer, dip_font_destroy(renderer, font));
        assert_refused(renderer, TRY_RUNS({.font = font}), DIP_ERROR_STALE_ID, "font");
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_bad_style_is_refused_and_leaves_a_label_as_it_was)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 40, 40);
    dip_node label = add_label(renderer, (dip_point){0, 0}, TEXT, (dip_text_style){0});
    Picture before = rig_render(renderer);
    BAD(TRY_STYLE(.features = "tnum, lig, kern"), "the features have \"lig\", where one such as");
    BAD(TRY_STYLE(.features = "salt="), "the features have \"salt=\"");
    BAD(TRY_STYLE(.features = "salt=123456"), "the features have \"salt=123456\"");
    BAD(TRY_STYLE(.language = "en US"), "the language \"en US\" is not a tag");
    BAD(TRY_STYLE(.weight = -1), "weight");
    BAD(TRY_STYLE(.letter_spacing = INFINITY), "letter_spacing");
    BAD(TRY_STYLE(.height = -1), "height");
    BAD(TRY_STYLE(.min_size = NAN), "min_size");
    BAD(TRY_STYLE(.direction = (dip_text_direction)3), "direction");
    char *features = repeat("tnum,", DIP_MAX_FONT_FEATURES + 1);
    assert_refused(renderer, TRY_STYLE(.features = features), DIP_ERROR_LIMIT, "features");
    ASSERT_OK(renderer, TRY_STYLE(.features = features + 5, .letter_spacing = 1));
    free(features);
    dip_text_style style = WITH_RUNS((dip_text_style){0}, {.end = 2});
    BAD(dip_label_set(renderer, label, "x", &style), "dip_label_set: run 0");
    BAD(dip_label_set_style(renderer, label, &style), "dip_label_set_style: run 0");
    ASSERT_OK(renderer, dip_configure(renderer, "full-redraw", "on"));
    assert_alike(rig_render(renderer), before, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_bad_offset_point_or_pointer_is_refused)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 1, 1);
    const dip_text_style *style = &(dip_text_style){0};
    size_t count = 0;
    dip_caret caret = {.offset = 2};
    BAD(dip_text_caret(renderer, TEXT, style, &caret),
        "the caret's offset is 2, which is inside a character of the text (5 bytes)");
    BAD(dip_text_caret(renderer, TEXT, style, &(dip_caret){.offset = 6}), "past the end");
    BAD(dip_text_caret(renderer, TEXT, style, NULL), "caret is NULL");
    BAD(dip_text_caret_at(renderer, TEXT, style, (dip_point){NAN, 0}, &caret), "point");
    BAD(dip_text_caret_at(renderer, NULL, style, (dip_point){0, 0}, &caret), "text is NULL");
    BAD(dip_text_boxes(renderer, TEXT, style, 3, 1, NULL, 0, &count), "3, which is after end, 1");
    BAD(dip_text_boxes(renderer, TEXT, style, 2, 3, NULL, 0, &count), "start is 2");
    BAD(dip_text_boxes(renderer, TEXT, style, 0, 9, NULL, 0, &count), "end is 9");
    BAD(dip_text_boxes(renderer, TEXT, style, 0, 1, NULL, 1, &count), "boxes is NULL");
    BAD(dip_text_boxes(renderer, TEXT, style, 0, 1, NULL, 0, NULL), "count is NULL");
    BAD(dip_text_move(renderer, TEXT, DIP_NEXT_WORD, &(size_t){2}), "offset is 2");
    BAD(dip_text_move(renderer, TEXT, (dip_text_step)4, &count), "step");
    BAD(dip_text_move(renderer, TEXT, DIP_NEXT_WORD, NULL), "offset is NULL");
    dip_renderer_destroy(renderer);

    renderer = NULL;
    BAD(dip_text_caret(renderer, TEXT, style, &caret), "renderer is NULL");
    BAD(dip_text_caret_at(renderer, TEXT, style, (dip_point){0, 0}, &caret), "renderer is NULL");
    BAD(dip_text_boxes(renderer, TEXT, style, 0, 1, NULL, 0, &count), "renderer is NULL");
    BAD(dip_text_move(renderer, TEXT, DIP_NEXT_WORD, &count), "renderer is NULL");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_bad_run_is_refused);
    tcase_add_test(tests, a_bad_style_is_refused_and_leaves_a_label_as_it_was);
    tcase_add_test(tests, a_bad_offset_point_or_pointer_is_refused);
}
