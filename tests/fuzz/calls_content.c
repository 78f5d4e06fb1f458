/* Calls that give nodes their content, or draw the same on the canvas. */
#include "fuzz/calls.h"

#include "core/base/memory.h"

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

dip_result call_text(Caller *caller)
{
    Use use = TAKE(byte) % USES;
    static const char letters[] = "LOT I.-\n\r\tfi\xd8\xb3\xcc\x81";
    char text[12] = {0};
    for (size_t i = 0, length = TAKE(byte) % sizeof text; i < length; i++)
        text[i] = letters[TAKE(byte) % (sizeof letters - 1)];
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
                            .shadow_color = TAKE(color)};
    if (use == USE_CREATE)
        return keep_id(caller, KIND_NODE, CALL(dip_label_create, A_PLACE, text, &style).id);
    if (use == USE_CANVAS)
        return CALL(dip_canvas_text, TAKE_IN(point, 1), text, &style);
    if (TAKE(flag))
        return CALL(dip_label_reveal, A_NODE, TAKE(int));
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
                                                   .rotation_degrees = TAKE_IN(float, 15)});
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
