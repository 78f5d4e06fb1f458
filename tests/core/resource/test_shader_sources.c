/* A material's source: who judges it, how it is replaced, what it discards, and which backend it
 * leads to. */
#include "support/mosaic.h"

#define SHADE(body) "vec4 shade(vec4 color, vec2 at)\n{\n" body "\n}\n"

static const char green[] = SHADE("return color.grba;");
static const char blue[] = SHADE("return color.bgra * level.x;");
static const char wrong[] = SHADE("  return colour;");
static const char derivative[] = SHADE("return vec4(0.0, dFdx(at.x), 0.0, 1.0);");
static const char conversion[] = SHADE("float one = 1; return vec4(0.0, one, 0.0, 1.0);");

static void white_span(const dip_span *span)
{
    for (int32_t i = 0; i < span->count; i++)
        span->colors[i] = (dip_pixel){255, 255, 255, 255};
}

static dip_material create(dip_renderer *renderer, dip_shader shader)
{
    dip_constant level = {"level", .value = {1}};
    return dip_material_create(renderer, &(dip_material_desc){.name = "paint",
                                                              .shader = &shader,
                                                              .constants = &level,
                                                              .constant_count = 1});
}

static dip_material add_red(dip_renderer *renderer, dip_shader shader)
{
    dip_material material = {must_exist(renderer, create(renderer, shader).id)};
    mosaic_sprite(renderer, "R", (dip_sprite_desc){.material = material});
    return material;
}

static void assert_not_created(dip_renderer *renderer, const char *glsl, dip_result code,
                               const char *words)
{
    ck_assert(!create(renderer, (dip_shader){.glsl = glsl}).id);
    assert_refused(renderer, dip_last_error(renderer)->code, code, words);
}

START_TEST(an_error_at_creation_has_its_line_column_and_cause)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 1, 1);
    assert_not_created(renderer, wrong, DIP_ERROR_FORMAT, "line 3, column 10");
    ASSERT_CONTAINS(dip_last_error(renderer)->message, "colour");
    ASSERT_CONTAINS(dip_last_error(renderer)->message, "\"paint\"");
    add_red(renderer, (dip_shader){.glsl = green});
    ASSERT_SHOWS(renderer, "G");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(with_no_host_a_source_is_refused_unless_gl_may_yet_run_it)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    assert_not_created(renderer, wrong, DIP_ERROR_FORMAT, "line 3, column 10");
    must_exist(renderer, create(renderer, (dip_shader){.glsl = derivative}).id);
    assert_not_created(renderer, conversion, DIP_ERROR_FORMAT, "must be float");
    if (TESTS_HAVE_GL) {
        ASSERT_OK(renderer, dip_configure(renderer, "backend", "gpu"));
        must_exist(renderer, create(renderer, (dip_shader){.glsl = conversion}).id);
    }
    ASSERT_OK(renderer, dip_configure(renderer, "backend", "bitmap"));
    assert_not_created(renderer, derivative, DIP_ERROR_UNSUPPORTED, "dFdx");
    ASSERT_OK(renderer, dip_open_headless(renderer));
    assert_not_created(renderer, derivative, DIP_ERROR_UNSUPPORTED, "dFdx");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_source_that_only_gl_accepts_runs_there)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_GPU, 2, 2);
    dip_material material = {
        must_exist(renderer, create(renderer, (dip_shader){.glsl = derivative}).id)};
    mosaic_sprite(renderer, "RR|RR", (dip_sprite_desc){.material = material});
    ASSERT_SHOWS(renderer, "GG|GG");
    ASSERT_OK(renderer, dip_configure(renderer, "backend", "bitmap"));
    ASSERT_SHOWS(renderer, "RR|RR");
    ASSERT_OK(renderer, dip_configure(renderer, "backend", "gpu"));
    ASSERT_SHOWS(renderer, "GG|GG");
    if (!is_rerun_for_es()) {
        ASSERT_OK(renderer, dip_material_set_glsl(renderer, material, conversion));
        ASSERT_SHOWS(renderer, "GG|GG");
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_new_source_repaints_its_users_and_a_bad_one_changes_nothing)
{
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){
        .config = {.backend = THIS_BACKEND, .logical = {4, 1}, .on_demand = true}});
    dip_material material = add_red(renderer, (dip_shader){.glsl = green, .span = white_span});
    dip_effect effect = {.kind = DIP_EFFECT_MATERIAL, .material = material};
    dip_node kept = dip_group_create(renderer, NULL, &(dip_group_desc){.isolated = true});
    dip_node filtered =
        dip_group_create(renderer, NULL, &(dip_group_desc){.effects = &effect, .effect_count = 1});
    mosaic_sprite(renderer, "R",
                  (dip_sprite_desc){.material = material, .parent = kept, .position = {1, 0}});
    mosaic_sprite(renderer, "R", (dip_sprite_desc){.parent = filtered, .position = {2, 0}});
    rig_paint(renderer);
    ASSERT_OK(renderer, dip_material_set_glsl(renderer, material, green));
    for (int i = 0; i < 8; i++) {
        ASSERT_OK(renderer, dip_set_clear_color(renderer, mosaic_color(i % 2 ? '.' : 'W')));
        ASSERT_SHOWS(renderer, i % 2 ? "GGG." : "GGGW");
    }
    assert_refused(renderer, dip_material_set_glsl(renderer, material, wrong), DIP_ERROR_FORMAT,
                   "line 3, column 10");
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    ASSERT_OK(renderer, dip_set_clear_color(renderer, mosaic_color('W')));
    ASSERT_SHOWS(renderer, "GGGW");
    ASSERT_OK(renderer, dip_material_set_glsl(renderer, material, blue));
    ASSERT_SHOWS(renderer, "BBBW");

    assert_refused(renderer, dip_material_set_glsl(renderer, material, NULL), DIP_ERROR_ARGUMENT,
                   "glsl");
    assert_refused(renderer, dip_material_set_glsl(renderer, dip_default_material(renderer), green),
                   DIP_ERROR_STATE, "without a shader");
    dip_renderer_destroy(renderer);
}
END_TEST

