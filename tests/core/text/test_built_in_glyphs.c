/* The built-in font's coverage, metrics and drawings. */
#include "core/base/ledger.h"
#include "core/text/built_in.h"
#include "core/text/built_in_tables.h"
#include "support/rig.h"

#define WIDEST_STROKE (0.14 * BUILT_IN_EM)

enum {
    LAST_CODE = 0xFFFF,
    SEGMENT_STEPS = 64,
    ROW_HEIGHT = 4,
    ROW_COUNT = (BUILT_IN_ASCENT + BUILT_IN_DESCENT) / ROW_HEIGHT
};

/* What is measured of a glyph's centre lines. */
typedef struct Measures {
    Box box;
    double left[ROW_COUNT], right[ROW_COUNT]; /* The reach in each row, from the top. */
    double checksum;
} Measures;

static void measure_point(Measures *measures, dip_point point)
{
    measures->box = box_union(measures->box, box_of_point(point));
    measures->checksum += sin(point.x + 7 * point.y);
    int32_t row = (int32_t)fmin(fmax((point.y + BUILT_IN_ASCENT) / ROW_HEIGHT, 0), ROW_COUNT - 1);
    measures->left[row] = fmin(measures->left[row], point.x);
    measures->right[row] = fmax(measures->right[row], point.x);
}

static dip_point point_on(Verb verb, dip_point from, const dip_point *points, double t)
{
    if (verb == VERB_LINE)
        return point_between(from, points[0], t);
    double s = 1 - t;
    double middle = 2 * s * t * points[2].x;
    const double cubic[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
    const double conic[] = {s * s, middle, t * t, 0};
    const double *weights = verb == VERB_CUBIC ? cubic : conic;
    dip_point sum = point_scale(from, weights[0]);
    for (size_t i = 0; i < 3; i++)
        sum = point_add(sum, point_scale(points[i], weights[i + 1]));
    return point_scale(sum, 1 / (weights[0] + weights[1] + weights[2] + weights[3]));
}

static Measures measure_path(Path path)
{
    Measures measures = {.box = {INFINITY, INFINITY, -INFINITY, -INFINITY}};
    for (size_t row = 0; row < ROW_COUNT; row++) {
        measures.left[row] = INFINITY;
        measures.right[row] = -INFINITY;
    }
    dip_point start = {0};
    dip_point current = {0};
    const dip_point *points = path.points;
    for (size_t i = 0; i < path.verb_count; points += verb_points(path.verbs[i++])) {
        Verb verb = path.verbs[i];
        if (verb == VERB_MOVE) {
            start = current = points[0];
            continue;
        }
        dip_point from = current;
        for (int32_t step = 0; step <= SEGMENT_STEPS; step++) {
            double t = (double)step / SEGMENT_STEPS;
            current = verb == VERB_CLOSE ? point_between(from, start, t)
                                         : point_on(verb, from, points, t);
            measure_point(&measures, current);
        }
    }
    return measures;
}

/* Returns the measures of every glyph, by id. The caller frees them. */
static Measures *measure_font(void)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    Measures *font = calloc(dip_built_in_glyph_count(), sizeof *font);
    ck_assert_ptr_nonnull(font);
    PathBuilder builder = {0};
    for (uint32_t id = 0; id < dip_built_in_glyph_count(); id++) {
        dip_builder_clear(&builder);
        ck_assert_msg(dip_built_in_trace(renderer, id, &builder), "glyph %u does not parse", id);
        font[id] = measure_path(builder_path(&builder));
    }
    dip_builder_free(renderer, &builder);
    dip_renderer_destroy(renderer);
    return font;
}

static uint32_t code_of(uint32_t id)
{
    size_t drawn_count = 0;
    size_t composed_count = 0;
    const DrawnGlyph *drawn = dip_built_in_drawn(&drawn_count);
    return id < drawn_count ? drawn[id].code
                            : dip_built_in_composed(&composed_count)[id - drawn_count].code;
}

static float kerning_of(uint32_t first, uint32_t second)
{
    return dip_built_in_kerning(dip_built_in_glyph(first), dip_built_in_glyph(second));
}

static const struct {
    uint32_t first, last;
} covered[] = {{0x20, 0x7E},     {0xA0, 0x17F},    {0x218, 0x21B},   {0x388, 0x38A},
               {0x38E, 0x3A1},   {0x3A3, 0x3CE},   {0x401, 0x401},   {0x410, 0x44F},
               {0x451, 0x451},   {0x2010, 0x2011}, {0x2013, 0x2014}, {0x2018, 0x201A},
               {0x201C, 0x201E}, {0x2020, 0x2022}, {0x2026, 0x2026}, {0x2030, 0x2030},
               {0x2039, 0x203A}, {0x20AC, 0x20AC}, {0x2122, 0x2122}, {0x2190, 0x2193},
               {0x2212, 0x2212}, {0x221E, 0x221E}, {0x2248, 0x2248}, {0x2260, 0x2260},
               {0x2264, 0x2265}, {0x2713, 0x2713}, {0x2715, 0x2715}, {0xFFFD, 0xFFFD}};

