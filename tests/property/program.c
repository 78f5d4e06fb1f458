/* A world's render script, its targets and its hooks.
 *
 * What is drawn on a target is always chosen by a tag, and what shows a target has none. So the
 * script never samples a target too early. */
#include "property/shaders.h"
#include "property/values.h"

#include <string.h>

static void draw_step(World *world, bool on_target)
{
    dip_constant constants[3];
    dip_frustum_desc frustum;
    dip_draw_desc draw = {.tags = any_tags(world),
                          .constants = constants,
                          .constant_count = any_constants(world, constants),
                          .order = one_in(&world->random, 2) ? random_bits(&world->random) % 3 : 0,
                          .material =
                              one_in(&world->random, 5) ? a_material(world) : (dip_material){0}};
    if (on_target && !draw.tags)
        draw.tags = "world";
    if (one_in(&world->random, 3) &&
        dip_view_frustum(world->renderer, a_view(world), &frustum) == DIP_OK) {
        frustum.matrix[0] *= 2;
        frustum.matrix[10] = 1;
        frustum.near_and_far = one_in(&world->random, 2);
        draw.frustum = &frustum;
    }
    MUST(world, dip_script_use_view, one_in(&world->random, 2) ? world->views[0] : a_view(world));
    MUST(world, dip_script_draw, &draw);
}

/* Shows one of the first `count` targets, as an image or as the pattern of a shape. */
static void show_target(World *world, int32_t count)
{
    const Program *program = &world->program;
    dip_stamp stamp = {.texture = program->targets[random_int(&world->random, 0, count - 1)],
                       .material = a_material(world),
                       .position = any_offset(world),
                       .rotation_degrees = any_angle(world) / 8};
    if (world->style.exact || one_in(&world->random, 2)) {
        MUST(world, dip_canvas_image, &stamp);
        return;
    }
    dip_point place = any_position(world);
    world->variation = (Random){0};
    ASSERT_OK(world->renderer, dip_canvas_save(world->renderer));
    MUST(world, dip_canvas_translate, place.x, place.y);
    MUST(world, dip_canvas_set_material, stamp.material);
    shapes_draw(world, stamp.texture);
    ASSERT_OK(world->renderer, dip_canvas_restore(world->renderer));
}

static void run_step(World *world, int32_t render_target, int32_t index)
{
    const Program *program = &world->program;
    world->random = (Random){program->steps[render_target][index]};
    int32_t kind = random_int(&world->random, 0, 7);
    if (render_target == WORLD_TARGETS && index == 1 && kind > 1) {
        ASSERT_OK(world->renderer, dip_script_default(world->renderer));
    } else if (kind == 0) {
        MUST(world, dip_script_use_view, a_view(world));
        if (index == 0)
            MUST(world, dip_script_clear, any_color(world));
    } else if (kind <= 2 && render_target > 0 && program->draws_targets) {
        show_target(world, render_target);
    } else if (kind > 4 || index == 0) {
        draw_step(world, render_target < WORLD_TARGETS);
    }
    draw_op_draw(world, program->doodle.draw_ops[(render_target + index) % WORLD_DRAW_OPS]);
}

/* A target has two steps, so the seeds after those are free to choose its other traits. */
static bool keeps_contents(const Program *program, int32_t target)
{
    return program->steps[target][WORLD_STEPS - 1] % 4 == 0;
}

static bool is_drawn(const Program *program, int32_t target)
{
    return program->draws_targets && (!keeps_contents(program, target) || program->adds);
}

/* Draws on the first target again after it has been sampled, and shows it once more. */
static void return_to_target(World *world)
{
    ASSERT_OK(world->renderer, dip_script_use_target(world->renderer, world->program.targets[0]));
    run_step(world, 0, 2);
    ASSERT_OK(world->renderer, dip_script_use_target(world->renderer, (dip_texture){0}));
    if (one_in(&world->random, 2))
        show_target(world, 1);
}

static void run_script(dip_renderer *renderer, void *user)
{
    World *world = user;
    Program *program = &world->program;
    Random edits = world->random;
    for (int32_t render_target = 0; render_target <= WORLD_TARGETS; render_target++) {
        if (render_target < WORLD_TARGETS && !is_drawn(program, render_target))
            continue;
        dip_texture target =
            render_target < WORLD_TARGETS ? program->targets[render_target] : (dip_texture){0};
        ASSERT_OK(renderer, dip_script_use_target(renderer, target));
        for (int32_t i = 0; i < (target.id ? 2 : WORLD_STEPS); i++)
            run_step(world, render_target, i);
    }
    /* That makes any change repaint everything, so only a wild world does it in every frame. */
    if (is_drawn(program, 0) && program->steps[0][3] % 4 == 0 &&
        (world->style.wild || program->adds))
        return_to_target(world);
    program->adds = false;
    world->random = edits;
}

