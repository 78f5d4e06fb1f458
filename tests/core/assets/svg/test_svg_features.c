/* What each feature of SVG draws, in pictures of a few pixels that are worked out from the
 * specification. */
#include "core/base/memory.h"
#include "support/svg_text.h"

typedef struct Case {
    const char *content, *mosaic;
} Case;

#define DOT(x, attributes) "<rect x='" #x "' width='1' height='1' " attributes "/>"
#define ALL(attributes) "<rect width='100%' height='100%' " attributes "/>"
/* Red up to half way, and then blue. */
#define HALVES "<stop offset='.5' stop-color='red'/><stop offset='50%' stop-color='blue'/>"

static void assert_cases(dip_backend backend, const Case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++)
        assert_svg_shows(backend, cases[i].content, cases[i].mosaic, NULL);
}

START_TEST(every_shape_has_its_outline)
{
    static const Case cases[] = {
        {"<rect x='1' y='1' width='2' height='1' fill='red'/>", "____|_RR_|____"},
        {"<rect width='9' height='9' rx='4'/>", "_???.|??...|?....|?....|....."},
        {"<rect width='20' height='4' rx='9' ry='1'/>", "?????????.|..........|.........."},
        {"<circle r='4' fill='red'/>", "RRR?_|RRR?_|RR??_|???__|_____"},
        {"<ellipse rx='6' ry='2' fill='red'/>", "RRRRR?_|??????_|_______"},
        {"<line x1='1' y1='1' x2='3' y2='1' stroke='red' stroke-width='2'/>", "_RR_|_RR_|____"},
        {"<polyline points='.5,3 .5,.5 3,.5' fill='none' stroke='red'/>", "RRR|R__|R__"},
        {"<polygon points='.5,.5 2.5,.5 2.5,2.5 .5,2.5' fill='none' stroke='red'/>", "RRR|R_R|RRR"},
        {"<path d='M0 0h3v3H0zM1 1h1v1H1z'/><path d='M3 0h3v3H3zM4 1h1v1H4z' fill-rule='evenodd'/>",
         "......|...._.|......"},
        {"<path d='M0 0H4A4 4 0 0 1 0 4z' fill='red'/>", "RRR?_|RRR?_|RR??_|???__|_____"},
        /* A path is drawn up to its first fault, and a shape with no size is not drawn. */
        {"<path d='M0 0h1v1H0zM1 0x1v1H1z'/><rect x='2' width='0' height='1' stroke='red'/>",
         ".__"}};
    assert_cases(THIS_BACKEND, cases, COUNT_OF(cases));
}
END_TEST

#define NESTED(ratio, attributes)                                                                  \
    "<svg viewBox='10 0 2 1' preserveAspectRatio='" ratio "' " attributes                          \
    ">" DOT(10, "fill='red'") DOT(11, "fill='blue'") "</svg>"

START_TEST(transforms_view_boxes_and_units_place_things)
{
    static const Case cases[] = {
        {DOT(0, "transform='translate(1) scale(2,1)'"), "_.._"},
        {DOT(0, "transform='rotate(90 1 1)'") DOT(0, "transform='matrix(1 0 0 1 0 1)' fill='red'"),
         "_.|R_"},
        {"<path d='M0 0h1l-2 2h-1z' transform='skewX(45)'/>", "._|._"},
        {DOT(1,
             "style='transform: scale(3, 1); transform-box: fill-box; transform-origin: center'"),
         "..._"},
        {NESTED("", "width='4' height='1'"), "_RB_"},
        {NESTED("xMaxYMin", "width='4' height='1'"), "__RB"},
        {NESTED("none", "width='4' height='1'"), "RRBB"},
        {NESTED("xMinYMin slice", "width='3' height='2'"), "RRB_|RRB_"},
        {NESTED("xMinYMin slice", "width='3' height='2' overflow='visible'"), "RRBB|RRBB"},
        {"<g transform='scale(.03125 1)'><rect width='1in' height='1'/>"
         "<rect y='1' width='48pt' height='1'/><rect y='2' width='25.4mm' height='1'/>"
         "<rect y='3' width='2em' height='1'/><rect y='4' width='1600%' height='1'/></g>",
         "..._|..__|..._|.___|..__"}};
    assert_cases(DIP_BACKEND_BITMAP, cases, COUNT_OF(cases));
}
END_TEST

