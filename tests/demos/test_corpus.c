/* Other people's maps, against pictures from Tiled's tmxrasterizer. MANIFEST.tsv lists them. */
#include "run.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAP,
    EXPECTED,
    WIDTH = 5,
    HEIGHT,
    LEFT,
    TOP,
    KNOWN_MISSES = 10,
    EXPECTED_LATER,
    COLUMNS
};

enum {
    EXIT_SKIPPED = 77
};

/* Counts the pixels that differ by more than two levels, once both sides are premultiplied. */
static long count_misses(const Run *first, const Run *second)
{
    ck_assert(first->width == second->width && first->height == second->height);
    long misses = 0;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)first->width * first->height; i++) {
        const uint8_t *a = &first->pixels[4 * i];
        const uint8_t *b = &second->pixels[4 * i];
        int missed = abs(a[3] - b[3]) > 2;
        for (int channel = 0; channel < 3; channel++)
            missed |= abs((a[channel] * a[3] + 127) / 255 - (b[channel] * b[3] + 127) / 255) > 2;
        misses += missed;
    }
    return misses;
}

static void compare(const char *backend, char *const row[COLUMNS], const char *picture,
                    int milliseconds)
{
    char text[1024];
    snprintf(text, sizeof text, CORPUS "%s --region=%s,%s,%s,%s --time %d", row[MAP], row[LEFT],
             row[TOP], row[WIDTH], row[HEIGHT], milliseconds);
    Run run = run_viewer(backend, text);
    ck_assert_msg(run.pixels, "%s", run.output);
    snprintf(text, sizeof text, CORPUS "%s", picture);
    Run expected = run_of_picture(text);
    /* Qt rounds scaled and turned art its own way. The manifest says how far a third renderer was.
     */
    long known = strtol(row[KNOWN_MISSES], NULL, 10);
    long misses = count_misses(&run, &expected);
    ck_assert_msg(misses <= (known > 0 ? 2 * known + 50 : 0), "%s: %ld pixels differ", picture,
                  misses);
    run_free(&run);
    run_free(&expected);
}

START_TEST(every_map_matches_its_picture)
{
    FILE *manifest = fopen(CORPUS "MANIFEST.tsv", "r");
    char line[2048];
    int count = 0;
    for (; fgets(line, sizeof line, manifest); count++) {
        char *row[COLUMNS];
        for (int i = 0; i < COLUMNS; i++)
            row[i] = strtok(i == 0 ? line : NULL, "\t\n");
        if (count > 0)
            compare(_i ? "gpu" : "bitmap", row, row[EXPECTED], 0);
        if (count > 0 && strcmp(row[EXPECTED_LATER], "-") != 0)
            compare(_i ? "gpu" : "bitmap", row, row[EXPECTED_LATER], 730);
    }
    fclose(manifest);
    ck_assert_int_gt(count, 1);
}
END_TEST

START_TEST(every_atlas_plays)
{
    static const char *const names[] = {"beetle", "building1", "cityscene", "paladin"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char text[1024];
        snprintf(text, sizeof text, CORPUS "atlases/%s.json", names[i]);
        Run first = run_viewer("bitmap", text);
        snprintf(text, sizeof text, CORPUS "atlases/%s.json --time 530", names[i]);
        Run later = run_viewer("bitmap", text);
        ck_assert_msg(first.pixels && later.pixels, "%s", first.output);
        ck_assert_int_gt(count_misses(&first, &later), 20);
        run_free(&first);
        run_free(&later);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    if (access(CORPUS "MANIFEST.tsv", F_OK) != 0) {
        puts("Skipped: there is no " CORPUS " (the CMake variable DIPTYCH_CORPUS moves it)");
        exit(EXIT_SKIPPED);
    }
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, every_map_matches_its_picture, 0, TESTS_HAVE_GL ? 2 : 1);
    tcase_add_test(tests, every_atlas_plays);
}
