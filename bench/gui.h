/* A user interface as Dear ImGui hands it to a renderer: lists of textured, vertex-coloured
 * triangles, each list with a clip rectangle. */
#ifndef DIP_BENCH_GUI_H
#define DIP_BENCH_GUI_H

#include "workloads.h"

#include <diptych/mesh.h>

enum {
    GUI_WINDOWS = 10,
    GUI_LISTS = 2 * GUI_WINDOWS, /* A window has one list for its frame and one for its contents. */
    MAX_LIST_QUADS = 256
};

/* Every four vertices are an upright rectangle on whole pixels, clockwise from its top left corner.
 * Its colour changes only from left to right. It shows either one white texel or a glyph at the
 * glyph's own size. */
typedef struct DrawList {
    dip_rect clip;
    size_t vertex_count, index_count;
    dip_vertex vertices[4 * MAX_LIST_QUADS];
    uint16_t indices[6 * MAX_LIST_QUADS];
} DrawList;

typedef struct Gui {
    DrawList lists[GUI_LISTS]; /* From back to front. */
} Gui;

/* Builds all the lists again. Every window moves and scrolls in every frame. */
void gui_seek(Gui *gui, const Workload *workload, int32_t frame_number);

#endif
