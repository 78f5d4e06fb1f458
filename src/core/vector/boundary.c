/* Finds the boundary of a list of triangles, with three radix sorts: of the corners by position, of
 * the sides by their ends, and of the sides that are left by island. */
#include "core/vector/boundary.h"

#include "core/base/hash.h"
#include "core/vector/tracer.h"

enum {
    MOST_CANDIDATES = 8 /* Of the edges that leave one point, only so many are compared. */
};

#define UNLINKED UINT32_MAX
/* Two edges that double back with a smaller sine than this are the sides of a crack. */
#define CRACK_SINE 1e-4

/* Corners with the same position share a *point*. */
typedef struct BoundaryFinder {
    const dip_vertex *vertices;
    size_t corner_count;
    SortItem *items;
    uint32_t *points;     /* By corner: its point. */
    uint32_t *parents;    /* By point: a union-find forest of the islands. */
    uint32_t *islands;    /* By root point: its island's index plus one. */
    uint32_t *first_exit; /* By point: the first edge that leaves it and may still be unlinked. */
    Boundary *boundary;
} BoundaryFinder;

/* The corners at the ends of a side, in clockwise order. */
typedef struct SideEnds {
    uint32_t from, to;
} SideEnds;

static dip_point corner_position(const BoundaryFinder *finder, size_t corner)
{
    return (dip_point){finder->vertices[corner].position.x, finder->vertices[corner].position.y};
}

static uint32_t item_corner(const BoundaryFinder *finder, const SortItem *item)
{
    return (uint32_t)((const dip_vertex *)item->data - finder->vertices);
}

/* Returns twice the area of a corner's triangle, which is positive if that is clockwise. */
static double signed_area(const BoundaryFinder *finder, size_t corner)
{
    size_t first = corner - corner % 3;
    dip_point origin = corner_position(finder, first);
    return point_cross(point_subtract(corner_position(finder, first + 1), origin),
                       point_subtract(corner_position(finder, first + 2), origin));
}

static SideEnds side_ends(const BoundaryFinder *finder, uint32_t corner)
{
    uint32_t next = corner % 3 == 2 ? corner - 2 : corner + 1;
    return signed_area(finder, corner) > 0 ? (SideEnds){corner, next} : (SideEnds){next, corner};
}

/* Numbers the points row by row, which keeps loops that are near each other together. */
static void weld_corners(const BoundaryFinder *finder)
{
    for (size_t i = 0; i < finder->corner_count; i++) {
        /* Adding zero turns a negative zero into a positive one. */
        const float position[] = {finder->vertices[i].position.x + 0.0F,
                                  finder->vertices[i].position.y + 0.0F};
        uint32_t bits[2];
        memcpy(bits, position, sizeof bits);
        finder->items[i] = (SortItem){(uint64_t)bits[1] << 32 | bits[0], &finder->vertices[i]};
    }
    const SortItem *sorted = dip_radix_sort(finder->items, finder->corner_count);
    uint32_t point = 0;
    for (size_t i = 0; i < finder->corner_count; i++) {
        point += i > 0 && sorted[i].key != sorted[i - 1].key;
        finder->points[item_corner(finder, &sorted[i])] = point;
        finder->parents[point] = point;
        finder->islands[point] = 0;
    }
}

static uint32_t find_root(const BoundaryFinder *finder, size_t corner)
{
    uint32_t *parents = finder->parents;
    uint32_t point = finder->points[corner];
    while (parents[point] != point)
        point = parents[point] = parents[parents[point]];
    return point;
}

static bool find_islands(dip_renderer *renderer, const BoundaryFinder *finder)
{
    Boundary *boundary = finder->boundary;
    for (size_t i = 0; i < finder->corner_count; i += 3) {
        for (size_t k = 1; k < 3 && signed_area(finder, i) != 0; k++) {
            uint32_t root = find_root(finder, i);
            finder->parents[find_root(finder, i + k)] = root;
        }
    }
    for (size_t i = 0; i < finder->corner_count; i += 3) {
        if (signed_area(finder, i) == 0)
            continue;
        uint32_t *number = &finder->islands[find_root(finder, i)];
        if (*number == 0) {
            Island *added = ARRAY_PUSH(renderer, boundary->islands);
            if (!added)
                return false;
            *added = (Island){.box = NO_BOX, .is_rectilinear = true};
            *number = (uint32_t)boundary->islands.count;
        }
        boundary->triangles.items[i / 3].island = *number;
    }
    return true;
}

