/* Opacity, blend modes, clips and masks, for nodes, layers, views and the canvas alike. */
#include "groups.h"

static const dip_node no_parent;
static const float half = 0.5F;

typedef enum Holder {
    HOLDER_NODE,
    HOLDER_LAYER,
    HOLDER_VIEW,
    HOLDER_CANVAS,
    HOLDERS
} Holder;

/* Shows a red square, and a green one over its lower right, in a group over a plain ground. */
static dip_renderer *show_squares(dip_backend backend, Holder holder, dip_group_desc desc,
                                  Pixel ground)
{
    static const dip_rect red = {8, 8, 24, 24};
    static const dip_rect green = {20, 20, 24, 24};
    dip_renderer *renderer = rig_open(backend, 64, 64);
    ASSERT_OK(renderer, dip_set_clear_color(renderer, pixel_to_color(ground)));
    if (holder == HOLDER_CANVAS) {
        ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
        ASSERT_OK(renderer, dip_canvas_begin_group(renderer, &desc));
        ASSERT_OK(renderer,
                  dip_canvas_rect(renderer, box_to_public(box_of_rect(rect_from_public(red))),
                                  pixel_to_color(RED)));
        ASSERT_OK(renderer,
                  dip_canvas_rect(renderer, box_to_public(box_of_rect(rect_from_public(green))),
                                  pixel_to_color(GREEN)));
        ASSERT_OK(renderer, dip_canvas_end_group(renderer));
        return renderer;
    }
    dip_node parent =
        holder == HOLDER_NODE ? add_group(renderer, (dip_node_desc){0}, desc) : no_parent;
    add_block(renderer, parent, red, RED);
    add_block(renderer, parent, green, GREEN);
    if (holder == HOLDER_LAYER)
        ASSERT_OK(renderer, dip_layer_compose(renderer, dip_default_layer(renderer), &desc));
    if (holder == HOLDER_VIEW)
        ASSERT_OK(renderer, dip_view_compose(renderer, dip_default_view(renderer), &desc));
    return renderer;
}

START_TEST(parts_of_a_faded_group_do_not_show_through_each_other)
{
    for (Holder holder = 0; holder < HOLDERS; holder++) {
        dip_renderer *renderer =
            show_squares(THIS_BACKEND, holder, (dip_group_desc){.opacity = &half}, BLACK);
        ASSERT_PAINTS(renderer, 25, 25, OPAQUE(0, 128, 0), 0);
        ASSERT_PAINTS(renderer, 10, 10, OPAQUE(128, 0, 0), 0);
        dip_renderer_destroy(renderer);
    }
}
END_TEST

START_TEST(every_holder_gives_the_same_picture_and_the_same_picks)
{
    dip_shape clip = {DIP_SHAPE_ELLIPSE, .box = {6, 6, 36, 36}};
    dip_effect shadow = {DIP_EFFECT_SHADOW, .sigma = 4, .color = {0, 0, 0, 200}, .offset = {3, 5}};
    dip_group_desc desc = {.clip = &clip,
                           .effects = &shadow,
                           .effect_count = 1,
                           .blend = DIP_BLEND_DIFFERENCE,
                           .opacity = &half};
    Picture first = {0};
    for (Holder holder = 0; holder < HOLDERS; holder++) {
        dip_renderer *renderer = show_squares(THIS_BACKEND, holder, desc, OPAQUE(90, 200, 250));
        Picture picture = rig_render(renderer);
        ck_assert(pick_at(renderer, 30, 30).found && !pick_at(renderer, 41, 41).found);
        dip_renderer_destroy(renderer);
        if (holder == HOLDER_NODE) {
            first = picture;
            continue;
        }
        assert_pictures_match(&picture, &first, 0);
        picture_free(&picture);
    }
    picture_free(&first);
}
END_TEST

START_TEST(a_blend_mode_applies_to_the_composed_picture)
{
    static const struct {
        dip_blend blend;
        Pixel over_both, beside;
    } cases[] = {{DIP_BLEND_ADD, OPAQUE(100, 255, 100), OPAQUE(100, 100, 100)},
                 {DIP_BLEND_MULTIPLY, OPAQUE(0, 100, 0), OPAQUE(100, 100, 100)},
                 {DIP_BLEND_ERASE, 0, OPAQUE(100, 100, 100)},
                 {DIP_BLEND_KEEP_INSIDE, OPAQUE(100, 100, 100), 0},
                 {DIP_BLEND_REPLACE, GREEN, 0},
                 {DIP_BLEND_DIFFERENCE, OPAQUE(100, 155, 100), OPAQUE(100, 100, 100)},
                 {DIP_BLEND_OVERLAY, OPAQUE(0, 200, 0), OPAQUE(100, 100, 100)},
                 {DIP_BLEND_LUMINOSITY, OPAQUE(150, 150, 150), OPAQUE(100, 100, 100)}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        dip_group_desc desc = {.blend = cases[i].blend,
                               .clip = &(dip_shape){.box = {0, 0, 60, 60}}};
        dip_renderer *renderer =
            show_squares(THIS_BACKEND, (Holder)(i % HOLDERS), desc, OPAQUE(100, 100, 100));
        ASSERT_PAINTS(renderer, 25, 25, cases[i].over_both, 1);
        ASSERT_PAINTS(renderer, 55, 2, cases[i].beside, 0);
        ASSERT_PAINTS(renderer, 62, 2, OPAQUE(100, 100, 100), 0);
        dip_renderer_destroy(renderer);
    }
}
END_TEST

