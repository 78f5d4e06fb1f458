/* Checks a grid's description, and converts between cells and the map's units. */
#include "core/components/tilemap/grid.h"

#include "core/base/check.h"

static bool is_staggered(const dip_grid *desc)
{
    return desc->shape == DIP_GRID_STAGGERED || desc->shape == DIP_GRID_HEXAGONAL;
}

static int32_t hex_side(const dip_grid *desc)
{
    return desc->shape == DIP_GRID_HEXAGONAL ? desc->hex_side : 0;
}

static bool check_grid(dip_renderer *renderer, const char *caller, const dip_grid *desc)
{
    if (!CHECK_DESC(renderer, caller, "the grid", desc) ||
        !dip_check_enum(renderer, caller, "the grid's shape", desc->shape, DIP_GRID_OBLIQUE) ||
        !dip_check_enum(renderer, caller, "the grid's order", desc->order, DIP_TILES_LEFT_UP) ||
        !dip_check_size(renderer, caller, "a cell", desc->cell, is_staggered(desc) ? 2 : 1) ||
        !dip_check_range(renderer, caller, "the hexagons' side", hex_side(desc), 0, DIP_MAX_SIZE) ||
        !dip_check_pair(renderer, caller, "the skew", desc->skew_x, desc->skew_y, DIP_MAX_SIZE))
        return false;
    if (desc->shape != DIP_GRID_OBLIQUE ||
        desc->skew_x * desc->skew_y != desc->cell.width * desc->cell.height)
        return true;
    dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: a skew of (%d, %d) flattens the grid to a line",
             caller, desc->skew_x, desc->skew_y);
    return false;
}

/* Odd sizes lose a unit, as in Tiled, so that every other row is shifted by exactly half. */
static void stagger(Grid *grid)
{
    const dip_grid *desc = &grid->desc;
    int32_t side = hex_side(desc);
    int32_t slant = ((desc->stagger_columns ? desc->cell.width : desc->cell.height) - side) / 2;
    int32_t across = (desc->stagger_columns ? desc->cell.height : desc->cell.width) & ~1;
    if (desc->stagger_columns) {
        grid->cell = (dip_size){2 * slant + side, across};
        grid->x = (GridAxis){.per_column = 2 * (slant + side)};
        grid->y = (GridAxis){.first = 2 * across, .per_row = 2 * across, .stagger = across};
    } else {
        grid->cell = (dip_size){across, 2 * slant + side};
        grid->x = (GridAxis){.per_column = 2 * across, .stagger = across};
        grid->y = (GridAxis){.first = 2 * grid->cell.height, .per_row = 2 * (slant + side)};
    }
}

bool dip_grid_make(dip_renderer *renderer, const char *caller, const dip_grid *desc, Grid *grid)
{
    if (!check_grid(renderer, caller, desc))
        return false;
    *grid = (Grid){.desc = *desc, .cell = desc->cell};
    int64_t width = desc->cell.width;
    int64_t height = desc->cell.height;
    if (is_staggered(desc)) {
        stagger(grid);
    } else if (desc->shape == DIP_GRID_ISOMETRIC) {
        grid->x = (GridAxis){.first = 1 - width, .per_column = width, .per_row = -width};
        grid->y = (GridAxis){.first = 2 * height + 1, .per_column = height, .per_row = height};
    } else {
        int64_t sheared = desc->shape == DIP_GRID_OBLIQUE ? 2 : 0;
        grid->x = (GridAxis){.first = sheared * desc->skew_x,
                             .per_column = 2 * width,
                             .per_row = sheared * desc->skew_x};
        grid->y = (GridAxis){
            .first = 2 * height, .per_column = sheared * desc->skew_y, .per_row = 2 * height};
    }
    return true;
}

/* Returns the matrix that takes cells to units. */
Matrix dip_grid_steps(const Grid *grid)
{
    return (Matrix){(double)grid->x.per_column / 2, (double)grid->x.per_row / 2,
                    (double)grid->y.per_column / 2, (double)grid->y.per_row / 2};
}

/* Returns how far a base can lie from where dip_grid_steps() puts its cell. */
static Box base_offsets(const Grid *grid)
{
    double rounding = grid->desc.shape == DIP_GRID_ISOMETRIC ? 0.5 : 0;
    return (Box){(double)grid->x.first / 2 - rounding, (double)grid->y.first / 2 - rounding,
                 (double)(grid->x.first + grid->x.stagger) / 2,
                 (double)(grid->y.first + grid->y.stagger) / 2};
}

Box dip_grid_bases(const Grid *grid, Rect cells)
{
    Box box = {cells.left, cells.top, cells.right - 1, cells.bottom - 1};
    return box_add(matrix_apply_box(dip_grid_steps(grid), box), base_offsets(grid));
}

Box dip_grid_outline(const Grid *grid, Rect cells)
{
    if (!is_staggered(&grid->desc))
        return matrix_apply_box(dip_grid_steps(grid), box_of_rect(cells));
    Box box =
        box_add(dip_grid_bases(grid, cells), (Box){0, -grid->cell.height, grid->cell.width, 0});
    dip_size count = rect_size(cells);
    if ((grid->desc.stagger_columns ? count.width : count.height) > 1)
        return box;
    /* A single row needs no room for one that is shifted from it. */
    return box_add(box, (Box){0, 0, (double)-grid->x.stagger / 2, (double)-grid->y.stagger / 2});
}