/* Mesa leaks the default of an option that a variable overrides. Diptych never calls strdup(). */
// NOLINTBEGIN(bugprone-reserved-identifier)
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:strdup\n";
}
// NOLINTEND(bugprone-reserved-identifier)

/* Mesa takes its name from this variable, and so passes for hardware. */
START_TEST(a_span_function_alone_makes_auto_take_the_bitmap_backend)
{
    setenv("force_gl_renderer", "Pretended GPU", 1);
    dip_renderer *renderer = rig_open(DIP_BACKEND_AUTO, 1, 1);
    add_red(renderer, (dip_shader){.glsl = green, .span = white_span});
    ASSERT_SHOWS(renderer, "G");
    ck_assert_int_eq(dip_last_paint(renderer)->backend, DIP_BACKEND_GPU);
    add_red(renderer, (dip_shader){.span = white_span});
    ASSERT_SHOWS(renderer, "W");
    ck_assert_int_eq(dip_last_paint(renderer)->backend, DIP_BACKEND_BITMAP);
    dip_renderer_destroy(renderer);

    for (int is_replaced = 0; is_replaced < 2; is_replaced++) {
        renderer = rig_create((dip_renderer_desc){.config.logical = {1, 1}});
        dip_material material = add_red(renderer, (dip_shader){.span = white_span});
        if (is_replaced)
            ASSERT_OK(renderer, dip_material_set_glsl(renderer, material, green));
        ASSERT_OK(renderer, dip_open_headless(renderer));
        ASSERT_SHOWS(renderer, is_replaced ? "G" : "W");
        ck_assert_int_eq(dip_last_paint(renderer)->backend,
                         is_replaced ? DIP_BACKEND_GPU : DIP_BACKEND_BITMAP);
        dip_renderer_destroy(renderer);
    }
}
END_TEST

typedef struct Rewriter {
    dip_material material;
    dip_sprite sprite;
    int frames;
} Rewriter;

static bool add_rewritten(dip_renderer *renderer, void *user)
{
    Rewriter *rewriter = user;
    rewriter->material = create(renderer, (dip_shader){.glsl = green});
    rewriter->sprite =
        mosaic_sprite(renderer, "R", (dip_sprite_desc){.material = rewriter->material});
    return true;
}

/* The window's thread may still be drawing with the source that this replaces. */
static void rewrite(dip_renderer *renderer, void *user)
{
    Rewriter *rewriter = user;
    if (++rewriter->frames == 5) {
        Picture picture = picture_of_backbuffer(renderer);
        ck_assert_uint_eq(picture_at(&picture, 0, 0), OPAQUE(4, 0, 255));
        picture_free(&picture);
    }
    dip_color flash = {(uint8_t)rewriter->frames, 0, 0, 255};
    ASSERT_OK(renderer, dip_sprite_set_flash(renderer, rewriter->sprite, flash));
    ASSERT_OK(renderer, dip_material_set_glsl(renderer, rewriter->material,
                                              rewriter->frames % 2 ? green : blue));
    assert_refused(renderer, dip_material_set_glsl(renderer, rewriter->material, wrong),
                   DIP_ERROR_FORMAT, "line 3, column 10");
}

START_TEST(a_source_can_be_replaced_in_the_threaded_loop)
{
    Rewriter rewriter = {0};
    dip_app_desc app = {.config = {.backend = THIS_BACKEND,
                                   .window = {8, 8},
                                   .headless = true,
                                   .frames = 6,
                                   .loop = DIP_LOOP_THREADED},
                        .init = add_rewritten,
                        .frame = rewrite,
                        .user = &rewriter};
    ck_assert_int_eq(dip_run(&app, 0, NULL), 0);
    ck_assert_int_ge(rewriter.frames, 5);
}
END_TEST

