/* Cost follows change: every setter, on every kind of content, costs what it touches.
 *
 * Two scenes have the same few subjects on the left of the screen. Elsewhere, on the right and out
 * of view, one has ten times the content of the other. Both get the same seeded edits. */
#include "support/fonts.h"
#include "support/random.h"
#include "support/svg_text.h"

#include "core/base/renderer.h"

#include <math.h>

enum {
    WIDTH = 1280,
    HEIGHT = 768,
    STAGE_WIDTH = 480, /* The subjects stay to the left of this. */
    FEW = 40,          /* Of each kind of content, elsewhere, in the smaller scene. */
    ROUNDS = 2,
    SETTLING_FRAMES = 8, /* After these, the spatial index takes a member to be still. */

    /* The limits. An edit repaints no more than the bounds that it touches, before and after, with
     * this many pixels on each side: a cell of the dirty region and the antialiasing margin. */
    REPAINT_MARGIN = 32 + 3,
    /* It visits no more than this many members, and as many primitives, for each subject touched.
     */
    VISITS_A_SUBJECT = 64,
    /* Ten times the content adds no more than this many of each, as it fills the index's leaves. */
    GROWTH = 8,
    /* It makes the index's trees deeper too, which adds this many nodes a subject at most. */
    TREE_GROWTH = 32
};

typedef enum Kind {
    SPRITE,
    MESH,
    TILEMAP,
    SHAPE,
    PANEL,
    LABEL,
    EMITTER,
    GROUP,
    SVG,
    LIGHT,
    DARKNESS,
    CASTER, /* It shows only in the light, which it lies beside. */
    KINDS
} Kind;

/* What one part of the content is made of. */
typedef struct Supplies {
    dip_layer layer;
    dip_material material;
    dip_material shaded; /* The sprites have this one, which is padded. */
    dip_texture texture;
    dip_atlas atlas;
} Supplies;

typedef struct Stage {
    dip_renderer *renderer;
    Random random;
    dip_font font;
    dip_svg svg;
    Supplies own, shared; /* The subjects' own, and those of the content elsewhere. */
    dip_sprite sprite;
    dip_node nodes[KINDS];
    dip_node holder; /* An empty group on the subjects' layer, for them to go into. */
    dip_view inset;
    bool phase; /* It alternates, so that every edit changes something. */
} Stage;

static const dip_rect inset_viewports[] = {{16, 640, 64, 64}, {48, 660, 70, 50}};

static const char *const sources[] = {"vec4 shade(vec4 c, vec2 p) { return c.bgra + dip_values; }",
                                      "vec4 shade(vec4 c, vec2 p) { return c.grba + dip_values; }"};

static double any(Stage *stage, double low, double high)
{
    return random_real(&stage->random, low, high);
}

static dip_color any_color(Stage *stage)
{
    uint32_t bits = random_bits(&stage->random);
    return (dip_color){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), 255};
}

static dip_point home(Kind kind)
{
    if (kind == SVG)
        return (dip_point){300, 640};
    if (kind >= LIGHT)
        return (dip_point){200, kind == DARKNESS ? 430 : 570};
    return (dip_point){100 + 200 * (kind % 2), 80 + 140 * floor((double)kind / 2)};
}

static dip_point near_home(Stage *stage, Kind kind)
{
    double x = home(kind).x + any(stage, -20, 20);
    return (dip_point){x, home(kind).y + any(stage, -20, 20)};
}

/* The group holds one sprite, and is composed in every other phase. */
static dip_node set_group(Stage *stage, const Supplies *supplies, dip_node node, dip_point position)
{
    dip_renderer *renderer = stage->renderer;
    dip_effect outline = {DIP_EFFECT_OUTLINE, .color = any_color(stage)};
    if (!node.id) {
        node = dip_group_create(
            renderer, &(dip_node_desc){.layer = supplies->layer, .position = position}, NULL);
        rig_sprite(renderer, (dip_sprite_desc){.parent = node,
                                               .material = supplies->material,
                                               .texture = supplies->texture});
    }
    ASSERT_OK(renderer,
              dip_group_set(renderer, node,
                            &(dip_group_desc){.effects = &outline, .effect_count = stage->phase}));
    return node;
}

