/* Damage follows a shape's ink and not its box, and a panel is sent only what comes out different.
 */
#include "core/base/region.h"
#include "support/rig.h"

enum {
    SIDE = 640,
    PANEL_WIDTH = 320,
    PANEL_HEIGHT = 240,
    CELL_AREA = CELL_SIZE * CELL_SIZE
};

typedef enum Figure {
    FIGURE_BORDER,
    FIGURE_STROKE,
    FIGURE_ARC,
    FIGURE_EVEN_ODD_RING,
    FIGURE_NON_ZERO_RING,
    FIGURE_DIAGONAL,
    FIGURES
} Figure;

typedef struct Sketch {
    dip_shape shape;
    dip_stroke stroke;
} Sketch;

static const dip_color red = {255, 0, 0, 255};
static const dip_color green = {0, 255, 0, 255};

/* Each figure's box is nearly the whole surface. */
static const dip_shape *sketch_figure(dip_renderer *renderer, Sketch *sketch, Figure figure,
                                      dip_color color)
{
    static const dip_point diagonal[] = {{20, 20}, {620, 620}};
    const dip_box box = {20, 20, 600, 600};
    sketch->stroke = (dip_stroke){.width = 6, .color = color};
    dip_shape *shape = &sketch->shape;
    if (figure == FIGURE_BORDER) {
        *shape = (dip_shape){DIP_SHAPE_ELLIPSE, box, .border_width = 6, .border_color = color};
    } else if (figure == FIGURE_STROKE) {
        *shape = (dip_shape){DIP_SHAPE_RECT, box, .radius = 200, .stroke = &sketch->stroke};
    } else if (figure == FIGURE_ARC) {
        *shape = (dip_shape){DIP_SHAPE_ARC, box, .width = 6, .sweep_degrees = 340, .color = color};
    } else if (figure == FIGURE_DIAGONAL) {
        *shape = (dip_shape){DIP_SHAPE_LINE, .points = diagonal, .point_count = 2, .width = 3,
                             .color = color};
    } else {
        bool is_even_odd = figure == FIGURE_EVEN_ODD_RING;
        dip_path path = dip_path_create(renderer, NULL);
        ASSERT_OK(renderer, dip_path_arc(renderer, path, box, 0, 360));
        ASSERT_OK(renderer, dip_path_close(renderer, path));
        ASSERT_OK(renderer, dip_path_arc(renderer, path, (dip_box){30, 30, 580, 580}, 0,
                                         is_even_odd ? 360 : -360));
        *shape = (dip_shape){DIP_SHAPE_PATH, .path = path, .color = color,
                             .fill_rule = is_even_odd ? DIP_FILL_EVEN_ODD : DIP_FILL_NON_ZERO};
    }
    return shape;
}

/* A ring passes through some 80 of the 400 cells, and comes near as many again. The picture must
 * then be what a full repaint gives. */
static void assert_repaints_ink(dip_renderer *renderer)
{
    uint64_t pixels = rig_repaint(renderer);
    ck_assert_uint_gt(pixels, 0);
    ck_assert_uint_le(pixels, 140 * CELL_AREA);
    Picture partial = picture_of_backbuffer(renderer);
    ASSERT_OK(renderer, dip_configure(renderer, "full-redraw", "on"));
    Picture full = rig_render(renderer);
    assert_pictures_match(&partial, &full, 0);
    picture_free(&partial);
    picture_free(&full);
    ASSERT_OK(renderer, dip_configure(renderer, "full-redraw", "off"));
    rig_paint(renderer);
}

START_TEST(a_node_repaints_only_its_ink)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, SIDE, SIDE);
    Sketch sketch;
    dip_material material = dip_material_create(renderer, &(dip_material_desc){0});
    dip_node node = dip_shape_create(renderer, &(dip_node_desc){.material = material},
                                     sketch_figure(renderer, &sketch, (Figure)_i, red));
    rig_paint(renderer);
    ASSERT_OK(renderer,
              dip_shape_set(renderer, node, sketch_figure(renderer, &sketch, (Figure)_i, green)));
    assert_repaints_ink(renderer);
    ASSERT_OK(renderer, dip_node_set_position(renderer, node, (dip_point){1.5, 0}));
    assert_repaints_ink(renderer);
    ASSERT_OK(renderer, dip_material_set_constant(renderer, material,
                                                  &(dip_constant){"flash", .value = {0, 0, 1, 1}}));
    assert_repaints_ink(renderer);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_canvas_repaints_only_its_ink)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, SIDE, SIDE);
    Sketch sketch;
    rig_paint(renderer);
    for (int frame = 0; frame < 2; frame++) {
        ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
        ASSERT_OK(renderer, dip_canvas_translate(renderer, 1.5 * frame, 0));
        ASSERT_OK(renderer,
                  dip_canvas_shape(renderer, sketch_figure(renderer, &sketch, (Figure)_i, red)));
        assert_repaints_ink(renderer);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_change_to_a_pattern_repaints_only_the_ink_that_shows_it)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, SIDE, SIDE);
    Sketch sketch;
    dip_pattern pattern = {.texture = rig_solid_texture(renderer, 4, 4, PIXEL_WHITE),
                           .box = {0, 0, 4, 4},
                           .extend = DIP_EXTEND_REPEAT};
    sketch_figure(renderer, &sketch, FIGURE_EVEN_ODD_RING, red);
    sketch.shape.pattern = &pattern;
    must_exist(renderer, dip_shape_create(renderer, NULL, &sketch.shape).id);
    rig_paint(renderer);
    dip_image texel = {.size = {1, 1}, .pixels = &red};
    ASSERT_OK(renderer, dip_texture_update(renderer, pattern.texture, 1, 2, &texel));
    assert_repaints_ink(renderer);
    dip_renderer_destroy(renderer);
}
END_TEST

