/* Creates, destroys and reference-counts fonts, and keeps their instances and glyphs. */
#include "core/text/built_in.h"
#include "core/text/typesetter.h"

FontMetrics dip_font_metrics(double em, double ascent, double line_height)
{
    return (FontMetrics){em, ascent, line_height, em / 8, -em / 4, em / 16};
}

bool dip_fonts_create(dip_renderer *renderer)
{
    Fonts *fonts = renderer->fonts = dip_allocate(renderer, 1, sizeof *fonts);
    if (!fonts)
        return false;
    fonts->pool =
        (Pool){.noun = "font", .item_size = sizeof(Font), .limit = DIP_MAX_FONTS, .page_shift = 3};
    fonts->built_in = (Font){.kind = dip_built_in_font_kind(),
                             .users = 1,
                             .serial = UINT64_MAX,
                             .metrics = dip_font_metrics(BUILT_IN_EM, BUILT_IN_ASCENT,
                                                         BUILT_IN_ASCENT + BUILT_IN_DESCENT)};
    fonts->typesetter = dip_allocate(renderer, 1, sizeof *fonts->typesetter);
    return fonts->typesetter != NULL;
}

static void free_memory(const dip_renderer *renderer, Font *font)
{
    if (font->face)
        font->kind->close(renderer, font);
    for (FontInstance *instance = font->instances, *next = NULL; instance; instance = next) {
        next = instance->next;
        dip_free(renderer, instance->glyphs.items);
        dip_free(renderer, instance->glyph_indices.slots);
        dip_free(renderer, instance->layers.items);
        dip_free(renderer, instance->stops.items);
        dip_free(renderer, instance);
    }
    dip_free(renderer, font->glyphs.items);
    dip_free(renderer, font->pages.items);
    dip_free(renderer, font->glyph_ids.slots);
    dip_free(renderer, font->kerning.slots);
}

void dip_fonts_destroy(dip_renderer *renderer)
{
    Fonts *fonts = renderer->fonts;
    if (!fonts)
        return;
    for (uint32_t slot = 0; slot < fonts->pool.generations.count; slot++)
        free_memory(renderer, pool_at(&fonts->pool, slot));
    free_memory(renderer, &fonts->built_in);
    dip_pool_free(renderer, &fonts->pool);
    if (fonts->typesetter)
        dip_typesetter_free(renderer, fonts->typesetter);
    dip_free(renderer, fonts->typesetter);
    dip_free(renderer, fonts);
}

/* Releases the images that were last drawn before a frame. */
static void release_images(dip_renderer *renderer, const Font *font, uint64_t frame)
{
    for (FontInstance *instance = font->instances; instance; instance = instance->next) {
        for (size_t i = 0; i < instance->glyphs.count; i++) {
            Glyph *glyph = &instance->glyphs.items[i];
            if (glyph->form != GLYPH_IMAGE || !glyph->image || glyph->drawn_frame >= frame)
                continue;
            dip_texture_release(renderer, glyph->image);
            glyph->image = NULL;
            renderer->fonts->image_count--;
        }
    }
}

void dip_fonts_age(dip_renderer *renderer)
{
    Fonts *fonts = renderer->fonts;
    uint64_t frame = renderer->cache.frame;
    dip_typesetter_age(renderer, fonts->typesetter);
    if (fonts->image_count == 0 || frame == 0 || frame % CACHE_MEMORY_FRAMES != 0)
        return;
    for (uint32_t slot = 0; slot < fonts->pool.generations.count; slot++)
        release_images(renderer, pool_at(&fonts->pool, slot), frame - CACHE_MEMORY_FRAMES);
}

Font *dip_font_start(dip_renderer *renderer, const char *caller, const dip_font_desc *desc)
{
    Font *fallback = desc->fallback.id ? find_font(renderer, caller, desc->fallback) : NULL;
    if (desc->fallback.id &&
        (!fallback || !dip_check_count(renderer, caller, "fallbacks",
                                       (size_t)fallback->fallback_count + 1, DIP_MAX_FALLBACKS)))
        return NULL;
    uint64_t id = 0;
    Font *font = dip_pool_add(renderer, &renderer->fonts->pool, &id);
    if (!font)
        return NULL;
    *font = (Font){.users = 1,
                   .serial = ++renderer->resources->last_version,
                   .slot = id_slot(id),
                   .fallback = fallback,
                   .fallback_count = fallback ? fallback->fallback_count + 1 : 0,
                   .crisp = desc->crisp,
                   .hinted = desc->hinted};
    if (fallback)
        fallback->users++;
    return font;
}

