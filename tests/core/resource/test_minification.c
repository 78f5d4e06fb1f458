/* Art that is shrunk keeps its mean, and does not bleed or pop. */
#include "shrunk_art.h"

#include "core/base/memory.h"

#include <math.h>

enum {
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

typedef struct Stage {
    dip_renderer *renderer;
    dip_texture art, target;
    dip_atlas tiles;
    dip_layer layer;
} Stage;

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

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, every_kind_of_content_keeps_the_mean_of_stripes);
    ADD_ON_BOTH_BACKENDS(tests, art_that_is_squeezed_one_way_stays_sharp_the_other_way);
    ADD_ON_BOTH_BACKENDS(tests, nearest_stays_nearest);
    ADD_ON_BOTH_BACKENDS(tests, a_frame_looks_the_same_unpadded_in_an_atlas_and_trimmed);
    if (is_rerun_for_es())
        return;
    ADD_FOR_EACH(tests, stripes_of_any_period_keep_their_mean, patterns);
    tcase_add_loop_test(tests, a_slow_zoom_does_not_pop, 0, 2);
}
