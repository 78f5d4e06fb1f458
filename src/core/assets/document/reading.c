/* Keeps a reading's errors, its memory and its images. */
#include "core/assets/document/document.h"
#include "core/assets/io/file.h"
#include "core/base/hash.h"
#include "core/resource/shared_textures.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    MOST_WARNINGS = 100,
    DEEPEST_PLACE = 8 /* A place in a JSON file is given by this many of its last steps. */
};

bool dip_reading_begin(Reading *reading, dip_renderer *renderer, const char *caller,
                       const char *path, size_t most_values)
{
    if (!dip_check_open(renderer, caller) || !dip_check_pointer(renderer, caller, "path", path))
        return false;
    *reading = (Reading){
        .renderer = renderer, .most_values = most_values, .error_before = renderer->error};
    renderer->holds_back_errors = true;
    return true;
}

bool dip_reading_end(Reading *reading)
{
    dip_renderer *renderer = reading->renderer;
    for (size_t i = 0; i < reading->files.count; i++) {
        if (reading->files.items[i].owns_id)
            dip_texture_destroy(renderer, reading->files.items[i].texture);
    }
    dip_free(renderer, reading->files.items);
    dip_arena_free(renderer, &reading->arena);
    renderer->holds_back_errors = false;
    if (reading->failed)
        dip_fail(renderer, reading->error.code, "%s", reading->error.message);
    else
        renderer->error = reading->error_before;
    return !reading->failed;
}

PRINTF_LIKE(2) static void append(dip_error *error, const char *format, ...)
{
    size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
}

/* Writes an element's place, as in "town.tmx:12: " or "town.tmj: layers[2].data: ". */
static void describe_place(dip_error *error, const Element *where)
{
    append(error, "%.300s:", document_path(where));
    if (is_xml(where)) {
        append(error, "%u: ", where->place);
        return;
    }
    const Element *steps[DEEPEST_PLACE];
    int count = 0;
    for (; where->parent && count < DEEPEST_PLACE; where = where->parent)
        steps[count++] = where;
    append(error, where->parent ? " ..." : " ");
    for (int i = count - 1; i >= 0; i--) {
        if (steps[i]->parent->kind == ELEMENT_ARRAY)
            append(error, "[%u]", steps[i]->place);
        else
            append(error, "%s%.60s", i == count - 1 ? "" : ".", steps[i]->name);
    }
    append(error, "%s", count > 0 ? ": " : "");
}

static dip_error describe(const Element *where, dip_result code, const char *format,
                          va_list arguments)
{
    dip_error error = {.code = code};
    if (where)
        describe_place(&error, where);
    size_t used = strlen(error.message);
    vsnprintf(error.message + used, sizeof error.message - used, format, arguments);
    return error;
}

void dip_reading_fail(Reading *reading, const Element *where, dip_result code, const char *format,
                      ...)
{
    if (reading->failed)
        return;
    va_list arguments;
    va_start(arguments, format);
    reading->error = describe(where, code, format, arguments);
    va_end(arguments);
    reading->failed = true;
}

void dip_reading_warn(Reading *reading, const Element *where, const char *format, ...)
{
    if (reading->failed || reading->warning_count > MOST_WARNINGS)
        return;
    va_list arguments;
    va_start(arguments, format);
    dip_error warning = describe(where, DIP_OK, format, arguments);
    va_end(arguments);
    dip_log(reading->renderer, DIP_LOG_WARNING, "%s%s", warning.message,
            reading->warning_count++ == MOST_WARNINGS ? " (later warnings are left out)" : "");
}

bool dip_reading_check(Reading *reading, const Element *where, bool succeeded)
{
    const dip_error *error = &reading->renderer->error;
    if (!succeeded) /* The arguments came from the file. */
        dip_reading_fail(reading, where,
                         error->code == DIP_ERROR_ARGUMENT ? DIP_ERROR_FORMAT : error->code, "%s",
                         error->message);
    return succeeded && !reading->failed;
}

bool dip_reading_recover(Reading *reading)
{
    if (!reading->failed || reading->error.code == DIP_ERROR_MEMORY)
        return false;
    reading->failed = false;
    return true;
}

static Failure keep_error(Reading *reading, const dip_error *error)
{
    dip_error copy = *error; /* Running out of memory would replace the original. */
    const char *message =
        dip_arena_text(reading->renderer, &reading->arena, copy.message, strlen(copy.message));
    if (message)
        return (Failure){copy.code, message};
    reading->error = reading->renderer->error;
    reading->failed = true;
    return (Failure){DIP_ERROR_MEMORY, "out of memory"};
}

Failure dip_reading_keep_failure(Reading *reading)
{
    return keep_error(reading, &reading->error);
}

void *dip_reading_allocate(Reading *reading, Arena *arena, size_t count, size_t item_size)
{
    void *memory =
        reading->failed ? NULL : dip_arena_allocate(reading->renderer, arena, count, item_size);
    dip_reading_check(reading, NULL, memory != NULL);
    return memory;
}

