/* The reader of SVG files. It works in three steps:
 *
 *     document -> elements (elements.c, sheets.c) -> styles (style.c) -> figures (the other files)
 *
 * The last step *converts* each element that is drawn, and each time that a reference leads to it.
 * As in a browser, a value or a reference that is bad is passed over and the rest is drawn. Only a
 * file that is not XML, or is past a limit, fails the reading. */
#ifndef DIP_CORE_ASSETS_SVG_READER_H
#define DIP_CORE_ASSETS_SVG_READER_H

#include "core/assets/document/document.h"
#include "core/assets/svg/style.h"
#include "core/components/svg/svg.h"
#include "core/text/font.h"

enum {
    /* An element's work has this much for each attribute. So that work divided by this covers a
     * search of its attributes. */
    WORK_OF_A_VALUE = 8
};

/* In the order of their names in elements.c. */
typedef enum SvgTag {
    TAG_RECT,
    TAG_CIRCLE,
    TAG_ELLIPSE,
    TAG_LINE,
    TAG_POLYLINE,
    TAG_POLYGON,
    TAG_PATH, /* The last of the shapes. */
    TAG_TEXT,
    TAG_USE, /* The last that a clip path may hold. */
    TAG_IMAGE,
    TAG_G,
    TAG_A,
    TAG_SWITCH,
    TAG_SVG, /* The last that is drawn where it stands. */
    TAG_SYMBOL,
    TAG_DEFS,
    TAG_STYLE,
    TAG_TSPAN,
    TAG_LINEAR_GRADIENT,
    TAG_RADIAL_GRADIENT,
    TAG_STOP,
    TAG_PATTERN,
    TAG_MARKER,
    TAG_CLIP_PATH,
    TAG_MASK,
    TAG_FILTER,
    TAG_PRIMITIVE,  /* Any whose name starts with "fe". */
    TAG_CHARACTERS, /* Character data within a text. */
    TAG_OTHER
} SvgTag;

typedef struct SvgElement {
    const Element *xml;
    const char *name; /* Without a prefix. */
    SvgTag tag;
    bool is_active; /* It is being converted, so a reference to it is a cycle. */
    struct SvgElement *root, *parent, *first, *next, *previous;
    SvgDeclaration *declarations;
    size_t work;                  /* What converting it adds to the reader's. */
    const SvgStyle *style;        /* As it stands in the document. NULL until it is needed. */
    const struct SvgImage *image; /* What an image element shows. NULL until it is needed. */
} SvgElement;

typedef struct SvgReader {
    Reading *reading;
    const dip_svg_file *file;
    Font *font;
    Svg *svg;
    const SvgElement *root; /* Of the file itself, and not of an image in it. */
    Table elements;         /* By their root and their id. */
    dip_path path;          /* Scratch, with its builder. */
    PathBuilder *builder;
    ARRAY(const Figure *) gathered; /* The children of the groups that are being made. */
    uint64_t work, most_work;       /* In bytes of values that have been read, or their like. */
    Table images;                   /* What has been read, by its path or its data. */
    PixelBudget image_pixels;
    uint64_t inner_bytes; /* Of the SVGs that are images in the file, unpacked. */
    int32_t broken_images;
    size_t figure_count;
    int32_t depth;
    Phrase left_out;
} SvgReader;

/* Where an element is converted. */
typedef struct Scope {
    const SvgStyle *style; /* The element's own once that is known, and until then its parent's. */
    /* The style of the shape whose marker it is in, or of the `use` whose copy it is in. */
    const SvgStyle *context;
    dip_point viewport; /* The size that percentages are of. */
    dip_transform to_root;
    bool is_in_clip;
    bool is_copy; /* A reference has led here, so its ids are not those of the file. */
} Scope;

/* An element, once converted. Either box is NO_BOX if it has no geometry. */
typedef struct Converted {
    const Figure *figure; /* NULL if it draws nothing. */
    Box box;              /* What SVG calls its bounding box. */
    Box stroked_box;
} Converted;

#define NOTHING ((Converted){NULL, NO_BOX, NO_BOX})

