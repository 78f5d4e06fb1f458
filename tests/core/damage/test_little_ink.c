/* Changes whose bounds are far larger than the pixels that they touch. Each is made on two
 * renderers, of which one redraws everything, so a small repaint is also shown to be enough. */
#include "support/fonts.h"
#include "support/random.h"

#include "core/base/renderer.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 1280,
    HEIGHT = 768,
    CELL = 32 * 32,
    DIAGONAL_CELLS = 130,
    MANY = 6000
};

typedef struct Fixture {
    dip_renderer *renderer;
    dip_layer layer;
    dip_texture texture;
    dip_sprite sprite;
    dip_node node;
    dip_view view;
} Fixture;

typedef struct Case {
    void (*build)(Fixture *fixture);
    void (*edit)(Fixture *fixture, int step);
    uint64_t most_cells;
    uint64_t most_visits; /* Of members, tree nodes, primitives and hashed things together. */
} Case;

static const dip_color red = {255, 0, 0, 255};

static dip_sprite add_sprite(const Fixture *fixture, double x, double y)
{
    return rig_sprite(fixture->renderer, (dip_sprite_desc){.texture = fixture->texture,
                                                           .frame = {0, 0, 8, 8},
                                                           .layer = fixture->layer,
                                                           .position = {x, y}});
}

static void add_two_crowds(Fixture *fixture)
{
    for (int i = 0; i < MANY; i++)
        add_sprite(fixture, i % 2 * 1216 + 4 + i % 47, i % 2 * 704 + 4 + i % 43);
}

static void add_one_crowd(Fixture *fixture)
{
    Random random = {7};
    for (int i = 0; i < MANY; i++) {
        double x = random_real(&random, 0, WIDTH);
        add_sprite(fixture, x, random_real(&random, 0, HEIGHT));
    }
    dip_rect clip = {0, 0, 999, HEIGHT};
    ASSERT_OK(fixture->renderer, dip_layer_set_clip(fixture->renderer, fixture->layer, &clip));
}

static void add_beam(Fixture *fixture)
{
    fixture->sprite = add_sprite(fixture, 0, 0);
    ASSERT_OK(fixture->renderer,
              dip_sprite_set_scale(fixture->renderer, fixture->sprite, (dip_vec2){180, 0.25F}));
    ASSERT_OK(fixture->renderer, dip_sprite_set_rotation(fixture->renderer, fixture->sprite, 30));
}

static void add_sliver(Fixture *fixture)
{
    dip_vertex corners[] = {{.position = {0, 0}, .color = red},
                            {.position = {1270, 760}, .color = red},
                            {.position = {1274, 760}, .color = red}};
    fixture->node = dip_mesh_create(fixture->renderer, &(dip_node_desc){.layer = fixture->layer},
                                    &(dip_triangles){.vertices = corners, .vertex_count = 3});
}

static void add_two_tiles(Fixture *fixture)
{
    dip_renderer *renderer = fixture->renderer;
    dip_atlas atlas = dip_atlas_create(
        renderer, &(dip_atlas_desc){.grid = {.texture = fixture->texture, .size = {16, 16}}});
    fixture->node = dip_tilemap_create(renderer, &(dip_node_desc){.layer = fixture->layer},
                                       &(dip_tilemap_desc){.atlas = atlas, .grid.cell = {16, 16}});
    ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, fixture->node, (dip_cell){0, 0}, 1));
    ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, fixture->node, (dip_cell){78, 46}, 1));
}

static void add_transparent_view(Fixture *fixture)
{
    add_sprite(fixture, 8, 8);
    fixture->view =
        dip_view_create(fixture->renderer, &(dip_view_desc){.camera.position = {-64, 0}});
}

static void add_long_label(Fixture *fixture)
{
    char text[601] = {0};
    for (int i = 0; i < 600; i++)
        text[i] = "LOTLOTLOTLOTLOTLOTL\n"[i % 20];
    dip_renderer *renderer = fixture->renderer;
    fixture->node = dip_label_create(renderer, NULL, text,
                                     &(dip_text_style){.font = pixel_font(renderer, NULL)});
    ASSERT_OK(renderer, dip_label_reveal(renderer, fixture->node, 100));
}

static void add_canvas_triangles(Fixture *fixture)
{
    dip_vertex *vertices = calloc(3 * (size_t)MANY, sizeof *vertices);
    for (int i = 0; i < 3 * MANY; i++) {
        dip_vec2 position = {(float)(i / 3 % 100 * 10 + (i % 3 == 1) * 9),
                             floorf((float)i / 300) * 10 + (i % 3 == 2 ? 9.F : 0.F)};
        vertices[i] = (dip_vertex){.position = position, .color = red};
    }
    dip_renderer *renderer = fixture->renderer;
    dip_triangles triangles = {.vertices = vertices, .vertex_count = 3 * (size_t)MANY};
    ASSERT_OK(renderer, dip_canvas_begin(renderer, dip_default_layer(renderer)));
    ASSERT_OK(renderer, dip_canvas_triangles(renderer, &triangles));
    free(vertices);
}

static void set_texel(Fixture *fixture, int32_t place, int step)
{
    Pixel texel = OPAQUE(0, 100 + 9 * step, 0);
    ASSERT_OK(fixture->renderer,
              dip_texture_update(fixture->renderer, fixture->texture, place, place,
                                 &(dip_image){.size = {1, 1}, .pixels = &texel}));
}

/* The crowd shows one corner of the texture, and one more sprite shows another part. */
static void add_users_of_a_sheet(Fixture *fixture)
{
    add_one_crowd(fixture);
    ASSERT_OK(fixture->renderer, dip_sprite_set_frame(fixture->renderer, add_sprite(fixture, 8, 8),
                                                      (dip_rect){31, 31, 2, 2}));
    set_texel(fixture, 60, 0);
}

