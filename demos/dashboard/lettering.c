/* A line font, drawn as stroked paths. It needs no file, is sharp at every size, and gives the same
 * pixels in a browser, whose reader of outline fonts is not the desktop's. */
#include "dashboard.h"

#include <stdio.h>
#include <string.h>

#define EM 20.0F
#define GAP 3.8 /* From the middle of one glyph's last stroke to the next glyph's first. */

/* The baseline is at y = 0, small letters reach up to -10 and capitals to -14. A contour is its
 * first point and then relative SVG commands, and a bar parts two contours. */
typedef struct Glyph {
    float width;
    const char *contours;
} Glyph;

#define BOWL "0 -5a4.3 5 0 0 0 8.6 0a4.3 5 0 0 0 -8.6 0"
#define ARCH "0 -6a4 4 0 0 1 8 0v6"
#define RING "0 -7a6.4 7.1 0 0 0 12.8 0a6.4 7.1 0 0 0 -12.8 0"
#define LOBE "0 0v-14h4.4a4 4 0 0 1 0 8h-4.4"

/* It has only the characters that the demo shows. A backtick stands for the degree sign. */
static const Glyph GLYPHS[128] = {
    [' '] = {2.0F, ""},
    ['%'] = {12, "0 -11a2.4 3 0 0 0 4.8 0a2.4 3 0 0 0 -4.8 0|10.4 -14l-8.8 14|"
                 "7.2 -3a2.4 3 0 0 0 4.8 0a2.4 3 0 0 0 -4.8 0"},
    ['$'] = {8.4F, "8 -12c-1.6 -3 -7.6 -2.6 -7.6 1.3c0 4.4 8 2.6 8 7.2c0 4.2 -6.8 4.6 -8.4 1.3|"
                   "4.2 -16v2|4.2 0v2"},
    [','] = {0.6F, ".6 -.4l-.9 2.8"},
    ['.'] = {0.6F, ".3 -.5v.4"},
    [':'] = {0.6F, ".3 -.5v.4|.3 -9v.4"},
    ['`'] = {4.4F, "0 -12a2.2 2.2 0 0 0 4.4 0a2.2 2.2 0 0 0 -4.4 0"},
    ['0'] = {8.4F, "0 -7c0 9.4 8.4 9.4 8.4 0c0 -9.4 -8.4 -9.4 -8.4 0"},
    ['1'] = {6, ".4 -11.2l4.2 -2.8v14"},
    ['2'] = {8.4F, ".3 -11c.9 -4.4 7.7 -4 7.7 .7c0 3 -3.6 5.6 -7.8 10.3h8.2"},
    ['3'] = {8.4F, ".6 -14h7.2l-4.4 5.4c6.6 -.6 6.4 8.7 .6 8.7q-3 0 -4 -2.3"},
    ['4'] = {8.4F, "6.6 0v-14l-6.9 10.4h9"},
    ['5'] = {8.4F, "7.6 -14h-6.2l-.7 6.2c3.2 -2.4 7.7 -.8 7.7 3.3c0 5 -6.4 5.8 -8.3 2.4"},
    ['6'] = {8.4F, "0 -4.2a4.2 4.2 0 0 0 8.4 0a4.2 4.2 0 0 0 -8.4 0|5.4 -14l-4.8 7.6"},
    ['7'] = {8.4F, "0 -14h8.4l-5.8 14"},
    ['8'] = {8.4F, "4.2 -7.8a3.5 3.1 0 0 0 0 -6.2a3.5 3.1 0 0 0 0 6.2"
                   "a4.2 3.9 0 0 0 0 7.8a4.2 3.9 0 0 0 0 -7.8"},
    ['9'] = {8.4F, "0 -9.8a4.2 4.2 0 0 0 8.4 0a4.2 4.2 0 0 0 -8.4 0|3 0l4.8 -7.6"},
    ['A'] = {11, "0 0l5.5 -14l5.5 14|1.8 -4.2h7.4"},
    ['B'] = {8.8F, "0 -7.4h4.4a3.3 3.3 0 0 0 0 -6.6h-4.4v14h5.1a3.7 3.7 0 0 0 0 -7.4h-1"},
    ['C'] = {11, "11 -12.2a6.5 7.1 0 1 0 0 10.4"},
    ['D'] = {10.6F, "0 0v-14h4a6.6 7 0 0 1 0 14z"},
    ['E'] = {7.8F, "7.8 -14h-7.8v14h7.8|0 -7.2h6.8"},
    ['H'] = {10, "0 -14v14|10 -14v14|0 -7.2h10"},
    ['L'] = {7, "0 -14v14h7.4"},
    ['P'] = {8, LOBE},
    ['Q'] = {12.8F, RING "|8.2 -4l4.6 4.8"},
    ['R'] = {8.6F, LOBE "|4.4 -6l4.2 6"},
    ['S'] = {8.4F, "8 -12c-1.6 -3 -7.6 -2.6 -7.6 1.3c0 4.4 8 2.6 8 7.2c0 4.2 -6.8 4.6 -8.4 1.3"},
    ['T'] = {8.4F, "0 -14h10|5 -14v14"},
    ['W'] = {16, "0 -14l3.8 14l4.2 -13.6l4.2 13.6l3.8 -14"},
    ['Y'] = {8.6F, "0 -14l5 8l5 -8|5 -6v6"},
    ['a'] = {8.8F, BOWL "|8.6 -10v10"},
    ['b'] = {8.4F, BOWL "|0 -14.5v14.5"},
    ['c'] = {7.4F, "7.6 -8.5a4.4 5 0 1 0 0 7"},
    ['d'] = {8.8F, BOWL "|8.6 -14.5v14.5"},
    ['e'] = {8.4F, "0 -5.2h8.6c0 -6.4 -8.6 -6.4 -8.6 .2c0 5.2 5.4 6.2 7.9 3.4"},
    ['f'] = {4.8F, "1.8 0v-11.5q0 -3.2 3.6 -3|-.2 -10h5.2"},
    ['g'] = {8.8F, BOWL "|8.6 -10v10.2c0 4.6 -5.6 5.2 -7.8 2.8"},
    ['h'] = {8, ARCH "|0 -14.5v14.5"},
    ['i'] = {0.4F, ".2 -10v10|.2 -14.2v.3"},
    ['k'] = {6.8F, "0 -14.5v14.5|6.6 -10l-6.6 6|2.6 -6.2l4.6 6.2"},
    ['l'] = {0.4F, ".2 -14.5v14.5"},
    ['m'] = {13.2F, "0 -10v10|0 -6.7a3.3 3.3 0 0 1 6.6 0v6.7|6.6 -6.7a3.3 3.3 0 0 1 6.6 0v6.7"},
    ['n'] = {8, ARCH "|0 -10v10"},
    ['o'] = {8.6F, "0 -5a4.4 5 0 0 0 8.8 0a4.4 5 0 0 0 -8.8 0"},
    ['p'] = {8.4F, BOWL "|0 -10v14"},
    ['r'] = {4.4F, "0 -10v10|0 -5.4q.4 -4.8 5 -4.6"},
    ['s'] = {6.8F, "6.5 -8.7c-1.4 -2 -6.2 -1.9 -6.2 1c0 3.2 6.5 1.8 6.5 5.1c0 3.2 -5.4 3.3 -6.8 1"},
    ['t'] = {5.2F, "1.7 -13v10q0 3.4 3.7 2.9|-.3 -10h5.4"},
    ['u'] = {8.2F, "0 -10v6a4 4 0 0 0 8 0|8 -10v10"},
    ['v'] = {7.8F, "-.2 -10l4.1 10l4.1 -10"},
    ['w'] = {12.6F, "-.2 -10l3.2 10l3.3 -9.6l3.3 9.6l3.2 -10"},
    ['y'] = {7.8F, "-.2 -10l4.2 9.8|8 -10l-5 12.2q-.8 2 -2.8 1.8"},
};

