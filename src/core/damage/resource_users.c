/* Notes where resources are drawn, and maps their changes back to pixels. */
#include "core/damage/resource_users.h"

#include "core/base/compiler.h"

enum {
    /* A resource that is drawn in more of the grid's cells is taken to be everywhere, so that a
     * large scene soon has nothing left to note. */
    MOST_USED_CELLS = USAGE_GRID * USAGE_GRID * 3 / 4
};

static const Usage everywhere = {.cells = UINT64_MAX, .bounds = {0, 0, DIP_MAX_SIZE, DIP_MAX_SIZE}};

static Usage object_usage(const FrameRecord *record, const RenderObject *object, dip_size size)
{
    Usage usage = {0};
    const Quad *quads = object_quads(record, object);
    const Nesting *nesting = record_nesting(record, object->nesting);
    for (const Quad *quad = quads; quad < quads + object->quad_count; quad++) {
        Rect pixels = nesting_output(nesting, quad_bounds(quad));
        if (rect_is_empty(pixels))
            continue;
        usage.cells |= usage_cells(pixels, size);
        usage.bounds = rect_union(usage.bounds, pixels);
        if (count_bits(usage.cells) > MOST_USED_CELLS)
            return everywhere;
    }
    return usage;
}

/* Returns NULL for a texture that never changes. */
static Texture *changeable_texture(const Resources *resources, const TextureState *state)
{
    Texture *texture =
        state->is_ramps || state->is_surface ? NULL : texture_in_slot(resources, state->slot);
    return texture == resources->white ? NULL : texture;
}

/* Notes which parts of its texture an object reads. A shader or a mip level may read any. */
static void note_texels(Texture *texture, const FrameRecord *record, const RenderObject *object,
                        bool has_shader)
{
    uint64_t *texels = &texture->usage.texels;
    if (!texture->was_updated || has_shader)
        *texels = UINT64_MAX;
    dip_size size = texture->state.pixmap->size;
    Rect last = {0};
    for (uint32_t i = 0; i < object->quad_count && *texels != UINT64_MAX; i++) {
        const Quad *quad = &object_quads(record, object)[i];
        Rect frame = rect_translate((Rect){0, 0, quad->frame_width, quad->frame_height},
                                    quad->frame_x, quad->frame_y);
        if (quad->minified) {
            *texels = UINT64_MAX;
        } else if (!rect_equal(frame, last)) {
            *texels |= usage_cells(rect_intersect(frame, rect_of_size(size)), size);
            texture->usage.frames = rect_union(texture->usage.frames, frame);
        }
        last = frame;
    }
}

/* Lists the usage of each resource that an object's pixels depend on, and returns how many. It
 * notes the texels of those that are textures. */
static size_t list_usages(const Resources *resources, const FrameRecord *record,
                          const RenderObject *object, Usage *usages[2 + DIP_MATERIAL_TEXTURES])
{
    size_t count = 0;
    usages[count++] = &material_in_slot(resources, object->material)->usage;
    const Effect *effect = object_effect(record, object);
    for (int i = -1; i < (effect && effect->shader ? DIP_MATERIAL_TEXTURES : 0); i++) {
        Texture *texture =
            changeable_texture(resources, i < 0 ? &object->texture : &effect->textures[i]);
        if (!texture)
            continue;
        note_texels(texture, record, object, effect && effect->shader);
        usages[count++] = &texture->usage;
    }
    return count;
}

void dip_note_usage(Resources *resources, const FrameRecord *record, Range objects, dip_size size)
{
    for (size_t index = objects.first; index < objects.end; index++) {
        const RenderObject *object = &record->objects.items[index];
        if (object->material == NO_MATERIAL)
            continue;
        Usage *usages[2 + DIP_MATERIAL_TEXTURES];
        size_t count = list_usages(resources, record, object, usages);
        Usage found = {0};
        for (size_t i = 0; i < count; i++) {
            usages[i]->types |= object->type_bit;
            if (rect_equal(usages[i]->bounds, everywhere.bounds) &&
                usages[i]->cells == everywhere.cells)
                continue;
            if (found.cells == 0)
                found = object_usage(record, object, size);
            usage_add(usages[i], &found);
            if (count_bits(usages[i]->cells) > MOST_USED_CELLS)
                usage_add(usages[i], &everywhere);
        }
    }
}

