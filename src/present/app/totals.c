/* Formats the totals as JSON. */
#include "present/app/totals.h"

#include <diptych/present.h>
#include <diptych/renderer.h>

#include <inttypes.h>
#include <math.h>

/* Prints up to 12 decimal places. printf's own conversions would write the locale's decimal
 * mark. */
static void print_scale(FILE *stream, double scale)
{
    const long long one = 1000000000000;
    long long fixed = llround(scale * (double)one);
    long long fraction = fixed % one;
    int places = 12;
    for (; places > 1 && fraction % 10 == 0; places--)
        fraction /= 10;
    fprintf(stream, "%lld.%0*lld", fixed / one, places, fraction);
}

void dip_print_totals(FILE *stream, const dip_renderer *renderer)
{
    const dip_paint_info *paint = dip_last_paint(renderer);
    const dip_stats *stats = dip_get_stats(renderer);
    fprintf(stream,
            "{\"backend\": \"%s\", \"logical_width\": %" PRId32 ", \"logical_height\": %" PRId32
            ", \"presentation_scale\": ",
            dip_backend_name(paint->backend), paint->logical.width, paint->logical.height);
    print_scale(stream, paint->scale);
    fprintf(stream,
            ", \"steps\": %" PRIu64 ", \"paints\": %" PRIu64 ", \"scene_frames\": %" PRIu64
            ", \"presents\": %" PRIu64 ", \"draw_calls\": %" PRIu64
            ", \"pixels_repainted\": %" PRIu64 ", \"pixels_presented\": %" PRIu64 "}\n",
            stats->steps, stats->paints, stats->scene_frames, stats->presents, stats->draw_calls,
            stats->pixels_repainted, stats->pixels_presented);
}
