/* What a shader is told about its frame, on each kind of content. It must see the texture as it was
 * given, however an atlas has repacked that. */
#include "support/mosaic.h"
#include "support/scratch.h"

#include <math.h>

enum {
    SHEET_SIDE = 60,
    SCREEN = 24,
    CORNER = 4, /* Where the frame is drawn, on both axes. */
    WIDTH = 12,
    HEIGHT = 8,
    SHIFT_X = 2, /* How far from its position the probe reads. */
    SHIFT_Y = -1
};

typedef enum Probe {
    PROBE_POSITION,
    PROBE_UV,
    PROBE_FRAME,
    PROBE_FRAME_TEXEL,
    PROBE_FRAME_SAMPLE,
    PROBE_COLOR,
    PROBE_IMAGE,
    PROBES
} Probe;

static const char probe_glsl[] =
    "vec4 shade(vec4 color, vec2 at)\n"
    "{\n"
    "    int kind = int(probe.x);\n"
    "    if (kind == 0) return vec4(at * 4.0, 0.0, 255.0) / 255.0;\n"
    "    if (kind == 1) return vec4(dip_uv * 240.0, 0.0, 255.0) / 255.0;\n"
    "    if (kind == 2) return vec4(dip_frame.xy, dip_frame.z * 8.0 + dip_frame.w, 255) / 255.0;\n"
    "    if (kind == 3) return dip_frame_texel(ivec2(floor(at + probe.yz)));\n"
    "    if (kind == 4) return dip_frame_sample(at + probe.yz + vec2(0.5, 0.0));\n"
    "    return kind == 5 ? color : dip_texel(dip_image, ivec2(at + probe.yz));\n"
    "}\n";

/* It has no counterpart of PROBE_UV or PROBE_FRAME_SAMPLE. */
static void probe_span(const dip_span *span)
{
    Probe probe = (Probe)span->constants[0].value[0];
    dip_rect frame = span->frame->rect;
    dip_rect kept = span->frame->kept;
    for (int32_t i = 0; i < span->count && probe != PROBE_COLOR; i++) {
        dip_vec2 at = span->positions[i];
        int32_t x = (int32_t)at.x + SHIFT_X;
        int32_t y = (int32_t)at.y + SHIFT_Y;
        bool is_kept =
            x >= kept.x && x < kept.x + kept.width && y >= kept.y && y < kept.y + kept.height;
        if (probe == PROBE_POSITION)
            span->colors[i] =
                (dip_pixel){(uint8_t)lroundf(at.x * 4), (uint8_t)lroundf(at.y * 4), 0, 255};
        else if (probe == PROBE_FRAME)
            span->colors[i] = (dip_pixel){(uint8_t)frame.x, (uint8_t)frame.y,
                                          (uint8_t)(frame.width * 8 + frame.height), 255};
        else
            span->colors[i] =
                is_kept || probe == PROBE_IMAGE ? dip_texel(&span->image, x, y) : (dip_pixel){0};
    }
}

/* How the upright frame of WIDTH x HEIGHT lies in its sheet. */
typedef struct Packing {
    int32_t turns;
    bool is_trimmed; /* By two texels on the left, and one at the top. */
    bool repacks;
} Packing;

typedef struct Stage {
    dip_renderer *renderer;
    dip_material material;
    bool is_span;
    Packing packing;
    uint32_t blue; /* The sheet's third channel. */
    dip_texture sheet;
    dip_atlas atlas;
    dip_rect shown; /* The pixels that the content is to cover. */
    int32_t slack;  /* Levels by which a mix of two texels may be off. */
} Stage;

static Pixel sheet_texel(int32_t x, int32_t y, uint32_t blue)
{
    return OPAQUE(4 * x, 4 * y, blue);
}

static Picture sheet_picture(uint32_t blue)
{
    Picture picture = picture_create((dip_size){SHEET_SIDE, SHEET_SIDE});
    for (int32_t i = 0; i < SHEET_SIDE * SHEET_SIDE; i++)
        picture.pixels[i] = sheet_texel(i % SHEET_SIDE, i / SHEET_SIDE, blue);
    return picture;
}

static dip_texture create_sheet(dip_renderer *renderer, uint32_t blue)
{
    Picture picture = sheet_picture(blue);
    dip_texture sheet = rig_texture(renderer, SHEET_SIDE, SHEET_SIDE, picture.pixels);
    picture_free(&picture);
    return sheet;
}

