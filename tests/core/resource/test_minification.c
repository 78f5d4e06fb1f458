/* Art that is shrunk keeps its mean, does not bleed or pop, and costs nothing until it is. */
#include "core/base/ledger.h"
#include "core/base/memory.h"
#include "core/resource/mipmap.h"
#include "support/random.h"
#include "support/rig.h"

#include <math.h>

enum {
    SCREEN = 72,
    ART = 1024,
    MEAN_TOLERANCE = 8 /* In levels. */
};

typedef enum Content {
    CONTENT_SPRITE,
    CONTENT_CANVAS,
    CONTENT_TILES,
    CONTENT_PANEL,
    CONTENT_MESH,
    CONTENT_PARTICLE,
    CONTENT_TARGET,
    CONTENT_KINDS
} Content;

/* The art's centre is `offset` pixels from the screen's. */
typedef struct Pose {
    dip_vec2 scale;
    float degrees;
    dip_point offset;
} Pose;

typedef struct Stripes {
    int32_t period, dark; /* In texels. */
    bool lie_flat;
} Stripes;

typedef struct Stage {
    dip_renderer *renderer;
    dip_texture art, target;
    dip_atlas tiles;
    dip_layer layer;
} Stage;

static dip_texture create_stripes(dip_renderer *renderer, Stripes stripes)
{
    Picture art = picture_create((dip_size){ART, ART});
    for (int32_t i = 0; i < ART * ART; i++) {
        bool is_dark = (stripes.lie_flat ? i / ART : i % ART) % stripes.period < stripes.dark;
        art.pixels[i] = is_dark ? OPAQUE(0, 0, 0) : PIXEL_WHITE;
    }
    dip_texture texture = rig_texture(renderer, ART, ART, art.pixels);
    picture_free(&art);
    return texture;
}

static void draw_through_target(dip_renderer *renderer, void *user)
{
    const Stage *stage = user;
    ASSERT_OK(renderer, dip_script_use_target(renderer, stage->target));
    ASSERT_OK(renderer, dip_canvas_image(renderer, &(dip_stamp){.texture = stage->art}));
    ASSERT_OK(renderer, dip_script_use_target(renderer, (dip_texture){0}));
    ASSERT_OK(renderer, dip_script_default(renderer));
}

static void open_stage(Stage *stage, dip_backend backend, Content content, Stripes stripes)
{
    dip_renderer *renderer = rig_open(backend, SCREEN, SCREEN);
    *stage = (Stage){.renderer = renderer, .art = create_stripes(renderer, stripes)};
    stage->tiles = dip_atlas_create(
        renderer, &(dip_atlas_desc){.grid = {.texture = stage->art, .size = {ART / 2, ART / 2}}});
    if (content == CONTENT_TARGET) {
        stage->target = dip_target_create(renderer, (dip_size){ART, ART});
        ASSERT_OK(renderer, dip_set_script(renderer, draw_through_target, stage));
    }
}

static dip_node create_node(const Stage *stage, Content content, const dip_node_desc *desc)
{
    dip_renderer *renderer = stage->renderer;
    const float half = ART / 2.0F;
    if (content == CONTENT_PANEL)
        return dip_panel_create(
            renderer, desc, &(dip_panel){.texture = stage->art, .box = {-half, -half, ART, ART}});
    if (content == CONTENT_MESH) {
        dip_vertex vertices[4];
        for (int i = 0; i < 4; i++)
            vertices[i] = (dip_vertex){{i & 1 ? half : -half, i & 2 ? half : -half},
                                       {i & 1 ? 1.0F : 0, i & 2 ? 1.0F : 0},
                                       {255, 255, 255, 255}};
        return dip_mesh_create(renderer, desc,
                               &(dip_triangles){.vertices = vertices,
                                                .vertex_count = 4,
                                                .short_indices = (uint16_t[]){0, 1, 2, 2, 1, 3},
                                                .index_count = 6,
                                                .texture = stage->art});
    }
    dip_node node;
    if (content == CONTENT_TILES) {
        node = dip_tilemap_create(
            renderer, desc,
            &(dip_tilemap_desc){.atlas = stage->tiles, .grid.cell = {ART / 2, ART / 2}});
        ASSERT_OK(renderer, dip_tilemap_set_tiles(renderer, node, (dip_rect){-1, -1, 2, 2},
                                                  (uint32_t[]){1, 2, 3, 4}));
    } else {
        node = dip_emitter_create(renderer, desc,
                                  &(dip_emitter_desc){.texture = stage->art, .attached = true});
        ASSERT_OK(renderer, dip_emitter_burst(renderer, node, 1));
    }
    return node;
}

