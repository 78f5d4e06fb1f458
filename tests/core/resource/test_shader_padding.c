/* A material's padding: the room that a shader gets around a sprite or a canvas image. */
#include "support/mosaic.h"

#include <math.h>

enum {
    SCREEN = 48,
    SHEET_SIDE = 64,
    FRAME_X = 16,
    FRAME_Y = 20,
    WIDTH = 24,
    HEIGHT = 16,
    TRIMMED = 6, /* Texels on the left of the trimmed frame. */
    PADDING = 9
};

/* Shows the position from the padding's corner in red and green, and the sample's alpha in blue. */
static const char place_glsl[] =
    "vec4 shade(vec4 color, vec2 at)\n"
    "{\n"
    "    return vec4((at - dip_frame.xy + 12.0) * 5.0 / 255.0, color.a, 1.0);\n"
    "}\n";

static const char outline_glsl[] =
    "vec4 shade(vec4 color, vec2 at)\n"
    "{\n"
    "    ivec2 p = ivec2(floor(at));\n"
    "    float near = dip_frame_texel(p + ivec2(1, 0)).a + dip_frame_texel(p - ivec2(1, 0)).a;\n"
    "    return color.a > 0.0 ? color : vec4(1, 1, 0, 1) * min(near, 1.0);\n"
    "}\n";

typedef struct Pose {
    dip_point position;
    dip_vec2 scale;
    float degrees;
    dip_flip flip;
} Pose;

static const Pose poses[] = {
    {{12, 14}, {1, 1}, 0, DIP_FLIP_NONE},       {{12.25, 14.75}, {1, 1}, 0, DIP_FLIP_X},
    {{32, 12}, {1, 1}, 90, DIP_FLIP_Y},         {{20, 10}, {1, 1.25F}, 33, DIP_FLIP_NONE},
    {{30, 30}, {-1.5F, 1}, 200, DIP_FLIP_XY},   {{18, 20}, {0.4F, 0.4F}, 0, DIP_FLIP_NONE},
    {{20, 20}, {0.2F, 0.3F}, 25, DIP_FLIP_X},   {{53, 50}, {1, 1}, 0, DIP_FLIP_NONE},
    {{-600, -400}, {24, 24}, 0, DIP_FLIP_NONE}, {{-26, 9}, {1, 1}, 8, DIP_FLIP_X}};

static dip_material padded(dip_renderer *renderer, const char *glsl, int32_t padding)
{
    return mosaic_material(
        renderer, (dip_material_desc){.shader = &(dip_shader){.glsl = glsl}, .padding = padding});
}

/* Returns the point of the frame at a pixel's centre. */
static dip_point unpose(const Pose *pose, int32_t x, int32_t y)
{
    double turn = pose->degrees * acos(-1) / 180;
    dip_point from = {x + 0.5 - pose->position.x, y + 0.5 - pose->position.y};
    dip_point at = {(from.x * cos(turn) + from.y * sin(turn)) / pose->scale.x,
                    (from.y * cos(turn) - from.x * sin(turn)) / pose->scale.y};
    return (dip_point){pose->flip & DIP_FLIP_X ? WIDTH - at.x : at.x,
                       pose->flip & DIP_FLIP_Y ? HEIGHT - at.y : at.y};
}

/* Returns how far inside a box a point is; that is negative outside. */
static double depth(dip_point at, double left, double top, double right, double bottom)
{
    return fmin(fmin(at.x - left, right - at.x), fmin(at.y - top, bottom - at.y));
}

