/* The geometry of a tile map's cells. Every shape of grid is one formula: a step for each column
 * and row, plus a shift for every other one.
 *
 * A cell's *base* is the bottom left of its bounds: the point that its tile stands on. It is always
 * at whole units. */
#ifndef DIP_CORE_COMPONENTS_TILEMAP_GRID_H
#define DIP_CORE_COMPONENTS_TILEMAP_GRID_H

#include "core/base/geometry.h"

#include <diptych/tilemap.h>

#define ALL_CELLS ((Rect){-DIP_MAX_CELL, -DIP_MAX_CELL, DIP_MAX_CELL + 1, DIP_MAX_CELL + 1})

/* How one coordinate of a base follows from its cell. It is in half units, so odd sizes are
 * exact. */
typedef struct GridAxis {
    int64_t first, per_column, per_row;
    int64_t stagger; /* Added in every other row or column. */
} GridAxis;

typedef struct Grid {
    dip_grid desc;
    GridAxis x, y; /* The formulas for a base's x and y. */
    dip_size cell; /* The bounds of a cell's outline, if it is not oblique. */
} Grid;

typedef struct Base {
    int64_t x, y;
} Base;

/* Makes a Grid from a description. Fails with an error if the description is invalid. */
bool dip_grid_make(dip_renderer *renderer, const char *caller, const dip_grid *desc, Grid *grid);

/* Returns a box that holds the bases of a rectangle of cells, which must not be empty. */
Box dip_grid_bases(const Grid *grid, Rect cells);
/* Returns how far that box moves for each column and each row. */
Matrix dip_grid_steps(const Grid *grid);
/* Returns a rectangle that holds every cell whose base is in the box. */
Rect dip_grid_cells(const Grid *grid, Box bases);

/* Returns the bounds of the cells' outlines. */
Box dip_grid_outline(const Grid *grid, Rect cells);

/* Returns a sort key that rises in the order that tiles are drawn. `within` must hold the cell. */
uint64_t dip_grid_order(const Grid *grid, dip_cell cell, Rect within);

/* Returns false to end the walk. It gets `count` cells, each a step from the one before. */
typedef bool (*LineVisitor)(void *context, dip_cell first, dip_cell step, int32_t count);

/* Visits some cells in the order of dip_grid_order(). Returns false if the visitor ended the
 * walk. */
bool dip_grid_walk_in_order(const Grid *grid, Rect cells, LineVisitor visit, void *context);

dip_point dip_grid_centre(const Grid *grid, dip_cell cell);
/* Returns the cell at a point, as whole numbers that may be too large for a dip_cell. */
dip_point dip_grid_cell_at(const Grid *grid, dip_point point);

/* Returns a cell's area, in square units. */
static inline double grid_cell_area(const Grid *grid)
{
    int64_t halves = grid->x.per_column * grid->y.per_row - grid->x.per_row * grid->y.per_column;
    return fabs((double)halves) / 4;
}

static inline bool grid_is_shifted(const Grid *grid, int64_t column, int64_t row)
{
    return ((grid->desc.stagger_columns ? column : row) & 1) != grid->desc.stagger_even;
}

static inline Base grid_base(const Grid *grid, int64_t column, int64_t row)
{
    int64_t shifted = grid_is_shifted(grid, column, row);
    const GridAxis *x = &grid->x;
    const GridAxis *y = &grid->y;
    return (Base){
        (x->first + x->per_column * column + x->per_row * row + x->stagger * shifted) >> 1,
        (y->first + y->per_column * column + y->per_row * row + y->stagger * shifted) >> 1};
}

#endif