START_TEST(use_symbol_and_switch_choose_what_is_drawn)
{
    static const Case cases[] = {
        {"<defs>" DOT(0, "id='a'") "</defs><use href='#a' x='1' fill='red'/>"
                                   "<use xlink:href='#a' x='2' fill='blue'/><use href='#none'/>",
         "_RB"},
        {"<symbol id='s' viewBox='0 0 1 1'><rect width='9' height='9'/></symbol>"
         "<use href='#s' x='1' width='2' height='2'/>",
         "_.._|_.._|____"},
        {"<switch><foreignObject/>" DOT(0, "systemLanguage='fr'") DOT(1, "requiredExtensions='x'")
             DOT(2, "systemLanguage='de, en-GB'") DOT(3, "") "</switch>",
         "__._"},
        {"<g display='none'>" DOT(0, "display='inline'") "</g><g visibility='hidden'>" DOT(1, "")
             DOT(2, "visibility='visible'") "</g>",
         "__."},
        {"<x:rect xmlns:x='urn:other' width='1' height='1'/>"
         "<s:rect xmlns:s='http://www.w3.org/2000/svg' x='1' width='1' height='1'/>",
         "_."}};
    assert_cases(DIP_BACKEND_BITMAP, cases, COUNT_OF(cases));
}
END_TEST

START_TEST(styles_cascade_and_colours_are_read_in_every_form)
{
    static const Case cases[] = {
        {DOT(0, "fill='#f00'") DOT(1, "fill='#00FF00'") DOT(2, "fill='rgb(0%, 0%, 100%)'")
             DOT(3, "fill='hsl(60, 100%, 50%)'") DOT(4, "fill='Teal'") DOT(5, "fill='#0000'")
                 DOT(6, "fill='nonsense'"),
         "RGBYc_."},
        {DOT(0, "fill='currentColor'") "<g color='red'>" DOT(1, "fill='currentColor'") "</g>",
         "MR"},
        {"<style>#b { fill: blue } .a { fill: lime } rect { fill: red }"
         " .i { fill: cyan !important }</style>" DOT(0, "fill='white'") DOT(1, "class='x a'")
             DOT(2, "class='a' id='b'") DOT(3, "class='a' style='fill: yellow'")
                 DOT(4, "class='i' style='fill: yellow'"),
         "RGBYC"},
        {"<style><![CDATA[ /* { */ @media print { * { fill: white } } g rect { fill: red }"
         " g > a > rect, [k='v'] { fill: blue } rect + rect { fill: lime } ]]></style>"
         "<g>" DOT(0, "") DOT(1, "") "<a>" DOT(2, "") "</a></g>" DOT(3, "k='v'") "<g/>" DOT(4, ""),
         "RGBB."},
        {"<g fill='red'>" DOT(0, "style='fill: blue; fill: inherit'")
             DOT(1, "style='fill: blue; fill: 12'") DOT(2, "fill='var(--ink, lime)'") "</g>",
         "RBG"}};
    assert_cases(DIP_BACKEND_BITMAP, cases, COUNT_OF(cases));
}
END_TEST

START_TEST(gradients_and_patterns_paint)
{
    static const Case cases[] = {
        {"<linearGradient id='g'>" HALVES "</linearGradient>"
         "<rect x='1' width='4' height='1' fill='url(#g)'/>",
         "_RRBB"},
        {"<linearGradient id='g' gradientTransform='rotate(90)'>" HALVES
         "</linearGradient>" ALL("fill='url(#g)'"),
         "RR|BB"},
        {"<linearGradient id='a' gradientUnits='userSpaceOnUse' x2='2'>" HALVES "</linearGradient>"
         "<linearGradient id='b' href='#a' spreadMethod='repeat'/>"
         "<linearGradient id='c' href='#b' spreadMethod='reflect'/>" ALL("fill='url(#a)'")
             ALL("y='1' fill='url(#b)'") ALL("y='2' fill='url(#c)'"),
         "RBBBBB|RBRBRB|RBBRRB"},
        {"<radialGradient id='g'>" HALVES "</radialGradient>" ALL("fill='url(#g)'"),
         "BBBB|BRRB|BRRB|BBBB"},
        {ALL("") "<linearGradient id='g'><stop stop-color='white'/><stop offset='1' "
                 "stop-color='white' stop-opacity='0'/></linearGradient>" ALL("fill='url(#g)'"),
         "?w?"},
        {"<linearGradient id='g'><stop offset='.5' stop-color='currentColor'/>"
         "<stop offset='.5' stop-color='red'/></linearGradient>" ALL("fill='url(#g)'"),
         "MR"},
        {DOT(0, "fill='url(#none) red'") DOT(1, "fill='url(#none)'"), "R_"},
        {"<pattern id='p' x='1' width='3' height='2' patternUnits='userSpaceOnUse'>" DOT(
             0, "fill='red'") "<rect x='2' y='1' width='9' height='9' "
                              "fill='blue'/></pattern>" ALL("fill='url(#p)'"),
         "_R__R__|B__B__B|_R__R__"},
        {"<pattern id='p' width='.5' height='1' viewBox='0 0 2 1' "
         "preserveAspectRatio='none'>" DOT(0, "fill='currentColor'") "</pattern>" ALL(
             "fill='url(#p)'"),
         "MM__MM__"},
        /* Tiles that are too large to be drawn aside. */
        {"<pattern id='p' width='2000' height='2000' patternUnits='userSpaceOnUse' "
         "patternTransform='translate(2)'>" DOT(0, "fill='red'")
             DOT(1998, "fill='blue'") "</pattern><rect width='3' height='1' fill='url(#p)'/>",
         "B_R_"}};
    assert_cases(THIS_BACKEND, cases, COUNT_OF(cases));
}
END_TEST

