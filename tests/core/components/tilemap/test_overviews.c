/* Tile maps seen from far away: what their overviews show, and what they cost. */
#include "core/base/ledger.h"
#include "core/base/renderer.h"
#include "support/mosaic.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>

enum {
    KINDS = 4,
    MAP_SIDE = 80, /* In cells: too many for a small map. */
    VIEW_SIDE = 64
};

/* A kind of map. Its tiles fill their cells, and stand `height` above them. */
typedef struct Kind {
    dip_grid grid;
    int32_t height;
    uint32_t flags; /* Those that its tiles may have. */
    uint8_t alpha;
} Kind;

#define FLIPS (DIP_TILE_FLIP_X | DIP_TILE_FLIP_Y)

static const Kind kinds[] = {
    {{.cell = {16, 16}}, 0, FLIPS | DIP_TILE_TRANSPOSE, 255},
    {{.cell = {13, 9}}, 0, FLIPS, 255},
    {{.cell = {12, 12}}, 0, FLIPS, 128},
    {{.cell = {12, 12}, .order = DIP_TILES_RIGHT_UP}, 12, DIP_TILE_FLIP_X, 255},
    {{.cell = {12, 12}}, 12, 0, 128},
    {{DIP_GRID_ISOMETRIC, .cell = {24, 12}}, 0, FLIPS, 255},
    {{DIP_GRID_ISOMETRIC, .cell = {24, 12}}, 12, DIP_TILE_FLIP_X, 255},
    {{DIP_GRID_STAGGERED, .cell = {24, 12}}, 0, FLIPS, 255},
    {{DIP_GRID_STAGGERED, .cell = {16, 16}, .stagger_columns = true}, 16, 0, 255},
    {{DIP_GRID_HEXAGONAL, .cell = {16, 16}, .hex_side = 8}, 0, FLIPS, 255},
    {{DIP_GRID_OBLIQUE, .cell = {12, 12}, .skew_x = 5}, 0, FLIPS, 255},
};

static bool is_in_cell(const dip_grid *grid, int32_t x, int32_t y)
{
    int32_t dx = abs(2 * x + 1 - grid->cell.width);
    int32_t dy = abs(2 * y + 1 - grid->cell.height);
    if (y < 0 || y >= grid->cell.height)
        return false;
    if (grid->shape == DIP_GRID_HEXAGONAL)
        return dx + 2 * dy <= 2 * grid->cell.height;
    return grid->shape == DIP_GRID_ORTHOGONAL || grid->shape == DIP_GRID_OBLIQUE ||
           dx * grid->cell.height + dy * grid->cell.width <= grid->cell.width * grid->cell.height;
}

/* Red tells the tiles apart, green their left from their right, and blue the top from the base. */
static dip_color kind_texel(const Kind *kind, int32_t x, int32_t y)
{
    dip_size cell = kind->grid.cell;
    bool is_covered = false;
    for (int32_t lift = 0; lift <= kind->height; lift++)
        is_covered |= is_in_cell(&kind->grid, x % cell.width, y - lift);
    return (dip_color){(uint8_t)(x / cell.width * 80), (uint8_t)(x % cell.width * 255 / cell.width),
                       (uint8_t)(y * 255 / (cell.height + kind->height)),
                       is_covered ? kind->alpha : 0};
}

static dip_atlas kind_atlas(dip_renderer *renderer, const Kind *kind)
{
    dip_size frame = {kind->grid.cell.width, kind->grid.cell.height + kind->height};
    dip_color texels[KINDS * 24 * 32];
    for (int32_t i = 0; i < KINDS * frame.width * frame.height; i++)
        texels[i] = kind_texel(kind, i % (KINDS * frame.width), i / (KINDS * frame.width));
    dip_texture sheet = dip_texture_create(
        renderer, &(dip_image){.size = {KINDS * frame.width, frame.height}, .pixels = texels});
    return dip_atlas_create(renderer, &(dip_atlas_desc){.grid = {.texture = sheet, .size = frame}});
}