/* Lists the sides. A key is the two points, the lower first, and then a bit for the direction. */
static size_t list_sides(const BoundaryFinder *finder)
{
    size_t count = 0;
    for (uint32_t corner = 0; corner < finder->corner_count; corner++) {
        if (!finder->boundary->triangles.items[corner / 3].island)
            continue;
        SideEnds ends = side_ends(finder, corner);
        uint64_t from = finder->points[ends.from];
        uint64_t to = finder->points[ends.to];
        finder->items[count++] = (SortItem){
            from < to ? from << 32 | to << 1 : to << 32 | from << 1 | 1, &finder->vertices[corner]};
    }
    return count;
}

/* Sides that run opposite ways between the same points cancel. This lists the rest, keyed by their
 * island and their first point, and returns how many. */
static size_t cancel_sides(const BoundaryFinder *finder, size_t count)
{
    const SortItem *sides = dip_radix_sort(finder->items, count);
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t backward = 0;
        for (; end < count && sides[end].key >> 1 == sides[first].key >> 1; end++)
            backward += sides[end].key & 1;
        size_t forward = end - first - backward;
        size_t excess = forward > backward ? forward - backward : backward - forward;
        size_t start = forward > backward ? first : end - excess;
        for (size_t i = start; i < start + excess; i++) {
            uint32_t corner = item_corner(finder, &sides[i]);
            uint64_t island = finder->boundary->triangles.items[corner / 3].island - 1;
            finder->boundary->islands.items[island].is_folded |= excess > 1;
            finder->items[kept++] = (SortItem){
                island << 32 | finder->points[side_ends(finder, corner).from], sides[i].data};
        }
    }
    return kept;
}

static void add_edges(const BoundaryFinder *finder, const SortItem *sides, size_t count)
{
    Boundary *boundary = finder->boundary;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t corner = item_corner(finder, &sides[i]);
        SideEnds ends = side_ends(finder, corner);
        dip_vec2 from = finder->vertices[ends.from].position;
        dip_vec2 to = finder->vertices[ends.to].position;
        boundary->edges.items[i] = (BoundaryEdge){
            .start = from, .previous = UNLINKED, .corner = corner, .starts_loop = true};
        boundary->triangles.items[corner / 3].edges[corner % 3] = i + 1;
        if (i == 0 || sides[i].key != sides[i - 1].key)
            finder->first_exit[finder->points[ends.from]] = i;

        Island *island = &boundary->islands.items[sides[i].key >> 32];
        island->first_edge = island->end_edge == 0 ? i : island->first_edge;
        island->end_edge = i + 1;
        island->box = box_take_in(island->box, from);
        island->is_rectilinear &= from.x == to.x || from.y == to.y;
    }
    boundary->edges.count = count;
}

static dip_point side_direction(const BoundaryFinder *finder, uint32_t corner)
{
    SideEnds ends = side_ends(finder, corner);
    dip_point run =
        point_subtract(corner_position(finder, ends.to), corner_position(finder, ends.from));
    return point_scale(run, 1 / point_length(run));
}

/* Returns a number from -2 to 2 that rises with the clockwise turn from one side to the next. */
static double turn_between(const BoundaryFinder *finder, uint32_t corner, uint32_t next_corner)
{
    dip_point before = side_direction(finder, corner);
    dip_point after = side_direction(finder, next_corner);
    double cosine = point_dot(before, after);
    double least_sine = cosine < 0 && corner / 3 != next_corner / 3 ? CRACK_SINE : 0;
    return point_cross(before, after) > least_sine ? 1 - cosine : cosine - 1;
}

/* As many edges leave a point as arrive there, so one is always left to link to. Taking the most
 * anticlockwise keeps the loop along one gap between triangles. */
