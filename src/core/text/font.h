/* Fonts. The built-in font, a bitmap font and an outline font are one type, so that layout can mix
 * them through fallbacks and runs. A FontKind has what differs. Only loading an outline font refers
 * to its kind, so a program that loads none links none of its libraries.
 *
 * An *instance* is a font at one weight, and holds the glyphs that have been used so far. Like a
 * texture, a font is reference-counted, and lasts until its id and all its users have gone. */
#ifndef DIP_CORE_TEXT_FONT_H
#define DIP_CORE_TEXT_FONT_H

#include "core/base/table.h"
#include "core/base/transform.h"
#include "core/resource/resources.h"
#include "core/text/letters.h"
#include "core/vector/path.h"

#include <diptych/paint.h>

enum {
    MISSING_GLYPH = 0, /* Both the id and the index of a glyph that is drawn as a hollow box. */
    REGULAR_WEIGHT = 400,
    HEAVIEST_WEIGHT = 1000,
    MOST_FEATURES = DIP_MAX_FONT_FEATURES + 2 /* Letter spacing implies two. */
};

typedef enum GlyphForm {
    GLYPH_BOX,
    GLYPH_OUTLINE,
    GLYPH_STROKES, /* Its path is centre lines, as wide as the instance's stroke. */
    GLYPH_ON_PAGE,
    GLYPH_IMAGE,
    GLYPH_LAYERS
} GlyphForm;

/* Lengths are in the font's units, from the pen on the baseline, with y down. */
typedef struct Glyph {
    float left, top, right, bottom;
    float advance; /* Only for a bitmap font, and for MISSING_GLYPH. */
    uint32_t id;
    uint8_t form;
    bool overlaps; /* Its outline covers some points twice. */
    union {
        struct {
            uint16_t page, page_x, page_y;
        };
        struct {
            uint32_t first_layer, layer_count;
        };
        struct {
            Texture *image; /* NULL until it is drawn, and again once it has long been unused. */
            uint64_t drawn_frame;
        };
    };
} Glyph;

/* One layer of a colour glyph: an outline, and what fills it. */
typedef struct ColorLayer {
    uint32_t glyph;          /* An index among the instance's glyphs. */
    dip_transform transform; /* From that glyph's units to the colour glyph's. */
    dip_color color;
    bool has_text_color; /* Only the alpha of `color` then counts, as with a gradient. */
    /* It has stops if its count is not zero. The pointers in it are not set. */
    dip_gradient gradient;
    uint32_t first_stop;
    dip_point focus;
    dip_transform gradient_transform; /* To the units of the layer's own glyph. */
} ColorLayer;

typedef struct FontMetrics {
    double em, ascent, line_height; /* The ascent includes half of any gap between lines. */
    /* How far the middles of an underline and a strike are below the baseline, and how thick. */
    double underline, strike, rule_width;
} FontMetrics;

typedef struct FontInstance {
    struct Font *font;
    struct FontInstance *next;
    uint64_t serial;
    int32_t weight; /* Zero for the font's own. */
    double stroke_width;
    double thickening; /* How far each outline is grown, to make the weight. */
    ARRAY(Glyph) glyphs;
    Table glyph_indices; /* By id. */
    ARRAY(ColorLayer) layers;
    ARRAY(dip_gradient_stop) stops;
    struct hb_font_t *shaper;
} FontInstance;

typedef struct FontFeature {
    char tag[4];
    uint32_t value;
} FontFeature;

/* Letters of one level, to be shaped. Those around them are their context. */
typedef struct ShapeRequest {
    const Letters *letters;
    size_t first, end;
    const char *language; /* It may be NULL. */
    const FontFeature *features;
    size_t feature_count;
} ShapeRequest;

typedef struct ShapedGlyph {
    uint32_t id;
    uint32_t letter; /* The first letter of the first grapheme that it is a part of. */
    float advance;
    dip_vec2 offset;
} ShapedGlyph;

typedef ARRAY(ShapedGlyph) ShapedGlyphs;

typedef struct Font Font;

