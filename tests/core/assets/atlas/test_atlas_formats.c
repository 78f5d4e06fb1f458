/* Atlases from Starling's XML and libGDX's text, and the images of every format. */
#include "core/assets/archive.h"
#include "support/scratch.h"

#include <string.h>

#define STARLING(content) "<TextureAtlas imagePath='page.png'>" content "</TextureAtlas>"
#define SUB(name, more) "<SubTexture name='" name "' x='0' y='0' width='1' height='1' " more "/>"
#define OLD_PAGE(image)                                                                            \
    "\n" image "\nsize: 4,2\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\n"
#define REGION(name, more) name "\nbounds:0,0,1,1\n" more

static dip_renderer *open_with_page(Archive *archive, int32_t width, int32_t height)
{
    dip_renderer *renderer = archive_open(archive, width, height);
    archive_put_image(archive, "page.png", "RGBW|CMYW");
    return renderer;
}

static dip_atlas load(Archive *archive, const char *path, const char *text)
{
    archive_put_text(archive, path, text);
    return (dip_atlas){must_exist(archive->renderer, dip_atlas_load(archive->renderer, path).id)};
}

static void show(dip_renderer *renderer, dip_atlas atlas, const char *name, double x, double y)
{
    rig_sprite(renderer,
               (dip_sprite_desc){.atlas_frame = dip_atlas_find_frame(renderer, atlas, name),
                                 .position = {x, y}});
}

/* Each atlas shows its frame "a" at the top left of 4x4 pixels. */
static const char *const pictures[][2] = {
    {STARLING("<SubTexture name='a' x='1.0' y='0' width='2' height='2'/>"), "GB__|MY__|____|____"},
    {"<?xml version='1.0' encoding='UTF-16'?>\r\n" STARLING(
         "<!-- Flash --><SubTexture name='a' x='0' y='0' width='3' height='2' rotated='true' "
         "frameX='-1' frameY='-1' frameWidth='4' frameHeight='4'/>"),
     "____|_BY_|_GM_|_RC_"},
    {STARLING("<SubTexture name='a' x='0' y='0' width='2' height='1' frameX='-2' frameY='-3' "
              "frameWidth='4' frameHeight='4' pivotX='1' pivotY='2'/>"),
     "____|_RG_|____|____"},
    {STARLING(
         "<SubTexture name='a' x='0' y='0' width='0' height='0' frameWidth='3' frameHeight='3'/>"),
     "____|____|____|____"},
    {OLD_PAGE("page.png") "a\n  rotate: false\n  xy: 1, 0\n  size: 2, 1\n  orig: 4, 4\n  offset: "
                          "1, 1\n  index: -1\n",
     "____|____|_GB_|____"},
    {OLD_PAGE("page.png") "a\n  rotate: true\n  xy: 0, 0\n  size: 2, 3\n  orig: 4, 4\n  offset: 2, "
                          "0\n  index: -1\n",
     "____|__CR|__MG|__YB"},
    {"\xef\xbb\xbfpage.png\r\nsize:4,2\r\na\r\nbounds:0,0,2,3\r\noffsets:2,0,4,4\r\nrotate:90",
     "____|__CR|__MG|__YB"},
    {"page.png\r\tsize: 4, 2\r\ra \r\tbounds: 0, 0, 3, 2\r\trotate: 180\r\tmine: 1\r\r",
     "YMC_|BGR_|____|____"},
    {"version: 1\n\npage.png\na\nbounds:0,0,2,3\nrotate:270\n", "BY__|GM__|RC__|____"},
    {"rgbw.png\n" REGION("b", "") "\npage.png\na\nbounds:0,1,2,1\n", "CM__|____|____|____"},
    /* A polygon leaves out the rest of its rectangle, which belongs to its neighbours. */
    {"{'frames': {'a': {'frame': {'x': 1, 'y': 0, 'w': 3, 'h': 2}, 'verticesUV': [[1, 0], [4, 0], "
     "[1, 2], [1, 1]], 'triangles': [[0, 1, 3], [3, 1, 2]]}}, 'meta': {'image': 'page.png'}}",
     "GB__|M___|____|____"}};

START_TEST(a_frame_shows_the_picture_that_it_was_packed_from)
{
    Archive archive;
    dip_renderer *renderer = open_with_page(&archive, 4, 4);
    show(renderer, load(&archive, "atlas", pictures[_i][0]), "a", 0, 0);
    ASSERT_SHOWS(renderer, pictures[_i][1]);
    ck_assert_str_eq(archive.warnings, "");
    archive_close(&archive);
}
END_TEST

