/* Calls on resources, layers, views, sprites and nodes. */
#include "fuzz/calls.h"

#include "core/base/memory.h"
#include "support/block_font.h"
#include "support/fonts.h"
#include "support/random.h"
#include "support/svg_text.h"

uint64_t any_id(Caller *caller, Kind kind)
{
    uint8_t byte = TAKE(byte);
    if (byte >= 250)
        return byte % 2 ? caller->stranger->ids[kind][0] : 0;
    return caller->ids[kind][byte % (OWN_IDS + 1)];
}

dip_result keep_id(Caller *caller, Kind kind, uint64_t id)
{
    if (!id)
        return dip_last_error(caller->renderer)->code;
    caller->ids[kind][TAKE(byte) % OWN_IDS] = id;
    return DIP_OK;
}

static dip_result call_destroy(Caller *caller)
{
    Kind kind = TAKE(byte) % KINDS;
    uint64_t id = caller->ids[kind][TAKE(byte) % OWN_IDS];
    switch (kind) {
    case KIND_TEXTURE:
        return CALL(dip_texture_destroy, (dip_texture){id});
    case KIND_MATERIAL:
        return CALL(dip_material_destroy, (dip_material){id});
    case KIND_LAYER:
        return CALL(dip_layer_destroy, (dip_layer){id});
    case KIND_VIEW:
        return CALL(dip_view_destroy, (dip_view){id});
    case KIND_ATLAS:
        return CALL(dip_atlas_destroy, (dip_atlas){id});
    case KIND_FONT:
        return CALL(dip_font_destroy, (dip_font){id});
    case KIND_PATH:
        return CALL(dip_path_destroy, (dip_path){id});
    case KIND_SVG:
        return CALL(dip_svg_destroy, (dip_svg){id});
    case KIND_SPRITE:
        return CALL(dip_sprite_destroy, (dip_sprite){id});
    default:
        return CALL(dip_node_destroy, (dip_node){id});
    }
}

/* Noise, of any size that is refused or that it has the texels for. */
static dip_image noise_image(dip_size size, uint8_t shift)
{
    static uint32_t noise[DIP_MAX_SIZE + 256];
    Random random = {1};
    for (size_t i = noise[0] ? COUNT_OF(noise) : 0; i < COUNT_OF(noise); i++)
        noise[i] = random_bits(&random) | (i / 64 % 2 ? 0 : 0xff000000U);
    if ((int64_t)size.width * size.height > DIP_MAX_SIZE)
        *(size.width < size.height ? &size.width : &size.height) = 1;
    return (dip_image){.size = size, .pixels = noise + shift};
}

static dip_result call_texture(Caller *caller)
{
    dip_image image = noise_image((dip_size){TAKE(int), TAKE(int)}, TAKE(byte));
    /* No format takes more bytes than the noise has for RGBA. */
    dip_yuv yuv = {.matrix = TAKE_IN(choice, DIP_YUV_BT709), .full_range = TAKE(flag)};
    image.yuv = TAKE(flag) ? &yuv : NULL;
    image.format = TAKE_IN(choice, DIP_IMAGE_YUYV);
    if (TAKE(flag))
        return CALL(dip_texture_update, A_TEXTURE, TAKE(int), TAKE(int), &image);
    if (TAKE(flag))
        return CALL(dip_texture_replace, A_TEXTURE, &image);
    return keep_id(caller, KIND_TEXTURE, CALL(dip_texture_create, &image).id);
}

/* No script draws on these targets, so they can be shown only if they keep their contents. */
static dip_result call_target(Caller *caller)
{
    dip_target_desc desc = {.name = TAKE(flag) ? "decals" : NULL, .keeps_contents = true};
    if (TAKE(flag))
        return CALL(dip_target_set, A_TEXTURE, &desc);
    dip_texture target = CALL(dip_target_create, (dip_size){TAKE(int) % 200, TAKE(int) % 200});
    if (target.id)
        ASSERT_OK(caller->renderer, CALL(dip_target_set, target, &desc));
    return keep_id(caller, KIND_TEXTURE, target.id);
}

