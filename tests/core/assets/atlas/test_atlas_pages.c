/* The pages of a loaded atlas, and reloading them. */
#include "core/assets/archive.h"
#include "core/resource/resources.h"
#include "support/scratch.h"

#define META "'meta': {'image': 'rgbw.png'}"

/* Each has one frame, of the second and third texels of the page. */
static const char *const sheets[] = {
    "{'frames': [{'frame': {'x': 1, 'y': 0, 'w': 2, 'h': 1}}], " META "}",
    "{'frames': [{'frame': {'x': 1, 'y': 0, 'w': 1, 'h': 2}, 'rotated': true}], " META "}"};

static dip_atlas load(Archive *archive, const char *text)
{
    archive_put_text(archive, "atlas", text);
    return (dip_atlas){
        must_exist(archive->renderer, dip_atlas_load(archive->renderer, "atlas").id)};
}

static dip_page_info page_of(dip_renderer *renderer, dip_atlas atlas, int32_t index)
{
    dip_page_info page;
    ASSERT_OK(renderer, dip_atlas_get_page(renderer, atlas, index, &page));
    return page;
}

static const Pixmap *pixmap_of(const dip_renderer *renderer, dip_texture texture)
{
    return texture_in_slot(renderer->resources, id_slot(texture.id))->state.pixmap;
}

START_TEST(a_reloaded_page_shows_in_its_own_atlas_alone)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 2);
    dip_atlas atlas = load(&archive, sheets[_i]);
    rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = {atlas, 0}});
    rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = {load(&archive, sheets[0]), 0},
                                           .position = {2, 0}});
    ASSERT_SHOWS(renderer, _i ? "B_GB|G___" : "GBGB|____");

    dip_page_info page = page_of(renderer, atlas, 0);
    ck_assert_str_eq(page.file.path, "rgbw.png");
    dip_image white = {.size = {1, 1}, .pixels = &(Pixel){PIXEL_WHITE}};
    ASSERT_OK(renderer, dip_texture_update(renderer, page.texture, 1, 0, &white));
    rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = {load(&archive, sheets[0]), 0},
                                           .position = {2, 1}});
    ASSERT_SHOWS(renderer, _i ? "B_GB|W_GB" : "WBGB|__GB");

    archive_put_image(&archive, "rgbw.png", "RR");
    assert_refused(renderer, dip_texture_reload(renderer, page.texture, &page.file),
                   DIP_ERROR_ARGUMENT, "an atlas, 2x1 at (1, 0)");
    archive_put_image(&archive, "rgbw.png", "RCM|RRR");
    ASSERT_OK(renderer, dip_texture_reload(renderer, page.texture, &page.file));
    ASSERT_SHOWS(renderer, _i ? "M_GB|C_GB" : "CMGB|__GB");
    archive_close(&archive);
}
END_TEST

START_TEST(atlases_of_one_image_share_its_pixels)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 1, 1);
    dip_texture first = page_of(renderer, load(&archive, sheets[0]), 0).texture;
    dip_texture second = page_of(renderer, load(&archive, sheets[0]), 0).texture;
    ck_assert_uint_ne(first.id, second.id);
    ck_assert_ptr_eq(pixmap_of(renderer, first), pixmap_of(renderer, second));
    archive_close(&archive);
}
END_TEST

START_TEST(a_repacked_atlas_puts_its_page_together_only_when_asked)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 1);
    dip_atlas atlas = load(&archive, sheets[1]);
    size_t before = archive.ledger.bytes;
    dip_texture texture = page_of(renderer, atlas, 0).texture;
    ck_assert_uint_gt(archive.ledger.bytes, before);
    rig_sprite(renderer, (dip_sprite_desc){.texture = texture});
    ASSERT_SHOWS(renderer, "_GB_");
    archive_close(&archive);
}
END_TEST

START_TEST(a_page_has_one_id_which_ends_with_the_atlas)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 1, 1);
    dip_atlas atlas = load(&archive, sheets[_i]);
    ASSERT_OK(renderer, dip_texture_destroy(renderer, page_of(renderer, atlas, 0).texture));
    dip_texture texture = page_of(renderer, atlas, 0).texture;
    ck_assert_uint_eq(page_of(renderer, atlas, 0).texture.id, texture.id);
    ASSERT_OK(renderer, dip_atlas_destroy(renderer, atlas));
    assert_refused(renderer, dip_texture_destroy(renderer, texture), DIP_ERROR_STALE_ID, "stale");
    const Resources *resources = renderer->resources;
    for (uint32_t slot = 1; slot < resources->textures.generations.count; slot++)
        ck_assert_ptr_null(texture_in_slot(resources, slot)->state.pixmap);
    archive_close(&archive);
}
END_TEST

START_TEST(each_page_tells_how_it_was_read)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 1, 1);
    archive_put_image(&archive, "second.png", "Y");
    dip_atlas atlas = load(&archive, "rgbw.png\nsize:4,1\na\nbounds:0,0,1,1\n\n"
                                     "old/second.png\nsize:1,1\npma:true\nb\nbounds:0,0,1,1\n");
    dip_atlas_info info;
    ASSERT_OK(renderer, dip_atlas_get(renderer, atlas, &info));
    ck_assert_int_eq(info.page_count, 2);
    ck_assert(!page_of(renderer, atlas, 0).file.premultiplied);
    dip_page_info page = page_of(renderer, atlas, 1);
    ck_assert(page.file.premultiplied);
    ck_assert_str_eq(page.file.path, "second.png");
    assert_refused(renderer, dip_atlas_get_page(renderer, atlas, 2, &page), DIP_ERROR_ARGUMENT,
                   "no page 2");

    atlas = load(&archive, "{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 1}, 'verticesUV': "
                           "[[0, 0], [2, 0], [0, 1]], 'triangles': [[0, 1, 2]]}], " META "}");
    assert_refused(renderer, dip_atlas_get_page(renderer, atlas, 0, &page), DIP_ERROR_UNSUPPORTED,
                   "along polygons");
    archive_close(&archive);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, a_reloaded_page_shows_in_its_own_atlas_alone, 0, 2);
    tcase_add_test(tests, atlases_of_one_image_share_its_pixels);
    tcase_add_test(tests, a_repacked_atlas_puts_its_page_together_only_when_asked);
    tcase_add_loop_test(tests, a_page_has_one_id_which_ends_with_the_atlas, 0, 2);
    tcase_add_test(tests, each_page_tells_how_it_was_read);
}
