/* Every function of the scene refuses an id that is zero, destroyed, foreign or made up, and a NULL
 * renderer. */
#include "core/base/subject.h"

typedef enum Flaw {
    FLAW_ZERO,
    FLAW_DESTROYED,
    FLAW_REUSED,
    FLAW_FOREIGN,
    FLAW_MADE_UP,
    FLAW_NO_RENDERER,
    FLAW_COUNT
} Flaw;

typedef struct Trial {
    Subject good;
    Flaw flaw;
    dip_renderer *renderer; /* The renderer to call: the subject's, or NULL. */
    dip_texture texture;
    dip_material material;
    dip_layer layer;
    dip_view view;
    dip_sprite sprite;
    dip_node node;
    dip_atlas atlas;
    dip_hook hook;
} Trial;

#define ASSERT_BAD_ID(trial, call, words) check(trial, #call, call, words)
#define ASSERT_NO_ID(trial, call, words)                                                           \
    check(trial, #call, creation_result((trial)->renderer, (call).id), words)

static void check(Trial *trial, const char *call, dip_result result, const char *words)
{
    if (trial->renderer)
        subject_check(&trial->good, call, result, DIP_ERROR_STALE_ID, words);
    else
        ck_assert_msg(result == DIP_ERROR_ARGUMENT, "%s gave %d", call, result);
}

static void draw_nothing(dip_renderer *renderer, void *user)
{
    (void)renderer, (void)user;
}

/* Creates one thing of each kind, none of which shows. */
static void create_ids(Trial *trial, dip_renderer *renderer)
{
    trial->texture = mosaic_texture(renderer, "W");
    trial->material = mosaic_material(renderer, (dip_material_desc){0});
    trial->layer = mosaic_layer(renderer, (dip_layer_desc){0});
    trial->view = mosaic_view(renderer, (dip_view_desc){.hidden = true});
    trial->sprite =
        rig_sprite(renderer, (dip_sprite_desc){.texture = trial->texture, .hidden = true});
    dip_atlas_desc atlas = {.frames = &(dip_frame_desc){.texture = trial->texture},
                            .frame_count = 1};
    trial->atlas = dip_atlas_create(renderer, &atlas);
    trial->node = dip_emitter_create(renderer, NULL, &(dip_emitter_desc){0});
    trial->hook = dip_hook_create(renderer, &(dip_hook_desc){.canvas = draw_nothing});
    ck_assert(trial->atlas.id && trial->node.id && trial->hook.id);
}

static void destroy_ids(const Trial *trial, dip_renderer *renderer)
{
    ASSERT_OK(renderer, dip_hook_destroy(renderer, trial->hook));
    ASSERT_OK(renderer, dip_node_destroy(renderer, trial->node));
    ASSERT_OK(renderer, dip_atlas_destroy(renderer, trial->atlas));
    ASSERT_OK(renderer, dip_sprite_destroy(renderer, trial->sprite));
    ASSERT_OK(renderer, dip_view_destroy(renderer, trial->view));
    ASSERT_OK(renderer, dip_layer_destroy(renderer, trial->layer));
    ASSERT_OK(renderer, dip_material_destroy(renderer, trial->material));
    ASSERT_OK(renderer, dip_texture_destroy(renderer, trial->texture));
}

/* `stranger` is built in the same way as the subject, so its ids name the same slots. */
static void prepare(Trial *trial, Flaw flaw, const Subject *stranger)
{
    *trial = (Trial){.flaw = flaw};
    dip_renderer *renderer = subject_open(&trial->good);
    trial->renderer = flaw == FLAW_NO_RENDERER ? NULL : renderer;
    if (flaw == FLAW_DESTROYED || flaw == FLAW_REUSED) {
        create_ids(trial, renderer);
        destroy_ids(trial, renderer);
        if (flaw == FLAW_REUSED)
            create_ids(&(Trial){0}, renderer);
    } else if (flaw == FLAW_MADE_UP) {
        trial->texture.id = trial->material.id = trial->layer.id = UINT64_MAX;
        trial->view.id = trial->sprite.id = UINT64_MAX;
        trial->node.id = trial->atlas.id = trial->hook.id = UINT64_MAX;
    } else if (flaw != FLAW_ZERO) {
        create_ids(&(Trial){0}, renderer);
        create_ids(trial, stranger->renderer);
        trial->texture = stranger->texture;
        trial->material = stranger->material;
        trial->layer = stranger->layer;
        trial->view = stranger->view;
        trial->sprite = stranger->sprite;
    }
}

static void try_texture(Trial *trial)
{
    dip_renderer *renderer = trial->renderer;
    dip_texture id = trial->texture;
    const char *words = trial->flaw == FLAW_ZERO ? "texture id is zero" : "texture id is stale";
    dip_image image = {.size = {1, 1}, .pixels = &(Pixel){PIXEL_WHITE}};
    ASSERT_BAD_ID(trial, dip_texture_update(renderer, id, 0, 0, &image), words);
    ASSERT_BAD_ID(trial, dip_texture_replace(renderer, id, &image), words);
    ASSERT_BAD_ID(trial, dip_texture_reload(renderer, id, &(dip_image_file){.path = "a"}), words);
    ASSERT_BAD_ID(trial, dip_texture_destroy(renderer, id), words);
    ASSERT_BAD_ID(trial, dip_sprite_set_texture(renderer, trial->good.sprite, id, (dip_rect){0}),
                  words);
    ASSERT_NO_ID(trial, dip_sprite_create(renderer, &(dip_sprite_desc){.texture = id}), words);
    dip_size size = dip_texture_get_size(renderer, id);
    ck_assert(size.width == 0 && size.height == 0);
    check(trial, "dip_texture_get_size", dip_last_error(renderer)->code, words);
}

static void try_material(Trial *trial)
{
    dip_renderer *renderer = trial->renderer;
    dip_material id = trial->material;
    const char *words = "material id";
    ASSERT_BAD_ID(trial, dip_material_set_blend(renderer, id, DIP_BLEND_REPLACE), words);
    ASSERT_BAD_ID(trial, dip_material_set_sampler(renderer, id, DIP_SAMPLER_LINEAR), words);
    ASSERT_BAD_ID(trial, dip_material_set_smooth_edges(renderer, id, true), words);
    ASSERT_BAD_ID(trial, dip_material_set_glsl(renderer, id, ""), words);
    ASSERT_BAD_ID(trial, dip_material_set_tags(renderer, id, "lit"), words);
    ASSERT_BAD_ID(trial, dip_material_destroy(renderer, id), words);
    if (trial->flaw == FLAW_ZERO) /* A sprite takes a zero id for the default. */
        return;
    ASSERT_BAD_ID(trial, dip_sprite_set_material(renderer, trial->good.sprite, id), words);
    dip_sprite_desc desc = {.texture = trial->good.texture, .material = id};
    ASSERT_NO_ID(trial, dip_sprite_create(renderer, &desc), words);
}

static void try_layer(Trial *trial)
{
    dip_renderer *renderer = trial->renderer;
    dip_layer id = trial->layer;
    const char *words = "layer id";
    ASSERT_BAD_ID(trial, dip_layer_get(renderer, id, &(dip_layer_info){0}), words);
    ASSERT_BAD_ID(trial, dip_layer_set_order(renderer, id, 1), words);
    ASSERT_BAD_ID(trial, dip_layer_set_flags(renderer, id, DIP_LAYER_SNAP), words);
    ASSERT_BAD_ID(trial, dip_layer_set_visible(renderer, id, false), words);
    ASSERT_BAD_ID(trial, dip_layer_set_opacity(renderer, id, 0), words);
    ASSERT_BAD_ID(trial, dip_layer_set_parallax(renderer, id, (dip_point){2, 2}), words);
    ASSERT_BAD_ID(trial, dip_layer_set_offset(renderer, id, (dip_point){2, 2}), words);
    ASSERT_BAD_ID(trial, dip_layer_set_clip(renderer, id, &(dip_rect){0}), words);
    ASSERT_BAD_ID(trial, dip_layer_set_repeat(renderer, id, (dip_point){2, 2}), words);
    ASSERT_BAD_ID(trial, dip_layer_set_time_scale(renderer, id, 2), words);
    ASSERT_BAD_ID(trial, dip_layer_compose(renderer, id, NULL), words);
    ASSERT_BAD_ID(trial, dip_layer_destroy(renderer, id), words);

    dip_layer layers[] = {dip_default_layer(renderer), id};
    ASSERT_BAD_ID(trial, dip_view_set_layers(renderer, trial->good.view, layers, 2), words);
    dip_view_desc view = {.background = mosaic_color('W'), .layers = layers, .layer_count = 2};
    ASSERT_NO_ID(trial, dip_view_create(renderer, &view), words);
    if (trial->flaw == FLAW_ZERO)
        return;
    ASSERT_BAD_ID(trial, dip_sprite_set_layer(renderer, trial->good.sprite, id), words);
    dip_sprite_desc sprite = {.texture = trial->good.texture, .layer = id};
    ASSERT_NO_ID(trial, dip_sprite_create(renderer, &sprite), words);
}

static void try_view(Trial *trial)
{
    dip_renderer *renderer = trial->renderer;
    dip_view id = trial->view;
    const char *words = "view id";
    ASSERT_BAD_ID(trial, dip_view_get(renderer, id, &(dip_view_info){0}), words);
    ASSERT_BAD_ID(trial, dip_view_set_viewport(renderer, id, &(dip_rect){0}), words);
    ASSERT_BAD_ID(trial, dip_view_set_camera(renderer, id, &(dip_camera){.zoom = 2}), words);
    ASSERT_BAD_ID(trial, dip_view_set_background(renderer, id, (dip_color){0}), words);
    ASSERT_BAD_ID(trial, dip_view_set_order(renderer, id, 1), words);
    ASSERT_BAD_ID(trial, dip_view_set_visible(renderer, id, false), words);
    ASSERT_BAD_ID(trial, dip_view_set_layers(renderer, id, &trial->good.layer, 0), words);
    ASSERT_BAD_ID(trial, dip_view_compose(renderer, id, NULL), words);
    ASSERT_BAD_ID(trial, dip_view_destroy(renderer, id), words);
}

static void try_sprite(Trial *trial)
{
    dip_renderer *renderer = trial->renderer;
    const Subject *good = &trial->good;
    dip_sprite id = trial->sprite;
    const char *words = "sprite id";
    ck_assert(!dip_sprite_exists(renderer, id) && good->errors_logged == 0);
    ASSERT_BAD_ID(trial, dip_sprite_get(renderer, id, &(dip_sprite_info){0}), words);
    ASSERT_BAD_ID(trial, dip_sprite_set_texture(renderer, id, good->texture, (dip_rect){0}), words);
    ASSERT_BAD_ID(trial, dip_sprite_set_frame(renderer, id, (dip_rect){0, 0, 1, 1}), words);
    ASSERT_BAD_ID(trial, dip_sprite_set_layer(renderer, id, good->layer), words);
    ASSERT_BAD_ID(trial, dip_sprite_set_material(renderer, id, good->material), words);
    ASSERT_BAD_ID(trial, dip_sprite_set_position(renderer, id, (dip_point){0, 0}), words);
    ASSERT_BAD_ID(trial, dip_sprite_set_pivot(renderer, id, (dip_vec2){1, 1}), words);
    ASSERT_BAD_ID(trial, dip_sprite_set_scale(renderer, id, (dip_vec2){1, 1}), words);
    ASSERT_BAD_ID(trial, dip_sprite_set_rotation(renderer, id, 90), words);
    ASSERT_BAD_ID(trial, dip_sprite_set_flip(renderer, id, DIP_FLIP_X), words);
    ASSERT_BAD_ID(trial, dip_sprite_set_flash(renderer, id, (dip_color){0}), words);
    ASSERT_BAD_ID(trial, dip_sprite_set_values(renderer, id, (dip_vec4){0}), words);
    ASSERT_BAD_ID(trial, dip_sprite_set_tint(renderer, id, (dip_color){0}), words);
    ASSERT_BAD_ID(trial, dip_sprite_set_opacity(renderer, id, 0), words);
    ASSERT_BAD_ID(trial, dip_sprite_set_z(renderer, id, 1), words);
    ASSERT_BAD_ID(trial, dip_sprite_set_visible(renderer, id, true), words);
    ASSERT_BAD_ID(trial, dip_sprite_set_user(renderer, id, 1), words);
    ASSERT_BAD_ID(trial, dip_sprite_set_parent(renderer, id, (dip_node){0}, 0), words);
    ASSERT_BAD_ID(trial, dip_sprite_destroy(renderer, id), words);
    const dip_sprite sprites[] = {good->sprite, id};
    dip_sprite_arrays values = {.z = (float[]){1, 2}};
    ASSERT_BAD_ID(trial, dip_sprites_set(renderer, sprites, 2, &values), words);
}

static void try_node(Trial *trial)
{
    dip_renderer *renderer = trial->renderer;
    dip_node id = trial->node;
    const char *words = "node id";
    ck_assert(!dip_node_exists(renderer, id));
    ASSERT_BAD_ID(trial, dip_node_get(renderer, id, &(dip_node_info){0}), words);
    ASSERT_BAD_ID(trial, dip_node_set_layer(renderer, id, trial->good.layer), words);
    ASSERT_BAD_ID(trial, dip_node_set_material(renderer, id, trial->good.material), words);
    ASSERT_BAD_ID(trial, dip_node_set_position(renderer, id, (dip_point){0, 0}), words);
    ASSERT_BAD_ID(trial, dip_node_set_scale(renderer, id, (dip_vec2){1, 1}), words);
    ASSERT_BAD_ID(trial, dip_node_set_rotation(renderer, id, 90), words);
    ASSERT_BAD_ID(trial, dip_node_set_tint(renderer, id, (dip_color){0}), words);
    ASSERT_BAD_ID(trial, dip_node_set_opacity(renderer, id, 0), words);
    ASSERT_BAD_ID(trial, dip_node_set_z(renderer, id, 1), words);
    ASSERT_BAD_ID(trial, dip_node_set_visible(renderer, id, true), words);
    ASSERT_BAD_ID(trial, dip_node_set_clip(renderer, id, NULL), words);
    ASSERT_BAD_ID(trial, dip_node_set_user(renderer, id, 1), words);
    ASSERT_BAD_ID(trial, dip_node_set_constants(renderer, id, NULL, 0), words);
    ASSERT_BAD_ID(trial, dip_node_destroy(renderer, id), words);
    ASSERT_BAD_ID(trial, dip_emitter_set_rate(renderer, id, 1), words);
    ASSERT_BAD_ID(trial, dip_emitter_get(renderer, id, &(dip_emitter_info){0}), words);
    ASSERT_BAD_ID(trial, dip_label_reveal(renderer, id, 1), words);
    ASSERT_BAD_ID(trial, dip_label_set(renderer, id, "", &(dip_text_style){0}), words);
    dip_cell cell = {0};
    dip_point point = {0};
    ASSERT_BAD_ID(trial, dip_tilemap_cell_center(renderer, id, cell, &point), words);
    ASSERT_BAD_ID(trial, dip_tilemap_cell_at(renderer, id, point, &cell), words);
}

static void try_group(Trial *trial)
{
    dip_renderer *renderer = trial->renderer;
    const Subject *good = &trial->good;
    dip_node id = trial->node;
    const char *words = "node id";
    ASSERT_BAD_ID(trial, dip_group_set(renderer, id, NULL), words);
    ASSERT_BAD_ID(trial, dip_node_set_parent(renderer, id, (dip_node){0}, 0), words);
    if (trial->flaw == FLAW_ZERO) /* A zero parent means the layer. */
        return;
    dip_point point = {0};
    dip_sprite_desc child = {.texture = good->texture, .parent = id};
    ASSERT_BAD_ID(trial, dip_sprite_set_parent(renderer, good->sprite, id, 0), words);
    ASSERT_BAD_ID(trial, dip_node_convert(renderer, id, (dip_node){0}, &point), words);
    ASSERT_BAD_ID(trial, dip_node_convert(renderer, (dip_node){0}, id, &point), words);
    ASSERT_BAD_ID(trial, dip_view_follow(renderer, good->view, &(dip_follow){.node = id}), words);
    ASSERT_NO_ID(trial, dip_sprite_create(renderer, &child), words);
    ASSERT_NO_ID(trial, dip_group_create(renderer, &(dip_node_desc){.parent = id}, NULL), words);
}

static void try_lights(Trial *trial)
{
    dip_renderer *renderer = trial->renderer;
    dip_node id = trial->node;
    dip_caster_desc wall = {.points = (dip_point[]){{0, 0}, {1, 1}}, .point_count = 2};
    ASSERT_BAD_ID(trial, dip_light_set(renderer, id, &(dip_light_desc){.radius = 1}), "node id");
    ASSERT_BAD_ID(trial, dip_darkness_set(renderer, id, NULL), "node id");
    ASSERT_BAD_ID(trial, dip_caster_set(renderer, id, &wall), "node id");
    if (trial->flaw == FLAW_ZERO) /* Each of these ids is optional. */
        return;
    dip_light_desc textured = {.radius = 1, .texture = trial->texture};
    dip_light_desc framed = {.radius = 1, .atlas_frame.atlas = trial->atlas};
    dip_emitter_desc flipbook = {.animation.atlas = trial->atlas};
    ASSERT_NO_ID(trial, dip_light_create(renderer, NULL, &textured), "texture id");
    ASSERT_NO_ID(trial, dip_light_create(renderer, NULL, &framed), "atlas id");
    ASSERT_NO_ID(trial, dip_emitter_create(renderer, NULL, &flipbook), "atlas id");
    ASSERT_NO_ID(trial, dip_caster_create(renderer, &(dip_node_desc){.parent = id}, &wall),
                 "node id");
    ASSERT_NO_ID(trial,
                 dip_darkness_create(renderer, NULL, &(dip_darkness_desc){.view = trial->view}),
                 "view id");
}

static void try_tweens(Trial *trial)
{
    dip_renderer *renderer = trial->renderer;
    const Subject *good = &trial->good;
    const dip_tween_desc descs[] = {
        {.sprite = trial->sprite},
        {.node = trial->node},
        {.layer = trial->layer},
        {.view = trial->view},
        {.layer = good->layer, .kind = DIP_TWEEN_CROSSFADE, .old_layer = trial->layer},
        {.view = good->view, .kind = DIP_TWEEN_CROSSFADE, .old_view = trial->view}};
    const char *const words[] = {"sprite id", "node id",  "layer id",
                                 "view id",   "layer id", "view id"};
    for (int i = 0; i < 6 && trial->flaw != FLAW_ZERO; i++)
        ASSERT_NO_ID(trial, dip_tween_start(renderer, &descs[i]), words[i]);

    /* A tween ends by itself, so a bad id of one is no error. */
    dip_tween id = {trial->node.id};
    ck_assert(!dip_tween_is_running(renderer, id));
    ck_assert_int_eq(dip_tween_stop(renderer, id, DIP_STOP_HERE),
                     renderer ? DIP_OK : DIP_ERROR_ARGUMENT);
    ck_assert_int_eq(good->errors_logged, 0);
}

static void try_atlas_and_hook(Trial *trial)
{
    dip_renderer *renderer = trial->renderer;
    dip_atlas id = trial->atlas;
    dip_atlas_frame frame = {.atlas = id};
    dip_animation animation = {.atlas = id};
    const char *words = "atlas id";
    ASSERT_BAD_ID(trial, dip_atlas_get(renderer, id, &(dip_atlas_info){0}), words);
    ASSERT_BAD_ID(trial, dip_atlas_get_frame(renderer, frame, &(dip_frame_info){0}), words);
    ASSERT_BAD_ID(trial, dip_animation_get(renderer, animation, &(dip_animation_info){0}), words);
    ASSERT_BAD_ID(trial, dip_sprite_play(renderer, trial->good.sprite, animation, NULL), words);
    ASSERT_BAD_ID(trial, dip_atlas_destroy(renderer, id), words);
    ASSERT_NO_ID(trial, dip_atlas_find_frame(renderer, id, "a").atlas, words);
    ASSERT_NO_ID(trial, dip_atlas_find_animation(renderer, id, "a").atlas, words);
    ASSERT_NO_ID(trial, dip_animation_frame(renderer, animation, NULL, 0).atlas, words);
    ASSERT_BAD_ID(trial, dip_hook_set_rect(renderer, trial->hook, NULL), "hook id");
    ASSERT_BAD_ID(trial, dip_hook_destroy(renderer, trial->hook), "hook id");
}

START_TEST(a_bad_id_is_named_and_changes_nothing)
{
    Subject stranger;
    subject_open(&stranger);
    Trial trial;
    prepare(&trial, (Flaw)_i, &stranger);
    try_texture(&trial);
    try_material(&trial);
    try_layer(&trial);
    try_view(&trial);
    try_sprite(&trial);
    try_node(&trial);
    try_group(&trial);
    try_lights(&trial);
    try_tweens(&trial);
    try_atlas_and_hook(&trial);
    dip_renderer_destroy(trial.good.renderer);
    dip_renderer_destroy(stranger.renderer);
}
END_TEST

START_TEST(a_null_renderer_has_no_defaults_and_creates_nothing)
{
    ck_assert(!dip_default_material(NULL).id && !dip_default_layer(NULL).id);
    ck_assert(!dip_default_view(NULL).id && !dip_view_at(NULL, (dip_point){0, 0}).id);
    ck_assert(!dip_texture_create(NULL, &(dip_image){.size = {1, 1}}).id);
    ck_assert(!dip_material_create(NULL, &(dip_material_desc){0}).id);
    ck_assert(!dip_layer_create(NULL, &(dip_layer_desc){0}).id);
    ck_assert(!dip_view_create(NULL, &(dip_view_desc){0}).id);
    ck_assert(!dip_group_create(NULL, NULL, &(dip_group_desc){.isolated = true}).id);
    ck_assert_int_eq(dip_node_convert(NULL, (dip_node){0}, (dip_node){0}, &(dip_point){0}),
                     DIP_ERROR_ARGUMENT);
    ck_assert(!dip_light_create(NULL, NULL, &(dip_light_desc){.radius = 1}).id);
    ck_assert(!dip_darkness_create(NULL, NULL, NULL).id);
    ck_assert_int_eq(dip_set_time_scale(NULL, 1), DIP_ERROR_ARGUMENT);
    ck_assert_int_eq(dip_canvas_begin_group(NULL, NULL), DIP_ERROR_ARGUMENT);
    ck_assert_int_eq(dip_canvas_end_group(NULL), DIP_ERROR_ARGUMENT);
    ck_assert_int_eq(dip_canvas_set_depth(NULL, 0, 0), DIP_ERROR_ARGUMENT);
    assert_refused(NULL, dip_pick(NULL, (dip_point){0, 0}, NULL, &(dip_hit){0}), DIP_ERROR_ARGUMENT,
                   "renderer is NULL");
}
END_TEST

START_TEST(an_id_stays_stale_however_often_its_memory_is_reused)
{
    Subject subject;
    dip_renderer *renderer = subject_open(&subject);
    ASSERT_OK(renderer, dip_sprite_destroy(renderer, subject.sprite));
    for (int32_t i = 0; i < 70000; i++) {
        dip_sprite sprite = rig_sprite(renderer, (dip_sprite_desc){.texture = subject.texture});
        if (dip_sprite_exists(renderer, subject.sprite))
            ck_abort_msg("the id came back after %d reuses", i);
        ASSERT_OK(renderer, dip_sprite_destroy(renderer, sprite));
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_texture_or_a_material_that_is_still_in_use_gives_up_its_id_all_the_same)
{
    Subject subject;
    dip_renderer *renderer = subject_open(&subject);
    ASSERT_OK(renderer, dip_texture_destroy(renderer, subject.texture));
    ASSERT_OK(renderer, dip_material_destroy(renderer, subject.material));
    ASSERT_REFUSED(&subject, dip_texture_destroy(renderer, subject.texture), DIP_ERROR_STALE_ID,
                   "destroyed");
    ASSERT_REFUSED(&subject, dip_material_destroy(renderer, subject.material), DIP_ERROR_STALE_ID,
                   "destroyed");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_bad_id_is_named_and_changes_nothing, 0, FLAW_COUNT);
    tcase_add_test(tests, a_null_renderer_has_no_defaults_and_creates_nothing);
    tcase_add_test(tests, an_id_stays_stale_however_often_its_memory_is_reused);
    tcase_add_test(tests,
                   a_texture_or_a_material_that_is_still_in_use_gives_up_its_id_all_the_same);
}