/* Returns where a point of the upright frame lies in the sheet. */
static dip_point in_sheet(Packing packing, double x, double y)
{
    const dip_point turned[] = {{x, y}, {HEIGHT - y, x}, {WIDTH - x, HEIGHT - y}, {y, WIDTH - x}};
    return (dip_point){24 + turned[packing.turns].x, 20 + turned[packing.turns].y};
}

/* Returns where the upright frame lies, from one of its texels on. */
static dip_rect rect_in_sheet(Packing packing, int32_t left, int32_t top)
{
    dip_point a = in_sheet(packing, left, top);
    dip_point b = in_sheet(packing, WIDTH, HEIGHT);
    return (dip_rect){(int32_t)fmin(a.x, b.x), (int32_t)fmin(a.y, b.y), (int32_t)fabs(a.x - b.x),
                      (int32_t)fabs(a.y - b.y)};
}

static dip_rect kept_in_sheet(Packing packing)
{
    return rect_in_sheet(packing, 2 * packing.is_trimmed, packing.is_trimmed);
}

static bool holds(dip_rect rect, int32_t x, int32_t y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

/* Frame 0 is the one under test. Frame 1 surrounds it, and frame 2 is from another sheet. */
static void pack(Stage *stage, Packing packing)
{
    dip_renderer *renderer = stage->renderer;
    stage->packing = packing;
    stage->blue = 200;
    stage->sheet = create_sheet(renderer, stage->blue);
    const dip_frame_desc frames[] = {
        {.texture = stage->sheet,
         .rect = kept_in_sheet(packing),
         .quarter_turns = packing.turns,
         .size = {packing.is_trimmed * WIDTH, packing.is_trimmed * HEIGHT},
         .trim_x = 2 * packing.is_trimmed,
         .trim_y = packing.is_trimmed},
        {.texture = stage->sheet, .rect = {18, 14, 24, 24}},
        {.texture = create_sheet(renderer, 100),
         .rect = {20, 16, 20, 20},
         .rotated = packing.repacks}};
    stage->atlas.id = must_exist(
        renderer,
        dip_atlas_create(renderer, &(dip_atlas_desc){.frames = frames, .frame_count = 3}).id);
}

static Stage open_stage(dip_backend backend, bool is_span)
{
    Stage stage = {.renderer = rig_open(backend, SCREEN, SCREEN),
                   .is_span = is_span,
                   .shown = {CORNER, CORNER, WIDTH, HEIGHT}};
    dip_shader shader = {.glsl = probe_glsl, .span = is_span ? probe_span : NULL};
    stage.material = mosaic_material(
        stage.renderer, (dip_material_desc){.shader = &shader,
                                            .constants = &(dip_constant){.name = "probe"},
                                            .constant_count = 1});
    ASSERT_OK(stage.renderer, dip_set_clear_color(stage.renderer, (dip_color){0}));
    return stage;
}

static void set_probe(const Stage *stage, Probe probe)
{
    dip_constant constant = {"probe", .value = {(float)probe, SHIFT_X, SHIFT_Y}};
    ASSERT_OK(stage->renderer,
              dip_material_set_constant(stage->renderer, stage->material, &constant));
}

static Pixel kept_texel(const Stage *stage, int32_t x, int32_t y)
{
    return holds(kept_in_sheet(stage->packing), x, y) ? sheet_texel(x, y, stage->blue) : 0;
}

static Pixel expected_pixel(const Stage *stage, Probe probe, int32_t x, int32_t y)
{
    dip_point at = in_sheet(stage->packing, x + 0.5, y + 0.5);
    dip_rect frame = rect_in_sheet(stage->packing, 0, 0);
    int32_t column = (int32_t)at.x + SHIFT_X;
    int32_t row = (int32_t)at.y + SHIFT_Y;
    Pixel left = kept_texel(stage, column, row);
    Pixel right = kept_texel(stage, column + 1, row);
    const Pixel pixels[PROBES] = {
        [PROBE_POSITION] = OPAQUE(at.x * 4, at.y * 4, 0),
        [PROBE_UV] = OPAQUE((x + 0.5) * 240 / WIDTH, (y + 0.5) * 240 / HEIGHT, 0),
        [PROBE_FRAME] = OPAQUE(frame.x, frame.y, frame.width * 8 + frame.height),
        [PROBE_FRAME_TEXEL] = left,
        [PROBE_FRAME_SAMPLE] = (left | right) - ((left ^ right) >> 1 & 0x7f7f7f7fU),
        [PROBE_COLOR] = kept_texel(stage, (int32_t)at.x, (int32_t)at.y),
        [PROBE_IMAGE] = sheet_texel(column, row, stage->blue)};
    return pixels[probe];
}

static bool is_near(Pixel a, Pixel b, int32_t levels)
{
    return picture_difference(&(Picture){{1, 1}, &a}, &(Picture){{1, 1}, &b}).worst <= levels;
}

static void check_probe(const Stage *stage, Probe probe, const char *content)
{
    Picture picture = rig_render(stage->renderer);
    for (int32_t i = 0; i < SCREEN * SCREEN; i++) {
        int32_t x = i % SCREEN - CORNER;
        int32_t y = i / SCREEN - CORNER;
        bool is_shown = holds(stage->shown, i % SCREEN, i / SCREEN);
        if (is_shown && stage->packing.is_trimmed && (x < 2 || y < 1))
            continue; /* What is trimmed away need not be drawn. */
        Pixel expected = is_shown ? expected_pixel(stage, probe, x, y) : 0;
        if (!is_near(picture.pixels[i], expected, probe == PROBE_FRAME_SAMPLE ? stage->slack : 0))
            ck_abort_msg(
                "%s, %d turns, trimmed %d, repacked %d, probe %d: (%d, %d) is %08x, not %08x",
                content, stage->packing.turns, stage->packing.is_trimmed, stage->packing.repacks,
                probe, x, y, picture.pixels[i], expected);
    }
    picture_free(&picture);
}

static void check_probes(const Stage *stage, const char *content)
{
    for (Probe probe = 0; probe < PROBES; probe++) {
        if (stage->is_span && (probe == PROBE_UV || probe == PROBE_FRAME_SAMPLE))
            continue;
        set_probe(stage, probe);
        check_probe(stage, probe, content);
    }
}

static dip_sprite add_sprite(const Stage *stage)
{
    return rig_sprite(stage->renderer, (dip_sprite_desc){.atlas_frame = {stage->atlas, 0},
                                                         .material = stage->material,
                                                         .position = {CORNER, CORNER}});
}

static void check_node(Stage *stage, dip_node node, const char *content)
{
    dip_renderer *renderer = stage->renderer;
    must_exist(renderer, node.id);
    check_probes(stage, content);
    Stage clipped = *stage;
    clipped.shown = (dip_rect){CORNER + 5, CORNER + 3, 4, 4};
    ASSERT_OK(renderer, dip_node_set_clip(renderer, node, &clipped.shown));
    check_probes(&clipped, content);
    ASSERT_OK(renderer, dip_node_destroy(renderer, node));
}

static void check_each_content(Stage *stage)
{
    dip_renderer *renderer = stage->renderer;
    dip_atlas_frame frame = {stage->atlas, 0};
    dip_sprite sprite = add_sprite(stage);
    check_probes(stage, "a sprite");
    ASSERT_OK(renderer, dip_sprite_destroy(renderer, sprite));

    Stage clipped = *stage;
    clipped.shown = (dip_rect){CORNER + 7, CORNER + 2, 5, 3};
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_set_clip(renderer, &clipped.shown));
    ASSERT_OK(renderer, dip_canvas_image(renderer, &(dip_stamp){.atlas_frame = frame,
                                                                .material = stage->material,
                                                                .position = {CORNER, CORNER}}));
    check_probes(&clipped, "a canvas image");
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));

    dip_node_desc node = {.material = stage->material, .position = {CORNER, CORNER}};
    dip_node map = dip_tilemap_create(
        renderer, &node, &(dip_tilemap_desc){.atlas = stage->atlas, .grid.cell = {WIDTH, HEIGHT}});
    ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, map, (dip_cell){0, 0}, 1));
    check_node(stage, map, "a tile");

    dip_box box = {0, 0, WIDTH, HEIGHT};
    dip_pattern pattern = {.atlas_frame = frame, .box = box};
    if (!stage->packing.is_trimmed) {
        Stage warped = *stage; /* A pattern's positions may fall 1/256 of a texel short. */
        warped.slack = 1;
        check_node(&warped,
                   dip_shape_create(renderer, &node, &(dip_shape){.box = box, .pattern = &pattern}),
                   "a pattern");
        check_node(
            stage,
            dip_panel_create(renderer, &node, &(dip_panel){.atlas_frame = frame, .box = box}),
            "a panel");
    }

    node.position = (dip_point){CORNER + WIDTH / 2.0, CORNER + HEIGHT / 2.0};
    dip_node emitter = dip_emitter_create(
        renderer, &node, &(dip_emitter_desc){.atlas_frame = frame, .life_seconds = {900, 900}});
    ASSERT_OK(renderer, dip_emitter_burst(renderer, emitter, 1));
    check_node(stage, emitter, "a particle");
}

