/* The reader of SVG path data. */
#include "core/components/path/paths.h"
#include "support/rig.h"

#include <stdio.h>

typedef struct Listing {
    char text[512];
} Listing;

/* Lists a path in absolute commands. Q is a conic, whose weight is left out if it is one. */
static Listing list_path(dip_renderer *renderer, dip_path id)
{
    Path path =
        builder_path(find_path(renderer, __func__, (dip_path){must_exist(renderer, id.id)}));
    Listing listing = {""};
    FILE *file = fmemopen(listing.text, sizeof listing.text, "w");
    const dip_point *points = path.points;
    for (size_t i = 0; i < path.verb_count; points += verb_points(path.verbs[i++])) {
        Verb verb = path.verbs[i];
        fputc("MLQCZ"[verb], file);
        for (size_t k = 0; k < verb_points(verb) - (verb == VERB_CONIC); k++)
            fprintf(file, "%s%g,%g", k > 0 ? " " : "", round(points[k].x * 1000) / 1000 + 0.0,
                    round(points[k].y * 1000) / 1000 + 0.0);
        if (verb == VERB_CONIC && points[2].x != 1)
            fprintf(file, "*%.3g", points[2].x);
    }
    fclose(file);
    return listing;
}

static const struct {
    const char *data, *path;
} readable[] = {
    {"", ""},
    {" \t\r\n\f", ""},
    {"M1 2L3 4H5V6Z", "M1,2L3,4L5,4L5,6Z"},
    {"m1 2l3 4h5v6z", "M1,2L4,6L9,6L9,12Z"},
    {"M1 1C2 3 4 5 6 6S9 9 10 6", "M1,1C2,3 4,5 6,6C8,7 9,9 10,6"},
    {"m1 1c1 2 3 4 5 5s3 3 4 0 1 1 2 2", "M1,1C2,3 4,5 6,6C8,7 9,9 10,6C11,3 11,7 12,8"},
    {"M1 1Q2 3 4 1T8 1 9 9", "M1,1Q2,3 4,1Q6,-1 8,1Q10,3 9,9"},
    {"m1 1q1 2 3 0t4 0", "M1,1Q2,3 4,1Q6,-1 8,1"},
    /* A smooth curve mirrors only a curve of its own kind. */
    {"M0 0Q1 1 2 0S3 3 4 0T5 5", "M0,0Q1,1 2,0C2,0 3,3 4,0Q4,0 5,5"},
    {"M0 0C1 1 2 2 3 0zS1 2 3 4", "M0,0C1,1 2,2 3,0ZM0,0C0,0 1,2 3,4"},
    /* More numbers repeat a command, and after a move they are lines. */
    {"M1 1 2 2 3 3m1 1 1 1", "M1,1L2,2L3,3M4,4L5,5"},
    {"M0 0h1 2,3v1-2", "M0,0L1,0L3,0L6,0L6,1L6,-1"},
    {"M5 5h1zl1 1zzm1 1h1", "M5,5L6,5ZM5,5L6,6ZM6,6L7,6"},
    {"M.5.5-1.5.25+2.-3", "M0.5,0.5L-1.5,0.25L2,-3"},
    {"M1e2-1E-1 1.5e+1.2e1 1.e1 007", "M100,-0.1L15,2L10,7"},
    {"M1e-400 1e-9999", "M0,0"},
    {"M0.1000000000000000055511151231257827021181583404541015625 0", "M0.1,0"},
    {"\xef\xbb\xbf M 1 , 2\r\n\tL 3,4 ,5 6\r\n", "M1,2L3,4L5,6"},
    /* These are the four arcs between two points. */
    {"M0 0A5 5 0 0 1 5 5", "M0,0Q5,0 5,5*0.707"},
    {"M0 0A5 5 0 0 0 5 5", "M0,0Q0,5 5,5*0.707"},
    {"M0 0A5 5 0 1 1 6 0",
     "M0,0Q-4,-3 -1,-7*0.707Q2,-11 6,-8*0.707Q10,-5 7,-1*0.707Q6.571,-0.429 6,0*0.99"},
    {"M0 0A5 5 0 1 0 6 0",
     "M0,0Q-4,3 -1,7*0.707Q2,11 6,8*0.707Q10,5 7,1*0.707Q6.571,0.429 6,0*0.99"},
    {"M1 1a5 5 0 015 5 5,5,0,0,1-5,5", "M1,1Q6,1 6,6*0.707Q6,11 1,11*0.707"},
    {"M0 0A4 2 90 0 1 0 8", "M0,0Q2,0 2,4*0.707Q2,8 0,8*0.707"},
    /* Radii that are too small grow, their signs are dropped, and a zero makes a line. */
    {"M0 0A-1 .5 0 1 1 8 0", "M0,0Q0,-2 4,-2*0.707Q8,-2 8,0*0.707"},
    {"M0 0A1e-200 1e-200 0 0 1 8 0", "M0,0Q0,-4 4,-4*0.707Q8,-4 8,0*0.707"},
    {"M0 0A0 5 0 0 1 8 0A0 0 0 0 1 8 8", "M0,0L8,0L8,8"},
    {"M0 0A1e30 1e30 0 0 1 8 0", "M0,0L8,0"},
    {"M3 3A5 5 0 1 1 3 3", "M3,3"},
};

