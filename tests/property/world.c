/* A random scene, and random edits that between them call every setter. */
#include "property/world.h"

#include "core/base/geometry.h"
#include "core/base/memory.h"
#include "property/shaders.h"
#include "property/values.h"

#include <string.h>

static dip_sprite a_sprite(World *world)
{
    return *PICK(world, sprites, world->style.sprites);
}

/* ---- Creating ---- */

static dip_texture new_texture(World *world)
{
    int32_t largest = one_in(&world->random, 5) ? 90 : 36;
    dip_size size = {random_int(&world->random, 1, largest),
                     random_int(&world->random, 1, largest)};
    Picture texels = any_texels(world, size);
    dip_texture texture = rig_texture(world->renderer, size.width, size.height, texels.pixels);
    picture_free(&texels);
    return texture;
}

static bool any_smoothness(World *world)
{
    return !world->style.exact && one_in(&world->random, 3);
}

static dip_material new_material(World *world)
{
    dip_constant offset = {.name = "offset", .value = {2, -1}};
    dip_material_desc desc = {
        .blend = any_blend(world), .sampler = any_sampler(world), .tags = any_tags(world)};
    desc.smooth_edges = any_smoothness(world);
    if (one_in(&world->random, 3)) {
        desc.shader = test_shader(random_int(&world->random, 0, TEST_SHADERS - 1));
        desc.constants = &offset;
        desc.constant_count = 1;
        desc.textures[3] = a_texture(world);
        desc.padding = one_in(&world->random, 2) ? random_int(&world->random, 1, 12) : 0;
    }
    dip_material material = dip_material_create(world->renderer, &desc);
    ck_assert_msg(material.id, "%s", dip_last_error(world->renderer)->message);
    return material;
}

/* Each bit is set one time in four. */
static uint32_t few_bits(World *world)
{
    uint32_t bits = random_bits(&world->random);
    return bits & bits >> 16;
}

static uint32_t any_layer_flags(World *world)
{
    return few_bits(world) & 15;
}

static dip_layer new_layer(World *world)
{
    dip_point parallax = any_parallax(world);
    dip_rect clip = any_rect(world);
    dip_layer_desc desc = {.order = random_int(&world->random, -1, 1),
                           .flags = any_layer_flags(world),
                           .opacity = &(float){any_opacity(world)},
                           .parallax = &parallax,
                           .offset = any_offset(world),
                           .clip = one_in(&world->random, 4) ? &clip : NULL};
    return dip_layer_create(world->renderer, &desc);
}

static dip_view new_view(World *world)
{
    dip_rect viewport = any_rect(world);
    dip_view_desc desc = {.viewport = &viewport,
                          .camera = any_camera(world),
                          .background = any_color(world),
                          .order = random_int(&world->random, 0, 1)};
    return dip_view_create(world->renderer, &desc);
}

static dip_sprite new_sprite(World *world)
{
    dip_texture texture = a_texture(world);
    dip_vec2 scale = any_scale(world);
    dip_color tint = any_tint(world);
    dip_color flash = any_flash(world);
    return rig_sprite(world->renderer,
                      (dip_sprite_desc){
                          .texture = texture,
                          .frame = any_frame(world, dip_texture_get_size(world->renderer, texture)),
                          .layer = a_layer(world),
                          .material = a_material(world),
                          .position = any_position(world),
                          .pivot = any_pivot(world),
                          .scale = &scale,
                          .rotation_degrees = any_angle(world),
                          .flip = one_in(&world->random, 3) ? random_bits(&world->random) % 4 : 0,
                          .tint = &tint,
                          .opacity = &(float){any_opacity(world)},
                          .z = any_z(world),
                          .hidden = one_in(&world->random, 10),
                          .flash = &flash,
                          .values = any_values(world),
                      });
}

static void refill_sprites(World *world)
{
    for (int32_t i = 0; i < world->style.sprites; i++) {
        if (!dip_sprite_exists(world->renderer, world->sprites[i]))
            world->sprites[i] = new_sprite(world);
    }
}

