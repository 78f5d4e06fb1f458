/* The spatial index against brute force. */
#include "core/scene/spatial_index.h"
#include "support/random.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

enum {
    MEMBERS = 600,
    FRAMES = 400,
    QUERIES_A_FRAME = 12
};

#define FAR (128.0 * 16384)

typedef struct Index {
    dip_renderer *renderer;
    Random random;
    SpatialIndex set;
    Member members[MEMBERS];
    bool present[MEMBERS];
    int32_t visits[MEMBERS];
} Index;

/* Crowds that lie far apart, often with a coordinate exactly on a cell's edge. */
static double any_coordinate(Random *random)
{
    static const double crowds[] = {0, 0, 0, FAR, -FAR, 1e9, -9e11};
    double crowd = crowds[random_int(random, 0, 6)];
    if (one_in(random, 3))
        return crowd + 128 * random_int(random, -6, 6);
    return crowd + random_real(random, -800, 800);
}

static double any_length(Random *random)
{
    if (one_in(random, 4))
        return 128 * random_int(random, 0, 4);
    int32_t exponent = random_int(random, 0, one_in(random, 12) ? 42 : 9);
    return ldexp(random_real(random, 0, 1), exponent);
}

static Box any_box(Random *random, double left, double top)
{
    double width = any_length(random);
    return (Box){left, top, left + width, top + any_length(random)};
}

static void place(Random *random, Member *member)
{
    member->position.x = any_coordinate(random);
    member->position.y = any_coordinate(random);
    double corner = one_in(random, 2) ? 0 : -any_length(random);
    member_set_extent(member, any_box(random, corner, corner));
}

static void edit(Index *index, int32_t which)
{
    Member *member = &index->members[which];
    if (!index->present[which]) {
        place(&index->random, member);
        dip_index_show(&index->set, member);
        index->present[which] = true;
    } else if (one_in(&index->random, 3)) {
        dip_index_remove(&index->set, member);
        index->present[which] = false;
    } else {
        if (!member_has_changed(&index->set, member))
            index_mark_changed(&index->set, member);
        place(&index->random, member);
    }
}

static bool count_visit(void *context, const Member *member)
{
    Index *index = context;
    index->visits[member - index->members]++;
    return true;
}

/* Returns how many members it found. */
static int32_t check_query(Index *index)
{
    double left = any_coordinate(&index->random);
    Box area = any_box(&index->random, left, any_coordinate(&index->random));
    memset(index->visits, 0, sizeof index->visits);
    if (!dip_index_query(&index->set, &(Area){.bounds = area}, count_visit, index))
        ck_abort_msg("the query ended early");

    int32_t found = 0;
    for (int32_t i = 0; i < MEMBERS; i++) {
        Box bounds = member_bounds(&index->members[i]);
        bool apart = bounds.right < area.left || bounds.left > area.right ||
                     bounds.bottom < area.top || bounds.top > area.bottom;
        /* A static member with no size can show nothing, and is left out. */
        bool is_left_out = index->members[i].state == MEMBER_STATIC &&
                           index->members[i].extent.left == index->members[i].extent.right &&
                           index->members[i].extent.top == index->members[i].extent.bottom;
        int32_t expected = index->present[i] && !apart && !is_left_out;
        if (index->visits[i] != expected)
            ck_abort_msg("member %d was visited %d times, not %d", i, index->visits[i], expected);
        found += expected;
    }
    return found;
}

static int32_t count_static(const Index *index)
{
    int32_t count = 0;
    for (int32_t i = 0; i < MEMBERS; i++)
        count += index->members[i].state == MEMBER_STATIC;
    return count;
}

static void check_tree_bounds(const Index *index)
{
    Box expected = NO_BOX;
    for (const Member *member = index->members; member < index->members + MEMBERS; member++) {
        if (member->state == MEMBER_STATIC && member_has_size(member))
            expected = box_union(expected, member_bounds(member));
    }
    Box found = dip_tree_bounds(&index->set.still);
    ck_assert(box_holds(found, expected) && box_holds(expected, found));
}

static void *refuse(void *memory, size_t size, void *user)
{
    (void)memory, (void)size, (void)user;
    return NULL;
}

