/* Atlases from TexturePacker's and Aseprite's JSON. */
#include "core/assets/archive.h"
#include "support/scratch.h"

#include <string.h>

#define AT(x) "'frame': {'x': " #x ", 'y': 0, 'w': 1, 'h': 1}"
#define META "'meta': {'image': 'rgbw.png'}"

static dip_atlas load(Archive *archive, const char *text)
{
    archive_put_text(archive, "atlas", text);
    return (dip_atlas){
        must_exist(archive->renderer, dip_atlas_load(archive->renderer, "atlas").id)};
}

/* `frames` has the index of the frame at each 50 ms. */
static void assert_plays(dip_renderer *renderer, dip_atlas atlas, const char *name,
                         const char *frames)
{
    dip_animation animation = dip_atlas_find_animation(renderer, atlas, name);
    must_exist(renderer, animation.atlas.id);
    char shown[32] = "";
    for (size_t i = 0; frames[i]; i++)
        shown[i] =
            (char)('0' + dip_animation_frame(renderer, animation, NULL, 0.05 * (double)i).index);
    ck_assert_str_eq(shown, frames);
}

START_TEST(a_rotated_trimmed_frame_is_put_back_about_its_pivot)
{
#define FRAME                                                                                      \
    "'frame': {'x': 1, 'y': 0, 'w': 1, 'h': 2}, 'rotated': true, 'spriteSourceSize': {'x': 2, "    \
    "'y': 1, 'w': 1, 'h': 2}, 'sourceSize': {'w': 4, 'h': 3}"
    static const char *const forms[] = {
        "{'frames': {'hero': {" FRAME ", 'anchor': {'x': 0.5, 'y': 1}}}, " META "}",
        "\xef\xbb\xbf{'frames': [{'filename': 'hero', " FRAME
        ", 'pivot': {'x': 0.5, 'y': 1}}],\r\n" META "}",
        "{'textures': [{'image': 'rgbw.png', 'frames': [{'filename': 'other', " AT(
            0) "}]},"
               "{'image': 'rgbw.png', 'frames': [{'filename': 'hero', " FRAME
               ", 'anchor': {'x': 0.5, 'y': 1}}]}]}"};
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 3, 3);
    dip_atlas_frame hero = dip_atlas_find_frame(renderer, load(&archive, forms[_i]), "hero");
    rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = hero, .position = {1, 3}});
    ASSERT_SHOWS(renderer, "___|_B_|_G_");
    archive_close(&archive);
}
END_TEST

START_TEST(aseprite_s_inner_padding_is_not_part_of_the_frame)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 3, 1);
    archive_put_image(&archive, "padded.png", "MMM|MGM|MMM");
    dip_atlas atlas =
        load(&archive, "{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 3, 'h': 3}, "
                       "'spriteSourceSize': {'x': 2, 'y': 0, 'w': 1, 'h': 1},"
                       "'sourceSize': {'w': 3, 'h': 1}}], 'meta': {'image': 'padded.png'}}");
    rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = {atlas, 0}});
    ASSERT_SHOWS(renderer, "__G");
    archive_close(&archive);
}
END_TEST

START_TEST(tags_play_by_their_direction_durations_and_repeats)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 1, 1);
#define TIMED                                                                                      \
    "'frames': [{" AT(0) ", 'duration': 50}, {" AT(1) ", 'duration': 100}, {" AT(                  \
        2) ", 'duration': 50}]"
    dip_atlas atlas =
        load(&archive,
             "{" TIMED ", 'meta': {'image': 'rgbw.png', 'slices': [{'name': 'hit'}], 'frameTags': ["
             "{'name': 'on', 'from': 1, 'to': 2, 'direction': 'forward', 'repeat': '2'},"
             "{'name': 'back', 'from': 0, 'to': 2, 'direction': 'reverse'},"
             "{'name': 'sway', 'from': 0, 'to': 2, 'direction': 'pingpong'},"
             "{'name': 'yaws', 'from': 0, 'to': 2, 'direction': 'pingpong_reverse'}]}}");
    assert_plays(renderer, atlas, "on", "11211222");
    assert_plays(renderer, atlas, "back", "21102");
    assert_plays(renderer, atlas, "sway", "01121101");
    assert_plays(renderer, atlas, "yaws", "21101121");
    ck_assert_ptr_nonnull(strstr(archive.warnings, "slices"));
    assert_plays(renderer, load(&archive, "{" TIMED ", " META "}"), "all", "01120");
    archive_close(&archive);
}
END_TEST

