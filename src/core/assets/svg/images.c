/* Converts images: those that are embedded in the file, and those beside it. An image that cannot
 * be read is named in the warning, and the rest is drawn. */
#include "core/assets/io/file.h"
#include "core/assets/svg/reader.h"

#include "core/base/hash.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_BROKEN_IMAGES = 64 /* Each may have been slow to fail, so no more are tried. */
};

/* What an image has been read as. Both are NULL if it shows nothing. */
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
                           .max_size = {DIP_MAX_SVG_IMAGE_SIZE, DIP_MAX_SVG_IMAGE_SIZE}};
    Pixmap *pixmap =
        ARRAY_RESERVE(renderer, svg->textures, svg->textures.count + 1)
            ? dip_image_read(renderer, "the image", &file, METADATA_APPLIED, &reader->image_pixels)
                  .pixmap
            : NULL;
    Texture *texture = pixmap ? dip_texture_adopt(renderer, pixmap) : NULL;
    if (texture)
        svg->textures.items[svg->textures.count++] = texture;
    dip_reading_check(reader->reading, element->xml, texture != NULL);
    return texture;
}

static SvgImage read_contents(SvgReader *reader, const SvgElement *element, Contents contents)
{
    if (!is_svg_file(contents))
        return (SvgImage){decode(reader, element, contents), NULL};
    return (SvgImage){
        NULL, dip_svg_parse(reader, "an SVG within the file", contents.bytes, contents.size)};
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

/* Whether a link on the disk leads a path out of a folder. A path that leads nowhere does not. */
static bool escapes_by_link(const char *folder, const char *path)
{
    char real_folder[PATH_CAPACITY];
    char real_path[PATH_CAPACITY];
    if (!dip_disk_resolve(path, real_path))
        return false;
    if (!dip_disk_resolve(folder, real_folder))
        return true;
    size_t length = strlen(real_folder);
    length -= strchr(PATH_SEPARATORS, real_folder[length - 1]) != NULL;
    return strncmp(real_path, real_folder, length) != 0 ||
           !strchr(PATH_SEPARATORS, real_path[length]);
}

/* Returns the path of a file that an image may be read from, or NULL. An SVG that is itself an
 * image reads none. */
static const char *find_path_of(SvgReader *reader, const SvgElement *element, const char *url)
{
    const dip_svg_file *file = reader->file;
    size_t length = 0;
    url += strncmp(url, "file:///", 8) == 0 ? 7 : 0;
    const char *given = unescape(reader, url, &length);
    size_t scheme = strcspn(url, ":/\\");
    /* One letter before a colon is a drive, and two slashes begin the name of a server. */
    if (!given || element->root != reader->root || (url[scheme] == ':' && scheme > 1) ||
        strspn(given, "/\\") >= 2)
        return NULL;
    const char *own = file->path ? file->path : "";
    char *path = scratch_allocate(reader, strlen(own) + length + 3, 1);
    char *folder = scratch_allocate(reader, strlen(own) + 3, 1);
    if (!folder)
        return NULL;
    dip_path_join("", given, path);
    bool is_outside = !file->path || path[0] == '/' || strchr(path, ':') ||
                      strcmp(path, "..") == 0 || strncmp(path, "../", 3) == 0;
    dip_path_join(own, given, path);
    dip_path_join(own, ".", folder);
    if (file->reads_outside)
        return path;
    bool is_on_disk = !reader->reading->renderer->file_reader.read;
    return is_outside || (is_on_disk && escapes_by_link(folder, path)) ? NULL : path;
}

static SvgImage read_file(SvgReader *reader, const SvgElement *element, const char *path)
{
    dip_renderer *renderer = reader->reading->renderer;
    Contents contents;
    if (!dip_reading_check(reader->reading, element->xml,
                           dip_file_open(renderer, path, DIP_MAX_SVG_BYTES, &contents)))
        return (SvgImage){0};
    SvgImage image = read_contents(reader, element, contents);
    dip_file_close(renderer, contents);
    return image;
}

/* Goes on after an image that cannot be read. The warning has room for the first one's fault. */
static void pass_over_fault(SvgReader *reader)
{
    static const char words[] = "images that cannot be read (";
    Reading *reading = reader->reading;
    if (reading->error.code == DIP_ERROR_LIMIT || !dip_reading_recover(reading))
        return;
    reader->broken_images += reading->error.code != DIP_ERROR_FILE;
    if (strstr(reader->left_out.text, words))
        return;
    Phrase fault = {""};
    dip_phrase_add(&fault, words, reading->error.message);
    dip_phrase_add(&fault, ")", "");
    dip_svg_leave_out(reader, fault.text);
}

/* An image is read once, however many elements show it. */
static const SvgImage *find_image(SvgReader *reader, const SvgElement *element)
{
    static const SvgImage none;
    const char *url = dip_svg_href(element);
    if (!url || dip_svg_at_end(&url) || reader->broken_images == MOST_BROKEN_IMAGES)
        return &none;
    bool is_embedded = strncmp(url, "data:", 5) == 0;
    const char *source = is_embedded ? url : find_path_of(reader, element, url);
    if (!source) {
        dip_svg_leave_out(reader, "images from outside the file's folder");
        return &none;
    }
    uint64_t key = hash_bytes(is_embedded, source, strlen(source));
    uint64_t known = 0;
    if (table_get(&reader->images, key, &known))
        return (const SvgImage *)(uintptr_t)known; /* NOLINT(performance-no-int-to-ptr) */
    SvgImage *image = scratch_allocate(reader, 1, sizeof *image);
    if (!image || !dip_reading_check(reader->reading, NULL,
                                     dip_table_put(reader->reading->renderer, &reader->images, key,
                                                   (uintptr_t)image)))
        return &none;
    *image = (is_embedded ? read_embedded : read_file)(reader, element, source);
    pass_over_fault(reader);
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
    const SvgImage *image = element->image ? element->image : find_image(reader, element);
    element->image = image;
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
