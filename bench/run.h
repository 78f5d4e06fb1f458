/* Runs one workload: every peer's picture is checked, and then the peers are timed in turns. */
#ifndef DIP_BENCH_RUN_H
#define DIP_BENCH_RUN_H

#include "options.h"
#include "outcome.h"

/* Progress is reported on standard error. */
Outcome run_workload(const Workload *workload, const Options *options);

#endif
