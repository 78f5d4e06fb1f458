/* Uploads textures, and deletes the copies of those that were destroyed. */
#include "gpu/textures.h"

enum {
    SPARE_RAMP_PAGES = 4
};

void dip_gpu_copy_stale(const GpuContext *context, const TextureState *state, uint64_t version,
                        Rect part, int32_t x, int32_t y)
{
    const GladGLContext *gl = &context->gl;
    bool follows = version != 0 && version == state->base_version;
    Rect stale = follows ? rect_intersect(state->changed, part) : part;
    if (version == state->version || rect_is_empty(stale))
        return;
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, state->pixmap->stride);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, x + stale.left - part.left, y + stale.top - part.top,
                      stale.right - stale.left, stale.bottom - stale.top, GL_RGBA, GL_UNSIGNED_BYTE,
                      pixmap_at(state->pixmap, stale.left, stale.top));
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

static dip_result upload(GpuContext *context, GpuTexture *copy, const TextureState *state)
{
    const GladGLContext *gl = &context->gl;
    const Pixmap *pixmap = state->pixmap;
    if (copy->version != 0 && size_equal(copy->size, pixmap->size)) {
        dip_gpu_copy_stale(context, state, copy->version, rect_of_size(pixmap->size), 0, 0);
    } else {
        dip_gpu_start_checking(context);
        gl->PixelStorei(GL_UNPACK_ROW_LENGTH, pixmap->stride);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, pixmap->size.width, pixmap->size.height, 0,
                       GL_RGBA, GL_UNSIGNED_BYTE, pixmap->pixels);
        gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    }
    dip_result result = dip_gpu_check(context, "upload a texture", pixmap->size);
    copy->size = pixmap->size;
    copy->version = result == DIP_OK ? state->version : 0;
    return result;
}

dip_result dip_gpu_texture_bind(GpuContext *context, Textures *textures, const TextureState *state)
{
    if (is_target(state)) {
        context->gl.BindTexture(GL_TEXTURE_2D, textures->slots.items[state->slot].surface.texture);
        return DIP_OK;
    }
    dip_size size = state->pixmap->size;
    if (max_int(size.width, size.height) > context->max_texture_side)
        return dip_fail(context->renderer, DIP_ERROR_LIMIT,
                        "a texture of %dx%d is too large: this GL driver allows %d texels a side",
                        size.width, size.height, context->max_texture_side);
    GpuTextures *slots = state->is_ramps ? &textures->ramp_slots : &textures->slots;
    if (!ARRAY_EXTEND(context->renderer, *slots, (size_t)state->slot + 1))
        return dip_failure(context->renderer);

    GpuTexture *copy = &slots->items[state->slot];
    if (state->mip_page) {
        if (!ARRAY_EXTEND(context->renderer, copy->mip_pages, state->mip_page))
            return dip_failure(context->renderer);
        copy = &copy->mip_pages.items[state->mip_page - 1];
    }
    if (copy->name)
        context->gl.BindTexture(GL_TEXTURE_2D, copy->name);
    else
        copy->name = dip_gpu_new_texture(context);
    return copy->version == state->version ? DIP_OK : upload(context, copy, state);
}

dip_result dip_gpu_target_ensure(GpuContext *context, Textures *textures,
                                 const TextureState *target, int32_t samples)
{
    if (!ARRAY_EXTEND(context->renderer, textures->slots, (size_t)target->slot + 1))
        return dip_failure(context->renderer);
    Surface *surface = &textures->slots.items[target->slot].surface;
    if (surface_matches(surface, target->pixmap->size, samples))
        return DIP_OK;
    dip_result result = dip_gpu_surface_replace(context, surface, target->pixmap->size, samples);
    if (result == DIP_OK)
        dip_gpu_surface_clear(context, surface);
    return result;
}

static void delete_copy(const GpuContext *context, const GpuTexture *copy)
{
    context->gl.DeleteTextures(1, &copy->name);
    for (size_t i = 0; i < copy->mip_pages.count; i++)
        context->gl.DeleteTextures(1, &copy->mip_pages.items[i].name);
    if (copy->surface.texture)
        dip_gpu_surface_delete(context, &copy->surface);
}

void dip_gpu_texture_release(Textures *textures, uint32_t slot)
{
    if (slot >= textures->slots.count)
        return;
    GpuTexture *copy = &textures->slots.items[slot];
    if ((!copy->name && !copy->surface.texture) || copy->released)
        return;
    copy->released = true;
    copy->next_released = textures->first_released;
    textures->first_released = slot;
    textures->released_count++;
}

void dip_gpu_textures_sweep(const GpuContext *context, Textures *textures, size_t ramp_pages)
{
    while (textures->ramp_slots.count > 2 * ramp_pages + SPARE_RAMP_PAGES)
        delete_copy(context, &textures->ramp_slots.items[--textures->ramp_slots.count]);
    for (; textures->released_count > 0; textures->released_count--) {
        GpuTexture *copy = &textures->slots.items[textures->first_released];
        textures->first_released = copy->next_released;
        delete_copy(context, copy);
        dip_free(context->renderer, copy->mip_pages.items);
        *copy = (GpuTexture){0};
    }
}

void dip_gpu_textures_delete(const GpuContext *context, const Textures *textures)
{
    for (size_t slot = 0; slot < textures->slots.count; slot++)
        delete_copy(context, &textures->slots.items[slot]);
    for (size_t slot = 0; slot < textures->ramp_slots.count; slot++)
        delete_copy(context, &textures->ramp_slots.items[slot]);
}

void dip_gpu_textures_free(const dip_renderer *renderer, const Textures *textures)
{
    for (size_t slot = 0; slot < textures->slots.count; slot++)
        dip_free(renderer, textures->slots.items[slot].mip_pages.items);
    dip_free(renderer, textures->slots.items);
    dip_free(renderer, textures->ramp_slots.items);
}
