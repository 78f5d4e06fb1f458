/* FreeType's memory. After an allocation fails, FreeType can leave a font half set up, and crash
 * when it is next used or even closed. So a face lists its library's blocks, frees them itself, and
 * starts again. */
#include "core/text/face_libraries.h"

#include <freetype/ftmodapi.h>

/* FreeType's bytes follow it. */
typedef struct FreeTypeBlock {
    _Alignas(max_align_t) struct FreeTypeBlock *next;
    struct FreeTypeBlock **link; /* What points to it. */
} FreeTypeBlock;

static void enlist(Face *face, FreeTypeBlock *block)
{
    *block = (FreeTypeBlock){face->blocks, &face->blocks};
    if (block->next)
        block->next->link = &block->next;
    face->blocks = block;
}

/* Returns the block of some of FreeType's bytes, which may be NULL. */
static FreeTypeBlock *delist(void *bytes)
{
    if (!bytes)
        return NULL;
    FreeTypeBlock *block = (FreeTypeBlock *)bytes - 1;
    *block->link = block->next;
    if (block->next)
        block->next->link = block->link;
    return block;
}

/* A block that no good font needs is refused as too large, and not as a lack of memory. */
static void *reallocate(FT_Memory memory, long old_size, long size, void *bytes)
{
    (void)old_size;
    Face *face = memory->user;
    bool is_modest = size <= DIP_MAX_FONT_BYTES;
    FreeTypeBlock *old = delist(bytes);
    FreeTypeBlock *block =
        is_modest ? dip_reallocate_or_purge(face->renderer, old, sizeof *old + (size_t)size) : NULL;
    face->ran_out |= is_modest && !block;
    face->is_spoiled |= !block;
    if (block || old)
        enlist(face, block ? block : old);
    return block ? block + 1 : NULL;
}

static void *allocate(FT_Memory memory, long size)
{
    return reallocate(memory, 0, size, NULL);
}

static void release(FT_Memory memory, void *bytes)
{
    dip_free(((Face *)memory->user)->renderer, delist(bytes));
}

void dip_face_drop_library(Face *face)
{
    for (FreeTypeBlock *block = face->blocks, *next = NULL; block; block = next) {
        next = block->next;
        dip_free(face->renderer, block);
    }
    face->blocks = NULL;
    face->library = NULL;
    face->outlines = NULL;
    face->selected = NULL;
    face->is_spoiled = false;
}

FT_Error dip_face_start_library(Face *face)
{
    dip_face_drop_library(face);
    face->memory = (struct FT_MemoryRec_){face, allocate, release, reallocate};
    if (!FT_New_Library(&face->memory, &face->library))
        FT_Add_Default_Modules(face->library);
    return face->is_spoiled ? FT_Err_Out_Of_Memory : FT_Err_Ok;
}

FT_Error dip_face_restore(Face *face)
{
    if (!face->is_spoiled)
        return FT_Err_Ok;
    FT_Error error = dip_face_start_library(face);
    if (!error)
        error = FT_New_Memory_Face(face->library, face->file->bytes, (FT_Long)face->file->size,
                                   face->index, &face->outlines);
    face->is_spoiled |= error != FT_Err_Ok;
    return face->ran_out ? FT_Err_Out_Of_Memory : error;
}

bool dip_face_ran_out(Face *face)
{
    bool ran_out = face->ran_out;
    if (ran_out)
        dip_fail(face->renderer, DIP_ERROR_MEMORY, "out of memory while reading a font");
    face->ran_out = false;
    return ran_out;
}
