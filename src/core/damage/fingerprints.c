/* Finds the canvas's damage. Each draw op is hashed into the cells that it touches, so a cell whose
 * fingerprint is the last frame's has the same draw ops in the same order. */
#include "core/base/hash.h"
#include "core/damage/plan_changes.h"

typedef struct Printer {
    dip_renderer *renderer;
    Plan *plan;
    RenderTarget *render_target;
} Printer;

static void print_pixels(const Printer *printer, Rect pixels, uint64_t hash)
{
    int32_t columns = region_cells(rect_of_size(printer->render_target->size)).right;
    Rect cells = region_cells(pixels);
    for (int32_t row = cells.top; row < cells.bottom; row++) {
        uint64_t *prints =
            &printer->plan->cells
                 .items[printer->render_target->first_cell + (size_t)(row * columns)];
        for (int32_t column = cells.left; column < cells.right; column++)
            prints[column] = hash_join(prints[column], hash);
    }
}

typedef struct InkPrint {
    const Printer *printer;
    uint64_t hash;
} InkPrint;

static void print_ink(void *context, Rect pixels)
{
    const InkPrint *print = context;
    print_pixels(print->printer, pixels, print->hash);
}

/* Hashes each triangle by itself, so that a change in a long list damages only its own bounds. */
static void print_triangles(const Printer *printer, const LayerView *layer_view,
                            const DisplayList *display_list, const DrawOp *op, Rect clip,
                            uint64_t hash)
{
    DrawState one = op->state;
    LayerView rounded = *layer_view;
    rounded.slack += 1; /* A triangle's corners are rounded. */
    /* One triangle's position can change the outline, and so the smooth edges, of any other. */
    if (layer_view->is_smoothed ||
        draw_op_is_smooth(printer->renderer->resources, display_list, op)) {
        rounded.slack += SMOOTH_EDGE_MARGIN;
        for (uint32_t i = 0; i < op->image.vertex_count; i++)
            hash = hash_bytes(hash, &display_list->vertices.items[op->first_vertex + i].position,
                              sizeof(dip_vec2));
    }
    for (uint32_t end = op->image.vertex_count; end > 0; end -= 3) {
        const dip_vertex *corners = &display_list->vertices.items[op->first_vertex + end - 3];
        one.box = NO_BOX;
        for (int i = 0; i < 3; i++)
            one.box = box_take_in(one.box, corners[i].position);
        Rect pixels = rect_intersect(layer_view_pixels(&rounded, draw_state_bounds(&one)), clip);
        if (!rect_is_empty(pixels))
            print_pixels(
                printer, pixels,
                hash_bytes(hash_bytes(hash, &pixels, sizeof pixels), corners, 3 * sizeof *corners));
    }
}

/* Hashes draw ops into their cells, from last to first. `salt` stands for their place in the
 * drawing order. */
static bool print_draw_ops(const Printer *printer, const LayerView *layer_view,
                           const DisplayList *display_list, size_t first, size_t end, uint64_t salt)
{
    Plan *plan = printer->plan;
    RenderTarget *render_target = printer->render_target;
    Rect grid = region_cells(rect_of_size(render_target->size));
    if (!ARRAY_EXTEND(printer->renderer, plan->cells,
                      render_target->first_cell + (size_t)rect_area(grid)))
        return false;
    render_target->cell_count = plan->cells.count - render_target->first_cell;

    for (size_t i = end; i-- > first;) {
        const DrawOp *op = &display_list->ops.items[i];
        Rect pixels = draw_op_pixels(printer->renderer->resources, display_list, op, layer_view);
        if (rect_is_empty(pixels))
            continue;
        uint64_t hash = hash_join(dip_draw_op_hash(display_list, op), salt);
        if (op->drawable && pixels.right - pixels.left > CELL_SIZE)
            dip_draw_op_visit_ink(display_list, op, layer_view, pixels, print_ink,
                                  &(InkPrint){printer, hash});
        else if (op->image.vertex_count == 0)
            print_pixels(printer, pixels, hash);
        else
            print_triangles(printer, layer_view, display_list, op, pixels, hash);
    }
    return true;
}

static bool print_layers(const Printer *printer, const Pass *pass, const Canvases *canvases)
{
    const LayerView *layer_views = pass_layer_views(printer->plan, pass);
    for (size_t i = 0; pass->draws && i < pass->layer_view_count; i++) {
        const DisplayList *display_list = layer_display_list(canvases, layer_views[i].layer);
        if (display_list &&
            !print_draw_ops(printer, &layer_views[i], display_list, 0, display_list->ops.count,
                            hash_word(0, layer_views[i].layer.id)))
            return false;
    }
    return true;
}

/* A script's draw op gets its place in the order from the viewports of the clears and draws that
 * come after it, which `later` hashes. Where those are the same, any other difference in them is
 * damage already. */
static bool print_commands(const Printer *printer, const Pass *pass, uint64_t *later)
{
    const LayerView *pixels = &pass->pixels;
    uint64_t where = hash_bytes(0, &pixels->viewport, sizeof pixels->viewport);
    where = hash_bytes(where, &pixels->anchor, sizeof pixels->anchor);
    for (size_t i = pass->command_count; i-- > 0;) {
        const Command *command = pass_command(printer->plan, pass, i);
        if (command->kind != COMMAND_DRAW_OPS)
            *later = hash_join(*later, where);
        else if (!print_draw_ops(printer, pixels, &printer->plan->display_list, command->first_op,
                                 command->op_end, hash_word(*later, where)))
            return false;
    }
    return true;
}

bool dip_plan_fingerprint(dip_renderer *renderer, Plan *plan)
{
    for (size_t i = 0; i < plan->render_targets.count; i++) {
        Printer printer = {renderer, plan, &plan->render_targets.items[i]};
        printer.render_target->first_cell = plan->cells.count;
        uint64_t later = 0;
        for (const Pass *pass = plan_pass(plan, printer.render_target->last_pass); pass;
             pass = plan_pass(plan, pass->previous)) {
            if (!print_layers(&printer, pass, renderer->canvases) ||
                !print_commands(&printer, pass, &later))
                return false;
        }
    }
    return true;
}
