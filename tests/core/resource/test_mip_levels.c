/* Mip levels cost nothing until art is shrunk, stay bounded, and follow their texture. */
#include "shrunk_art.h"

#include "core/base/ledger.h"
#include "core/base/memory.h"
#include "core/resource/mipmap.h"

#include <math.h>

static const Stripes finest = {.period = 2, .dark = 1};

START_TEST(levels_follow_updates_as_if_they_were_made_afresh)
{
    Random random = {test_seed(14)};
    dip_renderer *renderer = rig_open(THIS_BACKEND, SCREEN, SCREEN);
    for (int round = 0; round < 40; round++) {
        dip_size size = {random_int(&random, 129, 200), random_int(&random, 129, 200)};
        Picture art = any_art(&random, size);
        dip_texture texture = texture_of(renderer, &art);
        Pose pose = any_shrunk_pose(&random);
        Picture before = render_alone(renderer, (dip_sprite_desc){.texture = texture}, pose);

        Picture part = any_art(&random, (dip_size){random_int(&random, 1, 60), 40});
        int32_t x = random_int(&random, 0, size.width - part.size.width);
        int32_t y = random_int(&random, 0, size.height - part.size.height);
        paste(&art, &part, x, y);
        dip_image image = {.size = part.size, .pixels = part.pixels, .premultiplied = true};
        ASSERT_OK(renderer, dip_texture_update(renderer, texture, x, y, &image));
        Picture updated = render_alone(renderer, (dip_sprite_desc){.texture = texture}, pose);
        Picture fresh =
            render_alone(renderer, (dip_sprite_desc){.texture = texture_of(renderer, &art)}, pose);
        assert_pictures_match(&updated, &fresh, 0);
        Picture *pictures[] = {&art, &before, &part, &updated, &fresh};
        for (size_t i = 0; i < COUNT_OF(pictures); i++)
            picture_free(pictures[i]);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_update_repaints_only_what_its_texels_reach)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 320, 320);
    dip_texture art = create_stripes(renderer, finest);
    rig_sprite(renderer, (dip_sprite_desc){.texture = art, .scale = &(dip_vec2){0.3F, 0.3F}});
    rig_paint(renderer);
    dip_image red = {.size = {1, 1}, .pixels = &(Pixel){OPAQUE(255, 0, 0)}};
    ASSERT_OK(renderer, dip_texture_update(renderer, art, 480, 480, &red));
    ck_assert_uint_eq(rig_repaint(renderer), 32 * 32);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(levels_take_memory_only_once_shrunk_and_then_a_bounded_amount)
{
    Ledger ledger = {0};
    dip_renderer *renderer = rig_open_with(
        (dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP, .window = {SCREEN, SCREEN}},
                            .allocator = ledger_allocator(&ledger)});
    dip_texture art = create_stripes(renderer, finest);
    dip_sprite sprite = rig_sprite(renderer, (dip_sprite_desc){.texture = art});
    rig_paint(renderer);
    const size_t art_bytes = (size_t)ART * ART * sizeof(Pixel);
    const size_t unshrunk = ledger.bytes;
    ck_assert_uint_lt(unshrunk, art_bytes * 9 / 8);

    ASSERT_OK(renderer, dip_sprite_set_scale(renderer, sprite, (dip_vec2){0.125F, 0.125F}));
    rig_paint(renderer);
    ck_assert_uint_lt(ledger.bytes - unshrunk, art_bytes / 32);

    /* A frame that slides over the texture needs new levels each time. */
    ASSERT_OK(renderer, dip_sprite_set_scale(renderer, sprite, (dip_vec2){0.4F, 0.4F}));
    for (int32_t x = 0; x < 300; x++) {
        ASSERT_OK(renderer, dip_sprite_set_frame(renderer, sprite, (dip_rect){x, 0, 300, 300}));
        rig_paint(renderer);
        ck_assert_uint_lt(ledger.bytes - unshrunk, art_bytes * 9 / 4);
    }
    size_t requests = ledger.requests;
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, (dip_point){0.5, 0}));
    rig_paint(renderer);
    ck_assert_uint_eq(ledger.requests, requests);
    dip_renderer_destroy(renderer);
    ck_assert_uint_eq(ledger.bytes, 0);
}
END_TEST

/* A grid whose cells shrink from half a texel a pixel to all of the frame, on each axis by itself,
 * and so ask for every pair of levels. Each cell shows its own part of the texture. */