/* Between them these read all that a shader is told. The last has an error. */
static const char *any_source(Caller *caller)
{
    static const char *const sources[] = {
        "vec4 shade(vec4 c, vec2 p) { return max(c.gbra, dip_frame_sample(p + other.xy)); }",
        "vec4 shade(vec4 c, vec2 p) { return vec4(fract(dip_uv), dip_frame.z / 64.0, 1); }",
        "vec4 shade(vec4 c, vec2 p) { if (p.x < dip_values.x) discard; return c; }",
        "vec4 shade(vec4 c, vec2 p) { return dip_sample(dip_image, p.yx); }",
        "vec4 shade(vec4 c, vec2 p) { return p; }"};
    return sources[TAKE(byte) % 5];
}

static dip_result call_material(Caller *caller)
{
    static const char *const names[] = {"tint", "flash", "color_matrix", "other"};
    dip_blend blend = TAKE_IN(choice, DIP_BLEND_OVERLAY);
    dip_sampler sampler = TAKE_IN(choice, DIP_SAMPLER_NEAREST);
    switch (TAKE(byte) % 8) {
    case 0:
        return keep_id(
            caller, KIND_MATERIAL,
            CALL(dip_material_create, &(dip_material_desc){.blend = blend, .sampler = sampler}).id);
    case 1:
        return CALL(dip_material_set_blend, A_MATERIAL, blend);
    case 2:
        return CALL(dip_material_set_sampler, A_MATERIAL, sampler);
    case 3: {
        bool smooth_edges = TAKE(flag);
        return CALL(dip_material_set_smooth_edges, A_MATERIAL, smooth_edges);
    }
    case 6: {
        dip_material_desc desc = {.blend = blend,
                                  .sampler = sampler,
                                  .constants = &(dip_constant){.name = "other"},
                                  .constant_count = 1,
                                  .shader = &(dip_shader){.glsl = any_source(caller)},
                                  .padding = TAKE(int)};
        return keep_id(caller, KIND_MATERIAL, CALL(dip_material_create, &desc).id);
    }
    case 7:
        return CALL(dip_material_set_glsl, A_MATERIAL, any_source(caller));
    default:
        break;
    }
    dip_constant constant = {.name = names[TAKE(byte) % 4],
                             .type = TAKE_IN(choice, DIP_CONSTANT_MAT4)};
    for (int i = 0; i < 4; i++)
        constant.value[constant.type ? 5 * i : i] = TAKE_IN(float, FACTOR);
    return TAKE(flag) ? CALL(dip_node_set_constants, A_NODE, &constant, 1)
                      : CALL(dip_material_set_constant, A_MATERIAL, &constant);
}

static dip_result call_atlas(Caller *caller)
{
    dip_frame_desc frame = {.texture = A_TEXTURE,
                            .rect = A_FRAME,
                            .rotated = TAKE(flag),
                            .pivot = TAKE_IN(vec2, FACTOR),
                            .tile_box = MAYBE(dip_box, TAKE(box)),
                            .tile_animation = MAYBE(int32_t, 0)};
    dip_rect whole = A_FRAME;
    frame.size = (dip_size){whole.width, whole.height};
    frame.trim_x = whole.x;
    frame.trim_y = whole.y;
    dip_frame_desc frames[] = {frame, {.texture = frame.texture, .rect = {0, 0, 1, 1}}, {0}, frame};
    dip_animation_step steps[] = {{0, TAKE_IN(real, 0.01)}, {(int32_t)TAKE_IN(choice, 3), 0.03}};
    dip_animation_desc animation = {.steps = steps,
                                    .step_count = 2,
                                    .mode = TAKE_IN(choice, DIP_PLAY_PING_PONG),
                                    .passes = TAKE(int)};
    dip_atlas_desc desc = {.frames = frames,
                           .frame_count = COUNT_OF(frames),
                           .animations = &animation,
                           .animation_count = 1};
    return keep_id(caller, KIND_ATLAS, CALL(dip_atlas_create, &desc).id);
}