static dip_node set_svg(Stage *stage, const dip_node_desc *desc, dip_node node)
{
    dip_color color = any_color(stage);
    dip_svg_picture picture = {.svg = stage->svg, .box.width = any(stage, 12, 24), .color = &color};
    if (!node.id)
        node.id =
            must_exist(stage->renderer, dip_svg_node_create(stage->renderer, desc, &picture).id);
    ASSERT_OK(stage->renderer, dip_svg_node_set(stage->renderer, node, &picture));
    return node;
}

static dip_node set_lighting(Stage *stage, const dip_node_desc *desc, Kind kind, dip_node node)
{
    dip_renderer *renderer = stage->renderer;
    double side = any(stage, 8, 20);
    dip_light_desc light = {.radius = (float)side + 40, .casts_shadows = true};
    dip_darkness_desc darkness = {.box = &(dip_box){0, 0, side, side}};
    dip_caster_desc caster = {
        .points = (dip_point[]){{1, 2}, {side, 0}, {0, side}}, .point_count = 3, .is_open = true};
    if (!node.id) {
        node = kind == LIGHT      ? dip_light_create(renderer, desc, &light)
               : kind == DARKNESS ? dip_darkness_create(renderer, desc, &darkness)
                                  : dip_caster_create(renderer, desc, &caster);
        return (dip_node){must_exist(renderer, node.id)};
    }
    ASSERT_OK(renderer, kind == LIGHT      ? dip_light_set(renderer, node, &light)
                        : kind == DARKNESS ? dip_darkness_set(renderer, node, &darkness)
                                           : dip_caster_set(renderer, node, &caster));
    return node;
}

/* Creates a node of this kind, or if `node` is not zero replaces its content. */
static dip_node set_content(Stage *stage, const Supplies *supplies, Kind kind, dip_node node,
                            dip_point position)
{
    if (kind == GROUP)
        return set_group(stage, supplies, node, position);
    dip_renderer *renderer = stage->renderer;
    dip_node_desc desc = {
        .layer = supplies->layer, .material = supplies->material, .position = position};
    if (kind == SVG)
        return set_svg(stage, &desc, node);
    if (kind >= LIGHT)
        return set_lighting(stage, &desc, kind, node);
    float side = (float)any(stage, 8, 20);
    dip_color color = any_color(stage);
    dip_vertex vertices[] = {
        {{0, 0}, {0, 0}, color}, {{side, 0}, {1, 0}, color}, {{0, side}, {0, 1}, color}};
    dip_triangles triangles = {
        .vertices = vertices, .vertex_count = 3, .texture = supplies->texture};
    dip_shape shape = {.box = {0, 0, side, side}, .radius = 3, .color = color};
    dip_panel panel = {
        .texture = supplies->texture, .box = {0, 0, side, side}, .border = {2, 2, 2, 2}};
    dip_text_style style = {.font = stage->font, .color = &color};
    dip_emitter_desc emitter = {
        .texture = supplies->texture, .life_seconds = {0.05F, 0.05F}, .size = {side, side}};
    if (!node.id) {
        node = kind == MESH      ? dip_mesh_create(renderer, &desc, &triangles)
               : kind == SHAPE   ? dip_shape_create(renderer, &desc, &shape)
               : kind == PANEL   ? dip_panel_create(renderer, &desc, &panel)
               : kind == LABEL   ? dip_label_create(renderer, &desc, "LOT", &style)
               : kind == EMITTER ? dip_emitter_create(renderer, &desc, &emitter)
                                 : dip_tilemap_create(renderer, &desc,
                                                      &(dip_tilemap_desc){.atlas = supplies->atlas,
                                                                          .grid.cell = {8, 8}});
        must_exist(renderer, node.id);
    }
    uint32_t tiles[] = {1, 2, 3, 1 + (uint32_t)stage->phase};
    ASSERT_OK(renderer, kind == MESH    ? dip_mesh_set(renderer, node, &triangles)
                        : kind == SHAPE ? dip_shape_set(renderer, node, &shape)
                        : kind == PANEL ? dip_panel_set(renderer, node, &panel)
                        : kind == LABEL ? dip_label_set_style(renderer, node, &style)
                        : kind == EMITTER
                            ? dip_emitter_set(renderer, node, &emitter)
                            : dip_tilemap_set_tiles(renderer, node, (dip_rect){0, 0, 2, 2}, tiles));
    return node;
}

