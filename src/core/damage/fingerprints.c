/* Finds the canvas's damage. Each draw op is hashed into the cells that it touches, so a cell whose
 * fingerprint is the last frame's has the same draw ops in the same order.
 *
 * A fingerprint is a polynomial in those hashes. All that a display list does to a cell is
 * therefore one factor and one sum, which a long list keeps for as long as it is shown the same
 * way. */
#include "core/base/hash.h"
#include "core/damage/plan_changes.h"

#define PRINT_FACTOR UINT64_C(0x9e3779b97f4a7c13)

enum {
    LEAST_CACHED = 1024 /* A list with fewer draw ops and triangles is hashed in every frame. */
};

typedef struct Printer {
    dip_renderer *renderer;
    Plan *plan;
    RenderTarget *render_target;
    CellPrint *cached; /* If it is not NULL, it takes the place of the render target's cells. */
} Printer;

static void print_pixels(const Printer *printer, const LayerView *layer_view, Rect pixels,
                         uint64_t hash)
{
    pixels = layer_view_output(layer_view, pixels);
    if (rect_is_empty(pixels))
        return;
    int32_t columns = region_cells(rect_of_size(printer->render_target->size)).right;
    Rect cells = region_cells(pixels);
    uint64_t *prints = &printer->plan->cells.items[printer->render_target->first_cell];
    CellPrint *cached = printer->cached;
    for (int32_t row = cells.top; row < cells.bottom; row++) {
        for (int32_t i = row * columns + cells.left; i < row * columns + cells.right; i++) {
            if (cached)
                cached[i] = (CellPrint){cached[i].factor * PRINT_FACTOR,
                                        cached[i].sum * PRINT_FACTOR + hash};
            else
                prints[i] = prints[i] * PRINT_FACTOR + hash;
        }
    }
}

typedef struct InkPrint {
    const Printer *printer;
    const LayerView *layer_view;
    uint64_t hash;
} InkPrint;

static void print_ink(void *context, Rect pixels)
{
    const InkPrint *print = context;
    print_pixels(print->printer, print->layer_view, pixels, print->hash);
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
        if (rect_is_empty(pixels))
            continue;
        InkPrint print = {
            printer, layer_view,
            hash_bytes(hash_bytes(hash, &pixels, sizeof pixels), corners, 3 * sizeof *corners)};
        if (dip_ink_is_worth_finding(pixels, true)) {
            InkQuery query = layer_view_ink_query(layer_view, one.matrix, one.position, pixels,
                                                  print_ink, &print);
            dip_ink_visit_triangle(&query, corners);
        } else {
            print_ink(&print, pixels);
        }
    }
}

/* Gives the render target its cells, if it has none yet. */
static bool add_cells(const Printer *printer)
{
    Plan *plan = printer->plan;
    RenderTarget *render_target = printer->render_target;
    Rect grid = region_cells(rect_of_size(render_target->size));
    if (!ARRAY_EXTEND(printer->renderer, plan->cells,
                      render_target->first_cell + (size_t)rect_area(grid)))
        return false;
    render_target->cell_count = plan->cells.count - render_target->first_cell;
    return true;
}

static void print_range(const Printer *printer, const LayerView *layer_view,
                        const DisplayList *display_list, Range ops, uint32_t within, uint64_t salt);

/* A composed picture is laid out by its content's bounds, so all of it depends on those. */
/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than DIP_MAX_GROUP_DEPTH. */
static void print_group(const Printer *printer, const LayerView *layer_view,
                        const DisplayList *display_list, const DrawOp *op, uint64_t hash)
{
    const DisplayGroup *group = draw_op_group(display_list, op);
    GroupForm form = dip_display_group_form(display_list, group);
    LayerView view;
    if (!dip_display_group_enter(display_list, op, layer_view, &view))
        return;
    Rect pixels = form.style->mask ? view.clip : dip_group_pixels(&view, &form);
    const int32_t numbers[] = {form.margin, form.is_composed, form.reads_anywhere};
    uint64_t whole =
        hash_bytes(hash_bytes(hash, &form.content, sizeof form.content), numbers, sizeof numbers);
    if (form.is_composed || style_is_unbounded(form.style))
        print_pixels(printer, layer_view, pixels, whole);
    if (dip_view_loosen(&view, &form))
        print_range(printer, &view, display_list, (Range){group->op + 1, group->end}, op->opens,
                    hash);
}

/* Hashes the draw ops that lie directly in one group, or in none, into their cells from last to
 * first. `salt` stands for their place in the drawing order. */
/* NOLINTNEXTLINE(misc-no-recursion): see above. */
static void print_range(const Printer *printer, const LayerView *layer_view,
                        const DisplayList *display_list, Range ops, uint32_t within, uint64_t salt)
{
    for (size_t i = ops.end; i-- > ops.first;) {
        const DrawOp *op = &display_list->ops.items[i];
        if (op->within != within)
            continue;
        printer->renderer->visits.hashed += 1 + op->image.vertex_count / 3;
        Rect pixels = op->opens ? layer_view->clip
                                : dip_draw_op_pixels(printer->renderer->resources, display_list, op,
                                                     layer_view);
        if (rect_is_empty(pixels))
            continue;
        uint64_t hash = hash_join(dip_draw_op_hash(display_list, op), salt);
        if (op->opens)
            print_group(printer, layer_view, display_list, op, hash);
        else if (op->image.vertex_count > 0)
            print_triangles(printer, layer_view, display_list, op, pixels, hash);
        else if (pixels.right - pixels.left > CELL_SIZE)
            dip_draw_op_visit_ink(display_list, op, layer_view, pixels, print_ink,
                                  &(InkPrint){printer, layer_view, hash});
        else
            print_pixels(printer, layer_view, pixels, hash);
    }
}