const char *dip_reading_keep(Reading *reading, Arena *arena, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = size > 1 ? dip_reading_allocate(reading, arena, size, 1) : NULL;
    return copy ? memcpy(copy, text, size) : "";
}

const char *dip_reading_copy(Reading *reading, const char *start, const char *end)
{
    char *copy = dip_reading_allocate(reading, &reading->arena, (size_t)(end - start) + 1, 1);
    return copy ? memcpy(copy, start, (size_t)(end - start)) : "";
}

Known *dip_reading_file(Reading *reading, const char *path, dip_color key)
{
    uint64_t hash = hash_bytes(0, path, strlen(path));
    for (size_t i = 0; path[0] && i < reading->files.count && !reading->failed; i++) {
        Known *file = &reading->files.items[i];
        if (file->hash == hash && color_equal(file->key, key) && strcmp(file->path, path) == 0)
            return file;
    }
    Known *file = reading->failed ? NULL : ARRAY_PUSH(reading->renderer, reading->files);
    if (file)
        *file = (Known){.hash = hash, .path = path, .key = key};
    dip_reading_check(reading, NULL, file != NULL);
    return file;
}

/* Of all that decides an image's texels. */
static uint64_t hash_source(const Reading *reading, dip_color key, Contents contents)
{
    const uint64_t options[] = {contents.size, pixel_from_color(key), reading->image_metadata,
                                reading->is_premultiplied, reading->greys_are_alpha};
    return hash_bytes(hash_bytes(0, options, sizeof options), contents.bytes, contents.size);
}

/* Gives the file its texture, which an earlier load may have made already. `path` may be NULL. */
static bool share_image(const Reading *reading, Known *file, const char *path, Contents contents)
{
    dip_renderer *renderer = reading->renderer;
    uint64_t hash = hash_source(reading, file->key, contents);
    file->texture = dip_shared_texture_find(renderer->resources, hash, &file->owns_id);
    if (file->texture.id)
        return true;
    file->texture = dip_image_load(renderer, "the embedded image",
                                   &(dip_image_file){.path = path,
                                                     .bytes = contents.bytes,
                                                     .size = contents.size,
                                                     .premultiplied = reading->is_premultiplied},
                                   reading->image_metadata);
    file->owns_id = file->texture.id != 0;
    if (!file->owns_id)
        return false;
    Texture *texture = texture_in_slot(renderer->resources, id_slot(file->texture.id));
    if (file->key.a > 0)
        dip_texture_key_out(texture, pixel_from_color(file->key));
    if (reading->greys_are_alpha)
        dip_texture_grey_to_alpha(texture);
    return dip_shared_texture_add(renderer, hash, texture);
}

static bool decode_image(const Reading *reading, Known *file, const char *path, Contents contents)
{
    dip_renderer *renderer = reading->renderer;
    file->is_premultiplied = reading->is_premultiplied;
    if (!share_image(reading, file, path, contents))
        return false;
    if (!reading->clones_images)
        return true;
    dip_texture shared = file->texture;
    file->texture = dip_shared_texture_clone(
        renderer, texture_in_slot(renderer->resources, id_slot(shared.id)));
    if (file->owns_id)
        dip_texture_destroy(renderer, shared);
    file->owns_id = file->texture.id != 0;
    return file->owns_id;
}

static bool load_image(const Reading *reading, Known *file)
{
    Contents contents;
    if (!dip_file_open(reading->renderer, file->path, DIP_MAX_IMAGE_BYTES, &contents))
        return false;
    bool succeeded = decode_image(reading, file, file->path, contents);
    dip_file_close(reading->renderer, contents);
    return succeeded;
}

static dip_texture finish_image(Reading *reading, const Element *where, Known *file, bool succeeded)
{
    if (!succeeded)
        file->image_failure = keep_error(reading, &reading->renderer->error);
    return dip_reading_check(reading, where, succeeded) ? file->texture : (dip_texture){0};
}

dip_texture dip_reading_image(Reading *reading, const Element *where, const char *path,
                              dip_color key)
{
    Known *file = dip_reading_file(reading, path, key);
    if (file && file->image_failure.code != DIP_OK)
        dip_reading_fail(reading, where, file->image_failure.code, "%s",
                         file->image_failure.message);
    if (!file || file->texture.id || reading->failed)
        return file ? file->texture : (dip_texture){0};
    return finish_image(reading, where, file, load_image(reading, file));
}

dip_texture dip_reading_embedded_image(Reading *reading, const Element *where, const void *bytes,
                                       size_t size, dip_color key)
{
    Known *file = dip_reading_file(reading, "", key);
    return file ? finish_image(reading, where, file,
                               decode_image(reading, file, NULL, (Contents){bytes, size}))
                : (dip_texture){0};
}

dip_texture dip_reading_create_image(Reading *reading, const Element *where, const dip_image *image)
{
    Known *file = dip_reading_file(reading, "", (dip_color){0});
    if (!file)
        return (dip_texture){0};
    file->texture = dip_texture_create(reading->renderer, image);
    file->owns_id = file->texture.id != 0;
    return finish_image(reading, where, file, file->owns_id);
}
