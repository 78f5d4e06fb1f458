/* Finds the casters that a light reaches, and traces their shadows.
 *
 * An edge's shadow is the edge drawn out, away from the light, to beyond its rim. Neighbouring
 * edges that face the same way make one polygon. All polygons wind alike, so the non-zero rule
 * unites them, in whatever order the index gives their casters. */
#include "core/components/light/light.h"

#include "core/base/hash.h"

/* A chord between points this far out, and up to a right angle apart, clears the light's square. */
#define FAR_SIDE 2.1
/* The members of a layer that repeats lie within three periods, so no further copy has one near. */
#define FARTHEST_COPY 3

typedef struct CasterWalk {
    Placement to_light; /* From the coordinates that the members lie in to the unit space. */
    Box unit_box;       /* The light's bounds in its unit space. */
    uint64_t *hash;     /* One of these two is set. */
    Tracer *tracer;
} CasterWalk;

/* A caster's polygon as a light sees it. */
typedef struct SeenCaster {
    const Caster *caster;
    Placement to_light;
} SeenCaster;

/* The index may go once past the end. */
static dip_point seen_point(const SeenCaster *seen, size_t index)
{
    return placement_apply(seen->to_light,
                           seen->caster->points.items[index % seen->caster->points.count]);
}

static double turn_between(dip_point a, dip_point b)
{
    return a.x * b.y - a.y * b.x;
}

/* Returns the sign of turn_between() for the edges that cast: zero for either, or NAN for none. */
static double casting_side(const SeenCaster *seen)
{
    double area = 0;
    bool holds_light = false;
    for (size_t i = 0; !seen->caster->is_open && i < seen->caster->points.count; i++) {
        dip_point a = seen_point(seen, i);
        dip_point b = seen_point(seen, i + 1);
        area += turn_between(a, b);
        holds_light ^= (a.y > 0) != (b.y > 0) && (turn_between(a, b) > 0) == (b.y > 0);
    }
    return holds_light ? NAN : seen->caster->is_lit ? area : -area;
}

/* Returns which way round the light an edge goes, or zero if it casts nothing within reach. */
static int edge_turn(const SeenCaster *seen, size_t index, double side)
{
    dip_point a = seen_point(seen, index);
    dip_point b = seen_point(seen, index + 1);
    double turn = turn_between(a, b);
    bool is_beyond = min_real(a.x, b.x) > 1 || max_real(a.x, b.x) < -1 || min_real(a.y, b.y) > 1 ||
                     max_real(a.y, b.y) < -1;
    return is_beyond || turn * side < 0 ? 0 : (turn > 0) - (turn < 0);
}

static dip_point unit_toward(dip_point point)
{
    double length = point_length(point);
    return length > 0 ? point_scale(point, 1 / length) : point;
}

/* Adds the shadow of the edges between two points, which go clockwise round the light from `first`.
 */
static void add_shadow(Tracer *tracer, const SeenCaster *seen, size_t first, size_t last)
{
    size_t count = last > first ? last - first : first - last;
    double reach = FAR_SIDE;
    for (size_t i = 0; i <= count; i++) {
        dip_point corner = seen_point(seen, last > first ? first + i : first - i);
        reach = max_real(reach, FAR_SIDE * point_length(corner));
        outline_add(tracer, corner);
    }
    dip_point before = {0, 0};
    for (size_t i = 0; i <= count; i++) {
        dip_point ray = unit_toward(seen_point(seen, last > first ? last - i : last + i));
        /* The bisector of two rays is square to the chord between them, however wide their angle.
         */
        if (i > 0 && before.x * ray.x + before.y * ray.y < 0)
            outline_add(
                tracer,
                point_scale(unit_toward((dip_point){before.y - ray.y, ray.x - before.x}), reach));
        outline_add(tracer, point_scale(ray, reach));
        before = ray;
    }
    dip_outline_close_contour(tracer);
}

static void trace_caster(Tracer *tracer, const SeenCaster *seen)
{
    double side = casting_side(seen);
    size_t edge_count = isnan(side) ? 0 : seen->caster->points.count - seen->caster->is_open;
    for (size_t first = 0, end = 0; first < edge_count; first = end) {
        int turn = edge_turn(seen, first, side);
        for (end = first + 1; end < edge_count && edge_turn(seen, end, side) == turn;)
            end++;
        if (turn != 0)
            add_shadow(tracer, seen, turn > 0 ? first : end, turn > 0 ? end : first);
    }
}

static bool visit_member(void *context, const Member *member);

static void walk_index(CasterWalk walk, const SpatialIndex *index)
{
    if (index_is_empty(index) || !isnormal(matrix_determinant(walk.to_light.matrix)))
        return;
    Box box = box_translate(walk.unit_box, -walk.to_light.offset.x, -walk.to_light.offset.y);
    dip_index_query(index,
                    &(Area){.bounds = matrix_apply_box(matrix_invert(walk.to_light.matrix), box)},
                    visit_member, &walk);
}

static bool visit_member(void *context, const Member *member)
{
    const Group *group = member_as_group(member);
    if (group ? !(group->holds >> MEMBERS_CASTERS & 1) : member->kind != MEMBERS_CASTERS)
        return true;
    const Node *node = (const Node *)member;
    CasterWalk walk = *(const CasterWalk *)context;
    walk.to_light = placement_nest(walk.to_light, node_placement(node));
    if (group)
        walk_index(walk, &group->members);
    else if (walk.tracer)
        trace_caster(walk.tracer, &(SeenCaster){node->content, walk.to_light});
    else
        *walk.hash +=
            hash_bytes(((const Caster *)node->content)->hash, &walk.to_light, sizeof walk.to_light);
    return true;
}

static void walk_casters(const Scene *scene, const Node *node, CasterWalk walk)
{
    const Light *light = node->content;
    const Layer *layer = member_layer(scene, &node->member);
    if (!light->form.casts_shadows)
        return;
    Placement parent = dip_group_placement(scene, member_parent(scene, &node->member));
    Matrix matrix = matrix_multiply(matrix_multiply(parent.matrix, node->matrix),
                                    (Matrix){light->form.radius, 0, 0, light->form.radius});
    if (!isnormal(matrix_determinant(matrix)))
        return;
    walk.unit_box = light->unit_box;
    walk.to_light.matrix = matrix_invert(matrix);
    dip_point place = placement_apply(parent, node->member.position);
    int32_t columns = layer->repeat.x > 0 ? FARTHEST_COPY : 0;
    int32_t rows = layer->repeat.y > 0 ? FARTHEST_COPY : 0;
    for (int32_t row = -rows; row <= rows; row++) {
        for (int32_t column = -columns; column <= columns; column++) {
            dip_point origin = {column * layer->repeat.x - place.x,
                                row * layer->repeat.y - place.y};
            walk.to_light.offset = matrix_apply(walk.to_light.matrix, origin);
            walk_index(walk, &layer->members[MEMBERS_CASTERS]);
            if (layer->holds >> MEMBERS_CASTERS & 1)
                walk_index(walk, &layer->members[MEMBERS_GROUPS]);
        }
    }
}

uint64_t dip_shadows_hash(const Scene *scene, const Node *light)
{
    uint64_t hash = 0;
    walk_casters(scene, light, (CasterWalk){.hash = &hash});
    return hash;
}

Coverage dip_shadows_trace(const Scene *scene, const Node *light, Tracer *tracer)
{
    dip_outline_begin(tracer);
    walk_casters(scene, light, (CasterWalk){.tracer = tracer});
    return dip_outline_end(tracer, DIP_FILL_NON_ZERO);
}
