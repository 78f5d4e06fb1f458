/* A paragraph is the laid-out text between two line ends, in coordinates of its own. Paragraphs are
 * entries of the renderer's cache, so they are shared by counting: a string that is drawn in every
 * frame is shaped once, and a text that changes keeps the paragraphs that have not.
 *
 * A paragraph knows nothing of colours. Nor is it a user of its fonts: its key takes in their
 * serial numbers, so one whose font has gone is never asked for again. */
#ifndef DIP_CORE_TEXT_PARAGRAPH_H
#define DIP_CORE_TEXT_PARAGRAPH_H

#include "core/text/font.h"

enum {
    CLUSTER_IS_SPACE = 1, /* It may hang past the end of its line. */
    CLUSTER_MAY_START_LINE = 2,
    CLUSTER_IS_IN_LIGATURE = 4, /* An earlier cluster has its glyph. */
    CLUSTER_IS_SOFT_HYPHEN = 8,
    CLUSTER_IS_HIDDEN = 16,  /* It is not drawn, and takes no room. */
    CLUSTER_IS_ADDED = 32,   /* It is a part of an ellipsis, and not of the text. */
    CLUSTER_IS_UNSPACED = 64 /* It is an image or a joined letter, and gets no letter spacing. */
};

/* One grapheme cluster. Those of a ligature share its advance evenly. */
typedef struct Cluster {
    double left;
    float advance;
    uint32_t start; /* In bytes from the start of the paragraph. */
    uint32_t first_glyph;
    uint32_t item;
    int32_t order; /* How many steps of revealing come before it. */
    int8_t level;
    uint8_t flags;
} Cluster;

typedef struct PlacedGlyph {
    uint32_t index;  /* Among the glyphs of its item's instance. */
    dip_vec2 offset; /* From its cluster's left edge, on the baseline. */
} PlacedGlyph;

/* Clusters that were shaped together: they have one instance, size and level. */
typedef struct Item {
    FontInstance *instance; /* NULL for an image. */
    uint64_t key;           /* A hash of all that the shaping depended on. */
    double size;
    uint32_t first_cluster, cluster_count;
} Item;

typedef struct Line {
    uint32_t first, ink_end, end; /* Its clusters. Those from `ink_end` on are trailing spaces. */
    double left, right;           /* The edges of those up to `ink_end`. */
    double baseline;              /* Below the first line's. */
    double ascent, descent;
} Line;

typedef struct Paragraph {
    CacheEntry entry;
    /* In reading order. One more cluster marks the ends of the bytes, the glyphs and the order. */
    const Cluster *clusters;
    const PlacedGlyph *glyphs;
    const Item *items;
    const Line *lines; /* There is at least one. */
    const Box *tree;   /* A box tree over the clusters. */
    uint32_t cluster_count, item_count, line_count;
    Box ink;       /* The bounds of the bare glyphs; NO_BOX if there are none. */
    Box extent;    /* Those, and the boxes of the lines. */
    double widest; /* The longest line without its trailing spaces, and `advance` with them. */
    double advance;
    int8_t base_level;
    bool starts_on_right, is_truncated, breaks_word;
} Paragraph;

/* An image is as high as its em, and this much of it is above the baseline. */
#define IMAGE_ASCENT 0.85

/* Returns the index of the first cluster that starts at or after a byte. */
uint32_t dip_cluster_from(const Paragraph *paragraph, size_t offset);
/* Returns the last line that starts at or before a cluster. */
const Line *dip_line_of(const Paragraph *paragraph, uint32_t cluster);
/* Returns the bounds of what a cluster draws, or NO_BOX. */
Box dip_cluster_ink(const Paragraph *paragraph, const Cluster *cluster, double baseline);

/* Returns the x of the caret before a cluster, which may be the line's `end`. */
double dip_caret_x(const Paragraph *paragraph, const Line *line, uint32_t cluster);

typedef void (*SpanVisitor)(void *context, double left, double right);
/* Visits the stretches of a line that some of its clusters take up. None touches the next. */
void dip_visit_spans(const Paragraph *paragraph, uint32_t first, uint32_t end, SpanVisitor visit,
                     void *context);

static inline double cluster_advance(const Cluster *cluster)
{
    return cluster->flags & CLUSTER_IS_HIDDEN ? 0 : cluster->advance;
}

static inline double item_scale(const Item *item)
{
    return item->size / item->instance->font->metrics.em;
}

static inline Box image_box(const Item *item, const Cluster *cluster, double baseline)
{
    double top = baseline - IMAGE_ASCENT * item->size;
    return (Box){cluster->left, top, cluster->left + cluster->advance, top + item->size};
}

static inline Box line_box(const Line *line)
{
    return (Box){min_real(line->left, line->right), line->baseline - line->ascent,
                 max_real(line->left, line->right), line->baseline + line->descent};
}

#endif
