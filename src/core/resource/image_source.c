/* Checks the format, planes and pitches of a program's image, and feeds its rows to the kernels. */
#include "core/resource/image_source.h"

#include "core/base/check.h"
#include "core/base/geometry.h"

#include <string.h>

typedef struct FormatLayout {
    const char *name;
    int plane_count;
    size_t pair_bytes[IMAGE_PLANES]; /* What two pixels take of a row of each plane. */
} FormatLayout;

static const FormatLayout layouts[IMAGE_FORMATS] = {
    [DIP_IMAGE_RGBA] = {"RGBA", 1, {8}},       [DIP_IMAGE_BGRA] = {"BGRA", 1, {8}},
    [DIP_IMAGE_BGRX] = {"BGRX", 1, {8}},       [DIP_IMAGE_RGB] = {"RGB", 1, {6}},
    [DIP_IMAGE_BGR] = {"BGR", 1, {6}},         [DIP_IMAGE_NV12] = {"NV12", 2, {2, 2}},
    [DIP_IMAGE_I420] = {"I420", 3, {2, 1, 1}}, [DIP_IMAGE_YUYV] = {"YUYV", 1, {4}}};

/* Where pixels share their chroma, the last one of an odd row takes the room of two. */
static size_t row_bytes(dip_image_format format, int plane, int32_t width)
{
    bool is_paired = plane > 0 || format == DIP_IMAGE_YUYV;
    return (size_t)(width + (is_paired ? width % 2 : 0)) * layouts[format].pair_bytes[plane] / 2;
}

static int32_t fixed_weight(double weight)
{
    return (int32_t)lround(weight * (1 << YUV_BITS));
}

/* Inverts Y = Kr R + Kg G + Kb B, Cb = (B - Y) / (2 - 2 Kb) and Cr = (R - Y) / (2 - 2 Kr). */
static YuvWeights yuv_weights(const dip_yuv *yuv)
{
    double red_share = yuv->matrix == DIP_YUV_BT709 ? 0.2126 : 0.299;
    double blue_share = yuv->matrix == DIP_YUV_BT709 ? 0.0722 : 0.114;
    double green_share = 1 - red_share - blue_share;
    double chroma_gain = yuv->full_range ? 1 : 255.0 / 224;
    double red = (2 - 2 * red_share) * chroma_gain;
    double blue = (2 - 2 * blue_share) * chroma_gain;
    YuvWeights weights = {.luma = fixed_weight(yuv->full_range ? 1 : 255.0 / 219),
                          .red_v = fixed_weight(red),
                          .green_u = fixed_weight(-blue * blue_share / green_share),
                          .green_v = fixed_weight(-red * red_share / green_share),
                          .blue_u = fixed_weight(blue)};
    int32_t bias = fixed_weight(0.5) - (yuv->full_range ? 0 : 16) * weights.luma;
    weights.red_bias = bias - 128 * weights.red_v;
    weights.green_bias = bias - 128 * (weights.green_u + weights.green_v);
    weights.blue_bias = bias - 128 * weights.blue_u;
    return weights;
}

/* A pitch of zero stands for `usual`, or for a packed row if that is longer. */
static bool set_pitch(dip_renderer *renderer, const char *caller, ImageSource *source, int plane,
                      size_t pitch, size_t usual)
{
    const char *name = plane == 0 ? "pitch" : plane == 1 ? "yuv->u_pitch" : "yuv->v_pitch";
    size_t least = row_bytes(source->format, plane, source->size.width);
    source->planes[plane].pitch = pitch ? pitch : usual > least ? usual : least;
    if (!pitch || (pitch >= least && pitch <= PTRDIFF_MAX / DIP_MAX_SIZE))
        return true;
    dip_fail(renderer, DIP_ERROR_ARGUMENT,
             "%s: a %s of %zu bytes does not suit rows of %d pixels, which in %s take %zu", caller,
             name, pitch, source->size.width, layouts[source->format].name, least);
    return false;
}

static bool check_planes(dip_renderer *renderer, const char *caller, const FormatLayout *layout,
                         const dip_yuv *yuv)
{
    const char *extra = yuv->v && layout->plane_count < 3   ? "v"
                        : yuv->u && layout->plane_count < 2 ? "u"
                                                            : NULL;
    if (extra)
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: yuv->%s is set, but %s has no such plane",
                 caller, extra, layout->name);
    else if (layout->plane_count == 3 && !yuv->u != !yuv->v)
        dip_fail(renderer, DIP_ERROR_ARGUMENT,
                 "%s: yuv->%s is NULL; give both of %s's chroma planes, or neither", caller,
                 yuv->u ? "v" : "u", layout->name);
    else
        return true;
    return false;
}

