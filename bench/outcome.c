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

static double target_of(const Outcome *outcome, const Score *diptych, const Score *peer)
{
    Target target = outcome->workload->target;
    if (target.peer && strcmp(target.peer, peer->peer->name) != 0)
        return 0;
    bool constrained = outcome->workload->on_gpu ? is_software(outcome->gl_renderer)
                                                 : !diptych->has_default_threads;
    return constrained ? target.constrained : target.usual;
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
        row.peer_ms = peer->median_ms;
        /* Where the cost of a sprite is compared, the smaller case is scaled to as many sprites. */
        if (outcome_has(outcome, MEASURE_SPRITE_NS))
            row.peer_ms *= outcome->workload->growth;
        row.ratio = row.peer_ms / row.diptych_ms;
        row.target = target_of(outcome, diptych, peer);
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
}
