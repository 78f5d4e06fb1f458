/* The benchmark's command line. */
#ifndef DIP_BENCH_OPTIONS_H
#define DIP_BENCH_OPTIONS_H

#include "workloads.h"

#include <diptych/config.h>

enum {
    QUICK_SPRITES = 2000
};

typedef struct Options {
    bool chosen[MAX_WORKLOADS]; /* Indexed as workloads[] is. */
    bool json;
    bool check_only;
    bool quick; /* Only with `check_only`, so that no time is reported for a lighter scene. */
    int32_t rounds;
    bool has_rounds; /* The rounds were asked for, so a slow workload runs them all. */
    dip_config config;
} Options;

/* This exits after --help, with status 0, and on wrong usage, with status 2. */
Options options_parse(int argc, char **argv);

#endif