static void replace_target(World *world, int32_t index)
{
    Program *program = &world->program;
    if (program->targets[index].id) {
        MUST(world, dip_texture_destroy, program->targets[index]);
        MUST(world, dip_sprite_destroy, program->screens[index]);
    }
    dip_size size = {random_int(&world->random, 1, world->style.size.width / 2),
                     random_int(&world->random, 1, world->style.size.height / 2)};
    program->targets[index] = dip_target_create(world->renderer, size);
    program->screens[index] =
        rig_sprite(world->renderer, (dip_sprite_desc){.texture = program->targets[index],
                                                      .material = program->screen_material,
                                                      .position = any_position(world),
                                                      .pivot = {0.5F, 0.5F},
                                                      .rotation_degrees = any_angle(world)});
    MUST(world, dip_material_set_texture, program->screen_material, 3, program->targets[0]);
}

void program_edit_script(World *world)
{
    Program *program = &world->program;
    int32_t render_target = random_int(&world->random, 0, WORLD_TARGETS);
    int32_t kind = random_int(&world->random, 0, 9);
    if (kind == 0)
        program->runs = !one_in(&world->random, 3);
    else if (kind == 1)
        program->draws_targets = !one_in(&world->random, 4);
    else if (kind == 2 && render_target < WORLD_TARGETS)
        replace_target(world, render_target);
    else
        program->steps[render_target][random_int(&world->random, 0, WORLD_STEPS - 1)] =
            random_bits(&world->random);

    MUST(world, dip_set_script, program->runs ? run_script : NULL, world);
    program->adds = true;
    for (int i = 0; i < WORLD_TARGETS; i++) {
        MUST(world, dip_sprite_set_visible, program->screens[i],
             program->runs && program->draws_targets);
        MUST(world, dip_target_set, program->targets[i],
             &(dip_target_desc){.keeps_contents = keeps_contents(program, i)});
    }
}

void program_edit_canvas(World *world)
{
    Program *program = &world->program;
    doodle_edit(world, one_in(&world->random, 3) ? &program->hook_doodle : &program->doodle);
}

static void draw_over(dip_renderer *renderer, void *user)
{
    (void)renderer;
    World *world = user;
    for (int i = 0; i < WORLD_DRAW_OPS; i++)
        draw_op_draw(world, world->program.hook_doodle.draw_ops[i]);
}

enum {
    COLOR_BUFFER_BIT = 0x4000 /* GL's own value. */
};

/* Fills its rectangle with a grey that changes on every frame, unless some are missed. */
static void fill_raw(const dip_raw_surface *surface, void *user)
{
    World *world = user;
    uint8_t level = world->style.misses_frames ? 99 : (world->program.raw_level += 7);
    if (surface->backend == DIP_BACKEND_GPU) {
        void (*clear_color)(float, float, float, float) = NULL;
        void (*clear)(unsigned) = NULL;
        memcpy(&clear_color, &(void *){surface->load("glClearColor")}, sizeof clear_color);
        memcpy(&clear, &(void *){surface->load("glClear")}, sizeof clear);
        clear_color((float)level / 255, (float)level / 255, (float)level / 255, 1);
        clear(COLOR_BUFFER_BIT);
        return;
    }
    dip_rect rect = surface->rect;
    for (int32_t y = rect.y; y < rect.y + rect.height; y++) {
        for (int32_t x = rect.x; x < rect.x + rect.width; x++)
            surface->pixels[y * surface->stride + x] = (dip_pixel){level, level, level, 255};
    }
}

void program_edit_hook(World *world)
{
    Program *program = &world->program;
    dip_rect rect = any_rect(world);
    rect.width /= 6;
    rect.height /= 6;
    if (program->hook.id && one_in(&world->random, 2)) {
        MUST(world, dip_hook_set_rect, program->hook, &rect);
    } else if (program->hook.id) {
        MUST(world, dip_hook_destroy, program->hook);
        program->hook = (dip_hook){0};
    } else {
        dip_hook_desc desc = {.canvas = draw_over,
                              .raw = one_in(&world->random, 2) ? fill_raw : NULL,
                              .rect = &rect,
                              .user = world};
        program->hook = dip_hook_create(world->renderer, &desc);
        ck_assert(program->hook.id);
    }
}

void program_build(World *world)
{
    Program *program = &world->program;
    dip_material_desc screen = {.sampler = any_sampler(world),
                                .constants = &(dip_constant){.name = "offset", .value = {-3, 3}},
                                .constant_count = 1,
                                .shader = test_shader(random_int(&world->random, 0, 2))};
    program->screen_material = dip_material_create(world->renderer, &screen);
    program->runs = !one_in(&world->random, 4);
    program->draws_targets = true;
    for (int32_t i = 0; i < WORLD_TARGETS; i++)
        replace_target(world, i);
    for (int i = 0; i < (WORLD_TARGETS + 1) * WORLD_STEPS; i++)
        program->steps[i / WORLD_STEPS][i % WORLD_STEPS] = random_bits(&world->random);
    for (int i = 0; i < WORLD_DRAW_OPS; i++)
        program_edit_canvas(world);
    program_edit_script(world);
    program_edit_hook(world);
}
