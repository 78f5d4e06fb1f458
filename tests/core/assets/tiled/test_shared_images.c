/* Maps that name one image share its texture. */
#include "core/assets/archive.h"
#include "core/resource/resources.h"
#include "support/scratch.h"

#include <stdio.h>

#define SHEET(image)                                                                               \
    "<tileset firstgid='1' tilewidth='1' tileheight='1'><image " image                             \
    "/></tileset>" CSV_LAYER("", "1,2,3,4")

static size_t count_textures(const dip_renderer *renderer)
{
    size_t count = 0;
    for (uint32_t slot = 1; slot < renderer->resources->textures.generations.count; slot++)
        count += texture_in_slot(renderer->resources, slot)->state.pixmap != NULL;
    return count;
}

static dip_map load_row(Archive *archive, int32_t row, const char *content)
{
    char text[512];
    snprintf(text, sizeof text, "<map width='4' height='1' tilewidth='1' tileheight='1'>%s</map>",
             content);
    archive_put_text(archive, "map", text);
    dip_map map = dip_map_load(archive->renderer, "map", &(dip_map_desc){.position = {0, row}});
    must_exist(archive->renderer, map.id);
    return map;
}

START_TEST(one_image_is_one_texture_however_it_is_named_until_its_last_map_goes)
{
    static const char *const contents[] = {
        SHEET("source='rgbw.png'"),
        "<imagelayer><image source='art/../rgbw.png'/></imagelayer>"
        "<imagelayer><image source='twin.png'/></imagelayer>",
        "<tileset firstgid='1' tilewidth='4' tileheight='1'><tile id='0'>"
        "<image source='twin.png'/></tile></tileset>" CSV_LAYER("", "1,0,0,0")};
    static const char *const survivors[] = {"RGBW|____|____", "____|RGBW|____", "____|____|RGBW"};
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 3);
    archive_put(&archive, "twin.png", archive.files[0].bytes, archive.files[0].size);
    dip_map maps[3];
    for (int32_t i = 0; i < 3; i++)
        maps[i] = load_row(&archive, i, contents[i]);
    ASSERT_SHOWS(renderer, "RGBW|RGBW|RGBW");
    ck_assert_uint_eq(count_textures(renderer), 1);

    ASSERT_OK(renderer, dip_map_destroy(renderer, maps[(_i + 1) % 3]));
    ASSERT_OK(renderer, dip_map_destroy(renderer, maps[(_i + 2) % 3]));
    ASSERT_SHOWS(renderer, survivors[_i]);
    ASSERT_OK(renderer, dip_map_destroy(renderer, maps[_i]));
    ck_assert_uint_eq(count_textures(renderer), 0);

    rig_solid_texture(renderer, 4, 1, PIXEL_WHITE); /* It takes the slot. */
    load_row(&archive, 0, contents[0]);
    ASSERT_SHOWS(renderer, survivors[0]);
    archive_close(&archive);
}
END_TEST

START_TEST(another_colour_key_or_a_changed_file_is_another_texture)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 4);
    load_row(&archive, 0, SHEET("source='rgbw.png'"));
    load_row(&archive, 1, SHEET("source='rgbw.png' trans='0000ff'"));
    load_row(&archive, 2, SHEET("source='rgbw.png' trans='0000ff'"));
    archive_put_image(&archive, "rgbw.png", "WBGR");
    load_row(&archive, 3, SHEET("source='rgbw.png'"));
    ASSERT_SHOWS(renderer, "RGBW|RG_W|RG_W|WBGR");
    ck_assert_uint_eq(count_textures(renderer), 3);
    archive_close(&archive);
}
END_TEST

START_TEST(updating_the_programs_own_texture_of_the_image_changes_no_map)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 2);
    load_row(&archive, 0, SHEET("source='rgbw.png'"));
    dip_texture own = dip_texture_load(renderer, "rgbw.png");
    ASSERT_OK(renderer,
              dip_texture_update(renderer, own, 0, 0,
                                 &(dip_image){.size = {1, 1}, .pixels = &(Pixel){PIXEL_WHITE}}));
    load_row(&archive, 1, SHEET("source='rgbw.png'"));
    ASSERT_SHOWS(renderer, "RGBW|RGBW");
    archive_close(&archive);
}
END_TEST

START_TEST(images_that_come_and_go_leave_nothing_and_those_that_stay_are_still_shared)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 1);
    load_row(&archive, 0, SHEET("source='rgbw.png'"));
    size_t bytes = 0;
    for (int i = 0; i < 200; i++) {
        char content[256];
        snprintf(content, sizeof content, SHEET("source='rgbw.png' trans='%06d'"), i);
        ASSERT_OK(renderer, dip_map_destroy(renderer, load_row(&archive, 0, content)));
        bytes = i == 5 ? archive.ledger.bytes : bytes;
    }
    ck_assert_uint_eq(archive.ledger.bytes, bytes);
    load_row(&archive, 0, SHEET("source='rgbw.png'"));
    ck_assert_uint_eq(count_textures(renderer), 1);
    archive_close(&archive);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, one_image_is_one_texture_however_it_is_named_until_its_last_map_goes,
                        0, 3);
    tcase_add_test(tests, another_colour_key_or_a_changed_file_is_another_texture);
    tcase_add_test(tests, updating_the_programs_own_texture_of_the_image_changes_no_map);
    tcase_add_test(tests,
                   images_that_come_and_go_leave_nothing_and_those_that_stay_are_still_shared);
}