static dip_result call_layer(Caller *caller)
{
    dip_layer layer = A_LAYER;
    switch (TAKE(byte) % 10) {
    case 0:
        return keep_id(caller, KIND_LAYER,
                       CALL(dip_layer_create, &(dip_layer_desc){.order = TAKE(int)}).id);
    case 1:
        return CALL(dip_layer_set_order, layer, TAKE(int));
    case 2:
        return CALL(dip_layer_set_flags, layer, TAKE_IN(choice, 15));
    case 3:
        return CALL(dip_layer_set_visible, layer, TAKE(flag));
    case 4:
        return CALL(dip_layer_set_opacity, layer, TAKE_IN(float, FACTOR));
    case 5:
        return CALL(dip_layer_set_parallax, layer, TAKE_IN(point, FACTOR));
    case 6:
        return CALL(dip_layer_set_offset, layer, TAKE_IN(point, 1));
    case 7: { /* Not thousands of copies, which would only slow the search. */
        dip_point period = TAKE_IN(point, 2);
        return CALL(dip_layer_set_repeat, layer,
                    (dip_point){period.x, period.y > 0.01 && period.y < 30 ? 0 : period.y});
    }
    case 8:
        return CALL(dip_layer_set_time_scale, layer, TAKE_IN(real, FACTOR));
    default:
        return CALL(dip_layer_set_clip, layer, MAYBE(dip_rect, TAKE(rect)));
    }
}

static dip_result call_view(Caller *caller)
{
    dip_view view = A_VIEW;
    switch (TAKE(byte) % 6) {
    case 0:
        return keep_id(
            caller, KIND_VIEW,
            CALL(dip_view_create, &(dip_view_desc){.viewport = MAYBE(dip_rect, TAKE(rect))}).id);
    case 1:
        return CALL(dip_view_set_viewport, view, MAYBE(dip_rect, TAKE(rect)));
    case 2:
        return CALL(dip_view_set_background, view, TAKE(color));
    case 3:
        return CALL(dip_view_set_order, view, TAKE(int));
    case 4:
        return CALL(dip_view_set_visible, view, TAKE(flag));
    default:
        return CALL(dip_view_set_layers, view, (dip_layer[]){A_LAYER, A_LAYER}, TAKE(byte) % 3);
    }
}

static dip_result call_camera(Caller *caller)
{
    dip_view view = A_VIEW;
    dip_view_info info = {0};
    dip_point point = TAKE_IN(point, 1);
    switch (TAKE(byte) % 6) {
    case 0:
        return CALL(dip_view_set_camera, view,
                    &(dip_camera){.position = point,
                                  .anchor = TAKE_IN(vec2, FACTOR),
                                  .zoom = TAKE_IN(real, 1.0 / 8),
                                  .rotation_degrees = TAKE_IN(real, 15)});
    case 1:
        return CALL(dip_view_follow, view,
                    TAKE(flag)
                        ? NULL
                        : &(dip_follow){.sprite = TAKE(flag) ? (dip_sprite){0} : A_SPRITE,
                                        .node = TAKE(flag) ? A_NODE : (dip_node){0},
                                        .point = TAKE(byte) % 4 == 1 ? &point : NULL,
                                        .dead_zone = TAKE(flag) ? TAKE_IN(vec2, 1) : (dip_vec2){0},
                                        .axes = TAKE_IN(choice, DIP_FOLLOW_Y),
                                        .jumps = TAKE(flag),
                                        .offset = point,
                                        .lag_seconds = TAKE_IN(real, 0.01)});
    case 2:
        return CALL(dip_view_set_bounds, view, MAYBE(dip_box, TAKE(box)));
    case 3:
        return CALL(dip_view_zoom_about, view, point, TAKE_IN(real, 1.0 / 8));
    default: /* A pan, which may move the old picture. */
        CALL(dip_view_get, view, &info);
        info.camera.position.x += point.x;
        info.camera.position.y += point.y;
        return CALL(dip_view_set_camera, view, &info.camera);
    }
}

