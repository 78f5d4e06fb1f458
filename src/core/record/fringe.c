/* Makes the strip of triangles that lies outside an edge of a mesh's boundary.
 *
 * A strip shares its inner corners with the mesh and its outer ones with the strips on either side,
 * so each pixel centre near the boundary belongs to one triangle. It carries the edge's own colours
 * and texture coordinates outward, and so shows nothing that the mesh does not. */
#include "core/record/smooth_edges.h"

#include "core/vector/path.h"

/* Texture coordinates move this share of the way to the triangle's centre. An edge that lies
 * between two texels then takes the inner one. */
#define TEXEL_NUDGE (1.0 / 4096)

/* A boundary edge on the surface. */
typedef struct PlacedEdge {
    dip_point direction, outward;
    double length;
} PlacedEdge;

/* Where the strips of two edges end, from the point at which the edges meet. */
typedef struct FringeJoin {
    dip_point before, after;
} FringeJoin;

static PlacedEdge place_edge(const PlacedBoundary *placed, const BoundaryEdge *edge)
{
    dip_point run = matrix_apply(placed->matrix, boundary_run(placed->boundary, edge));
    double length = max_real(point_length(run), 1e-100);
    dip_point direction = point_scale(run, 1 / length);
    double side = matrix_determinant(placed->matrix) > 0 ? 1 : -1;
    return (PlacedEdge){direction, {direction.y * side, -direction.x * side}, length};
}

/* Joins the strips at an edge's start: with a miter, or with a square cap if the corner is sharp.
 */
static FringeJoin join_before(const PlacedBoundary *placed, const BoundaryEdge *edge)
{
    const BoundaryEdge *edges = placed->boundary->edges.items;
    PlacedEdge before = place_edge(placed, &edges[edge->previous]);
    PlacedEdge after = place_edge(placed, edge);
    double cosine = clamp_real(point_dot(before.direction, after.direction), -1, 1);
    if (cosine < 0 && !edge->starts_concave)
        return (FringeJoin){
            point_scale(point_add(before.outward, before.direction), FRINGE_WIDTH),
            point_scale(point_subtract(after.outward, after.direction), FRINGE_WIDTH)};

    double half_cosine = sqrt((1 + cosine) / 2);
    double half_sine = sqrt((1 - cosine) / 2);
    dip_point bisector =
        cosine >= 0
            ? point_scale(point_add(before.outward, after.outward), 0.5 / half_cosine)
            : point_scale(point_subtract(after.direction, before.direction), 0.5 / half_sine);
    /* A concave miter lies back along both edges, and must not pass the next one. */
    double room = min_real(before.length / (1 + edges[edge->previous].starts_concave),
                           after.length / (1 + edges[edge->next].starts_concave));
    bool is_cramped = edge->starts_concave && FRINGE_WIDTH * half_sine > room * half_cosine;
    dip_point miter =
        point_scale(bisector, is_cramped ? room / half_sine : FRINGE_WIDTH / half_cosine);
    return (FringeJoin){miter, miter};
}

static dip_point corner_point(const Corner *corner)
{
    return (dip_point){corner->values[CORNER_X], corner->values[CORNER_Y]};
}

/* Returns a corner at `offset` from `near`, with the values of the closest point of the edge. */
static Corner outer_corner(const Corner *near, const Corner *far, dip_point offset)
{
    dip_point run = point_subtract(corner_point(far), corner_point(near));
    double along = clamp_real(point_dot(offset, run) / max_real(point_dot(run, run), 1e-100), 0, 1);
    Corner corner = {{near->values[CORNER_X] + offset.x, near->values[CORNER_Y] + offset.y}};
    for (int i = CORNER_U; i < CORNER_VALUES; i++)
        corner.values[i] = near->values[i] + (far->values[i] - near->values[i]) * along;
    return corner;
}

static Corner inner_corner(const Corner corners[3], int which)
{
    Corner corner = corners[which];
    for (int i = CORNER_U; i <= CORNER_V; i++) {
        double centre = (corners[0].values[i] + corners[1].values[i] + corners[2].values[i]) / 3;
        corner.values[i] += (centre - corner.values[i]) * TEXEL_NUDGE;
    }
    return corner;
}

static void set_corners(Corner triangle[3], const Corner *a, const Corner *b, const Corner *c)
{
    triangle[0] = *a;
    triangle[1] = *b;
    triangle[2] = *c;
}

size_t dip_fringe_make(const PlacedBoundary *placed, const BoundaryEdge *edge,
                       const Corner corners[3], int start, int end,
                       Corner fringe[MOST_FRINGE_TRIANGLES][3])
{
    FringeJoin first = join_before(placed, edge);
    FringeJoin last = join_before(placed, &placed->boundary->edges.items[edge->next]);
    Corner from = inner_corner(corners, start);
    Corner to = inner_corner(corners, end);
    Corner outer_from = outer_corner(&from, &to, first.after);
    Corner outer_to = outer_corner(&to, &from, last.before);

    /* A cramped miter can make the strip concave, and then only one diagonal lies inside it. */
    dip_point diagonal = point_subtract(corner_point(&outer_to), corner_point(&from));
    bool is_inside = point_cross(first.after, diagonal) * matrix_determinant(placed->matrix) > 0;
    set_corners(fringe[0], &from, &to, is_inside ? &outer_to : &outer_from);
    set_corners(fringe[1], is_inside ? &from : &to, &outer_to, &outer_from);
    if (point_equal(first.before, first.after))
        return 2;
    Corner cap = outer_corner(&from, &from, first.before);
    set_corners(fringe[2], &from, &outer_from, &cap);
    return 3;
}
