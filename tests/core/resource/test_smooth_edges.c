/* Materials with smooth edges: coverage against the true area, seams, damage and picking. */
#include "core/base/renderer.h"
#include "support/random.h"
#include "support/rig.h"

#include <math.h>

enum {
    SIDE = 96,
    MOST_CORNERS = 6 * 12 * 12,
    /* Geometry is rounded to 1/256 of a pixel, and coverage and blending to a level each. */
    LEVELS = 3
};

static const dip_color white = {255, 255, 255, 255};
static const dip_color veil = {255, 255, 255, 128};

typedef struct Stage {
    dip_renderer *renderer;
    dip_material smooth;
} Stage;

static Stage open_with(dip_renderer *renderer)
{
    ASSERT_OK(renderer, dip_set_clear_color(renderer, (dip_color){0}));
    dip_material smooth = dip_material_create(renderer, &(dip_material_desc){.smooth_edges = true});
    must_exist(renderer, smooth.id);
    return (Stage){renderer, smooth};
}

static Stage open_stage(dip_backend backend)
{
    return open_with(rig_open(backend, SIDE, SIDE));
}

/* ---- The true area of triangles in each pixel. ---- */

typedef struct Figure {
    dip_vertex vertices[MOST_CORNERS];
    size_t count;
} Figure;

typedef struct Pose {
    dip_point position;
    float degrees;
    dip_vec2 scale;
} Pose;

static dip_point posed(Pose pose, dip_vec2 point)
{
    double radians = pose.degrees * acos(-1) / 180;
    double x = (double)point.x * pose.scale.x;
    double y = (double)point.y * pose.scale.y;
    return (dip_point){pose.position.x + x * cos(radians) - y * sin(radians),
                       pose.position.y + x * sin(radians) + y * cos(radians)};
}

/* Keeps the part of a polygon where normal . p >= limit, and returns its count of corners. */
static int cut(dip_point polygon[8], int count, dip_point normal, double limit)
{
    dip_point kept[8];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        dip_point a = polygon[i];
        dip_point b = polygon[(i + 1) % count];
        double from = a.x * normal.x + a.y * normal.y - limit;
        double to = b.x * normal.x + b.y * normal.y - limit;
        if (from >= 0)
            kept[kept_count++] = a;
        if ((from >= 0) != (to >= 0))
            kept[kept_count++] = (dip_point){a.x + (b.x - a.x) * from / (from - to),
                                             a.y + (b.y - a.y) * from / (from - to)};
    }
    for (int i = 0; i < kept_count; i++)
        polygon[i] = kept[i];
    return kept_count;
}

static double area_in_pixel(const dip_point corners[3], int32_t x, int32_t y)
{
    dip_point polygon[8] = {corners[0], corners[1], corners[2]};
    int count = cut(polygon, 3, (dip_point){1, 0}, x);
    count = cut(polygon, count, (dip_point){-1, 0}, -x - 1);
    count = cut(polygon, count, (dip_point){0, 1}, y);
    count = cut(polygon, count, (dip_point){0, -1}, -y - 1);
    double twice = 0;
    for (int i = 0; i < count; i++)
        twice +=
            polygon[i].x * polygon[(i + 1) % count].y - polygon[i].y * polygon[(i + 1) % count].x;
    return fabs(twice) / 2;
}

/* Returns white at this alpha, times the area of triangles that do not overlap. */
static Picture true_picture(const Figure *figure, Pose pose, uint8_t alpha)
{
    double areas[SIDE * SIDE] = {0};
    for (size_t i = 0; i < figure->count; i += 3) {
        dip_point corners[3];
        for (size_t k = 0; k < 3; k++)
            corners[k] = posed(pose, figure->vertices[i + k].position);
        double top = fmin(corners[0].y, fmin(corners[1].y, corners[2].y));
        double bottom = fmax(corners[0].y, fmax(corners[1].y, corners[2].y));
        for (int32_t p = (int32_t)fmax(top, 0) * SIDE; p < SIDE * fmin(bottom + 1, SIDE); p++)
            areas[p] += area_in_pixel(corners, p % SIDE, p / SIDE);
    }
    Picture picture = picture_create((dip_size){SIDE, SIDE});
    for (int32_t p = 0; p < SIDE * SIDE; p++)
        picture.pixels[p] = (uint32_t)lround(areas[p] * alpha) * 0x01010101U;
    return picture;
}

static void assert_covers(const Stage *stage, const Figure *figure, Pose pose, uint8_t alpha)
{
    Picture expected = true_picture(figure, pose, alpha);
    Picture found = rig_render(stage->renderer);
    assert_pictures_match(&found, &expected, LEVELS);
    picture_free(&expected);
    picture_free(&found);
}

