/* A reading: the loading of one map, atlas or font, with all the files that it names.
 *
 * Its first failure sticks, and what follows a failure does no harm. So a reader can take a run of
 * values and ask once whether all went well. */
#ifndef DIP_CORE_ASSETS_DOCUMENT_READING_H
#define DIP_CORE_ASSETS_DOCUMENT_READING_H

#include "core/assets/image/image.h"
#include "core/base/arena.h"
#include "core/base/error.h"

#include <diptych/texture.h>

/* The values in an atlas or a BMFont. Parsing more would take over a second. */
#define DIP_MAX_SHEET_VALUES 2097152

typedef struct Element Element;

/* A failure that is kept for later. All zero, it is none. */
typedef struct Failure {
    dip_result code;
    const char *message;
} Failure;

/* A file that has been read. */
typedef struct Known {
    uint64_t hash; /* Of the path. */
    const char *path;
    const Element *root;
    size_t size; /* Of a document, in bytes. */
    dip_texture texture;
    dip_color key;
    /* Why it could not be read as each, so that it is tried only once. */
    Failure document_failure, image_failure;
} Known;

typedef struct Reading {
    dip_renderer *renderer;
    Arena arena; /* It ends with the reading. */
    ARRAY(Known) files;
    size_t value_count, most_values;
    int32_t warning_count;
    /* Ignored by default: Tiled shows an image as it is stored, and a font's page may be a mask. */
    ImageMetadata image_metadata;
    bool is_premultiplied; /* Of the images that are read from now on. */
    bool failed;
    dip_error error;
    /* The renderer's last error, which a load that succeeds leaves alone. */
    dip_error error_before;
} Reading;

/* False if the caller may not load anything now. Otherwise dip_reading_end() must follow. */
bool dip_reading_begin(Reading *reading, dip_renderer *renderer, const char *caller,
                       const char *path, size_t most_values);
/* Gives up the ids of its textures, and reports its failure. Returns whether it had none. */
bool dip_reading_end(Reading *reading);

/* Each names the file and the place of `where`, unless that is NULL. */
PRINTF_LIKE(4)
void dip_reading_fail(Reading *reading, const Element *where, dip_result code, const char *format,
                      ...);
PRINTF_LIKE(3)
void dip_reading_warn(Reading *reading, const Element *where, const char *format, ...);

/* Unless a call of the renderer `succeeded`, fails with its error. Returns whether all is well. */
bool dip_reading_check(Reading *reading, const Element *where, bool succeeded);

/* Goes on after a failure, unless there was none or memory ran out. Returns whether it did. The
 * failure stays in `error` until the next one. */
bool dip_reading_recover(Reading *reading);
/* A copy of `error` that lasts as long as the reading. */
Failure dip_reading_keep_failure(Reading *reading);

/* From `arena`, zeroed. NULL once the reading has failed. */
void *dip_reading_allocate(Reading *reading, Arena *arena, size_t count, size_t item_size);
/* The same for a copy of a text, but "" instead of NULL. */
const char *dip_reading_keep(Reading *reading, Arena *arena, const char *text);
/* The same for the characters from `start` up to `end`, from the reading's own arena. */
const char *dip_reading_copy(Reading *reading, const char *start, const char *end);

/* The record of a file, added if it is new; NULL on failure. It lasts until the next call. */
Known *dip_reading_file(Reading *reading, const char *path, dip_color key);

/* An image, which is read only once. `key` is an opaque colour to make transparent, or zero. */
dip_texture dip_reading_image(Reading *reading, const Element *where, const char *path,
                              dip_color key);
/* The image that the value `name` of an atlas or a font names; `name` is NULL if `owner` names
 * none. If it is missing, one that was moved or renamed with the file is taken, with a warning. An
 * image that has only the file's own stem is taken if `is_first_page`. */
dip_texture dip_reading_page(Reading *reading, const Element *owner, const Element *name,
                             bool is_first_page);
/* An image from the bytes of a file. */
dip_texture dip_reading_embedded_image(Reading *reading, const Element *where, const void *bytes,
                                       size_t size, dip_color key);
/* An image from pixels, as dip_texture_create() takes them. */
dip_texture dip_reading_create_image(Reading *reading, const Element *where,
                                     const dip_image *image);

#endif