static Picture render_pose(Stage *stage, Content content, Pose pose)
{
    dip_renderer *renderer = stage->renderer;
    if (stage->layer.id)
        ASSERT_OK(renderer, dip_layer_destroy(renderer, stage->layer));
    stage->layer = dip_layer_create(renderer, &(dip_layer_desc){0});
    dip_point position = {SCREEN / 2.0 + pose.offset.x, SCREEN / 2.0 + pose.offset.y};
    if (content == CONTENT_SPRITE || content == CONTENT_TARGET) {
        rig_sprite(renderer,
                   (dip_sprite_desc){.texture = stage->target.id ? stage->target : stage->art,
                                     .layer = stage->layer,
                                     .position = position,
                                     .pivot = {0.5F, 0.5F},
                                     .scale = &pose.scale,
                                     .rotation_degrees = pose.degrees});
    } else if (content == CONTENT_CANVAS) {
        ASSERT_OK(renderer, dip_canvas_begin(renderer, stage->layer));
        ASSERT_OK(renderer,
                  dip_canvas_image(renderer, &(dip_stamp){.texture = stage->art,
                                                          .position = position,
                                                          .pivot = {0.5F, 0.5F},
                                                          .scale = &pose.scale,
                                                          .rotation_degrees = pose.degrees}));
    } else {
        dip_node_desc desc = {.layer = stage->layer,
                              .position = position,
                              .scale = &pose.scale,
                              .rotation_degrees = pose.degrees};
        must_exist(renderer, create_node(stage, content, &desc).id);
    }
    return rig_render(renderer);
}

/* A window that fades to its rim, so that a stripe which it cuts counts for little. */
static double hann(double pixels, float scale)
{
    double along = fabs(pixels) / fmin(scale * ART / 2.0 - 1.5, SCREEN / 2.0);
    return along < 1 ? 1 + cos(along * acos(-1)) : 0;
}

static double mean_of_art(const Picture *picture, Pose pose)
{
    double radians = pose.degrees * acos(-1) / 180;
    double sum = 0;
    double weights = 0;
    for (int32_t i = 0; i < SCREEN * SCREEN; i++) {
        int32_t row = i / SCREEN;
        dip_point at = {i % SCREEN + 0.5 - SCREEN / 2.0, row + 0.5 - SCREEN / 2.0};
        double weight = hann(at.x * cos(radians) + at.y * sin(radians), pose.scale.x) *
                        hann(at.y * cos(radians) - at.x * sin(radians), pose.scale.y);
        sum += weight * pixel_channel(picture->pixels[i], 0);
        weights += weight;
    }
    return sum / weights;
}

static void assert_mean_is_kept(Stage *stage, Content content, Stripes stripes, Pose pose)
{
    Picture picture = render_pose(stage, content, pose);
    double mean = mean_of_art(&picture, pose);
    double expected = 255 - 255.0 * stripes.dark / stripes.period;
    if (fabs(mean - expected) > MEAN_TOLERANCE)
        ck_abort_msg("content %d, period %d, scale %g by %g, %g degrees: a mean of %.1f, not %.1f",
                     content, stripes.period, pose.scale.x, pose.scale.y, pose.degrees, mean,
                     expected);
    picture_free(&picture);
}

/* Whole ratios are the worst, since every pixel then lands on the same part of a stripe. */
static Pose any_shrunk_pose(Random *random)
{
    float scale = one_in(random, 2) ? 1 / (float)random_int(random, 2, one_in(random, 2) ? 8 : 64)
                                    : (float)exp2(random_real(random, -6, -1));
    Pose pose = {.scale = {scale, scale},
                 .offset = {random_int(random, 0, 7) / 8.0, random_real(random, 0, 1)}};
    if (one_in(random, 3))
        pose.degrees = (float)random_real(random, 0, 360);
    if (one_in(random, 3))
        *(one_in(random, 2) ? &pose.scale.x : &pose.scale.y) =
            one_in(random, 2) ? 1 : (float)exp2(random_real(random, -6, 0));
    return pose;
}

START_TEST(every_kind_of_content_keeps_the_mean_of_stripes)
{
    Random random = {test_seed(11)};
    for (Content content = 0; content < CONTENT_KINDS; content++) {
        Stripes stripes = {16, 2, content % 2};
        Stage stage;
        open_stage(&stage, THIS_BACKEND, content, stripes);
        for (int i = 0; i < rounds_of(content == CONTENT_TARGET ? 8 : 24); i++)
            assert_mean_is_kept(&stage, content, stripes, any_shrunk_pose(&random));
        dip_renderer_destroy(stage.renderer);
    }
}
END_TEST

