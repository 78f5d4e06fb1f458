/* Calls that give nodes their content, or draw the same on the canvas. */
#include "fuzz/calls.h"

#include "support/svg_text.h"

#include "core/base/memory.h"
#include "support/block_font.h"

#include <diptych/diptych.h>

typedef enum Use {
    USE_CREATE,
    USE_SET,
    USE_CANVAS,
    USES
} Use;

#define A_RANGE(unit) ((dip_range){TAKE_IN(float, unit), TAKE_IN(float, unit)})

dip_result call_mesh(Caller *caller)
{
    Use use = TAKE(byte) % USES;
    dip_vertex vertices[4];
    for (size_t i = 0; i < COUNT_OF(vertices); i++)
        vertices[i] = (dip_vertex){TAKE_IN(vec2, 1), TAKE_IN(vec2, FACTOR), TAKE(color)};
    const uint32_t indices[] = {0, 1, 2, 2, 1, TAKE_IN(choice, 3)};
    dip_triangles triangles = {.vertices = vertices,
                               .vertex_count = COUNT_OF(vertices),
                               .indices = indices,
                               .index_count = COUNT_OF(indices),
                               .texture = A_TEXTURE,
                               .frame = A_FRAME};
    if (use == USE_CREATE)
        return keep_id(caller, KIND_NODE, CALL(dip_mesh_create, A_PLACE, &triangles).id);
    return use == USE_SET ? CALL(dip_mesh_set, A_NODE, &triangles)
                          : CALL(dip_canvas_triangles, &triangles);
}

dip_result call_panel(Caller *caller)
{
    Use use = TAKE(byte) % USES;
    dip_panel panel = {.box = TAKE(box),
                       .border = {TAKE(int) / 8, TAKE(int) / 8, TAKE(int) / 8, TAKE(int) / 8},
                       .texel_size = TAKE_IN(float, FACTOR),
                       .tiled = TAKE(flag),
                       .scroll = TAKE_IN(point, 1)};
    if (TAKE(flag))
        panel.atlas_frame = AN_ATLAS_FRAME;
    else
        panel.texture = A_TEXTURE;
    if (use == USE_CREATE)
        return keep_id(caller, KIND_NODE, CALL(dip_panel_create, A_PLACE, &panel).id);
    return use == USE_SET ? CALL(dip_panel_set, A_NODE, &panel) : CALL(dip_canvas_panel, &panel);
}

enum {
    MOST_PIECES = 12,
    LONGEST_PIECE = 4
};

/* Returns an offset that is most often a little way on from another, and within the text. */
static size_t any_offset(Caller *caller, const char *text, size_t from)
{
    size_t offset = from + TAKE(byte) % 5;
    return offset > strlen(text) && TAKE(byte) < 250 ? strlen(text) : offset;
}

static dip_text_run any_run(Caller *caller, const char *text, size_t from, const dip_color *color)
{
    uint8_t flags = TAKE(byte);
    dip_text_run run = {.start = any_offset(caller, text, from),
                        .font = {flags & 1 ? any_id(caller, KIND_FONT) : 0},
                        .size = flags & 2 ? TAKE_IN(float, 0.5) : 0,
                        .weight = flags & 4 ? TAKE(int) : 0,
                        .color = flags & 8 ? color : NULL,
                        .highlight = flags & 16 ? TAKE(color) : (dip_color){0},
                        .underline = flags & 32,
                        .strike = flags & 64,
                        .image = flags & 128 ? AN_ATLAS_FRAME : (dip_atlas_frame){0},
                        .user = flags};
    run.end = any_offset(caller, text, run.start);
    return run;
}