START_TEST(a_shader_sees_its_frame_in_the_texture_as_it_was_given)
{
    static const Packing packings[] = {{0, false, false}, {0, false, true}, {0, true, true},
                                       {1, false, true},  {1, true, true},  {2, true, true},
                                       {3, true, true}};
    for (int is_span = 0; is_span <= (THIS_BACKEND == DIP_BACKEND_BITMAP); is_span++) {
        Stage stage = open_stage(THIS_BACKEND, is_span);
        for (size_t i = 0; i < sizeof packings / sizeof *packings; i++) {
            pack(&stage, packings[i]);
            check_each_content(&stage);
        }
        dip_renderer_destroy(stage.renderer);
    }
}
END_TEST

START_TEST(a_mesh_has_the_frame_of_its_triangles)
{
    Stage stage = open_stage(THIS_BACKEND, false);
    pack(&stage, (Packing){0});
    dip_color white = {255, 255, 255, 255};
    const dip_vertex vertices[] = {{{0, 0}, {0, 0}, white},
                                   {{WIDTH, 0}, {1, 0}, white},
                                   {{0, HEIGHT}, {0, 1}, white},
                                   {{WIDTH, HEIGHT}, {1, 1}, white}};
    dip_triangles triangles = {.vertices = vertices,
                               .vertex_count = 4,
                               .indices = (const uint32_t[]){0, 1, 2, 2, 1, 3},
                               .index_count = 6,
                               .texture = stage.sheet,
                               .frame = kept_in_sheet(stage.packing)};
    dip_node_desc node = {.material = stage.material, .position = {CORNER, CORNER}};
    check_node(&stage, dip_mesh_create(stage.renderer, &node, &triangles), "a mesh");
    dip_renderer_destroy(stage.renderer);
}
END_TEST