static const Stripes patterns[] = {{2, 1, false}, {3, 1, true},  {4, 2, false}, {5, 1, false},
                                   {6, 3, true},  {7, 3, false}, {8, 1, true},  {12, 6, false}};

START_TEST(stripes_of_any_period_keep_their_mean)
{
    Random random = {test_seed(12)};
    Stage stage;
    open_stage(&stage, DIP_BACKEND_BITMAP, CONTENT_SPRITE, patterns[_i]);
    for (int i = 0; i < rounds_of(300); i++)
        assert_mean_is_kept(&stage, CONTENT_SPRITE, patterns[_i], any_shrunk_pose(&random));
    dip_renderer_destroy(stage.renderer);
}
END_TEST

/* Next to the art's centre a zoom moves nothing, so all that changes there is the filter. */
START_TEST(a_slow_zoom_does_not_pop)
{
    Content content = _i ? CONTENT_TARGET : CONTENT_SPRITE;
    Stage stage;
    open_stage(&stage, DIP_BACKEND_BITMAP, content, (Stripes){ART / 2, 3, false});
    int32_t last = -1;
    for (int step = 0; step <= 6 * 64; step++) {
        float scale = exp2f((float)-step / 64);
        Picture picture = render_pose(&stage, content, (Pose){{scale, scale}, 0, {0.25, 0.25}});
        int32_t level = (int32_t)pixel_channel(picture_at(&picture, SCREEN / 2, SCREEN / 2), 0);
        ck_assert_msg(last < 0 || abs(level - last) <= 4, "at %g, %d follows %d", scale, level,
                      last);
        last = level;
        picture_free(&picture);
    }
    ck_assert_int_gt(last, 240);
    dip_renderer_destroy(stage.renderer);
}
END_TEST

START_TEST(art_that_is_squeezed_one_way_stays_sharp_the_other_way)
{
    Stage stage;
    open_stage(&stage, THIS_BACKEND, CONTENT_SPRITE, (Stripes){2, 1, true});
    Picture picture = render_pose(&stage, CONTENT_SPRITE, (Pose){.scale = {0.1F, 1}});
    ck_assert_uint_eq(picture_count(&picture, PIXEL_WHITE), SCREEN * SCREEN / 2);
    ck_assert_uint_eq(picture_count(&picture, OPAQUE(0, 0, 0)), SCREEN * SCREEN / 2);
    picture_free(&picture);
    dip_renderer_destroy(stage.renderer);
}
END_TEST

START_TEST(nearest_stays_nearest)
{
    Stage stage;
    open_stage(&stage, THIS_BACKEND, CONTENT_SPRITE, (Stripes){3, 1, false});
    dip_renderer *renderer = stage.renderer;
    ASSERT_OK(renderer, dip_material_set_sampler(renderer, dip_default_material(renderer),
                                                 DIP_SAMPLER_NEAREST));
    Picture picture = render_pose(&stage, CONTENT_SPRITE, (Pose){.scale = {0.125F, 0.125F}});
    ck_assert_uint_eq(picture_count(&picture, PIXEL_WHITE), SCREEN * SCREEN * 2 / 3);
    ck_assert_uint_eq(picture_count(&picture, OPAQUE(0, 0, 0)), SCREEN * SCREEN / 3);
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}
END_TEST

/* Noise with translucent texels. */
static Picture any_art(Random *random, dip_size size)
{
    Picture art = picture_create(size);
    for (int32_t i = 0; i < size.width * size.height; i++) {
        uint32_t bits = random_bits(random);
        art.pixels[i] = pixel_from_color((dip_color){(uint8_t)bits, (uint8_t)(bits >> 8),
                                                     (uint8_t)(bits >> 16), (uint8_t)(bits >> 24)});
    }
    return art;
}

static void paste(Picture *picture, const Picture *part, int32_t x, int32_t y)
{
    for (int32_t row = 0; row < part->size.height; row++)
        memcpy(&picture->pixels[(y + row) * picture->size.width + x],
               &part->pixels[(ptrdiff_t)row * part->size.width],
               (size_t)part->size.width * sizeof(Pixel));
}

static dip_texture texture_of(dip_renderer *renderer, const Picture *art)
{
    return rig_texture(renderer, art->size.width, art->size.height, art->pixels);
}