/* Buffers that take turns, and a screen that is sent only what has changed. */
typedef struct Panel {
    dip_renderer *renderer;
    int32_t buffer_count, paints;
    uint16_t buffers[2][PANEL_HEIGHT][PANEL_WIDTH];
    uint16_t screen[PANEL_HEIGHT][PANEL_WIDTH];
} Panel;

static Panel *open_panel(int32_t buffer_count)
{
    static Panel panel;
    memset(&panel, 0, sizeof panel);
    panel.renderer = rig_create((dip_renderer_desc){.config.backend = DIP_BACKEND_BITMAP});
    panel.buffer_count = buffer_count;
    return &panel;
}

/* Paints, and returns how many pixels were sent. */
static int32_t send(Panel *panel)
{
    dip_renderer *renderer = panel->renderer;
    uint16_t(*back)[PANEL_WIDTH] = panel->buffers[panel->paints % panel->buffer_count];
    dip_pixel_buffer buffer = {.pixels = back,
                               .size = {PANEL_WIDTH, PANEL_HEIGHT},
                               .format = DIP_FORMAT_RGB565,
                               .age =
                                   panel->paints++ < panel->buffer_count ? 0 : panel->buffer_count};
    ASSERT_OK(renderer, dip_use_pixels(renderer, &buffer));
    rig_paint(renderer);
    const dip_paint_info *info = dip_last_paint(renderer);
    int32_t sent = 0;
    for (const dip_rect *rect = info->changed; rect < info->changed + info->changed_count; rect++) {
        for (int32_t y = rect->y; y < rect->y + rect->height; y++)
            memcpy(&panel->screen[y][rect->x], &back[y][rect->x],
                   (size_t)rect->width * sizeof(uint16_t));
        sent += rect->width * rect->height;
    }
    ck_assert(memcmp(panel->screen, back, sizeof panel->screen) == 0);
    return sent;
}

START_TEST(a_gauge_that_grows_by_a_degree_sends_a_few_cells)
{
    Panel *panel = open_panel(_i);
    dip_renderer *renderer = panel->renderer;
    dip_shape arc = {DIP_SHAPE_ARC,        .box = {55, 15, 210, 210}, .width = 16,
                     .cap = DIP_CAP_ROUND, .start_degrees = 135,      .color = green};
    dip_node gauge = dip_shape_create(renderer, NULL, &arc);
    int32_t most = 0;
    for (int32_t degrees = 1; degrees <= 270; degrees++) {
        arc.sweep_degrees = (float)degrees;
        ASSERT_OK(renderer, dip_shape_set(renderer, gauge, &arc));
        int32_t sent = send(panel);
        ck_assert_int_gt(sent, 0);
        most = degrees > 2 && sent > most ? sent : most;
    }
    ck_assert_int_le(most, 4 * CELL_AREA);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_repaint_that_changes_no_pixel_sends_nothing)
{
    Panel *panel = open_panel(_i);
    dip_renderer *renderer = panel->renderer;
    dip_shape disc = {DIP_SHAPE_ELLIPSE, .box = {60, 20, 200, 200}, .color = red};
    dip_node node = dip_shape_create(renderer, NULL, &disc);
    for (int frame = 0; frame < 3; frame++)
        send(panel);
    for (int frame = 0; frame < 3; frame++) {
        uint64_t repainted = dip_get_stats(renderer)->pixels_repainted;
        ASSERT_OK(renderer, dip_node_destroy(renderer, node));
        node = dip_shape_create(renderer, NULL, &disc);
        ck_assert_int_eq(send(panel), 0);
        ck_assert_uint_gt(dip_get_stats(renderer)->pixels_repainted, repainted);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_node_repaints_only_its_ink, 0, FIGURES);
    tcase_add_loop_test(tests, the_canvas_repaints_only_its_ink, 0, FIGURES);
    tcase_add_test(tests, a_change_to_a_pattern_repaints_only_the_ink_that_shows_it);
    tcase_add_loop_test(tests, a_gauge_that_grows_by_a_degree_sends_a_few_cells, 1, 3);
    tcase_add_loop_test(tests, a_repaint_that_changes_no_pixel_sends_nothing, 1, 3);
}