/* Sets a few of the fields that most styles leave alone. */
static void vary_style(Caller *caller, dip_text_style *style)
{
    static const char *const strings[] = {"-kern, liga=2", "sr", "tnum", "?"};
    uint8_t flags = TAKE(byte);
    style->features = flags & 1 ? strings[TAKE(byte) % COUNT_OF(strings)] : NULL;
    style->language = flags & 2 ? strings[TAKE(byte) % COUNT_OF(strings)] : NULL;
    style->weight = flags & 4 ? TAKE(byte) * 4 : 0;
    style->letter_spacing = flags & 8 ? TAKE_IN(float, 0.5) : 0;
    style->height = flags & 16 ? TAKE_IN(float, 1) : 0;
    style->min_size = flags & 32 ? TAKE_IN(float, 0.25) : 0;
    style->direction = flags & 64 ? TAKE_IN(choice, DIP_TEXT_RIGHT_TO_LEFT) : DIP_TEXT_AUTO;
    style->glides = flags & 128;
}

static dip_result call_caret(Caller *caller, const char *text, const dip_text_style *style)
{
    dip_caret caret = {.offset = any_offset(caller, text, TAKE(byte) % 16),
                       .at_line_end = TAKE(flag)};
    dip_box boxes[2];
    switch (TAKE(byte) % 5) {
    case 0:
        return CALL(dip_text_caret, text, style, &caret);
    case 1:
        return CALL(dip_text_caret_at, text, style, TAKE_IN(point, 1), &caret);
    case 2:
        return CALL(dip_text_boxes, text, style, any_offset(caller, text, 0), caret.offset, boxes,
                    COUNT_OF(boxes), &(size_t){0});
    case 3:
        return CALL(dip_text_move, text, TAKE_IN(choice, DIP_PREVIOUS_WORD), &caret.offset);
    default:
        return CALL(dip_measure_text, text, style, &(dip_text_metrics){0});
    }
}

dip_result call_text(Caller *caller)
{
    Use use = TAKE(byte) % (USES + 1);
    static const char *const pieces[] = {"L",
                                         "O",
                                         "T",
                                         " ",
                                         "I",
                                         "M",
                                         ".",
                                         "-",
                                         "\n",
                                         "\r",
                                         "\t",
                                         "1",
                                         "\xd8",
                                         "\xd8\xb3",
                                         "\xcc\x81",
                                         "\xc2\xad",
                                         "\xe2\x80\x8f",
                                         "\xe2\x80\xa8",
                                         SMILE,
                                         GRIN};
    char text[MOST_PIECES * LONGEST_PIECE + 1] = {0};
    for (size_t count = TAKE(byte) % MOST_PIECES; count > 0; count--) {
        const char *piece = pieces[TAKE(byte) % COUNT_OF(pieces)];
        memcpy(text + strlen(text), piece, strlen(piece) + 1);
    }
    dip_color color = TAKE(color);
    dip_text_run runs[3];
    size_t run_count = TAKE(byte) % (COUNT_OF(runs) + 1);
    for (size_t i = 0; i < run_count; i++)
        runs[i] = any_run(caller, text, i > 0 ? runs[i - 1].end : 0, &color);
    dip_text_style style = {.font = {any_id(caller, KIND_FONT)},
                            .size = TAKE_IN(float, 0.5),
                            .width = TAKE_IN(float, 1),
                            .align = TAKE_IN(choice, DIP_ALIGN_RIGHT),
                            .line_spacing = TAKE_IN(float, FACTOR),
                            .max_lines = TAKE(int) / 16,
                            .ellipsis = TAKE(flag),
                            .pivot = TAKE_IN(vec2, FACTOR),
                            .outline_width = TAKE_IN(float, FACTOR),
                            .outline_color = TAKE(color),
                            .shadow_offset = TAKE_IN(vec2, 0.125),
                            .shadow_color = TAKE(color),
                            .runs = runs,
                            .run_count = run_count};
    vary_style(caller, &style);
    if (use == USES)
        return call_caret(caller, text, &style);
    if (use == USE_CREATE)
        return keep_id(caller, KIND_NODE, CALL(dip_label_create, A_PLACE, text, &style).id);
    if (use == USE_CANVAS)
        return CALL(dip_canvas_text, TAKE_IN(point, 1), text, &style);
    if (TAKE(flag))
        return CALL(dip_label_reveal, A_NODE, TAKE(int));
    if (TAKE(flag))
        return CALL(dip_label_set, A_NODE, text, &style);
    return TAKE(flag) ? CALL(dip_label_set_text, A_NODE, text)
                      : CALL(dip_label_set_style, A_NODE, &style);
}