static Picture render_alone(dip_renderer *renderer, dip_sprite_desc desc, Pose pose)
{
    desc.position = (dip_point){SCREEN / 2.0 + pose.offset.x, SCREEN / 2.0 + pose.offset.y};
    desc.pivot = (dip_vec2){0.5F, 0.5F};
    desc.scale = &pose.scale;
    desc.rotation_degrees = pose.degrees;
    dip_sprite sprite = rig_sprite(renderer, desc);
    Picture picture = rig_render(renderer);
    ASSERT_OK(renderer, dip_sprite_destroy(renderer, sprite));
    return picture;
}

/* A frame that is alone in its texture is the model for the other two. */
START_TEST(a_frame_looks_the_same_unpadded_in_an_atlas_and_trimmed)
{
    Random random = {test_seed(13)};
    dip_renderer *renderer = rig_open(THIS_BACKEND, SCREEN, SCREEN);
    int blank = 0;
    for (int round = 0; round < 60; round++) {
        dip_size size = {random_int(&random, 100, 200), random_int(&random, 100, 200)};
        dip_rect kept = {random_int(&random, 0, 50), random_int(&random, 0, 50),
                         random_int(&random, 20, 50), random_int(&random, 20, 50)};
        kept.x = one_in(&random, 4) ? size.width - kept.width : kept.x;
        Picture part = any_art(&random, (dip_size){kept.width, kept.height});
        Picture whole = picture_create(size);
        Picture sheet = any_art(&random, (dip_size){220, 220});
        paste(&whole, &part, kept.x, kept.y);
        paste(&sheet, &whole, 7, 13);
        dip_frame_desc frame = {.texture = texture_of(renderer, &part),
                                .size = size,
                                .trim_x = kept.x,
                                .trim_y = kept.y};
        dip_sprite_desc descs[] = {
            {.texture = texture_of(renderer, &whole)},
            {.texture = texture_of(renderer, &sheet), .frame = {7, 13, size.width, size.height}},
            {.atlas_frame.atlas = dip_atlas_create(
                 renderer, &(dip_atlas_desc){.frames = &frame, .frame_count = 1})}};

        Pose pose = any_shrunk_pose(&random);
        dip_flip flip = random_bits(&random) % 4;
        Picture pictures[COUNT_OF(descs)];
        for (size_t i = 0; i < COUNT_OF(descs); i++) {
            descs[i].flip = flip;
            pictures[i] = render_alone(renderer, descs[i], pose);
            ck_assert_uint_eq(picture_difference(&pictures[0], &pictures[i]).pixels, 0);
        }
        blank += picture_is_blank(&pictures[0]);
        for (size_t i = 0; i < COUNT_OF(descs); i++)
            picture_free(&pictures[i]);
        picture_free(&part);
        picture_free(&whole);
        picture_free(&sheet);
    }
    ck_assert_int_lt(blank, 10);
    dip_renderer_destroy(renderer);
}
END_TEST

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
    dip_texture art = create_stripes(renderer, patterns[0]);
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
    dip_texture art = create_stripes(renderer, patterns[0]);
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
    ADD_ON_BOTH_BACKENDS(tests, every_kind_of_content_keeps_the_mean_of_stripes);
    ADD_ON_BOTH_BACKENDS(tests, art_that_is_squeezed_one_way_stays_sharp_the_other_way);
    ADD_ON_BOTH_BACKENDS(tests, nearest_stays_nearest);
    ADD_ON_BOTH_BACKENDS(tests, a_frame_looks_the_same_unpadded_in_an_atlas_and_trimmed);
    ADD_ON_BOTH_BACKENDS(tests, levels_follow_updates_as_if_they_were_made_afresh);
    ADD_ON_BOTH_BACKENDS(tests, neither_many_pages_nor_their_eviction_change_the_picture);
    ADD_ON_BOTH_BACKENDS(tests, levels_that_are_made_in_parts_give_the_picture_of_whole_ones);
    if (is_rerun_for_es())
        return;
    tcase_add_test(tests, every_texel_of_every_level_is_the_rounded_mean_of_its_block);
    ADD_FOR_EACH(tests, all_the_levels_of_a_frame_take_under_four_times_its_memory, warped_sizes);
    ADD_FOR_EACH(tests, stripes_of_any_period_keep_their_mean, patterns);
    tcase_add_loop_test(tests, a_slow_zoom_does_not_pop, 0, 2);
    tcase_add_test(tests, an_update_repaints_only_what_its_texels_reach);
    tcase_add_test(tests, levels_take_memory_only_once_shrunk_and_then_a_bounded_amount);
}
