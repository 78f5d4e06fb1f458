/* Files in memory, behind a renderer's file reader. */
#ifndef DIP_TESTS_CORE_ASSETS_ARCHIVE_H
#define DIP_TESTS_CORE_ASSETS_ARCHIVE_H

#include "core/base/ledger.h"
#include "support/mosaic.h"

typedef struct Archive {
    dip_renderer *renderer;
    Ledger ledger;
    struct {
        const char *path;
        char *bytes;
        size_t size;
    } files[16];
    size_t file_count;
    int open_files;
    char warnings[2048];
    char animations[256];
} Archive;

/* Returns a bitmap renderer with a transparent clear colour. The archive must stay where it is. It
 * has "rgbw.png", which is those four colours in a row. */
dip_renderer *archive_open(Archive *archive, int32_t width, int32_t height);
/* Fails if a file was never released, or memory was not. */
void archive_close(Archive *archive);

/* Each replaces a file of the same path. In a text, ' stands for ". */
void archive_put(Archive *archive, const char *path, const void *bytes, size_t size);
void archive_put_text(Archive *archive, const char *path, const char *text);
/* Puts an image file made from a mosaic. The test needs a scratch folder. */
void archive_put_image(Archive *archive, const char *path, const char *mosaic);

/* Puts a map at "map" and loads it, which must succeed. */
const dip_map_info *archive_load_map(Archive *archive, const char *text, const dip_map_desc *desc);

/* The names and frames of an atlas's animations, as in "sit 0,1; hop 2". */
const char *archive_animations(Archive *archive, dip_atlas atlas);

/* A map of one-unit cells, whose tiles 1 to 4 are "rgbw.png". */
#define TILESET_XML                                                                                \
    "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='rgbw.png'/></tileset>"
#define MAP_XML(attributes, content)                                                               \
    "<map width='4' height='1' tilewidth='1' tileheight='1' " attributes ">" TILESET_XML content   \
    "</map>"
#define MAP_JSON(layers)                                                                           \
    "{'width': 4, 'height': 1, 'tilewidth': 1, 'tileheight': 1, 'tilesets': ["                     \
    "{'firstgid': 1, 'tilewidth': 1, 'tileheight': 1, 'image': 'rgbw.png'}], 'layers': [" layers   \
    "]}"
#define CSV_LAYER(attributes, cells)                                                               \
    "<layer " attributes "><data encoding='csv'>" cells "</data></layer>"

#endif