static dip_node create_warp(dip_renderer *renderer, dip_texture texture, uint64_t seed)
{
    enum {
        CELLS = 18,
        CELL = SCREEN / CELLS
    };
    static const int corners[] = {0, 1, 2, 2, 1, 3};
    static dip_vertex vertices[CELLS * CELLS * COUNT_OF(corners)];
    Random random = {seed};
    dip_vertex *vertex = vertices;
    for (int row = 0; row < CELLS; row++) {
        for (int column = 0; column < CELLS; column++) {
            dip_point span = {exp2(column * 0.6 - 8.5), exp2(row * 0.6 - 8.5)};
            dip_point start = {random_real(&random, 0, 1) * (1 - span.x),
                               random_real(&random, 0, 1) * (1 - span.y)};
            for (size_t i = 0; i < COUNT_OF(corners); i++) {
                int x = corners[i] & 1;
                int y = corners[i] >> 1;
                *vertex++ =
                    (dip_vertex){{(float)((column + x) * CELL), (float)((row + y) * CELL)},
                                 {(float)(start.x + x * span.x), (float)(start.y + y * span.y)},
                                 {255, 255, 255, 255}};
            }
        }
    }
    dip_triangles mesh = {
        .vertices = vertices, .vertex_count = COUNT_OF(vertices), .texture = texture};
    return (dip_node){must_exist(renderer, dip_mesh_create(renderer, NULL, &mesh).id)};
}

static const dip_size warped_sizes[] = {{1024, 1024}, {1025, 1025}, {1500, 700}, {300, 2000}};

START_TEST(all_the_levels_of_a_frame_take_under_four_times_its_memory)
{
    Ledger ledger = {0};
    dip_renderer *renderer = rig_open_with(
        (dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP, .window = {SCREEN, SCREEN}},
                            .allocator = ledger_allocator(&ledger)});
    dip_size size = warped_sizes[_i];
    create_warp(renderer, rig_solid_texture(renderer, 1, 1, PIXEL_WHITE), 1);
    rig_paint(renderer);
    create_warp(renderer, rig_solid_texture(renderer, size.width, size.height, PIXEL_WHITE), 1);
    const size_t before = ledger.bytes;
    const size_t art_bytes = (size_t)size.width * (size_t)size.height * sizeof(Pixel);
    rig_paint(renderer);
    ck_assert_uint_gt(ledger.bytes - before, art_bytes * 2);
    ck_assert_uint_lt(ledger.bytes - before, art_bytes * 4);
    dip_renderer_destroy(renderer);
}
END_TEST

/* The model has all of every level made first, by stamps that show all of the frame. */
static Picture render_warp_from_whole_levels(const Picture *art, uint64_t seed)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, SCREEN, SCREEN);
    dip_texture texture = texture_of(renderer, art);
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    for (int i = 0; i < 11 * 11; i++) {
        dip_vec2 scale = {ldexpf(1, -(i % 11)), ldexpf(1, -(i / 11))};
        for (int y = 0; y < mip_side(art->size.height, i / 11); y += SCREEN) {
            for (int x = 0; x < mip_side(art->size.width, i % 11); x += SCREEN)
                ASSERT_OK(renderer,
                          dip_canvas_image(renderer, &(dip_stamp){.texture = texture,
                                                                  .position = {0.4 - x, 0.4 - y},
                                                                  .scale = &scale}));
        }
    }
    rig_paint(renderer);
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    create_warp(renderer, texture, seed);
    Picture picture = rig_render(renderer);
    dip_renderer_destroy(renderer);
    return picture;
}

START_TEST(levels_that_are_made_in_parts_give_the_picture_of_whole_ones)
{
    Random random = {test_seed(16)};
    dip_renderer *renderer = rig_open(THIS_BACKEND, SCREEN, SCREEN);
    Picture art = any_art(&random, (dip_size){random_int(&random, 513, 530), 641});
    for (int32_t i = 0; i < art.size.width * art.size.height; i++)
        art.pixels[i] |= OPAQUE(0, 0, 0);
    dip_texture texture = texture_of(renderer, &art);
    for (int round = 0; round < 4; round++) {
        uint64_t seed = random_bits(&random);
        dip_node warp = create_warp(renderer, texture, seed);
        Picture found = rig_render(renderer);
        Picture expected = render_warp_from_whole_levels(&art, seed);
        assert_pictures_match(&found, &expected, 0);
        ASSERT_OK(renderer, dip_node_destroy(renderer, warp));

        /* The update ends where a tile does, next to the level's last column. */
        Picture part = picture_create((dip_size){100, 300});
        for (int32_t i = 0; i < 100 * 300; i++)
            part.pixels[i] = OPAQUE(round * 80, 255, 0);
        paste(&art, &part, 412, round * 100);
        ASSERT_OK(renderer,
                  dip_texture_update(renderer, texture, 412, round * 100,
                                     &(dip_image){.size = part.size, .pixels = part.pixels}));
        picture_free(&part);
        picture_free(&found);
        picture_free(&expected);
    }
    picture_free(&art);
    dip_renderer_destroy(renderer);
}
END_TEST

