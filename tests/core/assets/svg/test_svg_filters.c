/* Filters, and the chains of them that design tools export, against the Gaussian itself. */
#include "core/base/memory.h"
#include "support/svg_text.h"

#include <math.h>

enum {
    SIDE = 96,
    NEAR = 32, /* The sides of the square that is filtered. */
    FAR = 64,
    SIGMA = 3,
    LEVELS = 6 /* The blur is within this of a true Gaussian. */
};

#define SQUARE(filter) "<rect x='32' y='32' width='32' height='32' fill='blue' " filter "/>"
#define FILTERED(primitives)                                                                       \
    "<g filter='url(#f)'>" SQUARE("") "</g><defs><filter id='f' x='0' y='0' width='96' "           \
                                      "height='96' filterUnits='userSpaceOnUse' "                  \
                                      "color-interpolation-filters='sRGB'>" primitives             \
                                      "</filter></defs>"

#define FIGMA_START "<feFlood flood-opacity='0' result='BackgroundImageFix'/>"
#define FIGMA_SHAPE                                                                                \
    "<feBlend mode='normal' in='SourceGraphic' in2='BackgroundImageFix' result='shape'/>"
#define FIGMA_HARD_ALPHA                                                                           \
    "<feColorMatrix in='SourceAlpha' type='matrix' "                                               \
    "values='0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 127 0' result='hardAlpha'/>"
#define FIGMA_RED                                                                                  \
    "<feColorMatrix type='matrix' values='0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0.8 0'/>"
#define FIGMA_DROP_SHADOW(spread)                                                                  \
    FILTERED(FIGMA_START FIGMA_HARD_ALPHA spread SOFTENED                                          \
             "<feComposite in2='hardAlpha' operator='out'/>" FIGMA_RED                             \
             "<feBlend mode='normal' in2='BackgroundImageFix' result='effect1'/>"                  \
             "<feBlend mode='normal' in='SourceGraphic' in2='effect1' result='shape'/>")
#define SOFTENED "<feOffset dx='5'/><feGaussianBlur stdDeviation='3'/>"
#define RED_FLOOD "<feFlood flood-color='rgb(255,0,0)' flood-opacity='0.8' result='flood'/>"
#define INKSCAPE_SHADOW(first, last)                                                               \
    FILTERED(RED_FLOOD "<feComposite in='flood' in2='SourceGraphic' operator='" first "' "         \
                       "result='composite1'/>"                                                     \
                       "<feGaussianBlur in='composite1' stdDeviation='3' result='blur'/>"          \
                       "<feOffset dx='5' dy='0' result='offset'/><feComposite " last "/>")

typedef enum Look {
    BLURRED,
    DROP_SHADOW, /* Shadows are red, have an alpha of 0.8, and are moved 5 to the right. */
    INNER_SHADOW
} Look;

static const struct {
    Look look;
    int32_t spread;
    const char *content;
} chains[] = {
    {BLURRED, 0, FILTERED(FIGMA_START FIGMA_SHAPE "<feGaussianBlur stdDeviation='3' result='e'/>")},
    {DROP_SHADOW, 0, FIGMA_DROP_SHADOW("")},
    {DROP_SHADOW, 4,
     FIGMA_DROP_SHADOW("<feMorphology radius='4' operator='dilate' in='SourceAlpha'/>")},
    {DROP_SHADOW, -2,
     FIGMA_DROP_SHADOW("<feMorphology radius='2' operator='erode' in='SourceAlpha'/>")},
    {INNER_SHADOW, 0,
     FILTERED(FIGMA_START FIGMA_SHAPE FIGMA_HARD_ALPHA SOFTENED
              "<feComposite in2='hardAlpha' operator='arithmetic' k2='-1' k3='1'/>" FIGMA_RED
              "<feBlend mode='normal' in2='shape' result='effect1'/>")},

    /* As Inkscape writes them. */
    {BLURRED, 0,
     "<filter id='f' style='color-interpolation-filters:sRGB' x='-0.5' width='2' y='-0.5' "
     "height='2'><feGaussianBlur stdDeviation='3'/></filter>" SQUARE("style='filter:url(#f)'")},
    {DROP_SHADOW, 0, INKSCAPE_SHADOW("in", "in='SourceGraphic' in2='offset' operator='over'")},
    {INNER_SHADOW, 0, INKSCAPE_SHADOW("out", "in='offset' in2='SourceGraphic' operator='atop'")},

    /* As people write them. */
    {BLURRED, 0, SQUARE("style='filter: blur(3px)'")},
    {DROP_SHADOW, 0, SQUARE("style='filter: drop-shadow(5px 0 3px #f00c)'")},
    {DROP_SHADOW, 0,
     FILTERED(
         "<feDropShadow dx='5' dy='0' stdDeviation='3' flood-color='red' flood-opacity='.8'/>")},
    {DROP_SHADOW, 0,
     FILTERED("<feOffset in='SourceAlpha'/>" SOFTENED FIGMA_RED
              "<feMerge><feMergeNode/><feMergeNode in='SourceGraphic'/></feMerge>")},
    {INNER_SHADOW, 0,
     FILTERED("<feComponentTransfer in='SourceAlpha'><feFuncA type='table' tableValues='1 0'/>"
              "</feComponentTransfer>" SOFTENED FIGMA_RED
              "<feComposite in2='SourceGraphic' operator='atop'/>")},
    {BLURRED, 0,
     "<g transform='scale(2)'><rect x='16' y='16' width='16' height='16' fill='blue' "
     "filter='url(#f)'/></g><filter id='f' x='-1' y='-1' width='3' height='3' "
     "primitiveUnits='objectBoundingBox'><feGaussianBlur stdDeviation='0.09375'/></filter>"}};

