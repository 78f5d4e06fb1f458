/* The members of a layer: a dynamic list, and a hashed grid of several levels.
 *
 * A static member is in exactly one cell: the one that holds its top left corner, at the first
 * level whose cells are as large as it is. */
#include "core/scene/spatial_index.h"

#include "core/base/memory.h"

#include <string.h>

enum {
    SMALLEST_CELL = 128, /* In world units. Each level's cells are four times the last's. */
    /* A cell's name keeps this many bits of its column and of its row. Cells that share a name
     * are far apart, and a query that could meet two of them does not use the grid. */
    CELL_NAME_BITS = 14,
    CELL_NAME_SPAN = 1 << CELL_NAME_BITS,
    MEMBERS_PER_BUCKET = 4,
    /* Something that is moved by a slower clock than the frames' should stay dynamic. */
    FRAMES_UNTIL_STATIC = 4,
    IDLE_SHARE = 16
};

static double cell_size(int level)
{
    return (double)((uint64_t)SMALLEST_CELL << 2 * level);
}

static int64_t cell_coordinate(double position, int level)
{
    return (int64_t)floor(position / cell_size(level));
}

static uint32_t cell_name(int level, int64_t column, int64_t row)
{
    return (uint32_t)level << 2 * CELL_NAME_BITS |
           (uint32_t)row % CELL_NAME_SPAN << CELL_NAME_BITS | (uint32_t)column % CELL_NAME_SPAN;
}

static uint32_t cell_level(uint32_t name)
{
    return name >> 2 * CELL_NAME_BITS;
}

static Member **bucket_of(const SpatialIndex *index, uint32_t name)
{
    uint64_t hash = name * 0x9e3779b97f4a7c15U >> 32;
    return &index->buckets[hash * index->bucket_count >> 32];
}

static void link_at(Member **link, Member *member)
{
    member->next = *link;
    member->link = link;
    if (member->next)
        member->next->link = &member->next;
    *link = member;
}

/* At the end, so that members changed in the order of their creation need no sorting. */
static void append_dynamic(SpatialIndex *index, Member *member)
{
    link_at(index->dynamic ? index->dynamic_end : &index->dynamic, member);
    index->dynamic_end = &member->next;
    index->dynamic_count++;
    member->state = MEMBER_DYNAMIC;
}

static void unlink_member(SpatialIndex *index, Member *member)
{
    *member->link = member->next;
    if (member->next)
        member->next->link = member->link;
    if (member->state == MEMBER_DYNAMIC) {
        if (!member->next)
            index->dynamic_end = member->link;
        index->dynamic_count--;
    } else {
        index->static_count--;
        uint32_t level = cell_level(member->cell);
        if (--index->levels[level].count == 0)
            index->levels[level].reach = 0;
    }
    member->state = MEMBER_ABSENT;
}

static void make_static(SpatialIndex *index, Member *member)
{
    Box bounds = member_bounds(member);
    double size = max_real(bounds.right - bounds.left, bounds.bottom - bounds.top);
    int level = 0;
    while (level < GRID_LEVELS - 1 && size > cell_size(level))
        level++;

    unlink_member(index, member);
    member->cell =
        cell_name(level, cell_coordinate(bounds.left, level), cell_coordinate(bounds.top, level));
    member->state = MEMBER_STATIC;
    link_at(bucket_of(index, member->cell), member);
    index->static_count++;
    index->levels[level].count++;
    index->levels[level].reach = max_real(index->levels[level].reach, size);
}

static void grow_grid(const dip_renderer *renderer, SpatialIndex *index)
{
    uint32_t count = index->bucket_count * 2 + 16;
    Member **buckets = dip_reallocate(renderer, NULL, count * sizeof(Member *));
    if (!buckets)
        return;
    Member **old_buckets = index->buckets;
    uint32_t old_count = index->bucket_count;
    index->buckets = memset(buckets, 0, count * sizeof(Member *));
    index->bucket_count = count;
    for (uint32_t i = 0; i < old_count; i++) {
        for (Member *member = old_buckets[i], *next = NULL; member; member = next) {
            next = member->next;
            link_at(bucket_of(index, member->cell), member);
        }
    }
    dip_free(renderer, old_buckets);
}

