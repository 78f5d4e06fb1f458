/* Whichever allocation fails, the call says so, nothing leaks, and doing it again gives the right
 * picture. */
#include "core/base/ledger.h"
#include "core/scene/mosaic.h"

#include <string.h>

enum {
    SPRITES = 70, /* Enough to outgrow the first spatial index, and to need the long sort. */
    FRAMES = 6
};

typedef struct Run {
    Ledger ledger;
    dip_renderer *renderer;
    size_t failures;
    Picture frames[FRAMES];
    dip_texture target;
    dip_material swap;
} Run;

/* Makes a call, and once more if it fails. `succeeds` is its result as a truth value. */
#define PERSIST(run, succeeds)                                                                     \
    do {                                                                                           \
    } while (!(succeeds) && recover(run, #succeeds, dip_last_error((run)->renderer)))

/* Checks the failure, and ends the shortage. */
static bool recover(Run *run, const char *call, const dip_error *error)
{
    if (run->failures++ > 0 || run->ledger.refusals == 0 || error->code != DIP_ERROR_MEMORY ||
        !strstr(error->message, "memory"))
        ck_abort_msg("refusing from request %zu, failure %zu: %s: error %d, \"%s\"",
                     run->ledger.refuse_after, run->failures, call, error->code, error->message);
    run->ledger.refuse_count = 0;
    return true;
}

static void ignore(dip_log_level level, const char *message, void *user)
{
    (void)level, (void)message, (void)user;
}

static void start(Run *run, dip_backend backend)
{
    dip_renderer_desc desc = {
        .config = {.logical = {96, 64}, .window = {120, 90}, .threads = 2},
        .allocator = ledger_allocator(&run->ledger),
        .logger.write = ignore,
    };
    /* The environment names the GL API to test. */
    ck_assert_int_eq(dip_config_load(&desc.config, NULL, NULL), DIP_OK);
    desc.config.backend = backend;
    dip_error error = {0};
    while (!(run->renderer = dip_renderer_create(&desc, &error))) {
        recover(run, "dip_renderer_create", &error);
        ck_assert_uint_eq(run->ledger.blocks, 0);
    }
    PERSIST(run, dip_open_headless(run->renderer) == DIP_OK);
}

static void paint(Run *run, int frame)
{
    PERSIST(run, dip_paint(run->renderer, frame + 1) == DIP_OK);
    Picture *picture = &run->frames[frame];
    *picture = picture_create(dip_last_paint(run->renderer)->destination);
    size_t capacity = (size_t)picture->size.width * (size_t)picture->size.height * sizeof(Pixel);
    PERSIST(run, dip_read_pixels(run->renderer, 0, picture->pixels, capacity) == DIP_OK);
}

/* Translucent, so that a sprite which a failed call left behind would show. */
static void add_sprites(Run *run, dip_sprite_desc desc, int32_t first, dip_sprite *last)
{
    desc.scale = &(dip_vec2){4, 5};
    desc.opacity = &(float){0.5F};
    for (int32_t i = first; i < first + SPRITES; i++) {
        desc.position = (dip_point){i * 37 % 90, i * 23 % 60};
        PERSIST(run, (*last = dip_sprite_create(run->renderer, &desc)).id);
    }
}

static void swap_span(const dip_span *span)
{
    for (dip_pixel *color = span->colors; color < span->colors + span->count; color++)
        *color = (dip_pixel){color->b, color->g, color->r, color->a};
}

static const dip_vertex corners[] = {{{9, 9}, {0, 0}, {255, 0, 0, 99}},
                                     {{80, 9}, {1, 0}, {0, 255, 0, 99}},
                                     {{9, 60}, {0, 1}, {0, 0, 255, 99}}};
static const dip_triangles triangle = {.vertices = corners, .vertex_count = 3};
static const dip_constant flash = {"flash", .value = {1, 0, 0, 0.5F}};

/* Like most scripts, it ignores its results. The paint fails for it. */
static void script(dip_renderer *renderer, void *user)
{
    const Run *run = user;
    dip_script_use_target(renderer, run->target);
    dip_script_draw(renderer,
                    &(dip_draw_desc){.tags = "g new", .constants = &flash, .constant_count = 1});
    dip_script_default(renderer);
    dip_script_use_target(renderer, (dip_texture){0});
    dip_canvas_image(renderer, &(dip_stamp){.texture = run->target, .material = run->swap});
}

static void draw_hook(dip_renderer *renderer, void *user)
{
    (void)user;
    dip_canvas_set_constants(renderer, &flash, 1);
    dip_canvas_triangles(renderer, &triangle);
}

static void register_one(dip_registration *registration, void *user)
{
    dip_register_entry(registration, &(dip_entry){.data = user});
}

static void draw_one(dip_batch *batch, void *user)
{
    dip_batch_select(batch, 0);
    draw_hook(batch->renderer, user);
}

static void program_the_frame(Run *run)
{
    dip_renderer *renderer = run->renderer;
    dip_node mesh;
    PERSIST(run, (mesh = dip_mesh_create(renderer, NULL, &triangle)).id);
    PERSIST(run, dip_node_set_constants(renderer, mesh, &flash, 1) == DIP_OK);
    dip_component_desc type = {.register_entries = register_one, .batch = draw_one};
    PERSIST(run, dip_component_create(renderer, &type).id);
    PERSIST(run, dip_canvas_begin(renderer, (dip_layer){0}) == DIP_OK);
    PERSIST(run, dip_canvas_set_clip(renderer, &(dip_rect){0, 0, 30, 30}) == DIP_OK);
    PERSIST(run, dip_canvas_triangles(renderer, &triangle) == DIP_OK);
    paint(run, 3);

    dip_shader swap = {.glsl = "vec4 shade(vec4 color, vec2 at) { return color.bgra; }",
                       .span = swap_span};
    PERSIST(run,
            (run->swap = dip_material_create(renderer, &(dip_material_desc){.shader = &swap})).id);
    PERSIST(run, (run->target = dip_target_create(renderer, (dip_size){80, 50})).id);
    PERSIST(run, dip_hook_create(renderer, &(dip_hook_desc){.canvas = draw_hook}).id);
    ASSERT_OK(renderer, dip_set_script(renderer, script, run));
    paint(run, 4);
    PERSIST(run, dip_dump_frame(renderer));
}

static void add_artworks(Run *run, dip_texture texture)
{
    dip_renderer *renderer = run->renderer;
    dip_shape ring = {.kind = DIP_SHAPE_ELLIPSE,
                      .box = {5, 5, 80, 50},
                      .border_width = 3,
                      .border_color = {255, 255, 0, 99}};
    dip_panel panel = {.texture = texture, .box = {60, 2, 20, 9}};
    dip_emitter_desc sparks = {.rate = 9, .speed = {9, 60}, .size = {3, 3}};
    dip_node emitter;
    PERSIST(run, dip_shape_create(renderer, NULL, &ring).id);
    PERSIST(run, dip_panel_create(renderer, NULL, &panel).id);
    PERSIST(run, (emitter = dip_emitter_create(renderer, NULL, &sparks)).id);
    PERSIST(run, dip_emitter_burst(renderer, emitter, 50) == DIP_OK);
    PERSIST(run, dip_canvas_begin(renderer, (dip_layer){0}) == DIP_OK);
    PERSIST(run, dip_canvas_shape(renderer, &ring) == DIP_OK);
    if (TESTS_HAVE_OUTLINES) {
        dip_text_style style = {.outline_width = 1, .outline_color = {0, 0, 0, 99}};
        PERSIST(run,
                (style.font = dip_font_load(renderer, DEJAVU_FOLDER "/DejaVuSans.ttf", NULL)).id);
        PERSIST(run, dip_label_create(renderer, NULL, "a\xd7\x90", &style).id);
        PERSIST(run, dip_canvas_text(renderer, (dip_point){9, 30}, "\xc3\xa9", &style) == DIP_OK);
    }
    paint(run, 5);
}

static void play(Run *run, dip_backend backend)
{
    start(run, backend);
    dip_renderer *renderer = run->renderer;
    const Pixel texels[] = {OPAQUE(255, 0, 0), OPAQUE(0, 255, 0), OPAQUE(0, 0, 255), 0};
    dip_image image = {.size = {2, 2}, .pixels = texels};
    dip_sprite_desc desc = {0};
    dip_sprite sprite;
    PERSIST(run, (desc.texture = dip_texture_create(renderer, &image)).id);
    add_sprites(run, desc, 0, &sprite);
    paint(run, 0);

    dip_material_desc glow = {.blend = DIP_BLEND_ADD, .tags = "a b c d e f"};
    dip_layer_desc sorted = {.flags = DIP_LAYER_Y_SORT};
    dip_view_desc inset = {.viewport = &(dip_rect){50, 9, 40, 40}, .background = {9, 9, 99, 99}};
    PERSIST(run, (desc.material = dip_material_create(renderer, &glow)).id);
    PERSIST(run, dip_material_set_tags(renderer, desc.material, "g h i j k l m n o p") == DIP_OK);
    PERSIST(run, (desc.layer = dip_layer_create(renderer, &sorted)).id);
    PERSIST(run, dip_view_create(renderer, &inset).id);
    add_sprites(run, desc, SPRITES, &sprite);
    dip_hit hit;
    PERSIST(run, dip_pick(renderer, (dip_point){15, 19}, NULL, &hit) == DIP_OK);
    ck_assert_uint_eq(hit.sprite.id, sprite.id);
    paint(run, 1);

    image.size = (dip_size){1, 1};
    PERSIST(run, dip_texture_update(renderer, desc.texture, 1, 1, &image) == DIP_OK);
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, (dip_point){70, 40}));
    paint(run, 2);
    program_the_frame(run);
    add_artworks(run, desc.texture);
    dip_renderer_destroy(renderer);
    ck_assert_uint_eq(run->ledger.blocks, 0);
}

