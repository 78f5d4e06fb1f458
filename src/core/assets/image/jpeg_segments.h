/* Looks over a JPEG's segments before it is decoded. */
#ifndef DIP_CORE_ASSETS_IMAGE_JPEG_SEGMENTS_H
#define DIP_CORE_ASSETS_IMAGE_JPEG_SEGMENTS_H

#include "core/assets/image/decoding.h"

/* Notes the file's EXIF block, and refuses a file that is cut short or lacks a part. */
void dip_jpeg_inspect(Decoding *decoding);

#endif