static bool check_yuv(dip_renderer *renderer, const char *caller, const dip_yuv *yuv,
                      ImageSource *source)
{
    const FormatLayout *layout = &layouts[source->format];
    if (!CHECK_DESC(renderer, caller, "yuv", yuv) ||
        !dip_check_enum(renderer, caller, "yuv->matrix", yuv->matrix, DIP_YUV_BT709) ||
        !check_planes(renderer, caller, layout, yuv))
        return false;
    source->weights = yuv_weights(yuv);
    size_t luma_pitch = source->planes[0].pitch;
    size_t usual_pitch = source->format == DIP_IMAGE_I420 ? (luma_pitch + 1) / 2 : luma_pitch;
    size_t rows = (size_t)source->size.height;
    for (int plane = 1; plane < layout->plane_count; plane++) {
        if (!set_pitch(renderer, caller, source, plane, plane == 1 ? yuv->u_pitch : yuv->v_pitch,
                       usual_pitch))
            return false;
        const ImagePlane *before = &source->planes[plane - 1];
        const uint8_t *first = plane == 1 ? yuv->u : yuv->v;
        source->planes[plane].first =
            first || !before->first ? first : before->first + rows * before->pitch;
        usual_pitch = source->planes[plane].pitch;
        rows = ((size_t)source->size.height + 1) / 2;
    }
    return true;
}

bool dip_image_source_check(dip_renderer *renderer, const char *caller, const dip_image *image,
                            int32_t smallest, ImageSource *source)
{
    static const dip_yuv usual_yuv;
    if (!dip_check_pointer(renderer, caller, "image", image) ||
        (image->reserved[0] && !dip_refuse_reserved(renderer, caller, "image")) ||
        !dip_check_size(renderer, caller, "the image", image->size, smallest) ||
        !dip_check_enum(renderer, caller, "format", image->format, IMAGE_FORMATS - 1))
        return false;
    *source = (ImageSource){.size = image->size,
                            .format = image->format,
                            .premultiplied = image->premultiplied,
                            .planes[0].first = image->pixels};
    return set_pitch(renderer, caller, source, 0, image->pitch, 0) &&
           (image->format < DIP_IMAGE_NV12 ||
            check_yuv(renderer, caller, image->yuv ? image->yuv : &usual_yuv, source));
}

static ImageRun run_at(const ImageSource *source, int32_t x, int32_t y)
{
    ImageRun run = {.weights = &source->weights, .premultiplied = source->premultiplied};
    for (int i = 0; i < layouts[source->format].plane_count; i++)
        run.planes[i] = source->planes[i].first +
                        (size_t)(i > 0 ? y / 2 : y) * source->planes[i].pitch +
                        row_bytes(source->format, i, x);
    return run;
}

/* The kernels read whole blocks, so the end of a row is converted from a padded copy. */
static void read_row_end(const ImageSource *source, const TexelKernels *kernels, ImageRun run,
                         int32_t count, Pixel *out)
{
    uint8_t copies[IMAGE_PLANES][(2 * CONVERTED_BLOCK + CONVERTED_SLACK) * sizeof(Pixel)];
    int32_t padded = count > CONVERTED_BLOCK ? 2 * CONVERTED_BLOCK : CONVERTED_BLOCK;
    for (int i = 0; i < layouts[source->format].plane_count; i++) {
        memset(copies[i], 0, sizeof copies[i]);
        run.planes[i] = memcpy(copies[i], run.planes[i], row_bytes(source->format, i, count));
    }
    run.destination = out;
    kernels->convert[source->format](&run, padded, out);
}

void dip_image_source_read(const ImageSource *source, const TexelKernels *kernels, int32_t x,
                           int32_t y, int32_t count, const Pixel *destination, Pixel *out)
{
    bool has_triples = source->format == DIP_IMAGE_RGB || source->format == DIP_IMAGE_BGR;
    int32_t safe = source->size.width - x - (has_triples ? CONVERTED_SLACK : 0);
    int32_t whole = clamp_int(safe, 0, count) / CONVERTED_BLOCK * CONVERTED_BLOCK;
    ImageRun run = run_at(source, x, y);
    run.destination = destination;
    kernels->convert[source->format](&run, whole, out);
    if (whole < count)
        read_row_end(source, kernels, run_at(source, x + whole, y), count - whole, out + whole);
}
