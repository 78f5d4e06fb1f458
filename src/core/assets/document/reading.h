/* A reading is the loading of one map, atlas, font or SVG, with all the files that it names.
 *
 * Its first failure sticks, and what follows a failure does no harm. So a reader can take a run of
 * values and ask once whether all went well. */
#ifndef DIP_CORE_ASSETS_DOCUMENT_READING_H
#define DIP_CORE_ASSETS_DOCUMENT_READING_H

#include "core/assets/image/image.h"
#include "core/base/arena.h"
#include "core/base/error.h"

#include <diptych/texture.h>

/* The most values in an atlas or a BMFont. Parsing more would take over a second. */
#define DIP_MAX_SHEET_VALUES 2097152

typedef struct Element Element;

/* A failure that is kept for later. Zeroed, it means no failure. */
typedef struct Failure {
    dip_result code;
    const char *message;
} Failure;

/* A file that has been read. */
typedef struct Known {
    uint64_t hash; /* The hash of the path. */
    const char *path;
    const Element *root;
    size_t size; /* A document's size in bytes. */
    dip_texture texture;
    bool owns_id; /* False if another file with the same bytes owns the texture's id. */
    bool is_premultiplied;
    dip_color key;
    /* Why the file could not be read as a document, or as an image, so that it is tried only
     * once. */
    Failure document_failure, image_failure;
} Known;

typedef struct Reading {
    dip_renderer *renderer;
    Arena arena; /* The arena is freed when the reading ends. */
    ARRAY(Known) files;
    size_t value_count, most_values;
    int32_t warning_count;
    /* Metadata is ignored by default: Tiled shows an image as it is stored, and a font's page may
     * be a mask. */
    ImageMetadata image_metadata;
    bool is_premultiplied; /* The images that are read from now on are premultiplied. */
    bool greys_are_alpha;  /* An image of only opaque greys is a mask, as a font's page may be. */
    bool clones_images;    /* The program may get the textures' ids: see shared_textures.h. */
    /* XML is read as markup: character data beside tags is kept, and so are small entities. */
    bool is_markup;
    bool failed;
    dip_error error;
    /* The renderer's last error, which a load that succeeds leaves alone. */
    dip_error error_before;
} Reading;

/* Returns false if the caller may not load anything now. Otherwise dip_reading_end() must
 * follow. */
bool dip_reading_begin(Reading *reading, dip_renderer *renderer, const char *caller,
                       const char *path, size_t most_values);
/* Gives up the ids of the reading's textures, and reports its failure. Returns true if it had
 * none. */
bool dip_reading_end(Reading *reading);

/* These name the file and the place of `where` in their message, unless that is NULL. */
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
/* Returns a copy of `error` that lasts as long as the reading. */
Failure dip_reading_keep_failure(Reading *reading);

/* Returns zeroed memory from `arena`, or NULL once the reading has failed. */
void *dip_reading_allocate(Reading *reading, Arena *arena, size_t count, size_t item_size);
/* Returns a copy of a text from `arena`, or "" once the reading has failed. */
const char *dip_reading_keep(Reading *reading, Arena *arena, const char *text);
/* Copies the characters from `start` up to `end` into the reading's arena; "" on failure. */
const char *dip_reading_copy(Reading *reading, const char *start, const char *end);

/* Returns a file's record, adding it if it is new; NULL on failure. It lasts until the next
 * call. */
Known *dip_reading_file(Reading *reading, const char *path, dip_color key);

/* Loads an image, which is read only once. Other loads of the same bytes share its texture. `key`
 * is an opaque colour to make transparent, or zero. */
dip_texture dip_reading_image(Reading *reading, const Element *where, const char *path,
                              dip_color key);
/* Loads the image that the value `name` of an atlas or a font names; `name` is NULL if `owner`
 * names none. If the image is missing, one that was moved or renamed with the file is taken, with a
 * warning. An image that has only the file's own stem is taken if `is_first_page`. */
dip_texture dip_reading_page(Reading *reading, const Element *owner, const Element *name,
                             bool is_first_page);
/* Makes a texture from the bytes of an image file. */
dip_texture dip_reading_embedded_image(Reading *reading, const Element *where, const void *bytes,
                                       size_t size, dip_color key);
/* Makes a texture from pixels, as dip_texture_create() takes them. */
dip_texture dip_reading_create_image(Reading *reading, const Element *where,
                                     const dip_image *image);

#endif
