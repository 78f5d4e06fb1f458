/* Replacing a texture's image with one of another size, under each kind of content. A scene whose
 * texture was replaced must look like one that had the new image from the start. */
#include "core/base/memory.h"
#include "support/mosaic.h"
#include "support/random.h"

typedef struct Subject {
    dip_renderer *renderer;
    dip_texture texture;
    dip_rect frame;
} Subject;

static dip_image noise(dip_size size)
{
    static Pixel pixels[100 * 100];
    Random random = {(uint64_t)size.width};
    for (int32_t i = 0; i < size.width * size.height; i++)
        pixels[i] = random_bits(&random) | 0xff000000U;
    return (dip_image){.size = size, .pixels = pixels};
}

static dip_result replace(const Subject *subject, dip_size size)
{
    dip_image image = noise(size);
    return dip_texture_replace(subject->renderer, subject->texture, &image);
}

static void add_sprites(Subject *subject)
{
    dip_sprite_desc desc = {.texture = subject->texture,
                            .frame = subject->frame,
                            .position = {100, 80},
                            .pivot = {0.5F, 1}};
    rig_sprite(subject->renderer, desc);
    desc.position = (dip_point){30, 140};
    desc.scale = &(dip_vec2){0.3F, 0.3F};
    desc.material =
        mosaic_material(subject->renderer, (dip_material_desc){.sampler = DIP_SAMPLER_LINEAR});
    rig_sprite(subject->renderer, desc);
}

static dip_triangles triangle_of(const Subject *subject)
{
    static const dip_vertex corners[] = {{{9, 9}, {0, 0}, {255, 255, 255, 255}},
                                         {{150, 9}, {1, 0}, {255, 255, 255, 255}},
                                         {{9, 120}, {1, 1}, {255, 255, 255, 255}}};
    return (dip_triangles){.vertices = corners,
                           .vertex_count = 3,
                           .texture = subject->texture,
                           .frame = subject->frame};
}

static dip_panel panel_of(const Subject *subject)
{
    return (dip_panel){.texture = subject->texture,
                       .frame = subject->frame,
                       .box = {20, 20, 150, 110},
                       .border = {3, 4, 5, 6},
                       .tiled = true};
}

static void add_mesh(Subject *subject)
{
    dip_triangles triangle = triangle_of(subject);
    must_exist(subject->renderer, dip_mesh_create(subject->renderer, NULL, &triangle).id);
}

static void add_panel(Subject *subject)
{
    dip_panel panel = panel_of(subject);
    must_exist(subject->renderer, dip_panel_create(subject->renderer, NULL, &panel).id);
}

static void add_pattern(Subject *subject)
{
    dip_pattern pattern = {.texture = subject->texture, .frame = subject->frame};
    dip_shape shape = {.kind = DIP_SHAPE_ELLIPSE,
                       .box = {20, 20, 150, 110},
                       .pattern = &pattern,
                       .stroke = &(dip_stroke){.width = 12, .pattern = &pattern}};
    must_exist(subject->renderer, dip_shape_create(subject->renderer, NULL, &shape).id);
}

static void add_emitter(Subject *subject)
{
    dip_emitter_desc desc = {
        .texture = subject->texture, .frame = subject->frame, .size = {50, 50}};
    dip_node emitter =
        dip_emitter_create(subject->renderer, &(dip_node_desc){.position = {100, 80}}, &desc);
    ASSERT_OK(subject->renderer, dip_emitter_burst(subject->renderer, emitter, 1));
}

static void draw_images(Subject *subject)
{
    dip_stamp stamp = {.texture = subject->texture,
                       .frame = subject->frame,
                       .position = {100, 80},
                       .pivot = {0.5F, 1}};
    ASSERT_OK(subject->renderer, dip_canvas_image(subject->renderer, &stamp));
    stamp.position.y = 150;
    stamp.size = &(dip_vec2){128, 64};
    ASSERT_OK(subject->renderer, dip_canvas_image(subject->renderer, &stamp));
}

static void add_canvas_images(Subject *subject)
{
    ASSERT_OK(subject->renderer, dip_canvas_begin(subject->renderer, (dip_layer){0}));
    /* The fingerprints of a list as long as this are kept from frame to frame. */
    for (int i = 0; i < 1024; i++)
        dip_canvas_rect(subject->renderer, (dip_box){0, 0, 1, 1}, mosaic_color('R'));
    draw_images(subject);
}

static void add_canvas_panel_and_triangle(Subject *subject)
{
    dip_panel panel = panel_of(subject);
    dip_triangles triangle = triangle_of(subject);
    ASSERT_OK(subject->renderer, dip_canvas_begin(subject->renderer, (dip_layer){0}));
    ASSERT_OK(subject->renderer, dip_canvas_panel(subject->renderer, &panel));
    ASSERT_OK(subject->renderer, dip_canvas_triangles(subject->renderer, &triangle));
}