static dip_sprite add_sprite(Stage *stage, const Supplies *supplies, dip_point position)
{
    return rig_sprite(stage->renderer, (dip_sprite_desc){.layer = supplies->layer,
                                                         .material = supplies->shaded,
                                                         .texture = supplies->texture,
                                                         .position = position});
}

static bool has_kind(Kind kind)
{
    return (kind != LABEL || TESTS_HAVE_IMAGES) && (kind != SVG || TESTS_HAVE_MAPS);
}

static Supplies add_supplies(dip_renderer *renderer)
{
    Supplies supplies = {.layer = dip_layer_create(renderer, NULL)};
    supplies.material = dip_material_create(renderer, &(dip_material_desc){0});
    dip_shader shader = {.glsl = sources[0], .reach = &(int32_t){0}};
    supplies.shaded =
        dip_material_create(renderer, &(dip_material_desc){.shader = &shader, .padding = 1});
    supplies.texture = rig_solid_texture(renderer, 16, 16, 0xc0806040);
    supplies.atlas = dip_atlas_create(
        renderer, &(dip_atlas_desc){.grid = {.texture = supplies.texture, .size = {8, 8}}});
    return supplies;
}

static void open_stage(Stage *stage, uint64_t seed, int32_t others)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, WIDTH, HEIGHT);
    *stage = (Stage){.renderer = renderer, .random = {seed}, .own = add_supplies(renderer)};
    stage->shared = add_supplies(renderer);
    if (has_kind(LABEL))
        stage->font = pixel_font(renderer, NULL);
    if (has_kind(SVG))
        stage->svg = svg_of_text(renderer, svg_sample(SAMPLE_COMPOSED));
    for (int32_t i = 0; i < others * KINDS; i++) {
        dip_point position = {any(stage, STAGE_WIDTH + 160, 2 * WIDTH), 0};
        position.y = any(stage, -HEIGHT, 2 * HEIGHT);
        if (i % KINDS == SPRITE)
            add_sprite(stage, &stage->shared, position);
        else if (has_kind((Kind)(i % KINDS)))
            set_content(stage, &stage->shared, (Kind)(i % KINDS), (dip_node){0}, position);
    }
    stage->random = (Random){seed};
    stage->sprite = add_sprite(stage, &stage->own, home(SPRITE));
    for (Kind kind = MESH; kind < KINDS; kind++) {
        if (has_kind(kind))
            stage->nodes[kind] = set_content(stage, &stage->own, kind, (dip_node){0}, home(kind));
    }
    stage->holder = dip_group_create(
        renderer, &(dip_node_desc){.layer = stage->own.layer, .position = {7, 3}}, NULL);
    stage->inset = dip_view_create(
        renderer, &(dip_view_desc){.viewport = &inset_viewports[0], .camera.position = {-500, 0}});
    add_sprite(stage, &stage->shared, (dip_point){-490, 10});
}

/* ---- The edits. Each function makes the one with this number, or returns NULL past its last. ----
 */

#define EDIT(number, call)                                                                         \
    case number:                                                                                   \
        ASSERT_OK(renderer, call);                                                                 \
        return #call

/* The tween ends within the next settling. */
static dip_result tween(Stage *stage, dip_tween_desc desc)
{
    desc.seconds = 0.05;
    return dip_tween_start(stage->renderer, &desc).id ? DIP_OK
                                                      : dip_last_error(stage->renderer)->code;
}

