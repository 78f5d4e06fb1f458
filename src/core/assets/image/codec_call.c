/* Runs a codec call under setjmp(), and tracks its allocations and cleanups. */
#include "core/assets/image/codec_call.h"

#include "core/base/memory.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

/* This header comes before each allocation, and links it into its call's ring. */
typedef struct Allocation {
    _Alignas(max_align_t) struct Allocation *previous;
    struct Allocation *next;
} Allocation;

typedef struct Cleanup {
    void (*run)(void *object);
    void *object;
    const struct Cleanup *earlier;
} Cleanup;

struct CodecCall {
    dip_renderer *renderer;
    const char *name;
    Allocation allocations;
    const Cleanup *last_cleanup;
    jmp_buf escape;
};

static dip_result run(CodecCall *call, dip_result (*work)(CodecCall *call, void *user), void *user)
{
    if (setjmp(call->escape) != 0)
        return dip_failure(call->renderer);
    return work(call, user);
}

dip_result dip_codec_call(dip_renderer *renderer, const char *name,
                          dip_result (*work)(CodecCall *call, void *user), void *user)
{
    CodecCall call = {.renderer = renderer, .name = name};
    call.allocations = (Allocation){&call.allocations, &call.allocations};
    dip_result result = run(&call, work, user);

    for (const Cleanup *cleanup = call.last_cleanup; cleanup; cleanup = cleanup->earlier)
        cleanup->run(cleanup->object);
    for (Allocation *block = call.allocations.next; block != &call.allocations;) {
        Allocation *next = block->next;
        dip_free(renderer, block);
        block = next;
    }
    return result;
}

void dip_codec_abandon(CodecCall *call, dip_result code, const char *format, ...)
{
    char cause[300];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    dip_fail(call->renderer, code, "%.500s: %s", call->name, cause);
    longjmp(call->escape, 1);
}

void dip_codec_warn(const CodecCall *call, const char *message)
{
    dip_log(call->renderer, DIP_LOG_WARNING, "%.500s: %s", call->name, message);
}

void dip_codec_defer(CodecCall *call, void (*cleanup)(void *object), void *object)
{
    Cleanup *added = codec_allocate(call, sizeof *added);
    *added = (Cleanup){cleanup, object, call->last_cleanup};
    call->last_cleanup = added;
}

void *dip_codec_reallocate(CodecCall *call, void *memory, size_t size)
{
    Allocation *block = NULL;
    if (size <= SIZE_MAX - sizeof *block)
        block = dip_reallocate_or_purge(call->renderer, memory ? (Allocation *)memory - 1 : NULL,
                                        sizeof *block + size);
    if (!block)
        dip_codec_abandon(call, DIP_ERROR_MEMORY, "out of memory");
    if (!memory) {
        *block = (Allocation){&call->allocations, call->allocations.next};
        memset(block + 1, 0, size);
    }
    block->previous->next = block;
    block->next->previous = block;
    return block + 1;
}

void dip_codec_free(const CodecCall *call, void *memory)
{
    if (!memory)
        return;
    Allocation *block = (Allocation *)memory - 1;
    block->previous->next = block->next;
    block->next->previous = block->previous;
    dip_free(call->renderer, block);
}
