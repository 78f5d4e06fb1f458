/* Draws a frame record: each of its stages, and then the raw hooks. */
#include "gpu/drawing.h"

#include "gpu/filtering.h"

#include <cglm/mat4.h>

typedef struct FrameDrawing {
    GpuContext *context;
    Programs *programs;
    Drawing *drawing;
    const FrameRecord *record;
    Surface *backbuffer;
} FrameDrawing;

/* The program and the object of the last draw call, whose state is still set. */
typedef struct Bound {
    const Program *program;
    const RenderObject *object;
} Bound;

static const RenderObject *call_object(const FrameDrawing *frame, const DrawCall *call)
{
    return &frame->record->objects.items[call->object];
}

static dip_result bind_textures(const FrameDrawing *frame, const DrawCall *call,
                                const Effect *effect)
{
    const GladGLContext *gl = &frame->context->gl;
    if (call->is_shared) {
        gl->BindTexture(GL_TEXTURE_2D, frame->drawing->page.name);
        return DIP_OK;
    }
    const TextureState *bound[UNIT_COUNT] = {[UNIT_IMAGE] = &call_object(frame, call)->texture};
    for (MipRole role = MIP_FINE; call_object(frame, call)->is_minified && role < MIP_ROLES;
         role++) {
        uint32_t page = call->mip_pages[role];
        bound[mip_page_unit(role)] =
            page ? &frame->record->mip_pages.items[page - 1] : bound[UNIT_IMAGE];
    }
    if (effect && effect->shader)
        bound[UNIT_GIVEN_IMAGE] =
            object_image(frame->record, call_object(frame, call), call->image);
    for (int i = 0; effect && effect->shader && i < DIP_MATERIAL_TEXTURES; i++)
        bound[UNIT_MATERIAL + i] = &effect->textures[i];

    dip_result result = DIP_OK;
    GLenum active = UNIT_IMAGE;
    for (GLenum unit = 0; unit < UNIT_COUNT && result == DIP_OK; unit++) {
        if (!bound[unit])
            continue;
        if (unit != active)
            gl->ActiveTexture(GL_TEXTURE0 + unit);
        active = unit;
        result = dip_gpu_texture_bind(frame->context, &frame->drawing->textures, bound[unit]);
    }
    if (active != UNIT_IMAGE)
        gl->ActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    return result;
}

static void next_mask_part(const FrameDrawing *frame)
{
    dip_mask_stream_advance(&frame->drawing->masks);
    dip_gpu_pieces_upload(frame->context, &frame->drawing->instances, &frame->drawing->masks);
}

static dip_result check_streams(const FrameDrawing *frame, const char *action,
                                const Surface *surface)
{
    dip_result result = dip_gpu_check(frame->context, action, surface->size);
    if (result != DIP_OK)
        dip_gpu_instances_forget_sizes(&frame->drawing->instances);
    return result;
}

/* Gives a surface to each target that the record draws on or samples. */
static dip_result ensure_targets(const FrameDrawing *frame)
{
    const FrameRecord *record = frame->record;
    Textures *textures = &frame->drawing->textures;
    int32_t samples = frame->backbuffer->samples;
    dip_result result = DIP_OK;
    for (size_t i = 0; i < record->stages.count && result == DIP_OK; i++) {
        const TextureState *target = &record->stages.items[i].target;
        if (target->slot != MAIN_TARGET)
            result = dip_gpu_target_ensure(frame->context, textures, target, samples);
    }
    for (size_t i = 0; i < record->objects.count && result == DIP_OK; i++) {
        const RenderObject *object = &record->objects.items[i];
        if (object->kind != OBJECT_CLEAR && is_target(&object->texture))
            result = dip_gpu_target_ensure(frame->context, textures, &object->texture, samples);
    }
    for (size_t i = 0; i < record->effects.count; i++) {
        const Effect *effect = &record->effects.items[i];
        for (int unit = 0; effect->shader && unit < DIP_MATERIAL_TEXTURES; unit++) {
            if (result == DIP_OK && is_target(&effect->textures[unit]))
                result = dip_gpu_target_ensure(frame->context, textures, &effect->textures[unit],
                                               samples);
        }
    }
    return result;
}

/* Does all that can fail, before a pixel is touched. That also keeps uploads out of the middle of
 * the frame, where they would make a tiling GPU store and reload the surface. */