static void register_entry(dip_registration *registration, void *user)
{
    dip_register_entry(registration, &(dip_entry){.data = user});
}

static void draw_entry(dip_batch *batch, void *user)
{
    dip_batch_select(batch, 0);
    draw_images(user);
}

static void add_own_type(Subject *subject)
{
    dip_component_desc desc = {
        .name = "own", .user = subject, .register_entries = register_entry, .batch = draw_entry};
    must_exist(subject->renderer, dip_component_create(subject->renderer, &desc).id);
}

static void add_atlas(Subject *subject, bool rotated)
{
    dip_renderer *renderer = subject->renderer;
    dip_frame_desc frame = {
        .texture = subject->texture, .rect = subject->frame, .rotated = rotated};
    dip_atlas atlas =
        dip_atlas_create(renderer, &(dip_atlas_desc){.frames = &frame, .frame_count = 1});
    rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = {atlas, 0}, .position = {90, 70}});
    dip_node map = dip_tilemap_create(renderer, NULL,
                                      &(dip_tilemap_desc){.atlas = atlas, .grid.cell = {16, 16}});
    ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, map, (dip_cell){1, 1}, 1));
    ASSERT_OK(renderer, dip_atlas_destroy(renderer, atlas));
}

static void add_plain_atlas(Subject *subject)
{
    add_atlas(subject, false);
}

static void add_repacked_atlas(Subject *subject)
{
    add_atlas(subject, true);
}

static const struct {
    void (*add)(Subject *subject);
    const char *name; /* What a refusal calls it, or NULL if it keeps no frame. */
    bool follows;
} kinds[] = {{add_sprites, "a sprite", true},
             {add_mesh, "a mesh", true},
             {add_panel, "a panel", true},
             {add_pattern, "a pattern", true},
             {add_emitter, "an emitter", true},
             {add_canvas_images, "the canvas", true},
             {add_canvas_panel_and_triangle, "a panel", true},
             {add_own_type, NULL, true},
             {add_plain_atlas, "an atlas", false},
             {add_repacked_atlas, "an atlas", false}};

static void open_subject(Subject *subject, dip_backend backend, size_t kind, dip_size size,
                         dip_rect frame)
{
    dip_image image = noise(size);
    *subject = (Subject){.renderer = mosaic_open(backend, 200, 160), .frame = frame};
    subject->texture = dip_texture_create(subject->renderer, &image);
    kinds[kind].add(subject);
    rig_paint(subject->renderer);
    rig_paint(subject->renderer);
}

static void assert_as_if_made_with(const Subject *subject, dip_backend backend, size_t kind,
                                   dip_size size)
{
    Picture replaced = rig_render(subject->renderer);
    Subject fresh;
    open_subject(&fresh, DIP_BACKEND_BITMAP, kind, size, subject->frame);
    Picture expected = rig_render(fresh.renderer);
    dip_size told = dip_texture_get_size(subject->renderer, subject->texture);
    ck_assert(told.width == size.width && told.height == size.height);
    ck_assert_msg(picture_difference(&replaced, &expected).worst <=
                      2 * (backend == DIP_BACKEND_GPU),
                  "kind %zu differs at %dx%d", kind, size.width, size.height);
    ck_assert(!picture_is_blank(&expected));
    picture_free(&replaced);
    picture_free(&expected);
    dip_renderer_destroy(fresh.renderer);
}

START_TEST(what_showed_the_whole_texture_shows_the_whole_new_image)
{
    static const dip_size sizes[] = {{96, 80}, {16, 64}, {32, 32}};
    for (size_t kind = 0; kinds[kind].follows; kind++) {
        Subject subject;
        open_subject(&subject, THIS_BACKEND, kind, (dip_size){32, 16}, (dip_rect){0});
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            ASSERT_OK(subject.renderer, replace(&subject, sizes[i]));
            assert_as_if_made_with(&subject, THIS_BACKEND, kind, sizes[i]);
        }
        dip_renderer_destroy(subject.renderer);
    }
}
END_TEST

START_TEST(a_frame_keeps_its_place_and_an_image_too_small_for_it_is_refused)
{
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        Subject subject;
        open_subject(&subject, THIS_BACKEND, kind, (dip_size){40, 40}, (dip_rect){8, 4, 16, 16});
        ASSERT_OK(subject.renderer, replace(&subject, (dip_size){24, 20}));
        for (int i = 0; i < 2 && kinds[kind].name; i++)
            assert_refused(subject.renderer,
                           replace(&subject, i ? (dip_size){23, 90} : (dip_size){90, 19}),
                           DIP_ERROR_ARGUMENT, kinds[kind].name);
        assert_as_if_made_with(&subject, THIS_BACKEND, kind, (dip_size){24, 20});
        dip_renderer_destroy(subject.renderer);
    }
}
END_TEST

