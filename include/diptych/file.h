/** @file
 * Where textures, atlases, maps and fonts are read from.
 */
#ifndef DIPTYCH_FILE_H
#define DIPTYCH_FILE_H

#include "base.h"

/** The largest map, tileset, template or atlas file: 256 MiB. */
#define DIP_MAX_DOCUMENT_BYTES 268435456
/** The most values, elements and attributes in the files of one load. A CSV or base64 layer counts
 * as one. */
#define DIP_MAX_DOCUMENT_VALUES 33554432
/** How deeply elements, arrays and objects may nest. */
#define DIP_MAX_NESTING 200

DIP_BEGIN_DECLS

/** Callbacks that supply files in place of the file system. They must not call the renderer. */
typedef struct dip_file_reader {
    /** Returns a whole file and sets its size, or returns NULL if it cannot. A path that one file
     * gives for another arrives joined to the first's folder, with forward slashes, and with `.`
     * and `..` worked out as far as they can be. */
    const void *(*read)(const char *path, size_t *size, void *user);
    /** Optional. Called once for each file that was read, before the load returns. */
    void (*release)(const void *bytes, void *user);
    void *user;
    DIP_RESERVED(4);
} dip_file_reader;

/** Makes every `_load` function read through the caller, as from an archive. NULL brings back the
 * file system.
 * @fails ARGUMENT. @ownership Keeps the callbacks and `user` until the next call.
 * @thread The renderer's. */
DIP_API dip_result dip_set_file_reader(dip_renderer *renderer, const dip_file_reader *reader);

DIP_END_DECLS
#endif
