/* The program that test_devices.js drives. It prints each event as a line, with any string in
 * hexadecimal, and takes function keys and the clipboard's shortcuts as commands. */
#include <diptych/diptych.h>

#include <stdio.h>

static void print_event(const dip_event *event)
{
    printf("{\"type\": %d, \"key\": %d, \"modifiers\": %u, \"gamepad\": %d, \"button\": %u, "
           "\"axis\": %d, \"value\": %g, \"caret\": %d, \"string\": \"",
           event->type, event->key, event->modifiers, event->gamepad, event->button, event->axis,
           event->value, event->caret);
    for (const char *at = event->string ? event->string : event->text; *at; at++)
        printf("%02x", (unsigned char)*at);
    puts("\"}");
}

static void handle_event(dip_renderer *renderer, const dip_event *event, void *user)
{
    dip_cursor *cursor = user;
    print_event(event);
    int32_t key = event->type == DIP_EVENT_KEY_DOWN ? event->key : 0;
    bool is_shortcut = event->modifiers & DIP_MODIFIER_CONTROL;
    if (key == DIP_KEY_F(2) || (key == 'v' && is_shortcut))
        dip_request_clipboard(renderer);
    if (key == 'c' && is_shortcut)
        dip_set_clipboard(renderer, "<b>Ελλάδα</b>,\nin more bytes than an event's text has");
    if (key == DIP_KEY_F(8))
        dip_set_text_input(renderer, &(dip_box){30, 40, 1, 12});
    if (key == DIP_KEY_F(9))
        dip_set_text_input(renderer, NULL);
    if (key == DIP_KEY_F(4))
        dip_set_cursor(renderer, ++*cursor);
    if (key == DIP_KEY_F(11))
        dip_set_fullscreen(renderer, !dip_is_fullscreen(renderer));
}

int main(int argc, char **argv)
{
    dip_cursor cursor = DIP_CURSOR_WAIT;
    dip_app_desc app = {
        .config = {.backend = DIP_BACKEND_BITMAP, .logical = {160, 90}, .on_demand = true},
        .user = &cursor,
        .event = handle_event};
    return dip_run(&app, argc, argv);
}
