/* Small SVG files that between them have every kind of figure. */
#include "support/svg_text.h"

static const char crisp[] = SVG_FILE("width='40' height='30' shape-rendering='crispEdges'",
                                     "<path id='a' d='M-5 3L33 9L12 36z' fill='currentColor'/>"
                                     "<g transform='rotate(20 25 15)'><rect id='b' x='18' y='8' "
                                     "width='17' height='11' fill='#e64'/></g>");

static const char painted[] = SVG_FILE(
    "viewBox='0 0 40 30'",
    "<style>.line { fill: none; stroke: #4be; marker-mid: url(#dot) }</style>"
    "<linearGradient id='sky' x2='.3' y2='1'><stop stop-color='currentColor'/>"
    "<stop offset='1' stop-color='#936' stop-opacity='.6'/></linearGradient>"
    "<radialGradient id='sun' href='#sky' r='.3' fx='.4' spreadMethod='reflect'/>"
    "<pattern id='weave' width='7' height='5' patternUnits='userSpaceOnUse' "
    "patternTransform='rotate(25)'><path d='M0 0h4l3 5H2z' fill='#6b6'/></pattern>"
    "<marker id='dot' refX='1.5' refY='1.5'><circle cx='1.5' cy='1.5' r='1.2' "
    "fill='#fff'/></marker>"
    "<symbol id='b' viewBox='0 0 8 8'><circle cx='4' cy='4' r='5' fill='url(#sun)'/></symbol>"
    "<rect width='26' height='16' rx='4' fill='url(#sky)'/>"
    "<path id='a' d='M2 29Q12 8 24 17T44 14V29z' fill='url(#weave)'/>"
    "<use href='#b' x='27' y='1' width='12' height='12'/>"
    "<polyline class='line' points='2 26 9 18 17 25 30 19' stroke-dasharray='3 1'/>"
    "<text x='3' y='11' font-size='9' fill='#fed'>Svg</text>");

static const char composed[] =
    SVG_FILE("width='40' height='30'",
             "<clipPath id='round'><ellipse cx='10' cy='15' rx='9' ry='13'/></clipPath>"
             "<mask id='holes'><rect width='40' height='30' fill='#fff'/><circle cx='30' cy='9' "
             "r='5'/></mask>"
             "<g id='a' clip-path='url(#round)'><path d='M0 0h20L0 22z' fill='#fc4'/>"
             "<path d='M20 3v27H0z' fill='currentColor'/></g>"
             "<path id='b' d='M21 2h22L28 16z' fill='#4be' mask='url(#holes)'/>"
             "<g opacity='.6'><circle cx='27' cy='23' r='6' fill='#e64'/>"
             "<circle cx='33' cy='23' r='6' fill='#6b6'/></g>");

static const char filtered[] = SVG_FILE(
    "width='40' height='30'",
    "<filter id='inner' color-interpolation-filters='sRGB'><feFlood flood-color='#204'/>"
    "<feComposite in2='SourceGraphic' operator='out'/><feGaussianBlur stdDeviation='1.5 1'/>"
    "<feOffset dx='1' dy='1.5'/><feComposite in2='SourceGraphic' operator='atop'/></filter>"
    "<rect id='a' x='2' y='2' width='19' height='16' rx='4' fill='#fc4' filter='url(#inner)'/>"
    "<circle id='b' cx='30' cy='10' r='6' fill='#e64' filter='drop-shadow(1 3 1.5)'/>"
    "<path d='M8 12h16v15H8z' fill='#4be' style='mix-blend-mode: multiply'/>");

const char *svg_sample(SvgSample sample)
{
    static const char *const texts[] = {crisp, painted, composed, filtered};
    return texts[sample];
}
