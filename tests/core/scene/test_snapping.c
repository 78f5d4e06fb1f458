/* On a layer that snaps, nothing wobbles or blurs while the camera glides, and no seam opens. */
#include "support/mosaic.h"
#include "support/random.h"

enum {
    SIDE = 61, /* The side is odd, which puts a centred anchor between pixels. */
    TENTHS = 40
};

static const double zooms[] = {1, 2, 3, 1.5};

/* The first pixel of exactly this colour. */
static dip_point find(const Picture *picture, char letter)
{
    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t x = 0; x < SIDE; x++) {
            if (picture_at(picture, x, y) == mosaic_pixel(letter))
                return (dip_point){x, y};
        }
    }
    ck_abort_msg("no pixel is '%c'", letter);
    return (dip_point){0};
}

static dip_camera camera_at(int32_t tenths, double zoom)
{
    return (dip_camera){
        .position = {tenths * 0.1, tenths * -0.07}, .anchor = {0.5F, 0.5F}, .zoom = zoom};
}

/* Pans across the origin, and counts the steps at which red and green moved against each other. */
static int32_t count_wobbles(dip_renderer *renderer, double zoom)
{
    int32_t wobbles = 0;
    dip_point last = {0};
    for (int32_t step = -TENTHS; step <= TENTHS; step++) {
        mosaic_look(renderer, camera_at(step, zoom));
        Picture picture = rig_render(renderer);
        dip_point red = find(&picture, 'R');
        dip_point green = find(&picture, 'G');
        picture_free(&picture);
        dip_point apart = {green.x - red.x, green.y - red.y};
        wobbles += step > -TENTHS && (apart.x != last.x || apart.y != last.y);
        last = apart;
    }
    return wobbles;
}

START_TEST(still_sprites_keep_their_distance_while_the_camera_glides)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, SIDE, SIDE);
    mosaic_sprite(renderer, "RR|RR", (dip_sprite_desc){.position = {-3.5, -2.3}});
    mosaic_sprite(renderer, "GGG|GGG",
                  (dip_sprite_desc){.position = {2.15, 1.5}, .pivot = {0.5F, 0.3F}});
    ck_assert_int_gt(count_wobbles(renderer, 1), 0);
    ASSERT_OK(renderer, dip_layer_set_flags(renderer, dip_default_layer(renderer), DIP_LAYER_SNAP));
    for (size_t i = 0; i < sizeof zooms / sizeof *zooms; i++)
        ck_assert_int_eq(count_wobbles(renderer, zooms[i]), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_followed_sprite_keeps_its_place_on_the_screen)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, SIDE, SIDE);
    dip_layer layer = mosaic_layer(renderer, (dip_layer_desc){.flags = DIP_LAYER_SNAP});
    dip_sprite hero = mosaic_sprite(renderer, "RGB|CMY|WRG",
                                    (dip_sprite_desc){.layer = layer, .pivot = {0.5F, 0.5F}});
    for (size_t i = 0; i < sizeof zooms / sizeof *zooms; i++) {
        mosaic_look(renderer, camera_at(0, zooms[i]));
        ASSERT_OK(renderer, dip_sprite_set_position(renderer, hero, (dip_point){0, 0}));
        Picture first = rig_render(renderer);
        for (int32_t step = -TENTHS; step <= TENTHS; step++) {
            dip_camera camera = camera_at(step, zooms[i]);
            mosaic_look(renderer, camera);
            ASSERT_OK(renderer, dip_sprite_set_position(renderer, hero, camera.position));
            Picture picture = rig_render(renderer);
            assert_pictures_match(&picture, &first, 0);
            picture_free(&picture);
        }
        picture_free(&first);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_camera_and_the_sprite_each_go_to_the_nearest_pixel_and_nothing_blurs)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, 5, 1);
    dip_layer layer = mosaic_layer(renderer, (dip_layer_desc){.flags = DIP_LAYER_SNAP});
    dip_sprite sprite =
        mosaic_sprite(renderer, "RG", (dip_sprite_desc){.layer = layer, .position = {1.6, -0.4}});
    ASSERT_SHOWS(renderer, "..RG.");
    mosaic_look(renderer, (dip_camera){.position = {0.4, 0.4}});
    ASSERT_SHOWS(renderer, "..RG.");
    mosaic_look(renderer, (dip_camera){.position = {0.6, 0}});
    ASSERT_SHOWS(renderer, ".RG..");
    mosaic_look(renderer, (dip_camera){.position = {-0.6, 0}});
    ASSERT_SHOWS(renderer, "...RG");
    ASSERT_OK(renderer, dip_sprite_set_pivot(renderer, sprite, (dip_vec2){0.3F, 0.3F}));
    ASSERT_SHOWS(renderer, "..RG.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_camera_that_moves_within_a_pixel_repaints_nothing)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, SIDE, SIDE);
    ASSERT_OK(renderer, dip_layer_set_flags(renderer, dip_default_layer(renderer), DIP_LAYER_SNAP));
    mosaic_sprite(renderer, "RG", (dip_sprite_desc){.position = {9, 9}});
    rig_paint(renderer);
    mosaic_look(renderer, (dip_camera){.position = {0.4, -0.4}});
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    mosaic_look(renderer, (dip_camera){.position = {0.6, -0.4}});
    ck_assert_uint_gt(rig_repaint(renderer), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_sprite_that_is_followed_by_id_keeps_its_place_under_any_camera)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, SIDE, SIDE);
    dip_layer layer = mosaic_layer(renderer, (dip_layer_desc){.flags = DIP_LAYER_SNAP});
    dip_sprite hero = mosaic_sprite(renderer, "RGB|CMY|WRG",
                                    (dip_sprite_desc){.layer = layer, .pivot = {0.5F, 0.5F}});
    mosaic_look(renderer,
                (dip_camera){.anchor = {0.5F, 0.5F}, .zoom = 2.7, .rotation_degrees = 20});
    ASSERT_OK(renderer, dip_view_follow(renderer, dip_default_view(renderer),
                                        &(dip_follow){.sprite = hero, .offset = {2, 1}}));
    Picture first = rig_render(renderer);
    for (int32_t step = -TENTHS; step <= TENTHS; step++) {
        ASSERT_OK(renderer, dip_sprite_set_position(renderer, hero, camera_at(step, 1).position));
        Picture picture = rig_render(renderer);
        assert_pictures_match(&picture, &first, 0);
        picture_free(&picture);
    }
    picture_free(&first);
    dip_renderer_destroy(renderer);
}
END_TEST