static dip_result prepare(const FrameDrawing *frame, const Surface *surface)
{
    GpuContext *context = frame->context;
    const FrameRecord *record = frame->record;
    Textures *textures = &frame->drawing->textures;
    dip_gpu_textures_sweep(context, textures, record->ramps.used_pages);
    if (ensure_targets(frame) != DIP_OK)
        return dip_failure(context->renderer);
    for (size_t i = 0; i < record->filters.count; i++) {
        if (!dip_gpu_filter_program(context, frame->programs, record->filters.items[i].kind))
            return dip_failure(context->renderer);
    }
    DrawCalls *calls = &frame->drawing->calls;
    SharedPage *page = &frame->drawing->page;
    dip_shared_page_start(context, page);
    if (!dip_gpu_calls_plan(context, calls, page, record) ||
        dip_shared_page_upload(context, page) != DIP_OK ||
        !dip_mask_stream_start(context->renderer, &frame->drawing->masks, record))
        return dip_failure(context->renderer);
    for (const DrawCall *call = calls->list.items; call < calls->list.items + calls->list.count;
         call++) {
        const RenderObject *object = call_object(frame, call);
        const Effect *effect = object_effect(record, object);
        if (object->kind != OBJECT_CLEAR &&
            (!dip_gpu_call_program(context, frame->programs, call, object, effect).program ||
             bind_textures(frame, call, effect) != DIP_OK))
            return dip_failure(context->renderer);
    }
    if (!dip_gpu_blocks_update(context, &frame->drawing->instances.blocks, record))
        return dip_failure(context->renderer);
    dip_gpu_instances_upload(context, &frame->drawing->instances, record, calls);
    frame->drawing->next_unit = 0;
    if (frame->drawing->masks.units.count > 0)
        next_mask_part(frame);
    dip_result result = check_streams(frame, "upload the quads for a frame", surface);
    if (result != DIP_OK)
        dip_gpu_blocks_delete(context, &frame->drawing->instances.blocks);
    return result;
}

/* Confines drawing to a rectangle of the bound surface. */
static void set_clip(const GladGLContext *gl, const Surface *surface, Rect clip)
{
    if (rect_equal(clip, rect_of_size(surface->size))) {
        gl->Disable(GL_SCISSOR_TEST);
        return;
    }
    gl->Enable(GL_SCISSOR_TEST);
    gl->Scissor(clip.left, clip.top, clip.right - clip.left, clip.bottom - clip.top);
}

static void clear_bounds(const GpuContext *context, const Surface *surface, Rect clip,
                         const Quad *quad)
{
    Rect bounds = rect_intersect(quad_bounds(quad), clip);
    if (rect_is_empty(bounds))
        return;
    set_clip(&context->gl, surface, bounds);
    dip_gpu_clear(context, quad->tint);
    set_clip(&context->gl, surface, clip);
}

static void set_blend(const GladGLContext *gl, dip_blend blend)
{
    static const struct {
        GLenum source, destination;
    } factors[] = {[DIP_BLEND_NORMAL] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
                   [DIP_BLEND_ADD] = {GL_ONE, GL_ONE},
                   [DIP_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ZERO},
                   [DIP_BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR},
                   [DIP_BLEND_ERASE] = {GL_ZERO, GL_ONE_MINUS_SRC_ALPHA},
                   [DIP_BLEND_KEEP_INSIDE] = {GL_ZERO, GL_SRC_ALPHA}};
    if (blend == DIP_BLEND_REPLACE) {
        gl->Disable(GL_BLEND);
        return;
    }
    gl->Enable(GL_BLEND);
    gl->BlendFunc(factors[blend].source, factors[blend].destination);
}

static void set_color_matrix(const GladGLContext *gl, const Program *program,
                             const RenderObject *object, const Effect *effect)
{
    mat4 columns = GLM_MAT4_IDENTITY_INIT;
    for (int row = 0; effect && row < 4; row++) {
        for (int column = 0; column < 4; column++)
            columns[column][row] =
                (GLfloat)effect->color_matrix.rows[row][column] / COLOR_MATRIX_ONE;
    }
    gl->UniformMatrix4fv(program->color_matrix, 1, GL_FALSE, &columns[0][0]);
    gl->Uniform1f(program->multiplies, object->blend == DIP_BLEND_MULTIPLY ? 1 : 0);
}

static void set_constants(const FrameDrawing *frame, Choice choice, const Effect *effect)
{
    const GladGLContext *gl = &frame->context->gl;
    for (size_t i = 0; i < effect->shader->constant_count; i++) {
        const dip_constant *constant = &frame->record->constants.items[effect->first_constant + i];
        if (constant->type == DIP_CONSTANT_MAT4)
            gl->UniformMatrix4fv(choice.constants[i], 1, GL_FALSE, constant->value);
        else
            gl->Uniform4fv(choice.constants[i], 1, constant->value);
    }
}

/* GL cannot blend by a coverage that is apart from alpha. So a masked quad replaces in two passes:
 * one takes away as much of the target as the mask covers, and the other adds the quad. */
