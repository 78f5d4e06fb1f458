/* Reads BMFont files. The text and binary forms are turned into the tree that the XML form has, so
 * that one reader serves all three. */
#ifndef DIP_CORE_ASSETS_FONT_BMFONT_H
#define DIP_CORE_ASSETS_FONT_BMFONT_H

#include "core/assets/document/document.h"
#include "core/assets/io/file.h"
#include "core/text/font.h"

/* These parsers each fill in a root element that already has its path. */
void dip_bmfont_parse_text(Reading *reading, Element *root, const char *bytes, size_t size);
void dip_bmfont_parse_binary(Reading *reading, Element *root, const uint8_t *bytes, size_t size);

/* Gives a font its metrics, pages, glyphs and kerning. */
void dip_bmfont_read(Reading *reading, const Element *root, Font *font);

#endif