dip_result call_emitter(Caller *caller)
{
    uint8_t choice = TAKE(byte) % 4;
    if (choice >= 2)
        return choice == 2 ? CALL(dip_emitter_burst, A_NODE, TAKE(int))
                           : CALL(dip_emitter_set_rate, A_NODE, TAKE_IN(float, 2));
    /* Millions of particles are allowed, and would only slow the search. */
    dip_emitter_desc desc = {.capacity = 1 + TAKE(byte) % 64,
                             .texture = A_TEXTURE,
                             .rate = TAKE_IN(float, 2),
                             .warm_seconds = TAKE_IN(float, 0.01),
                             .spawn = TAKE_IN(choice, DIP_SPAWN_RING),
                             .spawn_size = TAKE_IN(vec2, 1),
                             .attached = TAKE(flag),
                             .life_seconds = A_RANGE(0.01),
                             .speed = A_RANGE(2),
                             .direction_degrees = A_RANGE(15),
                             .size = A_RANGE(0.25),
                             .spin = A_RANGE(15),
                             .gravity = TAKE_IN(vec2, 4),
                             .scales = (float[]){TAKE_IN(float, FACTOR), 1},
                             .scale_count = 2};
    uint8_t flags = TAKE(byte);
    desc.drag = flags & 1 ? TAKE_IN(float, 0.5) : 0;
    desc.stretch_seconds = flags & 2 ? TAKE_IN(float, 0.01) : 0;
    desc.inherited_velocity = flags & 4 ? TAKE_IN(float, FACTOR) : 0;
    desc.faces_motion = flags & 8;
    desc.animation_spans_life = flags & 16;
    if (flags & 32) {
        desc.texture.id = 0;
        desc.animation.atlas = AN_ATLAS;
    }
    if (choice == 0)
        return keep_id(caller, KIND_NODE, CALL(dip_emitter_create, A_PLACE, &desc).id);
    return CALL(dip_emitter_set, A_NODE, &desc);
}

static uint32_t any_tile(Caller *caller)
{
    uint32_t byte = TAKE(byte);
    return byte % 8 * 5 / 7 | byte >> 4 << 28;
}

static dip_result create_tilemap(Caller *caller)
{
    dip_tilemap_desc desc = {.atlas = AN_ATLAS,
                             .grid = {.shape = TAKE_IN(choice, DIP_GRID_OBLIQUE),
                                      .cell = {TAKE(int), TAKE(int)},
                                      .order = TAKE_IN(choice, DIP_TILES_LEFT_UP),
                                      .stagger_columns = TAKE(flag),
                                      .stagger_even = TAKE(flag),
                                      .hex_side = TAKE(int),
                                      .skew_x = TAKE(int),
                                      .skew_y = TAKE(int)}};
    /* One axis only: a view may take in millions of cells that wrap on both. */
    *(TAKE(flag) ? &desc.wrap.x : &desc.wrap.y) = TAKE(int);
    return keep_id(caller, KIND_NODE, CALL(dip_tilemap_create, A_PLACE, &desc).id);
}

dip_result call_tilemap(Caller *caller)
{
    dip_node map = A_NODE;
    dip_cell cell = {TAKE(int), TAKE(int)};
    uint32_t tiles[3 * 3];
    switch (TAKE(byte) % 6) {
    case 0:
        return CALL(dip_tilemap_set_tile, map, cell, any_tile(caller));
    case 1:
        for (size_t i = 0; i < COUNT_OF(tiles); i++)
            tiles[i] = any_tile(caller);
        return CALL(dip_tilemap_set_tiles, map, (dip_rect){cell.x, cell.y, 3, 3}, tiles);
    case 2:
        return CALL(dip_tilemap_set_tiles, map, (dip_rect){cell.x, cell.y, TAKE(int), TAKE(int)},
                    NULL);
    case 3:
        return CALL(dip_tilemap_cell_center, map, cell, &(dip_point){0});
    case 4:
        return CALL(dip_tilemap_cell_at, map, TAKE_IN(point, 1), &cell);
    default:
        return create_tilemap(caller);
    }
}

