/* Images that are decoded apart from any renderer, and then taken by textures. */
#include "core/assets/image/texels.h"
#include "core/base/thread.h"
#include "support/mosaic.h"
#include "support/scratch.h"

static const dip_image_file files[] = {{.path = FIXTURES "turned.jpg"},
                                       {.path = FIXTURES "progressive.jpg", .max_size = {5, 5}},
                                       {.path = FIXTURES "plain.gif"},
                                       {.path = FIXTURES "rgba.bmp", .is_data = true},
                                       {.path = "two.png", .premultiplied = true}};

static void save(const char *path, const char *letters)
{
    dip_color colors[8];
    int32_t width = 0;
    for (; letters[width]; width++)
        colors[width] = mosaic_color(letters[width]);
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    ASSERT_OK(renderer, dip_save_png(renderer, path, (dip_size){width, 1}, colors));
    dip_renderer_destroy(renderer);
}

static void decode_files(void *context)
{
    dip_decoded_image **images = context;
    for (size_t i = 0; i < 4 * COUNT_OF(files); i++) {
        dip_image_free(images[i % COUNT_OF(files)]);
        images[i % COUNT_OF(files)] = dip_image_decode(&files[i % COUNT_OF(files)], NULL, NULL);
    }
}

static void free_images(void *context)
{
    for (size_t i = 0; i < COUNT_OF(files); i++)
        dip_image_free(((dip_decoded_image **)context)[i]);
}

START_TEST(threads_decode_what_a_renderer_loads_meanwhile)
{
    save("two.png", "R_");
    dip_decoded_image *images[3][COUNT_OF(files)] = {0};
    Thread threads[COUNT_OF(images)];
    for (size_t t = 0; t < COUNT_OF(images); t++)
        ck_assert(dip_thread_start(&threads[t], decode_files, images[t]));
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 8, 8);
    const Pixmap *loaded[COUNT_OF(files)];
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        loaded[i] = import_texels(renderer, files[i]);
        rig_paint(renderer);
    }
    for (size_t t = 0; t < COUNT_OF(images); t++) {
        dip_thread_join(&threads[t]);
        for (size_t i = 0; i < COUNT_OF(files); i++) {
            const Pixmap *taken =
                import_texels(renderer, (dip_image_file){.decoded = images[t][i]});
            assert_size(taken, loaded[i]->size.width, loaded[i]->size.height);
            ck_assert_mem_eq(taken->pixels, loaded[i]->pixels,
                             (size_t)taken->stride * (size_t)taken->size.height * sizeof(Pixel));
        }
        ck_assert(dip_thread_start(&threads[t], free_images, images[t]));
    }
    dip_renderer_destroy(renderer);
    for (size_t t = 0; t < COUNT_OF(images); t++)
        dip_thread_join(&threads[t]);
}
END_TEST

START_TEST(the_pixels_are_not_copied_and_go_back_to_their_own_allocator)
{
    Heap decoder = {0};
    Heap painter = {0};
    dip_renderer *renderer = renderer_on(&painter);
    dip_decoded_image *image =
        dip_image_decode(&files[0], &(dip_allocator){heap_reallocate, &decoder}, NULL);
    painter.fails_in = 1;
    dip_texture texture = dip_texture_import(renderer, &(dip_image_file){.decoded = image});
    ck_assert(texture_in_slot(renderer->resources, id_slot(texture.id))->state.opaque);
    dip_image_free(image);
    ck_assert_uint_eq(decoder.live_blocks, 1);
    ASSERT_OK(renderer, dip_texture_destroy(renderer, texture));
    ck_assert_uint_eq(decoder.live_blocks, 0);
    dip_renderer_destroy(renderer);
    ck_assert_uint_eq(painter.live_blocks, 0);
}
END_TEST