/* `soft` is how many pixels of the padding's edge may be partly covered. */
static void check_pose(dip_renderer *renderer, size_t index, int32_t trimmed, double soft)
{
    const Pose *pose = &poses[index];
    double pixel = 1 / fmin(fabs((double)pose->scale.x), pose->scale.y);
    double blur = trimmed ? fmax(2 * pixel, 1) : 0.01;
    Picture picture = rig_render(renderer);
    size_t in_padding = 0;
    for (int32_t i = 0; i < SCREEN * SCREEN; i++) {
        dip_point at = unpose(pose, i % SCREEN, i / SCREEN);
        double outer = depth(at, -PADDING, -PADDING, WIDTH + PADDING, HEIGHT + PADDING);
        double inner = depth(at, trimmed, 0, WIDTH, HEIGHT);
        if (fabs(outer) < 0.01 + soft * pixel)
            continue;
        Pixel found = picture.pixels[i];
        bool is_right = outer < 0 ? found == 0
                                  : pixel_alpha(found) == 255 &&
                                        fabs(pixel_channel(found, 0) - (at.x + 12) * 5) < 0.6 &&
                                        fabs(pixel_channel(found, 1) - (at.y + 12) * 5) < 0.6 &&
                                        (fabs(inner) < blur ||
                                         pixel_channel(found, 2) == (inner > 0 ? 255 : 0));
        if (!is_right)
            ck_abort_msg("pose %zu, trimmed by %d: (%d, %d) shows (%g, %g), but is %08x", index,
                         trimmed, i % SCREEN, i / SCREEN, at.x, at.y, found);
        in_padding += outer > 0 && inner < 0;
    }
    ck_assert_uint_gt(in_padding, 0);
    picture_free(&picture);
}

static dip_atlas create_atlas(dip_renderer *renderer, int32_t trimmed)
{
    dip_frame_desc frame = {.texture =
                                rig_solid_texture(renderer, SHEET_SIDE, SHEET_SIDE, PIXEL_WHITE),
                            .rect = {FRAME_X + trimmed, FRAME_Y, WIDTH - trimmed, HEIGHT},
                            .size = {trimmed ? WIDTH : 0, trimmed ? HEIGHT : 0},
                            .trim_x = trimmed};
    return (dip_atlas){must_exist(
        renderer,
        dip_atlas_create(renderer, &(dip_atlas_desc){.frames = &frame, .frame_count = 1}).id)};
}

/* One sprite goes through the poses, so each picture also depends on the damage of the last. */
static void check_poses(dip_renderer *renderer, dip_sprite_desc desc, double soft)
{
    ASSERT_OK(renderer, dip_set_clear_color(renderer, (dip_color){0}));
    for (int32_t trimmed = 0; trimmed <= TRIMMED; trimmed += TRIMMED) {
        desc.atlas_frame.atlas = create_atlas(renderer, trimmed);
        dip_sprite sprite = rig_sprite(renderer, desc);
        for (size_t i = 0; i < sizeof poses / sizeof *poses; i++) {
            ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, poses[i].position));
            ASSERT_OK(renderer, dip_sprite_set_scale(renderer, sprite, poses[i].scale));
            ASSERT_OK(renderer, dip_sprite_set_rotation(renderer, sprite, poses[i].degrees));
            ASSERT_OK(renderer, dip_sprite_set_flip(renderer, sprite, poses[i].flip));
            check_pose(renderer, i, trimmed, soft);
        }
        ASSERT_OK(renderer, dip_sprite_destroy(renderer, sprite));
        for (size_t i = 0; i < sizeof poses / sizeof *poses; i++) {
            ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
            ASSERT_OK(renderer,
                      dip_canvas_image(renderer, &(dip_stamp){.atlas_frame = desc.atlas_frame,
                                                              .material = desc.material,
                                                              .position = poses[i].position,
                                                              .scale = &poses[i].scale,
                                                              .rotation_degrees = poses[i].degrees,
                                                              .flip = poses[i].flip}));
            check_pose(renderer, i, trimmed, soft);
        }
        ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    }
}