static void fade_layer(Fixture *fixture, int step)
{
    ASSERT_OK(fixture->renderer,
              dip_layer_set_opacity(fixture->renderer, fixture->layer, 0.1F * (float)step));
}

static void fade_node(Fixture *fixture, int step)
{
    ASSERT_OK(fixture->renderer,
              dip_node_set_opacity(fixture->renderer, fixture->node, 0.1F * (float)step));
}

static void nudge_sprite(Fixture *fixture, int step)
{
    ASSERT_OK(fixture->renderer,
              dip_sprite_set_position(fixture->renderer, fixture->sprite, (dip_point){step, 0}));
}

static void draw_diagonal(Fixture *fixture, int step)
{
    ASSERT_OK(fixture->renderer, dip_canvas_begin(fixture->renderer, fixture->layer));
    ASSERT_OK(fixture->renderer, dip_canvas_line(fixture->renderer, (dip_point){0, step},
                                                 (dip_point){1270, 760}, 1, red));
}

static void draw_caret(Fixture *fixture, int step)
{
    ASSERT_OK(fixture->renderer, dip_canvas_begin(fixture->renderer, fixture->layer));
    ASSERT_OK(fixture->renderer,
              dip_canvas_rect(fixture->renderer, (dip_box){100 + step, 100, 2, 9},
                              (dip_color){0, 0, 255, 255}));
}

static void resize_clip(Fixture *fixture, int step)
{
    dip_rect clip = {0, 0, 1000 + step % 2, HEIGHT};
    ASSERT_OK(fixture->renderer, dip_layer_set_clip(fixture->renderer, fixture->layer, &clip));
}

static void toggle_view(Fixture *fixture, int step)
{
    ASSERT_OK(fixture->renderer,
              dip_view_set_visible(fixture->renderer, fixture->view, step % 2 == 0));
}

static void reveal(Fixture *fixture, int step)
{
    ASSERT_OK(fixture->renderer,
              dip_label_reveal(fixture->renderer, fixture->node, 100 + step % 3));
}

static void set_unshown_texel(Fixture *fixture, int step)
{
    set_texel(fixture, 60, step);
}

static void set_texels_in_turn(Fixture *fixture, int step)
{
    set_texel(fixture, 60, step);
    set_texel(fixture, 32, step);
}

static const Case cases[] = {
    {add_two_crowds, fade_layer, 8, UINT64_MAX},
    {add_beam, nudge_sprite, DIAGONAL_CELLS, 100},
    {add_beam, fade_layer, DIAGONAL_CELLS, 100},
    {add_sliver, fade_node, DIAGONAL_CELLS, 100},
    {add_sliver, fade_layer, DIAGONAL_CELLS, 100},
    {add_sliver, draw_diagonal, DIAGONAL_CELLS, 100},
    {add_two_tiles, fade_node, 8, 200},
    {add_two_tiles, fade_layer, 8, 200},
    {add_one_crowd, resize_clip, HEIGHT / 32, MANY / 2},
    {add_transparent_view, toggle_view, 1, 20},
    {add_canvas_triangles, draw_caret, 1, 300},
    {add_users_of_a_sheet, set_unshown_texel, 0, 0},
    {add_users_of_a_sheet, set_texels_in_turn, 1, UINT64_MAX},
    {add_long_label, reveal, 4, 300}, /* It is last, since it needs images. */
};

static uint64_t count_visits(const dip_renderer *renderer)
{
    Visits visits = renderer->visits;
    return visits.members + visits.tree_nodes + visits.primitives + visits.hashed;
}

START_TEST(a_change_repaints_and_visits_little_more_than_it_touches)
{
    const Case *test = &cases[_i];
    Fixture twins[2];
    for (int i = 0; i < 2; i++) {
        dip_renderer *renderer = rig_open_with((dip_renderer_desc){
            .config = {
                .backend = DIP_BACKEND_BITMAP, .window = {WIDTH, HEIGHT}, .full_redraw = i}});
        twins[i] = (Fixture){.renderer = renderer, .layer = dip_layer_create(renderer, NULL)};
        twins[i].texture = rig_solid_texture(renderer, 64, 64, OPAQUE(200, 200, 0));
        test->build(&twins[i]);
        for (int frame = 0; frame < 8; frame++)
            rig_paint(renderer);
    }
    dip_renderer *renderer = twins[0].renderer;
    for (int step = 1; step <= 4; step++) {
        uint64_t pixels = dip_get_stats(renderer)->pixels_repainted;
        uint64_t visits = count_visits(renderer);
        Picture pictures[2];
        for (int i = 0; i < 2; i++) {
            test->edit(&twins[i], step);
            pictures[i] = rig_render(twins[i].renderer);
        }
        pixels = dip_get_stats(renderer)->pixels_repainted - pixels;
        ck_assert(memcmp(pictures[0].pixels, pictures[1].pixels, sizeof(Pixel) * WIDTH * HEIGHT) ==
                  0);
        ck_assert_uint_le(pixels, test->most_cells * CELL);
        ck_assert_int_eq(pixels > 0, test->most_cells > 0);
        ck_assert_uint_le(count_visits(renderer) - visits, test->most_visits);
        picture_free(&pictures[0]);
        picture_free(&pictures[1]);
    }
    dip_renderer_destroy(twins[0].renderer);
    dip_renderer_destroy(twins[1].renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_change_repaints_and_visits_little_more_than_it_touches, 0,
                        (int)(sizeof cases / sizeof *cases) - !TESTS_HAVE_IMAGES);
}
