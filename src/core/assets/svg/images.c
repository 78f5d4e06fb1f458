/* Converts images: those that are embedded in the file, and those beside it. An image that cannot
 * be read is named in the warning, and the rest is drawn. */
#include "core/assets/io/file.h"
#include "core/assets/svg/reader.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_IMAGE_PIXELS = 1 << 26 /* In all the images of one file. */
};

/* What an image element has been read as. Both are NULL if it shows nothing. */
typedef struct SvgImage {
    Texture *texture;
    SvgElement *root;
} SvgImage;

/* Returns a copy of a text in which each %XX is its byte, and gives its length. */
static char *unescape(SvgReader *reader, const char *text, size_t *length)
{
    char *copy = scratch_allocate(reader, strlen(text) + 1, 1);
    for (*length = 0; copy && *text; text++) {
        bool is_escape = *text == '%' && text[1] &&
                         strspn((char[]){text[1], text[2], 0}, "0123456789abcdefABCDEF") == 2;
        copy[(*length)++] =
            (char)(is_escape ? strtol((char[]){text[1], text[2], 0}, NULL, 16) : *text);
        text += is_escape ? 2 : 0;
    }
    return copy;
}

static bool is_svg_file(Contents contents)
{
    const char *bytes = contents.bytes;
    size_t start = 0;
    while (start < contents.size && bytes[start] && strchr(BLANKS "\xef\xbb\xbf", bytes[start]))
        start++;
    return start < contents.size && (bytes[start] == '<' || bytes[start] == '\x1f');
}

static Texture *decode(SvgReader *reader, const SvgElement *element, Contents contents)
{
    dip_renderer *renderer = reader->reading->renderer;
    Svg *svg = reader->svg;
    dip_image_file file = {.bytes = contents.bytes,
                           .size = contents.size,
                           .fit = {DIP_MAX_SVG_IMAGE_SIZE, DIP_MAX_SVG_IMAGE_SIZE}};
    Pixmap *pixmap = ARRAY_RESERVE(renderer, svg->textures, svg->textures.count + 1)
                         ? dip_image_read(renderer, "the image", &file, METADATA_APPLIED).pixmap
                         : NULL;
    Texture *texture = pixmap ? dip_texture_adopt(renderer, pixmap) : NULL;
    if (texture) {
        svg->textures.items[svg->textures.count++] = texture;
        reader->image_pixels += rect_area(rect_of_size(pixmap->size));
    }
    dip_reading_check(reader->reading, element->xml, texture != NULL);
    return texture;
}

static SvgImage read_contents(SvgReader *reader, const SvgElement *element, Contents contents)
{
    if (!is_svg_file(contents))
        return (SvgImage){decode(reader, element, contents), NULL};
    SvgElement *root =
        dip_svg_parse(reader, "an SVG within the file", contents.bytes, contents.size);
    if (root)
        dip_svg_spend(reader, element, contents.size);
    return (SvgImage){NULL, root};
}

static SvgImage read_embedded(SvgReader *reader, const SvgElement *element, const char *url)
{
    const char *comma = url + strcspn(url, ",");
    Contents contents = {0};
    char *data = unescape(reader, comma + (*comma != 0), &contents.size);
    contents.bytes = data;
    if (data && comma - url >= 7 && memcmp(comma - 7, ";base64", 7) == 0)
        contents.bytes = dip_read_base64(reader->reading, element->xml, data, &contents.size);
    return contents.bytes ? read_contents(reader, element, contents) : (SvgImage){0};
}

/* Returns the path of a file that an image may be read from, or NULL. An SVG that is itself an
 * image reads none. */
static const char *find_path_of(SvgReader *reader, const SvgElement *element, const char *url)
{
    const dip_svg_file *file = reader->file;
    size_t length = 0;
    url += strncmp(url, "file://", 7) == 0 ? 7 : 0;
    const char *given = unescape(reader, url, &length);
    size_t scheme = strcspn(url, ":/\\");
    if (!given || element->root != reader->root || (url[scheme] == ':' && scheme > 1))
        return NULL;
    const char *own = file->path ? file->path : "";
    char *joined = scratch_allocate(reader, strlen(own) + length + 3, 1);
    if (!joined)
        return NULL;
    dip_path_join("", given, joined);
    bool is_outside =
        !file->path || joined[0] == '/' || strchr(joined, ':') || strncmp(joined, "../", 3) == 0;
    dip_path_join(own, given, joined);
    return !is_outside || file->reads_outside ? joined : NULL;
}

