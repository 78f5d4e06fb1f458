/* Glyph runs: the placed glyphs of a text, reference-counted, and cached so that a string which is
 * drawn or measured in every frame is shaped once.
 *
 * A run is in one of three states, and each state has lists that are ordered by age:
 *
 * - In use: a label, a display list or a call in progress holds it. It is never evicted.
 * - Idle: it has no user, but the cache can still find it.
 * - Spare: it is only memory, for the next run of its size. So changing text allocates nothing.
 *
 * Runs are not users of their fonts. A key includes the font's serial number, so a run whose font
 * has gone is never asked for again. */
#ifndef DIP_CORE_TEXT_GLYPH_RUNS_H
#define DIP_CORE_TEXT_GLYPH_RUNS_H

#include "core/text/font.h"

#include <diptych/text.h>

enum {
    TEXT_MEMORY_FRAMES = 120, /* A run that is unused for this long moves on to the next state. */
    RUN_SIZE_CLASSES = 48
};

typedef struct PlacedGlyph {
    dip_point pen;
    const Font *font;
    uint32_t id;
    int32_t order; /* The position of the glyph's cluster in reading order. */
} PlacedGlyph;

typedef struct GlyphRun {
    struct GlyphRun *older, *newer;
    struct GlyphRun *next_in_bucket;
    uint64_t key; /* A hash of the text and its layout params. */
    uint64_t users;
    uint64_t frame; /* The frame in which the run entered its state. */
    int32_t size_class;
    bool is_cached;

    dip_text_metrics metrics; /* Complete except for `bounds`, which depends on the paint. */
    Box ink;                  /* The bounds of the bare glyphs; NO_BOX if there are none. */
    size_t glyph_count;
    PlacedGlyph glyphs[]; /* Line by line, from left to right. Their box tree follows them. */
} GlyphRun;

typedef struct RunList {
    GlyphRun *oldest, *newest;
} RunList;

/* The cache. It is empty when zeroed. */
typedef struct GlyphRuns {
    uint64_t frame;
    RunList in_use, idle, spare[RUN_SIZE_CLASSES];
    size_t idle_bytes, spare_bytes;
    GlyphRun **buckets;
    size_t bucket_count, cached_count; /* `bucket_count` is zero or a power of two. */
} GlyphRuns;

/* Returns a run with one user, no glyphs and `size` bytes after its header, or NULL on failure. */
GlyphRun *dip_glyph_run_create(dip_renderer *renderer, uint64_t key, size_t size, bool is_cached);
/* Returns the cached run with this key and adds a user to it, or returns NULL. */
GlyphRun *dip_glyph_run_find(GlyphRuns *runs, uint64_t key);
void dip_glyph_run_release(dip_renderer *renderer, GlyphRun *run);

/* Counts a frame, evicts old idle runs and frees old spare ones. */
void dip_glyph_runs_age(dip_renderer *renderer);
/* Frees every run, even those in use. */
void dip_glyph_runs_free(const dip_renderer *renderer, GlyphRuns *runs);

#endif
