/* What each kind of callback may do. The rest is refused, and the frame goes on. */
#include "support/mosaic.h"

#include <math.h>
#include <stdio.h>

typedef enum Place {
    IN_ANIMATE,
    IN_SCRIPT,
    IN_CANVAS_HOOK,
    IN_REGISTER,
    IN_BATCH,
    IN_RAW_HOOK,
    PLACES
} Place;

typedef struct Trial {
    dip_renderer *renderer;
    Place place;
    int visits;
    dip_texture texture;
    dip_material material;
    dip_layer layer;
    dip_view view;
    dip_sprite sprite;
    dip_node mesh;
    dip_hook hook;
    dip_component type;
} Trial;

static void assert_allowed_if(const Trial *trial, bool allowed, dip_result result,
                              const char *function)
{
    if (allowed)
        ASSERT_OK(trial->renderer, result);
    else
        assert_refused(trial->renderer, result, DIP_ERROR_STATE, function);
}

#define ALLOWED_IF(allowed, function, ...)                                                         \
    assert_allowed_if(trial, allowed, function(trial->renderer, __VA_ARGS__), #function)

static void try_everything(Trial *trial, Place place)
{
    if (place != trial->place)
        return;
    trial->visits++;
    ALLOWED_IF(true, dip_sprite_get, trial->sprite, &(dip_sprite_info){0});
    ALLOWED_IF(true, dip_node_convert, trial->mesh, (dip_node){0}, &(dip_point){0});

    bool edits = place <= IN_CANVAS_HOOK;
    ALLOWED_IF(edits, dip_sprite_set_position, trial->sprite, (dip_point){1, 0});
    ALLOWED_IF(edits, dip_node_set_z, trial->mesh, 1);
    ALLOWED_IF(edits, dip_sprite_set_parent, trial->sprite, (dip_node){0}, DIP_KEEP_VALUES);
    ALLOWED_IF(edits, dip_node_set_parent, trial->mesh, (dip_node){0}, DIP_KEEP_VALUES);
    ALLOWED_IF(edits, dip_layer_compose, trial->layer, NULL);
    ALLOWED_IF(edits, dip_view_compose, trial->view, NULL);
    ALLOWED_IF(edits, dip_layer_set_order, trial->layer, 1);
    ALLOWED_IF(edits, dip_view_set_order, trial->view, 1);
    ALLOWED_IF(edits, dip_material_set_blend, trial->material, DIP_BLEND_ADD);
    ALLOWED_IF(edits, dip_report_change, trial->layer, NULL);
    ALLOWED_IF(edits, dip_pick, (dip_point){0, 0}, NULL, &(dip_hit){0});

    ALLOWED_IF(false, dip_sprite_destroy, trial->sprite);
    ALLOWED_IF(false, dip_node_destroy, trial->mesh);
    ALLOWED_IF(false, dip_layer_destroy, trial->layer);
    ALLOWED_IF(false, dip_view_destroy, trial->view);
    ALLOWED_IF(false, dip_texture_destroy, trial->texture);
    ALLOWED_IF(false, dip_material_destroy, trial->material);
    ALLOWED_IF(false, dip_hook_destroy, trial->hook);
    ALLOWED_IF(false, dip_component_destroy, trial->type);
    ALLOWED_IF(false, dip_canvas_begin, trial->layer);
    ALLOWED_IF(false, dip_paint, 9);
    assert_allowed_if(trial, false, dip_close_host(trial->renderer), "dip_close_host");
    assert_allowed_if(trial, false, dip_renderer_destroy(trial->renderer), "dip_renderer_destroy");

    ALLOWED_IF(place == IN_SCRIPT, dip_script_draw, NULL);
    ALLOWED_IF(place == IN_SCRIPT || place == IN_CANVAS_HOOK || place == IN_BATCH, dip_canvas_rect,
               (dip_box){0}, (dip_color){0});
}

static double animate(double seconds, void *user)
{
    try_everything(user, IN_ANIMATE);
    return seconds;
}

static void script(dip_renderer *renderer, void *user)
{
    try_everything(user, IN_SCRIPT);
    ASSERT_OK(renderer, dip_script_default(renderer));
}

static void canvas_hook(dip_renderer *renderer, void *user)
{
    (void)renderer;
    try_everything(user, IN_CANVAS_HOOK);
}

static void register_entry(dip_registration *registration, void *user)
{
    try_everything(user, IN_REGISTER);
    dip_renderer *renderer = registration->renderer;
    if (registration->layer.id != dip_default_layer(renderer).id)
        return;
    assert_refused(renderer, dip_register_entry(registration, &(dip_entry){.z = NAN}),
                   DIP_ERROR_ARGUMENT, "z is NaN");
    ASSERT_OK(renderer, dip_register_entry(registration, &(dip_entry){.data = user}));
}

static void draw_batch(dip_batch *batch, void *user)
{
    ck_assert_ptr_null(dip_batch_select(batch, batch->count));
    assert_refused(batch->renderer, DIP_ERROR_ARGUMENT, DIP_ERROR_ARGUMENT, "the index is 1");
    ck_assert_ptr_eq(dip_batch_select(batch, 0), user);
    try_everything(user, IN_BATCH);
}

static void raw_hook(const dip_raw_surface *surface, void *user)
{
    (void)surface;
    try_everything(user, IN_RAW_HOOK);
}

START_TEST(a_callback_is_refused_what_it_may_not_do)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 2, 1);
    Trial trial = {.renderer = renderer, .place = (Place)_i};
    trial.texture = mosaic_texture(renderer, "R");
    trial.material = mosaic_material(renderer, (dip_material_desc){0});
    trial.layer = mosaic_layer(renderer, (dip_layer_desc){0});
    trial.view = mosaic_view(renderer, (dip_view_desc){.hidden = true});
    trial.sprite = rig_sprite(renderer, (dip_sprite_desc){.texture = trial.texture});
    trial.mesh = dip_mesh_create(renderer, NULL, &(dip_triangles){0});
    trial.hook = dip_hook_create(
        renderer, &(dip_hook_desc){.canvas = canvas_hook, .raw = raw_hook, .user = &trial});
    trial.type =
        dip_component_create(renderer, &(dip_component_desc){.user = &trial,
                                                             .animate = animate,
                                                             .register_entries = register_entry,
                                                             .batch = draw_batch});
    ASSERT_OK(renderer, dip_set_script(renderer, script, &trial));
    ASSERT_SHOWS(renderer, trial.place <= IN_CANVAS_HOOK ? ".R" : "R.");
    ck_assert_int_gt(trial.visits, 0);
    ASSERT_OK(renderer, dip_renderer_destroy(renderer));
}
END_TEST