enum {
    FLOOR_CELL = 15, /* The side is odd, which puts a centred pivot between pixels. */
    FLOOR_REACH = 8  /* In cells, each way from the origin. */
};

/* Lays one cell of a floor as a sprite, a canvas image or a tile map, with any pivot. */
static void lay_cell(dip_renderer *renderer, Random *random, dip_atlas_frame frame, dip_cell cell,
                     float scale)
{
    int32_t kind = random_int(random, 0, 2);
    float pivot = kind == 0 ? (float)random_int(random, 0, 2) / 2 : 0;
    dip_point position = {(cell.x + (double)pivot) * FLOOR_CELL * scale,
                          (cell.y + (double)pivot) * FLOOR_CELL * scale};
    dip_vec2 scales = {scale, scale};
    if (kind == 0) {
        rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = frame,
                                               .position = position,
                                               .pivot = {pivot, pivot},
                                               .scale = &scales});
    } else if (kind == 1) {
        dip_stamp stamp = {.atlas_frame = frame, .position = position, .scale = &scales};
        ASSERT_OK(renderer, dip_canvas_image(renderer, &stamp));
    } else {
        dip_node map = dip_tilemap_create(
            renderer, &(dip_node_desc){.position = position, .scale = &scales},
            &(dip_tilemap_desc){.atlas = frame.atlas, .grid.cell = {FLOOR_CELL, FLOOR_CELL}});
        ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, map, (dip_cell){0, 0}, 1));
    }
}

