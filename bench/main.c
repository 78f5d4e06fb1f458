/* diptych-bench: Diptych's frame times beside other renderers'. See docs/performance.md. */
#include "contest.h"
#include "options.h"
#include "report.h"
#include "support.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    Options options = options_parse(argc, argv);
    Outcome outcomes[MAX_WORKLOADS];
    size_t timed_count = 0;
    bool pictures_match = true;
    for (size_t i = 0; i < workload_count; i++) {
        if (!options.chosen[i])
            continue;
        Outcome outcome = contest_run(&workloads[i], &options);
        pictures_match &= outcome.pictures_match;
        if (outcome.timing_count > 0)
            outcomes[timed_count++] = outcome;
    }

    if (timed_count > 0)
        (options.json ? report_json : report_table)(outcomes, timed_count);
    if (fflush(stdout) != 0)
        give_up("writing the results", strerror(errno));
    if (!pictures_match)
        give_up("checking the pictures", "not all of them match the reference");
    return EXIT_SUCCESS;
}
