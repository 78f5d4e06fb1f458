/* Turns the graph of paints in version 1 of a COLR table into a flat list of filled outlines.
 *
 * The table is read here because the libraries cannot be relied on for it: HarfBuzz has it only
 * from version 7, and Debian turns it off in FreeType 2.12. Paints keep their default values in a
 * variable font. A composite is drawn as plain layering, as its source if that is kept inside the
 * backdrop, or else as its backdrop alone. Of glyphs that clip one another only the innermost
 * counts. */
#include "core/text/face_libraries.h"

/* A format that has a variable form is followed by it. */
enum {
    PAINT_LAYERS = 1,
    PAINT_SOLID = 2,
    PAINT_LINEAR = 4,
    PAINT_RADIAL = 6,
    PAINT_SWEEP = 8,
    PAINT_GLYPH = 10,
    PAINT_COLOR_GLYPH = 11,
    PAINT_TRANSFORM = 12,
    PAINT_TRANSLATE = 14,
    PAINT_SCALE = 16, /* This and the next three are each followed by a form about a centre. */
    PAINT_SCALE_UNIFORM = 20,
    PAINT_ROTATE = 24,
    PAINT_SKEW = 28,
    PAINT_COMPOSITE = 32
};

enum {
    GLYPH_LIST_AT = 14, /* In the table's header. */
    LAYER_LIST_AT = 18,
    GLYPH_RECORD_BYTES = 6,
    SOURCE = 1, /* These four are modes of a composite. */
    SOURCE_OVER = 3,
    BACKDROP_OVER = 4,
    SOURCE_IN = 5,
    MOST_PAINT_DEPTH = 64,
    MOST_WORK = 16384
};

/* Reads numbers from a place in the table. Past its end they are zero, and the glyph is corrupt. */
typedef struct TableReader {
    Flattening *flattening;
    uint64_t at;
} TableReader;

/* What the paints above have done. Transforms have y down. */
typedef struct PaintState {
    bool has_glyph;
    uint32_t id;
    dip_transform outer, inner; /* Those above the glyph, and those between it and here. */
    int32_t depth;
    double opacity;
} PaintState;

static uint32_t take(TableReader *reader, uint32_t size)
{
    unsigned length = 0;
    const char *bytes = hb_blob_get_data(reader->flattening->face->color_table, &length);
    reader->flattening->is_corrupt |= reader->at + size > length;
    uint32_t value = 0;
    for (uint32_t i = 0; i < size && reader->at + size <= length; i++)
        value = value << 8 | (uint8_t)bytes[reader->at + i];
    reader->at += size;
    return value;
}

static double take_length(TableReader *reader)
{
    return (int16_t)take(reader, 2);
}

static double take_factor(TableReader *reader)
{
    return take_length(reader) / 16384;
}

static dip_point take_point(TableReader *reader)
{
    double x = take_length(reader);
    return (dip_point){x, -take_length(reader)};
}

/* Follows an offset, which counts from `base`. */
static TableReader follow(TableReader *reader, TableReader base, uint32_t size)
{
    return (TableReader){base.flattening, base.at + take(reader, size)};
}

static TableReader find_list(Flattening *flattening, uint64_t at)
{
    return follow(&(TableReader){flattening, at}, (TableReader){flattening, 0}, 4);
}

bool dip_face_has_paints(const Face *face)
{
    Flattening flattening = {.face = face};
    if (take(&(TableReader){&flattening, 0}, 2) == 0)
        return false;
    TableReader list = find_list(&flattening, GLYPH_LIST_AT);
    uint64_t count = list.at > 0 ? take(&list, 4) : 0;
    return count > 0 &&
           list.at + count * GLYPH_RECORD_BYTES <= hb_blob_get_length(face->color_table);
}

static dip_color take_color(TableReader *reader, bool *is_text_color)
{
    uint32_t index = take(reader, 2);
    dip_color color = dip_palette_color(reader->flattening, index);
    color.a = (uint8_t)floor_int(color.a * clamp_real(take_factor(reader), 0, 1) + 0.5);
    *is_text_color = index == TEXT_COLOR_INDEX;
    return color;
}

/* A gradient's colours, and what their offsets of 0 and 1 stand for. */
typedef struct ColorLine {
    TableReader reader;
    bool is_variable;
    double first, last;
} ColorLine;

/* Gives a layer its stops, in order. The line's `first` and `last` become what the outermost stand
 * for, and those are moved to 0 and 1. With `from_zero`, zero counts as the first. */