static SvgImage read_image(SvgReader *reader, const SvgElement *element)
{
    Reading *reading = reader->reading;
    const char *url = dip_svg_href(element);
    SvgImage image = {0};
    if (!url || dip_svg_at_end(&url))
        return image;
    bool is_embedded = strncmp(url, "data:", 5) == 0;
    const char *path = is_embedded ? NULL : find_path_of(reader, element, url);
    Contents contents;
    if (is_embedded) {
        image = read_embedded(reader, element, url);
    } else if (!path) {
        dip_svg_leave_out(reader, "images from outside the file's folder");
    } else if (dip_reading_check(
                   reading, element->xml,
                   dip_file_open(reading->renderer, path, DIP_MAX_SVG_BYTES, &contents))) {
        image = read_contents(reader, element, contents);
        dip_file_close(reading->renderer, contents);
    }
    if (reading->failed && reading->error.code != DIP_ERROR_LIMIT && dip_reading_recover(reading)) {
        Phrase fault = {"an image ("};
        dip_phrase_add(&fault, reading->error.message, ")");
        dip_svg_leave_out(reader, fault.text);
        reader->image_pixels += MOST_IMAGE_PIXELS / 1024;
    }
    if (reader->image_pixels > MOST_IMAGE_PIXELS)
        dip_reading_fail(reading, element->xml, DIP_ERROR_LIMIT,
                         "the file's images have too many pixels; the limit is %d",
                         MOST_IMAGE_PIXELS);
    return image;
}

static const Figure *show_texture(SvgReader *reader, const Scope *scope, const SvgElement *element,
                                  Texture *texture, dip_box viewport)
{
    dip_size size = texture->state.pixmap->size;
    Box own = box_of_rect(rect_of_size(size));
    dip_transform fit = dip_svg_fit_view(
        box_to_public(own), dip_svg_aspect_ratio(dip_svg_attribute(element, "preserveAspectRatio")),
        viewport);
    dip_pattern pattern = {.box = box_to_public(transform_apply_box(fit, own))};
    Box shown = box_intersect(box_from_public(pattern.box), box_from_public(viewport));
    if (!box_has_area(shown) || !box_holds(box_grow((Box){0}, DIP_MAX_COORDINATE), shown))
        return NULL;
    const Shape *shape =
        dip_svg_keep_shape(reader, element, &(dip_shape){.box = box_to_public(shown)});
    PaintDesc desc = {.pattern = &pattern, .texture = texture, .frame = rect_of_size(size)};
    return dip_figure_of_shape(
        reader, shape, (PartRequest){.part = PART_AREA},
        (FigurePaint){.color = {255, 255, 255, 255},
                      .is_pixelated = scope->style->image_rendering >= RENDERING_CRISP,
                      .paint = shape ? dip_svg_keep_paint(reader, &desc, shape) : NULL});
}

/* An SVG with no view box is scaled as a picture of its own size. */
static const Figure *show_svg(SvgReader *reader, const SvgElement *element, SvgElement *root,
                              dip_point size, dip_box viewport)
{
    const char *ratio = dip_svg_attribute(element, "preserveAspectRatio");
    dip_box own = size.x > 0 && size.y > 0 ? (dip_box){0, 0, size.x, size.y}
                                           : (dip_box){0, 0, viewport.width, viewport.height};
    const Figure *figure =
        dip_figure_isolate(reader, dip_svg_convert_root(reader, root, &own).figure);
    figure = dip_figure_transform(reader, figure,
                                  dip_svg_fit_view(own, dip_svg_aspect_ratio(ratio), viewport));
    return dip_figure_crop(reader, figure, box_from_public(viewport));
}

Converted dip_svg_convert_image(SvgReader *reader, const Scope *scope, SvgElement *element)
{
    SvgImage *fresh = element->kept ? NULL : scratch_allocate(reader, 1, sizeof *fresh);
    if (fresh) {
        *fresh = read_image(reader, element);
        element->kept = fresh;
    }
    const SvgImage *image = element->kept;
    if (reader->reading->failed || !(image->texture || image->root))
        return NOTHING;
    dip_point size = image->root ? dip_svg_root_size(reader, image->root)
                                 : (dip_point){image->texture->state.pixmap->size.width,
                                               image->texture->state.pixmap->size.height};
    dip_box viewport = {dip_svg_length(scope, element, "x", ALONG_X, 0),
                        dip_svg_length(scope, element, "y", ALONG_Y, 0),
                        dip_svg_length(scope, element, "width", ALONG_X, -1),
                        dip_svg_length(scope, element, "height", ALONG_Y, -1)};
    if (viewport.width < 0)
        viewport.width =
            viewport.height >= 0 && size.y > 0 ? viewport.height * size.x / size.y : size.x;
    if (viewport.height < 0)
        viewport.height = size.x > 0 ? viewport.width * size.y / size.x : size.y;
    if (!(viewport.width > 0 && viewport.height > 0 &&
          viewport.width + viewport.height <= LARGEST_SVG_NUMBER))
        return NOTHING;
    Converted converted = {NULL, box_from_public(viewport), box_from_public(viewport)};
    if (!scope->style->visibility)
        converted.figure = image->root
                               ? show_svg(reader, element, image->root, size, viewport)
                               : show_texture(reader, scope, element, image->texture, viewport);
    return converted;
}
