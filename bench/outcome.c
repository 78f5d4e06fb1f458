/* Turns scores into ratios and measures. */
#include "outcome.h"

#include "support.h"

#include <math.h>
#include <string.h>

static bool is_software(const char *gl_renderer)
{
    static const char *const rasterisers[] = {"llvmpipe", "softpipe", "SwiftShader", "Software"};
    for (size_t i = 0; i < COUNT_OF(rasterisers); i++) {
        if (strstr(gl_renderer, rasterisers[i]))
            return true;
    }
    return false;
}

static double target_of(const Outcome *outcome)
{
    Target target = outcome->workload->target;
    return is_software(outcome->gl_renderer) ? target.on_software_gl : target.usual;
}

/* Diptych is set against itself only with the same threads. */
static bool are_rivals(const Score *diptych, const Score *other)
{
    Role role = other->peer->role;
    return role == ROLE_PEER ||
           (role != ROLE_DIPTYCH && other->has_default_threads == diptych->has_default_threads);
}

static void add_row(Outcome *outcome, const Score *diptych, const Score *peer)
{
    Row row = {.threads = diptych->threads, .diptych_ms = diptych->median_ms};
    if (peer) {
        row.peer = peer->peer->name;
        row.peer_role = peer->peer->role;
        row.peer_threads = peer->threads;
        row.peer_ms = peer->median_ms;
        /* Where the cost of a sprite is compared, the smaller case is scaled to as many sprites. */
        if (outcome_has(outcome, MEASURE_SPRITE_NS))
            row.peer_ms *= outcome->workload->growth;
        row.ratio = row.peer_ms / row.diptych_ms;
        if (row.peer_role == ROLE_GPU) /* The bitmap backend is to be ahead of a software driver. */
            row.target = is_software(outcome->gl_renderer) ? 1 : 0;
        else if (row.peer_role != ROLE_PEER)
            row.target = target_of(outcome);
    }
    outcome->rows[outcome->row_count++] = row;
}

static void note(Outcome *outcome, Measure measure, double value)
{
    if (outcome_has(outcome, measure))
        outcome->measures[measure] = fmax(outcome->measures[measure], value);
}

static double tile_count(const Workload *workload)
{
    return (double)workload->map_layers * workload->map_side * workload->map_side;
}

/* Taking the smaller case's memory away leaves out what does not grow, such as the backbuffer. */
static void note_growth(Outcome *outcome, const Score *diptych, const Score *peer)
{
    const Workload *larger = outcome->workload;
    Workload smaller = workload_smaller(larger);
    double bytes = diptych->bytes - peer->bytes;
    if (larger->map_layers > 0)
        note(outcome, MEASURE_TILE_BYTES, bytes / (tile_count(larger) - tile_count(&smaller)));
    if (larger->sprite_count == 0)
        return;
    double sprites = (double)larger->sprite_count;
    double fewer_sprites = (double)smaller.sprite_count;
    note(outcome, MEASURE_SPRITE_BYTES, bytes / (sprites - fewer_sprites));
    note(outcome, MEASURE_SPRITE_NS, diptych->median_ms * 1e6 / sprites);
    note(outcome, MEASURE_SMALLER_SPRITE_NS, peer->median_ms * 1e6 / fewer_sprites);
}

/* Returns the row that sets Diptych's best time against the best of its peers'. */
static Row *best_row(Outcome *outcome)
{
    Row *best = outcome->rows;
    for (Row *row = best + 1; row < outcome->rows + outcome->row_count; row++) {
        if (row->diptych_ms < best->diptych_ms ||
            (row->diptych_ms == best->diptych_ms && row->peer_ms < best->peer_ms))
            best = row;
    }
    return best;
}

void outcome_fill(Outcome *outcome, const Score *scores, size_t count)
{
    for (const Score *diptych = scores; diptych < scores + count; diptych++) {
        if (diptych->peer->role != ROLE_DIPTYCH)
            continue;
        note(outcome, MEASURE_ALLOCATIONS, diptych->allocations);
        note(outcome, MEASURE_DRAW_CALLS, diptych->draw_calls);
        size_t rows_before = outcome->row_count;
        for (const Score *peer = scores; peer < scores + count; peer++) {
            if (!are_rivals(diptych, peer))
                continue;
            add_row(outcome, diptych, peer);
            if (peer->peer->role == ROLE_SMALLER)
                note_growth(outcome, diptych, peer);
        }
        if (outcome->row_count == rows_before)
            add_row(outcome, diptych, NULL);
    }
    Row *best = best_row(outcome);
    if (best->peer_role != ROLE_GPU)
        best->target = target_of(outcome);
}
