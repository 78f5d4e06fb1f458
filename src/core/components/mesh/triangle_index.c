/* Builds and queries the spatial index of a mesh's triangles. */
#include "core/components/mesh/triangle_index.h"

#include "core/base/compiler.h"
#include "core/base/radix.h"

struct TriangleIndex {
    size_t count;
    uint32_t *order; /* The triangles' numbers, in order along the curve. */
    /* A bit for each triangle, and a bit for each word of `marks`. Both are clear between
     * queries. */
    uint64_t *marks, *marked_words;
    Box tree[];
};

typedef struct Marking {
    TriangleIndex *index;
    const dip_vertex *vertices;
    const Cull *cull;
} Marking;

static size_t words_for(size_t bits)
{
    return (bits + 63) / 64;
}

/* Puts a zero before each of 16 bits. */
static uint32_t spread_bits(uint32_t bits)
{
    bits = (bits | bits << 8) & 0x00ff00ffU;
    bits = (bits | bits << 4) & 0x0f0f0f0fU;
    bits = (bits | bits << 2) & 0x33333333U;
    return (bits | bits << 1) & 0x55555555U;
}

static dip_point triangle_centre(const dip_vertex *vertices, uint32_t triangle)
{
    Box box = triangle_box(&vertices[3 * (size_t)triangle]);
    return (dip_point){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

/* Gives each triangle its place on a curve through the bounds of their centres. Returns false if
 * the centres are all one point. */
static bool set_keys(const dip_vertex *vertices, const uint32_t *order, size_t count,
                     SortItem *items)
{
    Box bounds = NO_BOX;
    for (size_t i = 0; i < count; i++) {
        dip_point centre = triangle_centre(vertices, order[i]);
        bounds = box_union(bounds, (Box){centre.x, centre.y, centre.x, centre.y});
    }
    double side = max_real(bounds.right - bounds.left, bounds.bottom - bounds.top);
    if (side == 0)
        return false;
    double scale = UINT16_MAX / side;
    for (size_t i = 0; i < count; i++) {
        dip_point centre = triangle_centre(vertices, order[i]);
        items[i] = (SortItem){spread_bits((uint32_t)((centre.x - bounds.left) * scale)) |
                                  spread_bits((uint32_t)((centre.y - bounds.top) * scale)) << 1,
                              &vertices[3 * (size_t)order[i]]};
    }
    return true;
}

/* Triangles that share a cell of the curve are sorted again within their own bounds, so that one
 * distant triangle does not coarsen the rest. `items` has room for twice the count.
 * NOLINTNEXTLINE(misc-no-recursion): each level takes 16 bits of the range of a float. */
static void sort_along_curve(const dip_vertex *vertices, uint32_t *order, size_t count,
                             SortItem *items)
{
    const uint32_t ends_cell = UINT32_C(1) << 31;
    if (!set_keys(vertices, order, count, items))
        return;
    const SortItem *sorted = dip_radix_sort(items, count);
    for (size_t i = 0; i < count; i++) {
        order[i] = (uint32_t)(((const dip_vertex *)sorted[i].data - vertices) / 3);
        order[i] |= i + 1 == count || sorted[i + 1].key != sorted[i].key ? ends_cell : 0;
    }
    for (size_t first = 0, i = 0; i < count; i++) {
        if (!(order[i] & ends_cell))
            continue;
        order[i] &= ~ends_cell;
        if (i + 1 - first > BOX_TREE_LEAF)
            sort_along_curve(vertices, &order[first], i + 1 - first, items);
        first = i + 1;
    }
}

TriangleIndex *dip_triangle_index_create(dip_renderer *renderer, const dip_vertex *vertices,
                                         size_t triangle_count)
{
    size_t boxes = dip_box_tree_size(triangle_count);
    size_t words = words_for(triangle_count);
    size_t size = sizeof(TriangleIndex) + boxes * sizeof(Box) +
                  (words + words_for(words)) * sizeof(uint64_t) + triangle_count * sizeof(uint32_t);
    SortItem *items = dip_reallocate(renderer, NULL, 2 * triangle_count * sizeof *items);
    TriangleIndex *index = items ? dip_reallocate(renderer, NULL, size) : NULL;
    if (index) {
        memset(index, 0, size);
        index->count = triangle_count;
        index->marks = (void *)&index->tree[boxes];
        index->marked_words = &index->marks[words];
        index->order = (void *)&index->marked_words[words_for(words)];
        for (size_t i = 0; i < triangle_count; i++)
            index->order[i] = (uint32_t)i;
        sort_along_curve(vertices, index->order, triangle_count, items);
        for (size_t i = 0; i < triangle_count; i++)
            box_tree_add(index->tree, i, triangle_box(&vertices[3 * (size_t)index->order[i]]));
        dip_box_tree_build(index->tree, triangle_count);
        renderer->visits.primitives += triangle_count;
    }
    dip_free(renderer, items);
    return index;
}

static void mark_triangles(void *context, size_t first, size_t end, Overlap overlap)
{
    const Marking *marking = context;
    TriangleIndex *index = marking->index;
    for (size_t i = first; i < end; i++) {
        size_t triangle = index->order[i];
        if (overlap == OVERLAP_PART &&
            !cull_touches(marking->cull, triangle_box(&marking->vertices[3 * triangle]))) {
            marking->cull->visits->primitives++;
            continue;
        }
        index->marks[triangle / 64] |= UINT64_C(1) << triangle % 64;
        index->marked_words[triangle / 64 / 64] |= UINT64_C(1) << triangle / 64 % 64;
    }
}

/* Clears the lowest bit that is set, and returns its number. */
static size_t take_bit(uint64_t *word)
{
    size_t bit = (size_t)lowest_bit(*word);
    *word &= *word - 1;
    return bit;
}

void dip_triangle_index_query(TriangleIndex *index, const dip_vertex *vertices, const Cull *cull,
                              TriangleVisitor visit, void *context)
{
    dip_box_tree_query(index->tree, index->count, cull, mark_triangles,
                       &(Marking){index, vertices, cull});
    for (size_t group = 0; group < words_for(words_for(index->count)); group++) {
        while (index->marked_words[group]) {
            size_t word = group * 64 + take_bit(&index->marked_words[group]);
            while (index->marks[word])
                visit(context, word * 64 + take_bit(&index->marks[word]));
        }
    }
}
