/* One workload's contest: every picture is checked, and then the contestants are timed in turns. */
#ifndef DIP_BENCH_CONTEST_H
#define DIP_BENCH_CONTEST_H

#include "options.h"
#include "outcome.h"

/* It tells its progress on standard error. */
Outcome contest_run(const Workload *workload, const Options *options);

#endif
