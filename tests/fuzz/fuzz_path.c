/* Fuzzes the reader of SVG path data, the stroker and the dasher. An input is path data, and after
 * a zero byte a tape with the stroke and the transform.
 *
 * The oracles are that a failure is explained, that no paint fails, and that a renderer which
 * repaints only along the ink shows what one that repaints everything does. */
#include "fuzz/fuzz.h"
#include "fuzz/tape.h"

enum {
    MOST_DASH_LENGTHS = 5
};

static dip_renderer *open_renderer(bool full_redraw)
{
    dip_renderer *renderer =
        rig_open_with((dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP,
                                                     .logical = {160, 128},
                                                     .threads = 1,
                                                     .full_redraw = full_redraw}});
    rig_paint(renderer);
    return renderer;
}

/* A tape of zeros gives a plain stroke, with no transform. */
static dip_result draw(dip_renderer *renderer, const char *data, Tape *tape)
{
    dip_path path = dip_path_create(renderer, data);
    if (!path.id) {
        ASSERT_CONTAINS(dip_last_error(renderer)->message, "at byte");
        return dip_last_error(renderer)->code;
    }
    float dashes[MOST_DASH_LENGTHS];
    dip_stroke stroke = {.color = {0, 255, 0, 200}, .dashes = dashes};
    stroke.width = 4 + tape_float(tape, 0.25);
    stroke.align = tape_byte(tape) % 3;
    stroke.cap = tape_byte(tape) % 3;
    stroke.join = tape_byte(tape) % 3;
    stroke.miter_limit = tape_float(tape, 1);
    stroke.dash_offset = tape_float(tape, 1);
    stroke.dash_count = tape_byte(tape) % (MOST_DASH_LENGTHS + 1U);
    for (size_t i = 0; i < stroke.dash_count; i++)
        dashes[i] = tape_float(tape, 0.25);
    dip_shape shape = {.kind = DIP_SHAPE_PATH, .path = path, .stroke = &stroke};
    shape.color = (dip_color){255, 0, 0, tape_flag(tape) ? 255 : 0};
    shape.fill_rule = tape_flag(tape);
    double zoom = 2 + tape_real(tape, 0.125);
    dip_point skew = tape_point(tape, 0.125);
    dip_point shift = tape_point(tape, 1);
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    dip_result result = dip_canvas_transform(
        renderer, &(dip_transform){zoom, skew.x, shift.x, skew.y, zoom, shift.y});
    return result == DIP_OK ? dip_canvas_shape(renderer, &shape) : result;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    size_t length = strlen(text);
    const Tape tape = {data + length + (length < size), data + size};
    dip_renderer *dirty = open_renderer(false);
    if (draw(dirty, text, (Tape[]){tape}) == DIP_OK) {
        dip_renderer *full = open_renderer(true);
        ASSERT_OK(full, draw(full, text, (Tape[]){tape}));
        assert_same_picture(rig_render(dirty), rig_render(full));
        dip_renderer_destroy(full);
    } else {
        assert_explained(dip_last_error(dirty));
    }
    dip_renderer_destroy(dirty);
    free(text);
    return 0;
}
