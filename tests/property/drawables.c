/* A world's shapes, panels, labels and emitters. An exact world keeps to the ones with hard edges.
 */
#include "property/values.h"
#include "support/fonts.h"

typedef enum Sort {
    SORT_PANEL,
    SORT_EMITTER,
    SORT_SHAPE,
    SORT_LABEL,
    SORTS
} Sort;

/* What the descriptors point to. */
typedef struct Parts {
    dip_point points[6];
    dip_gradient_stop stops[3];
    dip_gradient gradient;
    dip_color colors[3];
    float scales[3];
    int32_t revealed;
} Parts;

static uint32_t any_choice(World *world, int32_t last)
{
    return (uint32_t)any_int(world, 0, last);
}

static float any_length(World *world, int32_t most)
{
    return one_in(&world->random, 2) ? 0 : (float)any_int(world, 1, 4 * most) / 4;
}

static dip_box any_box(World *world)
{
    dip_point corner = any_offset(world);
    int32_t most = one_in(&world->random, 8) ? 600 : 60;
    return (dip_box){corner.x, corner.y, any_int(world, -most, most),
                     random_real(&world->random, -most, most)};
}

static dip_shape any_shape(World *world, Parts *parts)
{
    for (int i = 0; i < 6; i++)
        parts->points[i] =
            (dip_point){random_real(&world->random, -50, 50), any_int(world, -50, 50)};
    parts->points[1].y = parts->points[0].y + 7;
    for (int i = 0; i < 3; i++)
        parts->stops[i] = (dip_gradient_stop){(float)i / 2, any_color(world)};
    parts->gradient = (dip_gradient){.kind = any_choice(world, DIP_GRADIENT_RADIAL),
                                     .from = parts->points[0],
                                     .to = parts->points[1],
                                     .stops = parts->stops,
                                     .stop_count = (size_t)any_int(world, 1, 3)};
    return (dip_shape){.kind = any_choice(world, DIP_SHAPE_POLYGON),
                       .box = any_box(world),
                       .radius = any_length(world, 20),
                       .points = parts->points,
                       .point_count = (size_t)any_int(world, 3, 6),
                       .width = any_length(world, 12),
                       .closed = one_in(&world->random, 3),
                       .cap = any_choice(world, DIP_CAP_SQUARE),
                       .join = any_choice(world, DIP_JOIN_BEVEL),
                       .color = any_color(world),
                       .gradient = one_in(&world->random, 4) ? &parts->gradient : NULL,
                       .border_width = any_length(world, 5),
                       .border_color = any_color(world)};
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
    if (sort == SORT_SHAPE && world->style.exact)
        return SORT_PANEL;
    return sort == SORT_LABEL && world->font_count == 0 ? SORT_EMITTER : sort;
}

static dip_node new_drawable(World *world, Sort sort)
{
    dip_vec2 scale = any_scale(world);
    dip_node_desc node = {.layer = a_layer(world),
                          .material = a_material(world),
                          .position = any_position(world),
                          .scale = &scale,
                          .rotation_degrees = any_angle(world),
                          .z = any_z(world)};
    Parts parts;
    if (sort == SORT_PANEL)
        return dip_panel_create(world->renderer, &node, (dip_panel[]){any_panel(world)});
    if (sort == SORT_EMITTER)
        return dip_emitter_create(world->renderer, &node,
                                  (dip_emitter_desc[]){any_emitter(world, &parts)});
    if (sort == SORT_SHAPE)
        return dip_shape_create(world->renderer, &node, (dip_shape[]){any_shape(world, &parts)});
    dip_text_style style = any_style(world, &parts);
    return dip_label_create(world->renderer, &node, any_text(world), &style);
}

static void edit_content(World *world, Sort sort, dip_node node)
{
    Parts parts;
    int32_t choice = any_int(world, 0, 2);
    if (sort == SORT_PANEL)
        MUST(world, dip_panel_set, node, (dip_panel[]){any_panel(world)});
    else if (sort == SORT_SHAPE)
        MUST(world, dip_shape_set, node, (dip_shape[]){any_shape(world, &parts)});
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
    if (sort == SORT_SHAPE) {
        MUST(world, dip_canvas_shape, (dip_shape[]){any_shape(world, &parts)});
    } else if (sort == SORT_LABEL) {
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
