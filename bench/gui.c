/* Lays out windows that have a title bar over rows of labelled sliders. */
#include "gui.h"

#include <stdlib.h>

/* All but the counts are in pixels. */
enum {
    WINDOW_WIDTH = 360,
    WINDOW_HEIGHT = 320,
    PADDING = 8,
    TITLE_HEIGHT = 22,
    ROW_HEIGHT = 22,
    SLIDER_WIDTH = 220,
    GLYPH_WIDTH = 8,
    GLYPH_HEIGHT = 14,
    ROW_COUNT = 14, /* The rows are taller than the window, and the labels too long for it. */
    LABEL_GLYPHS = 16
};

_Static_assert((2 + LABEL_GLYPHS) * ROW_COUNT <= MAX_LIST_QUADS, "raise MAX_LIST_QUADS");

typedef struct Builder {
    const Workload *workload;
    DrawList *list;
    unsigned short seed[3];
} Builder;

static void begin_list(Builder *builder, DrawList *list, dip_rect clip)
{
    builder->list = list;
    list->clip = clip;
    list->vertex_count = list->index_count = 0;
}

static void add_quad(Builder *builder, dip_rect place, dip_box texels, dip_color left,
                     dip_color right)
{
    static const uint16_t two_triangles[] = {0, 1, 2, 0, 2, 3};
    DrawList *list = builder->list;
    dip_size art = builder->workload->art_size;
    for (int i = 0; i < 6; i++)
        list->indices[list->index_count++] = (uint16_t)(list->vertex_count + two_triangles[i]);
    for (int corner = 0; corner < 4; corner++) {
        int across = corner == 1 || corner == 2;
        int down = corner >= 2;
        list->vertices[list->vertex_count++] = (dip_vertex){
            {(float)(place.x + across * place.width), (float)(place.y + down * place.height)},
            {(float)((texels.x + across * texels.width) / art.width),
             (float)((texels.y + down * texels.height) / art.height)},
            across ? right : left};
    }
}

/* The art's first cell is solid white. */
static void add_rect(Builder *builder, dip_rect place, dip_color left, dip_color right)
{
    add_quad(builder, place, (dip_box){1.5, 1.5, 0, 0}, left, right);
}

static void add_label(Builder *builder, int32_t x, int32_t y)
{
    const dip_color ink = {235, 235, 220, 255};
    int32_t side = builder->workload->cell_side;
    int32_t columns = builder->workload->art_size.width / side;
    int32_t cell_count = columns * (builder->workload->art_size.height / side);
    for (int32_t i = 0; i < LABEL_GLYPHS; i++) {
        int32_t cell = 1 + (int32_t)(nrand48(builder->seed) % (cell_count - 1));
        int32_t row = cell / columns;
        add_quad(builder, (dip_rect){x + i * GLYPH_WIDTH, y, GLYPH_WIDTH, GLYPH_HEIGHT},
                 (dip_box){cell % columns * side, row * side, GLYPH_WIDTH, GLYPH_HEIGHT}, ink, ink);
    }
}

static void add_row(Builder *builder, int32_t x, int32_t y)
{
    const dip_color track = {40, 75, 120, 140};
    const dip_color grip = {60, 130, 225, 255};
    int32_t value = (int32_t)(nrand48(builder->seed) % (SLIDER_WIDTH - PADDING));
    add_rect(builder, (dip_rect){x, y, SLIDER_WIDTH, ROW_HEIGHT - 4}, track, track);
    add_rect(builder, (dip_rect){x + value, y + 2, PADDING, GLYPH_HEIGHT}, grip, grip);
    add_label(builder, x + SLIDER_WIDTH + 2, y + 2);
}

static void add_window(Builder *builder, DrawList lists[2], int32_t scroll)
{
    const dip_color panel = {15, 15, 15, 240};
    dip_size screen = builder->workload->screen;
    int32_t x = (int32_t)(nrand48(builder->seed) % (screen.width - WINDOW_WIDTH));
    int32_t y = (int32_t)(nrand48(builder->seed) % (screen.height - WINDOW_HEIGHT));
    dip_rect body = {x, y + TITLE_HEIGHT, WINDOW_WIDTH, WINDOW_HEIGHT - TITLE_HEIGHT};

    begin_list(builder, &lists[0], (dip_rect){x, y, WINDOW_WIDTH, WINDOW_HEIGHT});
    add_rect(builder, body, panel, panel);
    add_rect(builder, (dip_rect){x, y, WINDOW_WIDTH, TITLE_HEIGHT}, (dip_color){40, 75, 120, 255},
             (dip_color){130, 60, 150, 255});
    add_label(builder, x + PADDING, y + 4);

    dip_rect inside = {body.x + PADDING, body.y + PADDING, body.width - 2 * PADDING,
                       body.height - 2 * PADDING};
    begin_list(builder, &lists[1], inside);
    for (int32_t row = 0; row < ROW_COUNT; row++)
        add_row(builder, inside.x, inside.y + row * ROW_HEIGHT - scroll);
}

void gui_seek(Gui *gui, const Workload *workload, int32_t frame_number)
{
    Builder builder = {.workload = workload,
                       .seed = {0x330e, (unsigned short)frame_number, 0x6b6b}};
    for (size_t window = 0; window < GUI_WINDOWS; window++)
        add_window(&builder, &gui->lists[2 * window], (frame_number + 5) % ROW_HEIGHT);
}