/* A function that returns false has reported that memory ran out. */
typedef struct FontKind {
    bool (*has)(const Font *font, uint32_t code);
    /* Appends glyphs in the reading order of their graphemes, and within each from left to right.
     * An ignorable character has no advance and no ink, or else no glyph. */
    bool (*shape)(dip_renderer *renderer, const FontInstance *instance, const ShapeRequest *request,
                  ShapedGlyphs *glyphs);
    /* Fills in a glyph from its id. One that cannot be read keeps the form of a box. */
    bool (*measure)(dip_renderer *renderer, FontInstance *instance, Glyph *glyph);

    /* The rest are optional. */
    /* Sets a new instance up for its weight. Without it, a font has one weight. */
    bool (*vary)(dip_renderer *renderer, FontInstance *instance);
    /* Adds a glyph's path. It is hinted for an em of `pixels`, unless that is zero. */
    bool (*trace)(dip_renderer *renderer, const FontInstance *instance, uint32_t id, double pixels,
                  PathBuilder *builder);
    /* Decodes the picture of a GLYPH_IMAGE, or reports why it cannot. */
    Texels (*read_image)(dip_renderer *renderer, const FontInstance *instance, uint32_t id);
    /* Replaces a paragraph's levels and line breaks with Unicode's. */
    bool (*analyse)(dip_renderer *renderer, Letters *letters, dip_text_direction direction,
                    const char *language);
    /* Frees the font's face, and the shapers of its instances. */
    void (*close)(const dip_renderer *renderer, Font *font);
} FontKind;

struct Font {
    const FontKind *kind;
    uint64_t users;
    uint64_t serial;
    uint32_t slot;
    Font *fallback;
    int32_t fallback_count;
    bool crisp, hinted, has_color;
    FontMetrics metrics;
    FontInstance *instances;

    struct Face *face;   /* Only an outline font has this, and only a bitmap font the rest. */
    ARRAY(Glyph) glyphs; /* By id. */
    ARRAY(Texture *) pages;
    Table glyph_ids; /* Maps a character to its glyph id. */
    Table kerning;   /* Maps a kerning_key() to a float's bits. */
};

typedef struct Fonts {
    Pool pool;
    Font built_in;
    size_t image_count; /* How many glyphs have their images decoded. */
    struct Typesetter *typesetter;
} Fonts;

const FontKind *dip_built_in_font_kind(void);
const FontKind *dip_bitmap_font_kind(void);

/* Sets renderer->fonts, which dip_fonts_destroy() frees even after a failure. */
bool dip_fonts_create(dip_renderer *renderer);
void dip_fonts_destroy(dip_renderer *renderer);
/* Runs once in each scene frame, to give back memory that text has long stopped using. */
void dip_fonts_age(dip_renderer *renderer);

/* Returns an empty font with one user, or NULL. The caller gives it a kind and metrics, or discards
 * it. */
Font *dip_font_start(dip_renderer *renderer, const char *caller, const dip_font_desc *desc);
/* Gives up the id of a font that was started. */
void dip_font_discard(dip_renderer *renderer, Font *font);
void dip_font_release(dip_renderer *renderer, Font *font);

/* Returns the metrics of a font that says nothing of underlines. */
FontMetrics dip_font_metrics(double em, double ascent, double line_height);

/* Returns NULL if memory runs out. */
FontInstance *dip_font_instance(dip_renderer *renderer, Font *font, int32_t weight);
/* Gives the index of a glyph, which is measured if it is new. */
bool dip_instance_glyph(dip_renderer *renderer, FontInstance *instance, uint32_t id,
                        uint32_t *index);
/* Gives a GLYPH_IMAGE its texture. If the picture is corrupt, the glyph becomes a box. */
bool dip_glyph_use_image(dip_renderer *renderer, const FontInstance *instance, Glyph *glyph);

/* Returns zero for a font that has only its own weight. */
static inline int32_t font_weight(const Font *font, int32_t wanted)
{
    return font->kind->vary && !font->has_color ? wanted : 0;
}

static inline uint64_t kerning_key(uint32_t first_code, uint32_t second_code)
{
    return (uint64_t)first_code << 21 | second_code;
}

static inline Box glyph_box(const Glyph *glyph)
{
    return (Box){glyph->left, glyph->top, glyph->right, glyph->bottom};
}

static inline void glyph_set_box(Glyph *glyph, Box box)
{
    bool has_ink = box.left < box.right && box.top < box.bottom;
    box = has_ink ? box : (Box){0};
    glyph->left = (float)box.left;
    glyph->top = (float)box.top;
    glyph->right = (float)box.right;
    glyph->bottom = (float)box.bottom;
}

static inline bool glyph_has_ink(const Glyph *glyph)
{
    return glyph->left < glyph->right && glyph->top < glyph->bottom;
}

static inline Font *find_font(dip_renderer *renderer, const char *caller, dip_font id)
{
    return pool_find(renderer, &renderer->fonts->pool, caller, id.id);
}

#endif
