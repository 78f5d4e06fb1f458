/* Writes render objects into the frame record, with their constants resolved. */
#include "core/record/writer.h"

void dip_writer_start(Writer *writer, dip_renderer *renderer, FrameRecord *record, Purpose purpose,
                      const Backbuffer *backbuffer)
{
    *writer = (Writer){.renderer = renderer,
                       .record = record,
                       .purpose = purpose,
                       .backend = backbuffer ? backbuffer->backend : DIP_BACKEND_AUTO,
                       .multisampled = backbuffer && backbuffer->samples > 1,
                       .wanted = NO_CLIP};
}

static TextureState hold_texture(const Texture *texture)
{
    dip_pixmap_retain(texture->state.pixmap);
    return texture->state;
}

/* The draw's override beats the content's, which beats the material's own value. */
static const Constant *resolve(const Writer *writer, const Constant *own)
{
    const Constants overrides[] = {writer->constants, writer->batch_state.constants};
    for (size_t i = 0; i < COUNT_OF(overrides); i++) {
        size_t index = dip_constants_find(overrides[i], own);
        if (index < overrides[i].count)
            return &overrides[i].items[index];
    }
    return own;
}

static Shader *runnable_shader(const Writer *writer, Shader *shader)
{
    if (!shader || writer->purpose >= PURPOSE_MEASURE)
        return NULL;
    bool on_gpu = writer->backend == DIP_BACKEND_GPU;
    if (on_gpu ? shader->glsl != NULL : shader->span || shader->program)
        return shader;
    if (!shader->warned)
        dip_log(writer->renderer, DIP_LOG_WARNING,
                "the %s backend draws the material \"%s\" as the built-in one: %s",
                on_gpu ? "gpu" : "bitmap", shader_name(shader),
                on_gpu ? "it has no GLSL" : shader->refusal.message);
    shader->warned = true;
    return NULL;
}

static void add_shader(Writer *writer, Effect *effect, Shader *shader)
{
    const Material *material = writer->batch_state.material;
    FrameRecord *record = writer->record;
    effect->shader = dip_shader_retain(shader);
    writer->object->is_shaded = writer->object->has_inputs = true;
    for (size_t i = 0; i < shader->constant_count; i++) {
        const Constant *constant = resolve(writer, &material->constants[BUILT_IN_CONSTANTS + i]);
        dip_constant *added = &record->constants.items[record->constants.count++];
        added->name = shader->constants[i].name.text;
        added->type = constant->type;
        memcpy(added->value, constant->value, sizeof added->value);
    }
    for (int i = 0; i < DIP_MATERIAL_TEXTURES; i++)
        effect->textures[i] = hold_texture(material->textures[i]);
}

static bool add_effect(Writer *writer)
{
    const Material *material = writer->batch_state.material;
    FrameRecord *record = writer->record;
    if (material->is_plain && writer->constants.count + writer->batch_state.constants.count == 0)
        return true;
    Constant built_in[BUILT_IN_CONSTANTS];
    for (size_t i = 0; i < BUILT_IN_CONSTANTS; i++)
        built_in[i] = *resolve(writer, &material->constants[i]);
    Effect effect = {.first_constant = (uint32_t)record->constants.count};
    effect.recolors = dip_color_matrix_make(built_in, &effect.color_matrix);
    Shader *shader = runnable_shader(writer, material->shader);
    if (!effect.recolors && !shader)
        return true;

    if (!ARRAY_RESERVE(writer->renderer, record->effects, record->effects.count + 1) ||
        !ARRAY_RESERVE(writer->renderer, record->constants,
                       record->constants.count + DIP_MAX_CONSTANTS))
        return false;
    if (shader)
        add_shader(writer, &effect, shader);
    record->effects.items[record->effects.count++] = effect;
    writer->object->effect = (uint32_t)record->effects.count;
    return true;
}

