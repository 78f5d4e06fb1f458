/* The spatial index: a list of dynamic members, and a hashed grid of several levels.
 *
 * A static member is in exactly one cell: the one that holds its top left corner, at the first
 * level whose cells are as large as it is. Each level's cells are four times the last's. */
#include "core/scene/spatial_index.h"

#include "core/base/memory.h"

#include <float.h>
#include <string.h>

enum {
    /* The smallest cells are about two to this power times as wide as a usual member. */
    CELL_OVER_MEMBER = 2,
    /* The grid is rebuilt when its cells are out by more than this many powers of two. */
    CELL_TOLERANCE = 1,
    LEAST_CELL_EXPONENT = -40,
    /* A cell's name keeps this many bits of its column and of its row. Cells that share a name
     * are far apart, and a query that could meet two of them does not use the grid. */
    CELL_NAME_BITS = 14,
    CELL_NAME_SPAN = 1 << CELL_NAME_BITS,
    MEMBERS_PER_BUCKET = 4,
    /* Something that is moved by a slower clock than the frames' should stay dynamic. */
    FRAMES_UNTIL_STATIC = 4,
    IDLE_SHARE = 16
};

static double cell_size(const SpatialIndex *index, int level)
{
    return ldexp(1, index->cell_exponent + 2 * level);
}

static int64_t cell_coordinate(double position, double size)
{
    return (int64_t)floor(clamp_real(position / size, -0x1p61, 0x1p61));
}

/* The size comes from the extent, so that it is the same wherever the member is. */
static float member_size(const Member *member)
{
    return fmaxf(member->extent.right - member->extent.left,
                 member->extent.bottom - member->extent.top);
}

