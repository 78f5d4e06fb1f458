/* PngSuite: every colour type, depth, filter and interlacing that PNG has. */
#include "core/assets/images.h"
#include "support/scratch.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

enum {
    EXIT_SKIPPED = 77,
    MOST_PIXELS = 40 * 40,
    LONGEST_PATH = 4096
};

START_TEST(every_image_loads_at_the_size_in_its_header)
{
    glob_t found = {0};
    ck_assert_int_eq(glob(PNGSUITE "*.png", 0, NULL, &found), 0);
    ck_assert_uint_eq(found.gl_pathc, 161);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        uint8_t bytes[8192];
        read_whole_file(found.gl_pathv[i], bytes, sizeof bytes);
        dip_color pixels[MOST_PIXELS];
        dip_size size = draw_file(found.gl_pathv[i], pixels, MOST_PIXELS);
        ck_assert_msg(size.width == bytes[19] && size.height == bytes[23], "%s", found.gl_pathv[i]);
    }
    globfree(&found);
}
END_TEST

/* The fourth letter of a name is i if the image is interlaced, and n if not. */
START_TEST(an_interlaced_image_equals_its_plain_twin)
{
    glob_t found = {0};
    ck_assert_int_eq(glob(PNGSUITE "[bs][a0-9]?i*.png", 0, NULL, &found), 0);
    ck_assert_uint_eq(found.gl_pathc, 33);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char twin[LONGEST_PATH];
        snprintf(twin, sizeof twin, "%s", found.gl_pathv[i]);
        twin[strlen(PNGSUITE) + 3] = 'n';
        const dip_color blank[MOST_PIXELS] = {0};
        dip_color interlaced[MOST_PIXELS] = {0};
        dip_color plain[MOST_PIXELS] = {0};
        draw_file(found.gl_pathv[i], interlaced, MOST_PIXELS);
        draw_file(twin, plain, MOST_PIXELS);
        ck_assert_msg(memcmp(interlaced, plain, sizeof plain) == 0, "%s differs", twin);
        ck_assert_msg(memcmp(blank, plain, sizeof plain) != 0, "%s is blank", twin);
    }
    globfree(&found);
}
END_TEST

void add_tests(TCase *tests)
{
    if (access(PNGSUITE, F_OK) != 0) {
        puts("Skipped: there is no " PNGSUITE " (the CMake variable DIPTYCH_CORPUS moves it)");
        exit(EXIT_SKIPPED);
    }
    tcase_add_test(tests, every_image_loads_at_the_size_in_its_header);
    tcase_add_test(tests, an_interlaced_image_equals_its_plain_twin);
}