/* Shows the frame through another kind of content in each of five rows. */
static void add_users_of_a_frame(dip_renderer *renderer, dip_atlas_frame frame)
{
    rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = frame});
    dip_panel panel = {.atlas_frame = frame, .box = {0, 1, 2, 1}};
    must_exist(renderer, dip_panel_create(renderer, NULL, &panel).id);
    dip_shape shape = {.box = {0, 2, 2, 1}, .pattern = &(dip_pattern){.atlas_frame = frame}};
    must_exist(renderer, dip_shape_create(renderer, NULL, &shape).id);
    dip_node emitter = dip_emitter_create(renderer, &(dip_node_desc){.position = {0.5, 3.5}},
                                          &(dip_emitter_desc){.atlas_frame = frame});
    ASSERT_OK(renderer, dip_emitter_burst(renderer, emitter, 1));
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer,
              dip_canvas_image(renderer, &(dip_stamp){.atlas_frame = frame, .position = {0, 4}}));
}

START_TEST(an_atlas_frame_keeps_its_place_even_if_it_was_the_whole_texture)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 2, 5);
    dip_texture texture = mosaic_texture(renderer, "R");
    dip_atlas atlas =
        dip_atlas_create(renderer, &(dip_atlas_desc){.grid = {.texture = texture, .size = {1, 1}}});
    add_users_of_a_frame(renderer, (dip_atlas_frame){atlas, 0});
    ASSERT_SHOWS(renderer, "R.|RR|RR|R.|R.");
    const dip_color colors[] = {mosaic_color('G'), mosaic_color('B')};
    ASSERT_OK(renderer, dip_texture_replace(renderer, texture,
                                            &(dip_image){.size = {2, 1}, .pixels = colors}));
    ASSERT_SHOWS(renderer, "G.|GG|GG|G.|G.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_refusal_resizes_none_of_those_that_would_have_followed)
{
    Subject subject;
    open_subject(&subject, DIP_BACKEND_BITMAP, 0, (dip_size){32, 32}, (dip_rect){0});
    dip_panel panel = panel_of(&subject);
    dip_node node = dip_panel_create(subject.renderer, NULL, &panel);
    assert_refused(subject.renderer, replace(&subject, (dip_size){64, 10}), DIP_ERROR_ARGUMENT,
                   "borders of 4 and 6");
    ASSERT_OK(subject.renderer, dip_node_destroy(subject.renderer, node));
    assert_as_if_made_with(&subject, DIP_BACKEND_BITMAP, 0, (dip_size){32, 32});
    dip_renderer_destroy(subject.renderer);
}
END_TEST

START_TEST(a_panel_that_followed_can_be_set_back_to_its_old_frame)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 2, 1);
    dip_panel panel = {
        .texture = mosaic_texture(renderer, "R"), .frame = {0, 0, 1, 1}, .box = {0, 0, 2, 1}};
    dip_node node = dip_panel_create(renderer, NULL, &panel);
    const dip_color colors[] = {mosaic_color('G'), mosaic_color('B')};
    ASSERT_OK(renderer, dip_texture_replace(renderer, panel.texture,
                                            &(dip_image){.size = {2, 1}, .pixels = colors}));
    ASSERT_SHOWS(renderer, "GB");
    ASSERT_OK(renderer, dip_panel_set(renderer, node, &panel));
    ASSERT_SHOWS(renderer, "GG");

    dip_image blank = {.size = {2, 1}};
    ASSERT_OK(renderer, dip_texture_replace(renderer, panel.texture, &blank));
    ASSERT_SHOWS(renderer, "..");
    assert_refused(renderer,
                   dip_texture_replace(renderer, dip_target_create(renderer, blank.size), &blank),
                   DIP_ERROR_ARGUMENT, "is a target");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_new_size_repaints_only_what_shows_the_texture)
{
    Subject subject;
    open_subject(&subject, DIP_BACKEND_BITMAP, 0, (dip_size){8, 8}, (dip_rect){0});
    ASSERT_OK(subject.renderer, replace(&subject, (dip_size){12, 6}));
    ck_assert_uint_le(rig_repaint(subject.renderer), (uint64_t)4 * 32 * 32);
    dip_renderer_destroy(subject.renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, what_showed_the_whole_texture_shows_the_whole_new_image);
    ADD_ON_BOTH_BACKENDS(tests, a_frame_keeps_its_place_and_an_image_too_small_for_it_is_refused);
    tcase_add_test(tests, an_atlas_frame_keeps_its_place_even_if_it_was_the_whole_texture);
    tcase_add_test(tests, a_refusal_resizes_none_of_those_that_would_have_followed);
    tcase_add_test(tests, a_panel_that_followed_can_be_set_back_to_its_old_frame);
    tcase_add_test(tests, a_new_size_repaints_only_what_shows_the_texture);
}