START_TEST(padding_carries_the_positions_on_and_has_no_color)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, SCREEN, SCREEN);
    dip_sprite_desc desc = {.material = padded(renderer, place_glsl, PADDING)};
    check_poses(renderer, desc, 0);
    desc.parent = dip_group_create(renderer, NULL, &(dip_group_desc){.isolated = true});
    check_poses(renderer, desc, 0);
    desc.parent =
        dip_group_create(renderer, NULL,
                         &(dip_group_desc){.clip = &(dip_shape){.kind = DIP_SHAPE_ELLIPSE,
                                                                .box = {-40, -40, 128, 128}}});
    check_poses(renderer, desc, 0);
    ASSERT_OK(renderer, dip_material_set_sampler(renderer, desc.material, DIP_SAMPLER_NEAREST));
    check_poses(renderer, (dip_sprite_desc){.material = desc.material}, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(padding_holds_under_multisampling_and_smooth_edges)
{
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){
        .config = {.backend = THIS_BACKEND, .logical = {SCREEN, SCREEN}, .msaa = 4}});
    dip_material material = padded(renderer, place_glsl, PADDING);
    check_poses(renderer, (dip_sprite_desc){.material = material}, 1);
    ASSERT_OK(renderer, dip_material_set_smooth_edges(renderer, material, true));
    check_poses(renderer, (dip_sprite_desc){.material = material}, 1);
    dip_renderer_destroy(renderer);
}
END_TEST

static bool is_picked(dip_renderer *renderer, double x)
{
    dip_hit hit;
    ASSERT_OK(renderer, dip_pick(renderer, (dip_point){x, 0.5}, NULL, &hit));
    return hit.found;
}

static void draw_replaced(dip_renderer *renderer, void *user)
{
    ASSERT_OK(renderer, dip_script_use_view(renderer, dip_default_view(renderer)));
    ASSERT_OK(renderer, dip_script_clear(renderer, mosaic_color('.')));
    dip_frustum_desc frustum;
    ASSERT_OK(renderer, dip_view_frustum(renderer, dip_default_view(renderer), &frustum));
    ASSERT_OK(renderer,
              dip_script_draw(renderer, &(dip_draw_desc){.material = *(dip_material *)user,
                                                         .frustum = &frustum}));
}