static dip_result call_sprite(Caller *caller)
{
    dip_sprite sprite = A_SPRITE;
    switch (TAKE(byte) % 19) {
    case 0: {
        dip_node_desc place = any_place(caller);
        return keep_id(caller, KIND_SPRITE,
                       CALL(dip_sprite_create, &(dip_sprite_desc){.texture = A_TEXTURE,
                                                                  .layer = place.layer,
                                                                  .parent = place.parent,
                                                                  .position = place.position})
                           .id);
    }
    case 1:
        return CALL(dip_sprite_set_texture, sprite, A_TEXTURE, A_FRAME);
    case 2:
        return CALL(dip_sprite_set_frame, sprite, A_FRAME);
    case 3:
        return CALL(dip_sprite_set_atlas_frame, sprite, AN_ATLAS_FRAME);
    case 4:
        return CALL(dip_sprite_set_layer, sprite, A_LAYER);
    case 5:
        return CALL(dip_sprite_set_material, sprite, A_MATERIAL);
    case 6:
        return CALL(dip_sprite_set_position, sprite, TAKE_IN(point, 1));
    case 7:
        return CALL(dip_sprite_set_pivot, sprite, TAKE_IN(vec2, FACTOR));
    case 8:
        return CALL(dip_sprite_set_scale, sprite, TAKE_IN(vec2, FACTOR));
    case 9:
        return CALL(dip_sprite_set_rotation, sprite, TAKE_IN(float, 15));
    case 10:
        return CALL(dip_sprite_set_flip, sprite, TAKE_IN(choice, DIP_FLIP_XY));
    case 11:
        return CALL(dip_sprite_set_tint, sprite, TAKE(color));
    case 12:
        return CALL(dip_sprite_set_opacity, sprite, TAKE_IN(float, FACTOR));
    case 13:
        return CALL(dip_sprite_set_z, sprite, TAKE_IN(float, 1));
    case 14:
        return CALL(dip_sprite_set_visible, sprite, TAKE(flag));
    case 15:
        return CALL(dip_sprite_play, sprite, (dip_animation){AN_ATLAS, (int32_t)TAKE_IN(choice, 0)},
                    &(dip_playback){.mode = TAKE_IN(choice, DIP_PLAY_PING_PONG),
                                    .reversed = TAKE(flag),
                                    .restart = TAKE(flag),
                                    .speed = TAKE_IN(real, 0.25),
                                    .start_seconds = TAKE_IN(real, 0.01)});
    case 17:
        return CALL(dip_sprite_set_flash, sprite, TAKE(color));
    case 18:
        return CALL(dip_sprite_set_values, sprite, (dip_vec4){.x = TAKE_IN(float, 1)});
    default:
        return CALL(dip_sprites_set, (dip_sprite[]){sprite, A_SPRITE}, 2,
                    &(dip_sprite_arrays){
                        .positions = (dip_point[]){TAKE_IN(point, 1), TAKE_IN(point, 1)},
                        .z = TAKE(flag) ? (float[]){TAKE_IN(float, 1), TAKE_IN(float, 1)} : NULL,
                        .flashes = TAKE(flag) ? (dip_color[]){TAKE(color), TAKE(color)} : NULL});
    }
}

static dip_result call_node(Caller *caller)
{
    dip_node node = A_NODE;
    switch (TAKE(byte) % 10) {
    case 0:
        return CALL(dip_node_set_layer, node, A_LAYER);
    case 1:
        return CALL(dip_node_set_material, node, A_MATERIAL);
    case 2:
        return CALL(dip_node_set_position, node, TAKE_IN(point, 1));
    case 3:
        return CALL(dip_node_set_scale, node, TAKE_IN(vec2, FACTOR));
    case 4:
        return CALL(dip_node_set_rotation, node, TAKE_IN(float, 15));
    case 5:
        return CALL(dip_node_set_tint, node, TAKE(color));
    case 6:
        return CALL(dip_node_set_opacity, node, TAKE_IN(float, FACTOR));
    case 7:
        return CALL(dip_node_set_z, node, TAKE_IN(float, 1));
    case 8:
        return CALL(dip_node_set_visible, node, TAKE(flag));
    default:
        return CALL(dip_node_set_clip, node, MAYBE(dip_rect, TAKE(rect)));
    }
}

