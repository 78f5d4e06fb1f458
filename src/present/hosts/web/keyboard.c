/* Translates the DOM's names for keys into scancodes and dip_key values. */
#include "core/base/memory.h"
#include "present/hosts/web/input.h"

#include <stdlib.h>
#include <string.h>

typedef struct Place {
    const char *code;
    int32_t scancode; /* From the keyboard page of the USB HID usage tables. */
    int32_t key;      /* The key that is there on a US keyboard. */
} Place;

/* clang-format off */
static const Place places[] = {
    {"Digit0", 39, '0'}, {"Enter", 40, DIP_KEY_ENTER}, {"Escape", 41, DIP_KEY_ESCAPE},
    {"Backspace", 42, DIP_KEY_BACKSPACE}, {"Tab", 43, DIP_KEY_TAB}, {"Space", 44, ' '},
    {"Minus", 45, '-'}, {"Equal", 46, '='}, {"BracketLeft", 47, '['}, {"BracketRight", 48, ']'},
    {"Backslash", 49, '\\'}, {"Semicolon", 51, ';'}, {"Quote", 52, '\''}, {"Backquote", 53, '`'},
    {"Comma", 54, ','}, {"Period", 55, '.'}, {"Slash", 56, '/'}, {"CapsLock", 57, 0},
    {"PrintScreen", 70, 0}, {"ScrollLock", 71, 0}, {"Pause", 72, 0},
    {"Insert", 73, DIP_KEY_INSERT}, {"Home", 74, DIP_KEY_HOME}, {"PageUp", 75, DIP_KEY_PAGE_UP},
    {"Delete", 76, DIP_KEY_DELETE}, {"End", 77, DIP_KEY_END}, {"PageDown", 78, DIP_KEY_PAGE_DOWN},
    {"ArrowRight", 79, DIP_KEY_RIGHT}, {"ArrowLeft", 80, DIP_KEY_LEFT},
    {"ArrowDown", 81, DIP_KEY_DOWN}, {"ArrowUp", 82, DIP_KEY_UP},
    {"NumLock", 83, 0}, {"NumpadDivide", 84, '/'}, {"NumpadMultiply", 85, '*'},
    {"NumpadSubtract", 86, '-'}, {"NumpadAdd", 87, '+'}, {"NumpadEnter", 88, DIP_KEY_ENTER},
    {"Numpad0", 98, '0'}, {"NumpadDecimal", 99, '.'}, {"IntlBackslash", 100, 0},
    {"ContextMenu", 101, 0}, {"NumpadEqual", 103, '='}, {"NumpadComma", 133, ','},
    {"IntlRo", 135, 0}, {"IntlYen", 137, 0},
    {"ControlLeft", 224, DIP_KEY_CONTROL}, {"ShiftLeft", 225, DIP_KEY_SHIFT},
    {"AltLeft", 226, DIP_KEY_ALT}, {"MetaLeft", 227, DIP_KEY_SUPER},
    {"ControlRight", 228, DIP_KEY_CONTROL}, {"ShiftRight", 229, DIP_KEY_SHIFT},
    {"AltRight", 230, DIP_KEY_ALT}, {"MetaRight", 231, DIP_KEY_SUPER},
};
/* clang-format on */

/* Keys that are named by a prefix and a number, and follow each other in both numberings. */
static const struct {
    Place first;
    int32_t lowest, highest;
} runs[] = {
    {{"Digit", 30, '1'}, 1, 9},
    {{"Numpad", 89, '1'}, 1, 9},
    {{"F", 58, DIP_KEY_F(1)}, 1, 12},
    {{"F", 104, DIP_KEY_F(13)}, 13, 24},
};

static Place find_place(const char *code)
{
    enum {
        SCANCODE_OF_A = 4
    };
    if (strncmp(code, "Key", 3) == 0 && code[3] >= 'A' && code[3] <= 'Z')
        return (Place){code, SCANCODE_OF_A + code[3] - 'A', 'a' + code[3] - 'A'};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (strcmp(code, places[i].code) == 0)
            return places[i];
    }
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        Place first = runs[i].first;
        size_t length = strlen(first.code);
        long number = strncmp(code, first.code, length) == 0 ? strtol(code + length, NULL, 10) : 0;
        int32_t offset = (int32_t)number - runs[i].lowest;
        if (number >= runs[i].lowest && number <= runs[i].highest)
            return (Place){code, first.scancode + offset, first.key + offset};
    }
    return (Place){0};
}

int32_t dip_web_scancode(const char *code)
{
    return find_place(code).scancode;
}

/* A character goes by the layout. So does a name such as "Escape", which a user may have moved to
 * another place; the keypad's keys stay digits whatever Num Lock says, as they do in a window. */
int32_t dip_web_key(const char *code, const char *name, int32_t character)
{
    int32_t named = find_place(name).key;
    if (strncmp(code, "Numpad", strlen("Numpad")) == 0 || (!character && !named))
        return find_place(code).key;
    return character ? character : named;
}