void world_build(World *world, dip_renderer *renderer, uint64_t seed, Style style)
{
    *world = (World){.renderer = renderer, .random = {seed}, .style = style};
    world->materials[0] = dip_default_material(renderer);
    world->layers[0] = dip_default_layer(renderer);
    world->views[0] = dip_default_view(renderer);
    MUST(world, dip_material_set_sampler, world->materials[0], any_sampler(world));
    MUST(world, dip_view_set_background, world->views[0], any_color(world));
    for (int i = 0; i < WORLD_TEXTURES; i++)
        world->textures[i] = new_texture(world);
    for (int i = 1; i < WORLD_MATERIALS; i++)
        world->materials[i] = new_material(world);
    for (int i = 1; i < WORLD_LAYERS; i++)
        world->layers[i] = new_layer(world);
    for (int i = 1; i < WORLD_VIEWS; i++)
        world->views[i] = new_view(world);
    refill_sprites(world);
    tiles_build(world);
    drawables_build(world);
    shapes_build(world);
    content_build(world);
    program_build(world);
    lights_build(world);
    groups_build(world);
    motion_build(world);
    if (style.refits) {
        MUST(world, dip_configure, "resolution", "native");
        MUST(world, dip_configure, "fit", one_in(&world->random, 2) ? "cover" : "contain");
    }
}

void world_refill(World *world)
{
    refill_sprites(world);
    tiles_refill(world);
    drawables_refill(world);
    shapes_refill(world);
    content_refill(world);
    lights_refill(world);
    groups_refill(world);
}

/* ---- Editing ---- */

/* A sprite that shows an atlas frame has no id for its texture, and cannot take another frame. */
static dip_texture texture_of(World *world, dip_sprite sprite)
{
    dip_sprite_info info;
    MUST(world, dip_sprite_get, sprite, &info);
    return info.texture;
}

static dip_rect any_frame_of(World *world, dip_sprite sprite)
{
    dip_texture texture = texture_of(world, sprite);
    return texture.id ? any_frame(world, dip_texture_get_size(world->renderer, texture))
                      : (dip_rect){0};
}

static void place_sprite(World *world)
{
    dip_sprite sprite = a_sprite(world);
    dip_sprite_info info;
    MUST(world, dip_sprite_get, sprite, &info);
    dip_point nudged = {info.position.x * 0.99 + 0.25, info.position.y * 0.99 + 0.125};
    switch (random_int(&world->random, 0, 5)) {
    case 0:
        MUST(world, dip_sprite_set_position, sprite, any_position(world));
        break;
    case 1:
        MUST(world, dip_sprite_set_position, sprite, nudged);
        break;
    case 2:
        MUST(world, dip_sprite_set_pivot, sprite, any_pivot(world));
        break;
    case 3:
        MUST(world, dip_sprite_set_scale, sprite, any_scale(world));
        break;
    case 4:
        MUST(world, dip_sprite_set_rotation, sprite, any_angle(world));
        break;
    default:
        MUST(world, dip_sprite_set_z, sprite, any_z(world));
    }
}

static void restyle_sprite(World *world)
{
    dip_sprite sprite = a_sprite(world);
    switch (random_int(&world->random, 0, 7)) {
    case 0:
        if (texture_of(world, sprite).id)
            MUST(world, dip_sprite_set_frame, sprite, any_frame_of(world, sprite));
        break;
    case 1:
        MUST(world, dip_sprite_set_flip, sprite, random_bits(&world->random) % 4);
        break;
    case 2:
        MUST(world, dip_sprite_set_tint, sprite, any_tint(world));
        break;
    case 3:
        MUST(world, dip_sprite_set_opacity, sprite, any_opacity(world));
        break;
    case 4:
        MUST(world, dip_sprite_set_visible, sprite, !one_in(&world->random, 3));
        break;
    case 5:
        MUST(world, dip_sprite_set_flash, sprite, any_color(world));
        break;
    case 6:
        MUST(world, dip_sprite_set_values, sprite, any_values(world));
        break;
    default:
        MUST(world, dip_sprite_set_user, sprite, random_bits(&world->random));
    }
}