static const Glyph *glyph_of(char character)
{
    const Glyph *glyph = &GLYPHS[character & 127];
    return glyph->contours ? glyph : &GLYPHS[' '];
}

static void add_glyph(dip_renderer *renderer, dip_path path, const Glyph *glyph, double left)
{
    for (const char *contour = glyph->contours; *contour;) {
        int length = (int)strcspn(contour, "|");
        char svg[160];
        snprintf(svg, sizeof svg, "M%.2f 0m%.*s", left, length, contour);
        dip_path_add_svg(renderer, path, svg);
        contour += length + (contour[length] == '|');
    }
}

void text_set(dip_renderer *renderer, const Text *text, const char *string)
{
    double width = -GAP;
    for (const char *character = string; *character; character++)
        width += glyph_of(*character)->width + GAP;

    dip_path path = dip_path_create(renderer, NULL);
    double left = -text->style.pivot * width;
    for (const char *character = string; *character; character++) {
        add_glyph(renderer, path, glyph_of(*character), left);
        left += glyph_of(*character)->width + GAP;
    }
    dip_stroke stroke = {.width = text->style.bold ? 2.1F : 1.7F,
                         .color = text->style.color,
                         .cap = DIP_CAP_ROUND,
                         .join = DIP_JOIN_ROUND};
    dip_shape_set(renderer, text->node,
                  &(dip_shape){.kind = DIP_SHAPE_PATH, .path = path, .stroke = &stroke});
    dip_path_destroy(renderer, path);
}

Text text_create(dip_renderer *renderer, dip_node parent, dip_point at, const char *string,
                 TextStyle style)
{
    dip_vec2 scale = {style.size / EM, style.size / EM};
    dip_node_desc node = {.parent = parent, .position = at, .scale = &scale};
    Text text = {dip_shape_create(renderer, &node, &(dip_shape){0}), style};
    text_set(renderer, &text, string);
    return text;
}