static void add_triangle(Figure *figure, dip_vec2 a, dip_vec2 b, dip_vec2 c)
{
    const dip_vec2 corners[] = {a, b, c};
    for (int i = 0; i < 3; i++)
        figure->vertices[figure->count++] = (dip_vertex){.position = corners[i], .color = veil};
}

/* Its two triangles are wound opposite ways. */
static void add_box(Figure *figure, float left, float top, float right, float bottom)
{
    add_triangle(figure, (dip_vec2){left, top}, (dip_vec2){right, top}, (dip_vec2){left, bottom});
    add_triangle(figure, (dip_vec2){right, top}, (dip_vec2){left, bottom},
                 (dip_vec2){right, bottom});
}

static Figure box_figure(float width, float height)
{
    Figure figure = {.count = 0};
    add_box(&figure, 0, 0, width, height);
    return figure;
}

/* A grid of 12 by 12 cells about the origin, with a hole and a notch. */
static Figure grid_figure(void)
{
    Figure figure = {.count = 0};
    for (int row = -6; row < 6; row++) {
        for (int column = -6; column < 6; column++) {
            float x = 5 * (float)column;
            float y = 5 * (float)row;
            if (!(row == 1 && column == 1) && !(row < -2 && column == 0))
                add_box(&figure, x, y, x + 5, y + 5);
        }
    }
    return figure;
}

static Pose any_pose(Random *random)
{
    Pose pose;
    pose.position.x = random_int(random, 3000, 6000) / 97.0;
    pose.position.y = random_int(random, 3000, 6000) / 97.0;
    pose.degrees = (float)(90 * random_int(random, 0, 3));
    pose.degrees += (float)random_int(random, 1, 899) / 10;
    pose.scale.x = (float)random_int(random, 40, 150) / 100;
    pose.scale.y = one_in(random, 2) ? 1 : -1;
    return pose;
}

static dip_node_desc node_at(const Stage *stage, const Pose *pose)
{
    return (dip_node_desc){.material = stage->smooth,
                           .position = pose->position,
                           .rotation_degrees = pose->degrees,
                           .scale = &pose->scale};
}

static dip_node add_mesh(const Stage *stage, const Figure *figure, Pose pose)
{
    dip_node_desc desc = node_at(stage, &pose);
    dip_node node = dip_mesh_create(
        stage->renderer, &desc,
        &(dip_triangles){.vertices = figure->vertices, .vertex_count = figure->count});
    must_exist(stage->renderer, node.id);
    return node;
}

static dip_sprite add_sprite(const Stage *stage, dip_texture texture, Pose pose, dip_flip flip)
{
    return rig_sprite(stage->renderer, (dip_sprite_desc){.texture = texture,
                                                         .material = stage->smooth,
                                                         .position = pose.position,
                                                         .rotation_degrees = pose.degrees,
                                                         .scale = &pose.scale,
                                                         .flip = flip});
}

static void begin_canvas(const Stage *stage, Pose pose)
{
    dip_renderer *renderer = stage->renderer;
    ASSERT_OK(renderer, dip_canvas_begin(renderer, dip_default_layer(renderer)));
    ASSERT_OK(renderer, dip_canvas_set_material(renderer, stage->smooth));
    ASSERT_OK(renderer, dip_canvas_translate(renderer, pose.position.x, pose.position.y));
    ASSERT_OK(renderer, dip_canvas_rotate(renderer, pose.degrees));
    ASSERT_OK(renderer, dip_canvas_scale(renderer, pose.scale.x, pose.scale.y));
}

static dip_texture noise(dip_renderer *renderer, Random *random)
{
    Pixel pixels[40 * 30];
    for (int i = 0; i < 40 * 30; i++)
        pixels[i] = random_bits(random) | OPAQUE(0, 0, 0);
    return rig_texture(renderer, 40, 30, pixels);
}

/* ---- Coverage. ---- */

static void assert_sprites_cover(const Stage *stage)
{
    Random random = {1};
    dip_texture texture = rig_solid_texture(stage->renderer, 40, 30, PIXEL_WHITE);
    Figure figure = box_figure(40, 30);
    for (int i = 0; i < 24; i++) {
        Pose pose = any_pose(&random);
        pose.scale.x *= i % 6 == 5 ? 0.01F : 1;
        dip_sprite sprite = add_sprite(stage, texture, pose, (dip_flip)(i % 4));
        assert_covers(stage, &figure, pose, 255);
        ASSERT_OK(stage->renderer, dip_sprite_destroy(stage->renderer, sprite));
    }
}