typedef enum LengthAxis {
    ALONG_X,
    ALONG_Y,
    ALONG_DIAGONAL
} LengthAxis;

/* ---- load.c ---- */

/* Reads a whole file, which may be gzipped. Returns its root, or NULL. */
SvgElement *dip_svg_parse(SvgReader *reader, const char *name, const void *bytes, size_t size);
/* Counts work, and returns whether the reading may go on. */
bool dip_svg_spend(SvgReader *reader, const SvgElement *where, size_t work);
/* Names something in the warning of what is not drawn. */
void dip_svg_leave_out(SvgReader *reader, const char *what);

/* ---- elements.c and sheets.c ---- */

SvgElement *dip_svg_build_elements(SvgReader *reader, const Element *root);
/* Gives every element its declarations. */
void dip_svg_apply_sheets(SvgReader *reader, SvgElement *root);
/* Returns the element after this one in the order of the file, or NULL. */
SvgElement *dip_svg_following(const SvgElement *element);

/* Returns NULL if the element has no such attribute. */
const char *dip_svg_attribute(const SvgElement *element, const char *name);
const char *dip_svg_href(const SvgElement *element);
/* These return the element that a reference such as "#id" or "url(#id)" leads to, or NULL. */
SvgElement *dip_svg_find(SvgReader *reader, const SvgElement *from, Text url);
SvgElement *dip_svg_find_url(SvgReader *reader, const SvgElement *from, const char *value,
                             SvgTag tag);
/* Returns an attribute of the element or, failing that, of its templates. */
const char *dip_svg_inherited(SvgReader *reader, const SvgElement *element, const char *name);
/* The same, but a linear and a radial gradient take nothing from each other. */
const char *dip_svg_inherited_by_kind(SvgReader *reader, const SvgElement *element,
                                      const char *name);
/* Returns the element or its first template that has children of a tag. TAG_OTHER is any. */
SvgElement *dip_svg_with_children(SvgReader *reader, SvgElement *element, SvgTag tag);
const SvgStyle *dip_svg_own_style(SvgReader *reader, SvgElement *element);

/* Reads a length, which may be NULL, in pixels. */
bool dip_svg_read_length(const Scope *scope, const char *text, LengthAxis axis, double *pixels);
/* Reads an attribute as that does, and gives `otherwise` if it is absent or bad. */
double dip_svg_length(const Scope *scope, const SvgElement *element, const char *name,
                      LengthAxis axis, double otherwise);
double dip_svg_number(const SvgElement *element, const char *name, double otherwise);
/* Returns the index of an attribute's keyword among `choices`. The default is the first. */
int dip_svg_choice(const SvgElement *element, const char *name, const char *choices);
/* Whether an attribute that names units says that they are fractions of a bounding box. */
bool dip_svg_is_by_box(const char *units, bool otherwise);
/* Reads the x, y, width and height of a mask, a filter or a pattern, in user units. They are in the
 * units that `units` names, by default fractions of `box`. `otherwise` is always fractions. */
dip_box dip_svg_region(SvgReader *reader, const Scope *scope, const SvgElement *element,
                       const char *units, Box box, dip_box otherwise);

/* ---- structure.c ---- */

/* Converts a file's root at its own size, or at this one if that is not NULL. */
Converted dip_svg_convert_root(SvgReader *reader, SvgElement *root, const dip_box *viewport);
/* Returns the size that a root asks for. A side is zero if it does not say. */
dip_point dip_svg_root_size(SvgReader *reader, SvgElement *root);
/* Converts the symbols and definitions that have ids, so that they can be shown alone. */
void dip_svg_convert_definitions(SvgReader *reader, SvgElement *root);
/* Converts what is in a marker, a pattern, a clip path or a mask, with the style that it has where
 * it stands. */
Converted dip_svg_convert_content(SvgReader *reader, Scope scope, SvgElement *element);
/* Marks an element as active, unless that would be a cycle or too deep. */
bool dip_svg_enter(SvgReader *reader, SvgElement *element);
void dip_svg_leave(SvgReader *reader, SvgElement *element);
/* Returns a transform about the style's origin. `box` is the element's bounding box. */
dip_transform dip_svg_own_transform(const Scope *scope, const char *transform, Box box);

