/* Memory over a long run of creating, destroying, resizing and switching backend. The pattern of
 * edits repeats, but the camera never comes back, and no label says the same thing twice. */
#include "core/base/memory.h"
#include "gpu/owner.h"
#include "support/fonts.h"

#include <diptych/gl.h>

#include <stdio.h>

enum {
    FRAMES = 100000,
    KINDS = 8,
    ALIVE = 10,   /* Frames that a thing lasts: enough for it to become static in the index. */
    PATTERN = 40, /* Frames after which the edits repeat. */
    SPEED = 3,    /* The camera's speed, in pixels a frame. */
    LARGEST = 48  /* The longest side of a destination. */
};

typedef enum Place {
    PLACE_HEADLESS_BITMAP,
    PLACE_HEADLESS_GPU,
    PLACE_CALLERS_BUFFER,
    PLACE_CALLERS_CONTEXT,
    PLACES
} Place;

/* The patterns played at each place in a round. A software driver takes far longer over a frame
 * than the bitmap backend. */
static const int32_t patterns_at[PLACES] = {46, 4, 46, 4};

typedef struct Run {
    Ledger ledger;
    Owner owner;
    dip_renderer *renderer;
    dip_font font;
    int32_t frame;
    dip_layer layers[ALIVE]; /* Each thing has its own layer, and is destroyed with it. */
    dip_view inset;
    Pixel pixels[LARGEST * LARGEST];
} Run;

static void add_tiles(dip_renderer *renderer, const dip_node_desc *node, dip_texture texture)
{
    dip_atlas_desc frames = {.frames = &(dip_frame_desc){.texture = texture}, .frame_count = 1};
    dip_atlas atlas = {must_exist(renderer, dip_atlas_create(renderer, &frames).id)};
    dip_tilemap_desc desc = {.atlas = atlas, .grid.cell = {2, 2}};
    dip_node map = dip_tilemap_create(renderer, node, &desc);
    ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, map, (dip_cell){1, 1}, 1));
    ASSERT_OK(renderer, dip_atlas_destroy(renderer, atlas));
}

static void add_drawable(const Run *run, const dip_node_desc *node, dip_texture texture)
{
    static const dip_vertex corners[] = {{.position = {0, 0}, .color = {255, 0, 0, 255}},
                                         {.position = {9, 0}},
                                         {.position = {0, 9}}};
    dip_renderer *renderer = run->renderer;
    dip_box box = {0, 0, 3 + run->frame % 5, 6};
    char text[16];
    snprintf(text, sizeof text, "%06d", run->frame);
    dip_node added = {0};
    switch (run->frame % KINDS) {
    case 0:
        added = dip_emitter_create(renderer, node, &(dip_emitter_desc){.rate = 120});
        break;
    case 1:
        added = dip_mesh_create(renderer, node,
                                &(dip_triangles){.vertices = corners, .vertex_count = 3});
        break;
    case 2:
        added = dip_panel_create(renderer, node, &(dip_panel){.texture = texture, .box = box});
        break;
    case 3:
        added = dip_label_create(renderer, node, text, &(dip_text_style){.font = run->font});
        break;
    default:
        added =
            dip_shape_create(renderer, node, &(dip_shape){.kind = DIP_SHAPE_ELLIPSE, .box = box});
    }
    must_exist(renderer, added.id);
}

/* Of the tweens, one ends by itself, one is replaced, and the rest end with their targets. There is
 * no darkness, because spare offscreens are freed on a beat that is not the pattern's. */
static void add_lights_and_tweens(dip_renderer *renderer, const dip_node_desc *node)
{
    static const dip_point wall[] = {{2, -2}, {3, 2}};
    dip_light_desc flame = {.radius = 6, .flicker = 0.1F, .casts_shadows = true};
    dip_node light = {must_exist(renderer, dip_light_create(renderer, node, &flame).id)};
    must_exist(
        renderer,
        dip_caster_create(renderer, node, &(dip_caster_desc){.points = wall, .point_count = 2}).id);
    const dip_tween_desc tweens[] = {
        {.node = light, .kind = DIP_TWEEN_OPACITY, .seconds = 0.02},
        {.layer = node->layer, .kind = DIP_TWEEN_SHAKE, .seconds = 9},
        {.layer = node->layer, .kind = DIP_TWEEN_SLIDE, .seconds = 1, .repeats = DIP_FOREVER},
        {.node = light, .kind = DIP_TWEEN_SCALE, .delay_seconds = 1e5}};
    for (size_t i = 0; i < COUNT_OF(tweens); i++)
        must_exist(renderer, dip_tween_start(renderer, &tweens[i]).id);
    ASSERT_OK(renderer, dip_layer_set_time_scale(renderer, node->layer, 2));
}

