/* What `--stats` prints. */
#ifndef DIP_PRESENT_APP_TOTALS_H
#define DIP_PRESENT_APP_TOTALS_H

#include <diptych/base.h>

#include <stdio.h>

/* One JSON object on one line, whatever the locale. */
void dip_print_totals(FILE *stream, const dip_renderer *renderer);

#endif
