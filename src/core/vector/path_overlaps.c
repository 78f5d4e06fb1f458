/* Tests whether a path covers anything twice, by counting its winding along level lines. */
#include "core/vector/path.h"

enum {
    PROBE_LINES = 61, /* A prime, so that the lines keep off the grid that a glyph is drawn on. */
    MOST_PROBE_CROSSINGS = 128, /* A path with more on one line is taken to overlap. */
    CURVE_HALVINGS = 3
};

typedef struct Crossing {
    double x;
    int32_t turn;
} Crossing;

/* The crossings of one line, from left to right. */
typedef struct Probe {
    double y;
    size_t count;
    Crossing crossings[MOST_PROBE_CROSSINGS];
} Probe;

static void cross_segment(Probe *probe, dip_point from, dip_point to)
{
    if ((from.y < probe->y) == (to.y < probe->y) || probe->count == MOST_PROBE_CROSSINGS)
        return;
    double x = from.x + (to.x - from.x) * (probe->y - from.y) / (to.y - from.y);
    size_t place = probe->count++;
    for (; place > 0 && probe->crossings[place - 1].x > x; place--)
        probe->crossings[place] = probe->crossings[place - 1];
    probe->crossings[place] = (Crossing){x, from.y < to.y ? 1 : -1};
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than CURVE_HALVINGS. */
static void cross_curve(Probe *probe, const Curve *curve, int32_t halvings)
{
    Box box = curve_box(curve);
    if (halvings == 0 || probe->y < box.top || probe->y > box.bottom) {
        cross_segment(probe, curve->points[0], curve->points[curve->last]);
        return;
    }
    Curve halves[2];
    dip_curve_split(curve, halves);
    cross_curve(probe, &halves[0], halvings - 1);
    cross_curve(probe, &halves[1], halvings - 1);
}

static void cross_path(Probe *probe, const Path *path)
{
    const dip_point *points = path->points;
    dip_point start = {0, 0};
    dip_point current = start;
    for (size_t i = 0; i < path->verb_count; points += verb_points(path->verbs[i++])) {
        Verb verb = path->verbs[i];
        if (verb == VERB_MOVE) {
            start = current = points[0];
        } else if (verb == VERB_LINE || verb == VERB_CLOSE) {
            dip_point to = verb == VERB_LINE ? points[0] : start;
            cross_segment(probe, current, to);
            current = to;
        } else {
            Curve curve = curve_of(verb, current, points);
            cross_curve(probe, &curve, CURVE_HALVINGS);
            current = curve.points[curve.last];
        }
    }
}

bool dip_path_overlaps(const Path *path, Box box)
{
    double least_width = (box.right - box.left) / 1024;
    int32_t lowest = 0;
    int32_t highest = 0;
    Probe probe;
    for (int32_t line = 0; line < PROBE_LINES && highest - lowest <= 1; line++) {
        probe.y = box.top + (box.bottom - box.top) * (line + 0.5) / PROBE_LINES;
        probe.count = 0;
        cross_path(&probe, path);
        if (probe.count == MOST_PROBE_CROSSINGS)
            return true;
        int32_t winding = 0;
        for (size_t i = 0; i + 1 < probe.count; i++) {
            winding += probe.crossings[i].turn;
            if (probe.crossings[i + 1].x - probe.crossings[i].x > least_width) {
                lowest = min_int(lowest, winding);
                highest = max_int(highest, winding);
            }
        }
    }
    return highest - lowest > 1;
}
