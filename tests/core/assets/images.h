/* What the tests of image files share. */
#ifndef DIP_TESTS_CORE_ASSETS_IMAGES_H
#define DIP_TESTS_CORE_ASSETS_IMAGES_H

#include "support/suite.h"

#include <diptych/diptych.h>

#include <stdlib.h>
#include <string.h>

/* Counts what a renderer allocates, and runs out when told to. */
typedef struct Heap {
    size_t live_blocks;
    size_t largest_request;
    size_t fails_in; /* Requests until one fails; zero for never. */
    uint8_t litter;  /* Unless this is zero, new blocks are full of it. */
} Heap;

static inline void *heap_reallocate(void *memory, size_t size, void *user)
{
    Heap *heap = user;
    if (size == 0) {
        heap->live_blocks -= memory != NULL;
        free(memory);
        return NULL;
    }
    if (size > heap->largest_request)
        heap->largest_request = size;
    if (heap->fails_in > 0 && --heap->fails_in == 0)
        return NULL;
    heap->live_blocks += memory == NULL;
    void *block = realloc(memory, size);
    return block && !memory && heap->litter ? memset(block, heap->litter, size) : block;
}

static inline void log_nothing(dip_log_level level, const char *message, void *user)
{
    (void)level;
    (void)message;
    (void)user;
}

static inline dip_renderer *renderer_on(Heap *heap)
{
    dip_renderer_desc desc = {.config = {.threads = 1},
                              .allocator = {heap_reallocate, heap},
                              .logger = {.write = log_nothing}};
    dip_renderer *renderer = dip_renderer_create(&desc, NULL);
    ck_assert_ptr_nonnull(renderer);
    return renderer;
}

static inline void assert_last_error(const dip_renderer *renderer, dip_result code,
                                     const char *part)
{
    const dip_error *error = dip_last_error(renderer);
    ck_assert_msg(error->code == code && strstr(error->message, part),
                  "expected error %d with \"%s\", got %d: %s", code, part, error->code,
                  error->message);
}

/* Loads an image and draws it on nothing, which gives its premultiplied pixels. */
static inline dip_size draw_file_on(Heap heap, const char *path, dip_color *pixels, size_t capacity)
{
    dip_renderer *renderer = renderer_on(&heap);
    dip_texture texture = dip_texture_load(renderer, path);
    ck_assert_msg(texture.id, "%s", dip_last_error(renderer)->message);
    dip_size size = dip_texture_get_size(renderer, texture);
    ck_assert_uint_le((size_t)size.width * (size_t)size.height, capacity);

    ck_assert(dip_sprite_create(renderer, &(dip_sprite_desc){.texture = texture}).id);
    ck_assert_int_eq(dip_set_clear_color(renderer, (dip_color){0}), DIP_OK);
    ck_assert_int_eq(dip_use_pixels(renderer, &(dip_pixel_buffer){.pixels = pixels, .size = size}),
                     DIP_OK);
    ck_assert_int_eq(dip_paint(renderer, 0), DIP_OK);
    dip_renderer_destroy(renderer);
    ck_assert_uint_eq(heap.live_blocks, 0);
    return size;
}

static inline dip_size draw_file(const char *path, dip_color *pixels, size_t capacity)
{
    return draw_file_on((Heap){0}, path, pixels, capacity);
}

#endif
