/* The outcome of one workload's run: the peers' scores, set against one another and the targets. */
#ifndef DIP_BENCH_OUTCOME_H
#define DIP_BENCH_OUTCOME_H

#include "peers.h"

enum {
    MAX_RUNNERS = 12,
    MAX_ROWS = 2 * MAX_RUNNERS
};

typedef struct Score {
    const Peer *peer;
    int32_t threads; /* Zero for a peer that has workers, when it draws synchronously. */
    bool has_default_threads;
    double median_ms;
    double allocations, draw_calls; /* Counts for one frame. */
    double bytes;
} Score;

/* One of Diptych's times beside one of a peer's. */
typedef struct Row {
    int32_t threads;  /* Diptych's threads. */
    const char *peer; /* NULL if the workload has no other peer. */
    Role peer_role;
    int32_t peer_threads;
    double diptych_ms, peer_ms;
    double ratio;
    /* The least ratio that passes, or zero. Against other libraries, only the row that sets
     * Diptych's best time against the best of theirs has a target. */
    double target;
} Row;

typedef struct Outcome {
    const Workload *workload;
    bool pictures_match;
    char gl_renderer[GL_RENDERER_BYTES];
    size_t row_count; /* Zero unless the workload was timed. */
    Row rows[MAX_ROWS];
    double measures[MEASURE_COUNT]; /* The worst over Diptych's counts of threads. */
} Outcome;

/* Adds the rows and the measures to an outcome that has the rest. */
void outcome_fill(Outcome *outcome, const Score *scores, size_t count);

static inline bool outcome_has(const Outcome *outcome, Measure measure)
{
    return measure == MEASURE_ALLOCATIONS || outcome->workload->limits[measure] > 0;
}

#endif