START_TEST(covers_its_characters)
{
    for (uint32_t code = covered[_i].first; code <= covered[_i].last; code++)
        ck_assert_msg(dip_built_in_glyph(code) != 0, "U+%04X is missing", code);
}
END_TEST

/* A table that is out of order, or a code that is in both tables, hides a glyph from the search. */
START_TEST(each_glyph_is_found_by_its_code_alone)
{
    uint32_t found = 0;
    for (uint32_t code = 0; code <= 2 * LAST_CODE; code++)
        found += dip_built_in_glyph(code) != 0;
    ck_assert_uint_eq(found, dip_built_in_glyph_count() - 1);
    for (uint32_t id = 1; id < dip_built_in_glyph_count(); id++)
        ck_assert_uint_eq(dip_built_in_glyph(code_of(id)), id);
}
END_TEST

START_TEST(an_id_out_of_range_is_the_missing_glyph)
{
    uint32_t id = dip_built_in_glyph_count();
    ck_assert_float_eq(dip_built_in_advance(id), dip_built_in_advance(0));
    ck_assert_float_eq(dip_built_in_kerning(id, UINT32_MAX), 0);
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    PathBuilder builder = {0};
    ck_assert(dip_built_in_trace(renderer, 0, &builder));
    ck_assert(dip_built_in_trace(renderer, id, &builder));
    ck_assert_uint_eq(builder.verbs.count, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_widest_strokes_stay_in_the_line_and_near_the_advance)
{
    Measures *font = measure_font();
    for (uint32_t id = 1; id < dip_built_in_glyph_count(); id++) {
        uint32_t code = code_of(id);
        Box box = font[id].box;
        bool is_space = code == ' ' || code == 0xA0 || code == 0x202F;
        ck_assert_msg(isinf(box.left) ? is_space : !is_space, "U+%04X: only spaces are blank",
                      code);
        if (is_space)
            continue;
        ck_assert_msg(box.top - WIDEST_STROKE / 2 >= -BUILT_IN_ASCENT, "U+%04X is too high", code);
        ck_assert_msg(box.bottom + WIDEST_STROKE / 2 <= BUILT_IN_DESCENT, "U+%04X is too low",
                      code);
        double bearings[] = {box.left, dip_built_in_advance(id) - box.right};
        for (size_t i = 0; i < 2; i++)
            ck_assert_msg(bearings[i] > -BUILT_IN_EM / 24.0 && bearings[i] < BUILT_IN_EM / 6.0,
                          "U+%04X has a side bearing of %g", code, bearings[i]);
    }
    free(font);
}
END_TEST

START_TEST(letters_sit_on_the_baseline_and_round_ones_overshoot)
{
    Measures *font = measure_font();
    double half = BUILT_IN_STROKE / 2;
    Box flat = font[dip_built_in_glyph('z')].box;
    Box curved = font[dip_built_in_glyph('o')].box;
    ck_assert_double_eq_tol(font[dip_built_in_glyph('L')].box.bottom, -half, 1e-9);
    ck_assert_double_eq_tol(flat.bottom, -half, 1e-9);
    ck_assert_double_eq_tol(flat.top, half - BUILT_IN_X_HEIGHT, 1e-9);
    ck_assert(curved.top < flat.top - 1 && curved.bottom > flat.bottom + 1);
    free(font);
}
END_TEST

START_TEST(a_mark_above_clears_its_base)
{
    Measures *font = measure_font();
    size_t count = 0;
    const ComposedGlyph *composed = dip_built_in_composed(&count);
    for (size_t i = 0; i < count; i++) {
        if (composed[i].mark == MARK_NONE ||
            dip_built_in_mark(composed[i].mark)->anchor != ANCHOR_ABOVE)
            continue;
        double rise = font[dip_built_in_glyph(composed[i].base)].box.top -
                      font[dip_built_in_glyph(composed[i].code)].box.top;
        ck_assert_msg(rise > 1.5 * BUILT_IN_STROKE && rise < 0.4 * BUILT_IN_EM,
                      "the mark of U+%04X rises by %g", composed[i].code, rise);
    }
    free(font);
}
END_TEST

START_TEST(digits_are_tabular)
{
    for (uint32_t digit = '0'; digit <= '9'; digit++) {
        ck_assert_float_eq(dip_built_in_advance(dip_built_in_glyph(digit)),
                           dip_built_in_advance(dip_built_in_glyph('0')));
        for (uint32_t other = ' '; other <= '~'; other++)
            ck_assert(kerning_of(digit, other) == 0 && kerning_of(other, digit) == 0);
    }
}
END_TEST

static bool is_alias(uint32_t id)
{
    size_t count = 0;
    const ComposedGlyph *composed = dip_built_in_composed(&count);
    size_t first = dip_built_in_glyph_count() - count;
    return id >= first && composed[id - first].mark == MARK_NONE;
}

START_TEST(the_letters_of_an_alphabet_differ)
{
    static const uint32_t alphabets[][2] = {{0x21, 0x21B}, {0x386, 0x3CE}, {0x401, 0x491}};
    Measures *font = measure_font();
    for (size_t i = 0; i < sizeof alphabets / sizeof *alphabets; i++) {
        for (uint32_t a = alphabets[i][0]; a <= alphabets[i][1]; a++) {
            uint32_t first = dip_built_in_glyph(a);
            for (uint32_t b = alphabets[i][0]; first != 0 && b < a; b++) {
                uint32_t second = dip_built_in_glyph(b);
                /* The soft hyphen and D with stroke rightly repeat other Latin characters. */
                if (font[first].checksum == font[second].checksum && !(i == 0 && is_alias(first)))
                    ck_abort_msg("U+%04X and U+%04X are drawn alike", a, b);
            }
        }
    }
    free(font);
}
END_TEST

START_TEST(accented_letters_kern_as_their_bases)
{
    ck_assert_float_lt(kerning_of('A', 'V'), 0);
    ck_assert_float_lt(kerning_of('T', 'o'), 0);
    ck_assert_float_lt(kerning_of('r', '.'), 0);
    ck_assert_float_eq(kerning_of('n', 'n'), 0);
    ck_assert_float_eq(kerning_of(0xC1, 'V'), kerning_of('A', 'V'));
    ck_assert_float_eq(kerning_of(0x164, 0xF6), kerning_of('T', 'o'));
}
END_TEST

START_TEST(neither_kerned_pairs_nor_ascii_pairs_touch)
{
    Measures *font = measure_font();
    for (uint32_t a = 1; a < dip_built_in_glyph_count(); a++) {
        for (uint32_t b = 1; b < dip_built_in_glyph_count(); b++) {
            float kerning = dip_built_in_kerning(a, b);
            if (kerning == 0 && (code_of(a) > '~' || code_of(b) > '~'))
                continue;
            double offset = dip_built_in_advance(a) + kerning;
            for (size_t row = 0; row < ROW_COUNT; row++) {
                if (offset + font[b].left[row] - font[a].right[row] < BUILT_IN_STROKE)
                    ck_abort_msg("U+%04X touches U+%04X", code_of(a), code_of(b));
            }
        }
    }
    free(font);
}
END_TEST

START_TEST(tracing_appends_and_reports_a_lack_of_memory)
{
    Ledger ledger = {0};
    dip_renderer *renderer =
        rig_create((dip_renderer_desc){.allocator = ledger_allocator(&ledger)});
    PathBuilder builder = {0};
    uint32_t id = dip_built_in_glyph(0xE4);
    ledger_ration(&ledger, 0, SIZE_MAX / 2);
    ck_assert(!dip_built_in_trace(renderer, id, &builder));
    ledger_ration(&ledger, 0, 0);

    ck_assert(dip_built_in_trace(renderer, dip_built_in_glyph('H'), &builder));
    size_t start = builder.points.count;
    ck_assert(dip_built_in_trace(renderer, id, &builder));
    PathBuilder alone = {0};
    ck_assert(dip_built_in_trace(renderer, id, &alone));
    ck_assert_uint_eq(builder.points.count, start + alone.points.count);
    ck_assert_mem_eq(builder.points.items + start, alone.points.items,
                     alone.points.count * sizeof(dip_point));
    dip_builder_free(renderer, &alone);
    dip_builder_free(renderer, &builder);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, covers_its_characters, covered);
    tcase_add_test(tests, each_glyph_is_found_by_its_code_alone);
    tcase_add_test(tests, an_id_out_of_range_is_the_missing_glyph);
    tcase_add_test(tests, the_widest_strokes_stay_in_the_line_and_near_the_advance);
    tcase_add_test(tests, letters_sit_on_the_baseline_and_round_ones_overshoot);
    tcase_add_test(tests, a_mark_above_clears_its_base);
    tcase_add_test(tests, digits_are_tabular);
    tcase_add_test(tests, the_letters_of_an_alphabet_differ);
    tcase_add_test(tests, accented_letters_kern_as_their_bases);
    tcase_add_test(tests, neither_kerned_pairs_nor_ascii_pairs_touch);
    tcase_add_test(tests, tracing_appends_and_reports_a_lack_of_memory);
}