START_TEST(a_turned_sprite_covers_its_true_area)
{
    Stage stage = open_stage(THIS_BACKEND);
    assert_sprites_cover(&stage);
    dip_renderer_destroy(stage.renderer);
}
END_TEST

/* MSAA alone smooths a mesh, so its picture is the same with the flag and without. */
START_TEST(multisampling_does_not_soften_an_edge_again)
{
    Stage stage = open_with(rig_open_with((dip_renderer_desc){
        .config = {.backend = DIP_BACKEND_GPU, .logical = {SIDE, SIDE}, .msaa = 4}}));
    assert_sprites_cover(&stage);
    Figure figure = grid_figure();
    add_mesh(&stage, &figure, (Pose){{48, 48}, 20, {1, 1}});
    Picture smooth = rig_render(stage.renderer);
    ASSERT_OK(stage.renderer, dip_material_set_smooth_edges(stage.renderer, stage.smooth, false));
    Picture plain = rig_render(stage.renderer);
    ck_assert_uint_gt(picture_count(&plain, 0x40404040U), 20);
    assert_pictures_match(&smooth, &plain, 0);
    picture_free(&smooth);
    picture_free(&plain);
    dip_renderer_destroy(stage.renderer);
}
END_TEST

static void assert_meshes_cover(dip_backend backend, const Figure *figure)
{
    Stage stage = open_stage(backend);
    Random random = {2};
    for (int i = 0; i < 6; i++) {
        Pose pose = any_pose(&random);
        dip_node mesh = add_mesh(&stage, figure, pose);
        assert_covers(&stage, figure, pose, veil.a);
        /* A still outline is baked, and must come out the same. */
        ASSERT_OK(stage.renderer, dip_node_set_z(stage.renderer, mesh, 1));
        assert_covers(&stage, figure, pose, veil.a);
        ASSERT_OK(stage.renderer, dip_node_destroy(stage.renderer, mesh));
    }
    dip_renderer_destroy(stage.renderer);
}

START_TEST(a_translucent_grid_has_no_seams)
{
    Figure figure = grid_figure();
    assert_meshes_cover(THIS_BACKEND, &figure);
}
END_TEST

START_TEST(t_junctions_have_no_seams)
{
    Figure figure = {.count = 0};
    add_box(&figure, -20, -20, 0, 20);
    add_box(&figure, 0, -20, 20, -7);
    add_box(&figure, 0, -7, 20, 4);
    add_box(&figure, 0, 4, 20, 20);
    assert_meshes_cover(THIS_BACKEND, &figure);
}
END_TEST

START_TEST(slivers_spikes_and_notches_cover_their_true_areas)
{
    Figure figure = {.count = 0};
    add_triangle(&figure, (dip_vec2){-25, -25}, (dip_vec2){25, -25}, (dip_vec2){25, -24.6F});
    add_box(&figure, -25, -20, 25, -19.8F);
    add_triangle(&figure, (dip_vec2){-25, 0}, (dip_vec2){25, -12}, (dip_vec2){-10, 0});
    add_triangle(&figure, (dip_vec2){-25, 0}, (dip_vec2){-10, 0}, (dip_vec2){25, 3});
    add_triangle(&figure, (dip_vec2){0, 20}, (dip_vec2){5, 20}, (dip_vec2){10, 20});
    add_box(&figure, -20, 8, -12, 16);
    add_box(&figure, -12, 16, -4, 24);
    assert_meshes_cover(THIS_BACKEND, &figure);
}
END_TEST

/* The second triangle is folded back over the first. Along the fold both layers are blended. */
START_TEST(a_fold_is_smooth_and_an_overlap_is_unchanged)
{
    Stage stage = open_stage(THIS_BACKEND);
    Pose pose = {{48.3, 47.1}, 25, {1, 1}};
    Figure figure = {.count = 0};
    add_triangle(&figure, (dip_vec2){-30, 0}, (dip_vec2){30, 0}, (dip_vec2){0, 35});
    Picture outline = true_picture(&figure, pose, 255);
    add_triangle(&figure, (dip_vec2){-30, 0}, (dip_vec2){30, 0}, (dip_vec2){0, 15});
    add_mesh(&stage, &figure, pose);
    Picture smooth = rig_render(stage.renderer);
    ASSERT_OK(stage.renderer, dip_material_set_smooth_edges(stage.renderer, stage.smooth, false));
    Picture plain = rig_render(stage.renderer);
    for (int32_t p = 0; p < SIDE * SIDE; p++) {
        dip_point centre = {p % SIDE + 0.5, floor((double)p / SIDE) + 0.5};
        double along = hypot(centre.x - pose.position.x, centre.y - pose.position.y);
        double layer = pixel_alpha(outline.pixels[p]) / 255.0 * veil.a / 255;
        if (outline.pixels[p] == PIXEL_WHITE)
            ck_assert_double_eq_tol(pixel_alpha(smooth.pixels[p]), pixel_alpha(plain.pixels[p]), 2);
        else if (along < 15)
            ck_assert_double_eq_tol(pixel_alpha(smooth.pixels[p]), 255 * layer * (2 - layer), 8);
    }
    picture_free(&outline);
    picture_free(&smooth);
    picture_free(&plain);
    dip_renderer_destroy(stage.renderer);
}
END_TEST