const Region *dip_search_region(dip_renderer *renderer, const RenderTarget *target)
{
    DamageSink *sink = renderer->damage;
    const Usage *search = &renderer->resources->search;
    if (search->cells == 0 || !damage_region(sink, target->number))
        return NULL;
    /* A scroll has moved pixels away from where they were noted. */
    if (sink->has_scrolled)
        search = &everywhere;
    Region *region = &sink->targets.items[target->number].scratch;
    dip_region_clear(region);
    dip_size cell = {usage_cell_side(target->size.width), usage_cell_side(target->size.height)};
    for (uint64_t left = search->cells; left; left &= left - 1) {
        int index = lowest_bit(left);
        Rect pixels = rect_translate(rect_of_size(cell), index % USAGE_GRID * cell.width,
                                     index / USAGE_GRID * cell.height);
        dip_region_add(region, rect_intersect(pixels, search->bounds));
    }
    return region->cell_count > 0 ? region : NULL;
}

typedef struct TexelReader {
    DamageSink *sink;
    const FrameRecord *record;
    const RenderObject *object;
    uint32_t target; /* The render target that the object is drawn on. */
} TexelReader;

/* Damages the pixels of an object that can show a rectangle of its texture. */
static void damage_texels(const TexelReader *reader, Rect texels)
{
    const RenderObject *object = reader->object;
    const Effect *effect = object_effect(reader->record, object);
    int32_t reach = effect && effect->shader ? effect->shader->reach + 1 : 0;
    for (uint32_t i = object->first_quad, end = i + object->quad_count;
         i < end && damage_region(reader->sink, reader->target); i++) {
        /* dip_sample() reads one texel more, and a shader reaches out from its padding too. */
        const QuadInputs *inputs = object_inputs(reader->record, object, i);
        Rect near = rect_grow(texels, reach + (inputs ? inputs->padding : 0));
        Sampler sampler;
        object_sampler(reader->record, object, i, NULL, &sampler);
        dip_damage_pixels(reader->sink, reader->target,
                          nesting_output(record_nesting(reader->record, object->nesting),
                                         dip_quad_pixels_reading(&reader->record->quads.items[i],
                                                                 &sampler, near)),
                          NULL);
    }
}

static void damage_changed_texels(const TexelReader *reader)
{
    const TextureState *texture = &reader->object->texture;
    if (!is_target(texture)) {
        damage_texels(reader, texture->changed);
        return;
    }
    const Region *changed = damage_region(reader->sink, texture->slot);
    if (!changed)
        damage_texels(reader, rect_of_size(texture->pixmap->size));
    for (int32_t row = 0; changed && row < changed->rows; row++) {
        Rect run;
        for (int32_t column = 0; dip_region_next_run(changed, row, &column, &run);)
            damage_texels(reader, run);
    }
}

static bool material_has_changed(const Resources *resources, const Material *material)
{
    bool has_changed = material->changed_frame == resources->frame;
    for (int i = 0; material->shader && i < DIP_MATERIAL_TEXTURES; i++)
        has_changed |= material->textures[i]->changed_frame == resources->frame;
    return has_changed;
}

/* A shader sees a repacked page's frames where they used to lie, so its reach says nothing. */
static bool reads_changed_page(const Resources *resources, const RenderObject *object,
                               const Texture *texture)
{
    return object->is_shaded && texture && texture->imported.count > 0 &&
           texture->changed_frame == resources->frame;
}

void dip_damage_resource_users(dip_renderer *renderer, const FrameRecord *record, uint32_t target)
{
    const Resources *resources = renderer->resources;
    DamageSink *sink = renderer->damage;
    for (size_t i = 0; i < record->objects.count && damage_region(sink, target); i++) {
        const RenderObject *object = &record->objects.items[i];
        if (object->material == NO_MATERIAL)
            continue;
        const Texture *texture = changeable_texture(resources, &object->texture);
        if (material_has_changed(resources, material_in_slot(resources, object->material)) ||
            reads_changed_page(resources, object, texture)) {
            for (uint32_t q = 0; q < object->quad_count; q++)
                dip_damage_pixels(
                    sink, target,
                    nesting_output(record_nesting(record, object->nesting),
                                   quad_bounds(&record->quads.items[object->first_quad + q])),
                    NULL);
        } else if (texture && texture->changed_frame == resources->frame) {
            damage_changed_texels(&(TexelReader){sink, record, object, target});
        }
    }
}
