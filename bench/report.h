/* The results, on standard output. Each row sets one of Diptych's timings against a peer's. */
#ifndef DIP_BENCH_REPORT_H
#define DIP_BENCH_REPORT_H

#include "outcome.h"

/* Prints Markdown tables. */
void report_table(const Outcome *outcomes, size_t count);

/* Prints one JSON object a line. */
void report_json(const Outcome *outcomes, size_t count);

#endif