START_TEST(a_page_that_is_premultiplied_is_not_multiplied_again)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 2, 1);
    ASSERT_OK(renderer,
              dip_save_png(renderer, "half.png", (dip_size){1, 1}, &(dip_color){0, 128, 0, 128}));
    char bytes[256];
    archive_put(&archive, "pma.png", bytes, read_whole_file("half.png", bytes, sizeof bytes));
    ASSERT_OK(renderer,
              dip_save_png(renderer, "half.png", (dip_size){1, 1}, &(dip_color){255, 0, 0, 128}));
    archive_put(&archive, "plain.png", bytes, read_whole_file("half.png", bytes, sizeof bytes));
    dip_atlas atlas =
        load(&archive, "atlas", "pma.png\npma:true\n" REGION("a", "\nplain.png\n") REGION("b", ""));
    ASSERT_OK(renderer, dip_set_clear_color(renderer, (dip_color){0, 0, 0, 255}));
    show(renderer, atlas, "a", 0, 0);
    show(renderer, atlas, "b", 1, 0);
    ASSERT_SHOWS(renderer, "gr");
    archive_close(&archive);
}
END_TEST

START_TEST(numbers_and_indexes_make_animations)
{
    static const char *const cases[][2] = {
        {STARLING(SUB("hop10.png", "") SUB("hop9.png", "") SUB("sit1", "")), "hop 1,0"},
        {STARLING(SUB("hit10000", "") SUB("hit10001", "") SUB("hit20000", "") SUB("hit20001", "")
                      SUB("fx_00009", "") SUB("fx_00010", "")),
         "fx 4,5; hit1 0,1; hit2 2,3"},
        {"page.png\n" REGION("hop2", "index:10\n")
             REGION("sit", "index:0\n") "\nrgbw.png\n" REGION("hop2", "index:9\n")
                 REGION("eye2", "") REGION("eye1", "index:-1\n") REGION("tail1", ""),
         "eye 4,3; hop2 2,0; sit 1"}};
    Archive archive;
    open_with_page(&archive, 1, 1);
    ck_assert_str_eq(archive_animations(&archive, load(&archive, "atlas", cases[_i][0])),
                     cases[_i][1]);
    archive_close(&archive);
}
END_TEST

START_TEST(a_region_is_found_by_its_name_and_index)
{
    Archive archive;
    dip_renderer *renderer = open_with_page(&archive, 2, 1);
    dip_atlas atlas =
        load(&archive, "atlas",
             OLD_PAGE("C:\\art\\page.png") "ui:ok\n  xy: 2, 0\n  size: 1, 1\n  split: 0, 0, 0, 0\n"
                                           "hop\n  xy: 1, 0\n  size: 1, 1\n  index: 3\n");
    show(renderer, atlas, "ui:ok", 0, 0);
    show(renderer, atlas, "hop_3", 1, 0);
    ASSERT_SHOWS(renderer, "BG");
    ck_assert_ptr_nonnull(strstr(archive.warnings, "atlas:10: nine-patch"));
    archive_close(&archive);
}
END_TEST

START_TEST(the_frames_of_a_starling_animation_share_the_first_one_s_pivot)
{
    Archive archive;
    dip_renderer *renderer = open_with_page(&archive, 3, 1);
    dip_atlas atlas =
        load(&archive, "atlas",
             STARLING(SUB("a0000", "pivotX='1' pivotY='0'") SUB("a0001", "") SUB("b0000", "")));
    show(renderer, atlas, "a0001", 1, 0);
    show(renderer, atlas, "b0000", 2, 0);
    ASSERT_SHOWS(renderer, "R_R");
    archive_close(&archive);
}
END_TEST

START_TEST(a_frame_that_overhangs_its_untrimmed_picture_keeps_its_place)
{
    Archive archive;
    dip_renderer *renderer = open_with_page(&archive, 4, 1);
    show(renderer,
         load(&archive, "atlas",
              STARLING("<SubTexture name='a' x='0' y='0' width='3' height='1' frameX='1' "
                       "frameWidth='1' frameHeight='1'/>")),
         "a", 2, 0);
    ASSERT_SHOWS(renderer, "_RGB");
    ck_assert_ptr_nonnull(strstr(archive.warnings, "atlas:1: the frame reaches outside"));
    archive_close(&archive);
}
END_TEST

START_TEST(related_packs_make_one_atlas)
{
#define PACK(name, image, related)                                                                 \
    "{'frames': {'" name                                                                           \
    "': {'frame': {'x': 0, 'y': 1, 'w': 1, 'h': 1}}}, 'meta': {'image': '" image                   \
    "', 'related_multi_packs': [" related "]}"
    Archive archive;
    dip_renderer *renderer = open_with_page(&archive, 2, 1);
    archive_put_image(&archive, "art/other.png", "W|B");
    archive_put_text(&archive, "art/1.json", PACK("b", "other.png", "'../0.json'") "}");
    dip_atlas atlas = load(
        &archive, "0.json",
        PACK("a", "page.png", "'gone.json', 'art/1.json'") ", 'animations': {'go': ['b', 'a']}}");
    show(renderer, atlas, "a", 0, 0);
    show(renderer, atlas, "b", 1, 0);
    ASSERT_SHOWS(renderer, "CB");
    ck_assert_str_eq(archive_animations(&archive, atlas), "go 1,0");
    ck_assert_ptr_nonnull(strstr(archive.warnings, "cannot read \"gone.json\""));
    archive_close(&archive);
}
END_TEST