START_TEST(a_turned_panel_is_smooth_along_its_outer_edge_only)
{
    Stage stage = open_stage(THIS_BACKEND);
    Random random = {3};
    dip_texture texture = rig_solid_texture(stage.renderer, 12, 12, 0x80808080U);
    Figure figure = {.count = 0};
    add_box(&figure, -20, -15, 28, 16);
    for (int i = 0; i < 8; i++) {
        Pose pose = any_pose(&random);
        dip_node_desc desc = node_at(&stage, &pose);
        int32_t border = i & 2 ? 3 : 0;
        dip_node panel = dip_panel_create(stage.renderer, &desc,
                                          &(dip_panel){.texture = texture,
                                                       .box = {-20, -15, 48, 31},
                                                       .border = {border, border, border, border},
                                                       .tiled = i & 1});
        assert_covers(&stage, &figure, pose, 128);
        ASSERT_OK(stage.renderer, dip_node_destroy(stage.renderer, panel));
    }
    dip_renderer_destroy(stage.renderer);
}
END_TEST

START_TEST(the_canvas_has_smooth_rectangles_lines_and_outlines)
{
    Stage stage = open_stage(THIS_BACKEND);
    dip_renderer *renderer = stage.renderer;
    Pose pose = {{47.2, 48.9}, 33, {1, 1}};
    Figure figure = {.count = 0};
    begin_canvas(&stage, pose);
    ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){-10, -10, 20, 8}, veil));
    add_box(&figure, -10, -10, 10, -2);
    ASSERT_OK(renderer, dip_canvas_line(renderer, (dip_point){-9, 8}, (dip_point){9, 8}, 1, veil));
    add_box(&figure, -9.5F, 7.5F, 9.5F, 8.5F);
    ASSERT_OK(renderer, dip_canvas_outline(renderer, (dip_box){-25, -20, 50, 40}, 1, veil));
    add_box(&figure, -25, -20, 25, -19);
    add_box(&figure, -25, 19, 25, 20);
    add_box(&figure, -25, -19, -24, 19);
    add_box(&figure, 24, -19, 25, 19);
    assert_covers(&stage, &figure, pose, veil.a);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_path_clip_cuts_smooth_content_and_its_fringe)
{
    Stage stage = open_stage(THIS_BACKEND);
    dip_renderer *renderer = stage.renderer;
    Pose pose = {{47.2, 48.9}, 33, {1, 1}};
    Figure mesh = {.count = 0};
    add_box(&mesh, -10, 5, 40, 15);
    begin_canvas(&stage, pose);
    ASSERT_OK(renderer, dip_canvas_clip(renderer, &(dip_shape){.box = {-30, -30, 50, 60}}));
    ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){-10, -15, 50, 10}, white));
    ASSERT_OK(renderer, dip_canvas_triangles(renderer, &(dip_triangles){.vertices = mesh.vertices,
                                                                        .vertex_count = 6}));
    Figure cut_off = {.count = 0};
    add_box(&cut_off, 21.5F, -30, 50, 30);
    Picture beyond = true_picture(&cut_off, pose, 255);
    Picture found = rig_render(renderer);
    ck_assert_uint_gt(picture_count(&found, PIXEL_WHITE), 200);
    ck_assert_uint_gt(picture_count(&found, 0x80808080U), 200);
    for (int32_t p = 0; p < SIDE * SIDE; p++)
        ck_assert(beyond.pixels[p] == 0 || found.pixels[p] == 0);
    picture_free(&beyond);
    picture_free(&found);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_turned_particle_covers_its_true_area)
{
    Stage stage = open_stage(THIS_BACKEND);
    dip_node emitter = dip_emitter_create(
        stage.renderer, &(dip_node_desc){.material = stage.smooth, .position = {40.3, 50.6}},
        &(dip_emitter_desc){.size = {30, 30}, .rotation_degrees = {20, 20}});
    ASSERT_OK(stage.renderer, dip_emitter_burst(stage.renderer, emitter, 1));
    Figure figure = {.count = 0};
    add_box(&figure, -15, -15, 15, 15);
    assert_covers(&stage, &figure, (Pose){{40.3, 50.6}, 20, {1, 1}}, 255);
    dip_renderer_destroy(stage.renderer);
}
END_TEST