/* Fills a square about the origin with random tiles. */
static void fill_map(dip_renderer *renderer, dip_node map, int32_t side, uint32_t count,
                     uint32_t flags)
{
    Random random = {7};
    uint32_t *row = calloc((size_t)side, sizeof *row);
    for (int32_t y = -side / 2; y < side / 2; y++) {
        for (int32_t x = 0; x < side; x++)
            row[x] = (1 + random_bits(&random) % count) | (random_bits(&random) & flags);
        ASSERT_OK(renderer,
                  dip_tilemap_set_tiles(renderer, map, (dip_rect){-side / 2, y, side, 1}, row));
    }
    free(row);
}

static dip_node add_kind(dip_renderer *renderer, const Kind *kind, int32_t side, int32_t wrap)
{
    dip_tilemap_desc desc = {
        .atlas = kind_atlas(renderer, kind), .grid = kind->grid, .wrap = {wrap, wrap}};
    dip_node map = {must_exist(renderer, dip_tilemap_create(renderer, NULL, &desc).id)};
    fill_map(renderer, map, side, KINDS, kind->flags);
    return map;
}

static void look_at_origin(dip_renderer *renderer, double zoom, float degrees)
{
    mosaic_look(renderer,
                (dip_camera){.anchor = {0.5F, 0.5F}, .zoom = zoom, .rotation_degrees = degrees});
}

/* Returns the mean of a channel over a square of pixels. */
static double block_mean(const Picture *picture, int32_t x, int32_t y, int32_t side, int channel)
{
    double sum = 0;
    for (int32_t i = 0; i < side * side; i++)
        sum += pixel_channel(picture_at(picture, x + i % side, y + i / side), channel);
    return sum / (side * side);
}

/* Returns how far a picture is, on average, from a larger one that is averaged down to it. Both are
 * first averaged over squares of `side` pixels. */
static double mean_error(const Picture *small, const Picture *large, int32_t side)
{
    int32_t factor = large->size.width / small->size.width;
    double sum = 0;
    int32_t count = 0;
    for (int32_t y = 0; y < small->size.height; y += side) {
        for (int32_t x = 0; x < small->size.width; x += side) {
            for (int i = 0; i < 3; i++, count++)
                sum += fabs(block_mean(small, x, y, side, i) -
                            block_mean(large, x * factor, y * factor, side * factor, i));
        }
    }
    return sum / count;
}

static Picture render_kind(dip_renderer *renderer, const Kind *kind, double zoom, float degrees)
{
    add_kind(renderer, kind, MAP_SIDE, 0);
    look_at_origin(renderer, zoom, degrees);
    Picture picture = rig_render(renderer);
    dip_renderer_destroy(renderer);
    return picture;
}

START_TEST(an_overview_is_the_mean_of_the_map_at_full_size)
{
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        float degrees = i % 2 ? 30 : 0;
        Picture full = render_kind(rig_open(DIP_BACKEND_BITMAP, 1024, 1024), &kinds[i], 1, degrees);
        for (int32_t factor = 8; factor <= 32; factor *= 2) {
            int32_t side = 1024 / factor;
            Picture far =
                render_kind(rig_open(THIS_BACKEND, side, side), &kinds[i], 1.0 / factor, degrees);
            double error = mean_error(&far, &full, 4);
            ck_assert_msg(error < (i == 0 ? 0.6 : 4), "kind %zu at 1/%d is off by %g", i, factor,
                          error);
            picture_free(&far);
        }
        picture_free(&full);
    }
}
END_TEST

START_TEST(the_nearest_sampler_shows_only_colours_that_the_tiles_have_there)
{
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        Picture full = render_kind(mosaic_open(DIP_BACKEND_BITMAP, 1024, 1024), &kinds[i], 1, 0);
        Picture far = render_kind(mosaic_open(THIS_BACKEND, 64, 64), &kinds[i], 1.0 / 16, 0);
        for (int32_t at = 0; kinds[i].alpha == 255 && at < 62 * 62; at++) {
            int32_t x = 1 + at % 62;
            int32_t y = 1 + at / 62;
            bool is_near = false;
            for (int32_t n = 0; n < 48 * 48 && !is_near; n++)
                is_near = picture_at(&full, 16 * (x - 1) + n % 48, 16 * (y - 1) + n / 48) ==
                          picture_at(&far, x, y);
            ck_assert_msg(is_near, "kind %zu has a new colour at (%d, %d)", i, x, y);
        }
        ck_assert_double_lt(mean_error(&far, &full, 32), 4);
        picture_free(&far);
        picture_free(&full);
    }
}
END_TEST

