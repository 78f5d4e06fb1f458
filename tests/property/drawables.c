/* A world's panels, labels, emitters and SVGs. An exact world's fonts and SVGs have hard edges. */
#include "property/values.h"
#include "support/block_font.h"
#include "support/fonts.h"
#include "support/svg_text.h"

typedef enum Sort {
    SORT_PANEL,
    SORT_EMITTER,
    SORT_LABEL,
    SORT_SVG,
    SORTS
} Sort;

enum {
    MOST_RUNS = 3
};

/* What the descriptors point to. */
typedef struct Parts {
    dip_color colors[3];
    float scales[3];
    int32_t revealed;
    dip_text_run runs[MOST_RUNS];
} Parts;

static dip_box any_box(World *world)
{
    dip_point corner = any_offset(world);
    int32_t most = one_in(&world->random, 8) ? 600 : 60;
    return (dip_box){corner.x, corner.y, any_int(world, -most, most),
                     random_real(&world->random, -most, most)};
}

/* Short repeats are averaged, which would make an exact world's cut-out art translucent. */
static dip_panel any_panel(World *world)
{
    dip_panel panel = {.box = any_box(world),
                       .texel_size = any_length(world, 3),
                       .tiled = one_in(&world->random, 2),
                       .scroll = any_offset(world)};
    if (one_in(&world->random, 4)) {
        panel.atlas_frame = an_atlas_frame(world);
        panel.tiled = panel.tiled && !world->style.exact;
        return panel;
    }
    panel.texture = a_texture(world);
    if (panel.tiled && world->style.exact)
        panel.texture = world->opaque_texture;
    dip_size size = dip_texture_get_size(world->renderer, panel.texture);
    panel.border.left = any_int(world, 0, (size.width - 1) / 2);
    panel.border.right = any_int(world, 0, (size.width - 1) / 2);
    panel.border.top = any_int(world, 0, (size.height - 1) / 2);
    panel.border.bottom = any_int(world, 0, (size.height - 1) / 2);
    return panel;
}

/* A flipbook is refused if its frames lie on several textures. */
static void add_motion(World *world, dip_emitter_desc *desc)
{
    desc->drag = any_length(world, 30);
    desc->faces_motion = one_in(&world->random, 3);
    desc->stretch_seconds = any_length(world, 1) / 4;
    desc->inherited_velocity = any_length(world, 1) / 8;
    desc->animation_spans_life = one_in(&world->random, 2);
    if (one_in(&world->random, 2))
        return;
    dip_emitter_desc flipbook = {.animation = an_animation(world)};
    dip_node probe = dip_emitter_create(world->renderer, NULL, &flipbook);
    if (!probe.id) {
        assert_refused(world->renderer, DIP_ERROR_ARGUMENT, DIP_ERROR_ARGUMENT, "one texture");
        return;
    }
    MUST(world, dip_node_destroy, probe);
    desc->animation = flipbook.animation;
    desc->texture = flipbook.texture;
    desc->atlas_frame = flipbook.atlas_frame;
}

static dip_emitter_desc any_emitter(World *world, Parts *parts)
{
    for (int i = 0; i < 3; i++) {
        parts->colors[i] = any_tint(world);
        parts->scales[i] = any_length(world, 2);
    }
    dip_texture texture = {0};
    dip_atlas_frame frame = {0};
    if (one_in(&world->random, 3))
        frame = an_atlas_frame(world);
    else
        texture = a_texture(world);
    /* Short lives and low rates leave many frames in which an emitter hides no other mistake. */
    dip_emitter_desc desc = {.texture = texture,
                             .atlas_frame = frame,
                             .seed = random_bits(&world->random),
                             .rate = any_length(world, 20),
                             .spawn = any_choice(world, DIP_SPAWN_RING),
                             .spawn_size = {any_length(world, 30), any_length(world, 30)},
                             .attached = one_in(&world->random, 2),
                             .life_seconds = {0.02F, 0.25F},
                             .speed = {0, any_length(world, 200)},
                             .direction_degrees = {0, 360},
                             .size = {1, any_length(world, 16)},
                             .rotation_degrees = {0, any_length(world, 90)},
                             .spin = {0, any_length(world, 900)},
                             .gravity = {0, any_length(world, 500)},
                             .colors = parts->colors,
                             .color_count = (size_t)any_int(world, 0, 3),
                             .scales = parts->scales,
                             .scale_count = (size_t)any_int(world, 0, 3)};
    if (world->style.moves)
        add_motion(world, &desc);
    return desc;
}