/* The art touches the left and bottom sides of its picture, and is trimmed on the other two. */
START_TEST(a_trimmed_frame_looks_as_the_whole_picture_does)
{
    Stage stage = open_stage(THIS_BACKEND);
    dip_renderer *renderer = stage.renderer;
    Pixel pixels[32 * 32];
    for (uint32_t i = 0; i < 32 * 32; i++)
        pixels[i] = i % 32 < 20 && i / 32 >= 10 ? OPAQUE(i % 32 * 12, i / 32 * 8, 255) : 0;
    dip_texture texture = rig_texture(renderer, 32, 32, pixels);
    dip_frame_desc frame = {
        .texture = texture, .rect = {0, 10, 20, 22}, .size = {32, 32}, .trim_y = 10};
    dip_atlas atlas =
        dip_atlas_create(renderer, &(dip_atlas_desc){.frames = &frame, .frame_count = 1});
    Random random = {6};
    for (int i = 0; i < 12; i++) {
        Pose pose = any_pose(&random);
        dip_sprite sprite = add_sprite(&stage, texture, pose, (dip_flip)(i % 4));
        Picture whole = rig_render(renderer);
        ASSERT_OK(renderer,
                  dip_sprite_set_atlas_frame(renderer, sprite, (dip_atlas_frame){atlas, 0}));
        Picture trimmed = rig_render(renderer);
        assert_pictures_match(&trimmed, &whole, LEVELS);
        ASSERT_OK(renderer, dip_sprite_destroy(renderer, sprite));
        picture_free(&whole);
        picture_free(&trimmed);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

/* Runs of upright sprites, both short and long, lie between the turned ones of one batch. */
START_TEST(upright_and_turned_sprites_share_a_batch)
{
    Stage stage = open_stage(THIS_BACKEND);
    dip_texture texture = rig_solid_texture(stage.renderer, 4, 4, PIXEL_WHITE);
    Figure square = box_figure(4, 4);
    Figure figure = {.count = 0};
    for (int i = 0; i < 100; i++) {
        int row = i / 10;
        bool is_turned = i == 30 || i == 33 || i == 34 || i == 80;
        Pose pose = {{5 + i % 10 * 9, 5 + row * 9}, is_turned ? 30 : 0, {1, 1}};
        add_sprite(&stage, texture, pose, DIP_FLIP_NONE);
        for (size_t k = 0; k < square.count; k++) {
            dip_point at = posed(pose, square.vertices[k].position);
            figure.vertices[figure.count++].position = (dip_vec2){(float)at.x, (float)at.y};
        }
    }
    assert_covers(&stage, &figure, (Pose){.scale = {1, 1}}, 255);
    dip_renderer_destroy(stage.renderer);
}
END_TEST

/* ---- What does not change. ---- */

/* Fails unless each opaque pixel is the same with hard edges, and some others are not. */
static void assert_inside_is_unchanged(const Stage *stage)
{
    dip_renderer *renderer = stage->renderer;
    Picture smooth = rig_render(renderer);
    ASSERT_OK(renderer, dip_material_set_smooth_edges(renderer, stage->smooth, false));
    Picture plain = rig_render(renderer);
    ASSERT_OK(renderer, dip_material_set_smooth_edges(renderer, stage->smooth, true));
    size_t inside = 0;
    for (int32_t p = 0; p < SIDE * SIDE; p++) {
        if (pixel_alpha(smooth.pixels[p]) == 255) {
            ck_assert_uint_eq(smooth.pixels[p], plain.pixels[p]);
            inside++;
        }
    }
    ck_assert_uint_gt(inside, 100);
    ck_assert_uint_gt(picture_difference(&smooth, &plain).pixels, 20);
    picture_free(&smooth);
    picture_free(&plain);
}

START_TEST(pixels_that_are_wholly_inside_keep_their_colours)
{
    Stage stage = open_stage(THIS_BACKEND);
    dip_renderer *renderer = stage.renderer;
    Random random = {4};
    dip_texture texture = noise(renderer, &random);
    Figure figure = box_figure(35, 25);
    for (size_t i = 0; i < figure.count; i++) {
        dip_vertex *vertex = &figure.vertices[i];
        vertex->uv = (dip_vec2){vertex->position.x / 35, vertex->position.y / 25};
        vertex->color = (dip_color){255, (uint8_t)(vertex->position.x * 7), 200, 255};
    }
    for (int i = 0; i < 16; i++) {
        Pose pose = any_pose(&random);
        ASSERT_OK(renderer, dip_material_set_sampler(renderer, stage.smooth, (dip_sampler)(i / 8)));
        dip_sprite sprite = add_sprite(&stage, texture, pose, (dip_flip)(i % 4));
        assert_inside_is_unchanged(&stage);
        ASSERT_OK(renderer, dip_sprite_destroy(renderer, sprite));
        dip_node_desc desc = node_at(&stage, &pose);
        dip_node mesh = dip_mesh_create(
            renderer, &desc,
            &(dip_triangles){.vertices = figure.vertices, .vertex_count = 6, .texture = texture});
        assert_inside_is_unchanged(&stage);
        ASSERT_OK(renderer, dip_node_destroy(renderer, mesh));
    }
    dip_renderer_destroy(renderer);
}
END_TEST

/* The mesh shows the white middle of a texture that is red around it. */
START_TEST(a_fringe_shows_no_texel_from_beyond_the_mesh)
{
    Stage stage = open_stage(THIS_BACKEND);
    dip_renderer *renderer = stage.renderer;
    Pixel pixels[16];
    for (int i = 0; i < 16; i++)
        pixels[i] = i == 5 || i == 6 || i == 9 || i == 10 ? PIXEL_WHITE : OPAQUE(255, 0, 0);
    ASSERT_OK(renderer, dip_material_set_sampler(renderer, stage.smooth, DIP_SAMPLER_NEAREST));
    Figure figure = box_figure(32, 32);
    for (size_t i = 0; i < figure.count; i++) {
        dip_vertex *vertex = &figure.vertices[i];
        vertex->uv = (dip_vec2){0.25F + vertex->position.x / 64, 0.25F + vertex->position.y / 64};
    }
    Pose pose = {{40.1, 20.2}, 31, {1, 1}};
    dip_node_desc desc = node_at(&stage, &pose);
    dip_mesh_create(renderer, &desc,
                    &(dip_triangles){.vertices = figure.vertices,
                                     .vertex_count = 6,
                                     .texture = rig_texture(renderer, 4, 4, pixels)});
    assert_covers(&stage, &figure, pose, veil.a);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(upright_content_keeps_its_hard_edges)
{
    Stage stage = open_stage(THIS_BACKEND);
    dip_renderer *renderer = stage.renderer;
    Random random = {5};
    add_sprite(&stage, noise(renderer, &random), (Pose){{40.3, 2.6}, 90, {1, 1.1F}}, DIP_FLIP_X);
    Figure figure = box_figure(20, 20);
    add_mesh(&stage, &figure, (Pose){{60.4, 5.7}, 0, {1, 1}});
    begin_canvas(&stage, (Pose){{5.3, 50.3}, 0, {1, 1}});
    ASSERT_OK(renderer, dip_canvas_outline(renderer, (dip_box){0, 0, 50, 30}, 1.5F, veil));
    Picture smooth = rig_render(renderer);
    ASSERT_OK(renderer, dip_material_set_smooth_edges(renderer, stage.smooth, false));
    Picture plain = rig_render(renderer);
    assert_pictures_match(&smooth, &plain, 0);
    picture_free(&smooth);
    picture_free(&plain);
    dip_renderer_destroy(renderer);
}
END_TEST

/* ---- Damage and picking. ---- */

/* The corner of each reaches a fraction of a pixel into the next cell of the damage grid. */
START_TEST(a_fringe_that_crosses_a_cell_is_repainted)
{
    Stage stage = open_stage(DIP_BACKEND_BITMAP);
    dip_renderer *renderer = stage.renderer;
    dip_texture texture = rig_solid_texture(renderer, 8, 8, PIXEL_WHITE);
    Pose pose = {{31.6, 40.5}, -45, {1, 1}};
    Figure figure = box_figure(8, 8);
    Picture before = rig_render(renderer);
    dip_sprite sprite = {0};
    dip_node mesh = {0};
    if (_i == 0) {
        sprite = add_sprite(&stage, texture, pose, DIP_FLIP_NONE);
    } else if (_i == 1) {
        mesh = add_mesh(&stage, &figure, pose);
    } else {
        begin_canvas(&stage, pose);
        ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){0, 0, 8, 8}, white));
    }
    assert_covers(&stage, &figure, pose, _i == 1 ? veil.a : 255);

    /* Something else damages only the cell that the corner reaches into. */
    dip_sprite other =
        rig_sprite(renderer, (dip_sprite_desc){.texture = texture, .position = {20, 36}});
    rig_paint(renderer);
    ASSERT_OK(renderer, dip_sprite_destroy(renderer, other));
    assert_covers(&stage, &figure, pose, _i == 1 ? veil.a : 255);

    ASSERT_OK(renderer, _i == 0   ? dip_sprite_destroy(renderer, sprite)
                        : _i == 1 ? dip_node_destroy(renderer, mesh)
                                  : dip_canvas_begin(renderer, dip_default_layer(renderer)));
    Picture after = rig_render(renderer);
    ck_assert_uint_eq(picture_difference(&before, &after).pixels, 0);
    picture_free(&before);
    picture_free(&after);
    dip_renderer_destroy(renderer);
}
END_TEST

