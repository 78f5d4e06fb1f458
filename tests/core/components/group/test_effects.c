/* Each effect against its formula in doubles, on a white rectangle over black. */
#include "groups.h"

#include <diptych/shader.h>
#include <stdio.h>

enum {
    SIDE = 192
};

static const Rect block = {70, 75, 125, 110};

/* Shows the block through a camera of this zoom, in a group that is placed so that it fills
 * `block`. */
static Picture render_with(dip_backend backend, const dip_effect *effects, size_t count,
                           int32_t zoom)
{
    dip_renderer *renderer = rig_open(backend, SIDE, SIDE);
    ASSERT_OK(renderer, dip_view_set_camera(renderer, dip_default_view(renderer),
                                            &(dip_camera){.zoom = zoom}));
    dip_node group = add_group(renderer, (dip_node_desc){0},
                               (dip_group_desc){.effects = effects, .effect_count = count});
    dip_size size = rect_size(block);
    add_block(
        renderer, group,
        (dip_rect){block.left / zoom, block.top / zoom, size.width / zoom, size.height / zoom},
        PIXEL_WHITE);
    Picture picture = rig_render(renderer);
    dip_renderer_destroy(renderer);
    return picture;
}

static double blurred_span(double x, double from, double to, double sigma)
{
    return (erf((to - x) / (sigma * sqrt(2))) - erf((from - x) / (sigma * sqrt(2)))) / 2;
}

static double blurred_block(int32_t x, int32_t y, double sigma, dip_vec2 offset)
{
    return blurred_span(x + 0.5 - offset.x, block.left, block.right, sigma) *
           blurred_span(y + 0.5 - offset.y, block.top, block.bottom, sigma);
}

static double error_at(const Picture *picture, int32_t x, int32_t y, int channel, double expected)
{
    return fabs(pixel_channel(picture_at(picture, x, y), channel) - 255 * expected);
}

START_TEST(a_blur_is_a_gaussian_at_any_sigma_and_zoom)
{
    static const float sigmas[] = {1.5F, 2.2F, 3, 3.1F, 4.5F, 6, 6.2F, 9, 12.5F, 20, 33, 70};
    double worst = 0;
    for (size_t i = 0; i < COUNT_OF(sigmas); i++) {
        int32_t zoom = i % 2 ? 5 : 1;
        Picture picture =
            render_with(THIS_BACKEND, &(dip_effect){.sigma = sigmas[i] / (float)zoom}, 1, zoom);
        for (int32_t p = 0; p < SIDE * SIDE; p++)
            worst = fmax(worst,
                         error_at(&picture, p % SIDE, p / SIDE, 0,
                                  blurred_block(p % SIDE, p / SIDE, sigmas[i], (dip_vec2){0, 0})));
        picture_free(&picture);
        ck_assert_msg(worst <= 4, "at sigma %g a pixel is %g levels off", (double)sigmas[i], worst);
    }
    printf("largest difference: %.2f levels\n", worst);
}
END_TEST

START_TEST(a_shadow_and_a_glow_lie_beneath_the_picture)
{
    for (int strength = 1; strength <= 2; strength++) {
        dip_effect effect = {strength == 1 ? DIP_EFFECT_SHADOW : DIP_EFFECT_GLOW, .sigma = 5,
                             .color = {0, 255, 0, 255}, .offset = {7.5F, -12}};
        Picture picture = render_with(THIS_BACKEND, &effect, 1, 1);
        double worst = 0;
        for (int32_t p = 0; p < SIDE * SIDE; p++) {
            int32_t x = p % SIDE;
            int32_t y = p / SIDE;
            bool is_inside = rect_holds(block, (dip_point){x, y});
            double shadow = fmin(strength * blurred_block(x, y, 5, effect.offset), 1);
            worst = fmax(worst, error_at(&picture, x, y, 0, is_inside));
            /* A glow is cut off at full strength before it is enlarged, which rounds that bend. */
            if (is_inside || strength == 1 || shadow < 0.7)
                worst = fmax(worst, error_at(&picture, x, y, 1, is_inside ? 1 : shadow));
        }
        ck_assert_double_le(worst, 3 * strength);
        picture_free(&picture);
    }
}
END_TEST

START_TEST(an_outline_is_all_that_lies_within_its_spread)
{
    static const float spreads[] = {0, 0.5F, 2.25F, 7, DIP_MAX_SPREAD_PIXELS};
    for (size_t i = 0; i < COUNT_OF(spreads); i++) {
        Picture picture = render_with(
            THIS_BACKEND,
            &(dip_effect){DIP_EFFECT_OUTLINE, .spread = spreads[i], .color = {0, 255, 0, 255}}, 1,
            1);
        double worst = 0;
        for (int32_t p = 0; p < SIDE * SIDE; p++) {
            int32_t x = p % SIDE;
            int32_t y = p / SIDE;
            double distance = hypot(x - clamp_int(x, block.left, block.right - 1),
                                    y - clamp_int(y, block.top, block.bottom - 1));
            worst = fmax(worst, error_at(&picture, x, y, 1,
                                         clamp_real((i ? spreads[i] : 1) + 1 - distance, 0, 1)));
        }
        ck_assert_double_le(worst, 1.1);
        picture_free(&picture);
    }
}
END_TEST