dip_result call_svg(Caller *caller)
{
    static const char *const ids[] = {NULL, NULL, "a", "b", "none"};
    uint8_t use = TAKE(byte) % 5;
    if (use == 0) {
        const char *text = svg_sample((SvgSample)(TAKE(byte) % (SAMPLE_FILTERED + 1)));
        return keep_id(
            caller, KIND_SVG,
            CALL(dip_svg_import, &(dip_svg_file){.bytes = text, .size = strlen(text)}).id);
    }
    dip_color color = TAKE(color);
    dip_svg_picture picture = {.svg = {any_id(caller, KIND_SVG)},
                               .id = ids[TAKE(byte) % (sizeof ids / sizeof *ids)],
                               .box = TAKE(flag) ? TAKE(box) : (dip_box){0},
                               .fit = TAKE_IN(choice, DIP_SVG_STRETCH),
                               .color = TAKE(flag) ? &color : NULL};
    if (use == 1)
        return keep_id(caller, KIND_NODE, CALL(dip_svg_node_create, A_PLACE, &picture).id);
    if (use == 2)
        return CALL(dip_svg_node_set, A_NODE, &picture);
    if (use == 3)
        return CALL(dip_canvas_svg, &picture);
    /* Not the largest textures, which would only slow the search. */
    picture.box = (dip_box){TAKE(byte) % 16 - 8, 0, TAKE(byte), TAKE(byte)};
    return keep_id(caller, KIND_TEXTURE, CALL(dip_svg_to_texture, &picture).id);
}

dip_result call_canvas(Caller *caller)
{
    switch (TAKE(byte) % 13) {
    case 0:
        return CALL(dip_canvas_rect, TAKE(box), TAKE(color));
    case 1:
        return CALL(dip_canvas_outline, TAKE(box), TAKE_IN(float, 0.25), TAKE(color));
    case 2:
        return CALL(dip_canvas_line, TAKE_IN(point, 1), TAKE_IN(point, 1), TAKE_IN(float, 0.25),
                    TAKE(color));
    case 3:
        return CALL(dip_canvas_image, &(dip_stamp){.texture = A_TEXTURE,
                                                   .position = TAKE_IN(point, 1),
                                                   .size = MAYBE(dip_vec2, TAKE_IN(vec2, 1)),
                                                   .pivot = TAKE_IN(vec2, FACTOR),
                                                   .scale = MAYBE(dip_vec2, TAKE_IN(vec2, FACTOR)),
                                                   .rotation_degrees = TAKE_IN(float, 15),
                                                   .flash = MAYBE(dip_color, TAKE(color)),
                                                   .values.x = TAKE_IN(float, 1)});
    case 4:
        return CALL(dip_canvas_set_material, A_MATERIAL);
    case 5:
        return CALL(dip_canvas_set_clip, MAYBE(dip_rect, TAKE(rect)));
    case 6:
        return CALL(dip_canvas_translate, TAKE_IN(real, 1), TAKE_IN(real, 1));
    case 7:
        return CALL(dip_canvas_scale, TAKE_IN(real, FACTOR), TAKE_IN(real, FACTOR));
    case 8:
        return CALL(dip_canvas_rotate, TAKE_IN(real, 15));
    case 9:
        return CALL(dip_canvas_transform, &(dip_transform){.xx = 1,
                                                           .xy = TAKE_IN(real, FACTOR),
                                                           .yx = TAKE_IN(real, FACTOR),
                                                           .yy = 1});
    case 10:
        return TAKE(flag) ? dip_canvas_restore(caller->renderer)
                          : dip_canvas_save(caller->renderer);
    default:
        return CALL(dip_canvas_begin, A_LAYER);
    }
}
