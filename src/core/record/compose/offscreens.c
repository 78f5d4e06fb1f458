/* The pool of offscreens. */
#include "core/record/compose/offscreens.h"

enum {
    SPARE_PIXELS =
        64 * 64 /* An offscreen may be twice as large as was asked, and this much more. */
};

bool dip_offscreens_create(dip_renderer *renderer)
{
    Offscreens *offscreens = renderer->offscreens = dip_allocate(renderer, 1, sizeof *offscreens);
    if (!offscreens)
        return false;
    memcpy(offscreens->plain_constants, dip_built_in_constants(),
           sizeof offscreens->plain_constants);
    offscreens->plain = (Material){.slot = NO_MATERIAL,
                                   .constants = offscreens->plain_constants,
                                   .constant_count = BUILT_IN_CONSTANTS,
                                   .is_plain = true};
    return true;
}

static void free_offscreen(dip_renderer *renderer, Offscreen *offscreen)
{
    dip_texture_release(renderer, offscreen->texture);
    dip_region_free(renderer, &offscreen->region);
    dip_free(renderer, offscreen);
}

/* Frees the spare offscreens that were last used before a frame, beyond the first `allowed` bytes.
 */
static void free_spares(dip_renderer *renderer, uint64_t used_before, size_t allowed)
{
    size_t bytes = 0;
    for (Offscreen **link = &renderer->offscreens->spare, *offscreen = NULL; (offscreen = *link);) {
        bytes += offscreen_bytes(offscreen);
        if (offscreen->used_frame < used_before && bytes > allowed) {
            *link = offscreen->next;
            free_offscreen(renderer, offscreen);
        } else {
            link = &offscreen->next;
        }
    }
}

static void take_all_back(Offscreens *offscreens)
{
    dip_offscreens_release(offscreens, NULL);
    while (offscreens->taken) {
        Offscreen *offscreen = offscreens->taken;
        offscreens->taken = offscreen->next;
        offscreen_make_spare(offscreens, offscreen);
    }
    offscreens->inherited.count = 0;
}

void dip_offscreens_purge(dip_renderer *renderer)
{
    Offscreens *offscreens = renderer->offscreens;
    take_all_back(offscreens);
    dip_pictures_forget(renderer, UINT64_MAX, UINT64_MAX);
    free_spares(renderer, UINT64_MAX, 0);
}

void dip_offscreens_destroy(dip_renderer *renderer)
{
    if (!renderer->offscreens)
        return;
    dip_offscreens_purge(renderer);
    dip_free(renderer, renderer->offscreens->inherited.items);
    dip_free(renderer, renderer->offscreens->backdrops.items);
    dip_free(renderer, renderer->offscreens);
}

void dip_offscreens_begin_frame(dip_renderer *renderer, SurfaceContents contents)
{
    Offscreens *offscreens = renderer->offscreens;
    take_all_back(offscreens);
    if (contents != SURFACE_CURRENT)
        dip_pictures_forget(renderer, 0, contents == SURFACE_NEW ? 0 : offscreens->frame);
    offscreens->frame++;
}

void dip_offscreens_end_frame(dip_renderer *renderer)
{
    Offscreens *offscreens = renderer->offscreens;
    uint64_t frame = offscreens->frame;
    take_all_back(offscreens);
    free_spares(renderer, frame, renderer->cache.budget);
    if (frame > CACHE_MEMORY_FRAMES && frame % (CACHE_MEMORY_FRAMES / 4) == 0) {
        free_spares(renderer, frame - CACHE_MEMORY_FRAMES / 2, 0);
        dip_pictures_forget(renderer, frame - CACHE_MEMORY_FRAMES, UINT64_MAX);
    }
}

/* Returns the link to the smallest spare offscreen that suits, or NULL. */
static Offscreen **find_spare(Offscreens *offscreens, dip_size size, bool is_exact)
{
    Offscreen **best = NULL;
    uint64_t least = 2 * rect_area(rect_of_size(size)) + SPARE_PIXELS;
    for (Offscreen **link = &offscreens->spare; *link; link = &(*link)->next) {
        dip_size own = (*link)->texture->state.pixmap->size;
        if (size_equal(own, size))
            return link;
        if (!is_exact && own.width >= size.width && own.height >= size.height &&
            rect_area(rect_of_size(own)) < least) {
            least = rect_area(rect_of_size(own));
            best = link;
        }
    }
    return best;
}

static Offscreen *create_offscreen(dip_renderer *renderer, dip_size size)
{
    Offscreen *offscreen = dip_allocate(renderer, 1, sizeof *offscreen);
    if (!offscreen)
        return NULL;
    offscreen->texture = dip_texture_create_surface(renderer, size);
    if (offscreen->texture && dip_region_init(renderer, &offscreen->region, size))
        return offscreen;
    free_offscreen(renderer, offscreen);
    return NULL;
}

Offscreen *dip_offscreen_take(Writer *writer, dip_size size, bool is_exact)
{
    dip_renderer *renderer = writer->renderer;
    Offscreens *offscreens = renderer->offscreens;
    if (!writer->failed && max_int(size.width, size.height) > DIP_MAX_SIZE) {
        dip_fail(renderer, DIP_ERROR_LIMIT,
                 "a group and its effects need a surface of %dx%d; the limit is %d a side",
                 size.width, size.height, DIP_MAX_SIZE);
        writer->failed = true;
    }
    if (writer->failed)
        return NULL;
    if (!is_exact)
        size = (dip_size){(size.width + CELL_SIZE - 1) & -CELL_SIZE,
                          (size.height + CELL_SIZE - 1) & -CELL_SIZE};
    Offscreen **link = find_spare(offscreens, size, is_exact);
    Offscreen *offscreen = link ? *link : create_offscreen(renderer, size);
    writer->failed = !offscreen;
    if (!offscreen)
        return NULL;
    if (link)
        *link = offscreen->next;
    offscreen->next = offscreens->taken;
    offscreens->taken = offscreen;
    return offscreen;
}

void dip_offscreen_leave(Offscreens *offscreens, Offscreen *offscreen)
{
    Offscreen **link = &offscreens->taken;
    while (*link != offscreen)
        link = &(*link)->next;
    *link = offscreen->next;
}

void dip_offscreen_hand_to_stage(Writer *writer, Offscreen *offscreen)
{
    Offscreens *offscreens = writer->renderer->offscreens;
    dip_offscreen_leave(offscreens, offscreen);
    offscreen->next = offscreens->busy;
    offscreens->busy = offscreen;
    offscreens->busy_bytes += offscreen_bytes(offscreen);
}

void dip_offscreen_give_back(Writer *writer, Offscreen *offscreen)
{
    dip_offscreen_leave(writer->renderer->offscreens, offscreen);
    offscreen_make_spare(writer->renderer->offscreens, offscreen);
}

void dip_offscreens_release(Offscreens *offscreens, const Offscreen *busy)
{
    while (offscreens->busy != busy) {
        Offscreen *offscreen = offscreens->busy;
        offscreens->busy = offscreen->next;
        offscreens->busy_bytes -= offscreen_bytes(offscreen);
        offscreen_make_spare(offscreens, offscreen);
    }
}