/* The second run has no memory for a tree. */
START_TEST(a_query_visits_once_each_member_that_touches_it_and_no_other)
{
    dip_renderer owner = {.allocator.reallocate = _i ? refuse : NULL};
    Index index = {.renderer = &owner, .random = {test_seed(41)}};
    int32_t found = 0;
    int32_t most_static = 0;
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        int32_t edits = random_int(&index.random, 0, one_in(&index.random, 30) ? 3 * MEMBERS : 20);
        while (edits-- > 0)
            edit(&index, random_int(&index.random, 0, MEMBERS - 1));
        for (int32_t i = 0; i < QUERIES_A_FRAME; i++)
            found += check_query(&index);
        check_tree_bounds(&index);
        dip_index_end_frame(&owner, &index.set);
        most_static = max_int(most_static, count_static(&index));
    }
    ck_assert_int_gt(found, FRAMES * QUERIES_A_FRAME);
    ck_assert(_i || most_static > MEMBERS / 2);
    dip_index_free(&owner, &index.set);
}
END_TEST

static bool stop_at_once(void *context, const Member *member)
{
    return !count_visit(context, member);
}

START_TEST(idle_members_become_static_and_a_visitor_can_end_a_query_before_and_after)
{
    dip_renderer owner = {0};
    Index index = {.renderer = &owner, .random = {test_seed(42)}};
    for (int32_t i = 0; i < MEMBERS; i++)
        edit(&index, i);
    Area everywhere = {.bounds = {-1e13, -1e13, 1e13, 1e13}};
    for (int32_t frame = 0; frame < 10; frame++) {
        ck_assert(!dip_index_query(&index.set, &everywhere, stop_at_once, &index));
        dip_index_end_frame(&owner, &index.set);
    }
    int32_t visits = 0;
    for (int32_t i = 0; i < MEMBERS; i++)
        visits += index.visits[i];
    ck_assert_int_eq(visits, 10);
    ck_assert_int_eq(count_static(&index), MEMBERS);
    dip_index_free(&owner, &index.set);
}
END_TEST

typedef enum Layout {
    TINY_AND_SPARSE,
    MIXED_SIZES,
    CLUSTERS_AND_OUTLIERS,
    LONG_ROWS,
    PILED_UP,
    LAYOUTS
} Layout;

/* In each layout, few members lie within 2,000 of the origin. */
static Box lay_out(Random *random, Layout layout, int32_t number)
{
    dip_point place = {random_real(random, -5e4, 5e4), 0};
    place.y = random_real(random, -5e4, 5e4);
    dip_point size = {1, 1};
    if (layout == MIXED_SIZES) {
        size.x = size.y = ldexp(1, random_int(random, -12, 9));
    } else if (layout == CLUSTERS_AND_OUTLIERS) {
        double spread = number % 50 == 0 ? 1e3 : number % 2 ? 1 : 1e-3;
        place = (dip_point){3000 + place.x * spread, place.y * spread};
        size = (dip_point){1e-2, 1e-2};
    } else if (layout == LONG_ROWS) {
        place = (dip_point){0, number * 20};
        size = (dip_point){1e5, 16};
    } else if (layout == PILED_UP && number % 2) {
        place = (dip_point){2001, 0};
    }
    return (Box){place.x, place.y, place.x + size.x, place.y + size.y};
}

static bool count_found(void *context, const Member *member)
{
    (void)member;
    ++*(uint64_t *)context;
    return true;
}

START_TEST(a_query_costs_what_it_finds_in_any_layout_and_unit)
{
    enum {
        COUNT = 40000
    };
    double unit = (const double[]){1, 1e-5, 1e4}[_i / LAYOUTS];
    dip_renderer owner = {0};
    Random random = {test_seed(43)};
    SpatialIndex index = {0};
    Member *members = calloc(COUNT, sizeof *members);
    for (int32_t i = 0; i < COUNT; i++) {
        Box box = lay_out(&random, (Layout)(_i % LAYOUTS), i);
        members[i].position = (dip_point){box.left * unit, box.top * unit};
        member_set_extent(
            &members[i], (Box){0, 0, (box.right - box.left) * unit, (box.bottom - box.top) * unit});
        dip_index_show(&index, &members[i]);
    }
    for (int32_t frame = 0; frame < 5; frame++)
        dip_index_end_frame(&owner, &index);

    Visits visits = {0};
    uint64_t found = 0;
    Area area = {.bounds = {0, 0, 1920 * unit, 1080 * unit}, .visits = &visits};
    dip_index_query(&index, &area, count_found, &found);
    ck_assert_uint_lt(found, 100);
    ck_assert_uint_le(visits.members + visits.tree_nodes, 300);
    dip_index_free(&owner, &index);
    free(members);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_query_costs_what_it_finds_in_any_layout_and_unit, 0, 3 * LAYOUTS);
    tcase_add_loop_test(tests, a_query_visits_once_each_member_that_touches_it_and_no_other, 0, 2);
    tcase_add_test(tests,
                   idle_members_become_static_and_a_visitor_can_end_a_query_before_and_after);
}
