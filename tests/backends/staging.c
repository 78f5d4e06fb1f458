/* Adds to a frame record, and does the same to the expected pictures. */
#include "backends/staging.h"

#include "backends/filter_reference.h"
#include "present/presenter.h"

/* Transparent, opaque, grey and saturated pixels are common, since formulas treat them apart. */
static Pixel noise_pixel(Random *random)
{
    int32_t alpha = clamp_int(random_int(random, -60, 350), 0, 255);
    if (one_in(random, 12))
        return (Pixel)alpha << 24 | (Pixel)random_int(random, 0, alpha) * 0x010101U;
    Pixel pixel = (Pixel)alpha << 24;
    for (int i = 0; i < 3; i++)
        pixel |= (Pixel)clamp_int(random_int(random, -20, alpha + 20), 0, alpha) << 8 * i;
    return pixel;
}

void staging_open(Staging *staging, dip_config config, uint64_t seed)
{
    dip_size size = config.window;
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){.config = config});
    rig_paint(renderer);
    *staging = (Staging){
        .renderer = renderer, .backbuffer = renderer->presenter->backbuffer, .random = {seed}};
    staging->expected[MAIN_TARGET] = picture_of_backbuffer(renderer);
    Picture *noise = &staging->expected[NOISE_SLOT];
    *noise = picture_create(size);
    Pixmap *pixmap = dip_pixmap_create(renderer, size, 0);
    for (int32_t i = 0; i < size.width * size.height; i++)
        *pixmap_at(pixmap, i % size.width, i / size.width) = noise->pixels[i] =
            noise_pixel(&staging->random);
    staging->textures[NOISE_SLOT] =
        (TextureState){.pixmap = pixmap, .slot = NOISE_SLOT, .version = UINT64_MAX};
}

void staging_close(Staging *staging)
{
    for (size_t slot = 0; slot < STAGING_SLOTS; slot++) {
        dip_pixmap_release(staging->renderer, staging->textures[slot].pixmap);
        picture_free(&staging->expected[slot]);
    }
    dip_record_free(staging->renderer, &staging->record);
    dip_renderer_destroy(staging->renderer);
}

void staging_target(Staging *staging, uint32_t slot, dip_size size, bool is_surface)
{
    staging->backbuffer->ops->release_texture(staging->backbuffer, slot);
    dip_pixmap_release(staging->renderer, staging->textures[slot].pixmap);
    picture_free(&staging->expected[slot]);
    staging->textures[slot] =
        (TextureState){.pixmap = dip_pixmap_create_hollow(staging->renderer, size),
                       .slot = slot,
                       .is_surface = is_surface};
    staging->expected[slot] = picture_create(size);
}

static Stage *last_stage(const Staging *staging)
{
    return &staging->record.stages.items[staging->record.stages.count - 1];
}

void staging_stage(Staging *staging, uint32_t target, const Rect *dirty)
{
    FrameRecord *record = &staging->record;
    size_t rects = record->dirty_rects.count;
    ck_assert(ARRAY_EXTEND(staging->renderer, record->stages, record->stages.count + 1));
    *last_stage(staging) = (Stage){.target = staging->textures[target],
                                   .objects = {record->objects.count, record->objects.count},
                                   .is_partial = dirty != NULL,
                                   .dirty = {rects, rects + (dirty != NULL)}};
    if (!dirty)
        return;
    ck_assert(ARRAY_EXTEND(staging->renderer, record->dirty_rects, rects + 1));
    record->dirty_rects.items[rects] = *dirty;
}

