/* A long text costs only the glyphs that are near the pixels to be drawn. */
#include "core/base/renderer.h"
#include "support/fonts.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 192
};

/* The bits of a variant of the scene. */
enum {
    TURNED = 1,
    DECORATED = 2,
    ON_CANVAS = 4,
    ONE_LINE = 8,
    OUTLINE_FONT = 16,
    VARIANTS = TESTS_HAVE_OUTLINES ? 32 : 16
};

typedef struct Page {
    dip_renderer *renderer;
    dip_sprite caret;
} Page;

/* The text is centred on the screen, and has `size` squared characters. */
static Page open_page(dip_backend backend, int variant, size_t size)
{
    dip_renderer *renderer = rig_open(backend, SIDE, SIDE);
    char *text = calloc(size * size + 1, 1);
    for (size_t i = 0; i < size * size; i++)
        text[i] = (char)(i % size == size - 1 && !(variant & ONE_LINE) ? '\n' : "LOT-I"[i % 5]);
    dip_text_style style = {.font = variant & OUTLINE_FONT ? outline_font(renderer, "Sans", NULL)
                                                           : pixel_font(renderer, NULL),
                            .size = 12,
                            .pivot = {0.5F, 0.5F}};
    if (variant & DECORATED) {
        style.outline_width = 5;
        style.outline_color = (dip_color){255, 0, 0, 120};
        style.shadow_offset = (dip_vec2){-37.5F, 21.5F};
        style.shadow_color = (dip_color){0, 0, 255, 120};
    }
    if (variant & TURNED)
        ASSERT_OK(renderer, dip_view_set_camera(renderer, dip_default_view(renderer),
                                                &(dip_camera){.position = {SIDE / 2.0, SIDE / 2.0},
                                                              .anchor = {0.5F, 0.5F},
                                                              .zoom = 1.7,
                                                              .rotation_degrees = 40}));
    dip_point middle = {SIDE / 2.0 + 0.4, SIDE / 2.0 + 0.4};
    if (variant & ON_CANVAS) {
        ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
        ASSERT_OK(renderer, dip_canvas_text(renderer, middle, text, &style));
    } else {
        must_exist(
            renderer,
            dip_label_create(renderer, &(dip_node_desc){.position = middle}, text, &style).id);
    }
    free(text);
    dip_texture clear = rig_solid_texture(renderer, 2, 2, 0);
    return (Page){renderer,
                  rig_sprite(renderer, (dip_sprite_desc){.texture = clear, .position = middle})};
}

static uint64_t paint_visits(dip_renderer *renderer)
{
    renderer->visits = (Visits){0};
    rig_paint(renderer);
    return renderer->visits.members + renderer->visits.primitives;
}

START_TEST(a_hundred_times_the_text_costs_about_the_same)
{
    for (int variant = 0; variant < VARIANTS; variant++) {
        uint64_t whole[2];
        uint64_t blink[2];
        for (int i = 0; i < 2; i++) {
            Page page = open_page(THIS_BACKEND, variant, i ? 400 : 40);
            whole[i] = paint_visits(page.renderer);
            ASSERT_OK(page.renderer, dip_sprite_set_visible(page.renderer, page.caret, false));
            blink[i] = paint_visits(page.renderer);
            dip_renderer_destroy(page.renderer);
        }
        ck_assert_msg(blink[0] > 0 && whole[1] < 3 * whole[0] && blink[1] < 3 * blink[0],
                      "variant %d: a frame went from %d to %d, and a caret from %d to %d", variant,
                      (int)whole[0], (int)whole[1], (int)blink[0], (int)blink[1]);
    }
}
END_TEST

START_TEST(two_distant_carets_do_not_cost_the_text_between_them)
{
    Page page = open_page(DIP_BACKEND_BITMAP, 0, 100);
    dip_renderer *renderer = page.renderer;
    uint64_t whole = paint_visits(renderer);
    for (int i = 0; i < 2; i++)
        ASSERT_OK(renderer, dip_report_change(renderer, (dip_layer){0},
                                              &(dip_box){10 + 160 * i, 10 + 160 * i, 2, 2}));
    ck_assert_uint_lt(paint_visits(renderer), whole / 2);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(repainting_any_part_loses_no_glyph)
{
    Page page = open_page(DIP_BACKEND_BITMAP, _i, 40);
    dip_renderer *renderer = page.renderer;
    Random random = {test_seed(12)};
    Picture whole = rig_render(renderer);
    for (int i = 0; i < 20; i++) {
        dip_point to = {random_real(&random, 0, SIDE), random_real(&random, 0, SIDE)};
        ASSERT_OK(renderer, dip_sprite_set_position(renderer, page.caret, to));
        Picture repainted = rig_render(renderer);
        assert_pictures_match(&repainted, &whole, 0);
        picture_free(&repainted);
    }
    picture_free(&whole);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_hundred_times_the_text_costs_about_the_same);
    if (is_rerun_for_es())
        return;
    tcase_add_test(tests, two_distant_carets_do_not_cost_the_text_between_them);
    tcase_add_loop_test(tests, repainting_any_part_loses_no_glyph, 0, VARIANTS);
}