void dip_font_release(dip_renderer *renderer, Font *font)
{
    while (font && --font->users == 0) {
        Font *fallback = font->fallback;
        for (size_t i = 0; i < font->pages.count; i++)
            dip_texture_release(renderer, font->pages.items[i]);
        release_images(renderer, font, UINT64_MAX);
        free_memory(renderer, font);
        dip_pool_recycle(&renderer->fonts->pool, font->slot);
        font = fallback;
    }
}

void dip_font_discard(dip_renderer *renderer, Font *font)
{
    dip_pool_retire(&renderer->fonts->pool, font->slot);
    dip_font_release(renderer, font);
}

dip_result dip_font_destroy(dip_renderer *renderer, dip_font font)
{
    Font *found = dip_check_open(renderer, __func__) ? find_font(renderer, __func__, font) : NULL;
    if (!found)
        return dip_failure(renderer);
    dip_font_discard(renderer, found);
    return DIP_OK;
}

static Glyph missing_glyph(const Font *font)
{
    float eighth = (float)font->metrics.em / 8;
    return (Glyph){.left = eighth, .top = -6 * eighth, .right = 5 * eighth, .advance = 6 * eighth};
}

FontInstance *dip_font_instance(dip_renderer *renderer, Font *font, int32_t weight)
{
    weight = font_weight(font, weight);
    FontInstance *instance = font->instances;
    while (instance && instance->weight != weight)
        instance = instance->next;
    if (instance)
        return instance;
    instance = dip_allocate(renderer, 1, sizeof *instance);
    if (!instance)
        return NULL;
    *instance = (FontInstance){.font = font,
                               .next = font->instances,
                               .serial = ++renderer->resources->last_version,
                               .weight = weight};
    if (!ARRAY_EXTEND(renderer, instance->glyphs, 1) ||
        (font->kind->vary && !font->kind->vary(renderer, instance))) {
        dip_free(renderer, instance->glyphs.items);
        dip_free(renderer, instance);
        return NULL;
    }
    instance->glyphs.items[MISSING_GLYPH] = missing_glyph(font);
    return font->instances = instance;
}

bool dip_instance_glyph(dip_renderer *renderer, FontInstance *instance, uint32_t id,
                        uint32_t *index)
{
    uint64_t found = MISSING_GLYPH;
    if (id != MISSING_GLYPH && !table_get(&instance->glyph_indices, id, &found)) {
        Glyph glyph = {.id = id};
        if (!instance->font->kind->measure(renderer, instance, &glyph) ||
            !ARRAY_RESERVE(renderer, instance->glyphs, instance->glyphs.count + 1))
            return false;
        found = glyph.form == GLYPH_BOX ? MISSING_GLYPH : instance->glyphs.count;
        if (!dip_table_put(renderer, &instance->glyph_indices, id, found))
            return false;
        if (found != MISSING_GLYPH)
            instance->glyphs.items[instance->glyphs.count++] = glyph;
    }
    *index = (uint32_t)found;
    return true;
}

bool dip_glyph_use_image(dip_renderer *renderer, const FontInstance *instance, Glyph *glyph)
{
    glyph->drawn_frame = renderer->cache.frame;
    if (glyph->image)
        return true;
    Texels texels = instance->font->kind->read_image(renderer, instance, glyph->id);
    if (!texels.pixmap && dip_failure(renderer) != DIP_ERROR_MEMORY) {
        glyph->form = GLYPH_BOX;
        return true;
    }
    glyph->image = texels.pixmap ? dip_texture_adopt_cache(renderer, texels) : NULL;
    renderer->fonts->image_count += glyph->image != NULL;
    return glyph->image != NULL;
}
