/* Decompresses data through zlib and zstd. */
#include "core/assets/io/unpack.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum {
    ZLIB_OR_GZIP = MAX_WBITS + 32
};

size_t dip_unpack_deflate(Reading *reading, const Element *where, Packed packed)
{
    z_stream stream = {.next_in = packed.bytes,
                       .avail_in = (uInt)packed.size,
                       .next_out = packed.output,
                       .avail_out = (uInt)packed.capacity};
    int result = inflateInit2(&stream, ZLIB_OR_GZIP);
    if (result == Z_OK)
        result = inflate(&stream, Z_FINISH);
    if (result == Z_MEM_ERROR)
        dip_reading_fail(reading, where, DIP_ERROR_MEMORY, "out of memory");
    else if (result != Z_STREAM_END && stream.avail_out > 0)
        dip_reading_fail(reading, where, DIP_ERROR_FORMAT, "the compressed data is corrupt: %s",
                         stream.msg ? stream.msg : "it ends too soon");
    inflateEnd(&stream);
    return stream.total_out;
}

size_t dip_unpack_zstd(Reading *reading, const Element *where, Packed packed)
{
    size_t result = ZSTD_decompress(packed.output, packed.capacity, packed.bytes, packed.size);
    if (ZSTD_isError(result) && ZSTD_getErrorCode(result) != ZSTD_error_dstSize_tooSmall)
        dip_reading_fail(reading, where, DIP_ERROR_FORMAT, "the compressed data is corrupt: %s",
                         ZSTD_getErrorName(result));
    return result;
}