START_TEST(a_gradient_mixes_straight_colours)
{
    dip_renderer *renderer = svg_show(
        THIS_BACKEND, (dip_size){3, 1},
        "<linearGradient id='g'><stop stop-color='red'/><stop offset='1' stop-color='blue' "
        "stop-opacity='0'/></linearGradient>" ALL("fill='url(#g)'"),
        NULL);
    Picture picture = rig_render(renderer);
    assert_near(&picture, 1, 0, 0x80400040, 2, "half transparent purple");
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}
END_TEST

#define MARKER(attributes)                                                                         \
    "<marker id='m' markerWidth='2' markerHeight='1' refX='.5' refY='.5' " attributes              \
    ">" DOT(0, "fill='red'") DOT(1, "fill='context-stroke'") DOT(2, "") "</marker>"

START_TEST(strokes_have_dashes_caps_markers_and_an_order)
{
    static const Case cases[] = {
        {"<path d='M0 .5h8' stroke='red' stroke-dasharray='2,1' stroke-dashoffset='1'/>"
         "<path d='M0 1.5h8' stroke='red' stroke-dasharray='1' pathLength='4'/>"
         "<path d='M0 2.5h8' stroke='red' stroke-dasharray='1 -1'/>",
         "R_RR_RR_|RR__RR__|RRRRRRRR"},
        {"<path d='M1.5 .5h1M4.5 .5z' stroke='red' stroke-linecap='square'/>", "_RR_R_"},
        {"<path d='M2 9V2h7' fill='none' stroke='red' stroke-width='4' stroke-linejoin='bevel'/>",
         "_?R|?RR|RRR"},
        {"<path d='M0 .5h1' stroke='red' stroke-width='2' transform='scale(2)' "
         "vector-effect='non-scaling-stroke'/>",
         "RR_|RR_|___"},
        {"<rect x='1' y='-5' width='9' height='9' fill='blue' stroke='red' stroke-width='2'/>",
         "RRB"},
        {"<rect x='1' y='-5' width='9' height='9' fill='blue' stroke='red' stroke-width='2' "
         "paint-order='stroke'/>",
         "RBB"},
        {MARKER("") "<path d='M.5 .5h3h3' stroke='blue' stroke-opacity='0' "
                    "style='marker: url(#m)'/>",
         "RB_RB_RB_"},
        {MARKER("orient='auto-start-reverse'") "<path d='M1.5 .5h2v1' fill='none' stroke='blue' "
                                               "stroke-opacity='0' marker-start='url(#m)' "
                                               "marker-end='url(#m)'/>",
         "BR__|___R|___B"},
        {MARKER("") "<path d='M-9 1H1' stroke='blue' stroke-opacity='0' stroke-width='2' "
                    "marker-end='url(#m)'/>",
         "RRBB_|RRBB_"}};
    assert_cases(DIP_BACKEND_BITMAP, cases, COUNT_OF(cases));
}
END_TEST

