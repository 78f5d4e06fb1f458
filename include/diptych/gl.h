/** @file
 * Painting into a GL context that the caller owns: OpenGL 3.3 core or OpenGL ES 3.0, or later.
 * This header includes no GL header.
 */
#ifndef DIPTYCH_GL_H
#define DIPTYCH_GL_H

#include "base.h"

DIP_BEGIN_DECLS

/** Finds a GL function, as SDL_GL_GetProcAddress() does. */
typedef void *(*dip_gl_loader)(const char *name);

typedef struct dip_gl_destination {
    /** Finds the context's functions. NULL says that the context is lost: paints draw nothing until
     * there is a context again. */
    dip_gl_loader load;
    /** Any number that tells your contexts apart. When it changes, the old context is taken to be
     * gone with its objects, and everything is made again in the new one. */
    uint64_t context;
    uint32_t framebuffer; /**< The framebuffer to paint. Default: the window's own. */
    dip_size size;        /**< The framebuffer's size, in pixels. */
    /** The window's size in points, for mapping pointers. Default: `size`. */
    dip_size window_size;
    /** Makes the next paint present again, as after the window was uncovered. */
    bool exposed;
    DIP_RESERVED(4);
} dip_gl_destination;

/** Paints into the caller's GL context, on the gpu backend. Call it again when the size or the
 * context changes, or on every frame: it costs nothing. Swapping buffers is up to the caller. On
 * demand, swap only if dip_paint_info::presented.
 *
 * The context must be current whenever the renderer paints, reads pixels, changes host or is
 * destroyed. A paint sets all the GL state that it needs and does not restore the caller's. It
 * leaves `framebuffer` bound with a full viewport, no program, vertex array or buffer bound,
 * texture unit 0 active, and blending and the scissor and depth tests off.
 *
 * A change to another host frees the backbuffer first, while this context is still current. If that
 * host then fails to start, make this context current again; there are no pixels to read until the
 * next paint.
 * @fails ARGUMENT, MEMORY, LIMIT, STATE, UNSUPPORTED, BACKEND.
 * @ownership Keeps `load`, and uses the context, until the next host or context.
 * @thread The renderer's, with the context current. */
DIP_API dip_result dip_gl_use_context(dip_renderer *renderer,
                                      const dip_gl_destination *destination);

DIP_END_DECLS
#endif
