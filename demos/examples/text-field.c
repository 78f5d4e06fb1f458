/* A text field. Shift or a drag selects, and Control steps by words. It takes input methods, and
 * copies and pastes. The selection runs from the anchor to the caret, and both are byte offsets. */
#include <diptych/diptych.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#define WIDTH 520

static const dip_point ORIGIN = {60, 162};
static const dip_box FRAME = {40, 148, WIDTH + 40, 64};
static const dip_text_style STYLE = {.size = 28, .color = &(dip_color){22, 28, 58, 255}};

typedef struct Field {
    char text[256];
    size_t anchor, caret;
    char composition[256]; /* What an input method has yet to finish. It shows at the caret. */
    size_t composition_caret;
    double touched_seconds, scroll;
} Field;

static dip_text_run selection_of(const Field *field)
{
    size_t start = field->anchor < field->caret ? field->anchor : field->caret;
    return (dip_text_run){start, field->anchor + field->caret - start,
                          .highlight = {190, 200, 255, 255}};
}

static void replace_selection(Field *field, const char *typed)
{
    size_t start = selection_of(field).start;
    const char *rest = field->text + selection_of(field).end;
    size_t length = strcspn(typed, "\r\n");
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

static void use_clipboard(dip_renderer *renderer, Field *field, int32_t key)
{
    dip_text_run selection = selection_of(field);
    char selected[sizeof field->text] = "";
    memcpy(selected, field->text + selection.start, selection.end - selection.start);
    if ((key == 'c' || key == 'x') && selected[0])
        dip_set_clipboard(renderer, selected);
    if (key == 'x')
        replace_selection(field, "");
    if (key == 'v')
        dip_request_clipboard(renderer);
}

static void edit(dip_renderer *renderer, const dip_event *event, void *user)
{
    Field *field = user;
    if (event->type == DIP_EVENT_POINTER_MOVE) {
        dip_point at = {event->position.x - FRAME.x, event->position.y - FRAME.y};
        bool is_over = at.x >= 0 && at.x < FRAME.width && at.y >= 0 && at.y < FRAME.height;
        dip_set_cursor(renderer, is_over ? DIP_CURSOR_TEXT : DIP_CURSOR_ARROW);
    }
    bool click = event->type == DIP_EVENT_POINTER_DOWN && event->button == DIP_BUTTON_LEFT;
    if (event->type == DIP_EVENT_TEXT || event->type == DIP_EVENT_CLIPBOARD) {
        field->composition[0] = '\0';
        field->composition_caret = 0;
        replace_selection(field, event->string ? event->string : event->text);
    } else if (event->type == DIP_EVENT_COMPOSITION &&
               strlen(event->string) < sizeof field->composition) {
        snprintf(field->composition, sizeof field->composition, "%s", event->string);
        field->composition_caret = (size_t)event->caret;
        if (event->string[0])
            replace_selection(field, "");
    } else if (event->type == DIP_EVENT_KEY_DOWN) {
        if (event->modifiers == DIP_MODIFIER_CONTROL || event->modifiers == DIP_MODIFIER_SUPER)
            use_clipboard(renderer, field, event->key);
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
    char shown[sizeof field->text + sizeof field->composition];
    snprintf(shown, sizeof shown, "%.*s%s%s", (int)field->caret, field->text, field->composition,
             field->text + field->caret);
    dip_text_run run = selection_of(field);
    if (field->composition[0])
        run = (dip_text_run){field->caret, field->caret + strlen(field->composition),
                             .underline = true};
    dip_text_style style = STYLE;
    style.runs = &run;
    style.run_count = 1;

    dip_caret caret = {.offset = field->caret + field->composition_caret};
    dip_text_caret(renderer, shown, &STYLE, &caret);
    dip_text_metrics metrics = {0};
    dip_measure_text(renderer, shown, &STYLE, &metrics);
    /* The text scrolls to keep the caret in view, but no further than its end needs. */
    double most = fmin(caret.box.x, fmax(metrics.advance - WIDTH, 0));
    field->scroll = fmin(fmax(field->scroll, caret.box.x - WIDTH), most);
    dip_set_text_input(renderer, &(dip_box){ORIGIN.x - field->scroll + caret.box.x, ORIGIN.y, 2,
                                            caret.box.height});

    dip_shape box = {.box = FRAME, .radius = 12, .color = {250, 250, 255, 255}};
    dip_set_clear_color(renderer, (dip_color){24, 26, 44, 255});
    dip_canvas_begin(renderer, dip_default_layer(renderer));
    dip_canvas_shape(renderer, &box);
    dip_canvas_clip(renderer, &box);
    dip_canvas_translate(renderer, ORIGIN.x - field->scroll, ORIGIN.y);
    dip_canvas_text(renderer, (dip_point){0}, shown, &style);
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