static bool add_object(Writer *writer, ObjectKind kind, const Texture *texture)
{
    FrameRecord *record = writer->record;
    RenderObject *object = ARRAY_PUSH(writer->renderer, record->objects);
    if (!object)
        return false;
    *object = (RenderObject){.kind = kind,
                             .first_quad = (uint32_t)record->quads.count,
                             .most_general = kind == OBJECT_TRIANGLES ? QUAD_TRIANGLE : QUAD_COPY,
                             .first_triangle = (uint32_t)record->triangles.count,
                             .first_minification = (uint32_t)record->minifications.count,
                             .first_mask = (uint32_t)record->masks.count,
                             .first_inputs = (uint32_t)record->inputs.count,
                             .nesting = writer->nesting};
    if (texture)
        object->texture = hold_texture(texture);
    writer->object = object;
    return true;
}

static bool start_object(Writer *writer, const BatchState *batch_state, const Material *material)
{
    dip_writer_close(writer);
    if (writer->failed || !add_object(writer, batch_state->kind, batch_state->texture))
        return false;
    /* The caller's constants may not last as long as the object is open. */
    ConstantList *kept = &writer->batch_constants;
    for (kept->count = 0; kept->count < batch_state->constants.count; kept->count++)
        kept->items[kept->count] = batch_state->constants.items[kept->count];
    writer->batch_state = (BatchState){batch_state->kind,
                                       batch_state->texture,
                                       material,
                                       constants_in(kept),
                                       batch_state->crisp,
                                       batch_state->smooth,
                                       batch_state->is_masked || writer->clip};
    memset(writer->memo_levels, 0, sizeof writer->memo_levels);
    writer->object->is_masked = writer->batch_state.is_masked;
    writer->object->blend = material->blend;
    writer->object->is_untinted = batch_state->kind == OBJECT_QUADS && !writer->object->is_masked;
    writer->object->sampler = batch_state->crisp    ? DIP_SAMPLER_NEAREST
                              : batch_state->smooth ? DIP_SAMPLER_LINEAR
                                                    : material->sampler;
    writer->object->material = material->slot;
    bool has_changed = material->changed_frame == writer->renderer->resources->frame;
    if (writer->purpose == PURPOSE_MEASURE || (writer->purpose == PURPOSE_SEARCH && has_changed))
        writer->object->sampler = DIP_SAMPLER_LINEAR;
    return add_effect(writer);
}

bool dip_writer_reserve(Writer *writer, size_t count)
{
    FrameRecord *record = writer->record;
    demand_note(&record->demand, (record->quads.count + count) * sizeof(Quad));
    writer->failed = writer->failed ||
                     !ARRAY_RESERVE(writer->renderer, record->quads, record->quads.count + count);
    return !writer->failed;
}

bool dip_writer_open(Writer *writer, const BatchState *batch_state, size_t stamp_count)
{
    const Material *material = writer->material ? writer->material : batch_state->material;
    const BatchState *open = &writer->batch_state;
    bool goes_on =
        writer->object && open->kind == batch_state->kind &&
        open->texture == batch_state->texture && open->material == material &&
        open->crisp == batch_state->crisp &&
        open->is_masked == (batch_state->is_masked || writer->clip) &&
        (open->smooth == batch_state->smooth || material->sampler == DIP_SAMPLER_LINEAR) &&
        dip_constants_equal(open->constants, batch_state->constants);
    if (!goes_on && !start_object(writer, batch_state, material))
        writer->failed = true;
    else
        writer->object->type_bit |= writer->type_bit;
    return dip_writer_reserve(writer, stamp_count);
}

/* Gives a mask that is only the clip to each quad of the open object that has none yet, and makes
 * room for one more. */