START_TEST(clips_nest_turn_with_their_groups_and_are_antialiased)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 64, 64);
    dip_node outer = add_group(
        renderer, (dip_node_desc){.position = {32, 32}, .rotation_degrees = 30},
        (dip_group_desc){.clip = &(dip_shape){DIP_SHAPE_ELLIPSE, .box = {-20, -20, 40, 40}}});
    dip_node inner = add_group(renderer, (dip_node_desc){.parent = outer},
                               (dip_group_desc){.clip = &(dip_shape){.box = {0, -50, 50, 100}}});
    add_block(renderer, inner, (dip_rect){-50, -50, 100, 100}, RED);
    Picture picture = rig_render(renderer);
    double area = 0;
    for (int32_t i = 0; i < 64 * 64; i++)
        area += pixel_channel(picture.pixels[i], 0) / 255.0;
    ck_assert_double_eq_tol(area, 3.14159265 * 20 * 20 / 2, 2);
    ck_assert_uint_gt(
        (size_t)64 * 64 - picture_count(&picture, RED) - picture_count(&picture, BLACK), 100);
    ck_assert(pick_at(renderer, 42, 38).found && !pick_at(renderer, 22, 26).found &&
              !pick_at(renderer, 55, 45).found);
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(no_child_shows_through_another_at_the_edge_of_a_composed_groups_clip)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 64, 64);
    dip_shape disc = {DIP_SHAPE_ELLIPSE, .box = {8, 8, 48, 48}};
    dip_node group =
        add_group(renderer, (dip_node_desc){0}, (dip_group_desc){.clip = &disc, .isolated = true});
    add_block(renderer, group, (dip_rect){0, 0, 64, 64}, GREEN);
    add_block(renderer, group, (dip_rect){0, 0, 64, 64}, RED);
    Picture picture = rig_render(renderer);
    double area = 0;
    for (int32_t i = 0; i < 64 * 64; i++) {
        area += pixel_channel(picture.pixels[i], 0) / 255.0;
        ck_assert_uint_eq(pixel_channel(picture.pixels[i], 1), 0);
    }
    ck_assert_double_eq_tol(area, 3.14159265 * 24 * 24, 2);
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_mask_lets_through_its_alpha_or_its_luminance_or_their_inverse)
{
    /* The mask is half-transparent green, whose luminance is 0.7154 of that. */
    static const uint32_t inside[] = {255, 128, 127, 92, 163};
    static const uint32_t outside[] = {255, 0, 255, 0, 255};
    dip_renderer *renderer = rig_open(THIS_BACKEND, 64, 64);
    dip_node photo = add_group(renderer, (dip_node_desc){0}, (dip_group_desc){0});
    dip_node mask =
        add_group(renderer, (dip_node_desc){.parent = photo, .z = -5}, (dip_group_desc){0});
    add_block(renderer, mask, (dip_rect){10, 10, 10, 10}, 0x80008000U);
    add_block(renderer, photo, (dip_rect){0, 0, 60, 60}, RED);
    for (dip_mask kind = DIP_MASK_NONE; kind <= DIP_MASK_INVERSE_LUMINANCE; kind++) {
        ASSERT_OK(renderer, dip_group_set(renderer, mask, &(dip_group_desc){.mask = kind}));
        ASSERT_PAINTS(renderer, 15, 15, OPAQUE(inside[kind], 0, 0), 1);
        ASSERT_PAINTS(renderer, 50, 50, OPAQUE(outside[kind], 0, 0), 0);
        ck_assert(pick_at(renderer, 15, 15).found &&
                  pick_at(renderer, 50, 50).found == (outside[kind] > 0));
    }
    ASSERT_OK(renderer, dip_node_set_visible(renderer, mask, false));
    ASSERT_PAINTS(renderer, 15, 15, RED, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_backdrop_blurs_what_is_behind_and_only_within_its_clip)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 128, 128);
    dip_sprite wall = add_block(renderer, no_parent, (dip_rect){64, 0, 64, 128}, RED);
    dip_node glass = add_group(
        renderer, (dip_node_desc){0},
        (dip_group_desc){.backdrop_sigma = 6, .clip = &(dip_shape){.box = {0, 0, 128, 64}}});
    add_block(renderer, glass, (dip_rect){60, 0, 8, 8}, GREEN);
    ASSERT_PAINTS(renderer, 64, 30, OPAQUE(136, 0, 0), 3);
    ASSERT_PAINTS(renderer, 127, 0, RED, 0);
    ASSERT_PAINTS(renderer, 64, 64, RED, 0);
    ASSERT_PAINTS(renderer, 64, 7, GREEN, 0);
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, wall, (dip_point){70, 0}));
    ASSERT_PAINTS(renderer, 64, 30, OPAQUE(46, 0, 0), 3);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_pick_tells_the_ops_of_a_canvas_group_apart)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 64, 64);
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    for (uint64_t i = 1; i <= 3; i++) {
        ASSERT_OK(renderer, dip_canvas_translate(renderer, 10, 0));
        ASSERT_OK(renderer, dip_canvas_begin_group(renderer, &(dip_group_desc){.opacity = &half}));
        ASSERT_OK(renderer, dip_canvas_set_user(renderer, i));
        ASSERT_OK(renderer,
                  dip_canvas_rect(renderer, (dip_box){0, 0, 20, 20}, pixel_to_color(RED)));
    }
    for (int i = 0; i < 3; i++)
        ASSERT_OK(renderer, dip_canvas_end_group(renderer));
    rig_paint(renderer);
    for (uint64_t i = 0; i <= 3; i++)
        ck_assert_uint_eq(pick_at(renderer, (double)i * 10 + 5, 5).user, i);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(bad_descriptors_and_unmatched_calls_are_refused)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 64, 64);
    dip_node group = add_group(renderer, (dip_node_desc){0}, (dip_group_desc){0});
    dip_effect effects[DIP_MAX_EFFECTS + 1] = {{.sigma = DIP_MAX_SIGMA + 1},
                                               {.kind = DIP_EFFECT_COLOR_MATRIX}};
    assert_refused(
        renderer,
        dip_group_set(renderer, group, &(dip_group_desc){.effects = effects, .effect_count = 1}),
        DIP_ERROR_LIMIT, "sigma");
    assert_refused(renderer,
                   dip_group_set(renderer, group,
                                 &(dip_group_desc){.effects = effects + 1, .effect_count = 1}),
                   DIP_ERROR_ARGUMENT, "matrix is NULL");
    assert_refused(
        renderer,
        dip_group_set(renderer, group,
                      &(dip_group_desc){.effects = effects, .effect_count = COUNT_OF(effects)}),
        DIP_ERROR_LIMIT, "effects");
    assert_refused(renderer,
                   dip_layer_compose(renderer, dip_default_layer(renderer),
                                     &(dip_group_desc){.mask = DIP_MASK_ALPHA}),
                   DIP_ERROR_ARGUMENT, "mask");

    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    assert_refused(renderer, dip_canvas_end_group(renderer), DIP_ERROR_STATE,
                   "dip_canvas_begin_group");
    ASSERT_OK(renderer, dip_canvas_save(renderer));
    ASSERT_OK(renderer, dip_canvas_begin_group(renderer, NULL));
    assert_refused(renderer, dip_canvas_restore(renderer), DIP_ERROR_STATE, "dip_canvas_save");
    ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){0, 0, 20, 20}, pixel_to_color(RED)));
    assert_refused(renderer, dip_paint(renderer, 0), DIP_ERROR_STATE, "dip_canvas_end_group");
    ASSERT_PAINTS(renderer, 5, 5, BLACK, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_surface_past_the_limit_is_refused_and_the_next_frame_is_right)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 64, 8);
    dip_effect effects[DIP_MAX_EFFECTS];
    for (size_t i = 0; i < COUNT_OF(effects); i++)
        effects[i] = (dip_effect){.sigma = DIP_MAX_SIGMA};
    add_block(renderer, no_parent, (dip_rect){0, 0, 8, 8}, RED);
    dip_layer layer = dip_default_layer(renderer);
    ASSERT_OK(renderer, dip_layer_compose(renderer, layer,
                                          &(dip_group_desc){.effects = effects,
                                                            .effect_count = COUNT_OF(effects)}));
    assert_refused(renderer, dip_paint(renderer, 0), DIP_ERROR_LIMIT, "16384");
    ASSERT_OK(renderer, dip_layer_compose(renderer, layer, NULL));
    ASSERT_PAINTS(renderer, 4, 4, RED, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, parts_of_a_faded_group_do_not_show_through_each_other);
    ADD_ON_BOTH_BACKENDS(tests, every_holder_gives_the_same_picture_and_the_same_picks);
    ADD_ON_BOTH_BACKENDS(tests, a_blend_mode_applies_to_the_composed_picture);
    ADD_ON_BOTH_BACKENDS(tests, clips_nest_turn_with_their_groups_and_are_antialiased);
    ADD_ON_BOTH_BACKENDS(tests,
                         no_child_shows_through_another_at_the_edge_of_a_composed_groups_clip);
    ADD_ON_BOTH_BACKENDS(tests, a_mask_lets_through_its_alpha_or_its_luminance_or_their_inverse);
    ADD_ON_BOTH_BACKENDS(tests, a_backdrop_blurs_what_is_behind_and_only_within_its_clip);
    tcase_add_test(tests, a_pick_tells_the_ops_of_a_canvas_group_apart);
    tcase_add_test(tests, bad_descriptors_and_unmatched_calls_are_refused);
    tcase_add_test(tests, a_surface_past_the_limit_is_refused_and_the_next_frame_is_right);
}