static void replace_with_pieces(const FrameDrawing *frame, const Program *program,
                                const RenderObject *object, Range pieces)
{
    const GladGLContext *gl = &frame->context->gl;
    gl->Enable(GL_BLEND);
    for (int erases = 1; erases >= 0; erases--) {
        gl->Uniform1f(program->erases, (GLfloat)erases);
        gl->BlendFunc(erases ? GL_ZERO : GL_ONE, erases ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
        dip_gpu_pieces_draw(frame->context, &frame->drawing->instances, object, pieces);
    }
    gl->Disable(GL_BLEND);
}

/* Whether a unit belongs to this object, and to one of its quads before `end_quad`. */
static bool is_unit_before(const MaskUnit *unit, uint32_t object, uint32_t end_quad)
{
    return unit->object == object && unit->quad < end_quad;
}

static void draw_masked(const FrameDrawing *frame, const Program *program, const DrawCall *call)
{
    const RenderObject *object = call_object(frame, call);
    const MaskStream *masks = &frame->drawing->masks;
    const MaskUnit *units = masks->units.items;
    bool replaces = object->blend == DIP_BLEND_REPLACE;
    uint32_t call_end = call->first_quad + call->quad_count;
    Range run = {frame->drawing->next_unit, frame->drawing->next_unit};
    for (; run.first < masks->units.count &&
           is_unit_before(&units[run.first], call->object, call_end);
         run.first = run.end) {
        if (run.first == masks->part.end)
            next_mask_part(frame);
        uint32_t end_quad = replaces ? units[run.first].quad + 1 : call_end;
        while (run.end < masks->part.end && is_unit_before(&units[run.end], call->object, end_quad))
            run.end++;
        Range pieces = unit_pieces(masks, run);
        if (pieces.first == pieces.end)
            continue;
        if (replaces)
            replace_with_pieces(frame, program, object, pieces);
        else
            dip_gpu_pieces_draw(frame->context, &frame->drawing->instances, object, pieces);
        frame->context->renderer->stats.draw_calls += replaces ? 2 : 1;
    }
    frame->drawing->next_unit = run.end;
}

static void draw_call(const FrameDrawing *frame, const Surface *surface, const DrawCall *call,
                      Bound *bound)
{
    const RenderObject *object = call_object(frame, call);
    const GladGLContext *gl = &frame->context->gl;
    const Effect *effect = object_effect(frame->record, object);
    Choice choice = dip_gpu_call_program(frame->context, frame->programs, call, object, effect);
    bind_textures(frame, call, effect);
    if (!bound->object || choice.program != bound->program) {
        gl->UseProgram(choice.program->name);
        gl->Uniform3i(choice.program->placement, surface->size.width, surface->size.height,
                      surface->samples);
    }
    if (needs_color_matrix(object))
        set_color_matrix(gl, choice.program, object, effect);
    if (effect && choice.constants)
        set_constants(frame, choice, effect);
    if (!bound->object || bound->object->blend != object->blend)
        set_blend(gl, object->blend);
    if (object->is_masked && object->blend == DIP_BLEND_KEEP_INSIDE) {
        gl->Uniform1f(choice.program->keeps, 1);
        draw_masked(frame, choice.program, call);
        gl->Uniform1f(choice.program->keeps, 0);
    } else if (object->is_masked) {
        draw_masked(frame, choice.program, call);
    } else {
        dip_gpu_instances_draw(frame->context, &frame->drawing->instances, object, call);
        frame->context->renderer->stats.draw_calls++;
    }
    *bound = (Bound){choice.program, object};
}

/* Returns NULL for a target that no record has drawn on or sampled. */
static Surface *target_surface(const FrameDrawing *frame, uint32_t target)
{
    const GpuTextures *slots = &frame->drawing->textures.slots;
    if (target == MAIN_TARGET)
        return frame->backbuffer;
    return target < slots->count && slots->items[target].surface.texture
               ? &slots->items[target].surface
               : NULL;
}

static void resolve_texture(const FrameDrawing *frame, const TextureState *texture)
{
    if (!is_target(texture))
        return;
    Surface *surface = target_surface(frame, texture->slot);
    dip_gpu_surface_resolve(frame->context, surface, surface->unresolved);
}

/* Resolves the multisampled targets that these objects sample. */
static void resolve_textures(const FrameDrawing *frame, Range objects)
{
    for (size_t i = objects.first; frame->backbuffer->samples > 1 && i < objects.end; i++) {
        const RenderObject *object = &frame->record->objects.items[i];
        const Effect *effect = object_effect(frame->record, object);
        if (object->kind != OBJECT_CLEAR)
            resolve_texture(frame, &object->texture);
        for (int unit = 0; effect && effect->shader && unit < DIP_MATERIAL_TEXTURES; unit++)
            resolve_texture(frame, &effect->textures[unit]);
    }
}

/* Only a stage on a group's surface is ever partial here, so the bounds of its rectangles do. */
static Rect stage_clip(const FrameRecord *record, const Stage *stage, const Surface *surface)
{
    Rect clip = stage->is_partial ? (Rect){0} : rect_of_size(surface->size);
    for (size_t i = stage->dirty.first; stage->is_partial && i < stage->dirty.end; i++)
        clip = rect_union(clip, record->dirty_rects.items[i]);
    return clip;
}

/* Makes the stage's draw calls, from call `*next` on, and advances `*next` past them. */
static void draw_stage(const FrameDrawing *frame, const Stage *stage, size_t *next)
{
    const GpuContext *context = frame->context;
    const DrawCalls *calls = &frame->drawing->calls;
    Surface *surface = target_surface(frame, stage->target.slot);
    Rect clip = stage_clip(frame->record, stage, surface);
    Bound bound = {0};
    resolve_textures(frame, stage->objects);
    dip_gpu_surface_bind(context, surface);
    set_clip(&context->gl, surface, clip);
    for (; *next < calls->list.count && calls->list.items[*next].object < stage->objects.end;
         ++*next) {
        const DrawCall *call = &calls->list.items[*next];
        const RenderObject *object = call_object(frame, call);
        if (object->kind == OBJECT_CLEAR)
            clear_bounds(context, surface, clip, &frame->record->quads.items[object->first_quad]);
        else
            draw_call(frame, surface, call, &bound);
    }
    context->gl.Disable(GL_SCISSOR_TEST);
    surface_note_drawn(surface, clip);
    if (!stage->target.is_surface && surface->frame != frame->drawing->frame)
        context->renderer->stats.pixels_repainted += rect_area(rect_of_size(surface->size));
    surface->frame = frame->drawing->frame;
}

static void filter_stage(const FrameDrawing *frame, const Stage *stage)
{
    const FilterPass *pass = &frame->record->filters.items[stage->filter - 1];
    FilterSurfaces surfaces = {target_surface(frame, stage->target.slot),
                               target_surface(frame, pass->source.target),
                               target_surface(frame, pass->backdrop.target)};
    dip_gpu_filter(frame->context, &frame->programs->filters[pass->kind],
                   &frame->drawing->filter_vertex_array, pass, surfaces);
}

/* The hook gets the context as a caller would, and may leave any state and errors behind. */
static void run_raw_hook(const GpuContext *context, const Surface *surface, const RawHook *hook)
{
    dip_rect rect = rect_to_public(hook->rect);
    GpuBinding binding = {surface_framebuffer(surface),
                          {0, 0, surface->size.width, surface->size.height}};
    dip_gpu_end(context, &binding);
    context->gl.Enable(GL_SCISSOR_TEST);
    context->gl.Scissor(rect.x, rect.y, rect.width, rect.height);
    hook->run(&(dip_raw_surface){.backend = DIP_BACKEND_GPU,
                                 .size = surface->size,
                                 .rect = rect,
                                 .framebuffer = binding.framebuffer,
                                 .load = context->load},
              hook->user);
    dip_gpu_begin(context);
}

dip_result dip_gpu_draw(GpuContext *context, Programs *programs, Drawing *drawing, Surface *surface,
                        const FrameRecord *record)
{
    FrameDrawing frame = {context, programs, drawing, record, surface};
    dip_result result = prepare(&frame, surface);
    if (result != DIP_OK)
        return result;
    size_t next = 0;
    drawing->frame++;
    for (size_t i = 0; i < record->stages.count; i++) {
        if (record->stages.items[i].filter)
            filter_stage(&frame, &record->stages.items[i]);
        else
            draw_stage(&frame, &record->stages.items[i], &next);
    }

    if (record->raw_hooks.count > 0)
        result = check_streams(&frame, "draw a frame", surface);
    if (result != DIP_OK)
        return result;
    for (size_t i = 0; i < record->raw_hooks.count; i++)
        run_raw_hook(context, surface, &record->raw_hooks.items[i]);
    dip_gpu_surface_resolve(context, surface, surface->unresolved);
    return check_streams(&frame, "draw a frame", surface);
}

void dip_gpu_drawing_delete(const GpuContext *context, Drawing *drawing)
{
    context->gl.DeleteVertexArrays(1, &drawing->filter_vertex_array);
    dip_gpu_textures_delete(context, &drawing->textures);
    dip_shared_page_delete(context, &drawing->page);
    dip_gpu_instances_delete(context, &drawing->instances);
}