START_TEST(lists_of_names_or_else_numbered_names_are_animations)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 1, 1);
#define NAMED                                                                                      \
    "'frames': {'walk_10.png': {" AT(0) "}, 'idle1': {" AT(1) "}, 'walk_9.png': {" AT(2) "}},"     \
                                                                                         " " META
    assert_plays(renderer,
                 load(&archive, "{" NAMED ", 'animations': {'go': ['idle1', 'walk_10.png']}}"),
                 "go", "11001");
    dip_atlas atlas = load(&archive, "{" NAMED "}");
    assert_plays(renderer, atlas, "walk", "22002");
    ck_assert(!dip_atlas_find_animation(renderer, atlas, "idle").atlas.id);
    archive_close(&archive);
}
END_TEST

START_TEST(a_bad_atlas_names_the_place)
{
    static const char *const cases[][2] = {
        {"{'layers': []}", "atlas: this is not an atlas"},
        {"<TextureAtlas/>", "atlas:1: this is not an atlas"},
        {"{'frames': [], 'meta': {'image': 'gone.png'}}",
         "atlas: meta.image: cannot read \"gone.png\""},
        {"{'frames': {'a': {}}, " META "}", "frames.a: frame is missing"},
        {"{'frames': {'a': {" AT(null) "}}, " META "}", "frames.a.frame: x is missing"},
        {"{'frames': [{" AT(0) "}, {" AT(4) "}], " META "}",
         "frames[1]: the frame, 1x1 at (4, 0), does not lie inside its 4x1 image"},
        {"{'frames': [{" AT(
             0) "}], 'meta': {'image': 'rgbw.png', 'frameTags': [{'from': 0, 'to': 1}]}}",
         "frameTags[0].to: to is 1, but the sheet has 1 frames"},
        {"{'frames': [], " META ", 'animations': {'go': ['b']}}",
         "animations.go[0]: there is no frame named \"b\""}};
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 1, 1);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        archive_put_text(&archive, "atlas", cases[i][0]);
        ck_assert(!dip_atlas_load(renderer, "atlas").id);
        ck_assert_msg(strstr(dip_last_error(renderer)->message, cases[i][1]), "%s",
                      dip_last_error(renderer)->message);
    }
    archive_close(&archive);
}
END_TEST

START_TEST(an_image_that_is_not_where_it_was_saved_is_found_beside_the_atlas)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 1, 1);
    const char *text = "{'frames': [{" AT(0) "}], 'meta': {'image': 'C:\\\\art\\\\rgbw.png'}}";
    rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = {load(&archive, text), 0}});
    ASSERT_SHOWS(renderer, "R");
    ck_assert_ptr_nonnull(strstr(archive.warnings, "meta.image: \"C:/art/rgbw.png\" cannot"));
    ck_assert_int_eq(dip_last_error(renderer)->code, DIP_OK);
    archive_put_image(&archive, "C:/art/rgbw.png", "M");
    rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = {load(&archive, text), 0}});
    ASSERT_SHOWS(renderer, "M");
    archive_close(&archive);
}
END_TEST

START_TEST(borders_are_named_in_a_warning)
{
    Archive archive;
    archive_open(&archive, 1, 1);
    load(&archive, "{'frames': {'a': {" AT(0) ", 'scale9Borders': {}}}, " META "}");
    ck_assert_ptr_nonnull(strstr(archive.warnings, "frames.a.scale9Borders: nine-patch"));
    archive_close(&archive);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, a_rotated_trimmed_frame_is_put_back_about_its_pivot, 0, 3);
    tcase_add_test(tests, aseprite_s_inner_padding_is_not_part_of_the_frame);
    tcase_add_test(tests, tags_play_by_their_direction_durations_and_repeats);
    tcase_add_test(tests, lists_of_names_or_else_numbered_names_are_animations);
    tcase_add_test(tests, a_bad_atlas_names_the_place);
    tcase_add_test(tests, an_image_that_is_not_where_it_was_saved_is_found_beside_the_atlas);
    tcase_add_test(tests, borders_are_named_in_a_warning);
}