static void free_frames(Run *run)
{
    for (int frame = 0; frame < FRAMES; frame++)
        picture_free(&run->frames[frame]);
}

static void refuse_each_request(dip_backend backend, size_t refuse_count)
{
    Run plenty = {0};
    play(&plenty, backend);
    size_t failures = 0;
    for (size_t request = 0; request < plenty.ledger.requests; request++) {
        Run run = {.ledger = {.refuse_after = request, .refuse_count = refuse_count}};
        play(&run, backend);
        for (int frame = 0; frame < FRAMES; frame++)
            assert_pictures_match(&run.frames[frame], &plenty.frames[frame], 0);
        failures += run.failures;
        free_frames(&run);
    }
    /* A few requests are only for speed, and the library does without them. */
    ck_assert_uint_gt(failures, plenty.ledger.requests / 2);
    free_frames(&plenty);
}

START_TEST(one_refused_request_is_survived)
{
    refuse_each_request((dip_backend)_i, 1);
}
END_TEST

START_TEST(a_shortage_that_lasts_until_a_call_fails_is_survived)
{
    refuse_each_request(DIP_BACKEND_BITMAP, SIZE_MAX);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, one_refused_request_is_survived);
    tcase_add_test(tests, a_shortage_that_lasts_until_a_call_fails_is_survived);
}