static void rehome_sprite(World *world)
{
    dip_sprite sprite = a_sprite(world);
    dip_texture texture = a_texture(world);
    switch (random_int(&world->random, 0, 3)) {
    case 0:
        MUST(world, dip_sprite_set_texture, sprite, texture,
             any_frame(world, dip_texture_get_size(world->renderer, texture)));
        break;
    case 1:
        MUST(world, dip_sprite_set_layer, sprite, a_layer(world));
        break;
    case 2:
        MUST(world, dip_sprite_set_material, sprite, a_material(world));
        break;
    default:
        MUST(world, dip_sprite_destroy, sprite);
        refill_sprites(world);
    }
}

static void set_many_sprites(World *world)
{
    dip_point positions[WORLD_SPRITES];
    dip_vec2 scales[WORLD_SPRITES];
    dip_rect frames[WORLD_SPRITES];
    dip_color tints[WORLD_SPRITES];
    dip_color flashes[WORLD_SPRITES];
    dip_vec4 own_values[WORLD_SPRITES];
    float numbers[3][WORLD_SPRITES];
    int32_t count = random_int(&world->random, 0, world->style.sprites);
    bool any_lacks_texture = false;
    for (int32_t i = 0; i < count; i++) {
        any_lacks_texture |= !texture_of(world, world->sprites[i]).id;
        positions[i] = any_position(world);
        scales[i] = any_scale(world);
        frames[i] = any_frame_of(world, world->sprites[i]);
        tints[i] = any_tint(world);
        flashes[i] = any_flash(world);
        own_values[i] = any_values(world);
        numbers[0][i] = any_angle(world);
        numbers[1][i] = any_opacity(world);
        numbers[2][i] = any_z(world);
    }
    uint32_t which = few_bits(world) & ~(any_lacks_texture ? 4U : 0U);
    dip_sprite_arrays values = {.positions = which & 1 ? positions : NULL,
                                .scales = which & 2 ? scales : NULL,
                                .frames = which & 4 ? frames : NULL,
                                .tints = which & 8 ? tints : NULL,
                                .rotations_degrees = which & 16 ? numbers[0] : NULL,
                                .opacities = which & 32 ? numbers[1] : NULL,
                                .z = which & 64 ? numbers[2] : NULL,
                                .flashes = which & 128 ? flashes : NULL,
                                .values = which & 256 ? own_values : NULL};
    MUST(world, dip_sprites_set, world->sprites, (size_t)count, &values);
}

/* The bytes of stored pixels are enough for an image of the same size in any format. */
static dip_image any_image(World *world, Picture texels, dip_yuv *yuv)
{
    dip_image image = {.size = texels.size, .pixels = texels.pixels, .premultiplied = true};
    *yuv = (dip_yuv){.matrix = (dip_yuv_matrix)any_int(world, 0, DIP_YUV_BT709)};
    yuv->full_range = one_in(&world->random, 2);
    image.yuv = yuv;
    if (one_in(&world->random, 2))
        image.format = (dip_image_format)any_int(world, DIP_IMAGE_BGRA, DIP_IMAGE_YUYV);
    return image;
}

/* The texture grows first, so that a later step can shrink it without cutting off a frame. */
static void replace_image(World *world)
{
    dip_texture texture = a_texture(world);
    dip_size size = dip_texture_get_size(world->renderer, texture);
    for (int step = 0; step < 3; step++) {
        dip_size wanted = {size.width + any_int(world, step ? -3 : 0, 30), 0};
        wanted.height = size.height + any_int(world, step ? -3 : 0, 30);
        wanted = (dip_size){clamp_int(wanted.width, 1, 120), clamp_int(wanted.height, 1, 120)};
        Picture texels = any_texels(world, wanted);
        dip_yuv yuv;
        dip_image image = any_image(world, texels, &yuv);
        dip_result result = dip_texture_replace(world->renderer, texture, &image);
        picture_free(&texels);
        if (result != DIP_OK)
            assert_refused(world->renderer, result, DIP_ERROR_ARGUMENT, "the new");
        if (one_in(&world->random, 2))
            break;
    }
}

