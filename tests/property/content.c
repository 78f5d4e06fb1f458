/* A world's meshes, its entries of a user's component type, and what its canvases draw. */
#include "property/values.h"

/* ---- Meshes ---- */

static dip_node new_mesh(World *world)
{
    dip_vertex vertices[6];
    dip_triangles triangles = any_triangles(world, a_texture(world), vertices);
    dip_vec2 scale = any_scale(world);
    dip_rect clip = any_rect(world);
    dip_node_desc desc = {.layer = a_layer(world),
                          .material = a_material(world),
                          .position = any_position(world),
                          .scale = &scale,
                          .rotation_degrees = any_angle(world),
                          .z = any_z(world),
                          .clip = one_in(&world->random, 4) ? &clip : NULL};
    dip_node mesh = dip_mesh_create(world->renderer, &desc, &triangles);
    ck_assert_msg(mesh.id, "%s", dip_last_error(world->renderer)->message);
    return mesh;
}

static void place_node(World *world, dip_node node)
{
    dip_rect clip = any_rect(world);
    switch (random_int(&world->random, 0, 5)) {
    case 0:
        MUST(world, dip_node_set_position, node, any_position(world));
        break;
    case 1:
        MUST(world, dip_node_set_scale, node, any_scale(world));
        break;
    case 2:
        MUST(world, dip_node_set_rotation, node, any_angle(world));
        break;
    case 3:
        MUST(world, dip_node_set_z, node, any_z(world));
        break;
    case 4:
        MUST(world, dip_node_set_layer, node, a_layer(world));
        break;
    default:
        MUST(world, dip_node_set_clip, node, one_in(&world->random, 2) ? &clip : NULL);
    }
}

void content_edit_node(World *world, dip_node node)
{
    dip_constant constants[3];
    size_t constant_count = any_constants(world, constants);
    switch (random_int(&world->random, 0, 10)) {
    case 0:
        MUST(world, dip_node_set_material, node, a_material(world));
        break;
    case 1:
        MUST(world, dip_node_set_tint, node, any_tint(world));
        break;
    case 2:
        MUST(world, dip_node_set_opacity, node, any_opacity(world));
        break;
    case 3:
        MUST(world, dip_node_set_visible, node, !one_in(&world->random, 3));
        break;
    case 4:
        MUST(world, dip_node_set_constants, node, constants, constant_count);
        break;
    default:
        place_node(world, node);
    }
}

void content_edit_mesh(World *world)
{
    dip_node *mesh = PICK(world, meshes, WORLD_MESHES);
    dip_vertex vertices[6];
    dip_triangles triangles = any_triangles(world, a_texture(world), vertices);
    int32_t kind = random_int(&world->random, 0, 12);
    if (kind == 0) {
        MUST(world, dip_mesh_set, *mesh, &triangles);
    } else if (kind == 1) {
        MUST(world, dip_node_destroy, *mesh);
        *mesh = new_mesh(world);
    } else {
        content_edit_node(world, *mesh);
    }
}

/* ---- A user's component type ---- */

static void register_markers(dip_registration *registration, void *user)
{
    const World *world = user;
    for (const Marker *marker = world->markers; marker < world->markers + WORLD_MARKERS; marker++) {
        dip_entry entry = {.data = marker,
                           .layer = marker->layer,
                           .batch_key = marker->color.r % 2,
                           .z = marker->z,
                           .y = marker->box.y,
                           .serial = marker->serial};
        ASSERT_OK(world->renderer, dip_register_entry(registration, &entry));
    }
}

static bool marker_is_visible(const void *data, const dip_frustum *frustum, void *user)
{
    (void)user;
    const Marker *marker = data;
    return dip_frustum_touches_box(frustum, marker->box, marker->z);
}

static void draw_markers(dip_batch *batch, void *user)
{
    World *world = user;
    for (size_t i = 0; i < batch->count; i++) {
        const Marker *marker = dip_batch_select(batch, i);
        if (marker->color.g % 2 && !world->style.exact)
            MUST(world, dip_canvas_clip, &(dip_shape){DIP_SHAPE_ELLIPSE, .box = marker->box});
        if (marker->color.b % 2 && !world->style.exact)
            MUST(world, dip_canvas_clip, &(dip_shape){.box = marker->box, .radius = 7});
        if (batch->batch_key)
            MUST(world, dip_canvas_rect, marker->box, marker->color);
        else
            MUST(world, dip_canvas_outline, marker->box, 3, marker->color);
    }
}

static void forget_layer(dip_layer layer, void *user)
{
    World *world = user;
    for (int i = 0; i < WORLD_MARKERS; i++) {
        if (world->markers[i].layer.id == layer.id)
            world->markers[i].serial = 0;
    }
}

static void place_marker(World *world, Marker *marker)
{
    if (marker->serial)
        MUST(world, dip_report_change, marker->layer, &marker->box);
    dip_point corner = any_position(world);
    *marker = (Marker){.layer = a_layer(world),
                       .box = {corner.x, corner.y, random_int(&world->random, -30, 50),
                               random_int(&world->random, -30, 50) / 2.0},
                       .color = any_color(world),
                       .z = any_z(world),
                       .serial = dip_new_serial(world->renderer)};
    MUST(world, dip_report_change, marker->layer, &marker->box);
}

void content_edit_marker(World *world)
{
    place_marker(world, PICK(world, markers, WORLD_MARKERS));
}

/* ---- The canvas ---- */