static dip_result call_query(Caller *caller)
{
    dip_point point = TAKE_IN(point, 1);
    uint8_t choice = TAKE(byte) % 4;
    if (choice == 0)
        return CALL(dip_node_get, A_NODE, &(dip_node_info){0});
    if (choice < 3)
        return CALL(dip_pick, point,
                    &(dip_pick_desc){.mode = TAKE_IN(choice, DIP_PICK_ALPHA),
                                     .layers = MAYBE(dip_layer, A_LAYER),
                                     .layer_count = TAKE(flag)},
                    &(dip_hit){0});
    return CALL(dip_convert, A_VIEW, A_LAYER, TAKE_IN(choice, DIP_SPACE_WINDOW),
                TAKE_IN(choice, DIP_SPACE_WINDOW), &point);
}

static dip_result call_setting(Caller *caller)
{
    dip_config config = *dip_get_config(caller->renderer);
    switch (TAKE(byte) % 5) {
    case 0:
        return CALL(dip_set_clear_color, TAKE(color));
    case 1: /* Not the largest sizes, which would only slow the search. */
        return CALL(dip_set_logical_size, (dip_size){TAKE(byte) - 1, TAKE(byte) - 1});
    case 2:
        config.filter = TAKE_IN(choice, DIP_FILTER_SHARP);
        return CALL(dip_set_config, &config);
    case 3:
        return CALL(dip_set_time_scale, TAKE_IN(real, FACTOR));
    default:
        config.fit = TAKE_IN(choice, DIP_FIT_INTEGER);
        return CALL(dip_set_config, &config);
    }
}

dip_result caller_call(Caller *caller)
{
    static dip_result (*const calls[])(Caller *) = {
        call_sprite,   call_sprite, call_node,      call_node,      call_destroy, call_texture,
        call_material, call_atlas,  call_layer,     call_view,      call_camera,  call_query,
        call_mesh,     call_shape,  call_panel,     call_text,      call_emitter, call_tilemap,
        call_tilemap,  call_canvas, call_canvas,    call_setting,   call_path,    call_shape,
        call_group,    call_group,  call_hierarchy, call_hierarchy, call_target,  call_svg,
        call_light,    call_light,  call_light,     call_tween,     call_tween,   call_tween};
    return calls[TAKE(byte) % COUNT_OF(calls)](caller);
}

void caller_furnish(Caller *caller)
{
    dip_image image = noise_image((dip_size){24, 24}, 0);
    dip_texture texture = CALL(dip_texture_create, &image);
    dip_animation_step steps[] = {{0, 0.02}, {3, 0.05}};
    dip_atlas atlas =
        CALL(dip_atlas_create,
             &(dip_atlas_desc){.grid = {.texture = texture, .size = {12, 12}},
                               .animations = &(dip_animation_desc){.steps = steps, .step_count = 2},
                               .animation_count = 1});
    const uint64_t ids[KINDS] = {
        [KIND_TEXTURE] = texture.id,
        [KIND_MATERIAL] =
            CALL(dip_material_create, &(dip_material_desc){.sampler = DIP_SAMPLER_NEAREST}).id,
        [KIND_LAYER] = CALL(dip_layer_create, &(dip_layer_desc){0}).id,
        [KIND_VIEW] = CALL(dip_view_create, &(dip_view_desc){0}).id,
        [KIND_ATLAS] = atlas.id,
        [KIND_FONT] = pixel_font(caller->renderer, NULL).id,
        [KIND_PATH] = CALL(dip_path_create, "M9 9h70Q20 30 60 60z").id,
        [KIND_SVG] = svg_of_text(caller->renderer, svg_sample(SAMPLE_COMPOSED)).id,
        [KIND_SPRITE] = CALL(dip_sprite_create, &(dip_sprite_desc){.texture = texture}).id,
        [KIND_NODE] = CALL(dip_tilemap_create, NULL,
                           &(dip_tilemap_desc){.atlas = atlas, .grid.cell = {12, 12}})
                          .id,
        [KIND_GROUP] = CALL(dip_group_create, NULL, NULL).id};
    for (int kind = 0; kind < KINDS; kind++) {
        for (int i = 0; i < OWN_IDS; i++)
            caller->ids[kind][i] = must_exist(caller->renderer, ids[kind]);
    }
    if (TESTS_HAVE_OUTLINES) {
        FontBytes colors = shaded_color_table();
        BlockFont font = {.is_variable = true, .has_bitmap = true, .colors = &colors};
        caller->ids[KIND_FONT][1] = block_font(caller->renderer, font, NULL).id;
    }
}