/* The floor is translucent, so an overlap shows as well as a gap. */
START_TEST(sprites_canvas_images_and_tile_maps_that_abut_leave_no_seam)
{
    Random random = {test_seed(41)};
    static const float scales[] = {1, 1.375F};
    static const double floor_zooms[] = {1, 3, 1.4, 1.5, 0.7, 2.37};
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
        dip_renderer *renderer = rig_open((dip_backend)_i, SIDE, SIDE);
        dip_layer layer = dip_default_layer(renderer);
        ASSERT_OK(renderer, dip_layer_set_flags(renderer, layer, DIP_LAYER_SNAP));
        ASSERT_OK(renderer, dip_canvas_begin(renderer, layer));
        dip_frame_desc art = {.texture =
                                  rig_solid_texture(renderer, FLOOR_CELL, FLOOR_CELL, 0x80808080)};
        dip_atlas_frame frame = {
            dip_atlas_create(renderer, &(dip_atlas_desc){.frames = &art, .frame_count = 1}), 0};
        for (int32_t y = -FLOOR_REACH; y < FLOOR_REACH; y++) {
            for (int32_t x = -FLOOR_REACH; x < FLOOR_REACH; x++)
                lay_cell(renderer, &random, frame, (dip_cell){x, y}, scales[i]);
        }
        for (int round = 0; round < 72; round++) {
            dip_camera camera = camera_at(random_int(&random, -300, 300), floor_zooms[round % 6]);
            camera.rotation_degrees = (double[]){0, 90, 30, 45, 0, 201.3}[round / 6 % 6];
            mosaic_look(renderer, camera);
            Picture picture = rig_render(renderer);
            size_t even = picture_count(&picture, OPAQUE(0x80, 0x80, 0x80));
            ck_assert_msg(even == SIDE * SIDE, "scale %g, zoom %g, %g degrees: %zu pixels of seams",
                          scales[i], camera.zoom, camera.rotation_degrees, SIDE * SIDE - even);
            picture_free(&picture);
        }
        dip_renderer_destroy(renderer);
    }
}
END_TEST

enum {
    ROW_LENGTH = 12
};

/* Lays one piece of a row, which starts at `left`, and returns its width. */
static double lay_in_row(dip_renderer *renderer, int kind, int index, double left)
{
    int32_t side = kind >= 3 ? 8 - index % 2 : 8;
    dip_texture texture = rig_solid_texture(renderer, side, 8, 0x80808080);
    dip_vec2 scale = {1.3125F, 1};
    dip_point centre = {left + side / 2.0, 4};
    if (kind == 0) {
        dip_sprite sprite =
            rig_sprite(renderer, (dip_sprite_desc){.texture = texture, .scale = &scale});
        ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, (dip_point){left, 0}));
        return scale.x * (double)side;
    }
    if (kind <= 2) {
        float width = kind == 1 ? 7 : 7.25F;
        dip_node_desc node = {.position = {left, 0}, .scale = kind == 1 ? &scale : NULL};
        dip_panel panel = {.texture = texture, .box = {0, 0, width, 8}};
        ck_assert(dip_panel_create(renderer, &node, &panel).id);
        return kind == 1 ? width * scale.x : width;
    }
    if (kind == 3) {
        dip_stamp stamp = {.texture = texture, .position = centre, .pivot = {0.5F, 0.5F}};
        ASSERT_OK(renderer, dip_canvas_image(renderer, &stamp));
    } else {
        centre.x += 0.3;
        rig_sprite(renderer, (dip_sprite_desc){
                                 .texture = texture, .position = centre, .pivot = {0.5F, 0.5F}});
    }
    return side;
}

/* Scaled sprites that a setter put in place, panels of fractional widths, and images of odd and
 * even widths about their centres. */
START_TEST(a_row_of_unlike_pieces_leaves_no_seam)
{
    for (int kind = 0; kind < 5; kind++) {
        dip_renderer *renderer = rig_open((dip_backend)_i, SIDE, 8);
        dip_layer layer = dip_default_layer(renderer);
        ASSERT_OK(renderer, dip_layer_set_flags(renderer, layer, DIP_LAYER_SNAP));
        ASSERT_OK(renderer, dip_canvas_begin(renderer, layer));
        double left = -5;
        for (int i = 0; i < ROW_LENGTH; i++)
            left += lay_in_row(renderer, kind, i, left);
        Picture picture = rig_render(renderer);
        size_t even = picture_count(&picture, OPAQUE(0x80, 0x80, 0x80));
        ck_assert_msg(even == SIDE * 8, "kind %d: %zu pixels of seams", kind, SIDE * 8 - even);
        picture_free(&picture);
        dip_renderer_destroy(renderer);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, still_sprites_keep_their_distance_while_the_camera_glides);
    ADD_ON_BOTH_BACKENDS(tests, a_followed_sprite_keeps_its_place_on_the_screen);
    ADD_ON_BOTH_BACKENDS(tests,
                         the_camera_and_the_sprite_each_go_to_the_nearest_pixel_and_nothing_blurs);
    ADD_ON_BOTH_BACKENDS(tests, a_sprite_that_is_followed_by_id_keeps_its_place_under_any_camera);
    ADD_ON_BOTH_BACKENDS(tests, sprites_canvas_images_and_tile_maps_that_abut_leave_no_seam);
    ADD_ON_BOTH_BACKENDS(tests, a_row_of_unlike_pieces_leaves_no_seam);
    tcase_add_test(tests, a_camera_that_moves_within_a_pixel_repaints_nothing);
}
