/* Views that a script draws on a target: their bounds, and how logical points reach them. */
#include "support/mosaic.h"

/* How the target gets to the backbuffer. */
typedef enum Showing {
    BY_CANVAS,
    BY_FLIPPED_CANVAS,
    BY_MESH,
    BY_SECOND_TARGET,
    SHOWINGS
} Showing;

/* The view is drawn on a 40x20 target, which appears four times as large at (32, 16). */
typedef struct Game {
    dip_renderer *renderer;
    dip_texture small, middle;
    dip_sprite hero;
    Showing showing;
    double cursor_x;
} Game;

static void show_as_mesh(const Game *game)
{
    const dip_color white = {255, 255, 255, 255};
    const dip_vertex corners[] = {{{32, 16}, {0, 0}, white},     {{112, 16}, {0.5F, 0}, white},
                                  {{192, 16}, {1, 0}, white},    {{32, 96}, {0, 1}, white},
                                  {{112, 96}, {0.5F, 1}, white}, {{192, 96}, {1, 1}, white}};
    const uint32_t indices[] = {0, 1, 3, 1, 4, 3, 1, 2, 4, 2, 5, 4};
    dip_triangles mesh = {.vertices = corners,
                          .vertex_count = 6,
                          .indices = indices,
                          .index_count = 12,
                          .texture = game->small};
    ASSERT_OK(game->renderer, dip_canvas_triangles(game->renderer, &mesh));
}

static void draw_small_then_enlarge(dip_renderer *renderer, void *user)
{
    const Game *game = user;
    ASSERT_OK(renderer, dip_script_use_target(renderer, game->small));
    ASSERT_OK(renderer, dip_script_use_view(renderer, dip_default_view(renderer)));
    ASSERT_OK(renderer, dip_script_draw(renderer, NULL));
    dip_stamp image = {.texture = game->small, .position = {32, 16}, .size = &(dip_vec2){160, 80}};
    if (game->showing == BY_SECOND_TARGET) {
        ASSERT_OK(renderer, dip_script_use_target(renderer, game->middle));
        ASSERT_OK(renderer, dip_canvas_image(renderer, &(dip_stamp){.texture = game->small,
                                                                    .scale = &(dip_vec2){2, 2}}));
        image.texture = game->middle;
    }
    ASSERT_OK(renderer, dip_script_use_target(renderer, (dip_texture){0}));
    image.flip = game->showing == BY_FLIPPED_CANVAS ? DIP_FLIP_X : 0;
    if (game->showing == BY_MESH)
        show_as_mesh(game);
    else
        ASSERT_OK(renderer, dip_canvas_image(renderer, &image));
    ASSERT_OK(renderer,
              dip_canvas_rect(renderer, (dip_box){game->cursor_x, 20, 2, 2}, mosaic_color('G')));
}

static void start(Game *game, dip_backend backend, Showing showing)
{
    dip_renderer *renderer = mosaic_open(backend, 256, 128);
    *game = (Game){.renderer = renderer,
                   .small = dip_target_create(renderer, (dip_size){40, 20}),
                   .middle = dip_target_create(renderer, (dip_size){80, 40}),
                   .hero = mosaic_sprite(renderer, "R", (dip_sprite_desc){.position = {30, 15}}),
                   .showing = showing,
                   .cursor_x = 40};
    dip_view view = dip_default_view(renderer);
    mosaic_look(renderer, (dip_camera){.anchor = {0.5F, 0.5F}});
    ASSERT_OK(renderer, dip_view_follow(renderer, view, &(dip_follow){.sprite = game->hero}));
    ASSERT_OK(renderer, dip_view_set_bounds(renderer, view, &(dip_box){0, 0, 400, 200}));
    ASSERT_OK(renderer, dip_set_script(renderer, draw_small_then_enlarge, game));
}

static bool picks_hero(const Game *game, double x, double y)
{
    dip_hit hit;
    ASSERT_OK(game->renderer, dip_pick(game->renderer, (dip_point){x, y}, NULL, &hit));
    return hit.sprite.id == game->hero.id;
}

