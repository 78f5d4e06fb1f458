/* Tests whether a path covers anything twice, by counting its winding along level lines. */
#include "core/vector/path.h"

enum {
    SCANLINES = 61, /* A prime, so that the lines keep off the grid that a glyph is drawn on. */
    MOST_LINE_CROSSINGS = 128, /* A path with more on one line is taken to overlap. */
    CURVE_HALVINGS = 3
};

typedef struct Crossing {
    double x;
    int32_t turn;
} Crossing;

/* The crossings of one line, from left to right. */
typedef struct Scanline {
    double y;
    size_t count;
    Crossing crossings[MOST_LINE_CROSSINGS];
} Scanline;

static void cross_segment(Scanline *scanline, dip_point from, dip_point to)
{
    if ((from.y < scanline->y) == (to.y < scanline->y) || scanline->count == MOST_LINE_CROSSINGS)
        return;
    double x = from.x + (to.x - from.x) * (scanline->y - from.y) / (to.y - from.y);
    size_t place = scanline->count++;
    for (; place > 0 && scanline->crossings[place - 1].x > x; place--)
        scanline->crossings[place] = scanline->crossings[place - 1];
    scanline->crossings[place] = (Crossing){x, from.y < to.y ? 1 : -1};
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than CURVE_HALVINGS. */
static void cross_curve(Scanline *scanline, const Curve *curve, int32_t halvings)
{
    Box box = curve_box(curve);
    if (halvings == 0 || scanline->y < box.top || scanline->y > box.bottom) {
        cross_segment(scanline, curve->points[0], curve->points[curve->last]);
        return;
    }
    Curve halves[2];
    dip_curve_split(curve, halves);
    cross_curve(scanline, &halves[0], halvings - 1);
    cross_curve(scanline, &halves[1], halvings - 1);
}

static void cross_path(Scanline *scanline, const Path *path)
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
            cross_segment(scanline, current, to);
            current = to;
        } else {
            Curve curve = curve_of(verb, current, points);
            cross_curve(scanline, &curve, CURVE_HALVINGS);
            current = curve.points[curve.last];
        }
    }
}

bool dip_path_overlaps(const Path *path, Box box)
{
    double least_width = (box.right - box.left) / 1024;
    int32_t lowest = 0;
    int32_t highest = 0;
    Scanline scanline;
    for (int32_t line = 0; line < SCANLINES && highest - lowest <= 1; line++) {
        scanline.y = box.top + (box.bottom - box.top) * (line + 0.5) / SCANLINES;
        scanline.count = 0;
        cross_path(&scanline, path);
        if (scanline.count == MOST_LINE_CROSSINGS)
            return true;
        int32_t winding = 0;
        for (size_t i = 0; i + 1 < scanline.count; i++) {
            winding += scanline.crossings[i].turn;
            if (scanline.crossings[i + 1].x - scanline.crossings[i].x > least_width) {
                lowest = min_int(lowest, winding);
                highest = max_int(highest, winding);
            }
        }
    }
    return highest - lowest > 1;
}