START_TEST(clips_masks_opacity_and_blend_modes_compose)
{
    static const Case cases[] = {
        {"<clipPath id='c'>" DOT(0, "")
             DOT(2, "fill='none'") "</clipPath>" ALL("clip-path='url(#c)'"),
         "._._"},
        {"<clipPath id='c' clipPathUnits='objectBoundingBox'><rect width='.5' height='1'/>"
         "</clipPath><rect x='1' width='4' height='1' clip-path='url(#c)'/>",
         "_..__"},
        {"<clipPath id='a'><rect width='4' height='1'/></clipPath>"
         "<clipPath id='c' clip-path='url(#a)' transform='translate(1)'>"
         "<path d='M0 0h9v1H0zM1 0h1v1H1z' clip-rule='evenodd'/></clipPath>" ALL(
             "clip-path='url(#c)'"),
         "_._._"},
        {ALL("") "<mask id='m'>" DOT(0, "fill='white'") DOT(1, "fill='gray'")
             DOT(2, "") "</mask>" ALL("fill='red' mask='url(#m)'"),
         "Rr.."},
        {"<mask id='m' style='mask-type: alpha' maskUnits='userSpaceOnUse' x='1' width='2'>" ALL(
             "") "</mask>" ALL("fill='red' mask='url(#m)'"),
         "_RR_"},
        {ALL("") "<g opacity='.5'><rect width='2' height='1' fill='red'/>" DOT(
             1, "fill='blue'") "</g>" DOT(2, "fill='lime' fill-opacity='50%'"),
         "rbg"},
        {"<rect width='3' height='1' fill='yellow'/><g fill='cyan'>" DOT(
             0, "style='mix-blend-mode: multiply'") DOT(1, "style='mix-blend-mode: screen'")
             DOT(2, "style='mix-blend-mode: difference'")
                 DOT(3, "style='mix-blend-mode: multiply'") "</g>",
         "GWMC"},
        {ALL("fill='yellow'") "<g style='isolation: isolate'>" DOT(
             0, "fill='cyan' style='mix-blend-mode: multiply'") "</g>",
         "CY"}};
    assert_cases(THIS_BACKEND, cases, COUNT_OF(cases));
}
END_TEST

START_TEST(images_are_embedded)
{
    static const Case cases[] = {
        {"<image x='1' href='" RED_BLUE_URL "'/>", "_RB_"},
        {"<image width='4' height='1' href='" RED_BLUE_URL "'/>", "_RB_"},
        {"<image height='2' image-rendering='pixelated' href='" RED_BLUE_URL "'/>", "RRBB|RRBB"},
        {"<image width='1' height='1' preserveAspectRatio='xMaxYMax slice' href='" RED_BLUE_URL
         "'/>",
         "B_"},
        /* As Figma fills a shape with a photograph. */
        {"<rect x='1' width='2' height='1' fill='url(#p)'/><defs><pattern id='p' width='1' "
         "height='1' patternContentUnits='objectBoundingBox'><use xlink:href='#i' "
         "transform='scale(.5 1)'/></pattern><image id='i' width='2' height='1' "
         "xlink:href='" RED_BLUE_URL "'/></defs>",
         "_RB_"},
        {"<image x='1' width='2' height='1' href=\"data:image/svg+xml,%3Csvg viewBox='0 0 4 2'%3E"
         "%3Crect width='2' height='9' fill='%23f00'/%3E%3C/svg%3E\"/>",
         "_R_|___"}};
    assert_cases(THIS_BACKEND, cases, COUNT_OF(cases));
}
END_TEST

START_TEST(a_reference_that_leads_back_to_itself_is_passed_over)
{
    static const Case cases[] = {
        {"<g id='a'>" DOT(0, "") "<use href='#a' x='1'/></g><use id='b' href='#b'/>", "._"},
        {"<linearGradient id='a' href='#b'/><linearGradient id='b' href='#a'>" HALVES
         "</linearGradient>" ALL("fill='url(#a)'"),
         "RB"},
        {"<clipPath id='c' clip-path='url(#c)'>" DOT(0,
                                                     "") "</clipPath>" ALL("clip-path='url(#c)'"),
         "._"},
        {"<mask id='m'>" DOT(0, "fill='white' mask='url(#m)'") "</mask>" ALL("mask='url(#m)'"),
         "._"},
        {"<pattern id='p' width='1' height='1'>" DOT(0, "fill='url(#p) red'") "</pattern>" ALL(
             "fill='url(#p)'"),
         "R_"}};
    assert_cases(DIP_BACKEND_BITMAP, cases, COUNT_OF(cases));
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, every_shape_has_its_outline);
    ADD_ON_BOTH_BACKENDS(tests, gradients_and_patterns_paint);
    ADD_ON_BOTH_BACKENDS(tests, a_gradient_mixes_straight_colours);
    ADD_ON_BOTH_BACKENDS(tests, clips_masks_opacity_and_blend_modes_compose);
    if (TESTS_HAVE_IMAGES)
        ADD_ON_BOTH_BACKENDS(tests, images_are_embedded);
    if (is_rerun_for_es())
        return;
    /* These differ only in what is read, so one backend will do. */
    tcase_add_test(tests, transforms_view_boxes_and_units_place_things);
    tcase_add_test(tests, use_symbol_and_switch_choose_what_is_drawn);
    tcase_add_test(tests, styles_cascade_and_colours_are_read_in_every_form);
    tcase_add_test(tests, strokes_have_dashes_caps_markers_and_an_order);
    tcase_add_test(tests, a_reference_that_leads_back_to_itself_is_passed_over);
}