static const char *any_text(World *world)
{
    static const char *const texts[] = {"",
                                        "LOT",
                                        "TO IT. LO-TILT\nOIL",
                                        "fig\xff jaw \xe6\xbc\xa2",
                                        "\xd8\xb3\xd9\x84\xd8\xa7\xd9\x85 OLI 12",
                                        "IM" SMILE "X" GRIN " LO\xc2\xadI" SMILE};
    return texts[any_int(world, 0, 5)];
}

/* The built-in font, whose id is zero, has no hard edges. */
static dip_font a_font(World *world)
{
    return world->font_count == 0 || (!world->style.exact && one_in(&world->random, 4))
               ? (dip_font){0}
               : *PICK(world, fonts, world->font_count);
}

static int32_t any_weight(World *world)
{
    return one_in(&world->random, 3) ? 100 * any_int(world, 1, 9) : 0;
}

static size_t skip_graphemes(World *world, const char *text, size_t offset, int32_t most)
{
    for (int32_t i = any_int(world, 0, most); i > 0; i--)
        MUST(world, dip_text_move, text, DIP_NEXT_GRAPHEME, &offset);
    return offset;
}

/* Rules and highlights have soft edges when they are turned. */
static size_t any_runs(World *world, const char *text, Parts *parts)
{
    size_t count = one_in(&world->random, 2) ? 0 : (size_t)any_int(world, 1, MOST_RUNS);
    bool is_soft = !world->style.exact;
    for (size_t i = 0; i < count; i++) {
        size_t start = skip_graphemes(world, text, i > 0 ? parts->runs[i - 1].end : 0, 2);
        size_t end = skip_graphemes(world, text, start, 4);
        dip_text_run *run = &parts->runs[i];
        *run = (dip_text_run){.start = start,
                              .end = end,
                              .font = one_in(&world->random, 3) ? a_font(world) : (dip_font){0},
                              .size = any_length(world, 30),
                              .weight = any_weight(world),
                              .color = &parts->colors[any_int(world, 0, 2)],
                              .underline = is_soft && one_in(&world->random, 3),
                              .strike = is_soft && one_in(&world->random, 4)};
        if (is_soft && one_in(&world->random, 3))
            run->highlight = any_tint(world);
        if (start < end && !memchr(text + start, '\n', end - start) && one_in(&world->random, 4))
            run->image = an_atlas_frame(world);
    }
    return count;
}

static uint8_t any_coat_alpha(World *world)
{
    if (one_in(&world->random, 2))
        return 0;
    return world->style.exact || one_in(&world->random, 2) ? 255 : 140;
}

