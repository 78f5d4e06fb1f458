/* Reads keywords, numbers, lengths and transforms. */
#include "core/assets/svg/values.h"

#include "core/vector/path.h"

#include <string.h>

#define RADIAN (180 / 3.14159265358979323846)

enum {
    MOST_TRANSFORM_NUMBERS = 6
};

bool dip_svg_at_end(const char **text)
{
    *text += strspn(*text, BLANKS);
    return **text == 0;
}

static char lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

static bool is_in_keyword(char letter)
{
    return (lower_case(letter) >= 'a' && lower_case(letter) <= 'z') || letter == '-';
}

static bool take_part(const char **text, const char *word, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (lower_case((*text)[i]) != lower_case(word[i]))
            return false;
    }
    if (length > 0 && is_in_keyword(word[length - 1]) && is_in_keyword((*text)[length]))
        return false;
    *text += length;
    return true;
}

bool dip_svg_take(const char **text, const char *word)
{
    return !dip_svg_at_end(text) && take_part(text, word, strlen(word));
}

int dip_svg_take_choice(const char **text, const char *choices)
{
    dip_svg_at_end(text);
    for (int index = 0; *choices; index++) {
        size_t length = strcspn(choices, " ");
        if (take_part(text, choices, length))
            return index;
        choices += length + (choices[length] != 0);
    }
    return -1;
}

bool dip_svg_take_number(const char **text, double *number)
{
    size_t length = dip_svg_at_end(text) ? 0 : dip_svg_number_length(*text);
    double value = 0;
    if (length == 0 || !dip_text_to_number((Text){*text, length}, &value) ||
        fabs(value) > LARGEST_SVG_NUMBER)
        return false;
    *text += length;
    *number = value;
    return true;
}

size_t dip_svg_take_numbers(const char **text, double *numbers, size_t most)
{
    size_t count = 0;
    for (; count < most && dip_svg_take_number(text, &numbers[count]); count++)
        dip_svg_take(text, ",");
    return count;
}

bool dip_svg_take_fraction(const char **text, double *fraction)
{
    if (!dip_svg_take_number(text, fraction))
        return false;
    *fraction = clamp_real(*fraction / (take_part(text, "%", 1) ? 100 : 1), 0, 1);
    return true;
}

/* Returns the index of the unit that follows a number at once, or -1. */
static int take_unit(const char **text, const char *units)
{
    return strchr(BLANKS, **text) ? -1 : dip_svg_take_choice(text, units);
}

bool dip_svg_take_length(const char **text, Length *length)
{
    static const Length units[] = {
        {1, UNIT_PIXELS},         {1, UNIT_PERCENT},        {1, UNIT_EM},
        {0.5, UNIT_EM},           {96, UNIT_PIXELS},        {96 / 2.54, UNIT_PIXELS},
        {96 / 25.4, UNIT_PIXELS}, {96 / 72.0, UNIT_PIXELS}, {16, UNIT_PIXELS},
        {16, UNIT_PIXELS},        {96 / 101.6, UNIT_PIXELS}};
    double value = 0;
    if (!dip_svg_take_number(text, &value))
        return false;
    Length unit = units[max_int(take_unit(text, "px % em ex in cm mm pt pc rem q"), 0)];
    *length = (Length){value * unit.value, unit.unit};
    return true;
}

bool dip_svg_take_angle(const char **text, double *degrees)
{
    static const double units[] = {1, 0.9, RADIAN, 360};
    if (!dip_svg_take_number(text, degrees))
        return false;
    *degrees *= units[max_int(take_unit(text, "deg grad rad turn"), 0)];
    return true;
}

bool dip_svg_take_url(const char **text, Text *url)
{
    if (!dip_svg_take(text, "url("))
        return false;
    const char *ending = dip_svg_take(text, "\"") ? "\"" : dip_svg_take(text, "'") ? "'" : ")";
    const char *end = *text + strcspn(*text, ending);
    *url = dip_text_between(*text, end);
    *text = end;
    return (*ending == ')' || dip_svg_take(text, ending)) && dip_svg_take(text, ")");
}

static double tangent(double degrees)
{
    dip_point direction = dip_direction(degrees);
    return direction.x != 0 ? direction.y / direction.x : 0;
}