START_TEST(a_panel_s_frame_is_its_slice_even_when_that_is_averaged)
{
    Stage stage = open_stage(DIP_BACKEND_BITMAP, false);
    pack(&stage, (Packing){0});
    set_probe(&stage, PROBE_FRAME);
    dip_panel panel = {.atlas_frame = {stage.atlas, 0},
                       .box = {0, 0, SCREEN, SCREEN},
                       .border = {1, 1, 1, 1},
                       .tiled = true};
    for (int i = 0; i < 2; i++) {
        panel.texel_size = i == 0 ? 1 : 0.001F;
        ASSERT_OK(stage.renderer, dip_canvas_begin(stage.renderer, (dip_layer){0}));
        ASSERT_OK(stage.renderer, dip_canvas_set_material(stage.renderer, stage.material));
        ASSERT_OK(stage.renderer, dip_canvas_panel(stage.renderer, &panel));
        assert_blended(stage.renderer, 9, 9, OPAQUE(25, 21, (WIDTH - 2) * 8 + HEIGHT - 2), 0);
    }
    dip_renderer_destroy(stage.renderer);
}
END_TEST

START_TEST(a_repacked_image_follows_its_source_and_outlasts_it)
{
    Stage stage = open_stage(THIS_BACKEND, false);
    dip_renderer *renderer = stage.renderer;
    pack(&stage, (Packing){1, true, true});
    add_sprite(&stage);
    set_probe(&stage, PROBE_IMAGE);
    check_probe(&stage, PROBE_IMAGE, "at first");
    stage.blue = 40;
    Picture picture = sheet_picture(stage.blue);
    dip_image image = {.size = picture.size, .pixels = picture.pixels};
    ASSERT_OK(renderer, dip_texture_update(renderer, stage.sheet, 0, 0, &image));
    picture_free(&picture);
    check_probe(&stage, PROBE_IMAGE, "after an update");
    ASSERT_OK(renderer, dip_texture_destroy(renderer, stage.sheet));
    create_sheet(renderer, 7);
    check_probes(&stage, "without its source");

    /* One page has frames of two sheets, and each is read from its own. */
    rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = {stage.atlas, 2},
                                           .material = stage.material,
                                           .position = {14, 14}});
    assert_blended(renderer, 16, 17, sheet_texel(36 + SHIFT_X, 18 + SHIFT_Y, 100), 0);
    assert_blended(renderer, CORNER + 5, CORNER + 4, expected_pixel(&stage, PROBE_IMAGE, 5, 4), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_repacked_image_takes_the_new_size_of_its_source)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_texture sheet = mosaic_texture(renderer, "RRG");
    dip_frame_desc frame = {.texture = sheet, .rect = {1, 0, 1, 1}, .rotated = true};
    dip_atlas atlas =
        dip_atlas_create(renderer, &(dip_atlas_desc){.frames = &frame, .frame_count = 1});
    dip_shader shader = {.glsl = "vec4 shade(vec4 c, vec2 p) { return vec4(textureSize(dip_image, "
                                 "0).x - 3, 0, 1, 1); }"};
    rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = {atlas, 0},
                                           .material = mosaic_material(
                                               renderer, (dip_material_desc){.shader = &shader})});
    ASSERT_SHOWS(renderer, "B");
    const Pixel pixels[4] = {PIXEL_WHITE, PIXEL_WHITE};
    ASSERT_OK(renderer,
              dip_texture_replace(renderer, sheet, &(dip_image){.size = {4, 1}, .pixels = pixels}));
    ASSERT_SHOWS(renderer, "M");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_loaded_atlas_has_the_positions_of_its_image_file)
{
    Stage stage = open_stage(DIP_BACKEND_BITMAP, false);
    dip_renderer *renderer = stage.renderer;
    stage.packing = (Packing){1, true, true};
    stage.blue = 200;
    Picture picture = sheet_picture(stage.blue);
    ASSERT_OK(renderer, dip_save_png(renderer, "sheet.png", picture.size, picture.pixels));
    picture_free(&picture);
    static const char json[] =
        "{\"meta\": {\"image\": \"sheet.png\"}, \"frames\": ["
        "{\"filename\": \"a\", \"frame\": {\"x\": 24, \"y\": 22, \"w\": 10, \"h\": 7},"
        " \"rotated\": true, \"trimmed\": true, \"sourceSize\": {\"w\": 12, \"h\": 8},"
        " \"spriteSourceSize\": {\"x\": 2, \"y\": 1, \"w\": 10, \"h\": 7}},"
        "{\"filename\": \"b\", \"frame\": {\"x\": 18, \"y\": 14, \"w\": 24, \"h\": 24}}]}";
    write_scratch_file("sheet.json", json, sizeof json - 1);
    stage.atlas.id = must_exist(renderer, dip_atlas_load(renderer, "sheet.json").id);
    add_sprite(&stage);
    check_probes(&stage, "a loaded frame");
    dip_renderer_destroy(renderer);
}
END_TEST