static dip_text_style any_style(World *world, const char *text, Parts *parts)
{
    for (int i = 0; i < 3; i++)
        parts->colors[i] = any_tint(world);
    parts->revealed = any_int(world, 0, 12);
    return (dip_text_style){.font = a_font(world),
                            .size = any_length(world, one_in(&world->random, 10) ? 300 : 30),
                            .color = &parts->colors[0],
                            .width = any_length(world, 90),
                            .align = any_choice(world, DIP_ALIGN_RIGHT),
                            .line_spacing = any_length(world, 2),
                            .max_lines = any_int(world, 0, 3),
                            .ellipsis = one_in(&world->random, 2),
                            .pivot = {any_length(world, 1), any_length(world, 1)},
                            .outline_width = any_length(world, 2),
                            .outline_color = {9, 9, 90, any_coat_alpha(world)},
                            .shadow_offset = {any_length(world, 5), -any_length(world, 5)},
                            .shadow_color = {90, 9, 9, any_coat_alpha(world)},
                            .revealed = one_in(&world->random, 3) ? &parts->revealed : NULL,
                            .runs = parts->runs,
                            .run_count = any_runs(world, text, parts),
                            .weight = any_weight(world),
                            .letter_spacing = any_length(world, 3) - any_length(world, 6),
                            .height = any_length(world, 90),
                            .min_size = any_length(world, 9),
                            .direction = any_choice(world, DIP_TEXT_RIGHT_TO_LEFT),
                            .glides = one_in(&world->random, 3)};
}

/* Half of them have a pattern, which is the only paint that repeats with a border. */
static dip_svg new_svg(World *world, bool is_painted)
{
    SvgSample sample = world->style.exact                                    ? SAMPLE_CRISP
                       : is_painted                                          ? SAMPLE_PAINTED
                       : world->style.magnifies && one_in(&world->random, 2) ? SAMPLE_FILTERED
                                                                             : SAMPLE_COMPOSED;
    return svg_of_text(world->renderer, svg_sample(sample));
}

/* What shows the old file goes on doing so. */
static void replace_svg(World *world)
{
    dip_svg *svg = PICK(world, svgs, 2);
    MUST(world, dip_svg_destroy, *svg);
    *svg = new_svg(world, svg == world->svgs);
}

/* A crop has soft edges, and a whole file is cropped to its size. */
static dip_svg_picture any_picture(World *world, Parts *parts)
{
    static const char *const ids[] = {NULL, NULL, "a", "b"};
    parts->colors[0] = any_tint(world);
    dip_point corner = any_offset(world);
    int32_t most = one_in(&world->random, 12) ? 600 : 90;
    dip_svg_fit fit = any_choice(world, DIP_SVG_STRETCH);
    return (dip_svg_picture){
        .svg = *PICK(world, svgs, 2),
        .id = ids[any_int(world, world->style.exact ? 2 : 0, 3)],
        .box = {corner.x, corner.y, any_length(world, most), any_length(world, most)},
        .fit = world->style.exact && fit == DIP_SVG_COVER ? DIP_SVG_CONTAIN : fit,
        .color = parts->colors};
}

static Sort sort_at(const World *world, int32_t index)
{
    Sort sort = (Sort)(index % SORTS);
    if (sort == SORT_SVG && !TESTS_HAVE_MAPS)
        return SORT_PANEL;
    return sort == SORT_LABEL && world->font_count == 0 && world->style.exact ? SORT_EMITTER : sort;
}

static dip_node new_drawable(World *world, Sort sort)
{
    dip_vec2 scale = any_scale(world);
    dip_node_desc node = any_node(world, &scale);
    Parts parts;
    if (sort == SORT_PANEL)
        return dip_panel_create(world->renderer, &node, (dip_panel[]){any_panel(world)});
    if (sort == SORT_SVG)
        return dip_svg_node_create(world->renderer, &node,
                                   (dip_svg_picture[]){any_picture(world, &parts)});
    if (sort == SORT_EMITTER)
        return dip_emitter_create(world->renderer, &node,
                                  (dip_emitter_desc[]){any_emitter(world, &parts)});
    const char *text = any_text(world);
    dip_text_style style = any_style(world, text, &parts);
    return dip_label_create(world->renderer, &node, text, &style);
}

