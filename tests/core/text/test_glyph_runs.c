/* The cache of laid-out text keeps what frames use, and gives back what they do not. */
#include "core/base/ledger.h"
#include "core/base/renderer.h"
#include "support/fonts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LENGTH = 400, /* Of each string, whose run takes 24 KiB of the cache. */
    MIB = 1 << 20,
    ROOMY_MIB = 48 /* This budget holds about 1,800 runs. */
};

typedef struct Desk {
    Ledger ledger;
    dip_renderer *renderer;
    dip_text_style style;
} Desk;

static void open_desk(Desk *desk, int32_t budget_mib)
{
    *desk = (Desk){0};
    desk->renderer =
        rig_open_with((dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP,
                                                     .logical = {32, 32},
                                                     .cache_kib = budget_mib * 1024},
                                          .allocator = ledger_allocator(&desk->ledger)});
    desk->style.font = pixel_font(desk->renderer, NULL);
    rig_paint(desk->renderer);
}

static void close_desk(Desk *desk)
{
    dip_renderer_destroy(desk->renderer);
    ck_assert_uint_eq(desk->ledger.blocks, 0);
}

/* Draws or measures the strings with these numbers, and returns how many had to be shaped. */
static uint64_t use_strings(Desk *desk, bool draws, int first, int count)
{
    dip_renderer *renderer = desk->renderer;
    renderer->visits = (Visits){0};
    for (int i = first; i < first + count; i++) {
        char text[LENGTH + 1];
        snprintf(text, sizeof text, "%0*d", LENGTH, i);
        dip_text_metrics metrics;
        ASSERT_OK(renderer, draws
                                ? dip_canvas_text(renderer, (dip_point){0, 100}, text, &desk->style)
                                : dip_measure_text(renderer, text, &desk->style, &metrics));
    }
    return renderer->visits.primitives / LENGTH;
}

static void clear_canvas(const Desk *desk)
{
    ASSERT_OK(desk->renderer, dip_canvas_begin(desk->renderer, (dip_layer){0}));
}

START_TEST(strings_that_each_frame_uses_are_shaped_once_among_others_that_change)
{
    bool draws = _i;
    int count = draws ? 4000 : 1500;
    Desk desk;
    open_desk(&desk, ROOMY_MIB);
    for (int frame = 0; frame < 5; frame++) {
        clear_canvas(&desk);
        ck_assert_uint_eq(use_strings(&desk, draws, 100000 + frame, 1), 1);
        ck_assert_uint_le(use_strings(&desk, draws, 0, count),
                          frame == 0 ? (uint64_t)count : draws);
        rig_paint(desk.renderer);
    }
    close_desk(&desk);
}
END_TEST

START_TEST(measuring_past_the_budget_is_bounded_and_keeps_most_of_the_cache)
{
    Desk desk;
    open_desk(&desk, ROOMY_MIB);
    size_t before = desk.ledger.bytes;
    ck_assert_uint_eq(use_strings(&desk, false, 0, 2200), 2200);
    ck_assert_uint_lt(use_strings(&desk, false, 0, 2200), 500);
    ck_assert_uint_lt(desk.ledger.bytes - before, (size_t)ROOMY_MIB * MIB);
    close_desk(&desk);
}
END_TEST

START_TEST(the_oldest_strings_are_evicted_first)
{
    Desk desk;
    open_desk(&desk, 12);
    size_t before = desk.ledger.bytes;
    for (int frame = 0; frame < 30; frame++) {
        clear_canvas(&desk);
        use_strings(&desk, true, 50 * frame, 50);
        rig_paint(desk.renderer);
    }
    ck_assert_uint_lt(desk.ledger.bytes - before, (size_t)12 * MIB);
    ck_assert_uint_eq(use_strings(&desk, false, 1100, 400), 0);
    ck_assert_uint_eq(use_strings(&desk, false, 0, 50), 50);
    close_desk(&desk);
}
END_TEST

START_TEST(unused_memory_is_given_back_and_what_shows_is_kept)
{
    Desk desk;
    open_desk(&desk, ROOMY_MIB);
    dip_renderer *renderer = desk.renderer;
    clear_canvas(&desk);
    use_strings(&desk, true, 0, 1);
    rig_paint(renderer);
    size_t before = desk.ledger.bytes;

    char *novel = calloc(200001, 1);
    memset(novel, 'L', 200000);
    dip_node label = dip_label_create(renderer, NULL, novel, &desk.style);
    free(novel);
    ASSERT_OK(renderer, dip_node_destroy(renderer, label));
    use_strings(&desk, false, 1, 1500);
    ck_assert_uint_gt(desk.ledger.bytes, before + (size_t)30 * MIB);
    for (int frame = 0; frame < 250; frame++)
        rig_paint(renderer);
    ck_assert_uint_lt(desk.ledger.bytes, before + MIB / 10);
    ck_assert_uint_eq(use_strings(&desk, false, 0, 2), 1);
    close_desk(&desk);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(
        tests, strings_that_each_frame_uses_are_shaped_once_among_others_that_change, 0, 2);
    tcase_add_test(tests, measuring_past_the_budget_is_bounded_and_keeps_most_of_the_cache);
    tcase_add_test(tests, the_oldest_strings_are_evicted_first);
    tcase_add_test(tests, unused_memory_is_given_back_and_what_shows_is_kept);
}