/* Tile 1 is black and tile 2 white, 16 texels each way. */
static dip_tilemap_desc black_and_white(dip_renderer *renderer, dip_texture *sheet)
{
    Pixel texels[32 * 16];
    for (int i = 0; i < 32 * 16; i++)
        texels[i] = i % 32 < 16 ? OPAQUE(0, 0, 0) : PIXEL_WHITE;
    *sheet = rig_texture(renderer, 32, 16, texels);
    dip_atlas_desc atlas = {.grid = {.texture = *sheet, .size = {16, 16}}};
    return (dip_tilemap_desc){.atlas = dip_atlas_create(renderer, &atlas), .grid.cell = {16, 16}};
}

START_TEST(alternating_tiles_keep_their_mean_as_they_glide)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, VIEW_SIDE, VIEW_SIDE);
    dip_texture sheet;
    dip_tilemap_desc desc = black_and_white(renderer, &sheet);
    desc.wrap.x = 2;
    desc.wrap.y = 1;
    dip_node map = dip_tilemap_create(renderer, NULL, &desc);
    ASSERT_OK(renderer,
              dip_tilemap_set_tiles(renderer, map, (dip_rect){0, 0, 2, 1}, (uint32_t[]){1, 2}));
    for (int32_t factor = 16; factor <= 256; factor *= 2) {
        for (int32_t step = 0; step < 8; step++) {
            mosaic_look(renderer,
                        (dip_camera){.position = {4096 + (step + 0.25) * factor / 4, 4096},
                                     .zoom = 1.0 / factor});
            Picture picture = rig_render(renderer);
            ck_assert_double_eq_tol(block_mean(&picture, 0, 0, VIEW_SIDE, 0), 127.5, 2);
            picture_free(&picture);
        }
    }
    dip_renderer_destroy(renderer);
}
END_TEST

/* Each step moves the picture by at most a fortieth of a pixel. */
START_TEST(a_slow_zoom_does_not_pop)
{
    const Kind *kind = &kinds[_i];
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 32, 32);
    add_kind(renderer, kind, 4 * MAP_SIDE, 0);
    look_at_origin(renderer, 0.6, 20);
    Picture last = rig_render(renderer);
    for (int32_t step = 1; step < 3600; step++) {
        double zoom = 0.6 * pow(0.999, step);
        look_at_origin(renderer, zoom, 20);
        Picture picture = rig_render(renderer);
        double change = mean_error(&picture, &last, 1);
        ck_assert_msg(change < 3, "kind %d changes by %g at a zoom of %g", _i, change, zoom);
        picture_free(&last);
        last = picture;
    }
    picture_free(&last);
    dip_renderer_destroy(renderer);
}
END_TEST

/* Paints, and returns how many cells and quads that went through. */
static uint64_t count_visits(dip_renderer *renderer)
{
    uint64_t before = renderer->visits.primitives;
    rig_paint(renderer);
    return renderer->visits.primitives - before;
}

