/* The shared page is one GL texture with copies of parts of other textures, so that quads from any
 * number of textures can be drawn by one call with the ordinary shaders. The pixels stay exact,
 * since no shader reads outside a quad's frame.
 *
 * What is copied is a region: a quad's frame, rounded out to a grid so that neighbouring and
 * clipped frames share it. The page therefore grows with what is drawn, and not with the textures.
 * It is emptied when half of its regions have fallen out of use. */
#ifndef DIP_GPU_SHARED_PAGE_H
#define DIP_GPU_SHARED_PAGE_H

#include "core/base/table.h"
#include "gpu/context.h"

enum {
    REGION_GRID = 32,
    LARGEST_REGION = 512, /* A frame with a longer side is worth a call of its own. */
    SMALLEST_SHARED_PAGE = 256,
    LARGEST_SHARED_PAGE = 4096,
    SHELF_STEP = 8 /* The height of a shelf is a multiple of this. */
};

typedef struct PageRegion {
    Rect source;                 /* The region's texels in its texture. */
    int32_t x, y;                /* Its place on the page. */
    uint64_t version;            /* The version of the texture that the page has, or zero. */
    uint64_t last_frame;         /* The last frame that used the region. */
    const TextureState *texture; /* That frame's state of the texture. It lasts for that frame. */
} PageRegion;

/* A row of regions of one height, which is filled from the left. */
typedef struct PageShelf {
    int32_t top, height, used_width;
} PageShelf;

/* Zeroed, the struct is ready for use. */
typedef struct SharedPage {
    GLuint name;
    int32_t side, stored_side; /* The side that the regions need, and that of the GL texture. */
    Table indices;             /* The index of each region, by its texture's slot and its source. */
    ARRAY(PageRegion) regions;
    ARRAY(uint32_t) used; /* The regions of this frame. */
    ARRAY(PageShelf) shelves;
    int32_t used_height;
    uint64_t frame, reviewed_frame;
    uint64_t area, recent_area; /* The texels of all regions, and of those used since the review. */
    bool is_full;               /* A region has found no room since the review. */
} SharedPage;

typedef enum PageSharing {
    SHARING_DONE,
    SHARING_REFUSED, /* The quads must be drawn from their own texture. */
    SHARING_FAILED   /* Memory ran out, which has been reported. */
} PageSharing;

/* Starts a frame, and deletes a page that is mostly out of use. */
void dip_shared_page_start(const GpuContext *context, SharedPage *page);
/* Finds room for the frames of an object's quads. For each quad, `places` gets the frame's first
 * texel on the page, with x in the low half and y in the high one. It makes no GL call. */
PageSharing dip_shared_page_add(const GpuContext *context, SharedPage *page,
                                const FrameRecord *record, const RenderObject *object,
                                uint32_t *places);
/* Uploads whatever the page lacks of this frame's regions, through the active unit. */
dip_result dip_shared_page_upload(GpuContext *context, SharedPage *page);

/* Deletes GL's texture, but frees no memory. */
void dip_shared_page_delete(const GpuContext *context, const SharedPage *page);
void dip_shared_page_free(const dip_renderer *renderer, const SharedPage *page);

#endif