/* Adds a static member to the sums that size the cells, or with a `sign` of -1 takes it out. */
static void count_size(SpatialIndex *index, const Member *member, int32_t sign)
{
    float size = member_size(member);
    index->static_count += (uint32_t)sign;
    index->exponent_sum += (int64_t)sign * ilogbf(fminf(size, FLT_MAX));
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

/* Appends at the end, so that members changed in the order of their creation need no sorting. */
static void append_dynamic(SpatialIndex *index, Member *member)
{
    link_at(index->dynamic ? index->dynamic_end : &index->dynamic, member);
    index->dynamic_end = &member->next;
    index->dynamic_count++;
    member->state = MEMBER_DYNAMIC;
}

void dip_index_remove(SpatialIndex *index, Member *member)
{
    if (member->state == MEMBER_UNLISTED)
        return;
    *member->link = member->next;
    if (member->next)
        member->next->link = member->link;
    if (member->state == MEMBER_DYNAMIC) {
        if (!member->next)
            index->dynamic_end = member->link;
        index->changed_count -= member_has_changed(index, member);
        index->dynamic_count--;
    } else if (member->state == MEMBER_STATIC && member_size(member) > 0) {
        count_size(index, member, -1);
        uint32_t level = cell_level(member->cell);
        if (--index->levels[level].count == 0)
            index->levels[level].reach = 0;
    }
    member->state = MEMBER_UNLISTED;
}

static void put_in_grid(SpatialIndex *index, Member *member)
{
    Box bounds = member_bounds(member);
    double size = max_real(bounds.right - bounds.left, bounds.bottom - bounds.top);
    int level = 0;
    double cell = cell_size(index, 0);
    for (; level < GRID_LEVELS - 1 && size > cell; level++)
        cell *= 4;
    member->cell =
        cell_name(level, cell_coordinate(bounds.left, cell), cell_coordinate(bounds.top, cell));
    link_at(bucket_of(index, member->cell), member);
    index->levels[level].count++;
    index->levels[level].reach = max_real(index->levels[level].reach, size);
}

/* Takes every static member out of the grid, and gives them as a list through `next`. */
static Member *empty_grid(SpatialIndex *index, Member *list)
{
    for (uint32_t i = 0; i < index->bucket_count; i++) {
        for (Member *member = index->buckets[i], *next = NULL; member; member = next) {
            next = member->next;
            member->next = list;
            list = member;
        }
        index->buckets[i] = NULL;
    }
    memset(index->levels, 0, sizeof index->levels);
    return list;
}

static void fill_grid(SpatialIndex *index, Member *list)
{
    for (Member *next = NULL; list; list = next) {
        next = list->next;
        put_in_grid(index, list);
    }
}

/* Fits the cells to the members' usual size, and returns whether they had to change. */
static bool fit_cells(SpatialIndex *index)
{
    double usual = (double)index->exponent_sum / index->static_count + CELL_OVER_MEMBER;
    usual = max_real(usual, LEAST_CELL_EXPONENT);
    if (fabs(usual - index->cell_exponent) <= CELL_TOLERANCE)
        return false;
    index->cell_exponent = floor_int(usual + 0.5);
    return true;
}

static void grow_grid(const dip_renderer *renderer, SpatialIndex *index)
{
    uint32_t count = index->bucket_count * 2 + 16;
    Member **buckets = dip_reallocate(renderer, NULL, count * sizeof(Member *));
    if (!buckets)
        return;
    Member *members = empty_grid(index, NULL);
    dip_free(renderer, index->buckets);
    index->buckets = memset(buckets, 0, count * sizeof(Member *));
    index->bucket_count = count;
    fill_grid(index, members);
}

void dip_index_show(const dip_renderer *renderer, SpatialIndex *index, Member *member)
{
    dip_index_remove(index, member);
    if (index->dynamic_count + index->static_count >= index->bucket_count * MEMBERS_PER_BUCKET)
        grow_grid(renderer, index);
    append_dynamic(index, member);
    index_mark_changed(index, member);
}

void dip_index_hide(SpatialIndex *index, Member *member)
{
    dip_index_remove(index, member);
    link_at(&index->hidden, member);
    member->state = MEMBER_HIDDEN;
}

void dip_index_make_dynamic(SpatialIndex *index, Member *member)
{
    dip_index_remove(index, member);
    append_dynamic(index, member);
}

static void make_idle_static(SpatialIndex *index)
{
    Member *idle = NULL;
    for (Member *member = index->dynamic, *next = NULL; member; member = next) {
        next = member->next;
        if (index->frame - member->changed_frame < FRAMES_UNTIL_STATIC)
            continue;
        dip_index_remove(index, member);
        member->state = MEMBER_STATIC;
        if (member_size(member) > 0) {
            count_size(index, member, 1);
            member->next = idle;
            idle = member;
        } else {
            link_at(&index->hidden, member);
        }
    }
    if (idle)
        fill_grid(index, fit_cells(index) ? empty_grid(index, idle) : idle);
}

void dip_index_end_frame(SpatialIndex *index)
{
    /* Finding a few idle members among many would cost more than leaving them dynamic. */
    if (index->buckets &&
        index->dynamic_count - index->changed_count > index->dynamic_count / IDLE_SHARE)
        make_idle_static(index);
    index->changed_count = 0;
    index->frame++;
}

void dip_index_drain(SpatialIndex *index, void (*remove)(dip_renderer *renderer, Member *member),
                     dip_renderer *renderer)
{
    while (index->dynamic)
        remove(renderer, index->dynamic);
    while (index->hidden)
        remove(renderer, index->hidden);
    for (uint32_t i = 0; i < index->bucket_count; i++) {
        while (index->buckets[i])
            remove(renderer, index->buckets[i]);
    }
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
    uint64_t visits = 0;
    for (; member; member = member->next) {
        if ((member->cell & mask) != name)
            continue;
        visits++;
        if (area_touches(query->area, member_bounds(member)) &&
            !query->visit(query->context, member))
            break;
    }
    if (query->area->visits)
        query->area->visits->members += visits;
    return !member;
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

static bool query_cell(const Query *query, int level, double size, int64_t column, int64_t row)
{
    uint32_t name = cell_name(level, column, row);
    const Member *first = *bucket_of(query->index, name);
    if (!first)
        return true;
    double span = size + query->index->levels[level].reach;
    Box reach = box_translate((Box){0, 0, span, span}, (double)column * size, (double)row * size);
    return !area_touches(query->area, reach) || query_list(query, first, UINT32_MAX, name);
}

static bool query_level(const Query *query, int level)
{
    Box bounds = query->area->bounds;
    double reach = query->index->levels[level].reach;
    double size = cell_size(query->index, level);
    int64_t left = cell_coordinate(bounds.left - reach, size);
    int64_t top = cell_coordinate(bounds.top - reach, size);
    int64_t columns = cell_coordinate(bounds.right, size) - left + 1;
    int64_t rows = cell_coordinate(bounds.bottom, size) - top + 1;
    if (columns > CELL_NAME_SPAN || rows > CELL_NAME_SPAN ||
        columns * rows > query->index->bucket_count + query->index->static_count)
        return query_whole_level(query, level);

    for (int64_t row = top; row < top + rows; row++) {
        for (int64_t column = left; column < left + columns; column++) {
            if (!query_cell(query, level, size, column, row))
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
