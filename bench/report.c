/* Prints the results. */
#include "report.h"

#include <stdio.h>

static const struct {
    const char *key, *label;
} measure_names[MEASURE_COUNT] = {
    [MEASURE_ALLOCATIONS] = {"allocations", "allocations a frame"},
    [MEASURE_DRAW_CALLS] = {"draw_calls", "draw calls a frame"},
    [MEASURE_SPRITE_NS] = {"sprite_ns", "ns a sprite"},
    [MEASURE_SMALLER_SPRITE_NS] = {"smaller_sprite_ns", "ns a sprite, smaller"},
    [MEASURE_SPRITE_BYTES] = {"sprite_bytes", "bytes a sprite"},
    [MEASURE_TILE_BYTES] = {"tile_bytes", "bytes a tile"},
};

static const char *verdict(bool is_met)
{
    return is_met ? "yes" : "NO";
}

static void print_ratio(const Workload *workload, const Row *row)
{
    printf("| %-11s | %7d | ", workload->name, row->threads);
    if (row->peer)
        printf("%-11s | %7d | %8.3f | %10.3f | %6.2f | ", row->peer, row->peer_threads,
               row->peer_ms, row->diptych_ms, row->ratio);
    else
        printf("%11s | %7s | %8s | %10.3f | %6s | ", "", "", "", row->diptych_ms, "");
    if (row->target > 0)
        printf("%6.2f | %-3s |\n", row->target, verdict(row->ratio >= row->target));
    else
        printf("%6s | %3s |\n", "", "");
}

static void print_measure(const char *workload, Measure measure, double value, double limit)
{
    printf("| %-11s | %-20s | %9.3f | %5g | %-3s |\n", workload, measure_names[measure].label,
           value, limit, verdict(value <= limit));
}

/* The workloads that allocate nothing share the last row. */
static void print_measures(const Outcome *outcomes, size_t count)
{
    printf("\n| workload    | measure              |   Diptych | limit | met |\n"
           "|-------------|----------------------|----------:|------:|-----|\n");
    size_t frugal_count = 0;
    for (const Outcome *outcome = outcomes; outcome < outcomes + count; outcome++) {
        for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
            double value = outcome->measures[measure];
            if (measure == MEASURE_ALLOCATIONS && value == 0)
                frugal_count++;
            else if (outcome_has(outcome, measure))
                print_measure(outcome->workload->name, measure, value,
                              outcome->workload->limits[measure]);
        }
    }
    if (frugal_count > 0)
        print_measure(frugal_count == count ? "all" : "the rest", MEASURE_ALLOCATIONS, 0, 0);
}

void report_table(const Outcome *outcomes, size_t count)
{
    printf("| workload    | threads | peer        | threads "
           "|  peer ms | Diptych ms |  ratio | target | met |\n"
           "|-------------|--------:|-------------|--------:"
           "|---------:|-----------:|-------:|-------:|-----|\n");
    const char *gl_renderer = NULL;
    for (const Outcome *outcome = outcomes; outcome < outcomes + count; outcome++) {
        for (size_t i = 0; i < outcome->row_count; i++)
            print_ratio(outcome->workload, &outcome->rows[i]);
        if (outcome->gl_renderer[0])
            gl_renderer = outcome->gl_renderer;
    }
    print_measures(outcomes, count);
    if (gl_renderer)
        printf("\nGL renderer: %s\n", gl_renderer);
}

/* A driver's text is in no known encoding, so each byte outside ASCII is read as Latin-1. */
static void print_json_string(const char *text)
{
    putchar('"');
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        if (*byte == '"' || *byte == '\\')
            printf("\\%c", *byte);
        else if (*byte < ' ' || *byte > '~')
            printf("\\u%04x", *byte);
        else
            putchar(*byte);
    }
    putchar('"');
}

/* The other names come from the benchmark's own tables, and need no escaping. */
static void print_json_row(const Outcome *outcome, const Row *row)
{
    printf("{\"workload\": \"%s\", \"threads\": %d, \"diptych_ms\": %.4f, ",
           outcome->workload->name, row->threads, row->diptych_ms);
    if (row->peer)
        printf("\"peer\": \"%s\", \"peer_threads\": %d, \"peer_ms\": %.4f, \"ratio\": %.3f",
               row->peer, row->peer_threads, row->peer_ms, row->ratio);
    else
        printf("\"peer\": null, \"peer_threads\": null, \"peer_ms\": null, \"ratio\": null");
    if (row->target > 0)
        printf(", \"target\": %.3f", row->target);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (outcome_has(outcome, measure))
            printf(", \"%s\": %.4f", measure_names[measure].key, outcome->measures[measure]);
    }
    if (outcome->workload->on_gpu) {
        printf(", \"gl_renderer\": ");
        print_json_string(outcome->gl_renderer);
    }
    printf("}\n");
}

void report_json(const Outcome *outcomes, size_t count)
{
    for (const Outcome *outcome = outcomes; outcome < outcomes + count; outcome++) {
        for (size_t i = 0; i < outcome->row_count; i++)
            print_json_row(outcome, &outcome->rows[i]);
    }
}