#define TWEEN(target, id, which, ...)                                                              \
    tween(stage, (dip_tween_desc){.target = (id), .kind = DIP_TWEEN_##which, __VA_ARGS__})

static const char *edit_sprite(Stage *stage, Kind kind, int number)
{
    dip_renderer *renderer = stage->renderer;
    dip_sprite sprite = stage->sprite;
    bool phase = stage->phase;
    const Supplies *supplies = phase ? &stage->shared : &stage->own;
    float some = (float)any(stage, 0.3, 1);
    dip_point place = near_home(stage, kind);
    dip_rect frame = {phase, 0, 12, 12};
    switch (number) {
        EDIT(0, dip_sprite_set_position(renderer, sprite, place));
        EDIT(1, dip_sprite_set_pivot(renderer, sprite, (dip_vec2){some, some}));
        EDIT(2, dip_sprite_set_scale(renderer, sprite, (dip_vec2){2 * some, some}));
        EDIT(3, dip_sprite_set_rotation(renderer, sprite, 360 * some));
        EDIT(4, dip_sprite_set_flip(renderer, sprite, phase ? DIP_FLIP_X : DIP_FLIP_Y));
        EDIT(5, dip_sprite_set_tint(renderer, sprite, any_color(stage)));
        EDIT(6, dip_sprite_set_opacity(renderer, sprite, some));
        EDIT(7, dip_sprite_set_z(renderer, sprite, some));
        EDIT(8, dip_sprite_set_visible(renderer, sprite, !phase));
        EDIT(9, dip_sprite_set_layer(renderer, sprite, supplies->layer));
        EDIT(10, dip_sprite_set_material(renderer, sprite,
                                         phase ? supplies->material : supplies->shaded));
        EDIT(11,
             dip_sprite_set_atlas_frame(renderer, sprite, (dip_atlas_frame){supplies->atlas, 1}));
        EDIT(12, dip_sprite_set_texture(renderer, sprite, supplies->texture, (dip_rect){0}));
        EDIT(13, dip_sprite_set_frame(renderer, sprite, frame));
        EDIT(14, dip_sprites_set(renderer, &sprite, 1, &(dip_sprite_arrays){.positions = &place}));
        EDIT(15, dip_sprite_set_parent(renderer, sprite, phase ? stage->holder : (dip_node){0},
                                       DIP_KEEP_PLACE));
        EDIT(16, dip_sprite_set_flash(renderer, sprite, any_color(stage)));
        EDIT(17, dip_sprite_set_values(renderer, sprite, (dip_vec4){some, 0, 0, 0}));
        EDIT(18, TWEEN(sprite, sprite, POSITION, .to.point = place));
        EDIT(19, TWEEN(sprite, sprite, TINT, .to.color = any_color(stage)));
    case 20:
        ASSERT_OK(renderer, dip_sprite_destroy(renderer, sprite));
        stage->sprite = add_sprite(stage, &stage->own, place);
        return "destroying and creating a sprite";
    default:
        return NULL;
    }
}

static const char *edit_node(Stage *stage, Kind kind, int number)
{
    dip_renderer *renderer = stage->renderer;
    dip_node node = stage->nodes[kind];
    bool phase = stage->phase;
    const Supplies *supplies = phase ? &stage->shared : &stage->own;
    float some = (float)any(stage, 0.3, 1);
    dip_point place = near_home(stage, kind);
    dip_constant flash = {.name = "flash", .value = {some, 0, 0, 1}};
    dip_rect clip = {0, 0, WIDTH, HEIGHT};
    /* An emitter shows nothing without particles. These are gone again within the settling. */
    if (kind == EMITTER)
        ASSERT_OK(renderer, dip_emitter_burst(renderer, node, 3));
    /* A darkness cannot lie in a group, and a caster shows only by where it lies. */
    bool moves_shadow = number < 3 || number == 6 || number == 7 || number == 11 || number > 12;
    if (kind == CASTER ? !moves_shadow : kind == DARKNESS && number == 12)
        number = 0;
    switch (number) {
        EDIT(0, dip_node_set_position(renderer, node, place));
        EDIT(1, dip_node_set_scale(renderer, node, (dip_vec2){2 * some, some}));
        EDIT(2, dip_node_set_rotation(renderer, node, 360 * some));
        EDIT(3, dip_node_set_tint(renderer, node, any_color(stage)));
        EDIT(4, dip_node_set_opacity(renderer, node, some));
        EDIT(5, dip_node_set_z(renderer, node, some));
        EDIT(6, dip_node_set_visible(renderer, node, !phase));
        EDIT(7, dip_node_set_layer(renderer, node, supplies->layer));
        EDIT(8, dip_node_set_material(renderer, node, supplies->material));
        EDIT(9, dip_node_set_clip(renderer, node, phase ? &clip : NULL));
        EDIT(10, dip_node_set_constants(renderer, node, &flash, phase));
    case 11:
        set_content(stage, &stage->own, kind, node, place);
        return "setting a node's content";
        EDIT(12, dip_node_set_parent(renderer, node, phase ? stage->holder : (dip_node){0},
                                     DIP_KEEP_PLACE));
        EDIT(13, TWEEN(node, node, ROTATION, .to.number = 90 * some));
    case 14:
        ASSERT_OK(renderer, dip_node_destroy(renderer, node));
        stage->nodes[kind] = set_content(stage, &stage->own, kind, (dip_node){0}, place);
        return "destroying and creating a node";
    default:
        return NULL;
    }
}

/* These touch every subject. */
static const char *edit_supplies(Stage *stage, int number)
{
    dip_renderer *renderer = stage->renderer;
    const Supplies *own = &stage->own;
    bool phase = stage->phase;
    float some = (float)any(stage, 0.3, 1);
    dip_color texel = any_color(stage);
    dip_constant flash = {.name = "flash", .value = {some, 0, 0, 1}};
    dip_rect clip = {0, 0, WIDTH - 1, HEIGHT};
    dip_image image = {.size = {1, 1}, .pixels = &texel};
    switch (number) {
        EDIT(0, dip_layer_set_opacity(renderer, own->layer, some));
        EDIT(1, dip_layer_set_visible(renderer, own->layer, !phase));
        EDIT(2, dip_layer_set_order(renderer, own->layer, phase ? 5 : 0));
        EDIT(3, dip_layer_set_offset(renderer, own->layer, (dip_point){phase * some * 9, 0}));
        EDIT(4, dip_layer_set_flags(renderer, own->layer, phase ? DIP_LAYER_SNAP : 0));
        EDIT(5, dip_layer_set_clip(renderer, own->layer, phase ? &clip : NULL));
        EDIT(6, dip_material_set_constant(renderer, own->material, &flash));
        EDIT(7, dip_material_set_blend(renderer, own->material, phase ? DIP_BLEND_ADD : 0));
        EDIT(8, dip_material_set_sampler(renderer, own->material,
                                         phase ? DIP_SAMPLER_NEAREST : DIP_SAMPLER_LINEAR));
        EDIT(9, dip_texture_update(renderer, own->texture, 3, 3, &image));
        EDIT(10, dip_material_set_glsl(renderer, own->shaded, sources[phase]));
        EDIT(11, TWEEN(layer, own->layer, SLIDE, .to.point = {phase / 64.0, 0}));
        EDIT(12, TWEEN(layer, own->layer, SHAKE, .seed = random_bits(&stage->random)));
        EDIT(13, TWEEN(layer, own->layer, POSITION, .to.point = {phase * 9, 0}));
    case 14:
        ASSERT_OK(renderer, dip_canvas_begin(renderer, own->layer));
        if (phase)
            ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){100, 80, 9, 9}, texel));
        return "drawing on the canvas";
    default:
        return NULL;
    }
}