static void edit_content(World *world, Sort sort, dip_node node)
{
    Parts parts;
    int32_t choice = any_int(world, 0, 2);
    const char *text = any_text(world);
    if (sort == SORT_PANEL)
        MUST(world, dip_panel_set, node, (dip_panel[]){any_panel(world)});
    else if (sort == SORT_SVG)
        MUST(world, dip_svg_node_set, node, (dip_svg_picture[]){any_picture(world, &parts)});
    else if (sort == SORT_EMITTER && choice == 0)
        MUST(world, dip_emitter_set, node, (dip_emitter_desc[]){any_emitter(world, &parts)});
    else if (sort == SORT_EMITTER && choice == 1)
        MUST(world, dip_emitter_set_rate, node, any_length(world, 20));
    else if (sort == SORT_EMITTER)
        MUST(world, dip_emitter_burst, node,
             one_in(&world->random, 30) ? 510 : any_int(world, 0, 5));
    else if (choice == 0 && *text)
        MUST(world, dip_label_set, node, text, (dip_text_style[]){any_style(world, text, &parts)});
    else if (choice == 0)
        MUST(world, dip_label_set_style, node, (dip_text_style[]){any_style(world, "", &parts)});
    else if (choice == 1)
        MUST(world, dip_label_set_text, node, text);
    else
        MUST(world, dip_label_reveal, node, any_int(world, 0, 20));
}

void drawables_edit(World *world)
{
    int32_t index = any_int(world, 0, WORLD_DRAWABLES - 1);
    int32_t kind = any_int(world, 0, 12);
    if (kind < 2 && sort_at(world, index) == SORT_SVG)
        replace_svg(world);
    if (kind == 0) {
        MUST(world, dip_node_destroy, world->drawables[index]);
        drawables_refill(world);
    } else if (kind < 6) {
        edit_content(world, sort_at(world, index), world->drawables[index]);
    } else {
        content_edit_node(world, world->drawables[index]);
    }
}

void drawables_draw(World *world)
{
    Parts parts;
    Sort sort = sort_at(world, any_int(world, 0, SORTS - 1));
    if (sort == SORT_LABEL) {
        const char *text = any_text(world);
        dip_text_style style = any_style(world, text, &parts);
        MUST(world, dip_canvas_text, any_offset(world), text, &style);
    } else if (sort == SORT_SVG) {
        MUST(world, dip_canvas_svg, (dip_svg_picture[]){any_picture(world, &parts)});
    } else {
        MUST(world, dip_canvas_panel, (dip_panel[]){any_panel(world)});
    }
}

void drawables_refill(World *world)
{
    for (int32_t i = 0; i < WORLD_DRAWABLES; i++) {
        if (!dip_node_exists(world->renderer, world->drawables[i]))
            world->drawables[i].id =
                must_exist(world->renderer, new_drawable(world, sort_at(world, i)).id);
    }
}

void drawables_build(World *world)
{
    Pixel texels[13 * 9];
    for (uint32_t i = 0; i < 13 * 9; i++)
        texels[i] = i * 2654435761U | OPAQUE(0, 0, 0);
    world->opaque_texture = rig_texture(world->renderer, 13, 9, texels);
    dip_renderer *renderer = world->renderer;
    dip_font outline = {0};
    if (TESTS_HAVE_OUTLINES) {
        bool is_exact = world->style.exact;
        FontBytes colors =
            is_exact || one_in(&world->random, 2) ? plain_color_table() : shaded_color_table();
        dip_font_desc desc = {.crisp = is_exact, .hinted = one_in(&world->random, 2)};
        desc.fallback = block_font(
            renderer, (BlockFont){.has_bitmap = TESTS_HAVE_IMAGES, .colors = &colors}, &desc);
        world->fonts[world->font_count++] =
            block_font(renderer, (BlockFont){.is_variable = true}, &desc);
        outline = outline_font(renderer, "Sans", &desc);
        world->fonts[world->font_count++] = outline;
    }
    if (TESTS_HAVE_IMAGES)
        world->fonts[world->font_count++] =
            pixel_font(renderer, &(dip_font_desc){.fallback = outline});
    for (int32_t i = 0; TESTS_HAVE_MAPS && i < 2; i++)
        world->svgs[i] = new_svg(world, i == 0);
    drawables_refill(world);
}