static void take_stops(ColorLine *line, bool from_zero, ColorLayer *layer)
{
    Flattening *flattening = line->reader.flattening;
    FontInstance *instance = flattening->instance;
    layer->gradient.extend =
        (dip_extend)min_int((int32_t)take(&line->reader, 1), DIP_EXTEND_REFLECT);
    size_t count = (size_t)min_int((int32_t)take(&line->reader, 2), DIP_MAX_STOPS);
    flattening->work += (int32_t)count;
    flattening->is_corrupt |= count == 0;
    flattening->failed =
        !ARRAY_RESERVE(flattening->face->renderer, instance->stops, instance->stops.count + count);
    if (flattening->failed || count == 0)
        return;
    dip_gradient_stop *stops = &instance->stops.items[instance->stops.count];
    for (size_t i = 0; i < count; i++) {
        float at = (float)(line->first + take_factor(&line->reader) * (line->last - line->first));
        size_t place = i;
        for (; place > 0 && stops[place - 1].at > at; place--)
            stops[place] = stops[place - 1];
        stops[place] = (dip_gradient_stop){at, take_color(&line->reader, &(bool){false})};
        line->reader.at += line->is_variable ? 4 : 0;
    }
    line->first = from_zero ? 0 : stops[0].at;
    line->last = max_real(stops[count - 1].at, line->first + 1e-4);
    for (size_t i = 0; i < count; i++)
        stops[i].at =
            (float)clamp_real((stops[i].at - line->first) / (line->last - line->first), 0, 1);
    layer->first_stop = (uint32_t)instance->stops.count;
    layer->gradient.stop_count = count;
    instance->stops.count += count;
}

/* The colours are the same along the line from the first point to the third. */
static void take_linear(TableReader *reader, ColorLine line, ColorLayer *layer)
{
    dip_point start = take_point(reader);
    dip_point run = point_subtract(take_point(reader), start);
    dip_point level = point_subtract(take_point(reader), start);
    if (point_dot(level, level) > 0)
        run = point_subtract(run,
                             point_scale(level, point_dot(run, level) / point_dot(level, level)));
    take_stops(&line, false, layer);
    layer->gradient.from = point_add(start, point_scale(run, line.first));
    layer->gradient.to = point_add(start, point_scale(run, line.last));
}

/* The stops are put by radius, and the centre of radius zero is the focus. That is exact if one
 * circle lies within the other. */
static void take_radial(TableReader *reader, ColorLine line, ColorLayer *layer)
{
    dip_point first_centre = take_point(reader);
    double first = line.first = take(reader, 2);
    dip_point last_centre = take_point(reader);
    line.last = take(reader, 2);
    double step = line.last != first ? 1 / (line.last - first) : 0;
    take_stops(&line, true, layer);
    layer->focus = point_between(first_centre, last_centre, -first * step);
    layer->gradient.kind = DIP_GRADIENT_RADIAL;
    layer->gradient.from = point_between(first_centre, last_centre, (line.last - first) * step);
    layer->gradient.to = point_add(layer->gradient.from, (dip_point){line.last, 0});
}

/* Angles are in half turns, anticlockwise, counted from -1. */
static void take_sweep(TableReader *reader, ColorLine line, ColorLayer *layer)
{
    layer->gradient.kind = DIP_GRADIENT_CONIC;
    layer->gradient.from = take_point(reader);
    line.first = 180 * (take_factor(reader) + 1);
    line.last = 180 * (take_factor(reader) + 1);
    take_stops(&line, false, layer);
    layer->gradient.to = point_add(layer->gradient.from, dip_direction(-line.first));
    layer->gradient.sweep_degrees = (float)(line.first - line.last);
}

static void add_fill(TableReader paint, const PaintState *state)
{
    TableReader reader = paint;
    uint32_t format = take(&reader, 1);
    ColorLayer layer = {
        .transform = state->outer, .color.a = 255, .gradient_transform = state->inner};
    if (format < PAINT_LINEAR) {
        layer.color = take_color(&reader, &layer.has_text_color);
    } else {
        ColorLine line = {follow(&reader, paint, 3), format % 2, 0, 1};
        if (format < PAINT_RADIAL)
            take_linear(&reader, line, &layer);
        else if (format < PAINT_SWEEP)
            take_radial(&reader, line, &layer);
        else
            take_sweep(&reader, line, &layer);
    }
    layer.color.a = (uint8_t)floor_int(layer.color.a * state->opacity + 0.5);
    if (state->has_glyph)
        dip_add_layer(paint.flattening, state->id, layer);
}

static double take_slope(TableReader *reader)
{
    dip_point direction = dip_direction(180 * take_factor(reader));
    return direction.x != 0 ? direction.y / direction.x : 0;
}

static Matrix take_matrix(TableReader *reader, uint32_t format)
{
    if (format >= PAINT_SKEW) {
        double slope = take_slope(reader);
        return (Matrix){1, slope, -take_slope(reader), 1};
    }
    double first = take_factor(reader);
    if (format >= PAINT_ROTATE) {
        dip_point to = dip_direction(-180 * first);
        return (Matrix){to.x, -to.y, to.y, to.x};
    }
    return (Matrix){first, 0, 0, format >= PAINT_SCALE_UNIFORM ? first : take_factor(reader)};
}