/* ---- One kind of element each. The scope has the element's own style. ---- */

Converted dip_svg_convert_shape(SvgReader *reader, const Scope *scope, SvgElement *element);
Converted dip_svg_convert_text(SvgReader *reader, const Scope *scope, SvgElement *element);
Converted dip_svg_convert_image(SvgReader *reader, const Scope *scope, SvgElement *element);
const Figure *dip_svg_convert_markers(SvgReader *reader, const Scope *scope,
                                      const SvgElement *element, const Path *path);

/* These apply the style's clip path, mask or filter to a figure with this bounding box. */
const Figure *dip_svg_clip(SvgReader *reader, const Scope *scope, const SvgElement *element,
                           Converted content);
const Figure *dip_svg_mask(SvgReader *reader, const Scope *scope, const SvgElement *element,
                           Converted content);
const Figure *dip_svg_filter(SvgReader *reader, const Scope *scope, const SvgElement *element,
                             Converted content);

/* Fills and strokes the reader's path as the style says, with markers between as it orders them. A
 * `shape` that is not a path has the same outline. `box` is what paints are fitted to. */
Converted dip_svg_paint_path(SvgReader *reader, const Scope *scope, const SvgElement *element,
                             dip_shape shape, const Box *box);
/* Paints a part of a shape. Returns NULL if that shows nothing. */
const Figure *dip_svg_paint(SvgReader *reader, const Scope *scope, const SvgElement *element,
                            const Shape *shape, ShapePart part, bool as_stroke, Box box);

/* ---- figures.c. Each takes NULL for a figure that draws nothing, and may return that. ---- */

/* Checks a shape, and keeps it in the SVG. */
const Shape *dip_svg_keep_shape(SvgReader *reader, const SvgElement *where, const dip_shape *shape);
const Paint *dip_svg_keep_paint(SvgReader *reader, const PaintDesc *desc, const Shape *shape);
const Figure *dip_figure_of_shape(SvgReader *reader, const Shape *shape, PartRequest part,
                                  FigurePaint paint);
const Figure *dip_figure_of_box(SvgReader *reader, Box box, SvgColor color, double opacity);

/* A group is made by gathering its children. The first call returns a mark for the last. */
size_t dip_figures_start(const SvgReader *reader);
void dip_figures_add(SvgReader *reader, const Figure *figure);
const Figure *dip_figures_end(SvgReader *reader, size_t mark);
const Figure *dip_figure_over(SvgReader *reader, const Figure *beneath, const Figure *above);

const Figure *dip_figure_transform(SvgReader *reader, const Figure *figure,
                                   dip_transform transform);
const Figure *dip_figure_crop(SvgReader *reader, const Figure *figure, Box box);
const Figure *dip_figure_clip(SvgReader *reader, const Figure *figure, const Shape *clip);
const Figure *dip_figure_mask(SvgReader *reader, const Figure *figure, const Figure *mask,
                              dip_mask kind);
const Figure *dip_figure_fade(SvgReader *reader, const Figure *figure, double opacity);
const Figure *dip_figure_isolate(SvgReader *reader, const Figure *figure);
/* `mode` is an index among BLEND_MODE_NAMES. */
const Figure *dip_figure_blend(SvgReader *reader, const Figure *figure, int32_t mode);
const Figure *dip_figure_effect(SvgReader *reader, const Figure *figure, GroupEffect effect);

static inline void *svg_allocate(SvgReader *reader, size_t size)
{
    return dip_reading_allocate(reader->reading, &reader->svg->arena, 1, size);
}

static inline void *scratch_allocate(SvgReader *reader, size_t count, size_t size)
{
    return dip_reading_allocate(reader->reading, &reader->reading->arena, count, size);
}

/* Returns the map from fractions of a box to its units. */
static inline dip_transform box_units(Box box)
{
    return (dip_transform){box.right - box.left, 0, box.left, 0, box.bottom - box.top, box.top};
}

static inline uint8_t faded_alpha(uint8_t alpha, double opacity)
{
    return (uint8_t)floor_int(alpha * opacity + 0.5);
}

#endif