static void set_canvas_state(World *world)
{
    dip_rect clip = any_rect(world);
    dip_constant constants[3];
    size_t constant_count = any_constants(world, constants);
    dip_point place = any_position(world);
    MUST(world, dip_canvas_translate, place.x, place.y);
    if (one_in(&world->random, 3)) {
        MUST(world, dip_canvas_rotate, any_angle(world));
        MUST(world, dip_canvas_scale, random_real(&world->random, -2, 2), 1.5);
        MUST(world, dip_canvas_transform, &(dip_transform){.xx = 1, .xy = 0.25, .yy = 1});
    }
    if (one_in(&world->random, 2))
        MUST(world, dip_canvas_set_material, a_material(world));
    if (one_in(&world->random, 4))
        MUST(world, dip_canvas_set_clip, &clip);
    shapes_clip(world);
    MUST(world, dip_canvas_set_constants, constants, constant_count);
}

static void draw_image(World *world)
{
    dip_texture texture = a_texture(world);
    dip_vec2 scale = any_scale(world);
    dip_color tint = any_tint(world);
    dip_color flash = any_flash(world);
    dip_stamp stamp = {.texture = texture,
                       .frame = any_frame(world, dip_texture_get_size(world->renderer, texture)),
                       .material =
                           one_in(&world->random, 3) ? a_material(world) : (dip_material){0},
                       .size = one_in(&world->random, 4) ? &(dip_vec2){40, 25} : NULL,
                       .pivot = any_pivot(world),
                       .scale = &scale,
                       .rotation_degrees = any_angle(world),
                       .flip = random_bits(&world->random) % 4,
                       .tint = &tint,
                       .opacity = &(float){any_opacity(world)},
                       .flash = &flash,
                       .values = any_values(world)};
    if (one_in(&world->random, 3)) {
        stamp.texture.id = 0;
        stamp.frame = (dip_rect){0};
        stamp.atlas_frame = an_atlas_frame(world);
    }
    MUST(world, dip_canvas_image, &stamp);
}

static void draw_shape(World *world)
{
    dip_point from = any_offset(world);
    dip_box box = {from.x, from.y, random_int(&world->random, -50, 50),
                   random_real(&world->random, -50, 50)};
    float width = (float)random_int(&world->random, 0, 12) / 2;
    dip_vertex vertices[6];
    dip_triangles triangles = any_triangles(world, a_texture(world), vertices);
    switch (random_int(&world->random, 0, world->style.exact ? 8 : 11)) {
    case 0:
        MUST(world, dip_canvas_rect, box, any_color(world));
        break;
    case 1:
        MUST(world, dip_canvas_outline, box, width, any_color(world));
        break;
    case 2:
        MUST(world, dip_canvas_line, from, any_offset(world), width, any_color(world));
        break;
    case 3:
        MUST(world, dip_canvas_triangles, &triangles);
        break;
    case 4:
    case 5:
        draw_image(world);
        break;
    case 6:
    case 7:
    case 8:
        drawables_draw(world);
        break;
    default:
        shapes_draw(world, (dip_texture){0});
    }
}

void draw_op_draw(World *world, uint64_t seed)
{
    if (seed == 0)
        return;
    Random edits = world->random;
    world->random = (Random){(uint32_t)seed};
    world->variation = (Random){seed >> 32};
    ASSERT_OK(world->renderer, dip_canvas_save(world->renderer));
    set_canvas_state(world);
    int32_t groups = groups_open_on_canvas(world);
    draw_shape(world);
    if (one_in(&world->random, 4)) { /* This shares the clips of the first. */
        shapes_clip(world);
        draw_shape(world);
    }
    while (groups-- > 0)
        ASSERT_OK(world->renderer, dip_canvas_end_group(world->renderer));
    ASSERT_OK(world->renderer, dip_canvas_restore(world->renderer));
    world->random = edits;
}

/* A draw op comes, goes, changes, varies a little or trades places with another. */
void doodle_edit(World *world, Doodle *doodle)
{
    uint64_t *draw_op = &doodle->draw_ops[random_int(&world->random, 0, WORLD_DRAW_OPS - 1)];
    uint64_t *other = &doodle->draw_ops[random_int(&world->random, 0, WORLD_DRAW_OPS - 1)];
    uint64_t old = *draw_op;
    int32_t kind = random_int(&world->random, 0, 7);
    *draw_op = kind == 0 ? 0 : random_bits(&world->random);
    if (kind > 4) {
        *draw_op = *draw_op << 32 | (uint32_t)old;
    } else if (kind > 2) {
        *draw_op = *other;
        *other = old;
    }
}

void content_edit_canvas(World *world)
{
    int32_t layer = random_int(&world->random, 0, WORLD_LAYERS - 1);
    doodle_edit(world, &world->doodles[layer]);
    MUST(world, dip_canvas_begin, world->layers[layer]);
    for (int i = 0; i < WORLD_DRAW_OPS; i++)
        draw_op_draw(world, world->doodles[layer].draw_ops[i]);
}

void content_refill(World *world)
{
    for (int i = 0; i < WORLD_MESHES; i++) {
        if (!dip_node_exists(world->renderer, world->meshes[i]))
            world->meshes[i] = new_mesh(world);
    }
    for (int i = 0; i < WORLD_MARKERS; i++) {
        if (!world->markers[i].serial)
            place_marker(world, &world->markers[i]);
    }
}

void content_build(World *world)
{
    dip_component_desc markers = {.user = world,
                                  .register_entries = register_markers,
                                  .is_visible = marker_is_visible,
                                  .batch = draw_markers,
                                  .layer_destroyed = forget_layer};
    ck_assert(dip_component_create(world->renderer, &markers).id);
    content_refill(world);
    for (int i = 0; i < WORLD_LAYERS * WORLD_DRAW_OPS / 2; i++)
        content_edit_canvas(world);
}
