/* Which frames Aseprite's tags play, when the sheet is not one whole sprite. */
#include "core/assets/archive.h"
#include "support/scratch.h"

#include <stdio.h>
#include <string.h>

typedef struct Case {
    const char *frames; /* The frames' names, with | between them. */
    const char *tags;   /* Each tag as "name:from-to", with | between them. */
    const char *result; /* As archive_animations() gives it, or words of the error. */
    const char *warning;
} Case;

#define FROG_AND_NEWT "frog 0.ase|frog 1.ase|newt 0.ase|newt 1.ase"

static const Case cases[] = {
    /* One whole sprite, under any names. */
    {"a 0.ase|a 1.ase|a 2.ase", "all:0-2|tail:1-2", "all 0,1,2; tail 1,2", NULL},
    {"a.aseprite", "only:0-0", "only 0", NULL},
    {"x|y|z", "sit:0-0|hop:1-2", "sit 0; hop 1,2", NULL},
    {"1|2|3|4", "sit:0-1|hop:2-2", "sit 0,1; hop 2", NULL},
    {"a 1.ase|a 2.ase|a 3.ase", "sit:0-0|hop:1-2", "sit 0; hop 1,2", NULL},
    {"hit10|hit11|hit20|hit21", "hit1:0-1|hit2:2-3", "hit1 0,1; hit2 2,3", NULL},
    {"pose_0|pose_1|leap_0|leap_1", "sit:0-1|hop:2-3", "sit 0,1; hop 2,3", NULL},
    {"all_0|tail_0|tail_1|all_3", "all:0-3|tail:1-2", "all 0,1,2,3; tail 1,2", NULL},
    {"a #all 0.ase|a #mid 1.ase|a #all 2.ase", "all:0-2|mid:1-1", "all 0,1,2; mid 1", NULL},
    {"pose7|a 1.ase|rest|a 3.ase", "sit:0-1|hop:2-3", "sit 0,1; hop 2,3", NULL},
    {"sit 0.ase|sit 1.ase|sit 2.ase", "sit:0-0|hop:1-2", "sit 0; hop 1,2", NULL},

    /* A title or a tag's name ends in a number, and has one frame. */
    {"tile 7.aseprite", "only:0-0", "only 0", NULL},
    {"tile 7.ase", "x:0-0|y:0-0", "x 0; y 0", NULL},
    {"tile 7.ase|tile 8.ase", "x:0-0|y:0-0", "x 0; y 1", NULL},
    {"tile7.ase|tile8.ase", "x:0-0|y:0-0", "x 0; y 1", NULL},
    {"tile 1.ase|a 0.ase|a 1.ase", "only:0-0|hop:0-1", "only 0; hop 1,2", NULL},
    {"a #hit 1.ase|a #hit 2.ase", "hit 1:0-0|hit 2:3-3", "hit 1 0; hit 2 1", NULL},
    {"a #hit 0.ase|a #hit 1.ase|a #hit 2.ase", "hit:0-1|hit 2:3-3", "hit 0,1; hit 2 2", NULL},
    {"tile 7.ase", "late:7-7", "late 0", NULL},
    {"a 1.ase", "off:0-0|on:1-1", "on 0", "no frame of the tag \"off\""},

    /* Names that a formatter sorted. */
    {"a 0.ase|a 10.ase|a 2.ase|a 9.ase", "sit:0-2|hop:9-10", "sit 0,2; hop 3,1", NULL},

    /* Empty frames were left out. */
    {"a 0.ase|a 2.ase|a 3.ase|a 4.ase", "sit:0-2|hop:3-4", "sit 0,1; hop 2,3", NULL},
    {"a 0.ase|a 2.ase|a 3.ase|a 4.ase", "sit:0-1|hop:2-3", "sit 0; hop 1,2", NULL},
    {"a 1.png|a 2.png|a 3.png", "sit:0-1|hop:2-3", "sit 0; hop 1,2", NULL},
    {"0|2|3", "sit:0-1|hop:2-3", "sit 0; hop 1,2", NULL},
    {"up 0|up 2|down 3", "sit:0-2|hop:3-3", "sit 0,1; hop 2", NULL},
    {"a 0.ase|a 1.ase", "boom:0-2", "boom 0,1", "ends at frame 2, but the last is 1"},
    {"a 0.ase|a 2.ase", "on:0-0|off:1-1", "on 0", "no frame of the tag \"off\""},

    /* The sheet was split by tags. */
    {"a #sit 0.ase|a #sit 1.ase|a #hop 0.ase|a #hop 1.ase", "sit:0-1|hop:3-4", "sit 0,1; hop 2,3",
     NULL},
    {"a #all 0.ase|a #all 1.ase|a #end.ase", "all:0-1|end:1-1", "all 0,1; end 2", NULL},
    {"a #all 1.ase|a #end.ase", "all:0-1|end:1-1", "all 0; end 1", NULL},
    {"a #hop 0.ase|a #hop 1.ase", "sit:0-1|hop:2-3", "hop 0,1", "no frame of the tag \"sit\""},
    {"a #t 0.ase|a #t 1.ase|a #t 0.ase", "t:1-2|t:4-5", "t 0,1; t 2", NULL},
    {"a_run_0|a_fast_run_0|a_fast_run_1", "run:1-2|fast_run:3-4", "run 0; fast_run 1,2", NULL},
    {"sit|sit|hop", "sit:1-2|hop:5-5", "sit 0,1; hop 2", NULL},
    {"frog #sit.ase|newt #sit.ase", "frog_sit:3-3|newt_sit:1-1", "frog_sit 0; newt_sit 1", NULL},
    {"frog #sit.ase|newt #sit.ase", "sit:0-0|sit:0-0", "sit 0; newt/sit 1", NULL},

    /* The sheet was split by layers. */
    {"a (body) 0.ase|a (body) 1.ase|a (hat) 1.ase", "sit:0-0|hop:1-1",
     "sit 0; hop 1; a (hat)/hop 2", NULL},
    {"a (body) #sit.ase|a (hat) #sit.ase|a (body) #hop.ase", "sit:1-1|hop:2-2",
     "sit 0; a (hat)/sit 1; hop 2", NULL},
    {"body-0|body-1|hat-0|hat-1", "sit:0-1", "sit 0,1; hat/sit 2,3", NULL},

    /* Several sprites share the sheet. */
    {FROG_AND_NEWT, "frog_sit:0-1|newt_sit:0-1", "frog_sit 0,1; newt_sit 2,3", NULL},
    {FROG_AND_NEWT, "sit-newt:0-0", "sit-newt 2", NULL},
    {FROG_AND_NEWT, "sit:0-1|sit:0-1", "sit 0,1; newt/sit 2,3", NULL},
    {FROG_AND_NEWT, "sit:0-0|hop:1-1|swim:0-1", "sit 0; hop 1; swim 2,3", NULL},
    {FROG_AND_NEWT, "hop:1-1|swim:0-0", "hop 1; swim 2", NULL},
    {"logo.png|" FROG_AND_NEWT, "frog_sit:0-1|newt_sit:0-1", "frog_sit 1,2; newt_sit 3,4", NULL},
    {"frog.ase|newt 0.ase|newt 1.ase", "swim:0-1", "swim 1,2", NULL},
    {"frog 0.ase|frog 1.ase|newt.ase", "hop:0-1|swim:0-0", "hop 0,1; swim 2", NULL}};

