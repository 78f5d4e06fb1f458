/* Writes patches of texels, in runs that stay in the processor's first cache. */
#include "core/resource/texels.h"

#include "core/base/cpu.h"

#include <string.h>

enum {
    RUN_PIXELS = 512
};

static const TexelKernels *choose_kernels(dip_simd simd)
{
    switch (dip_resolve_simd(simd)) {
#ifdef DIP_HAS_X86_KERNELS
    case DIP_SIMD_AVX512:
        return dip_avx512_texel_kernels();
    case DIP_SIMD_AVX2:
        return dip_avx2_texel_kernels();
    case DIP_SIMD_SSE2:
        return dip_sse2_texel_kernels();
#elif defined(DIP_HAS_NEON_KERNELS)
    case DIP_SIMD_NEON:
        return dip_neon_texel_kernels();
#elif defined(DIP_HAS_WASM_KERNELS)
    case DIP_SIMD_WASM:
        return dip_wasm_texel_kernels();
#endif
    default:
        return dip_scalar_texel_kernels();
    }
}

/* Returns the run of the patch from (x, y) on, which it may put in `buffer`. */
static const Pixel *read_run(const TexelKernels *kernels, const TexelPatch *patch, int32_t x,
                             int32_t y, int32_t count, const Pixel *destination, Pixel *buffer)
{
    if (patch->image) {
        dip_image_source_read(patch->image, kernels, x, y, count, destination, buffer);
        return buffer;
    }
    const Pixel *first = patch->first + y * patch->row_step + x * patch->column_step;
    if (patch->column_step == 1)
        return first;
    for (int32_t i = 0; i < count; i++)
        buffer[i] = first[i * patch->column_step];
    return buffer;
}

Rect dip_texels_write(dip_simd simd, Texels *texels, const TexelPatch *patch)
{
    const TexelKernels *kernels = choose_kernels(simd);
    const Pixmap *before = patch->replaced ? patch->replaced : texels->pixmap;
    bool was_opaque = texels->translucent == 0;
    bool is_opaque = patch->image && image_source_is_opaque(patch->image);
    Rect place = patch->place;
    Rect changed = {0};
    _Alignas(LINE_BYTES) Pixel buffer[RUN_PIXELS + 2 * CONVERTED_BLOCK];
    for (int32_t y = place.top; y < place.bottom; y++) {
        for (int32_t x = place.left; x < place.right; x += RUN_PIXELS) {
            int32_t count = min_int(place.right - x, RUN_PIXELS);
            Pixel *destination = pixmap_at(texels->pixmap, x, y);
            const Pixel *old = pixmap_at(before, x, y);
            const Pixel *run =
                read_run(kernels, patch, x - place.left, y - place.top, count, destination, buffer);
            TexelSpan span = kernels->compare(old, run, count);
            int32_t length = span.end - span.first;
            if (length > 0) {
                changed = rect_union(changed, (Rect){x + span.first, y, x + span.end, y + 1});
                if (!is_opaque)
                    texels->translucent += kernels->count_translucent(run + span.first, length);
                if (!was_opaque)
                    texels->translucent -= kernels->count_translucent(old + span.first, length);
            }
            if (length > 0 || patch->replaced)
                memcpy(destination, run, (size_t)count * sizeof(Pixel));
        }
    }
    return changed;
}

Texels dip_texels_create(dip_renderer *renderer, const ImageSource *image)
{
    Texels texels = {dip_pixmap_create(renderer, image->size, 0),
                     (uint32_t)rect_area(rect_of_size(image->size))};
    TexelPatch patch = patch_of_image(0, 0, image);
    if (texels.pixmap && image->planes[0].first)
        dip_texels_write(renderer->simd, &texels, &patch);
    return texels;
}

Texels dip_texels_count(dip_simd simd, Pixmap *pixmap)
{
    const TexelKernels *kernels = choose_kernels(simd);
    Texels texels = {pixmap, 0};
    for (int32_t y = 0; pixmap && y < pixmap->size.height; y++)
        texels.translucent +=
            kernels->count_translucent(pixmap_at(pixmap, 0, y), pixmap->size.width);
    return texels;
}

TexelPatch dip_patch_of_copy(const Pixmap *source, const TextureCopy *copy, Rect part)
{
    int32_t turns = copy->quarter_turns;
    const ptrdiff_t clockwise[] = {1, source->stride, -1, -source->stride};
    const Pixel *first = pixmap_at(source, turns == 1 || turns == 2 ? part.right - 1 : part.left,
                                   turns >= 2 ? part.bottom - 1 : part.top);
    return (TexelPatch){.place = texture_copy_map(copy, part),
                        .first = first,
                        .column_step = clockwise[turns],
                        .row_step = clockwise[(turns + 1) % 4]};
}

void dip_copy_restore(const Pixmap *source, const TextureCopy *copy, const Pixmap *page)
{
    TexelPatch patch = dip_patch_of_copy(source, copy, copy->source);
    Pixel *first = source->pixels + (patch.first - source->pixels);
    dip_size size = rect_size(patch.place);
    for (int32_t y = 0; y < size.height; y++) {
        const Pixel *row = pixmap_at(page, patch.place.left, patch.place.top + y);
        for (int32_t x = 0; x < size.width; x++)
            first[y * patch.row_step + x * patch.column_step] = row[x];
    }
}
