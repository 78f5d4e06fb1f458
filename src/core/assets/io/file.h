/* Reads and writes whole files. A failure is reported with the path and the cause, and a write that
 * fails leaves the old file as it was. */
#ifndef DIP_CORE_ASSETS_IO_FILE_H
#define DIP_CORE_ASSETS_IO_FILE_H

#include "core/assets/io/disk.h"

#include <diptych/base.h>

/* Returns the contents of a regular file of at most `limit` bytes, followed by a NUL that `size`
 * does not count; NULL on failure. Release it with dip_free(). */
void *dip_file_read(dip_renderer *renderer, const char *path, size_t limit, size_t *size);

typedef struct Contents {
    const void *bytes;
    size_t size;
} Contents;

/* Reads a file through the renderer's file reader, if it has one. No NUL follows the bytes. */
bool dip_file_open(dip_renderer *renderer, const char *path, size_t limit, Contents *contents);
void dip_file_close(const dip_renderer *renderer, Contents contents);

/* Joins a path to the folder of the file that gives it. `joined` needs room for both paths and two
 * more bytes. */
void dip_path_join(const char *file, const char *given, char *joined);

/* If it fails, a file already at `path` is untouched. */
dip_result dip_file_write(dip_renderer *renderer, const char *path, const void *bytes, size_t size);

/* Writes a file that the user has not named, so it replaces nothing and follows no link. The name
 * is the first free one of STEM.EXTENSION, STEM-2.EXTENSION and so on, and is left in `path`. */
dip_result dip_file_write_new(dip_renderer *renderer, const char *stem, const char *extension,
                              Contents contents, char path[PATH_CAPACITY]);

#endif