static bool print_draw_ops(const Printer *printer, const LayerView *layer_view,
                           const DisplayList *display_list, size_t first, size_t end, uint64_t salt)
{
    if (!add_cells(printer))
        return false;
    print_range(printer, layer_view, display_list, (Range){first, end}, 0, salt);
    return true;
}

static bool print_layer(const Printer *printer, const LayerView *layer_view,
                        const DisplayList *display_list)
{
    return print_draw_ops(printer, layer_view, display_list, 0, display_list->ops.count,
                          hash_word(0, layer_view->layer.id));
}

static bool is_current(const Printer *printer, const CachedPrints *cache,
                       const LayerView *layer_view, const DisplayList *display_list)
{
    return cache->smoothings == printer->renderer->resources->smoothings &&
           cache->op_count == display_list->ops.count &&
           size_equal(cache->size, printer->render_target->size) &&
           cache->layer_view.is_smoothed == layer_view->is_smoothed &&
           dip_layer_views_equal(&cache->layer_view, layer_view);
}

static bool fill_cache(Printer printer, CachedPrints *cache, const LayerView *layer_view,
                       const DisplayList *display_list)
{
    size_t count = printer.render_target->cell_count;
    if (!ARRAY_RESERVE(printer.renderer, cache->cells, count))
        return false;
    for (size_t i = 0; i < count; i++)
        cache->cells.items[i] = (CellPrint){.factor = 1};
    cache->op_count = display_list->ops.count;
    cache->smoothings = printer.renderer->resources->smoothings;
    cache->size = printer.render_target->size;
    cache->layer_view = *layer_view;
    printer.cached = cache->cells.items;
    return print_layer(&printer, layer_view, display_list);
}

static bool print_long_layer(const Printer *printer, const LayerView *layer_view,
                             DisplayList *display_list)
{
    if (!display_list->prints)
        display_list->prints = dip_allocate(printer->renderer, CACHED_VIEWS, sizeof(CachedPrints));
    if (!display_list->prints || !add_cells(printer))
        return false;
    CachedPrints *cache = &display_list->prints[display_list->print_uses++ % CACHED_VIEWS];
    if (!is_current(printer, cache, layer_view, display_list) &&
        !fill_cache(*printer, cache, layer_view, display_list))
        return false;
    uint64_t *prints = &printer->plan->cells.items[printer->render_target->first_cell];
    for (size_t i = 0; i < printer->render_target->cell_count; i++)
        prints[i] = prints[i] * cache->cells.items[i].factor + cache->cells.items[i].sum;
    return true;
}

static bool print_layers(const Printer *printer, const Pass *pass, Canvases *canvases)
{
    const LayerView *layer_views = pass_layer_views(printer->plan, pass);
    for (size_t i = 0; pass->draws && i < pass->layer_view_count; i++) {
        if (!layer_display_list(canvases, layer_views[i].layer))
            continue;
        DisplayList *display_list = &canvases->layers.items[id_slot(layer_views[i].layer.id)];
        bool is_long = display_list->ops.count + display_list->vertices.count / 3 >= LEAST_CACHED;
        if (!(is_long ? print_long_layer(printer, &layer_views[i], display_list)
                      : print_layer(printer, &layer_views[i], display_list)))
            return false;
    }
    return true;
}

/* A script's draw op gets its place in the order from the views and viewports of the clears and
 * draws that come after it, which `later` hashes. Where those are the same, any other difference in
 * them is damage already. */
static bool print_commands(const Printer *printer, const Pass *pass, uint64_t *later)
{
    const LayerView *pixels = &pass->pixels;
    uint64_t where = hash_bytes(0, &pixels->viewport, sizeof pixels->viewport);
    where = hash_bytes(where, &pixels->anchor, sizeof pixels->anchor);
    where = hash_bytes(where, &pixels->matrix, sizeof pixels->matrix);
    for (size_t i = pass->command_count; i-- > 0;) {
        const Command *command = pass_command(printer->plan, pass, i);
        if (command->kind == COMMAND_DRAW || command_fills(command))
            *later = hash_word(hash_word(hash_join(*later, where), pass->view.id), command->kind);
        else if (command->kind == COMMAND_DRAW_OPS &&
                 !print_draw_ops(printer, &pass->loose, &printer->plan->display_list,
                                 command->first_op, command->op_end, hash_word(*later, where)))
            return false;
    }
    return true;
}

bool dip_plan_fingerprint(dip_renderer *renderer, Plan *plan)
{
    for (size_t i = 0; i < renderer->canvases->layers.count; i++)
        renderer->canvases->layers.items[i].print_uses = 0;
    for (size_t i = 0; i < plan->render_targets.count; i++) {
        Printer printer = {renderer, plan, &plan->render_targets.items[i], NULL};
        printer.render_target->first_cell = plan->cells.count;
        uint64_t later = 0;
        for (const Pass *pass = plan_pass(plan, printer.render_target->last_pass); pass;
             pass = plan_pass(plan, pass->previous)) {
            /* A target may be sampled between two runs, so it matters which has a draw op. */
            if (pass->next != NO_PASS && pass_ends_run(plan, pass))
                later = hash_word(later, NO_PASS);
            if (!print_layers(&printer, pass, renderer->canvases) ||
                !print_commands(&printer, pass, &later))
                return false;
        }
    }
    return true;
}