/* CSS lets the numbers have units. */
static size_t take_arguments(const char **text, double numbers[MOST_TRANSFORM_NUMBERS])
{
    size_t count = 0;
    for (; count < MOST_TRANSFORM_NUMBERS; count++) {
        const char *as_length = *text;
        Length length;
        if (!dip_svg_take_length(&as_length, &length) || !dip_svg_take_angle(text, &numbers[count]))
            break;
        if (as_length > *text && length.unit == UNIT_PIXELS) {
            numbers[count] = length.value;
            *text = as_length;
        }
        dip_svg_take(text, ",");
    }
    return count;
}

static bool take_one_transform(const char **text, dip_transform *transform)
{
    int kind = dip_svg_take_choice(
        text, "matrix translate scale rotate skewX skewY translateX translateY scaleX scaleY");
    double n[MOST_TRANSFORM_NUMBERS] = {0};
    size_t count = kind >= 0 && dip_svg_take(text, "(") ? take_arguments(text, n) : 0;
    dip_point turn = kind == 3 ? dip_direction(n[0]) : (dip_point){1, 0};
    double slope = kind == 4 || kind == 5 ? tangent(n[0]) : 0;
    const struct {
        uint32_t counts; /* A bit for each number of arguments that it may have. */
        dip_transform transform;
    } forms[] = {{1 << 6, {n[0], n[2], n[4], n[1], n[3], n[5]}},
                 {6, {1, 0, n[0], 0, 1, n[1]}},
                 {6, {n[0], 0, 0, 0, n[count > 1], 0}},
                 {10,
                  {turn.x, -turn.y, n[1] - turn.x * n[1] + turn.y * n[2], turn.y, turn.x,
                   n[2] - turn.y * n[1] - turn.x * n[2]}},
                 {2, {1, slope, 0, 0, 1, 0}},
                 {2, {1, 0, 0, slope, 1, 0}},
                 {2, {1, 0, n[0], 0, 1, 0}},
                 {2, {1, 0, 0, 0, 1, n[0]}},
                 {2, {n[0], 0, 0, 0, 1, 0}},
                 {2, {1, 0, 0, 0, n[0], 0}}};
    if (count == 0 || !(forms[kind].counts >> count & 1) || !dip_svg_take(text, ")"))
        return false;
    *transform = forms[kind].transform;
    return true;
}

/* One that grows too large scales to nothing. */
dip_transform dip_svg_transform(const char *text)
{
    dip_transform whole = IDENTITY;
    while (text && !dip_svg_at_end(&text)) {
        dip_transform next;
        if (!take_one_transform(&text, &next))
            return IDENTITY;
        whole = transform_multiply(whole, next);
        if (!transform_is_within(whole, LARGEST_SVG_NUMBER))
            return (dip_transform){0};
        dip_svg_take(&text, ",");
    }
    return whole;
}

AspectRatio dip_svg_aspect_ratio(const char *text)
{
    text = text ? text : "";
    dip_svg_take(&text, "defer");
    int choice = dip_svg_take_choice(&text, "xMinYMin xMidYMin xMaxYMin xMinYMid xMidYMid xMaxYMid "
                                            "xMinYMax xMidYMax xMaxYMax none");
    if (choice < 0)
        return (AspectRatio){{0.5, 0.5}, false, false};
    int row = choice / 3;
    return (AspectRatio){{choice % 3 / 2.0, row / 2.0}, choice == 9, dip_svg_take(&text, "slice")};
}

bool dip_svg_view_box(const char *text, dip_box *box)
{
    double n[4];
    if (!text || dip_svg_take_numbers(&text, n, 4) < 4 || n[2] < 0 || n[3] < 0)
        return false;
    *box = (dip_box){n[0], n[1], n[2], n[3]};
    return true;
}

dip_transform dip_svg_fit_view(dip_box view_box, AspectRatio ratio, dip_box viewport)
{
    dip_point scale = {viewport.width / view_box.width, viewport.height / view_box.height};
    if (!ratio.stretches)
        scale.x = scale.y = ratio.slices ? max_real(scale.x, scale.y) : min_real(scale.x, scale.y);
    return (dip_transform){
        scale.x,
        0,
        viewport.x + (viewport.width - view_box.width * scale.x) * ratio.align.x -
            view_box.x * scale.x,
        0,
        scale.y,
        viewport.y + (viewport.height - view_box.height * scale.y) * ratio.align.y -
            view_box.y * scale.y};
}
