/* A text field. Shift or a drag selects, and Control steps by words. The selection runs from the
 * anchor to the caret, and both are byte offsets. */
#include <diptych/diptych.h>

#include <math.h>
#include <string.h>

#define WIDTH 520

static const dip_point ORIGIN = {60, 162};
static const dip_text_style STYLE = {.size = 28, .color = &(dip_color){22, 28, 58, 255}};

typedef struct Field {
    char text[256];
    size_t anchor, caret;
    double touched_seconds, scroll;
} Field;

static void replace_selection(Field *field, const char *typed)
{
    size_t start = field->anchor < field->caret ? field->anchor : field->caret;
    const char *rest = field->text + field->anchor + field->caret - start;
    size_t length = strlen(typed);
    if (start + length + strlen(rest) >= sizeof field->text)
        return;
    memmove(field->text + start + length, rest, strlen(rest) + 1);
    memcpy(field->text + start, typed, length);
    field->anchor = field->caret = start + length;
}

static void press(dip_renderer *renderer, Field *field, int32_t key, uint32_t modifiers)
{
    bool back = key == DIP_KEY_LEFT || key == DIP_KEY_BACKSPACE;
    dip_text_step step = back ? DIP_PREVIOUS_GRAPHEME : DIP_NEXT_GRAPHEME;
    if (modifiers & DIP_MODIFIER_CONTROL)
        step = back ? DIP_PREVIOUS_WORD : DIP_NEXT_WORD;
    bool selected = field->anchor != field->caret;
    if (key == DIP_KEY_BACKSPACE || key == DIP_KEY_DELETE) {
        if (!selected)
            dip_text_move(renderer, field->text, step, &field->caret);
        replace_selection(field, "");
    } else if (key == DIP_KEY_HOME || key == DIP_KEY_END) {
        field->caret = key == DIP_KEY_HOME ? 0 : strlen(field->text);
    } else if (key != DIP_KEY_LEFT && key != DIP_KEY_RIGHT) {
        return;
    } else if (!selected || modifiers & (DIP_MODIFIER_SHIFT | DIP_MODIFIER_CONTROL)) {
        dip_text_move(renderer, field->text, step, &field->caret);
    } else if (back == (field->anchor < field->caret)) {
        field->caret = field->anchor; /* An arrow goes to that end of the selection. */
    }
    if (!(modifiers & DIP_MODIFIER_SHIFT))
        field->anchor = field->caret;
}

static void edit(dip_renderer *renderer, const dip_event *event, void *user)
{
    Field *field = user;
    bool click = event->type == DIP_EVENT_POINTER_DOWN && event->button == DIP_BUTTON_LEFT;
    if (event->type == DIP_EVENT_TEXT) {
        replace_selection(field, event->text);
    } else if (event->type == DIP_EVENT_KEY_DOWN) {
        press(renderer, field, event->key, event->modifiers);
    } else if (click || event->buttons & DIP_BUTTON_LEFT) {
        dip_point point = {event->position.x - ORIGIN.x + field->scroll,
                           event->position.y - ORIGIN.y};
        dip_caret caret = {0};
        dip_text_caret_at(renderer, field->text, &STYLE, point, &caret);
        field->caret = caret.offset;
        if (click && !(event->modifiers & DIP_MODIFIER_SHIFT))
            field->anchor = field->caret;
    } else {
        return;
    }
    field->touched_seconds = dip_time(renderer);
}

static void draw(dip_renderer *renderer, void *user)
{
    Field *field = user;
    dip_caret caret = {.offset = field->caret};
    dip_text_caret(renderer, field->text, &STYLE, &caret);
    dip_text_metrics metrics = {0};
    dip_measure_text(renderer, field->text, &STYLE, &metrics);
    /* The text scrolls to keep the caret in view, but no further than its end needs. */
    double most = fmin(caret.box.x, fmax(metrics.advance - WIDTH, 0));
    field->scroll = fmin(fmax(field->scroll, caret.box.x - WIDTH), most);

    size_t start = field->anchor < field->caret ? field->anchor : field->caret;
    dip_text_run selection = {start, field->anchor + field->caret - start,
                              .highlight = {190, 200, 255, 255}};
    dip_text_style style = STYLE;
    style.runs = &selection;
    style.run_count = 1;

    dip_shape box = {.box = {40, 148, WIDTH + 40, 64}, .radius = 12, .color = {250, 250, 255, 255}};
    dip_set_clear_color(renderer, (dip_color){24, 26, 44, 255});
    dip_canvas_begin(renderer, dip_default_layer(renderer));
    dip_canvas_shape(renderer, &box);
    dip_canvas_clip(renderer, &box);
    dip_canvas_translate(renderer, ORIGIN.x - field->scroll, ORIGIN.y);
    dip_canvas_text(renderer, (dip_point){0}, field->text, &style);
    dip_box bar = {round(caret.box.x) - 1, caret.box.y, 2, caret.box.height};
    if (fmod(dip_time(renderer) - field->touched_seconds, 1) < 0.6)
        dip_canvas_rect(renderer, bar, (dip_color){88, 92, 240, 255});
}

int main(int argc, char **argv)
{
    Field field = {.text = "Type here: café, Ελλάδα, Москва", .caret = 4};
    dip_app_desc app = {.config.logical = {640, 360}, .frame = draw, .event = edit, .user = &field};
    return dip_run(&app, argc, argv);
}