static bool catch_up_masks(Writer *writer)
{
    FrameRecord *record = writer->record;
    size_t count = writer->object->first_mask + record->quads.count - writer->object->first_quad;
    writer->failed = writer->failed || !ARRAY_RESERVE(writer->renderer, record->masks, count + 1);
    while (!writer->failed && record->masks.count < count)
        record->masks.items[record->masks.count++] = (Mask){.clip = writer->clip};
    return !writer->failed;
}

Mask *dip_writer_next_mask(Writer *writer)
{
    return catch_up_masks(writer) ? &writer->record->masks.items[writer->record->masks.count++]
                                  : NULL;
}

void dip_writer_clip(Writer *writer, uint32_t clip)
{
    if (writer->object && writer->object->is_masked)
        catch_up_masks(writer);
    writer->clip = clip;
}

static void check_sampling(Writer *writer, const Texture *texture)
{
    if (!is_target(&texture->state) || texture->state.is_surface ||
        writer->purpose >= PURPOSE_MEASURE || writer->failed)
        return;
    bool is_drawn = texture->drawn_frame == writer->renderer->resources->frame;
    bool is_open = texture->state.slot == writer->render_target;
    if (!is_open &&
        (texture->state.keeps_contents || (is_drawn && texture->first_pass < writer->pass))) {
        writer->needs_script_order |= is_drawn && texture->last_pass > writer->pass;
        return;
    }
    const char *fault = is_open ? "while it is drawn on; draw on a second target instead"
                                : "but was not drawn earlier in the frame, and does not keep its "
                                  "contents";
    dip_size size = texture->state.pixmap->size;
    if (texture->name.text[0])
        dip_fail(writer->renderer, DIP_ERROR_STATE, "the target \"%s\" is sampled %s",
                 texture->name.text, fault);
    else
        dip_fail(writer->renderer, DIP_ERROR_STATE, "a target of %dx%d is sampled %s", size.width,
                 size.height, fault);
    writer->failed = true;
}

void dip_writer_close(Writer *writer)
{
    RenderObject *object = writer->object;
    if (!object)
        return;
    if (object->is_masked)
        catch_up_masks(writer);
    writer->object = NULL;
    object->quad_count = (uint32_t)writer->record->quads.count - object->first_quad;
    writer->renderer->visits.primitives += object->quad_count;
    if (object->block)
        object->quad_count = object->block->count;
    if (object->quad_count == 0) {
        dip_record_drop_object(writer->renderer, writer->record);
        return;
    }
    writer->object_count++;
    if (object->is_minified && !writer->failed)
        writer->failed = !ARRAY_EXTEND(writer->renderer, writer->record->minifications,
                                       (size_t)object->first_minification + object->quad_count);
    if (object->has_inputs && !writer->failed)
        writer->failed = !dip_writer_finish_inputs(writer, object);
    check_sampling(writer, writer->batch_state.texture);
    for (int i = 0; object->is_shaded && i < DIP_MATERIAL_TEXTURES; i++)
        check_sampling(writer, writer->batch_state.material->textures[i]);
}

void dip_writer_fill(Writer *writer, Rect rect, Pixel color, dip_blend blend)
{
    bool replaces = blend == DIP_BLEND_REPLACE || pixel_alpha(color) == 255;
    if (rect_is_empty(rect) || (color == 0 && !replaces) || !dip_writer_reserve(writer, 1))
        return;
    writer->failed = replaces
                         ? !add_object(writer, OBJECT_CLEAR, NULL)
                         : !add_object(writer, OBJECT_QUADS, writer->renderer->resources->white);
    if (writer->failed)
        return;
    RenderObject *object = writer->object;
    object->blend = replaces ? DIP_BLEND_REPLACE : DIP_BLEND_NORMAL;
    object->sampler = DIP_SAMPLER_NEAREST;
    object->material = NO_MATERIAL;
    object->quad_count = 1;
    writer->object_count++;
    object->most_general = QUAD_UPRIGHT;
    quad_set_solid(&writer->record->quads.items[writer->record->quads.count++], rect, color);
    writer->object = NULL;
}
