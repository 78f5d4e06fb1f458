/* Prints the totals for `--stats`. */
#ifndef DIP_PRESENT_APP_TOTALS_H
#define DIP_PRESENT_APP_TOTALS_H

#include <diptych/base.h>

#include <stdio.h>

/* Prints one JSON object on one line, whatever the locale. */
void dip_print_totals(FILE *stream, const dip_renderer *renderer);

#endif
