/* A codec call is one use of the image libraries, on a renderer's allocator.
 *
 * libpng and libjpeg report an error by not returning, and neither stb's encoder nor lcms2 survives
 * a failed allocation. So each use is one call that can be abandoned from any depth, and that frees
 * all its memory when it ends. */
#ifndef DIP_CORE_ASSETS_IMAGE_CODEC_CALL_H
#define DIP_CORE_ASSETS_IMAGE_CODEC_CALL_H

#include "core/base/error.h"

typedef struct CodecCall CodecCall;

/* Runs `work`, and returns its result or the code that it was abandoned with. `name` is the
 * image's, for messages. */
dip_result dip_codec_call(dip_renderer *renderer, const char *name,
                          dip_result (*work)(CodecCall *call, void *user), void *user);

/* Reports a failure as "name: cause" and ends the call. */
PRINTF_LIKE(3)
_Noreturn void dip_codec_abandon(CodecCall *call, dip_result code, const char *format, ...);

/* Logs a warning as "name: message". */
void dip_codec_warn(const CodecCall *call, const char *message);

/* Arranges for `cleanup` to run when the call ends, however it ends, and before its memory is
 * freed. This can itself run out of memory, so it comes before whatever needs cleaning up is
 * acquired. */
void dip_codec_defer(CodecCall *call, void (*cleanup)(void *object), void *object);

/* These work as realloc() and free() do, but running out of memory abandons the call. A new block
 * is zeroed, so that what a damaged file never fills does not show what the heap held. */
void *dip_codec_reallocate(CodecCall *call, void *memory, size_t size);
void dip_codec_free(const CodecCall *call, void *memory);

static inline void *codec_allocate(CodecCall *call, size_t size)
{
    return dip_codec_reallocate(call, NULL, size);
}

#endif
