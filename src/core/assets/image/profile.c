/* Converts the colours of an image from its embedded ICC profile to sRGB, through lcms2. */
#include "core/assets/image/profile.h"

#include <lcms2.h>
#include <lcms2_plugin.h>
#include <stdlib.h>

enum {
    /* The many profiles that all mean sRGB round its curve and its primaries differently. */
    SRGB_TOLERANCE = 3,
    PROBE_STEPS = 6,
    LARGEST_BLOCK = 64 << 20, /* A profile whose tables ask for more is damaged. */
    MOST_GRID_POINTS = 255
};

struct ColorTransform {
    CodecCall *call;
    cmsContext context;
    cmsHTRANSFORM handle;
};

static void *reallocate(cmsContext context, void *memory, cmsUInt32Number size)
{
    ColorTransform *transform = cmsGetContextUserData(context);
    /* The context is noted here, since running out of memory keeps cmsCreateContext() from
     * returning it. */
    transform->context = context;
    return size > LARGEST_BLOCK ? NULL : dip_codec_reallocate(transform->call, memory, size);
}

static void *allocate(cmsContext context, cmsUInt32Number size)
{
    return reallocate(context, NULL, size);
}

static void release(cmsContext context, void *memory)
{
    const ColorTransform *transform = cmsGetContextUserData(context);
    dip_codec_free(transform->call, memory);
}

/* Profiles and transforms are only memory, but lcms2 keeps a list of its contexts. */
static void delete_context(void *object)
{
    const ColorTransform *transform = object;
    if (transform->context)
        cmsDeleteContext(transform->context);
}

static ColorTransform *create_context(CodecCall *call)
{
    cmsPluginMemHandler memory = {
        .base = {cmsPluginMagicNumber, 2060, cmsPluginMemHandlerSig, NULL},
        .MallocPtr = allocate,
        .FreePtr = release,
        .ReallocPtr = reallocate};
    ColorTransform *transform = codec_allocate(call, sizeof *transform);
    transform->call = call;
    dip_codec_defer(call, delete_context, transform);
    transform->context = cmsCreateContext(&memory, transform);
    if (!transform->context)
        dip_codec_abandon(call, DIP_ERROR_MEMORY, "out of memory");
    return transform;
}

/* Returns lcms2's type for rows of this format in the profile's colour space; zero if they
 * clash. */
static cmsUInt32Number input_type(cmsColorSpaceSignature space, RowFormat format)
{
    if (format.layout == ROW_CMYK8)
        return space == cmsSigCmykData ? TYPE_CMYK_8_REV : 0;
    cmsUInt32Number depth =
        format.layout == ROW_RGBA16 ? BYTES_SH(2) | ENDIAN16_SH(1) : BYTES_SH(1);
    if (space == cmsSigRgbData)
        return COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3) | EXTRA_SH(1) | depth;
    if (space == cmsSigGrayData && format.is_grey)
        return COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3) | depth;
    return 0;
}

/* For grey and for 16 bits, lcms2's usual table is too coarse in the shadows. */
static cmsHTRANSFORM open_transform(cmsContext context, cmsHPROFILE profile, RowFormat format)
{
    cmsColorSpaceSignature space = cmsGetColorSpace(profile);
    cmsUInt32Number type = input_type(space, format);
    cmsUInt32Number flags = 0;
    if (format.layout == ROW_RGBA16)
        flags = cmsFLAGS_NOOPTIMIZE;
    else if (space == cmsSigGrayData)
        flags = cmsFLAGS_GRIDPOINTS(MOST_GRID_POINTS);
    return type ? cmsCreateTransformTHR(context, profile, type, cmsCreate_sRGBProfileTHR(context),
                                        TYPE_RGBA_8, INTENT_PERCEPTUAL, flags)
                : NULL;
}

static bool keeps_color(cmsHTRANSFORM handle, RowLayout layout, const uint8_t color[3])
{
    uint8_t from[8] = {0};
    uint8_t to[4] = {0};
    size_t depth = layout == ROW_RGBA16 ? 2 : 1;
    for (size_t i = 0; i < 3 * depth; i++)
        from[i] = color[i / depth];
    cmsDoTransform(handle, from, to, 1);
    return abs(to[0] - color[0]) <= SRGB_TOLERANCE && abs(to[1] - color[1]) <= SRGB_TOLERANCE &&
           abs(to[2] - color[2]) <= SRGB_TOLERANCE;
}

/* A profile is known by what it does to the greys and to a grid of colours, not by its name. */
static bool is_srgb(cmsHTRANSFORM handle, RowFormat format)
{
    if (format.layout == ROW_CMYK8)
        return false;
    for (int level = 0; level < 256; level++) {
        uint8_t grey = (uint8_t)level;
        if (!keeps_color(handle, format.layout, (uint8_t[]){grey, grey, grey}))
            return false;
    }
    for (int i = 0; i < PROBE_STEPS * PROBE_STEPS * PROBE_STEPS && !format.is_grey; i++) {
        uint8_t color[3];
        for (int channel = 0, rest = i; channel < 3; channel++, rest /= PROBE_STEPS)
            color[channel] = (uint8_t)(rest % PROBE_STEPS * 255 / (PROBE_STEPS - 1));
        if (!keeps_color(handle, format.layout, color))
            return false;
    }
    return true;
}

ColorTransform *dip_color_transform_create(Decoding *decoding, RowFormat format)
{
    if (is_premultiplied(decoding, format.layout))
        format.layout = ROW_RGBA8;
    ColorTransform *transform = create_context(decoding->call);
    cmsHPROFILE profile = cmsOpenProfileFromMemTHR(transform->context, decoding->profile.data,
                                                   (cmsUInt32Number)decoding->profile.size);
    transform->handle = profile ? open_transform(transform->context, profile, format) : NULL;
    if (!transform->handle) {
        warn_of_profile(decoding);
        return NULL;
    }
    return is_srgb(transform->handle, format) ? NULL : transform;
}

void dip_color_transform_apply(const ColorTransform *transform, const uint8_t *from, Pixel *to,
                               int32_t count)
{
    cmsDoTransform(transform->handle, from, to, (cmsUInt32Number)count);
}