START_TEST(a_frame_costs_with_its_pixels_and_an_edit_with_its_cells)
{
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i += 3) {
        dip_renderer *renderer = (i % 2 ? mosaic_open : rig_open)(THIS_BACKEND, 256, 256);
        dip_node map = add_kind(renderer, &kinds[i], 512, i == 3 ? 512 : 0);
        /* In the end all of the map is in a pixel or two, unless it wraps. */
        for (int32_t factor = 32; factor <= (i == 3 ? 32 : 8192); factor *= 16) {
            look_at_origin(renderer, 1.0 / factor, 0);
            rig_paint(renderer);
            look_at_origin(renderer, 1.001 / factor, 0.1F);
            rig_paint(renderer);
            look_at_origin(renderer, 1.002 / factor, 0.2F);
            ck_assert_uint_lt(count_visits(renderer), 64);
            ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, map, (dip_cell){factor % 97, 9}, 0));
            uint64_t repainted = dip_get_stats(renderer)->pixels_repainted;
            ck_assert_uint_lt(count_visits(renderer), 8192);
            repainted = dip_get_stats(renderer)->pixels_repainted - repainted;
            ck_assert(THIS_BACKEND == DIP_BACKEND_GPU || repainted <= UINT64_C(4) * 32 * 32);
        }
        dip_renderer_destroy(renderer);
    }
}
END_TEST

static void set_cells(dip_renderer *renderer, dip_node map, dip_rect cells, uint32_t tile)
{
    for (int32_t i = 0; i < cells.width * cells.height; i++) {
        dip_cell cell = {cells.x + i % cells.width, cells.y + i / cells.width};
        ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, map, cell, tile));
    }
}

typedef struct Update {
    dip_renderer *renderer;
    dip_texture sheet;
    char letter; /* The colour that the second tile is to get, or zero. */
} Update;

static void update_second_tile(Update *update)
{
    Pixel texels[16 * 16];
    for (int i = 0; i < 16 * 16; i++)
        texels[i] = mosaic_pixel(update->letter);
    ASSERT_OK(update->renderer,
              dip_texture_update(update->renderer, update->sheet, 16, 0,
                                 &(dip_image){.size = {16, 16}, .pixels = texels}));
    update->letter = 0;
}

static void update_in_hook(dip_renderer *renderer, void *user)
{
    (void)renderer;
    if (((Update *)user)->letter)
        update_second_tile(user);
}

