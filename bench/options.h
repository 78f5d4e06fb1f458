/* The command line. */
#ifndef DIP_BENCH_OPTIONS_H
#define DIP_BENCH_OPTIONS_H

#include "workloads.h"

#include <diptych/config.h>

typedef struct Options {
    bool chosen[MAX_WORKLOADS]; /* By index in workloads[]. */
    bool json;
    bool check_only;
    int32_t rounds;
    dip_config config;
} Options;

/* It exits after --help, with status 0, and on wrong usage, with status 2. */
Options options_parse(int argc, char **argv);

#endif
