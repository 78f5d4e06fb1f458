/* Small scenes, comparisons and an allocator that the tests of presentation share. */
#ifndef DIP_TESTS_PRESENT_PROPS_H
#define DIP_TESTS_PRESENT_PROPS_H

#include "core/base/geometry.h"
#include "core/base/memory.h"
#include "support/rig.h"

#define RED OPAQUE(255, 0, 0)
#define GREEN OPAQUE(0, 255, 0)
#define BLUE OPAQUE(0, 0, 255)
#define BLACK OPAQUE(0, 0, 0)

/* These are macros so that a failure names the test's own line. */
#define ASSERT_SIZE(size, expected_width, expected_height)                                         \
    do {                                                                                           \
        ck_assert_int_eq((size).width, expected_width);                                            \
        ck_assert_int_eq((size).height, expected_height);                                          \
    } while (0)

#define ASSERT_RECT(rect, expected_x, expected_y, expected_width, expected_height)                 \
    do {                                                                                           \
        ck_assert_int_eq((rect).x, expected_x);                                                    \
        ck_assert_int_eq((rect).y, expected_y);                                                    \
        ASSERT_SIZE(rect, expected_width, expected_height);                                        \
    } while (0)

#define ASSERT_POINT(point, expected_x, expected_y)                                                \
    do {                                                                                           \
        dip_point found_point = (point);                                                           \
        ck_assert_double_eq_tol(found_point.x, expected_x, 1e-9);                                  \
        ck_assert_double_eq_tol(found_point.y, expected_y, 1e-9);                                  \
    } while (0)

/* An opaque colour for each position. Neighbours differ, and red is odd, so no colour with an even
 * red is ever mistaken for it. */
Pixel noise_at(int32_t x, int32_t y);
Picture noise_picture(dip_size size);

/* Sprites that show a picture, or noise_at(), from the origin on. */
dip_sprite add_picture(dip_renderer *renderer, const Picture *picture);
dip_sprite add_noise(dip_renderer *renderer, dip_size size);
dip_sprite add_box(dip_renderer *renderer, dip_rect area, Pixel color);

void move_sprite(dip_renderer *renderer, dip_sprite sprite, double x, double y);
void configure(dip_renderer *renderer, const char *key, const char *value);

/* Paints at a time of the test's choosing, and returns whether that rendered a scene frame. */
bool paint_at(dip_renderer *renderer, double seconds);

/* Whether the last paint reported that it wrote a pixel of the destination. */
bool is_damaged(const dip_renderer *renderer, int32_t x, int32_t y);
/* Whether it reported the whole destination as one rectangle. */
bool all_is_damaged(const dip_renderer *renderer);

void picture_fill(Picture *picture, dip_rect area, Pixel color);

/* Which requests a rationed allocator refuses. Zeroed, it refuses none. */
typedef struct Ration {
    size_t largest;    /* The largest request that is granted, in bytes. */
    int32_t countdown; /* The request that brings it to zero is refused. */
} Ration;

dip_allocator rationed_allocator(Ration *ration);

#endif
