/* The GL backbuffer's operations. Each takes the context over, does its work and hands it back. */
#include "gpu/gpu.h"

#include "gpu/drawing.h"
#include "gpu/readback.h"

typedef struct Gpu {
    Backbuffer base;
    GpuContext context;
    Programs programs;
    Surface surface;
    int32_t samples_asked; /* The samples that were last asked for. The surface may have fewer. */
    Drawing drawing;
    Presenting presenting;
    dip_rect presented;
    Destination destination; /* The destination of the last presentation. */
} Gpu;

/* Begins an operation that a steady frame has. A presentation follows, which sets the viewport. */
static dip_result begin_steady(Gpu *gpu, GpuBinding *found)
{
    *found = (GpuBinding){0};
    dip_result result = dip_gpu_bound_framebuffer(&gpu->context, &found->framebuffer);
    if (result == DIP_OK)
        dip_gpu_begin(&gpu->context);
    return result;
}

/* Begins an operation that has to wait for the GPU in any case. */
static dip_result begin_checked(Gpu *gpu, GpuBinding *found)
{
    dip_result result = begin_steady(gpu, found);
    if (result == DIP_OK) {
        dip_gpu_start_checking(&gpu->context);
        gpu->context.gl.GetIntegerv(GL_VIEWPORT, found->viewport);
    }
    return result;
}

static dip_result gpu_ensure(Backbuffer *self, const SurfaceDesc *desc, SurfaceContents *contents)
{
    Gpu *gpu = (Gpu *)self;
    *contents = SURFACE_CURRENT;
    if (size_equal(gpu->surface.size, desc->size) && gpu->samples_asked == desc->samples)
        return DIP_OK;

    GpuBinding binding;
    if (begin_checked(gpu, &binding) != DIP_OK)
        return dip_failure(gpu->context.renderer);
    int32_t samples = dip_gpu_supported_samples(&gpu->context, desc->samples);
    dip_result result =
        dip_gpu_check(&gpu->context, "choose the samples for a surface", desc->size);
    if (result == DIP_OK && !surface_matches(&gpu->surface, desc->size, samples)) {
        result = dip_gpu_surface_replace(&gpu->context, &gpu->surface, desc->size, samples);
        *contents = result == DIP_OK ? SURFACE_NEW : SURFACE_CURRENT;
    }
    dip_gpu_end(&gpu->context, &binding);
    if (result == DIP_OK) {
        gpu->samples_asked = desc->samples;
        self->samples = samples;
    }
    return result;
}

static dip_result gpu_render(Backbuffer *self, FrameRecord *record, const Showing *next)
{
    (void)next;
    Gpu *gpu = (Gpu *)self;
    GpuBinding binding;
    if (begin_steady(gpu, &binding) != DIP_OK)
        return dip_failure(gpu->context.renderer);
    uint64_t frames_begun = gpu->drawing.frame;
    dip_result result =
        dip_gpu_draw(&gpu->context, &gpu->programs, &gpu->drawing, &gpu->surface, record);
    /* GL does not say how much was drawn before a failure. */
    self->lost_targets |=
        result != DIP_OK && gpu->drawing.frame != frames_begun && record_adds_to_targets(record);
    dip_gpu_end(&gpu->context, &binding);
    return result;
}

static dip_result gpu_present(Backbuffer *self, const Presentation *presentation,
                              const Destination *destination, Presented *presented)
{
    Gpu *gpu = (Gpu *)self;
    dip_size size = destination->size;
    *presented = (Presented){0};
    if (size_is_empty(size))
        return DIP_OK;

    GpuBinding binding;
    if (begin_steady(gpu, &binding) != DIP_OK)
        return dip_failure(gpu->context.renderer);
    ChannelBits depth =
        presentation->dithers ? dip_gpu_query_bits(&gpu->context, destination) : (ChannelBits){0};
    dip_result result = dip_gpu_present(&gpu->context, &gpu->programs, &gpu->presenting,
                                        &gpu->surface, presentation, destination, depth);
    if (result == DIP_OK) {
        /* Once a picture has been shown, all that was allocated for it has been used. */
        gpu->context.is_checking &= rect_is_empty(presentation->fitting.image);
        gpu->destination = *destination;
        gpu->presented = rect_to_public(rect_of_size(size));
        *presented = (Presented){&gpu->presented, 1, &gpu->presented, 1};
        if (!destination->offscreen)
            binding = (GpuBinding){destination->framebuffer, {0, 0, size.width, size.height}};
    }
    dip_gpu_end(&gpu->context, &binding);
    return result;
}

