/* Creates, destroys and reference-counts fonts. */
#include "core/text/typesetter.h"

enum {
    LARGE_TYPESETTER = 4096 /* In clusters and lines. A smaller typesetter is never freed. */
};

bool dip_fonts_create(dip_renderer *renderer)
{
    renderer->fonts = dip_allocate(renderer, 1, sizeof *renderer->fonts);
    if (renderer->fonts)
        renderer->fonts->pool = (Pool){
            .noun = "font", .item_size = sizeof(Font), .limit = DIP_MAX_FONTS, .page_shift = 3};
    return renderer->fonts != NULL;
}

static void free_memory(const dip_renderer *renderer, const Font *font)
{
    dip_face_close(renderer, font->face);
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
    dip_pool_free(renderer, &fonts->pool);
    dip_typesetter_free(renderer, &fonts->typesetter);
    dip_free(renderer, fonts);
}

void dip_fonts_age(dip_renderer *renderer)
{
    Fonts *fonts = renderer->fonts;
    Typesetter *typesetter = &fonts->typesetter;
    if (renderer->cache.frame - fonts->typeset_frame > CACHE_MEMORY_FRAMES &&
        typesetter->clusters.capacity + typesetter->lines.capacity > LARGE_TYPESETTER) {
        dip_typesetter_free(renderer, typesetter);
        *typesetter = (Typesetter){0};
    }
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
                   .crisp = desc->crisp};
    if (fallback)
        fallback->users++;
    return font;
}

dip_font dip_font_finish(dip_renderer *renderer, Font *font)
{
    float eighth = (float)font->metrics.em / 8;
    font->glyphs.items[MISSING_GLYPH] = (Glyph){.left = eighth,
                                                .top = -6 * eighth,
                                                .right = 5 * eighth,
                                                .advance = 6 * eighth,
                                                .measured = true};
    return (dip_font){pool_id(&renderer->fonts->pool, font->slot)};
}

void dip_font_release(dip_renderer *renderer, Font *font)
{
    while (font && --font->users == 0) {
        Font *fallback = font->fallback;
        for (size_t i = 0; i < font->pages.count; i++) {
            if (font->pages.items[i])
                dip_texture_release(renderer, font->pages.items[i]);
        }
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