static void edit_texture(World *world)
{
    dip_texture *texture = PICK(world, textures, WORLD_TEXTURES);
    if (one_in(&world->random, 5)) {
        MUST(world, dip_texture_destroy, *texture);
        *texture = new_texture(world);
        return;
    }
    dip_rect part = any_frame(world, dip_texture_get_size(world->renderer, *texture));
    Picture texels = any_texels(world, (dip_size){part.width, part.height});
    dip_yuv yuv;
    dip_image image = any_image(world, texels, &yuv);
    MUST(world, dip_texture_update, *texture, part.x, part.y, &image);
    picture_free(&texels);
}

static void replace_source(World *world, dip_material material)
{
    const char *glsl = test_shader(SHADER_WITHOUT_REACH)->glsl;
    dip_result result = dip_material_set_glsl(world->renderer, material, glsl);
    if (result != DIP_OK)
        assert_refused(world->renderer, result, DIP_ERROR_STATE, "without a shader");
}

static void edit_material(World *world)
{
    dip_material *material = PICK(world, materials, WORLD_MATERIALS);
    int32_t kind = random_int(&world->random, 0, material == world->materials ? 4 : 5);
    dip_constant constants[3];
    if (kind == 3) {
        if (any_constants(world, constants) > 0 && strcmp(constants[0].name, "offset") != 0)
            MUST(world, dip_material_set_constant, *material, constants);
    } else if (kind == 4 && one_in(&world->random, 3)) {
        replace_source(world, *material);
    } else if (kind == 4) {
        MUST(world, dip_material_set_texture, *material, 3, a_texture(world));
    } else if (kind == 0) {
        MUST(world, dip_material_set_blend, *material, any_blend(world));
    } else if (kind == 1) {
        MUST(world, dip_material_set_sampler, *material, any_sampler(world));
        MUST(world, dip_material_set_smooth_edges, *material, any_smoothness(world));
    } else if (kind == 2) {
        MUST(world, dip_material_set_tags, *material, any_tags(world));
    } else {
        MUST(world, dip_material_destroy, *material);
        *material = new_material(world);
    }
}

static void edit_layer(World *world)
{
    dip_layer *layer = PICK(world, layers, WORLD_LAYERS);
    dip_rect clip = any_rect(world);
    switch (random_int(&world->random, 0, layer == world->layers ? 6 : 7)) {
    case 0:
        MUST(world, dip_layer_set_order, *layer, random_int(&world->random, -1, 1));
        break;
    case 1:
        MUST(world, dip_layer_set_flags, *layer, any_layer_flags(world));
        break;
    case 2:
        MUST(world, dip_layer_set_visible, *layer, !one_in(&world->random, 5));
        break;
    case 3:
        MUST(world, dip_layer_set_opacity, *layer, any_opacity(world));
        break;
    case 4:
        MUST(world, dip_layer_set_parallax, *layer, any_parallax(world));
        break;
    case 5:
        MUST(world, dip_layer_set_offset, *layer, any_offset(world));
        break;
    case 6:
        MUST(world, dip_layer_set_clip, *layer, one_in(&world->random, 3) ? &clip : NULL);
        break;
    default:
        MUST(world, dip_layer_destroy, *layer);
        *layer = new_layer(world);
        motion_repeat_layer(world, *layer);
        world_refill(world);
    }
}

static void edit_view(World *world)
{
    dip_view *view = PICK(world, views, WORLD_VIEWS);
    dip_rect viewport = any_rect(world);
    dip_layer layers[] = {a_layer(world), a_layer(world), a_layer(world)};
    bool all = one_in(&world->random, 2);
    switch (random_int(&world->random, 0, 5)) {
    case 0:
        MUST(world, dip_view_set_viewport, *view, all ? NULL : &viewport);
        break;
    case 1:
        MUST(world, dip_view_set_background, *view, any_color(world));
        break;
    case 2:
        MUST(world, dip_view_set_order, *view, random_int(&world->random, -1, 1));
        break;
    case 3:
        MUST(world, dip_view_set_visible, *view, !one_in(&world->random, 4));
        break;
    case 4:
        MUST(world, dip_view_set_layers, *view, all ? NULL : layers, all ? 0 : COUNT_OF(layers));
        break;
    default:
        MUST(world, dip_view_destroy, *view);
        *view = new_view(world);
    }
}