static Picture draw_disc(dip_renderer *renderer, dip_material material, int kind)
{
    dip_shape disc = {.kind = DIP_SHAPE_ELLIPSE, .box = {1, 1, 38, 20}, .color = {90, 60, 30, 160}};
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_set_material(renderer, material));
    if (kind == 1)
        ASSERT_OK(renderer, dip_canvas_clip(renderer, &disc));
    ASSERT_OK(renderer, kind == 2 ? dip_canvas_shape(renderer, &disc)
                                  : dip_canvas_rect(renderer, disc.box, disc.color));
    return rig_render(renderer);
}

/* The content is a rectangle, that rectangle in a clip, and a shape. */
START_TEST(a_discarded_pixel_stays_as_it_was_under_every_blend)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 40, 22);
    dip_color ground = {40, 200, 120, 255};
    ASSERT_OK(renderer, dip_set_clear_color(renderer, ground));
    dip_material material = create(
        renderer, (dip_shader){.glsl = SHADE("if (mod(gl_FragCoord.x, 3.0) < level.x) discard;\n"
                                             "return color;")});
    for (int i = 0; i < 3 * (DIP_BLEND_KEEP_INSIDE + 1); i++) {
        ASSERT_OK(renderer, dip_material_set_blend(renderer, material, (dip_blend)(i / 3)));
        Picture pictures[2];
        for (int discards = 0; discards < 2; discards++) {
            dip_constant level = {"level", .value = {(float)discards}};
            ASSERT_OK(renderer, dip_material_set_constant(renderer, material, &level));
            pictures[discards] = draw_disc(renderer, material, i % 3);
        }
        for (int32_t at = 0; at < 40 * 22; at++) {
            if (at % 40 % 3 == 0)
                pictures[0].pixels[at] = pixel_from_color(ground);
        }
        Difference difference = picture_difference(&pictures[0], &pictures[1]);
        ck_assert_msg(difference.worst == 0 && !picture_is_blank(&pictures[1]),
                      "blend %d, content %d: (%d, %d) is off by %d", i / 3, i % 3, difference.x,
                      difference.y, difference.worst);
        picture_free(&pictures[0]);
        picture_free(&pictures[1]);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(what_lies_beneath_a_replacing_quad_is_drawn_where_that_discards)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 2, 1);
    dip_material material =
        create(renderer, (dip_shader){.glsl = SHADE("if (at.x < level.x) discard; return color;")});
    ASSERT_OK(renderer, dip_material_set_blend(renderer, material, DIP_BLEND_REPLACE));
    dip_sprite beneath = mosaic_sprite(renderer, "W", (dip_sprite_desc){0});
    mosaic_sprite(renderer, "RR", (dip_sprite_desc){.material = material});
    ASSERT_SHOWS(renderer, "WR");
    ASSERT_OK(renderer, dip_sprite_set_tint(renderer, beneath, mosaic_color('G')));
    ASSERT_SHOWS(renderer, "GR");
    dip_renderer_destroy(renderer);
}
END_TEST

/* The first frame leaves the sprite in the offscreens that the second takes. */
START_TEST(a_pixel_that_a_groups_effect_discards_is_transparent)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 2, 1);
    dip_material material =
        create(renderer, (dip_shader){.glsl = SHADE("if (level.x == 0.0) discard; return color;")});
    dip_effect effect = {DIP_EFFECT_MATERIAL, .material = material};
    mosaic_sprite(renderer, "RG", (dip_sprite_desc){0});
    ASSERT_OK(renderer,
              dip_layer_compose(renderer, dip_default_layer(renderer),
                                &(dip_group_desc){.effects = &effect, .effect_count = 1}));
    ASSERT_SHOWS(renderer, "RG");
    ASSERT_OK(renderer,
              dip_material_set_constant(renderer, material, &(dip_constant){.name = "level"}));
    ASSERT_SHOWS(renderer, "..");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, an_error_at_creation_has_its_line_column_and_cause);
    ADD_ON_BOTH_BACKENDS(tests, a_new_source_repaints_its_users_and_a_bad_one_changes_nothing);
    ADD_ON_BOTH_BACKENDS(tests, a_discarded_pixel_stays_as_it_was_under_every_blend);
    ADD_ON_BOTH_BACKENDS(tests, what_lies_beneath_a_replacing_quad_is_drawn_where_that_discards);
    ADD_ON_BOTH_BACKENDS(tests, a_pixel_that_a_groups_effect_discards_is_transparent);
    ADD_ON_BOTH_BACKENDS(tests, a_source_can_be_replaced_in_the_threaded_loop);
    tcase_add_test(tests, with_no_host_a_source_is_refused_unless_gl_may_yet_run_it);
    if (TESTS_HAVE_GL) {
        tcase_add_test(tests, a_source_that_only_gl_accepts_runs_there);
        tcase_add_test(tests, a_span_function_alone_makes_auto_take_the_bitmap_backend);
    }
}
