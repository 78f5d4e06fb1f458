/* Chooses the level of a tile map's overview. */
#include "core/components/tilemap/overview_level.h"

/* The overview takes over once a cell is this many pixels wide, and the art is at half its size. */
#define LARGEST_CELL 4.0
#define LARGEST_CELL_OF_SMALL_MAP 1.0
#define LARGEST_SCALE 0.5
/* It starts to fade in at this multiple of that zoom. */
#define FADE_START 1.5

enum {
    SMALL_MAP_CELLS = 64 * 64,
    MOST_TEXELS_TO_A_STEP = 8,

    /* Past any of these limits, an overview would take more time or memory than the tiles. */
    MOST_SQUEEZE = 4,       /* How much narrower on the screen a texel is one way than the other. */
    MOST_TILE_TEXELS = 128, /* The width of the tiles' reach, at level 0. */
    MOST_COMPOSED_CELLS = 1 << 18,

    /* A map that wraps has endless cells. Past this many to a page, mip levels shrink the pages
     * instead. */
    MOST_WRAPPED_PAGE_CELLS = 1 << 20
};

dip_point dip_overview_texel(const Grid *grid)
{
    dip_point step = {(double)(grid->x.stagger ? grid->x.stagger : grid->x.per_column) / 2,
                      (double)(grid->y.stagger ? grid->y.stagger : grid->y.per_row) / 2};
    dip_point texel = step;
    while (texel.x * texel.x > 2 * texel.y * texel.y && texel.x * MOST_TEXELS_TO_A_STEP > step.x)
        texel.x /= 2;
    while (texel.y * texel.y > 2 * texel.x * texel.x && texel.y * MOST_TEXELS_TO_A_STEP > step.y)
        texel.y /= 2;
    return texel;
}

/* The cells whose tiles may touch a square of texels, wherever it lies. */
static Rect cells_under(const Tilemap *map, int32_t level, int32_t side)
{
    Box box =
        texels_box((Box){-side / 2.0, -side / 2.0, side / 2.0, side / 2.0}, texel_size(map, level));
    return dip_grid_cells(&map->grid, box_add(box, box_negate(map->reach)));
}

static bool can_be_composed(const Tilemap *map)
{
    return !map->shows_targets &&
           map->reach.right - map->reach.left <= MOST_TILE_TEXELS * map->texel.x &&
           map->reach.bottom - map->reach.top <= MOST_TILE_TEXELS * map->texel.y &&
           rect_area(cells_under(map, 0, COMPOSED_SIDE)) <= MOST_COMPOSED_CELLS;
}

static double wrapped_page_cells(const Tilemap *map, int32_t level)
{
    dip_size cells = rect_size(cells_under(map, level, PAGE_SIDE));
    dip_size extent = rect_size(map->extent);
    return (double)(map->wrap.x ? cells.width : min_int(cells.width, extent.width)) *
           (map->wrap.y ? cells.height : min_int(cells.height, extent.height));
}

/* Returns the coarsest level whose texels are at most a pixel wide. */
static int32_t choose_level(const Tilemap *map, double texel_pixels)
{
    int32_t level = FINEST_LEVEL;
    while (level < COARSEST_LEVEL && ldexp(texel_pixels, level) <= 0.5 &&
           !(tilemap_wraps(map) && wrapped_page_cells(map, level + 1) > MOST_WRAPPED_PAGE_CELLS))
        level++;
    return level;
}

bool dip_overview_choose(const Node *node, const Tilemap *map, const LayerView *layer_view,
                         OverviewLevel *chosen)
{
    Matrix matrix = matrix_multiply(layer_view->matrix, node->matrix);
    dip_point scale = {sqrt(matrix.xx * matrix.xx + matrix.yx * matrix.yx),
                       sqrt(matrix.xy * matrix.xy + matrix.yy * matrix.yy)};
    double zoom = max_real(scale.x, scale.y) / LARGEST_SCALE; /* It is 1 where the fade ends. */
    if (zoom >= FADE_START || rect_is_empty(map->extent))
        return false;

    double cell_area = grid_cell_area(&map->grid);
    double longer = max_real(scale.x * map->texel.x, scale.y * map->texel.y);
    double shorter = min_real(scale.x * map->texel.x, scale.y * map->texel.y);
    bool is_small = !tilemap_wraps(map) && rect_area(map->extent) <= SMALL_MAP_CELLS;
    zoom = max_real(zoom, max_real(sqrt(cell_area * scale.x * scale.y), longer) /
                              (is_small ? LARGEST_CELL_OF_SMALL_MAP : LARGEST_CELL));
    if (zoom >= FADE_START || shorter == 0 || longer > MOST_SQUEEZE * shorter ||
        !can_be_composed(map) || dip_tilemap_is_too_fine(node, map, layer_view))
        return false;
    /* Sorted by y, an overview is cut into level strips, which cannot lie over their tiles. */
    if (layer_view->flags & DIP_LAYER_Y_SORT && (zoom > 1 || node->matrix.yx != 0))
        return false;

    *chosen = (OverviewLevel){.level = choose_level(map, longer),
                              .share = min_real((FADE_START - zoom) / (FADE_START - 1), 1),
                              .is_small = is_small};
    return true;
}
