/* A GL loader that watches what the library asks of the driver, and can play a poorer driver. */
#ifndef DIP_TESTS_GPU_SPY_H
#define DIP_TESTS_GPU_SPY_H

#include "core/base/ledger.h"

#include <glad/gl.h>

typedef struct Spy {
    /* These count what the library has asked for. */
    int32_t draws, reads, compilations;
    int64_t texels_uploaded, taps_uploaded;
    int32_t waits; /* Queries, reads and glFinish(). Browsers wait for all but the framebuffer
                      binding, which is not counted. */
    int32_t live_objects; /* GL objects of every kind that the library makes. */

    /* These are faults. Zero leaves the driver as it is. */
    const char *version;
    GLint max_texture_side;
    int64_t memory_in_pixels; /* Larger textures and renderbuffers are out of memory. */
    int64_t memory_in_bytes;  /* Larger buffers are out of memory. */
    /* The ledger is asked before each call that may take memory. Draws and updates may, from an
     * allocation to the next presentation, since a driver can put the allocation off. */
    Ledger *ledger;
    bool incomplete_framebuffers;
    bool broken_compiler;
    bool context_lost; /* The driver reports the loss as often as asked, and answers no query. */
} Spy;

/* There is only one spy, since GL's functions take no pointer of the caller's. */
Spy *spy(void);

/* A dip_gl_loader for the current context. */
void *spy_load(const char *name);

#endif