/* These touch the small view. */
static const char *edit_inset(Stage *stage, int number)
{
    dip_renderer *renderer = stage->renderer;
    dip_view view = stage->inset;
    bool phase = stage->phase;
    dip_camera camera = {.position = {-500 + any(stage, 0, 5), 0}, .zoom = any(stage, 0.8, 1.2)};
    switch (number) {
        EDIT(0, dip_view_set_camera(renderer, view, &camera));
        EDIT(1, dip_view_set_background(renderer, view, any_color(stage)));
        EDIT(2, dip_view_set_viewport(renderer, view, &inset_viewports[phase]));
        EDIT(3, dip_view_set_visible(renderer, view, !phase));
        EDIT(4, dip_view_set_layers(renderer, view, phase ? &stage->own.layer : NULL, phase));
        EDIT(5, TWEEN(view, view, ZOOM, .to.number = camera.zoom));
        EDIT(6, TWEEN(view, view, FADE, .to.number = phase ? 0.3 : 1));
        EDIT(7, TWEEN(view, view, WIPE, .to.number = phase ? 0.3 : 1));
        EDIT(8, TWEEN(view, view, IRIS, .to.number = phase ? 0.3 : 1));
        EDIT(9, TWEEN(view, view, MAGNIFY, .to.number = phase ? 0.5 : 1));
        EDIT(10, TWEEN(view, view, SHAKE, .seed = random_bits(&stage->random)));
    default:
        return NULL;
    }
}

/* ---- The measuring. A topic is a kind of subject, or one of these. ---- */

enum {
    SUPPLIES = KINDS,
    INSET,
    TOPICS
};

typedef struct Cost {
    const char *name;
    uint64_t pixels, members, tree_nodes, primitives;
    double allowed_pixels;
} Cost;

