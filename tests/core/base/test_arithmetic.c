/* The library's own trigonometry and colour arithmetic against the C library's. */
#include "core/base/geometry.h"
#include "core/base/pixel.h"
#include "support/random.h"
#include "support/suite.h"

START_TEST(a_direction_is_the_cosine_and_sine_of_any_angle)
{
    Random random = {test_seed(101)};
    for (int i = 0; i < 100000; i++) {
        double degrees = ldexp(random_real(&random, -360, 360), i % 4 ? 0 : i % 1000);
        double radians = remainder(degrees, 360) * acos(-1) / 180;
        dip_point found = dip_direction(degrees);
        if (!(fabs(found.x - cos(radians)) < 2e-15 && fabs(found.y - sin(radians)) < 2e-15))
            ck_abort_msg("%.17g degrees gives (%.17g, %.17g)", degrees, found.x, found.y);
    }
}
END_TEST

START_TEST(quarter_turns_are_exact)
{
    const dip_point axes[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const double whole_turns[] = {0, -1, 5, -1e6, 1e12};
    for (int i = 0; i < 4 * 5; i++) {
        dip_point found = dip_direction(90 * (i % 4) + 360 * whole_turns[i / 4]);
        ck_assert(found.x == axes[i % 4].x && found.y == axes[i % 4].y);
    }
}
END_TEST

START_TEST(premultiplying_rounds_to_nearest_and_a_stored_pixel_survives_the_round_trip)
{
    for (int32_t alpha = 0; alpha < 256; alpha++) {
        for (int32_t level = 0; level < 256; level++) {
            Pixel pixel = pixel_from_color((dip_color){0, (uint8_t)level, 255, (uint8_t)alpha});
            uint32_t green = (uint32_t)lround(level * alpha / 255.0);
            if (pixel != pixel_pack(0, green, (uint32_t)alpha, (uint32_t)alpha) ||
                pixel_from_color(pixel_to_color(pixel)) != pixel)
                ck_abort_msg("level %d at alpha %d is stored as %08x", level, alpha, pixel);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_direction_is_the_cosine_and_sine_of_any_angle);
    tcase_add_test(tests, quarter_turns_are_exact);
    tcase_add_test(tests,
                   premultiplying_rounds_to_nearest_and_a_stored_pixel_survives_the_round_trip);
}
