/* One input as several files, and the checks that go round the loading of the first.
 *
 * A line "--- NAME" starts another file. Any path that ends in ".png" and is not among them is a
 * picture of 32x32 texels. */
#ifndef DIP_TESTS_FUZZ_BUNDLE_H
#define DIP_TESTS_FUZZ_BUNDLE_H

#include "fuzz/fuzz.h"

typedef struct Loader {
    /* Returns an id's number, or zero. */
    uint64_t (*load)(dip_renderer *renderer, const char *path);
    /* Reads all that was loaded, puts it on `layer`, and calls bundle_paint(). */
    void (*show)(dip_renderer *renderer, uint64_t id, dip_layer layer);
    dip_result (*destroy)(dip_renderer *renderer, uint64_t id);
} Loader;

/* Fails if a refusal is not explained or leaves anything behind, or if memory or a file leaks. */
void bundle_try(const uint8_t *data, size_t size, Loader loader);

/* Paints as time passes and the camera moves about a point, and compares with a full redraw. */
void bundle_paint(dip_renderer *renderer, dip_point center);

/* Fails unless the call succeeded, or ran out of the memory that a bundle is given. */
void assert_done(const dip_renderer *renderer, bool succeeded);

/* Reads a whole string, so that the sanitizers see it. */
void touch_text(const char *text);

#endif