START_TEST(textures_that_took_one_image_change_apart)
{
    save("two.png", "RG");
    dip_image_file file = {.decoded =
                               dip_image_decode(&(dip_image_file){.path = "two.png"}, NULL, NULL)};
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 3, 2);
    dip_texture textures[] = {dip_texture_import(renderer, &file), mosaic_texture(renderer, "BBB")};
    for (int i = 0; i < 2; i++)
        rig_sprite(renderer, (dip_sprite_desc){.texture = textures[i], .position = {0, i}});
    ASSERT_SHOWS(renderer, "RG.|BBB");
    ASSERT_OK(renderer, dip_texture_reload(renderer, textures[1], &file));
    ASSERT_SHOWS(renderer, "RG.|RG.");
    dip_image white = {.size = {1, 1}, .pixels = &(Pixel){PIXEL_WHITE}};
    ASSERT_OK(renderer, dip_texture_update(renderer, textures[0], 0, 0, &white));
    ASSERT_SHOWS(renderer, "WG.|RG.");
    ASSERT_OK(renderer, dip_texture_reload(renderer, textures[0], &file));
    dip_image_free((dip_decoded_image *)file.decoded);
    ASSERT_SHOWS(renderer, "RG.|RG.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_file_that_is_half_saved_leaves_the_old_picture)
{
    save("art.png", "RG");
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 3, 1);
    dip_image_file file = {.path = "art.png"};
    dip_texture texture = dip_texture_import(renderer, &file);
    rig_sprite(renderer, (dip_sprite_desc){.texture = texture});
    write_scratch_file("art.png", "\x89PNG\r\n", 6);
    assert_refused(renderer, dip_texture_reload(renderer, texture, &file), DIP_ERROR_FORMAT,
                   "art.png: the image is truncated");
    ASSERT_SHOWS(renderer, "RG.");
    save("art.png", "CMY");
    ASSERT_OK(renderer, dip_texture_reload(renderer, texture, &file));
    ASSERT_SHOWS(renderer, "CMY");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_failure_is_told_as_a_renderer_tells_it)
{
    write_scratch_file("text.png", "<svg>", 5);
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    const dip_image_file bad[] = {{.path = "gone.png"}, {.path = "text.png"}};
    dip_error error;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        ck_assert_ptr_null(dip_image_decode(&bad[i], NULL, NULL));
        ck_assert_ptr_null(dip_image_decode(&bad[i], NULL, &error));
        ck_assert_uint_eq(dip_texture_import(renderer, &bad[i]).id, 0);
        assert_last_error(renderer, error.code, error.message);
    }
    ck_assert_ptr_null(dip_image_decode(NULL, NULL, &error));
    ck_assert_str_eq(error.message, "dip_image_decode: file is NULL");

    dip_decoded_image *image = dip_image_decode(&files[0], NULL, NULL);
    ck_assert_ptr_null(dip_image_decode(&(dip_image_file){.decoded = image}, NULL, &error));
    ck_assert_int_eq(error.code, DIP_ERROR_ARGUMENT);
    ck_assert(
        !dip_texture_import(renderer, &(dip_image_file){.max_size = {1, 1}, .decoded = image}).id);
    assert_last_error(renderer, DIP_ERROR_ARGUMENT, "no options");
    dip_image_free(image);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(running_out_of_memory_at_any_point_leaves_nothing)
{
    dip_decoded_image *image = NULL;
    Heap heap;
    size_t fails_in = 0;
    while (!image) {
        heap = (Heap){.fails_in = ++fails_in};
        dip_error error = {0};
        image = dip_image_decode(&files[1], &(dip_allocator){heap_reallocate, &heap}, &error);
        ck_assert(image || (error.code == DIP_ERROR_MEMORY && heap.live_blocks == 0));
    }
    ck_assert_uint_gt(fails_in, 3);
    dip_image_free(image);
    ck_assert_uint_eq(heap.live_blocks, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_test(tests, threads_decode_what_a_renderer_loads_meanwhile);
    if (is_rerun_for_races())
        return;
    tcase_add_test(tests, the_pixels_are_not_copied_and_go_back_to_their_own_allocator);
    ADD_ON_BOTH_BACKENDS(tests, textures_that_took_one_image_change_apart);
    tcase_add_test(tests, a_file_that_is_half_saved_leaves_the_old_picture);
    tcase_add_test(tests, a_failure_is_told_as_a_renderer_tells_it);
    tcase_add_test(tests, running_out_of_memory_at_any_point_leaves_nothing);
}
