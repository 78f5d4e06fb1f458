/* Reads the values of SVG's attributes and properties. Each `take` function skips white space,
 * reads one value and moves the text past it; or returns false, and then the text may have moved.
 */
#ifndef DIP_CORE_ASSETS_SVG_VALUES_H
#define DIP_CORE_ASSETS_SVG_VALUES_H

#include "core/base/strings.h"
#include "core/base/transform.h"

/* Numbers beyond this are not taken, which keeps all later arithmetic finite. */
#define LARGEST_SVG_NUMBER 1e12

/* Absolute units are turned into pixels as they are read. */
typedef enum LengthUnit {
    UNIT_PIXELS,
    UNIT_EM,
    UNIT_PERCENT
} LengthUnit;

typedef struct Length {
    double value;
    LengthUnit unit;
} Length;

/* With `is_current`, it is the colour that the program gives the picture. */
typedef struct SvgColor {
    dip_color color;
    bool is_current;
} SvgColor;

typedef struct AspectRatio {
    dip_point align; /* The share of the spare room that goes before the picture. */
    bool stretches, slices;
} AspectRatio;

/* Skips white space, and returns whether the text ends there. */
bool dip_svg_at_end(const char **text);
/* Takes a keyword or a sign, in either case. A keyword must not be the start of a longer one. */
bool dip_svg_take(const char **text, const char *word);
/* Returns the index of the keyword that is taken, among some with spaces between; or -1. */
int dip_svg_take_choice(const char **text, const char *choices);
bool dip_svg_take_number(const char **text, double *number);
/* Takes up to `most` numbers with commas or spaces between them, and returns how many. */
size_t dip_svg_take_numbers(const char **text, double *numbers, size_t most);
/* A number or a percentage, from 0 to 1. */
bool dip_svg_take_fraction(const char **text, double *fraction);
bool dip_svg_take_length(const char **text, Length *length);
bool dip_svg_take_angle(const char **text, double *degrees);
bool dip_svg_take_color(const char **text, SvgColor *color);
/* Takes url(...), and gives what is in it. */
bool dip_svg_take_url(const char **text, Text *url);

/* These read a whole value, which may be NULL. A bad one gives the default. */
dip_transform dip_svg_transform(const char *text);
AspectRatio dip_svg_aspect_ratio(const char *text);
/* Returns false if there is none, or it has a negative side. */
bool dip_svg_view_box(const char *text, dip_box *box);

/* Returns the map that fits a view box, which has area, to a viewport. */
dip_transform dip_svg_fit_view(dip_box view_box, AspectRatio ratio, dip_box viewport);

#endif