START_TEST(a_texture_update_repaints_only_the_cells_that_show_it)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 256, 256);
    Update update = {renderer, .letter = 'R'};
    dip_tilemap_desc desc = black_and_white(renderer, &update.sheet);
    dip_node map = dip_tilemap_create(renderer, NULL, &desc);
    fill_map(renderer, map, 512, 1, 0);
    set_cells(renderer, map, (dip_rect){28, 28, 8, 8}, 2);
    look_at_origin(renderer, 1.0 / 32, 0);
    assert_blended(renderer, 144, 144, PIXEL_WHITE, 0);

    update_second_tile(&update);
    ck_assert_uint_lt(count_visits(renderer), 8192);
    assert_blended(renderer, 144, 144, mosaic_pixel('R'), 0);

    /* A hook runs after the frame has first looked at the textures. */
    must_exist(
        renderer,
        dip_hook_create(renderer, &(dip_hook_desc){.canvas = update_in_hook, .user = &update}).id);
    rig_paint(renderer);
    update.letter = 'G';
    uint64_t repainted = rig_repaint(renderer);
    ck_assert(THIS_BACKEND == DIP_BACKEND_GPU || repainted == UINT64_C(32) * 32);
    Picture picture = picture_of_backbuffer(renderer);
    ck_assert_uint_eq(picture_at(&picture, 144, 144), mosaic_pixel('G'));
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_animation_step_repaints_only_its_cells)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 256, 256);
    dip_animation_step steps[] = {{0, 2}, {1, 100}};
    dip_frame_desc frames[] = {{.texture = rig_solid_texture(renderer, 16, 16, mosaic_pixel('R'))},
                               {.texture = rig_solid_texture(renderer, 16, 16, mosaic_pixel('G')),
                                .tile_animation = &(int32_t){0}}};
    dip_animation_desc animation = {.steps = steps, .step_count = 2};
    dip_atlas_desc atlas = {
        .frames = frames, .frame_count = 2, .animations = &animation, .animation_count = 1};
    dip_tilemap_desc desc = {.atlas = dip_atlas_create(renderer, &atlas), .grid.cell = {16, 16}};
    dip_node map = dip_tilemap_create(renderer, NULL, &desc);
    fill_map(renderer, map, 512, 1, 0);
    set_cells(renderer, map, (dip_rect){28, 28, 8, 8}, 2);
    look_at_origin(renderer, 1.0 / 32, 0);
    assert_blended(renderer, 144, 144, mosaic_pixel('R'), 0);
    uint64_t visits = renderer->visits.primitives;
    for (int paint = 2; paint < 130; paint++)
        ck_assert_uint_eq(rig_repaint(renderer), paint == 120 ? 32 * 32 : 0);
    ck_assert_uint_lt(renderer->visits.primitives - visits, 8192);
    assert_blended(renderer, 144, 144, mosaic_pixel('G'), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(pages_are_bounded_and_given_back)
{
    Ledger ledger = {0};
    dip_renderer *renderer = rig_open_with(
        (dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP, .logical = {64, 64}},
                            .allocator = ledger_allocator(&ledger)});
    add_kind(renderer, &kinds[0], 16, 16);
    rig_paint(renderer);
    size_t near = ledger.bytes;
    for (int32_t step = 0; step < 100; step++) {
        mosaic_look(renderer, (dip_camera){.position = {step * 1024 + 100, 100}, .zoom = 0.25});
        rig_paint(renderer);
    }
    ck_assert_uint_gt(ledger.bytes - near, 1 << 20);
    ck_assert_uint_lt(ledger.bytes - near, 12 << 20);
    mosaic_look(renderer, (dip_camera){0});
    for (int32_t step = 0; step < 64; step++)
        rig_paint(renderer);
    ck_assert_uint_lt(ledger.bytes, near + 32768);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_overview_survives_every_failed_allocation)
{
    Picture expected = {0};
    for (size_t granted = SIZE_MAX, refusals = 1; refusals > 0 || granted == 0; granted++) {
        Ledger ledger = {0};
        dip_renderer *renderer = rig_open_with((dip_renderer_desc){
            .config = {.backend = DIP_BACKEND_BITMAP, .logical = {8, 8}, .threads = 1},
            .allocator = ledger_allocator(&ledger)});
        dip_node map = add_kind(renderer, &kinds[0], 2, 0);
        set_cells(renderer, map, (dip_rect){8, 8, 24, 24}, 2);
        rig_paint(renderer);
        look_at_origin(renderer, 1.0 / 600, 0);
        if (expected.pixels) {
            ledger_ration(&ledger, granted, 1);
            dip_result result = dip_paint(renderer, 1);
            ck_assert(result == DIP_OK || result == DIP_ERROR_MEMORY);
        }
        refusals = ledger_ration(&ledger, 0, 0);
        ASSERT_OK(renderer, dip_paint(renderer, 2));
        Picture picture = picture_of_backbuffer(renderer);
        if (expected.pixels) {
            assert_pictures_match(&picture, &expected, 0);
            picture_free(&picture);
        } else {
            expected = picture;
        }
        dip_renderer_destroy(renderer);
        ck_assert_uint_eq(ledger.blocks, 0);
    }
    picture_free(&expected);
}
END_TEST