START_TEST(effects_apply_in_order)
{
    static const float red_to_blue[16] = {[2] = 0.5F, [15] = 1};
    const dip_effect outline = {DIP_EFFECT_OUTLINE, .spread = 4, .color = {255, 0, 0, 255}};
    const dip_effect chain[] = {outline, {DIP_EFFECT_COLOR_MATRIX, .matrix = red_to_blue}, outline};
    Picture picture = render_with(THIS_BACKEND, chain, COUNT_OF(chain), 1);
    ck_assert(is_near(picture_at(&picture, block.left - 4, 90), OPAQUE(0, 0, 128), 1));
    ck_assert(picture_at(&picture, block.left - 8, 90) == RED &&
              picture_at(&picture, block.left - 9, 90) == BLACK);
    picture_free(&picture);
}
END_TEST

static void look_left(const dip_span *span)
{
    for (int32_t i = 0; i < span->count; i++)
        span->colors[i] = dip_texel(&span->image, (int32_t)span->positions[i].x - 20,
                                    (int32_t)span->positions[i].y);
}

START_TEST(a_material_draws_the_picture_with_room_for_its_reach)
{
    static const int32_t reach = 20;
    dip_shader shader = {"vec4 shade(vec4 color, vec2 at) { return dip_texel(dip_image, ivec2(at) "
                         "- ivec2(20, 0)); }",
                         look_left, .reach = &reach};
    dip_renderer *renderer = rig_open(THIS_BACKEND, 64, 64);
    dip_effect effect = {
        DIP_EFFECT_MATERIAL,
        .material = dip_material_create(renderer, &(dip_material_desc){.shader = &shader})};
    dip_node group = add_group(renderer, (dip_node_desc){0},
                               (dip_group_desc){.effects = &effect, .effect_count = 1});
    add_block(renderer, group, (dip_rect){10, 10, 8, 8}, PIXEL_WHITE);
    ASSERT_PAINTS(renderer, 12, 12, BLACK, 0);
    ASSERT_PAINTS(renderer, 37, 12, PIXEL_WHITE, 0);
    ASSERT_OK(renderer, dip_material_set_constant(renderer, effect.material,
                                                  &(dip_constant){"tint", .value = {1, 0, 0, 1}}));
    ASSERT_OK(renderer, dip_material_destroy(renderer, effect.material));
    ASSERT_PAINTS(renderer, 37, 12, RED, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(what_is_out_of_sight_still_casts_its_shadow)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 64, 64);
    dip_effect shadow = {DIP_EFFECT_SHADOW, .color = {255, 0, 0, 255}, .offset = {100, 0}};
    dip_node group = add_group(renderer, (dip_node_desc){0},
                               (dip_group_desc){.effects = &shadow, .effect_count = 1});
    dip_sprite sprite = add_block(renderer, group, (dip_rect){-90, 10, 8, 8}, PIXEL_WHITE);
    add_block(renderer, group, (dip_rect){-9000, 0, 8, 60}, PIXEL_WHITE);
    ASSERT_PAINTS(renderer, 12, 12, RED, 0);
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, (dip_point){-60, 10}));
    ASSERT_PAINTS(renderer, 12, 12, BLACK, 0);
    ASSERT_PAINTS(renderer, 42, 12, RED, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

static void paint_red(const dip_span *span)
{
    for (int32_t i = 0; i < span->count; i++)
        span->colors[i] = (dip_pixel){.r = 255, .a = 255};
}

/* The bar lies along one diagonal, and only a cell at the end of the other is repainted. */
START_TEST(a_materials_corners_are_repainted_under_a_turned_camera)
{
    static const int32_t reach = 0;
    dip_shader shader = {.span = paint_red, .reach = &reach};
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 256, 256);
    dip_camera camera = {.anchor = {0.5F, 0.5F}, .rotation_degrees = 45};
    ASSERT_OK(renderer, dip_view_set_camera(renderer, dip_default_view(renderer), &camera));
    dip_effect effect = {
        DIP_EFFECT_MATERIAL,
        .material = dip_material_create(renderer, &(dip_material_desc){.shader = &shader})};
    dip_node group = add_group(renderer, (dip_node_desc){.z = 1},
                               (dip_group_desc){.effects = &effect, .effect_count = 1});
    add_block(renderer, group, (dip_rect){-200, -2, 400, 4}, BLUE);
    dip_sprite beneath = add_block(renderer, (dip_node){0}, (dip_rect){0, 150, 2, 2}, GREEN);
    for (int32_t i = 0; i < 2; i++) {
        Picture picture = rig_render(renderer);
        ck_assert_uint_eq(picture_count(&picture, RED), (size_t)256 * 256);
        picture_free(&picture);
        ASSERT_OK(renderer, dip_sprite_set_tint(renderer, beneath, (dip_color){9, 9, 9, 255}));
    }
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_blur_is_a_gaussian_at_any_sigma_and_zoom);
    ADD_ON_BOTH_BACKENDS(tests, a_shadow_and_a_glow_lie_beneath_the_picture);
    ADD_ON_BOTH_BACKENDS(tests, an_outline_is_all_that_lies_within_its_spread);
    ADD_ON_BOTH_BACKENDS(tests, effects_apply_in_order);
    ADD_ON_BOTH_BACKENDS(tests, a_material_draws_the_picture_with_room_for_its_reach);
    tcase_add_test(tests, a_materials_corners_are_repainted_under_a_turned_camera);
    ADD_ON_BOTH_BACKENDS(tests, what_is_out_of_sight_still_casts_its_shadow);
}
