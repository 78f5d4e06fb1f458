/* One input as several files, and the checks that go round the loading of the first. */
#include "fuzz/bundle.h"

#include "core/base/ledger.h"
#include "core/resource/resources.h"
#include "core/scene/scene.h"

#include <stdlib.h>
#include <string.h>

#define FIRST_PATH "first"
#define DIVIDER "\n--- "

enum {
    /* A few bytes may honestly ask for a gigabyte, and giving it would only slow the search. */
    MOST_BYTES = 4 << 20,
    PICTURE_SIDE = 32,
    PICTURE_HEADER_BYTES = 54,
    PICTURE_BYTES = PICTURE_HEADER_BYTES + 4 * PICTURE_SIDE * PICTURE_SIDE
};

typedef struct Bundle {
    const uint8_t *start, *end;
    int open_files;
} Bundle;

/* The picture is a BMP, since that takes no time to decode. */
static const uint8_t *picture_file(void)
{
    static uint8_t bytes[PICTURE_BYTES] = {'B',
                                           'M',
                                           [10] = PICTURE_HEADER_BYTES,
                                           [14] = 40,
                                           [18] = PICTURE_SIDE,
                                           [22] = PICTURE_SIDE,
                                           [26] = 1,
                                           [28] = 32};
    static bool is_drawn;
    for (int i = PICTURE_HEADER_BYTES; i < PICTURE_BYTES && !is_drawn; i++)
        bytes[i] = (uint8_t)(i * i / 7);
    is_drawn = true;
    return bytes;
}

static bool starts_with(const uint8_t *at, const uint8_t *end, const char *text)
{
    return (size_t)(end - at) >= strlen(text) && memcmp(at, text, strlen(text)) == 0;
}

static const uint8_t *next_divider(const uint8_t *at, const uint8_t *end)
{
    while ((at = memchr(at, '\n', (size_t)(end - at))) != NULL && !starts_with(at, end, DIVIDER))
        at++;
    return at ? at : end;
}

static const uint8_t *find_file(const Bundle *bundle, const char *path)
{
    if (strcmp(path, FIRST_PATH) == 0)
        return bundle->start;
    const uint8_t *end = bundle->end;
    for (const uint8_t *at = bundle->start; (at = next_divider(at, end)) < end;) {
        at += strlen(DIVIDER);
        if (starts_with(at, end, path) && starts_with(at + strlen(path), end, "\n"))
            return at + strlen(path) + 1;
    }
    return NULL;
}

/* This gives a copy, so that reading past its end or after its release is caught. */
static const void *read_file(const char *path, size_t *size, void *user)
{
    Bundle *bundle = user;
    const uint8_t *bytes = find_file(bundle, path);
    const char *extension = strrchr(path, '.');
    if (!bytes && !(extension && strcmp(extension, ".png") == 0))
        return NULL;
    *size = bytes ? (size_t)(next_divider(bytes, bundle->end) - bytes) : PICTURE_BYTES;
    bundle->open_files++;
    return memcpy(malloc(*size + (*size == 0)), bytes ? bytes : picture_file(), *size);
}

static void release_file(const void *bytes, void *user)
{
    ((Bundle *)user)->open_files--;
    free((void *)bytes);
}

/* The count includes items that have lost their ids, but are still held. */
static size_t count_items(const Pool *pool)
{
    size_t count = pool->generations.count;
    for (uint32_t next = pool->free_list; next > 0; count--)
        memcpy(&next, pool_at(pool, next - 1), sizeof next);
    return count;
}

static size_t count_everything(const dip_renderer *renderer)
{
    return count_items(renderer->maps) + count_items(renderer->atlases) +
           count_items(renderer->svgs) + count_items(&renderer->scene->layers) +
           count_items(&renderer->resources->textures) +
           count_items(&renderer->resources->materials);
}

void touch_text(const char *text)
{
    volatile size_t length = strlen(text);
    (void)length;
}

void assert_done(const dip_renderer *renderer, bool succeeded)
{
    const dip_error *error = dip_last_error(renderer);
    ck_assert_msg(succeeded || error->code == DIP_ERROR_MEMORY, "%s", error->message);
}

static bool paint(dip_renderer *renderer, double seconds)
{
    bool painted = dip_paint(renderer, seconds) == DIP_OK;
    assert_done(renderer, painted);
    return painted;
}

void bundle_paint(dip_renderer *renderer, dip_point center)
{
    const double times[] = {0, 0.1, 0.25};
    dip_camera camera = {.position = center, .anchor = {0.5F, 0.5F}};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        dip_view_set_camera(renderer, dip_default_view(renderer), &camera);
        camera.position.x = center.x + 3;
        if (!paint(renderer, times[i]))
            return;
    }
    Picture dirty = picture_of_backbuffer(renderer);
    ASSERT_OK(renderer, dip_configure(renderer, "full-redraw", "on"));
    if (paint(renderer, times[COUNT_OF(times) - 1]))
        assert_same_picture(dirty, picture_of_backbuffer(renderer));
    else
        picture_free(&dirty);
}

static void show_and_destroy(dip_renderer *renderer, Loader loader, uint64_t id)
{
    dip_layer layer = dip_layer_create(renderer, &(dip_layer_desc){0});
    if (layer.id && dip_open_headless(renderer) == DIP_OK)
        loader.show(renderer, id, layer);
    dip_layer_destroy(renderer, layer);
    ASSERT_OK(renderer, loader.destroy(renderer, id));
}

void bundle_try(const uint8_t *data, size_t size, Loader loader)
{
    Bundle bundle = {.start = data, .end = data + size};
    Ledger ledger = {.most_bytes = MOST_BYTES};
    dip_renderer *renderer = rig_create((dip_renderer_desc){
        .config = {.backend = DIP_BACKEND_BITMAP, .logical = {64, 40}, .threads = 1},
        .allocator = ledger_allocator(&ledger)});
    dip_file_reader reader = {.read = read_file, .release = release_file, .user = &bundle};
    ASSERT_OK(renderer, dip_set_file_reader(renderer, &reader));

    size_t things = count_everything(renderer);
    uint64_t id = loader.load(renderer, FIRST_PATH);
    ck_assert_int_eq(bundle.open_files, 0);
    if (id) {
        show_and_destroy(renderer, loader, id);
    } else {
        assert_explained(dip_last_error(renderer));
        ck_assert_uint_eq(count_everything(renderer), things);
    }
    dip_renderer_destroy(renderer);
    ck_assert_uint_eq(ledger.blocks, 0);
}
