/* A world's panels, labels and emitters. An exact world's fonts have hard edges. */
#include "property/values.h"
#include "support/fonts.h"

typedef enum Sort {
    SORT_PANEL,
    SORT_EMITTER,
    SORT_LABEL,
    SORTS
} Sort;

/* What the descriptors point to. */
typedef struct Parts {
    dip_color colors[3];
    float scales[3];
    int32_t revealed;
} Parts;

static dip_box any_box(World *world)
{
    dip_point corner = any_offset(world);
    int32_t most = one_in(&world->random, 8) ? 600 : 60;
    return (dip_box){corner.x, corner.y, any_int(world, -most, most),
                     random_real(&world->random, -most, most)};
}

static dip_panel any_panel(World *world)
{
    dip_panel panel = {.box = any_box(world),
                       .texel_size = any_length(world, 3),
                       .tiled = one_in(&world->random, 2),
                       .scroll = any_offset(world)};
    if (one_in(&world->random, 4)) {
        panel.atlas_frame = an_atlas_frame(world);
        return panel;
    }
    panel.texture = a_texture(world);
    dip_size size = dip_texture_get_size(world->renderer, panel.texture);
    panel.border.left = any_int(world, 0, (size.width - 1) / 2);
    panel.border.right = any_int(world, 0, (size.width - 1) / 2);
    panel.border.top = any_int(world, 0, (size.height - 1) / 2);
    panel.border.bottom = any_int(world, 0, (size.height - 1) / 2);
    return panel;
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
    return (dip_emitter_desc){.texture = texture,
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
}

static const char *any_text(World *world)
{
    static const char *const texts[] = {"", "LOT", "TO IT. LO-TILT\nOIL",
                                        "fig\xff jaw \xe6\xbc\xa2",
                                        "\xd8\xb3\xd9\x84\xd8\xa7\xd9\x85 OLI 12"};
    return texts[any_int(world, 0, 4)];
}

static dip_text_style any_style(World *world, Parts *parts)
{
    parts->colors[0] = any_tint(world);
    parts->revealed = any_int(world, 0, 12);
    return (dip_text_style){.font = *PICK(world, fonts, world->font_count),
                            .size = any_length(world, one_in(&world->random, 10) ? 300 : 30),
                            .color = &parts->colors[0],
                            .width = any_length(world, 90),
                            .align = any_choice(world, DIP_ALIGN_RIGHT),
                            .line_spacing = any_length(world, 2),
                            .max_lines = any_int(world, 0, 3),
                            .ellipsis = one_in(&world->random, 2),
                            .pivot = {any_length(world, 1), any_length(world, 1)},
                            .outline_width = any_length(world, 2),
                            .outline_color = {9, 9, 90, one_in(&world->random, 2) ? 255 : 0},
                            .shadow_offset = {any_length(world, 5), -any_length(world, 5)},
                            .shadow_color = {90, 9, 9, one_in(&world->random, 2) ? 255 : 0},
                            .revealed = one_in(&world->random, 3) ? &parts->revealed : NULL};
}

static Sort sort_at(const World *world, int32_t index)
{
    Sort sort = (Sort)(index % SORTS);
    return sort == SORT_LABEL && world->font_count == 0 ? SORT_EMITTER : sort;
}

static dip_node new_drawable(World *world, Sort sort)
{
    dip_vec2 scale = any_scale(world);
    dip_node_desc node = any_node(world, &scale);
    Parts parts;
    if (sort == SORT_PANEL)
        return dip_panel_create(world->renderer, &node, (dip_panel[]){any_panel(world)});
    if (sort == SORT_EMITTER)
        return dip_emitter_create(world->renderer, &node,
                                  (dip_emitter_desc[]){any_emitter(world, &parts)});
    dip_text_style style = any_style(world, &parts);
    return dip_label_create(world->renderer, &node, any_text(world), &style);
}

static void edit_content(World *world, Sort sort, dip_node node)
{
    Parts parts;
    int32_t choice = any_int(world, 0, 2);
    if (sort == SORT_PANEL)
        MUST(world, dip_panel_set, node, (dip_panel[]){any_panel(world)});
    else if (sort == SORT_EMITTER && choice == 0)
        MUST(world, dip_emitter_set, node, (dip_emitter_desc[]){any_emitter(world, &parts)});
    else if (sort == SORT_EMITTER && choice == 1)
        MUST(world, dip_emitter_set_rate, node, any_length(world, 20));
    else if (sort == SORT_EMITTER)
        MUST(world, dip_emitter_burst, node,
             one_in(&world->random, 30) ? 510 : any_int(world, 0, 5));
    else if (choice == 0)
        MUST(world, dip_label_set_style, node, (dip_text_style[]){any_style(world, &parts)});
    else if (choice == 1)
        MUST(world, dip_label_set_text, node, any_text(world));
    else
        MUST(world, dip_label_reveal, node, any_int(world, 0, 20));
}

void drawables_edit(World *world)
{
    int32_t index = any_int(world, 0, WORLD_DRAWABLES - 1);
    int32_t kind = any_int(world, 0, 12);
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
        dip_text_style style = any_style(world, &parts);
        MUST(world, dip_canvas_text, any_offset(world), any_text(world), &style);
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
    dip_renderer *renderer = world->renderer;
    dip_font outline = {0};
    if (TESTS_HAVE_OUTLINES) {
        outline = outline_font(renderer, "Sans", &(dip_font_desc){.crisp = world->style.exact});
        world->fonts[world->font_count++] = outline;
    }
    if (TESTS_HAVE_IMAGES)
        world->fonts[world->font_count++] =
            pixel_font(renderer, &(dip_font_desc){.fallback = outline});
    drawables_refill(world);
}