Rect dip_grid_cells(const Grid *grid, Box bases)
{
    Box box = matrix_apply_box(matrix_invert(dip_grid_steps(grid)),
                               box_add(bases, box_negate(base_offsets(grid))));
    box = box_clamp(box_grow(box, 0.001), rect_grow((Rect){0}, DIP_MAX_CELL + 1));
    Rect cells = {ceil_int(box.left), ceil_int(box.top), floor_int(box.right) + 1,
                  floor_int(box.bottom) + 1};
    return rect_intersect(cells, ALL_CELLS);
}

uint64_t dip_grid_order(const Grid *grid, dip_cell cell, Rect within)
{
    const dip_grid *desc = &grid->desc;
    uint32_t column = (uint32_t)(cell.x - within.left);
    uint32_t row = (uint32_t)(cell.y - within.top);
    if (desc->shape == DIP_GRID_ISOMETRIC) {
        row += column;
    } else if (is_staggered(desc)) {
        row = desc->stagger_columns ? 2 * row + grid_is_shifted(grid, cell.x, cell.y) : row;
    } else {
        column = desc->order >= DIP_TILES_LEFT_DOWN ? ~column : column;
        row = desc->order % 2 ? ~row : row;
    }
    return (uint64_t)row << 32 | column;
}

static bool walk_diagonals(Rect cells, LineVisitor visit, void *context)
{
    dip_size size = rect_size(cells);
    for (int32_t diagonal = 0; diagonal < size.width + size.height - 1; diagonal++) {
        int32_t row = min_int(diagonal, size.height - 1);
        int32_t column = diagonal - row;
        if (!visit(context, (dip_cell){cells.left + column, cells.top + row}, (dip_cell){1, -1},
                   min_int(size.width - column, row + 1)))
            return false;
    }
    return true;
}

/* A row's columns that are shifted down come after its others. */
static bool walk_staggered_row(const Grid *grid, Rect cells, int32_t y, LineVisitor visit,
                               void *context)
{
    int32_t skipped = grid_is_shifted(grid, cells.left, y);
    for (int32_t i = 0; i < 2; i++) {
        int32_t x = cells.left + (skipped ^ i);
        if (!visit(context, (dip_cell){x, y}, (dip_cell){2, 0}, (cells.right - x + 1) / 2))
            return false;
    }
    return true;
}

bool dip_grid_walk_in_order(const Grid *grid, Rect cells, LineVisitor visit, void *context)
{
    const dip_grid *desc = &grid->desc;
    if (desc->shape == DIP_GRID_ISOMETRIC)
        return walk_diagonals(cells, visit, context);
    dip_tile_order order = is_staggered(desc) ? DIP_TILES_RIGHT_DOWN : desc->order;
    bool leftwards = order >= DIP_TILES_LEFT_DOWN;
    dip_size size = rect_size(cells);
    for (int32_t row = 0; row < size.height; row++) {
        dip_cell first = {leftwards ? cells.right - 1 : cells.left,
                          order % 2 ? cells.bottom - 1 - row : cells.top + row};
        if (!(is_staggered(desc) && desc->stagger_columns
                  ? walk_staggered_row(grid, cells, first.y, visit, context)
                  : visit(context, first, (dip_cell){leftwards ? -1 : 1, 0}, size.width)))
            return false;
    }
    return true;
}

dip_point dip_grid_centre(const Grid *grid, dip_cell cell)
{
    if (!is_staggered(&grid->desc))
        return matrix_apply(dip_grid_steps(grid), (dip_point){cell.x + 0.5, cell.y + 0.5});
    Base base = grid_base(grid, cell.x, cell.y);
    return (dip_point){(double)base.x + grid->cell.width / 2.0,
                       (double)base.y - grid->cell.height / 2.0};
}

/* Finds the cell at a point on a grid of staggered rows. `cell` is a cell's bounds, and `advance`
 * is the distance from row to row. */
static dip_point find_staggered(dip_point point, dip_size cell, double advance, bool even)
{
    double row = floor(point.y / advance);
    double shift = (fmod(row, 2) != 0) != even ? 0.5 : 0;
    double across = point.x / cell.width - shift;
    /* Above the cell's slanting edges are the points of the row before. */
    double slant = cell.height - advance;
    if (point.y - row * advance < slant * fabs(2 * (across - floor(across)) - 1))
        return (dip_point){floor(point.x / cell.width - (0.5 - shift)), row - 1};
    return (dip_point){floor(across), row};
}

dip_point dip_grid_cell_at(const Grid *grid, dip_point point)
{
    Matrix steps = dip_grid_steps(grid);
    if (!is_staggered(&grid->desc)) {
        /* Dividing last keeps a point on an edge exactly there. */
        double area = matrix_determinant(steps);
        return (dip_point){floor((point.x * steps.yy - point.y * steps.xy) / area),
                           floor((point.y * steps.xx - point.x * steps.yx) / area)};
    }
    if (!grid->desc.stagger_columns)
        return find_staggered(point, grid->cell, steps.yy, grid->desc.stagger_even);
    dip_point turned = find_staggered((dip_point){point.y, point.x},
                                      (dip_size){grid->cell.height, grid->cell.width}, steps.xx,
                                      grid->desc.stagger_even);
    return (dip_point){turned.y, turned.x};
}