static void replace_a_thing(Run *run, dip_point at)
{
    static const Pixel texels[] = {OPAQUE(255, 0, 0), OPAQUE(0, 255, 0), OPAQUE(0, 0, 255), 0};
    dip_renderer *renderer = run->renderer;
    dip_layer *layer = &run->layers[run->frame % ALIVE];
    if (layer->id)
        ASSERT_OK(renderer, dip_layer_destroy(renderer, *layer));
    *layer = dip_layer_create(renderer, NULL);
    dip_image image = {.size = {2, 1 + run->frame % 2}, .pixels = texels};
    dip_texture texture = dip_texture_create(renderer, &image);
    dip_material material = dip_material_create(renderer, &(dip_material_desc){.tags = "thing"});
    dip_node_desc node = {.layer = *layer, .material = material, .position = at};
    rig_sprite(renderer, (dip_sprite_desc){.texture = texture, .layer = *layer, .position = at});
    if (run->frame % KINDS < 5)
        add_drawable(run, &node, texture);
    else if (run->frame % KINDS == 5)
        add_tiles(renderer, &node, texture);
    else if (run->frame % PATTERN == 6)
        add_lights_and_tweens(renderer, &node);
    else if (run->frame % PATTERN == 22)
        ASSERT_OK(renderer, dip_layer_set_repeat(renderer, *layer, (dip_point){0, 30}));
    ASSERT_OK(renderer, dip_texture_destroy(renderer, texture));
    ASSERT_OK(renderer, dip_material_destroy(renderer, material));
}

static void resize(Run *run, Place place, dip_size size)
{
    dip_renderer *renderer = run->renderer;
    dip_config config = *dip_get_config(renderer);
    config.window = size;
    config.logical = (dip_size){size.width - 4, size.height};
    ASSERT_OK(renderer, dip_set_config(renderer, &config));
    dip_pixel_buffer buffer = {.pixels = run->pixels, .size = size};
    dip_gl_destination context = {.load = spy_load, .size = size};
    if (place == PLACE_CALLERS_BUFFER)
        ASSERT_OK(renderer, dip_use_pixels(renderer, &buffer));
    else if (place == PLACE_CALLERS_CONTEXT)
        ASSERT_OK(renderer, dip_gl_use_context(renderer, &context));
}

/* The caller's buffer and context become the host as they are given their size. */
static void move_to(Run *run, Place place)
{
    bool is_gpu = place == PLACE_HEADLESS_GPU || place == PLACE_CALLERS_CONTEXT;
    ASSERT_OK(run->renderer, dip_configure(run->renderer, "backend", is_gpu ? "gpu" : "bitmap"));
    if (place == PLACE_HEADLESS_BITMAP)
        ASSERT_OK(run->renderer, dip_open_headless(run->renderer));
    else if (place == PLACE_CALLERS_CONTEXT)
        owner_set_current(&run->owner, true);
}

static void play_patterns(Run *run, Place place, int32_t count)
{
    dip_renderer *renderer = run->renderer;
    for (int32_t end = run->frame + count * PATTERN; run->frame < end; run->frame++) {
        int32_t beat = run->frame % PATTERN;
        dip_camera camera = {.position = {(double)run->frame * SPEED, 0}};
        if (beat % (PATTERN / 2) == 0)
            resize(run, place, beat ? (dip_size){LARGEST, 20} : (dip_size){36, LARGEST});
        if (beat == 5)
            run->inset = dip_view_create(renderer, &(dip_view_desc){.camera = camera});
        else if (beat == 7)
            ASSERT_OK(renderer, dip_view_destroy(renderer, run->inset));
        ASSERT_OK(renderer, dip_view_set_camera(renderer, dip_default_view(renderer), &camera));
        replace_a_thing(run, (dip_point){camera.position.x + 20, beat % 9});
        rig_paint(renderer);
    }
}

typedef struct Usage {
    size_t bytes;
    int32_t gl_objects;
} Usage;

/* This measures twice in each stay, since leaving frees the backbuffer and all it has gathered. */
static void play_round(Run *run, int32_t round, Usage settled[PLACES])
{
    for (Place place = 0; place < PLACES; place++) {
        move_to(run, place);
        for (int half = 0; half < 2; half++) {
            play_patterns(run, place, patterns_at[place] / 2);
            /* What the cache holds comes and goes by age, within its budget. */
            const Cache *cache = &run->renderer->cache;
            ck_assert_uint_le(cache_bytes(cache), cache->budget);
            Usage usage = {run->ledger.bytes - cache_bytes(cache), spy()->live_objects};
            if (round == 0 || (round == 1 && half == 0))
                settled[place] = usage;
            ck_assert_msg(usage.bytes == settled[place].bytes &&
                              usage.gl_objects == settled[place].gl_objects,
                          "frame %d: %zu bytes and %d GL objects, and before %zu and %d",
                          run->frame, usage.bytes, usage.gl_objects, settled[place].bytes,
                          settled[place].gl_objects);
        }
        Picture picture = picture_of_destination(run->renderer);
        ck_assert(!picture_is_blank(&picture));
        picture_free(&picture);
    }
}

START_TEST(memory_stays_flat_over_a_hundred_thousand_frames)
{
    Run run = {0};
    owner_open(&run.owner);
    run.renderer = rig_create(
        (dip_renderer_desc){.config.threads = 1, .allocator = ledger_allocator(&run.ledger)});
    run.font = outline_font(run.renderer, "Sans", NULL);
    Usage settled[PLACES];
    for (int32_t round = 0; run.frame < FRAMES; round++)
        play_round(&run, round, settled);
    dip_renderer_destroy(run.renderer);
    ck_assert_uint_eq(run.ledger.blocks, 0);
    ck_assert_int_eq(spy()->live_objects, 0);
    owner_close(&run.owner);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, memory_stays_flat_over_a_hundred_thousand_frames);
}
