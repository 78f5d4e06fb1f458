/* Fonts for tests. */
#ifndef DIP_TESTS_SUPPORT_FONTS_H
#define DIP_TESTS_SUPPORT_FONTS_H

#include "support/rig.h"

/* A crisp BMFont of size 4, whose lines are 4 high. It needs TESTS_HAVE_IMAGES, and takes away any
 * file reader. Each glyph is followed by an empty column, a space is 2 wide, and T is kerned one
 * closer to L.
 *
 *     L    T    O    I  .  -
 *     W..  WWW  WWW  W  .  ..
 *     W..  .W.  W.W  W  .  WW
 *     WWW  .W.  WWW  W  W  ..
 */
dip_font pixel_font(dip_renderer *renderer, const dip_font_desc *desc);

/* One of DejaVu's, such as "Sans". It needs TESTS_HAVE_OUTLINES. */
dip_font outline_font(dip_renderer *renderer, const char *family, const dip_font_desc *desc);

#endif