START_TEST(an_image_that_was_renamed_with_its_atlas_is_found)
{
#define NAMING(image)                                                                              \
    "{'frames': {'a': {'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}}, 'meta': {" image "}}"
    /* The atlas's path and text, and the path of its image. */
    static const char *const cases[][3] = {
        {"art/frog.json", NAMING("'image': 'export.png'"), "art/frog.png"},
        {"frog.ase.json", NAMING("'image': '../out/export.pvr'"), "frog.png"},
        {"frog.json", NAMING(""), "frog.png"},
        {"a.b/frog", "<TextureAtlas imagePath='sheet'>" SUB("a", "") "</TextureAtlas>",
         "a.b/frog.png"},
        {"frog.atlas.txt", "old.png\n" REGION("a", ""), "frog.png"},
        {"frog.atlas", "rgbw.png\n" REGION("b", "") "\nold2.png\n" REGION("a", ""), "frog2.png"}};
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 1, 1);
    archive_put_image(&archive, cases[_i][2], "M");
    show(renderer, load(&archive, cases[_i][0], cases[_i][1]), "a", 0, 0);
    ASSERT_SHOWS(renderer, "M");
    ck_assert_msg(strstr(archive.warnings, cases[_i][2]), "%s", archive.warnings);
    ck_assert_int_eq(dip_last_error(renderer)->code, DIP_OK);
    archive_close(&archive);
}
END_TEST

START_TEST(a_bad_atlas_names_the_line)
{
    static const struct {
        const char *text;
        dip_result code;
        const char *words;
    } cases[] = {
        {"hello\nworld", DIP_ERROR_FORMAT, "atlas:1: this is not an atlas: JSON begins with {"},
        {"page.png\na\nbounds:0,0,1", DIP_ERROR_FORMAT,
         "atlas:3: bounds is \"0,0,1\"; it must be 4"},
        {"page.png\na\nxy:0,0.5", DIP_ERROR_FORMAT, "atlas:3: xy is \"0,0.5\""},
        {"page.png\na\nbounds:0,0,99999,1", DIP_ERROR_LIMIT, "the limit is 16384"},
        {"page.png\n" REGION("a", "cut"), DIP_ERROR_FORMAT,
         "atlas:4: the region \"cut\" needs bounds"},
        {"page.png\n" REGION("a", "rotate:45"), DIP_ERROR_UNSUPPORTED, "atlas:4: rotate \"45\""},
        {"page.png\na\nbounds:3,0,2,1", DIP_ERROR_FORMAT,
         "atlas:2: the frame, 2x1 at (3, 0), does not"},
        /* The image with the atlas's own stem stands in for the first page only. */
        {"page.png\n" REGION("a", "\ngone.png\n"), DIP_ERROR_FILE,
         "atlas:5: cannot read \"gone.png\""},
        {"atlas\n" REGION("a", ""), DIP_ERROR_FORMAT, "atlas:1: atlas: this is not a PNG"},
        {STARLING("\n<SubTexture width='1'/>"), DIP_ERROR_FORMAT, "atlas:2: height is missing"},
        {"{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}, 'verticesUV': [[0, 0]], "
         "'triangles': "
         "[[0, 0, 1]]}], 'meta': {'image': 'page.png'}}",
         DIP_ERROR_FORMAT, "triangles[0]: the triangle has a corner that verticesUV lacks"}};
    Archive archive;
    dip_renderer *renderer = open_with_page(&archive, 1, 1);
    archive_put_image(&archive, "atlas.png", "M");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        archive_put_text(&archive, "atlas", cases[i].text);
        ck_assert_msg(!dip_atlas_load(renderer, "atlas").id, "it loaded: %s", cases[i].text);
        assert_refused(renderer, dip_last_error(renderer)->code, cases[i].code, cases[i].words);
    }
    archive_put(&archive, "atlas",
                "\xff\xfe"
                "a\0\n\0",
                6);
    ck_assert(!dip_atlas_load(renderer, "atlas").id);
    assert_refused(renderer, dip_last_error(renderer)->code, DIP_ERROR_FORMAT, "not UTF-8");
    archive_close(&archive);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, a_frame_shows_the_picture_that_it_was_packed_from, 0,
                        sizeof pictures / sizeof *pictures);
    tcase_add_test(tests, a_page_that_is_premultiplied_is_not_multiplied_again);
    tcase_add_loop_test(tests, numbers_and_indexes_make_animations, 0, 3);
    tcase_add_test(tests, a_region_is_found_by_its_name_and_index);
    tcase_add_test(tests, the_frames_of_a_starling_animation_share_the_first_one_s_pivot);
    tcase_add_test(tests, a_frame_that_overhangs_its_untrimmed_picture_keeps_its_place);
    tcase_add_test(tests, related_packs_make_one_atlas);
    tcase_add_loop_test(tests, an_image_that_was_renamed_with_its_atlas_is_found, 0, 6);
    tcase_add_test(tests, a_bad_atlas_names_the_line);
}