static void link_edge(const BoundaryFinder *finder, const SortItem *sides, uint32_t index)
{
    BoundaryEdge *edges = finder->boundary->edges.items;
    uint32_t *first =
        &finder->first_exit[finder->points[side_ends(finder, edges[index].corner).to]];
    while (edges[*first].previous != UNLINKED)
        ++*first;
    double least_turn = INFINITY;
    for (uint32_t i = *first; i < *first + MOST_CANDIDATES && i < finder->boundary->edges.count &&
                              sides[i].key == sides[*first].key;
         i++) {
        double turn = turn_between(finder, edges[index].corner, edges[i].corner);
        if (edges[i].previous == UNLINKED && turn < least_turn) {
            least_turn = turn;
            edges[index].next = i;
        }
    }
    edges[edges[index].next].previous = index;
    edges[edges[index].next].starts_concave = least_turn < 0;
}

/* Leaves one edge of each loop marked as its start, and hashes the island. */
static void mark_loops(BoundaryEdge *edges, Island *island)
{
    for (uint32_t first = island->first_edge; first < island->end_edge; first++) {
        BoundaryEdge *edge = &edges[first];
        for (uint32_t i = edge->next; edge->starts_loop && i != first; i = edges[i].next)
            edges[i].starts_loop = false;
        island->hash = hash_word(hash_bytes(island->hash, &edge->start, sizeof edge->start),
                                 edge->next - island->first_edge);
    }
}

bool dip_boundary_find(dip_renderer *renderer, BoundaryScratch *scratch, const dip_vertex *vertices,
                       size_t vertex_count, Boundary *boundary)
{
    boundary->triangles.count = boundary->edges.count = boundary->islands.count = 0;
    if (vertex_count == 0)
        return true;
    if (!ARRAY_RESERVE(renderer, scratch->items, 2 * vertex_count) ||
        !ARRAY_RESERVE(renderer, scratch->numbers, 4 * vertex_count) ||
        !ARRAY_EXTEND(renderer, boundary->triangles, vertex_count / 3))
        return false;
    uint32_t *numbers = scratch->numbers.items;
    BoundaryFinder finder = {.vertices = vertices,
                             .corner_count = vertex_count,
                             .items = scratch->items.items,
                             .points = numbers,
                             .parents = numbers + vertex_count,
                             .islands = numbers + 2 * vertex_count,
                             .first_exit = numbers + 3 * vertex_count,
                             .boundary = boundary};
    weld_corners(&finder);
    if (!find_islands(renderer, &finder))
        return false;
    size_t count = cancel_sides(&finder, list_sides(&finder));
    if (!ARRAY_RESERVE(renderer, boundary->edges, count))
        return false;
    const SortItem *sides = dip_radix_sort(finder.items, count);
    add_edges(&finder, sides, count);
    for (uint32_t i = 0; i < count; i++)
        link_edge(&finder, sides, i);
    for (size_t i = 0; i < boundary->islands.count; i++)
        mark_loops(boundary->edges.items, &boundary->islands.items[i]);
    return true;
}

void dip_boundary_free(const dip_renderer *renderer, Boundary *boundary)
{
    dip_free(renderer, boundary->triangles.items);
    dip_free(renderer, boundary->edges.items);
    dip_free(renderer, boundary->islands.items);
    *boundary = (Boundary){0};
}

Coverage dip_trace_island(Tracer *tracer, const Boundary *boundary, const Island *island)
{
    const BoundaryEdge *edges = boundary->edges.items;
    dip_outline_begin(tracer);
    for (uint32_t first = island->first_edge; first < island->end_edge; first++) {
        if (!edges[first].starts_loop)
            continue;
        const BoundaryEdge *edge = &edges[first];
        do {
            outline_add(tracer, (dip_point){edge->start.x, edge->start.y});
            edge = &edges[edge->next];
        } while (!edge->starts_loop);
        dip_outline_close_contour(tracer);
    }
    /* Two edges lie along a fold, and would count its pixels' areas twice. */
    if (island->is_folded)
        dip_outline_remove_overlaps(tracer);
    return dip_outline_end(tracer, DIP_FILL_NON_ZERO);
}
