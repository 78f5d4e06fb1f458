/* diptych-bench: Diptych's frame times beside other renderers'. See docs/performance.md. */
#include "options.h"
#include "report.h"
#include "run.h"
#include "support.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t count_chosen(const Options *options, size_t end)
{
    size_t count = 0;
    for (size_t i = 0; i < end; i++)
        count += options->chosen[i];
    return count;
}

int main(int argc, char **argv)
{
    Options options = options_parse(argc, argv);
    Outcome outcomes[MAX_WORKLOADS];
    size_t timed_count = 0;
    bool pictures_match = true;
    for (size_t i = 0; i < workload_count; i++) {
        if (!options.chosen[i])
            continue;
        fprintf(stderr, "[%zu/%zu] %s: %s\n", count_chosen(&options, i + 1),
                count_chosen(&options, workload_count), workloads[i].name, workloads[i].summary);
        Outcome outcome = run_workload(&workloads[i], &options);
        pictures_match &= outcome.pictures_match;
        if (outcome.row_count > 0)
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
