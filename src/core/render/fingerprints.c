/* Finds the canvas's damage. Each figure is hashed into the cells that it touches, so a cell whose
 * fingerprint is the last frame's has the same figures in the same order. */
#include "core/base/hash.h"
#include "core/render/plan.h"

typedef struct Printer {
    dip_renderer *renderer;
    Plan *plan;
    Sheet *sheet;
} Printer;

static void print_pixels(const Printer *printer, Rect pixels, uint64_t hash)
{
    int32_t columns = region_cells(rect_of_size(printer->sheet->size)).right;
    Rect cells = region_cells(pixels);
    for (int32_t row = cells.top; row < cells.bottom; row++) {
        uint64_t *prints =
            &printer->plan->cells.items[printer->sheet->first_cell + (size_t)(row * columns)];
        for (int32_t column = cells.left; column < cells.right; column++)
            prints[column] = hash_join(prints[column], hash);
    }
}

/* Each by itself, so that one which changes in a long list damages only its own bounds. */
static void print_triangles(const Printer *printer, const Placement *placement,
                            const Sketch *sketch, const Figure *figure, Rect clip, uint64_t hash)
{
    Figure one = *figure;
    Placement rounded = *placement;
    rounded.slack += 1; /* Its corners are rounded. */
    for (uint32_t end = figure->shape.vertex_count; end > 0; end -= 3) {
        const dip_vertex *corners = &sketch->vertices.items[figure->first_vertex + end - 3];
        one.shape.box = NO_BOX;
        for (int i = 0; i < 3; i++)
            one.shape.box = box_take_in(one.shape.box, corners[i].position);
        Rect pixels = rect_intersect(placement_pixels(&rounded, figure_bounds(&one)), clip);
        if (!rect_is_empty(pixels))
            print_pixels(
                printer, pixels,
                hash_bytes(hash_bytes(hash, &pixels, sizeof pixels), corners, 3 * sizeof *corners));
    }
}

/* `salt` stands for the figures' place in the drawing order. They go in from last to first. */
static bool print_figures(const Printer *printer, const Placement *placement, const Sketch *sketch,
                          size_t first, size_t end, uint64_t salt)
{
    Plan *plan = printer->plan;
    Sheet *sheet = printer->sheet;
    Rect grid = region_cells(rect_of_size(sheet->size));
    if (!ARRAY_EXTEND(printer->renderer, plan->cells, sheet->first_cell + (size_t)rect_area(grid)))
        return false;
    sheet->cell_count = plan->cells.count - sheet->first_cell;

    for (size_t i = end; i-- > first;) {
        const Figure *figure = &sketch->figures.items[i];
        Rect pixels = rect_intersect(
            placement_reach(placement, figure_bounds(figure), figure->artwork ? FRINGE_PIXELS : 0),
            placement_clip(placement, sketch_ink(sketch, figure->ink).clip));
        if (rect_is_empty(pixels))
            continue;
        uint64_t hash = hash_join(dip_figure_hash(sketch, figure), salt);
        if (figure->shape.vertex_count == 0)
            print_pixels(printer, pixels, hash);
        else
            print_triangles(printer, placement, sketch, figure, pixels, hash);
    }
    return true;
}

static bool print_layers(const Printer *printer, const Pass *pass, const Canvases *canvases)
{
    const Placement *placements = pass_placements(printer->plan, pass);
    for (size_t i = 0; pass->draws && i < pass->placement_count; i++) {
        const Sketch *sketch = layer_sketch(canvases, placements[i].layer);
        if (sketch && !print_figures(printer, &placements[i], sketch, 0, sketch->figures.count,
                                     hash_word(0, placements[i].layer.id)))
            return false;
    }
    return true;
}

/* A script's figure is placed by the viewports of the clears and draws that come after it, which
 * `later` sums up. Where those are the same, any other difference in them is damage already. */
static bool print_commands(const Printer *printer, const Pass *pass, uint64_t *later)
{
    const Placement *pixels = &pass->pixels;
    uint64_t where = hash_bytes(0, &pixels->viewport, sizeof pixels->viewport);
    where = hash_bytes(where, &pixels->anchor, sizeof pixels->anchor);
    for (size_t i = pass->command_count; i-- > 0;) {
        const Command *command = pass_command(printer->plan, pass, i);
        if (command->kind != COMMAND_FIGURES)
            *later = hash_join(*later, where);
        else if (!print_figures(printer, pixels, &printer->plan->sketch, command->first_figure,
                                command->figure_end, hash_word(*later, where)))
            return false;
    }
    return true;
}

bool dip_plan_fingerprint(dip_renderer *renderer, Plan *plan, const Canvases *canvases)
{
    for (size_t i = 0; i < plan->sheets.count; i++) {
        Printer printer = {renderer, plan, &plan->sheets.items[i]};
        printer.sheet->first_cell = plan->cells.count;
        uint64_t later = 0;
        for (size_t p = plan->passes.count; p-- > 0;) {
            const Pass *pass = &plan->passes.items[p];
            if (pass->sheet == printer.sheet->number &&
                !(print_layers(&printer, pass, canvases) && print_commands(&printer, pass, &later)))
                return false;
        }
    }
    return true;
}