/* Fails unless the hero is drawn on, picked at and converted to the 4x4 pixels from (x, y). */
static void assert_hero_at(const Game *game, int32_t x, int32_t y)
{
    dip_renderer *renderer = game->renderer;
    Picture picture = rig_render(renderer);
    for (int32_t row = y - 1; row <= y + 4; row++) {
        for (int32_t column = x - 1; column <= x + 4; column++) {
            bool inside = column >= x && column < x + 4 && row >= y && row < y + 4;
            ck_assert_int_eq(picture_at(&picture, column, row) == mosaic_pixel('R'), inside);
            ck_assert_int_eq(picks_hero(game, column, row), inside);
        }
    }
    picture_free(&picture);

    dip_sprite_info hero;
    ASSERT_OK(renderer, dip_sprite_get(renderer, game->hero, &hero));
    dip_point point = {x + 2, y + 2};
    ASSERT_OK(renderer, dip_convert(renderer, (dip_view){0}, (dip_layer){0}, DIP_SPACE_LOGICAL,
                                    DIP_SPACE_WORLD, &point));
    ck_assert_double_eq_tol(point.x, hero.position.x + 0.5, 1e-3);
    ck_assert_double_eq_tol(point.y, hero.position.y + 0.5, 1e-3);
    ASSERT_OK(renderer, dip_convert(renderer, (dip_view){0}, (dip_layer){0}, DIP_SPACE_WORLD,
                                    DIP_SPACE_LOGICAL, &point));
    ck_assert_double_eq_tol(point.x, x + 2, 1e-6);
    ck_assert_double_eq_tol(point.y, y + 2, 1e-6);
}

START_TEST(a_view_on_a_target_is_bounded_by_its_size_and_picked_where_it_is_shown)
{
    for (Showing showing = 0; showing < SHOWINGS; showing++) {
        Game game;
        start(&game, THIS_BACKEND, showing);
        bool flipped = showing == BY_FLIPPED_CANVAS;
        assert_hero_at(&game, flipped ? 108 : 112, 56);
        ASSERT_OK(game.renderer,
                  dip_sprite_set_position(game.renderer, game.hero, (dip_point){398, 197}));
        assert_hero_at(&game, flipped ? 36 : 184, 84);
        /* Only a corner of the target's image is repainted. */
        game.cursor_x += 3;
        assert_hero_at(&game, flipped ? 36 : 184, 84);
        ck_assert_uint_ne(dip_view_at(game.renderer, (dip_point){32, 16}).id, 0);
        ck_assert_uint_eq(dip_view_at(game.renderer, (dip_point){31, 16}).id, 0);
        dip_renderer_destroy(game.renderer);
    }
}
END_TEST

START_TEST(zooming_a_view_on_a_target_keeps_the_world_still_under_the_pointer)
{
    Game game;
    start(&game, DIP_BACKEND_BITMAP, BY_CANVAS);
    dip_renderer *renderer = game.renderer;
    dip_view view = dip_default_view(renderer);
    rig_paint(renderer);
    ASSERT_OK(renderer, dip_view_follow(renderer, view, NULL));
    ASSERT_OK(renderer, dip_view_zoom_about(renderer, view, (dip_point){152, 76}, 2));
    dip_point point = {152, 76};
    ASSERT_OK(renderer, dip_convert(renderer, view, (dip_layer){0}, DIP_SPACE_LOGICAL,
                                    DIP_SPACE_WORLD, &point));
    ck_assert_double_eq_tol(point.x, 40, 1e-6);
    ck_assert_double_eq_tol(point.y, 20, 1e-6);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_view_goes_back_to_the_backbuffer_with_the_default_script)
{
    Game game;
    start(&game, DIP_BACKEND_BITMAP, BY_CANVAS);
    dip_renderer *renderer = game.renderer;
    rig_paint(renderer);
    dip_view_info info;
    ASSERT_OK(renderer, dip_view_get(renderer, dip_default_view(renderer), &info));
    ck_assert(info.viewport.width == 40 && info.camera.position.x == 30);
    ASSERT_OK(renderer, dip_set_script(renderer, NULL, NULL));
    ASSERT_OK(renderer, dip_view_get(renderer, dip_default_view(renderer), &info));
    ck_assert(info.viewport.width == 256 && info.camera.position.x == 128);
    ck_assert(picks_hero(&game, 30, 15));
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests,
                         a_view_on_a_target_is_bounded_by_its_size_and_picked_where_it_is_shown);
    tcase_add_test(tests, zooming_a_view_on_a_target_keeps_the_world_still_under_the_pointer);
    tcase_add_test(tests, a_view_goes_back_to_the_backbuffer_with_the_default_script);
}