static const Case ambiguous[] = {
    {FROG_AND_NEWT, "sit:0-1",
     "frameTags[0]: the sheet has 2 sprites, and does not tell which has the tag \"sit\"", NULL},
    {FROG_AND_NEWT, "sit:0-0|hop:1-1", "does not tell which has the tag", NULL},
    {FROG_AND_NEWT, "a:0-1|b:0-1|c:0-1", "which has the tag \"c\"", NULL},
    {"a 0.ase|a 1.ase", "sit:0-1|hop:2-3", "\"hop\" begins at frame 2, but the last is 1", NULL},
    {"x|y", "sit:0-2", "frameTags[0].to: to is 2, but the sheet has 2 frames", NULL},
    {"1|3|4|5", "sit:0-1", "do not count from 0", NULL},
    {"frog1|frog2|newt1|newt2", "sit:0-1|swim:0-1", "do not count from 0", NULL}};

static dip_atlas load(Archive *archive, const Case *sheet)
{
    char text[2048] = "{'frames': [";
    for (const char *name = sheet->frames; *name; name += *name == '|') {
        int length = (int)strcspn(name, "|");
        size_t used = strlen(text);
        snprintf(
            text + used, sizeof text - used,
            "%s{'filename': '%.*s', 'duration': 50, 'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}",
            name > sheet->frames ? "," : "", length, name);
        name += length;
    }
    snprintf(text + strlen(text), sizeof text - strlen(text),
             "], 'meta': {'image': 'rgbw.png', 'layers': [{'name': 'body'}, {'name': 'hat'}], "
             "'frameTags': [");
    for (const char *tag = sheet->tags; *tag; tag += *tag == '|') {
        const char *from = strchr(tag, ':') + 1;
        const char *to = strchr(from, '-') + 1;
        const char *end = to + strcspn(to, "|");
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "{'name': '%.*s', 'from': %.*s, 'to': %.*s}%s",
                 (int)(from - tag - 1), tag, (int)(to - from - 1), from, (int)(end - to), to,
                 *end ? "," : "]}}");
        tag = end;
    }
    archive_put_text(archive, "atlas", text);
    return dip_atlas_load(archive->renderer, "atlas");
}

START_TEST(tags_find_their_frames_by_the_names)
{
    Archive archive;
    archive_open(&archive, 1, 1);
    ck_assert_str_eq(archive_animations(&archive, load(&archive, &cases[_i])), cases[_i].result);
    if (cases[_i].warning)
        ck_assert_msg(strstr(archive.warnings, cases[_i].warning), "%s", archive.warnings);
    else
        ck_assert_str_eq(archive.warnings, "");
    archive_close(&archive);
}
END_TEST

START_TEST(tags_whose_frames_cannot_be_told_are_refused)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 1, 1);
    ck_assert(!load(&archive, &ambiguous[_i]).id);
    assert_refused(renderer, dip_last_error(renderer)->code, DIP_ERROR_FORMAT,
                   ambiguous[_i].result);
    archive_close(&archive);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, tags_find_their_frames_by_the_names, 0,
                        sizeof cases / sizeof *cases);
    tcase_add_loop_test(tests, tags_whose_frames_cannot_be_told_are_refused, 0,
                        sizeof ambiguous / sizeof *ambiguous);
}