static dip_result gpu_read(Backbuffer *self, const Presentation *presentation, void *pixels)
{
    Gpu *gpu = (Gpu *)self;
    GpuBinding binding;
    if (begin_checked(gpu, &binding) != DIP_OK)
        return dip_failure(gpu->context.renderer);
    dip_result result =
        presentation
            ? dip_gpu_read_presentation(&gpu->context, &gpu->programs, &gpu->presenting,
                                        &gpu->surface, presentation, &gpu->destination, pixels)
            : dip_gpu_surface_read(&gpu->context, &gpu->surface, pixels);
    dip_gpu_end(&gpu->context, &binding);
    return result;
}

static dip_result gpu_read_target(Backbuffer *self, uint32_t slot, void *pixels)
{
    Gpu *gpu = (Gpu *)self;
    GpuBinding binding;
    if (begin_checked(gpu, &binding) != DIP_OK)
        return dip_failure(gpu->context.renderer);
    Surface *surface = &gpu->drawing.textures.slots.items[slot].surface;
    dip_gpu_surface_resolve(&gpu->context, surface, surface->unresolved);
    dip_result result = dip_gpu_surface_read(&gpu->context, surface, pixels);
    dip_gpu_end(&gpu->context, &binding);
    return result;
}

static dip_result gpu_compile(Backbuffer *self, const Shader *shader)
{
    Gpu *gpu = (Gpu *)self;
    /* This can come in the middle of the caller's own drawing, so it disturbs no state. */
    GLint in_use = 0;
    gpu->context.is_checking = false; /* Any error that is pending is the caller's. */
    dip_gpu_start_checking(&gpu->context);
    gpu->context.gl.GetIntegerv(GL_CURRENT_PROGRAM, &in_use);
    dip_result result = dip_gpu_compile(&gpu->context, &gpu->programs, shader);
    gpu->context.gl.UseProgram((GLuint)in_use);
    return result;
}

static void gpu_release_texture(Backbuffer *self, uint32_t slot)
{
    dip_gpu_texture_release(&((Gpu *)self)->drawing.textures, slot);
}

static void gpu_destroy(Backbuffer *self, bool context_lost)
{
    Gpu *gpu = (Gpu *)self;
    const dip_renderer *renderer = gpu->context.renderer;
    if (!context_lost) {
        dip_gpu_presenting_delete(&gpu->context, &gpu->presenting);
        dip_gpu_drawing_delete(&gpu->context, &gpu->drawing);
        dip_gpu_surface_delete(&gpu->context, &gpu->surface);
        dip_gpu_programs_delete(&gpu->context, &gpu->programs);
    }
    dip_free(renderer, gpu->programs.custom.items);
    dip_mask_stream_free(renderer, &gpu->drawing.masks);
    dip_shared_page_free(renderer, &gpu->drawing.page);
    dip_free(renderer, gpu->drawing.instances.blocks.list.items);
    dip_gpu_calls_free(renderer, &gpu->drawing.calls);
    dip_gpu_textures_free(renderer, &gpu->drawing.textures);
    dip_free(renderer, gpu);
}

Backbuffer *dip_gpu_create(dip_renderer *renderer, dip_gl_loader load, GpuDriver *driver,
                           dip_error *error)
{
    static const BackbufferOps ops = {.ensure = gpu_ensure,
                                      .render = gpu_render,
                                      .present = gpu_present,
                                      .read = gpu_read,
                                      .read_target = gpu_read_target,
                                      .compile = gpu_compile,
                                      .release_texture = gpu_release_texture,
                                      .destroy = gpu_destroy};
    Gpu *gpu = dip_reallocate(renderer, NULL, sizeof *gpu);
    if (!gpu) {
        dip_error_set(error, DIP_ERROR_MEMORY, "out of memory: could not start the gpu backend");
        return NULL;
    }
    *gpu = (Gpu){.base = {.ops = &ops, .backend = DIP_BACKEND_GPU, .samples = 1},
                 .context = {.renderer = renderer},
                 .destination = {.offscreen = true}};
    if (dip_gpu_context_load(&gpu->context, load, driver, error) != DIP_OK) {
        dip_free(renderer, gpu);
        return NULL;
    }
    return &gpu->base;
}
