/* Prints the results. */
#include "report.h"

#include <stdio.h>

/* `peer` is NULL for a workload that has none. */
typedef void RowPrinter(const char *workload, const Timing *diptych, const Timing *peer);

static void print_rows(const Outcome *outcome, RowPrinter *print_row)
{
    const Timing *end = outcome->timings + outcome->timing_count;
    for (const Timing *diptych = outcome->timings; diptych < end; diptych++) {
        if (!end[-1].peer)
            print_row(outcome->workload->name, diptych, NULL);
        for (const Timing *peer = outcome->timings; peer < end; peer++) {
            if (!diptych->peer && peer->peer)
                print_row(outcome->workload->name, diptych, peer);
        }
    }
}

static void print_table_row(const char *workload, const Timing *diptych, const Timing *peer)
{
    printf("| %-8s | %7d | ", workload, diptych->threads);
    if (peer)
        printf("%-8s | %8.3f | %10.3f | %6.2f |\n", peer->peer, peer->median_ms, diptych->median_ms,
               peer->median_ms / diptych->median_ms);
    else
        printf("%8s | %8s | %10.3f | %6s |\n", "", "", diptych->median_ms, "");
}

void report_table(const Outcome *outcomes, size_t count)
{
    printf("| workload | threads | peer     |  peer ms | Diptych ms |  ratio |\n"
           "|----------|--------:|----------|---------:|-----------:|-------:|\n");
    for (size_t i = 0; i < count; i++)
        print_rows(&outcomes[i], print_table_row);
}

/* The names come from the benchmark's own tables, and need no escaping. */
static void print_json_row(const char *workload, const Timing *diptych, const Timing *peer)
{
    printf("{\"workload\": \"%s\", \"threads\": %d, \"diptych_ms\": %.4f, ", workload,
           diptych->threads, diptych->median_ms);
    if (peer)
        printf("\"peer\": \"%s\", \"peer_ms\": %.4f, \"ratio\": %.3f}\n", peer->peer,
               peer->median_ms, peer->median_ms / diptych->median_ms);
    else
        printf("\"peer\": null, \"peer_ms\": null, \"ratio\": null}\n");
}

void report_json(const Outcome *outcomes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        print_rows(&outcomes[i], print_json_row);
}