/* Returns how much a blurred band from `start` to `end` covers the centre of a pixel. */
static double band(int32_t x, double start, double end)
{
    return (erf((end - x - 0.5) / (SIGMA * sqrt(2))) - erf((start - x - 0.5) / (SIGMA * sqrt(2)))) /
           2;
}

static Pixel red_and_blue(double red, double blue)
{
    return (Pixel)lround(255 * red) | (Pixel)lround(255 * blue) << 16 |
           (Pixel)lround(255 * (red + blue)) << 24;
}

static Pixel expected_at(Look look, int32_t spread, int32_t x)
{
    bool is_inside = x >= NEAR && x < FAR;
    double moved = band(x, NEAR + 5 - spread, FAR + 5 + spread);
    if (look == BLURRED)
        return red_and_blue(0, band(x, NEAR, FAR));
    if (look == DROP_SHADOW)
        return is_inside ? red_and_blue(0, 1) : red_and_blue(0.8 * moved, 0);
    return is_inside ? red_and_blue(0.8 * (1 - moved), 1 - 0.8 * (1 - moved)) : 0;
}

START_TEST(blurs_and_shadows_follow_the_gaussian)
{
    for (size_t i = 0; i < COUNT_OF(chains); i++) {
        dip_renderer *renderer =
            svg_show(THIS_BACKEND, (dip_size){SIDE, SIDE}, chains[i].content, NULL);
        Picture picture = rig_render(renderer);
        for (int32_t x = 0; x < SIDE; x++)
            assert_near(&picture, x, SIDE / 2, expected_at(chains[i].look, chains[i].spread, x),
                        LEVELS, chains[i].content);
        picture_free(&picture);
        dip_renderer_destroy(renderer);
    }
}
END_TEST

/* A red pixel and a blue one, with a transparent one on each side. */
#define SMALL(attributes, primitives)                                                              \
    "<filter id='f' x='-50%' width='200%' " attributes ">" primitives "</filter>"                  \
    "<g filter='url(#f)'><path d='M1 0h1v1H1z' fill='red'/><path d='M2 0h1v1H2z' "                 \
    "fill='blue'/></g>"
#define WITH_MOVED(operator)                                                                       \
    SMALL("", "<feOffset dx='1'/><feComposite in2='SourceGraphic' operator='" operator"'/>")

START_TEST(each_primitive_does_what_it_says)
{
    static const char *const cases[][2] = {
        {WITH_MOVED("over"), "_RRB"},
        {WITH_MOVED("in"), "__R_"},
        {WITH_MOVED("out"), "___B"},
        {WITH_MOVED("atop"), "_RR_"},
        {WITH_MOVED("xor"), "_R_B"},
        {SMALL("", "<feOffset dx='1'/><feBlend in2='SourceGraphic' mode='screen'/>"), "_RMB"},
        {SMALL("", "<feOffset dx='2'/>"), "___R_"},
        {SMALL("", "<feFlood flood-color='currentColor' x='1' width='1'/>"), "_M__"},
        {SMALL("", "<feDropShadow dx='1' dy='0' stdDeviation='0' flood-color='currentColor'/>"),
         "_RBM"},
        {SMALL("", "<feColorMatrix values='0 0 1 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 1 0'/>"), "_GR_"},
        {SMALL("", "<feColorMatrix values='1 2 3'/>"), "_RB_"},
        /* In linear light, which is the default, this constant is half way in sRGB. */
        {SMALL("", "<feColorMatrix values='0 0 0 0 .2159 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0'/>"),
         "_rr_"},
        {SMALL("color-interpolation-filters='sRGB'",
               "<feComponentTransfer><feFuncR type='linear' slope='.5'/>"
               "<feFuncB type='table' tableValues='1 0'/></feComponentTransfer>"),
         "_?._"},
        {SMALL("", ""), "____"},
        /* A filter that cannot be drawn as it is written is left out whole. */
        {SMALL("", "<feOffset dx='1'/><feTurbulence/>"), "_RB_"},
        {SMALL("", "<feOffset dx='1'/>"
                   "<feColorMatrix values='1 0 0 0 0 0 1 0 0 0 0 0 1 0 0 0 0 0 18 -7'/>"),
         "_RB_"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_svg_shows(THIS_BACKEND, cases[i][0], cases[i][1], NULL);
}
END_TEST

START_TEST(atop_keeps_the_alpha_of_what_is_beneath)
{
    dip_renderer *renderer = svg_show(
        THIS_BACKEND, (dip_size){1, 1},
        "<filter id='f'>" RED_FLOOD "<feComposite in2='SourceGraphic' operator='atop'/>"
        "</filter><path d='M-1-1h3v3h-3z' fill='blue' fill-opacity='.5' filter='url(#f)'/>",
        NULL);
    Picture picture = rig_render(renderer);
    assert_near(&picture, 0, 0, red_and_blue(0.4, 0.1), 2, "atop");
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, blurs_and_shadows_follow_the_gaussian);
    ADD_ON_BOTH_BACKENDS(tests, each_primitive_does_what_it_says);
    ADD_ON_BOTH_BACKENDS(tests, atop_keeps_the_alpha_of_what_is_beneath);
}
