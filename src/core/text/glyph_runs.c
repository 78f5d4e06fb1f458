/* Allocates glyph runs, and chooses which ones the cache evicts. */
#include "core/text/typesetter.h"

enum {
    /* Past this many bytes of idle runs, those that the last frame did not use are evicted. */
    IDLE_BUDGET = 8 << 20,
    /* Past this many bytes, a new run takes the place of recent ones. This bounds a program that
     * measures text for ever and never paints. */
    IDLE_LIMIT = 32 << 20,
    SPARE_BUDGET = 8 << 20,
    SMALLEST_RUN = 256,
    FEWEST_BUCKETS = 256
};

/* There are two size classes for each doubling of size. */
static uint64_t class_bytes(int32_t size_class)
{
    return (uint64_t)(SMALLEST_RUN + size_class % 2 * SMALLEST_RUN / 2) << size_class / 2;
}

static size_t run_bytes(const GlyphRun *run)
{
    return (size_t)class_bytes(run->size_class);
}

static void list_append(const GlyphRuns *runs, RunList *list, GlyphRun *run)
{
    run->frame = runs->frame;
    run->older = list->newest;
    run->newer = NULL;
    *(list->newest ? &list->newest->newer : &list->oldest) = run;
    list->newest = run;
}

static void list_remove(RunList *list, const GlyphRun *run)
{
    *(run == list->oldest ? &list->oldest : &run->older->newer) = run->newer;
    *(run == list->newest ? &list->newest : &run->newer->older) = run->older;
}

static bool has_older_than(const GlyphRuns *runs, const RunList *list, uint64_t frames)
{
    return list->oldest && runs->frame - list->oldest->frame > frames;
}

static GlyphRun **bucket_of(const GlyphRuns *runs, uint64_t key)
{
    return &runs->buckets[(size_t)(key >> 32) & (runs->bucket_count - 1)];
}

static void add_to_bucket(const GlyphRuns *runs, GlyphRun *run)
{
    GlyphRun **bucket = bucket_of(runs, run->key);
    run->next_in_bucket = *bucket;
    *bucket = run;
}

static void rehash_bucket(const GlyphRuns *runs, GlyphRun *run)
{
    while (run) {
        GlyphRun *next = run->next_in_bucket;
        add_to_bucket(runs, run);
        run = next;
    }
}

static bool grow_buckets(dip_renderer *renderer, GlyphRuns *runs)
{
    GlyphRun **old = runs->buckets;
    size_t old_count = runs->bucket_count;
    size_t count = old_count > 0 ? 2 * old_count : FEWEST_BUCKETS;
    GlyphRun **buckets = dip_allocate(renderer, count, sizeof(GlyphRun *));
    if (!buckets)
        return false;
    runs->buckets = buckets;
    runs->bucket_count = count;
    for (size_t i = 0; i < old_count; i++)
        rehash_bucket(runs, old[i]);
    dip_free(renderer, old);
    return true;
}

/* It works in place, so that it cannot fail. */
static void halve_buckets(const dip_renderer *renderer, GlyphRuns *runs)
{
    size_t count = runs->bucket_count /= 2;
    for (size_t i = count; i < 2 * count; i++)
        rehash_bucket(runs, runs->buckets[i]);
    GlyphRun **smaller = dip_reallocate(renderer, runs->buckets, count * sizeof(GlyphRun *));
    runs->buckets = smaller ? smaller : runs->buckets;
}

/* The run must not be on any list. */
static void make_spare(const dip_renderer *renderer, GlyphRuns *runs, GlyphRun *run)
{
    if (runs->spare_bytes >= SPARE_BUDGET) {
        dip_free(renderer, run);
        return;
    }
    runs->spare_bytes += run_bytes(run);
    list_append(runs, &runs->spare[run->size_class], run);
}

static GlyphRun *take_spare(GlyphRuns *runs, GlyphRun *run)
{
    list_remove(&runs->spare[run->size_class], run);
    runs->spare_bytes -= run_bytes(run);
    return run;
}

static void evict(const dip_renderer *renderer, GlyphRuns *runs, GlyphRun *run)
{
    GlyphRun **link = bucket_of(runs, run->key);
    while (*link != run)
        link = &(*link)->next_in_bucket;
    *link = run->next_in_bucket;
    runs->cached_count--;
    list_remove(&runs->idle, run);
    runs->idle_bytes -= run_bytes(run);
    make_spare(renderer, runs, run);
}