START_TEST(an_outline_has_room_and_leaves_the_neighbouring_frames_alone)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 6, 1);
    dip_material outline = padded(renderer, outline_glsl, 2);
    dip_sprite sprite = mosaic_sprite(renderer, "GRRB",
                                      (dip_sprite_desc){.frame = {1, 0, 2, 1}, .position = {2, 0}});
    ASSERT_SHOWS(renderer, "..RR..");
    ASSERT_OK(renderer, dip_sprite_set_material(renderer, sprite, outline));
    ASSERT_SHOWS(renderer, ".YRRY.");
    ck_assert(is_picked(renderer, 2.5) && !is_picked(renderer, 1.5) && !is_picked(renderer, 4.5));

    /* Only the padding is in view. */
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, (dip_point){6, 0}));
    ASSERT_SHOWS(renderer, ".....Y");
    dip_material replacement = {0};
    ASSERT_OK(renderer, dip_set_script(renderer, draw_replaced, &replacement));
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, (dip_point){-2, 0}));
    ASSERT_SHOWS(renderer, "Y.....");

    ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, (dip_point){2, 0}));
    replacement = dip_default_material(renderer);
    ASSERT_SHOWS(renderer, "..RR..");
    /* A draw's material gets no more room than the sprite's own has. */
    replacement = padded(renderer, "vec4 shade(vec4 c, vec2 p) { return vec4(1); }", 1);
    ASSERT_SHOWS(renderer, ".WWWW.");
    ASSERT_OK(renderer, dip_sprite_set_material(renderer, sprite, (dip_material){0}));
    ASSERT_SHOWS(renderer, "..WW..");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_texel_that_only_the_padding_reads_repaints_it)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 6, 1);
    dip_shader shader = {
        .glsl = "vec4 shade(vec4 c, vec2 p) { return dip_texel(dip_image, ivec2(p)); }",
        .reach = &(int32_t){0}};
    dip_material material =
        mosaic_material(renderer, (dip_material_desc){.shader = &shader, .padding = 4});
    dip_texture texture = mosaic_texture(renderer, "RGGGB");
    rig_sprite(renderer,
               (dip_sprite_desc){.texture = texture, .frame = {0, 0, 1, 1}, .material = material});
    ASSERT_SHOWS(renderer, "RGGGB.");
    dip_image white = {.size = {1, 1}, .pixels = &(Pixel){PIXEL_WHITE}};
    ASSERT_OK(renderer, dip_texture_update(renderer, texture, 4, 0, &white));
    ASSERT_SHOWS(renderer, "RGGGW.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_animation_plays_when_only_its_padding_is_in_view)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 2, 1);
    const dip_animation_step steps[] = {{0, 0.5}, {1, 0.5}};
    dip_atlas_desc desc = {.grid = {.texture = mosaic_texture(renderer, "RG"), .size = {1, 1}},
                           .animations = &(dip_animation_desc){.steps = steps, .step_count = 2},
                           .animation_count = 1};
    dip_atlas atlas = dip_atlas_create(renderer, &desc);
    dip_sprite sprite =
        rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = {atlas, 0}, .position = {200, 0}});
    ASSERT_OK(renderer, dip_sprite_play(renderer, sprite, (dip_animation){atlas, 0}, NULL));
    for (int i = 0; i < 70; i++) /* The animation falls asleep. */
        ASSERT_SHOWS(renderer, "..");
    const char *glsl =
        "vec4 shade(vec4 c, vec2 p) { return dip_frame_texel(ivec2(dip_frame.xy)); }";
    ASSERT_OK(renderer, dip_sprite_set_material(renderer, sprite, padded(renderer, glsl, 199)));
    for (int half = 0; half < 6; half++) {
        ASSERT_SHOWS(renderer, half % 2 ? ".G" : ".R");
        for (int i = 1; i < 30; i++)
            rig_paint(renderer);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

static void register_one(dip_registration *registration, void *user)
{
    dip_register_entry(registration,
                       &(dip_entry){.data = user, .material = ((dip_stamp *)user)->material});
}

static void draw_one(dip_batch *batch, void *user)
{
    dip_stamp stamp = *(const dip_stamp *)user;
    stamp.material = (dip_material){0};
    dip_batch_select(batch, 0);
    ASSERT_OK(batch->renderer, dip_canvas_image(batch->renderer, &stamp));
}

START_TEST(an_image_in_a_batch_has_the_padding_of_the_batch_s_material)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 4, 1);
    dip_stamp stamp = {.texture = mosaic_texture(renderer, "R"),
                       .material = padded(renderer, outline_glsl, 1),
                       .position = {1, 0}};
    dip_component_desc desc = {.register_entries = register_one, .batch = draw_one, .user = &stamp};
    must_exist(renderer, dip_component_create(renderer, &desc).id);
    ASSERT_SHOWS(renderer, "YRY.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(padding_stays_when_the_texture_takes_another_size)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 9, 1);
    dip_texture texture = mosaic_texture(renderer, "R");
    dip_material outline = padded(renderer, outline_glsl, 1);
    rig_sprite(renderer,
               (dip_sprite_desc){.texture = texture, .material = outline, .position = {1, 0}});
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    dip_stamp stamp = {
        .texture = texture, .material = outline, .position = {8, 0}, .pivot = {1, 0}};
    ASSERT_OK(renderer, dip_canvas_image(renderer, &stamp));
    ASSERT_SHOWS(renderer, "YRY...YRY");
    ck_assert(is_picked(renderer, 7.5) && !is_picked(renderer, 6.5));
    const Pixel pixels[] = {PIXEL_WHITE, PIXEL_WHITE};
    ASSERT_OK(renderer, dip_texture_replace(renderer, texture,
                                            &(dip_image){.size = {2, 1}, .pixels = pixels}));
    ASSERT_SHOWS(renderer, "YWWY.YWWY");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, padding_carries_the_positions_on_and_has_no_color);
    ADD_ON_BOTH_BACKENDS(tests, padding_holds_under_multisampling_and_smooth_edges);
    ADD_ON_BOTH_BACKENDS(tests, an_outline_has_room_and_leaves_the_neighbouring_frames_alone);
    tcase_add_test(tests, a_texel_that_only_the_padding_reads_repaints_it);
    tcase_add_test(tests, an_animation_plays_when_only_its_padding_is_in_view);
    tcase_add_test(tests, an_image_in_a_batch_has_the_padding_of_the_batch_s_material);
    tcase_add_test(tests, padding_stays_when_the_texture_takes_another_size);
}
