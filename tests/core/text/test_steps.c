/* Steps through a text, by graphemes and by words. */
#include "core/text/text_rig.h"

/* In these, '|' marks each place that a step stops at, but for the ends of the text. */
static const char *const graphemes[] = {"a|b|\r\n|\n|\r|c",
                                        "e" ACUTE ACUTE "| " ACUTE "|\n|" ACUTE,
                                        "\xff|\x80|\xe2\x82|a|\xc3",
                                        "🇫🇷|🇩🇪|🇮|a",
                                        "👩" ZWJ "👩" ZWJ
                                        "👧|👍🏽|1\xef\xb8\x8f\xe2\x83\xa3|a" ZWJ "|👧",
                                        "\u1112\u1161\u11ab|\uac00\u11a8|\uac01|\u1161",
                                        "हि|न्दी| |क्ष|त्रि|य",
                                        "น้ำ|ใ|จ",
                                        "f|" SHY "|i|\u0600 |x"};

static const struct {
    const char *forward, *back;
} words[] = {{"one|  two|,\nthree|.", "one  |two,\n|three."},
             {"  can't| 48.2| a_b| x|, y", "  |can't |48.2 |a_b |x, |y"},
             {"hy" SHY "phen| e" ACUTE "a|-b", "hy" SHY "phen |e" ACUTE "a-|b"},
             {"שלום| мир", "שלום |мир"},
             {"漢|字|ひらがな|カタカナ|。😀|😀", "漢|字|ひらがな|カタカナ。|😀|😀"},
#if TESTS_HAVE_OUTLINES
             {"ฉัน|กิน|ข้าว", "ฉัน|กิน|ข้าว"}
#endif
};

static void assert_stops(const char *marked, dip_text_step step)
{
    char text[128] = {0};
    size_t stops[32] = {0};
    size_t count = 1;
    size_t length = 0;
    for (const char *next = marked; *next; next++) {
        if (*next == '|')
            stops[count++] = length;
        else
            text[length++] = *next;
    }
    stops[count] = length;
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    bool goes_back = step == DIP_PREVIOUS_GRAPHEME || step == DIP_PREVIOUS_WORD;
    for (size_t i = 0; i < count; i++) {
        size_t found = step_from(renderer, text, step, stops[i + goes_back]);
        ck_assert_msg(found == stops[i + !goes_back], "step %zu of \"%s\" went to %zu", i, marked,
                      found);
    }
    size_t last = goes_back ? 0 : length;
    ck_assert_uint_eq(step_from(renderer, text, step, last), last);
    dip_renderer_destroy(renderer);
}

START_TEST(steps_stop_between_graphemes)
{
    assert_stops(graphemes[_i], DIP_NEXT_GRAPHEME);
    assert_stops(graphemes[_i], DIP_PREVIOUS_GRAPHEME);
}
END_TEST

START_TEST(steps_go_on_to_the_end_of_a_word_and_back_to_the_start_of_one)
{
    assert_stops(words[_i].forward, DIP_NEXT_WORD);
    assert_stops(words[_i].back, DIP_PREVIOUS_WORD);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, steps_stop_between_graphemes, graphemes);
    ADD_FOR_EACH(tests, steps_go_on_to_the_end_of_a_word_and_back_to_the_start_of_one, words);
}
