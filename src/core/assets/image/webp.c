/* Decodes WebP through libwebp, which has no hook for its allocations. An animation gives its first
 * frame. */
#include "core/assets/image/decoding.h"

#include <webp/decode.h>
#include <webp/demux.h>

enum {
    RIFF_HEADER_BYTES = 8 /* The size in the header leaves these out. */
};

/* The first frame, and where it lies on the canvas. */
typedef struct WebpFrame {
    Bytes data;
    dip_rect place;
    bool has_alpha;
    uint32_t canvas_width, canvas_height;
} WebpFrame;

static Bytes find_chunk(const WebPDemuxer *demuxer, const char *type)
{
    WebPChunkIterator chunks;
    Bytes found = {0};
    if (WebPDemuxGetChunk(demuxer, type, 1, &chunks))
        found = (Bytes){chunks.chunk.bytes, chunks.chunk.size};
    WebPDemuxReleaseChunkIterator(&chunks);
    return found;
}

/* All that this finds points into the file, so the demuxer can be freed at once. */
static WebpFrame read_container(Decoding *decoding)
{
    Bytes file = decoding->file;
    if (file.size < RIFF_HEADER_BYTES ||
        read_little_endian(file.data + 4, 4) > file.size - RIFF_HEADER_BYTES)
        refuse_truncated(decoding);
    WebPDemuxer *demuxer = WebPDemux(&(WebPData){file.data, file.size});
    WebPIterator frames;
    WebpFrame frame = {0};
    if (demuxer && WebPDemuxGetFrame(demuxer, 1, &frames)) {
        frame = (WebpFrame){{frames.fragment.bytes, frames.fragment.size},
                            {frames.x_offset, frames.y_offset, frames.width, frames.height},
                            frames.has_alpha != 0,
                            WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH),
                            WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT)};
        decoding->exif = find_chunk(demuxer, "EXIF");
        decoding->profile = find_chunk(demuxer, "ICCP");
        WebPDemuxReleaseIterator(&frames);
    }
    WebPDemuxDelete(demuxer);
    if (!frame.data.data)
        refuse_corrupt(decoding, "its chunks do not make an image");
    return frame;
}

/* libwebp averages by area too. It weights colours by alpha, which suits only straight colours. */
static bool lets_libwebp_shrink(const Decoding *decoding, WebpFrame frame, dip_size fitted)
{
    dip_rect place = frame.place;
    bool is_straight = !decoding->options.premultiplied && !decoding->options.is_data;
    return (uint32_t)place.width == frame.canvas_width &&
           (uint32_t)place.height == frame.canvas_height && (is_straight || !frame.has_alpha) &&
           2 * fitted.width <= place.width && 2 * fitted.height <= place.height;
}

void dip_webp_decode(Decoding *decoding)
{
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config))
        dip_codec_abandon(decoding->call, DIP_ERROR_UNSUPPORTED,
                          "libwebp is not the version that this build was compiled with");
    WebpFrame frame = read_container(decoding);
    dip_size size = dip_rows_plan(decoding, frame.canvas_width, frame.canvas_height);
    bool is_fitted = lets_libwebp_shrink(decoding, frame, size);
    dip_rows_begin(decoding, (RowFormat){.layout = ROW_RGBA8, .is_fitted = is_fitted});
    if (!is_fitted)
        size = (dip_size){(int32_t)frame.canvas_width, (int32_t)frame.canvas_height};

    /* The demuxer has checked that the frame lies within the canvas. */
    size_t pitch = (size_t)size.width * sizeof(Pixel);
    size_t total = pitch * (size_t)size.height;
    size_t offset = (size_t)frame.place.y * pitch + (size_t)frame.place.x * sizeof(Pixel);
    uint8_t *pixels = codec_allocate(decoding->call, total);
    config.options.use_scaling = is_fitted;
    config.options.scaled_width = size.width;
    config.options.scaled_height = size.height;
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = (WebPRGBABuffer){pixels + offset, (int)pitch, total - offset};
    VP8StatusCode status = WebPDecode(frame.data.data, frame.data.size, &config);
    if (status == VP8_STATUS_OUT_OF_MEMORY)
        dip_codec_abandon(decoding->call, DIP_ERROR_MEMORY, "out of memory");
    if (status != VP8_STATUS_OK)
        refuse_corrupt(decoding, "its pixel data cannot be decoded");
    dip_rows_add_all(decoding, pixels);
}
