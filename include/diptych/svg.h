/** @file
 * SVG: icons and illustrations. A file is read once, into paths, paints and groups. Any number of
 * nodes and canvas calls can then show it, and it is sharp under any camera. */
#ifndef DIPTYCH_SVG_H
#define DIPTYCH_SVG_H

#include "node.h"

#define DIP_MAX_SVGS 65536
#define DIP_MAX_SVG_BYTES 67108864 /**< The largest file, once unpacked: 64 MiB. */
#define DIP_MAX_SVG_VALUES 1048576 /**< The most elements and attributes in it. */
/** The most shapes and groups that a file draws, once all its references are followed. A group with
 * an opacity, a mask, a blend mode or a filter counts as 16, and so do 64 dashes. */
#define DIP_MAX_SVG_PARTS 524288
/** A larger image in a file is shrunk to fit this side. */
#define DIP_MAX_SVG_IMAGE_SIZE 4096

DIP_BEGIN_DECLS

typedef struct dip_svg {
    uint64_t id;
} dip_svg;

/** An SVG or a gzipped SVGZ file, and how to read it. Give `path`, or `bytes` and `size`. */
typedef struct dip_svg_file {
    /** The file to read. With `bytes`, it only names the file and says which folder is its own. */
    const char *path;
    const void *bytes; /**< The file's contents, which are not kept after the call. */
    size_t size;
    /** An outline font for all its text, whatever family that names. Default: the built-in one. */
    dip_font font;
    /** The reader's language, for `systemLanguage` and `switch`. Default "en". */
    const char *language;
    /** Lets the file show images from outside its own folder. It never fetches a URL. */
    bool reads_outside;
    DIP_RESERVED(8);
} dip_svg_file;

/** How a picture meets a box of other proportions. */
typedef enum dip_svg_fit {
    DIP_SVG_CONTAIN = 0, /**< All of it shows, centred. */
    DIP_SVG_COVER = 1,   /**< It fills the box, centred, and is clipped to it. */
    DIP_SVG_STRETCH = 2
} dip_svg_fit;

/** What to show of an SVG, and where. */
typedef struct dip_svg_picture {
    dip_svg svg;
    /** The id of one element or symbol, to show alone. Default: the whole file. */
    const char *id;
    /** A side of zero follows from the other. If both are zero, the picture has its own size. */
    dip_box box;
    dip_svg_fit fit;
    const dip_color *color; /**< What `currentColor` is, unless the file sets it. Default: black. */
    DIP_RESERVED(8);
} dip_svg_picture;

/** Reads a file. What it has that is not drawn is named in one warning.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, FILE, FORMAT, STATE, UNSUPPORTED.
 * @ownership Yours until dip_svg_destroy(). @thread The renderer's. */
DIP_API dip_svg dip_svg_import(dip_renderer *renderer, const dip_svg_file *file);

/** Short for dip_svg_import() with only a path.
 * @fails ARGUMENT, MEMORY, LIMIT, FILE, FORMAT, STATE, UNSUPPORTED.
 * @ownership Yours until dip_svg_destroy(). @thread The renderer's. */
DIP_API dip_svg dip_svg_load(dip_renderer *renderer, const char *path);

/** Gives up the id. Whatever shows the SVG goes on showing it.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Ends the id. @thread The renderer's. */
DIP_API dip_result dip_svg_destroy(dip_renderer *renderer, dip_svg svg);

/** Gives the bounds of an element with its strokes, in the file's pixels. For a symbol they are its
 * own size, and with a NULL id the file's. They are what a picture fits to its box.
 * @fails ARGUMENT, STALE_ID. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_svg_get_bounds(dip_renderer *renderer, dip_svg svg, const char *id,
                                      dip_box *bounds);

/** Creates a node that shows a picture. Its opacity fades that as a whole. `node` may be NULL.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Yours until dip_node_destroy().
 * @thread The renderer's. */
DIP_API dip_node dip_svg_node_create(dip_renderer *renderer, const dip_node_desc *node,
                                     const dip_svg_picture *picture);

/** Replaces the picture of such a node.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_svg_node_set(dip_renderer *renderer, dip_node node,
                                    const dip_svg_picture *picture);

/** Draws a picture on the canvas.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_svg(dip_renderer *renderer, const dip_svg_picture *picture);

/** Draws a picture into a new texture, at once and on the CPU, a texel to a unit. The texture
 * reaches from (0, 0) to the far corner of the picture's box, rounded up.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Yours until dip_texture_destroy().
 * @thread The renderer's. */
DIP_API dip_texture dip_svg_to_texture(dip_renderer *renderer, const dip_svg_picture *picture);

DIP_END_DECLS
#endif
