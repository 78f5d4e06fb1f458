/* The command line. */
#ifndef DIP_BENCH_OPTIONS_H
#define DIP_BENCH_OPTIONS_H

#include "workloads.h"

#include <diptych/config.h>

enum {
    QUICK_SPRITES = 2000
};

typedef struct Options {
    bool chosen[MAX_WORKLOADS]; /* By index in workloads[]. */
    bool json;
    bool check_only;
    bool quick; /* Only with `check_only`, so that no time is reported for a lighter scene. */
    int32_t rounds;
    bool has_rounds; /* They were asked for, so a slow workload plays them all. */
    dip_config config;
} Options;

/* It exits after --help, with status 0, and on wrong usage, with status 2. */
Options options_parse(int argc, char **argv);

#endif
