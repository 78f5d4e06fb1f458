/* One workload's contest: every picture is checked, and then the contestants are timed in turns. */
#ifndef DIP_BENCH_CONTEST_H
#define DIP_BENCH_CONTEST_H

#include "options.h"

enum {
    MAX_TIMINGS = 16
};

typedef struct Timing {
    const char *peer; /* NULL for Diptych, which has a timing for each count of threads. */
    int32_t threads;  /* Diptych's. */
    double median_ms;
} Timing;

typedef struct Outcome {
    const Workload *workload;
    bool pictures_match;
    size_t timing_count; /* Zero unless they do. */
    Timing timings[MAX_TIMINGS];
} Outcome;

/* It tells its progress on standard error. */
Outcome contest_run(const Workload *workload, const Options *options);

#endif