static void draw_smoothly(dip_renderer *renderer, void *user)
{
    const Stage *stage = user;
    dip_script_use_view(renderer, dip_default_view(renderer));
    dip_script_draw(renderer, &(dip_draw_desc){.material = stage->smooth});
}

START_TEST(a_draw_can_give_smooth_edges_to_plain_content)
{
    Stage stage = open_stage(DIP_BACKEND_BITMAP);
    dip_renderer *renderer = stage.renderer;
    ASSERT_OK(renderer, dip_set_script(renderer, draw_smoothly, &stage));
    rig_paint(renderer);
    Pose pose = {{31.6, 40.5}, -45, {1, 1}};
    add_sprite(&(Stage){.renderer = renderer}, rig_solid_texture(renderer, 8, 8, PIXEL_WHITE), pose,
               DIP_FLIP_NONE);
    Figure figure = box_figure(8, 8);
    assert_covers(&stage, &figure, pose, 255);
    dip_renderer_destroy(renderer);
}
END_TEST

/* Two boxes abut, and a small triangle far along them links them into one outline or not. */
START_TEST(moving_one_triangle_repaints_the_edges_that_it_changes)
{
    Stage stage = open_stage(DIP_BACKEND_BITMAP);
    dip_renderer *renderer = stage.renderer;
    Pose pose = {{5, 10}, 20, {1, 1}};
    Figure figure = {.count = 0};
    add_box(&figure, 0, 0, 80, 8);
    add_box(&figure, 4, 8, 70, 16);
    add_triangle(&figure, (dip_vec2){0, 10}, (dip_vec2){2, 10}, (dip_vec2){0, 14});
    dip_triangles triangles = {.vertices = figure.vertices, .vertex_count = figure.count};
    dip_node mesh = _i ? add_mesh(&stage, &figure, pose) : (dip_node){0};
    for (int step = 0; step < 2; step++) {
        if (mesh.id) {
            ASSERT_OK(renderer, dip_mesh_set(renderer, mesh, &triangles));
        } else {
            begin_canvas(&stage, pose);
            ASSERT_OK(renderer, dip_canvas_triangles(renderer, &triangles));
        }
        rig_paint(renderer);
        figure.vertices[12].position = (dip_vec2){0, 8};
        figure.vertices[13].position = (dip_vec2){4, 8};
    }
    Picture repaired = rig_render(renderer);
    ASSERT_OK(renderer, dip_material_set_smooth_edges(renderer, stage.smooth, false));
    ASSERT_OK(renderer, dip_material_set_smooth_edges(renderer, stage.smooth, true));
    ck_assert_uint_eq(rig_repaint(renderer), (uint64_t)SIDE * SIDE);
    Picture whole = picture_of_backbuffer(renderer);
    assert_pictures_match(&repaired, &whole, 0);
    picture_free(&repaired);
    picture_free(&whole);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_small_repaint_writes_few_of_a_meshs_triangles)
{
    Stage stage = open_stage(DIP_BACKEND_BITMAP);
    dip_renderer *renderer = stage.renderer;
    Figure figure = grid_figure();
    Pose pose = {{90, 90}, 10, {3, 3}};
    add_mesh(&stage, &figure, pose);
    dip_sprite clear =
        rig_sprite(renderer, (dip_sprite_desc){.texture = rig_solid_texture(renderer, 4, 4, 0)});
    for (int i = 0; i < 8; i++) {
        renderer->visits = (Visits){0};
        ASSERT_OK(renderer, dip_sprite_set_position(renderer, clear, (dip_point){10 + i, 10}));
        rig_paint(renderer);
    }
    ck_assert_uint_gt(renderer->visits.primitives, 0);
    ck_assert_uint_lt(renderer->visits.primitives, figure.count / 3 / 2);
    assert_covers(&stage, &figure, pose, veil.a);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_plain_sprite_beside_smooth_ones_damages_only_its_own_cells)
{
    Stage stage = open_stage(DIP_BACKEND_BITMAP);
    dip_renderer *renderer = stage.renderer;
    dip_texture texture = rig_solid_texture(renderer, 32, 32, PIXEL_WHITE);
    add_sprite(&stage, texture, (Pose){{10, 0}, 30, {0.5F, 0.5F}}, DIP_FLIP_NONE);
    dip_sprite plain =
        rig_sprite(renderer, (dip_sprite_desc){.texture = texture, .position = {32, 32}});
    rig_paint(renderer);
    ASSERT_OK(renderer, dip_sprite_set_tint(renderer, plain, veil));
    ck_assert_uint_eq(rig_repaint(renderer), (uint64_t)32 * 32);
    ASSERT_OK(renderer, dip_material_set_smooth_edges(renderer, stage.smooth, true));
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(picking_finds_exactly_the_pixels_that_are_drawn)
{
    Stage stage = open_stage(DIP_BACKEND_BITMAP);
    dip_renderer *renderer = stage.renderer;
    add_sprite(&stage, rig_solid_texture(renderer, 20, 20, PIXEL_WHITE),
               (Pose){{15.7, 0.7}, 40, {1, 1}}, DIP_FLIP_NONE);
    Figure figure = grid_figure();
    add_mesh(&stage, &figure, (Pose){{60, 60}, 17, {0.8F, 0.8F}});
    Picture picture = rig_render(renderer);
    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t x = 0; x < SIDE; x++) {
            dip_hit hit;
            ASSERT_OK(renderer, dip_pick(renderer, (dip_point){x, y},
                                         &(dip_pick_desc){.mode = DIP_PICK_ALPHA}, &hit));
            ck_assert_int_eq(hit.found, picture_at(&picture, x, y) != 0);
        }
    }
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_turned_sprite_covers_its_true_area);
    if (TESTS_HAVE_GL)
        tcase_add_test(tests, multisampling_does_not_soften_an_edge_again);
    ADD_ON_BOTH_BACKENDS(tests, a_translucent_grid_has_no_seams);
    ADD_ON_BOTH_BACKENDS(tests, t_junctions_have_no_seams);
    ADD_ON_BOTH_BACKENDS(tests, slivers_spikes_and_notches_cover_their_true_areas);
    ADD_ON_BOTH_BACKENDS(tests, a_fold_is_smooth_and_an_overlap_is_unchanged);
    ADD_ON_BOTH_BACKENDS(tests, a_turned_panel_is_smooth_along_its_outer_edge_only);
    ADD_ON_BOTH_BACKENDS(tests, the_canvas_has_smooth_rectangles_lines_and_outlines);
    ADD_ON_BOTH_BACKENDS(tests, a_path_clip_cuts_smooth_content_and_its_fringe);
    ADD_ON_BOTH_BACKENDS(tests, a_turned_particle_covers_its_true_area);
    ADD_ON_BOTH_BACKENDS(tests, a_trimmed_frame_looks_as_the_whole_picture_does);
    ADD_ON_BOTH_BACKENDS(tests, upright_and_turned_sprites_share_a_batch);
    ADD_ON_BOTH_BACKENDS(tests, pixels_that_are_wholly_inside_keep_their_colours);
    ADD_ON_BOTH_BACKENDS(tests, a_fringe_shows_no_texel_from_beyond_the_mesh);
    ADD_ON_BOTH_BACKENDS(tests, upright_content_keeps_its_hard_edges);
    tcase_add_loop_test(tests, a_fringe_that_crosses_a_cell_is_repainted, 0, 3);
    tcase_add_test(tests, a_draw_can_give_smooth_edges_to_plain_content);
    tcase_add_loop_test(tests, moving_one_triangle_repaints_the_edges_that_it_changes, 0, 2);
    tcase_add_test(tests, a_small_repaint_writes_few_of_a_meshs_triangles);
    tcase_add_test(tests, a_plain_sprite_beside_smooth_ones_damages_only_its_own_cells);
    tcase_add_test(tests, picking_finds_exactly_the_pixels_that_are_drawn);
}