START_TEST(drawing_outside_a_script_or_a_canvas_is_refused)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 1, 1);
    assert_refused(renderer, dip_script_draw(renderer, NULL), DIP_ERROR_STATE,
                   "only inside a render script");
    assert_refused(renderer, dip_script_default(renderer), DIP_ERROR_STATE, "dip_script_default");
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    rig_paint(renderer);
    assert_refused(renderer, dip_canvas_rect(renderer, (dip_box){0, 0, 1, 1}, mosaic_color('W')),
                   DIP_ERROR_STATE, "dip_canvas_begin");
    ASSERT_SHOWS(renderer, ".");
    dip_renderer_destroy(renderer);
}
END_TEST

static void bad_commands(dip_renderer *renderer, void *user)
{
    const dip_texture *plain = user;
    char tags[(DIP_MAX_TAGS + 1) * 4 + 1];
    for (size_t i = 0; i <= DIP_MAX_TAGS; i++)
        snprintf(tags + 4 * i, 5, "t%02zu ", i);
    assert_refused(renderer, dip_script_draw(renderer, &(dip_draw_desc){.tags = tags}),
                   DIP_ERROR_LIMIT, "32");
    assert_refused(renderer, dip_script_draw(renderer, &(dip_draw_desc){.order = 3}),
                   DIP_ERROR_ARGUMENT, "order");
    assert_refused(renderer, dip_script_draw(renderer, &(dip_draw_desc){.material = {7}}),
                   DIP_ERROR_STALE_ID, "material");
    assert_refused(renderer, dip_script_draw(renderer, &(dip_draw_desc){.tags = "a,b"}),
                   DIP_ERROR_ARGUMENT, "comma");
    dip_frustum_desc frustum = {.matrix[3] = NAN};
    assert_refused(renderer, dip_script_draw(renderer, &(dip_draw_desc){.frustum = &frustum}),
                   DIP_ERROR_ARGUMENT, "matrix");
    assert_refused(renderer, dip_script_use_target(renderer, *plain), DIP_ERROR_ARGUMENT,
                   "not a target");
    assert_refused(renderer, dip_script_use_view(renderer, (dip_view){7}), DIP_ERROR_STALE_ID,
                   "view");

    dip_result result = DIP_OK;
    for (int i = 0; i <= DIP_MAX_COMMANDS && result == DIP_OK; i++)
        result = dip_script_clear(renderer, mosaic_color('B'));
    assert_refused(renderer, result, DIP_ERROR_LIMIT, "65536");
}

START_TEST(a_bad_command_is_left_out_and_the_script_goes_on)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_texture plain = mosaic_texture(renderer, "R");
    ASSERT_OK(renderer, dip_set_script(renderer, bad_commands, &plain));
    ASSERT_SHOWS(renderer, "B");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_callback_is_refused_what_it_may_not_do, 0, PLACES);
    tcase_add_test(tests, drawing_outside_a_script_or_a_canvas_is_refused);
    tcase_add_test(tests, a_bad_command_is_left_out_and_the_script_goes_on);
}
