/* Post-scene hooks: when they run, and that they leave no trace. */
#include "support/mosaic.h"

#include <string.h>

typedef struct Watcher {
    char name;
    char *calls; /* Gets the hook's name for a canvas call, and in lower case for a raw one. */
    dip_box box;
    dip_color color;
    dip_rect rect; /* The rectangle that the raw hook was given. */
} Watcher;

static void draw_box(dip_renderer *renderer, void *user)
{
    const Watcher *watcher = user;
    if (watcher->calls)
        watcher->calls[strlen(watcher->calls)] = watcher->name;
    ASSERT_OK(renderer, dip_canvas_rect(renderer, watcher->box, watcher->color));
    ASSERT_OK(renderer, dip_canvas_translate(renderer, 100, 100));
}

enum {
    GL_COLOR_BUFFER = 0x4000,
    GL_RASTERIZER_DISCARD = 0x8c89
};

static void load_function(const dip_raw_surface *surface, const char *name, void *function_address)
{
    void *found = surface->load(name);
    ck_assert_ptr_nonnull(found);
    memcpy(function_address, &found, sizeof found);
}

/* Makes its rectangle green, and then leaves GL unable to draw anything. */
static void paint_green(const dip_raw_surface *surface, void *user)
{
    Watcher *watcher = user;
    dip_rect rect = watcher->rect = surface->rect;
    if (watcher->calls)
        watcher->calls[strlen(watcher->calls)] = (char)(watcher->name - 'A' + 'a');
    if (surface->backend == DIP_BACKEND_BITMAP) {
        for (int32_t i = 0; i < rect.width * rect.height; i++)
            surface->pixels[(rect.y + i / rect.width) * surface->stride + rect.x + i % rect.width] =
                (dip_pixel){0, 255, 0, 255};
        return;
    }
    void (*clear_color)(float, float, float, float);
    void (*color_mask)(uint8_t, uint8_t, uint8_t, uint8_t);
    void (*clear)(uint32_t);
    void (*enable)(uint32_t);
    void (*use_program)(uint32_t);
    load_function(surface, "glClearColor", &clear_color);
    load_function(surface, "glColorMask", &color_mask);
    load_function(surface, "glClear", &clear);
    load_function(surface, "glEnable", &enable);
    load_function(surface, "glUseProgram", &use_program);
    clear_color(0, 1, 0, 1);
    clear(GL_COLOR_BUFFER);
    color_mask(0, 0, 0, 0);
    enable(GL_RASTERIZER_DISCARD);
    use_program(0);
}

static dip_hook add_hook(dip_renderer *renderer, dip_hook_desc desc)
{
    return (dip_hook){must_exist(renderer, dip_hook_create(renderer, &desc).id)};
}

START_TEST(canvas_hooks_run_before_raw_ones_on_each_scene_frame_that_has_a_view)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 2, 1);
    ASSERT_OK(renderer, dip_configure(renderer, "fps", "30"));
    char calls[32] = "";
    Watcher watchers[] = {{.name = 'A', .calls = calls}, {.name = 'B', .calls = calls}};
    for (int i = 0; i < 2; i++)
        add_hook(renderer,
                 (dip_hook_desc){.canvas = draw_box, .raw = paint_green, .user = &watchers[i]});
    for (int i = 0; i < 4; i++)
        rig_paint(renderer);
    ck_assert_str_eq(calls, "ABabABab");
    ASSERT_OK(renderer, dip_view_set_visible(renderer, dip_default_view(renderer), false));
    ASSERT_SHOWS(renderer, "..");
    ck_assert_str_eq(calls, "ABabABab");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_canvas_hook_draws_over_overlays_with_no_trail_and_no_build_up)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 100, 1);
    dip_layer overlay = mosaic_layer(renderer, (dip_layer_desc){.flags = DIP_LAYER_OVERLAY});
    mosaic_sprite(renderer, "B", (dip_sprite_desc){.layer = overlay});
    Watcher first = {.box = {0, 0, 1, 1}, .color = mosaic_color('W')};
    Watcher second = {.box = {40, 0, 1, 1}, .color = {255, 0, 0, 128}};
    dip_hook hook = add_hook(renderer, (dip_hook_desc){.canvas = draw_box, .user = &first});
    add_hook(renderer, (dip_hook_desc){.canvas = draw_box, .user = &second});
    for (int i = 0; i < 3; i++)
        assert_blended(renderer, 40, 0, mosaic_pixel('r'), 1);
    assert_blended(renderer, 0, 0, mosaic_pixel('W'), 0);
    second.box.x = 90;
    assert_blended(renderer, 40, 0, mosaic_pixel('.'), 0);
    ASSERT_OK(renderer, dip_hook_destroy(renderer, hook));
    assert_blended(renderer, 0, 0, mosaic_pixel('B'), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_raw_hook_draws_in_its_rectangle_and_the_renderer_restores_its_state)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 3, 2);
    mosaic_sprite(renderer, "RRR|BBB", (dip_sprite_desc){0});
    Watcher watcher = {0};
    dip_hook hook = add_hook(
        renderer,
        (dip_hook_desc){.raw = paint_green, .rect = &(dip_rect){2, -5, 9, 6}, .user = &watcher});
    ASSERT_SHOWS(renderer, "RRG|BBB");
    ck_assert(watcher.rect.y == 0 && watcher.rect.width == 1 && watcher.rect.height == 1);
    Picture presented = picture_of_destination(renderer);
    ck_assert_uint_eq(picture_at(&presented, 2, 0), mosaic_pixel('G'));
    picture_free(&presented);
    ASSERT_OK(renderer, dip_hook_set_rect(renderer, hook, &(dip_rect){0, 1, 1, 1}));
    ASSERT_SHOWS(renderer, "RRR|GBB");
    ASSERT_OK(renderer, dip_hook_set_rect(renderer, hook, NULL));
    ASSERT_SHOWS(renderer, "GGG|GGG");
    ASSERT_OK(renderer, dip_hook_destroy(renderer, hook));
    ASSERT_SHOWS(renderer, "RRR|BBB");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_raw_hook_s_rectangle_is_repainted_on_every_frame_and_once_after_it_goes)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 256, 256);
    Watcher watcher = {.box = {200, 200, 9, 9}, .color = mosaic_color('W')};
    dip_rect rect = {32, 32, 64, 32};
    add_hook(renderer, (dip_hook_desc){.canvas = draw_box, .user = &watcher});
    dip_hook hook =
        add_hook(renderer, (dip_hook_desc){.raw = paint_green, .rect = &rect, .user = &watcher});
    rig_paint(renderer);
    ck_assert_uint_eq(rig_repaint(renderer), 64 * 32);
    ASSERT_OK(renderer, dip_hook_destroy(renderer, hook));
    ck_assert_uint_eq(rig_repaint(renderer), 64 * 32);
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests,
                         canvas_hooks_run_before_raw_ones_on_each_scene_frame_that_has_a_view);
    ADD_ON_BOTH_BACKENDS(tests, a_canvas_hook_draws_over_overlays_with_no_trail_and_no_build_up);
    ADD_ON_BOTH_BACKENDS(tests,
                         a_raw_hook_draws_in_its_rectangle_and_the_renderer_restores_its_state);
    tcase_add_test(tests,
                   a_raw_hook_s_rectangle_is_repainted_on_every_frame_and_once_after_it_goes);
}