void dip_index_add(const dip_renderer *renderer, SpatialIndex *index, Member *member)
{
    if (index->dynamic_count + index->static_count >= index->bucket_count * MEMBERS_PER_BUCKET)
        grow_grid(renderer, index);
    append_dynamic(index, member);
    member->changed_frame = index->frame;
    index->changed_count++;
}

void dip_index_remove(SpatialIndex *index, Member *member, DamageSink *sink)
{
    if (member->state == MEMBER_ABSENT)
        return;
    member_will_change(index, member, sink);
    index->changed_count--;
    unlink_member(index, member);
}

void dip_index_make_dynamic(SpatialIndex *index, Member *member)
{
    unlink_member(index, member);
    append_dynamic(index, member);
}

void dip_index_end_frame(SpatialIndex *index, DamageSink *sink)
{
    /* Finding a few idle members among many would cost more than leaving them dynamic. */
    bool some_idle =
        index->dynamic_count - index->changed_count > index->dynamic_count / IDLE_SHARE;
    for (Member *member = index->dynamic, *next = NULL; member && (some_idle || sink->listening);
         member = next) {
        next = member->next;
        uint32_t idle_frames = index->frame - member->changed_frame;
        if (idle_frames == 0)
            damage_layer(sink, member->layer, member_bounds(member), member->margin);
        else if (idle_frames >= FRAMES_UNTIL_STATIC && index->buckets)
            make_static(index, member);
    }
    index->changed_count = 0;
    index->frame++;
}

typedef struct Query {
    const SpatialIndex *index;
    const Area *area;
    MemberVisitor visit;
    void *context;
} Query;

/* Offers the members of a list whose cell's name has `name` in the bits of `mask`. */
static bool query_list(const Query *query, const Member *member, uint32_t mask, uint32_t name)
{
    for (; member; member = member->next) {
        if ((member->cell & mask) == name && area_touches(query->area, member_bounds(member)) &&
            !query->visit(query->context, member))
            return false;
    }
    return true;
}

static bool query_whole_level(const Query *query, int level)
{
    uint32_t level_bits = cell_name(GRID_LEVELS - 1, 0, 0);
    for (uint32_t i = 0; i < query->index->bucket_count; i++) {
        if (!query_list(query, query->index->buckets[i], level_bits, cell_name(level, 0, 0)))
            return false;
    }
    return true;
}

static bool query_cell(const Query *query, int level, int64_t column, int64_t row)
{
    uint32_t name = cell_name(level, column, row);
    const Member *first = *bucket_of(query->index, name);
    if (!first)
        return true;
    double size = cell_size(level);
    double span = size + query->index->levels[level].reach;
    Box reach = box_translate((Box){0, 0, span, span}, (double)column * size, (double)row * size);
    return !area_touches(query->area, reach) || query_list(query, first, UINT32_MAX, name);
}

static bool query_level(const Query *query, int level)
{
    Box bounds = query->area->bounds;
    double reach = query->index->levels[level].reach;
    int64_t left = cell_coordinate(bounds.left - reach, level);
    int64_t top = cell_coordinate(bounds.top - reach, level);
    int64_t columns = cell_coordinate(bounds.right, level) - left + 1;
    int64_t rows = cell_coordinate(bounds.bottom, level) - top + 1;
    if (columns > CELL_NAME_SPAN || rows > CELL_NAME_SPAN ||
        columns * rows > query->index->bucket_count + query->index->static_count)
        return query_whole_level(query, level);

    for (int64_t row = top; row < top + rows; row++) {
        for (int64_t column = left; column < left + columns; column++) {
            if (!query_cell(query, level, column, row))
                return false;
        }
    }
    return true;
}

bool dip_index_query(const SpatialIndex *index, const Area *area, MemberVisitor visit,
                     void *context)
{
    Query query = {index, area, visit, context};
    for (int level = 0; level < GRID_LEVELS && index->static_count > 0; level++) {
        if (index->levels[level].count > 0 && !query_level(&query, level))
            return false;
    }
    return query_list(&query, index->dynamic, 0, 0);
}

void dip_index_free(const dip_renderer *renderer, SpatialIndex *index)
{
    dip_free(renderer, index->buckets);
}