static void move_camera(World *world)
{
    dip_view view = a_view(world);
    dip_view_info info;
    MUST(world, dip_view_get, view, &info);
    info.camera.position.x += 0.3;
    if (one_in(&world->random, 2))
        info.camera = any_camera(world);
    MUST(world, dip_view_follow, view, NULL);
    MUST(world, dip_view_set_camera, view, &info.camera);
}

static void change_clear_color(World *world)
{
    MUST(world, dip_set_clear_color, any_color(world));
}

static void change_logical_size(World *world)
{
    dip_size size = world->style.size;
    size.width += random_int(&world->random, -40, 40);
    size.height += random_int(&world->random, -40, 40);
    MUST(world, dip_set_logical_size, size);
}

static void change_presentation(World *world)
{
    dip_config config = *dip_get_config(world->renderer);
    config.filter = (dip_filter)random_int(&world->random, DIP_FILTER_LINEAR, DIP_FILTER_SHARP);
    config.fit = one_in(&world->random, 4) ? DIP_FIT_INTEGER : DIP_FIT_CONTAIN;
    if (world->style.refits) {
        config.fit = one_in(&world->random, 2) ? DIP_FIT_COVER : config.fit;
        config.resize = one_in(&world->random, 8) ? DIP_RESIZE_FOLLOW : DIP_RESIZE_FIXED;
        config.resolution =
            one_in(&world->random, 3) ? DIP_RESOLUTION_LOGICAL : DIP_RESOLUTION_NATIVE;
    }
    MUST(world, dip_set_config, &config);
}

typedef struct Edit {
    const char *name;
    int32_t weight;
    void (*apply)(World *world);
} Edit;

/* The edits that repaint everything are rare, so that they hide few mistakes of the others. */
static const Edit edits[] = {
    {"place a sprite", 120, place_sprite},
    {"restyle a sprite", 90, restyle_sprite},
    {"rehome a sprite", 60, rehome_sprite},
    {"set many sprites", 6, set_many_sprites},
    {"edit a mesh", 60, content_edit_mesh},
    {"edit a panel, label, emitter or SVG", 100, drawables_edit},
    {"edit a shape", 130, shapes_edit},
    {"edit a tile map", 70, tiles_edit_map},
    {"edit an animated sprite", 25, tiles_edit_sprite_animation},
    {"follow or confine a camera", 3, tiles_edit_camera},
    {"edit a user's entry", 25, content_edit_marker},
    {"edit a layer's canvas", 80, content_edit_canvas},
    {"edit the script", 12, program_edit_script},
    {"edit the script's canvas", 25, program_edit_canvas},
    {"edit a hook", 8, program_edit_hook},
    {"edit a texture", 25, edit_texture},
    {"replace a texture's image", 12, replace_image},
    {"edit a material", 16, edit_material},
    {"edit a layer", 16, edit_layer},
    {"edit a view", 12, edit_view},
    {"move a camera", 8, move_camera},
    {"change the clear colour", 1, change_clear_color},
    {"change the logical size", 1, change_logical_size},
    {"change the presentation", 2, change_presentation},
};

const char *world_edit(World *world)
{
    if (world->style.far && one_in(&world->random, 3)) {
        tiles_edit_map(world);
        return "a far tile map";
    }
    if (world->style.groups > 0 && one_in(&world->random, 5)) {
        groups_edit(world);
        return "edit a group";
    }
    if (world->style.is_lit && one_in(&world->random, 4)) {
        lights_edit(world);
        return "edit a light, darkness or caster";
    }
    if (world->style.moves && one_in(&world->random, 7)) {
        motion_edit(world);
        return "edit a tween, a clock or a period";
    }
    int32_t total = 0;
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        total += edits[i].weight;
    const Edit *edit = edits;
    for (int32_t choice = random_int(&world->random, 0, total - 1); choice >= edit->weight; edit++)
        choice -= edit->weight;
    edit->apply(world);
    return edit->name;
}