/* When recent runs must go, the newest go first. Frames repeat their texts in order, so evicting
 * the oldest would always evict the one that is needed next. */
static void make_room(const dip_renderer *renderer, GlyphRuns *runs, size_t bytes)
{
    while (runs->idle_bytes > IDLE_BUDGET && has_older_than(runs, &runs->idle, 1))
        evict(renderer, runs, runs->idle.oldest);
    size_t before = runs->idle_bytes;
    while (runs->idle_bytes > IDLE_LIMIT && before - runs->idle_bytes < bytes)
        evict(renderer, runs, runs->idle.newest);
}

GlyphRun *dip_glyph_run_create(dip_renderer *renderer, uint64_t key, size_t size, bool is_cached)
{
    GlyphRuns *runs = &renderer->fonts->runs;
    int32_t size_class = 0;
    while (class_bytes(size_class) < sizeof(GlyphRun) + size) {
        if (++size_class == RUN_SIZE_CLASSES) {
            dip_fail(renderer, DIP_ERROR_LIMIT,
                     "the font makes more than 3 GiB of glyphs of a text");
            return NULL;
        }
    }
    size_t bytes = (size_t)class_bytes(size_class);
    if (is_cached) {
        make_room(renderer, runs, bytes);
        if (runs->cached_count == runs->bucket_count && !grow_buckets(renderer, runs))
            return NULL;
    }
    GlyphRun *spare = runs->spare[size_class].newest;
    GlyphRun *run = spare ? take_spare(runs, spare) : dip_allocate(renderer, 1, bytes);
    if (!run)
        return NULL;
    *run = (GlyphRun){.key = key, .users = 1, .size_class = size_class, .is_cached = is_cached};
    list_append(runs, &runs->in_use, run);
    if (is_cached) {
        add_to_bucket(runs, run);
        runs->cached_count++;
    }
    return run;
}

GlyphRun *dip_glyph_run_find(GlyphRuns *runs, uint64_t key)
{
    GlyphRun *run = runs->cached_count > 0 ? *bucket_of(runs, key) : NULL;
    while (run && run->key != key)
        run = run->next_in_bucket;
    if (run && run->users++ == 0) {
        list_remove(&runs->idle, run);
        runs->idle_bytes -= run_bytes(run);
        list_append(runs, &runs->in_use, run);
    }
    return run;
}

void dip_glyph_run_release(dip_renderer *renderer, GlyphRun *run)
{
    GlyphRuns *runs = &renderer->fonts->runs;
    if (--run->users > 0)
        return;
    list_remove(&runs->in_use, run);
    if (run->is_cached) {
        runs->idle_bytes += run_bytes(run);
        list_append(runs, &runs->idle, run);
    } else {
        make_spare(renderer, runs, run);
    }
}

void dip_glyph_runs_age(dip_renderer *renderer)
{
    GlyphRuns *runs = &renderer->fonts->runs;
    runs->frame++;
    for (int32_t i = 0; i < RUN_SIZE_CLASSES && runs->spare_bytes > 0; i++) {
        while (has_older_than(runs, &runs->spare[i], TEXT_MEMORY_FRAMES))
            dip_free(renderer, take_spare(runs, runs->spare[i].oldest));
    }
    while (has_older_than(runs, &runs->idle, TEXT_MEMORY_FRAMES))
        evict(renderer, runs, runs->idle.oldest);
    if (runs->bucket_count > FEWEST_BUCKETS && runs->cached_count < runs->bucket_count / 8)
        halve_buckets(renderer, runs);
}

static void free_list(const dip_renderer *renderer, RunList list)
{
    for (GlyphRun *run = list.oldest, *next = NULL; run; run = next) {
        next = run->newer;
        dip_free(renderer, run);
    }
}

void dip_glyph_runs_free(const dip_renderer *renderer, GlyphRuns *runs)
{
    free_list(renderer, runs->in_use);
    free_list(renderer, runs->idle);
    for (int32_t i = 0; i < RUN_SIZE_CLASSES; i++)
        free_list(renderer, runs->spare[i]);
    dip_free(renderer, runs->buckets);
}