START_TEST(path_data_is_read_as_svg_defines_it)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    Listing listing = list_path(renderer, dip_path_create(renderer, readable[_i].data));
    ck_assert_str_eq(listing.text, readable[_i].path);
    dip_renderer_destroy(renderer);
}
END_TEST

static const struct {
    const char *data, *place, *reason;
    dip_result code;
} unreadable[] = {
    {" L1 1", "byte 1 ", "start with M", DIP_ERROR_FORMAT},
    {"M1", "byte 2 of the path data (its end)", "a number", DIP_ERROR_FORMAT},
    {"M1 1 2", "byte 6 ", "a number", DIP_ERROR_FORMAT},
    {"M1,,1", "byte 3 ", "a number", DIP_ERROR_FORMAT},
    {"M1 1L,2 2", "byte 5 ", "a number", DIP_ERROR_FORMAT},
    {"M1 1L2 NaN", "byte 7 of the path data (\"NaN\")", "a number", DIP_ERROR_FORMAT},
    {"M1 1L-.e1 2", "byte 5 ", "a number", DIP_ERROR_FORMAT},
    {"M1 1e", "byte 4 ", "commands", DIP_ERROR_FORMAT},
    {"M1 1X2 2", "byte 4 ", "commands", DIP_ERROR_FORMAT},
    {"M1 1h1z 2 2", "byte 8 ", "commands", DIP_ERROR_FORMAT},
    {"\xef\xbb\xbfM1 1\xc3\xa9", "byte 7 of the path data (\"??\")", "commands", DIP_ERROR_FORMAT},
    {"M0 0A5 5 0 2 1 5 5", "byte 11 ", "flag", DIP_ERROR_FORMAT},
    {"M0 0L1e999 0", "byte 5 ", "too large", DIP_ERROR_FORMAT},
    {"M0 0L1e13 0", "byte 5 ", "1e12", DIP_ERROR_LIMIT},
    {"M9e11 0h1 9e11", "byte 10 ", "1e12", DIP_ERROR_LIMIT},
    {"M0 0A2e12 2e12 0 1 1 1 0", "byte 5 ", "1e12", DIP_ERROR_LIMIT},
};

START_TEST(bad_data_is_refused_by_its_byte_and_leaves_the_path_as_it_was)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    ck_assert(!dip_path_create(renderer, unreadable[_i].data).id);
    ASSERT_CONTAINS(dip_last_error(renderer)->message, unreadable[_i].reason);
    dip_path path = dip_path_create(renderer, "M7 7h1z");
    assert_refused(renderer, dip_path_add_svg(renderer, path, unreadable[_i].data),
                   unreadable[_i].code, unreadable[_i].place);
    ASSERT_OK(renderer, dip_path_line_to(renderer, path, (dip_point){9, 9}));
    Listing listing = list_path(renderer, path);
    ck_assert_str_eq(listing.text, "M7,7L8,7ZM7,7L9,9");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(added_data_does_not_count_from_what_the_path_holds)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    dip_path path = dip_path_create(renderer, "M7 7h1");
    ASSERT_OK(renderer, dip_path_add_svg(renderer, path, "m1 1 1 1"));
    Listing listing = list_path(renderer, path);
    ck_assert_str_eq(listing.text, "M7,7L8,7M1,1L2,2");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, path_data_is_read_as_svg_defines_it, readable);
    ADD_FOR_EACH(tests, bad_data_is_refused_by_its_byte_and_leaves_the_path_as_it_was, unreadable);
    tcase_add_test(tests, added_data_does_not_count_from_what_the_path_holds);
}