/* The object is a clear if `source` is NULL. */
static void add_object(Staging *staging, Rect bounds, Quad quad, const TextureState *source)
{
    FrameRecord *record = &staging->record;
    size_t index = record->objects.count;
    ck_assert(ARRAY_EXTEND(staging->renderer, record->objects, index + 1) &&
              ARRAY_EXTEND(staging->renderer, record->quads, index + 1));
    quad.left = (int16_t)bounds.left;
    quad.top = (int16_t)bounds.top;
    quad.right = (int16_t)bounds.right;
    quad.bottom = (int16_t)bounds.bottom;
    record->quads.items[index] = quad;
    record->objects.items[index] = (RenderObject){.kind = source ? OBJECT_QUADS : OBJECT_CLEAR,
                                                  .blend = DIP_BLEND_REPLACE,
                                                  .texture = source ? *source : (TextureState){0},
                                                  .first_quad = (uint32_t)index,
                                                  .quad_count = 1};
    Stage *stage = last_stage(staging);
    stage->objects.end++;

    const Picture *picture = &staging->expected[stage->target.slot];
    Rect drawn = stage->is_partial
                     ? rect_intersect(bounds, record->dirty_rects.items[stage->dirty.first])
                     : bounds;
    for (int32_t y = drawn.top; y < drawn.bottom; y++) {
        for (int32_t x = drawn.left; x < drawn.right; x++)
            picture->pixels[y * picture->size.width + x] =
                source ? picture_at(&staging->expected[source->slot], quad.frame_x + x - quad.left,
                                    quad.frame_y + y - quad.top)
                       : quad.tint;
    }
}

void staging_clear(Staging *staging, Rect bounds, Pixel color)
{
    add_object(staging, bounds, (Quad){.tint = color}, NULL);
}

void staging_copy(Staging *staging, Rect bounds, uint32_t source, int32_t x, int32_t y)
{
    const int32_t one = 1 << 16;
    Quad quad = {.frame_x = (uint16_t)x,
                 .frame_y = (uint16_t)y,
                 .frame_width = (uint16_t)(bounds.right - bounds.left),
                 .frame_height = (uint16_t)(bounds.bottom - bounds.top),
                 .tint = PIXEL_WHITE,
                 .u_shift = 16,
                 .v_shift = 16,
                 .u = one / 2,
                 .v = one / 2,
                 .du_dx = one,
                 .dv_dy = one};
    add_object(staging, bounds, quad, &staging->textures[source]);
}

void staging_filter(Staging *staging, uint32_t target, const FilterPass *pass)
{
    FrameRecord *record = &staging->record;
    ck_assert(ARRAY_EXTEND(staging->renderer, record->filters, record->filters.count + 1));
    record->filters.items[record->filters.count - 1] = *pass;
    staging_stage(staging, target, NULL);
    last_stage(staging)->filter = (uint32_t)record->filters.count;
    const Picture *picture = &staging->expected[target];
    for (int32_t y = pass->rect.top; y < pass->rect.bottom; y++) {
        for (int32_t x = pass->rect.left; x < pass->rect.right; x++)
            picture->pixels[y * picture->size.width + x] =
                filtered_pixel(pass, staging->expected, x, y);
    }
}

Rect staging_random_rect(Staging *staging, dip_size within)
{
    Random *random = &staging->random;
    int32_t width = min_int(random_int(random, 1, within.width * 5 / 4), within.width);
    int32_t height = min_int(random_int(random, 1, within.height * 5 / 4), within.height);
    int32_t x = random_int(random, 0, within.width - width);
    int32_t y = random_int(random, 0, within.height - height);
    return (Rect){x, y, x + width, y + height};
}

static void reverse_quads(const FrameRecord *record)
{
    size_t count = record->quads.count;
    for (size_t i = 0; i < count; i++)
        record->objects.items[i].first_quad = (uint32_t)(count - 1 - i);
    for (size_t i = 0; i < count / 2; i++) {
        Quad quad = record->quads.items[i];
        record->quads.items[i] = record->quads.items[count - 1 - i];
        record->quads.items[count - 1 - i] = quad;
    }
}

Picture staging_render(Staging *staging, bool keeps_order)
{
    FrameRecord *record = &staging->record;
    Backbuffer *backbuffer = staging->backbuffer;
    if (!keeps_order)
        reverse_quads(record);
    staging->renderer->stats = (dip_stats){0};
    ASSERT_OK(staging->renderer, backbuffer->ops->render(backbuffer, record, NULL));
    record->stages.count = record->filters.count = record->dirty_rects.count = 0;
    record->objects.count = record->quads.count = 0;
    Picture picture = picture_create(staging->expected[MAIN_TARGET].size);
    ASSERT_OK(staging->renderer, backbuffer->ops->read(backbuffer, NULL, picture.pixels));
    return picture;
}

void staging_check(Staging *staging, bool keeps_order, int32_t tolerance)
{
    Picture picture = staging_render(staging, keeps_order);
    assert_pictures_match(&picture, &staging->expected[MAIN_TARGET], tolerance);
    picture_free(&picture);
}