START_TEST(patches_far_apart_cost_only_their_own_cells)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 16, 16);
    dip_texture sheet;
    dip_tilemap_desc desc = black_and_white(renderer, &sheet);
    dip_node map = dip_tilemap_create(renderer, NULL, &desc);
    set_cells(renderer, map, (dip_rect){-DIP_MAX_CELL, -DIP_MAX_CELL, 1, 1}, 2);
    set_cells(renderer, map, (dip_rect){DIP_MAX_CELL - 15, DIP_MAX_CELL - 15, 16, 16}, 2);
    mosaic_look(renderer,
                (dip_camera){.position = {16.0 * (DIP_MAX_CELL - 16), 16.0 * (DIP_MAX_CELL - 16)},
                             .zoom = 1.0 / 32});
    assert_blended(renderer, 4, 4, PIXEL_WHITE, 0);
    assert_blended(renderer, 10, 4, OPAQUE(0, 0, 0), 0);
    ASSERT_OK(renderer, dip_node_set_scale(renderer, map, (dip_vec2){1e-4F, 1e-4F}));
    look_at_origin(renderer, 1e-6, 0);
    ck_assert_uint_lt(count_visits(renderer), 65536);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_pick_names_the_cell_and_sprites_still_sort_by_y)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, VIEW_SIDE, VIEW_SIDE);
    ASSERT_OK(renderer,
              dip_layer_set_flags(renderer, dip_default_layer(renderer), DIP_LAYER_Y_SORT));
    dip_texture sheet;
    dip_tilemap_desc desc = black_and_white(renderer, &sheet);
    dip_node map = dip_tilemap_create(renderer, NULL, &desc);
    set_cells(renderer, map, (dip_rect){0, 0, MAP_SIDE, MAP_SIDE}, 2);
    /* The sprite stands at pixel 32, and reaches 16 pixels up and down from there. */
    mosaic_sprite(renderer, "R",
                  (dip_sprite_desc){.position = {512, 512},
                                    .pivot = {0.5F, 0.5F},
                                    .scale = &(dip_vec2){512, 512}});
    mosaic_look(renderer, (dip_camera){.zoom = 1.0 / 16});
    assert_blended(renderer, 32, 30, mosaic_pixel('R'), 0);
    assert_blended(renderer, 32, 37, PIXEL_WHITE, 0);
    dip_hit hit;
    ASSERT_OK(renderer, dip_pick(renderer, (dip_point){5.5, 50.5}, NULL, &hit));
    ck_assert(hit.node.id == map.id && hit.cell.x == 5 && hit.cell.y == 50 && hit.tile == 2);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(replacing_and_keeping_inside_leave_the_empty_cells_alone)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, VIEW_SIDE, VIEW_SIDE);
    mosaic_sprite(renderer, "R", (dip_sprite_desc){.z = -1, .scale = &(dip_vec2){2000, 2000}});
    dip_texture sheet;
    dip_tilemap_desc desc = black_and_white(renderer, &sheet);
    dip_material material =
        mosaic_material(renderer, (dip_material_desc){.blend = DIP_BLEND_REPLACE});
    dip_node map = dip_tilemap_create(renderer, &(dip_node_desc){.material = material}, &desc);
    set_cells(renderer, map, (dip_rect){0, 0, MAP_SIDE, MAP_SIDE}, 2);
    set_cells(renderer, map, (dip_rect){8, 8, 8, 8}, 0);
    mosaic_look(renderer, (dip_camera){.zoom = 1.0 / 16});
    assert_blended(renderer, 12, 12, mosaic_pixel('R'), 0);
    assert_blended(renderer, 20, 12, PIXEL_WHITE, 0);
    ASSERT_OK(renderer, dip_material_set_blend(renderer, material, DIP_BLEND_KEEP_INSIDE));
    assert_blended(renderer, 12, 12, mosaic_pixel('R'), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, an_overview_is_the_mean_of_the_map_at_full_size);
    ADD_ON_BOTH_BACKENDS(tests, the_nearest_sampler_shows_only_colours_that_the_tiles_have_there);
    ADD_ON_BOTH_BACKENDS(tests, alternating_tiles_keep_their_mean_as_they_glide);
    ADD_ON_BOTH_BACKENDS(tests, a_frame_costs_with_its_pixels_and_an_edit_with_its_cells);
    ADD_ON_BOTH_BACKENDS(tests, a_texture_update_repaints_only_the_cells_that_show_it);
    ADD_ON_BOTH_BACKENDS(tests, patches_far_apart_cost_only_their_own_cells);
    ADD_ON_BOTH_BACKENDS(tests, a_pick_names_the_cell_and_sprites_still_sort_by_y);
    ADD_ON_BOTH_BACKENDS(tests, replacing_and_keeping_inside_leave_the_empty_cells_alone);
    if (is_rerun_for_es())
        return;
    tcase_add_loop_test(tests, a_slow_zoom_does_not_pop, 0, sizeof kinds / sizeof *kinds);
    tcase_add_test(tests, an_animation_step_repaints_only_its_cells);
    tcase_add_test(tests, pages_are_bounded_and_given_back);
    tcase_add_test(tests, an_overview_survives_every_failed_allocation);
}