static dip_transform take_transform(TableReader *reader, TableReader paint, uint32_t format)
{
    if (format < PAINT_TRANSLATE) {
        TableReader affine = follow(reader, paint, 3);
        double m[6];
        for (size_t i = 0; i < COUNT_OF(m); i++)
            m[i] = (int32_t)take(&affine, 4) / 65536.0;
        return (dip_transform){m[0], -m[2], m[4], -m[1], m[3], -m[5]};
    }
    if (format < PAINT_SCALE) {
        dip_point shift = take_point(reader);
        return (dip_transform){1, 0, shift.x, 0, 1, shift.y};
    }
    Matrix matrix = take_matrix(reader, format);
    dip_point centre = format % 4 >= 2 ? take_point(reader) : (dip_point){0, 0};
    dip_point shift = point_subtract(centre, matrix_apply(matrix, centre));
    return (dip_transform){matrix.xx, matrix.xy, shift.x, matrix.yx, matrix.yy, shift.y};
}

/* Gives the root of a glyph's graph, if it has one. */
static bool find_root(Flattening *flattening, uint32_t id, TableReader *root)
{
    TableReader list = find_list(flattening, GLYPH_LIST_AT);
    for (uint64_t first = 0, end = take(&(TableReader){flattening, list.at}, 4); first < end;) {
        uint64_t middle = first + (end - first) / 2;
        TableReader record = {flattening, list.at + 4 + middle * GLYPH_RECORD_BYTES};
        uint32_t own = take(&record, 2);
        *root = follow(&record, list, 4);
        if (own == id)
            return true;
        if (own < id)
            first = middle + 1;
        else
            end = middle;
    }
    return false;
}

static void add_paint(TableReader paint, PaintState state);

/* Adds the lower part of a composite, if it has two, and returns the part that is left to add. */
/* NOLINTNEXTLINE(misc-no-recursion): see add_paint(). */
static TableReader add_underside(TableReader reader, TableReader paint, TableReader source,
                                 PaintState *state)
{
    uint32_t mode = take(&reader, 1);
    TableReader backdrop = follow(&reader, paint, 3);
    if (mode == SOURCE_OVER || mode == BACKDROP_OVER)
        add_paint(mode == SOURCE_OVER ? backdrop : source, *state);
    if (mode == SOURCE_IN && take(&backdrop, 1) == PAINT_SOLID)
        state->opacity *= take_color(&backdrop, &(bool){false}).a / 255.0;
    return mode == SOURCE || mode == SOURCE_OVER || mode == SOURCE_IN ? source : backdrop;
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than MOST_PAINT_DEPTH. */
static void add_paint(TableReader paint, PaintState state)
{
    Flattening *flattening = paint.flattening;
    TableReader reader = paint;
    uint32_t format = take(&reader, 1);
    flattening->is_corrupt |= format == 0 || format > PAINT_COMPOSITE ||
                              ++state.depth > MOST_PAINT_DEPTH || ++flattening->work > MOST_WORK ||
                              !transform_is_within(state.outer, DIP_MAX_COORDINATE) ||
                              !transform_is_within(state.inner, DIP_MAX_COORDINATE);
    if (flattening->is_corrupt || flattening->failed)
        return;
    if (format == PAINT_LAYERS) {
        uint32_t count = take(&reader, 1);
        TableReader list = find_list(flattening, LAYER_LIST_AT);
        TableReader layers = {flattening, list.at + 4 + 4 * (uint64_t)take(&reader, 4)};
        while (count-- > 0)
            add_paint(follow(&layers, list, 4), state);
    } else if (format < PAINT_GLYPH) {
        add_fill(paint, &state);
    } else if (format == PAINT_COLOR_GLYPH) {
        flattening->is_corrupt |= !find_root(flattening, take(&reader, 2), &paint);
        add_paint(paint, state);
    } else {
        TableReader child = follow(&reader, paint, 3);
        if (format == PAINT_GLYPH) {
            state = (PaintState){
                true,     take(&reader, 2), transform_multiply(state.outer, state.inner),
                IDENTITY, state.depth,      state.opacity};
        } else if (format == PAINT_COMPOSITE) {
            child = add_underside(reader, paint, child, &state);
        } else {
            state.inner = transform_multiply(state.inner, take_transform(&reader, paint, format));
        }
        add_paint(child, state);
    }
}

bool dip_flatten_paints(Flattening *flattening, uint32_t id)
{
    TableReader root;
    if (!dip_face_has_paints(flattening->face) || !find_root(flattening, id, &root))
        return false;
    add_paint(root, (PaintState){.outer = IDENTITY, .inner = IDENTITY, .opacity = 1});
    return true;
}
