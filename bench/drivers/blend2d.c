/* Sets Blend2D up to draw on the screen. */
#include "drivers/blend2d.h"

#include "support.h"

#include <stdio.h>

void blend2d_require(BLResult result)
{
    if (result == BL_SUCCESS)
        return;
    char message[64];
    snprintf(message, sizeof message, "a call failed with BLResult 0x%x", (unsigned)result);
    give_up("Blend2D", message);
}

void blend2d_wrap(BLImageCore *image, const Picture *picture)
{
    blend2d_require(bl_image_init_as_from_data(
        image, picture->size.width, picture->size.height, BL_FORMAT_PRGB32, picture->pixels,
        picture_pitch(picture), BL_DATA_ACCESS_RW, NULL, NULL));
}

/* Every frame starts with opaque pixels, so the screen is as good as premultiplied. */
void blend2d_begin(Blend2d *blend2d, const Stage *stage)
{
    blend2d_wrap(&blend2d->screen, stage->screen);
    BLContextCreateInfo info = {.thread_count = (uint32_t)stage->threads};
    blend2d_require(bl_context_init_as(&blend2d->context, &blend2d->screen, &info));
}

void blend2d_end(Blend2d *blend2d)
{
    bl_context_end(&blend2d->context);
    bl_context_destroy(&blend2d->context);
    bl_image_destroy(&blend2d->screen);
}

void blend2d_finish(Blend2d *blend2d)
{
    blend2d_require(bl_context_flush(&blend2d->context, BL_CONTEXT_FLUSH_SYNC));
}