/* The clip gives the picture its size, and the sprite dirties only a corner of it. */
START_TEST(a_filter_s_frame_is_the_group_s_whole_picture)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 120, 120);
    dip_shader shader = {
        .glsl =
            "vec4 shade(vec4 c, vec2 p) { return vec4(dip_uv * dip_frame.zw / 255.0, c.b, 1); }",
        .reach = &(int32_t){0}};
    dip_effect effect = {.kind = DIP_EFFECT_MATERIAL,
                         .material =
                             mosaic_material(renderer, (dip_material_desc){.shader = &shader})};
    dip_group_desc desc = {
        .effects = &effect, .effect_count = 1, .clip = &(dip_shape){.box = {0, 0, 120, 120}}};
    dip_node group = {must_exist(renderer, dip_group_create(renderer, NULL, &desc).id)};
    Picture before = rig_render(renderer);
    Pixel corner = picture_at(&before, 0, 0);
    ck_assert_uint_le(pixel_channel(corner, 0), 4);
    mosaic_sprite(renderer, "B", (dip_sprite_desc){.parent = group, .position = {100, 110}});
    if (THIS_BACKEND == DIP_BACKEND_BITMAP)
        ck_assert_uint_lt(rig_repaint(renderer), 120 * 120);
    assert_blended(renderer, 100, 110, corner + (OPAQUE(100, 110, 255) & 0xffffffU), 0);
    picture_free(&before);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    ADD_ON_BOTH_BACKENDS(tests, a_shader_sees_its_frame_in_the_texture_as_it_was_given);
    ADD_ON_BOTH_BACKENDS(tests, a_mesh_has_the_frame_of_its_triangles);
    ADD_ON_BOTH_BACKENDS(tests, a_repacked_image_follows_its_source_and_outlasts_it);
    ADD_ON_BOTH_BACKENDS(tests, a_filter_s_frame_is_the_group_s_whole_picture);
    tcase_add_test(tests, a_panel_s_frame_is_its_slice_even_when_that_is_averaged);
    tcase_add_test(tests, a_repacked_image_takes_the_new_size_of_its_source);
    if (TESTS_HAVE_IMAGES)
        tcase_add_test(tests, a_loaded_atlas_has_the_positions_of_its_image_file);
}