static double with_margin(double width, double height)
{
    return (width + 2 * REPAINT_MARGIN) * (height + 2 * REPAINT_MARGIN);
}

static double touched_pixels(const Stage *stage, int topic)
{
    double pixels = topic == INSET ? with_margin(70, 64) : 0;
    for (Kind kind = SPRITE; kind < KINDS; kind++) {
        dip_node_info info = {0};
        if ((topic != SUPPLIES && topic != (int)kind) || !has_kind(kind))
            continue;
        /* These two have no bounds to ask for, and are at most this wide when turned. */
        if (kind == SPRITE || kind == EMITTER)
            info.bounds = (dip_box){0, 0, 48, 48};
        else /* A caster touches the light. */
            ASSERT_OK(
                stage->renderer,
                dip_node_get(stage->renderer, stage->nodes[kind == CASTER ? LIGHT : kind], &info));
        pixels += with_margin(info.bounds.width, info.bounds.height);
    }
    return pixels;
}

static Cost measure(Stage *stage, int topic, int number)
{
    for (int i = 0; i < SETTLING_FRAMES; i++)
        rig_paint(stage->renderer);
    stage->phase = !stage->phase;
    Cost cost = {.allowed_pixels = touched_pixels(stage, topic)};
    Visits before = stage->renderer->visits;
    cost.name = topic == SPRITE     ? edit_sprite(stage, SPRITE, number)
                : topic == SUPPLIES ? edit_supplies(stage, number)
                : topic == INSET    ? edit_inset(stage, number)
                                    : edit_node(stage, (Kind)topic, number);
    cost.pixels = rig_repaint(stage->renderer);
    cost.members = stage->renderer->visits.members - before.members;
    cost.tree_nodes = stage->renderer->visits.tree_nodes - before.tree_nodes;
    cost.primitives = stage->renderer->visits.primitives - before.primitives;
    cost.allowed_pixels += touched_pixels(stage, topic);
    return cost;
}

static void check(const Cost *few, const Cost *many, int topic)
{
    uint64_t subjects = topic == SUPPLIES ? KINDS : 1;
    uint64_t most = VISITS_A_SUBJECT * subjects;
    ck_assert_msg(many->pixels == few->pixels && (double)many->pixels <= many->allowed_pixels &&
                      many->members <= most && many->primitives <= most &&
                      many->members <= few->members + GROWTH &&
                      many->primitives <= few->primitives + GROWTH,
                  "%s in topic %d: %.0f and %.0f pixels of %.0f allowed, %.0f and %.0f members, "
                  "%.0f and %.0f primitives",
                  few->name, topic, (double)few->pixels, (double)many->pixels, many->allowed_pixels,
                  (double)few->members, (double)many->members, (double)few->primitives,
                  (double)many->primitives);
    ck_assert_msg(many->tree_nodes <= few->tree_nodes + TREE_GROWTH * subjects,
                  "%s in topic %d: %.0f and %.0f nodes of trees", few->name, topic,
                  (double)few->tree_nodes, (double)many->tree_nodes);
}

START_TEST(every_setter_costs_what_it_touches_however_much_lies_elsewhere)
{
    uint64_t seed = test_seed(53);
    Stage few;
    Stage many;
    open_stage(&few, seed, FEW);
    open_stage(&many, seed, 10 * FEW);
    for (int topic = 0; topic < ROUNDS * TOPICS; topic++) {
        if (!has_kind((Kind)(topic % TOPICS)))
            continue;
        for (int number = 0;; number++) {
            /* Each is made twice, which undoes one that hides something or lends it elsewhere. */
            Cost costs[2][2];
            for (int i = 0; i < 2; i++) {
                costs[i][0] = measure(&few, topic % TOPICS, number);
                costs[i][1] = measure(&many, topic % TOPICS, number);
            }
            if (!costs[0][0].name)
                break;
            check(&costs[0][0], &costs[0][1], topic % TOPICS);
            check(&costs[1][0], &costs[1][1], topic % TOPICS);
            ck_assert_msg(costs[0][0].pixels + costs[1][0].pixels > 0, "%s changed nothing",
                          costs[0][0].name);
        }
    }
    dip_renderer_destroy(few.renderer);
    dip_renderer_destroy(many.renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_setter_costs_what_it_touches_however_much_lies_elsewhere);
}