static Pixel mean_of_block(const Picture *art, dip_rect block)
{
    uint32_t area = (uint32_t)(block.width * block.height);
    Pixel mean = 0;
    for (int channel = 0; channel < 4; channel++) {
        uint32_t sum = area / 2;
        for (int32_t y = block.y; y < block.y + block.height; y++) {
            for (int32_t x = block.x; x < block.x + block.width; x++)
                sum += pixel_channel(art->pixels[y * art->size.width + x], channel);
        }
        mean |= sum / area << 8 * channel;
    }
    return mean;
}

START_TEST(every_texel_of_every_level_is_the_rounded_mean_of_its_block)
{
    enum {
        LAST_LEVEL = 9,
        SIDE = 1 << LAST_LEVEL
    };
    Random random = {test_seed(17)};
    Picture art = any_art(&random, (dip_size){SIDE, SIDE});
    for (int32_t i = 0; i < SIDE * SIDE / 2; i++)
        art.pixels[i] |= 0xfcfcfcfc; /* The largest sums. */
    Picture made = picture_create(art.size);
    for (int i = 1; i < (LAST_LEVEL + 1) * (LAST_LEVEL + 1); i++) {
        int u = i % (LAST_LEVEL + 1);
        int v = i / (LAST_LEVEL + 1);
        MipLevel level = {art.pixels,  SIDE, rect_of_size(art.size), art.size, u, v,
                          made.pixels, SIDE};
        dip_mip_level_build(&level, (Rect){0, 0, SIDE >> u, SIDE >> v});
        int wrong = 0;
        for (int32_t y = 0; y < SIDE >> v; y++) {
            for (int32_t x = 0; x < SIDE >> u; x++)
                wrong += made.pixels[y * SIDE + x] !=
                         mean_of_block(&art, (dip_rect){x << u, y << v, 1 << u, 1 << v});
        }
        ck_assert_msg(wrong == 0, "%d texels of level %d by %d are wrong", wrong, u, v);
    }
    picture_free(&art);
    picture_free(&made);
}
END_TEST

/* Overlapping frames of one small texture fill many pages, and moving them evicts those. */
static Picture render_crowd(dip_renderer *renderer, dip_texture texture, uint64_t seed)
{
    Random random = {seed};
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    for (int i = 0; i < 60; i++) {
        dip_stamp stamp = {
            .texture = texture,
            .frame = {random_int(&random, 0, 8), random_int(&random, 0, 8), 190, 190},
            .position = {i % 8 * 9.0, floor(i / 8.0) * 9}};
        float scale = (float)random_real(&random, 0.2, 1);
        stamp.scale = &(dip_vec2){scale, (float)random_real(&random, 0.2, 1)};
        ASSERT_OK(renderer, dip_canvas_image(renderer, &stamp));
    }
    return rig_render(renderer);
}

START_TEST(neither_many_pages_nor_their_eviction_change_the_picture)
{
    Random random = {test_seed(15)};
    Picture art = any_art(&random, (dip_size){200, 200});
    for (int32_t i = 0; i < 200 * 200; i++)
        art.pixels[i] |= OPAQUE(0, 0, 0);
    dip_renderer *renderer = rig_open(THIS_BACKEND, SCREEN, SCREEN);
    dip_texture texture = texture_of(renderer, &art);
    for (uint64_t frame = 0; frame < 8; frame++) {
        dip_renderer *fresh = rig_open(DIP_BACKEND_BITMAP, SCREEN, SCREEN);
        Picture expected = render_crowd(fresh, texture_of(fresh, &art), frame % 5);
        Picture found = render_crowd(renderer, texture, frame % 5);
        assert_pictures_match(&found, &expected, 0);
        picture_free(&expected);
        picture_free(&found);
        dip_renderer_destroy(fresh);
    }
    picture_free(&art);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, levels_follow_updates_as_if_they_were_made_afresh);
    ADD_ON_BOTH_BACKENDS(tests, neither_many_pages_nor_their_eviction_change_the_picture);
    ADD_ON_BOTH_BACKENDS(tests, levels_that_are_made_in_parts_give_the_picture_of_whole_ones);
    if (is_rerun_for_es())
        return;
    tcase_add_test(tests, every_texel_of_every_level_is_the_rounded_mean_of_its_block);
    ADD_FOR_EACH(tests, all_the_levels_of_a_frame_take_under_four_times_its_memory, warped_sizes);
    tcase_add_test(tests, an_update_repaints_only_what_its_texels_reach);
    tcase_add_test(tests, levels_take_memory_only_once_shrunk_and_then_a_bounded_amount);
}
