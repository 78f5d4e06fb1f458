/* Writes the font fuzzer's colour and variable seeds into the working folder. */
#include "core/base/memory.h"
#include "support/block_font.h"

#include <stdio.h>

int main(void)
{
    FontBytes plain = plain_color_table();
    FontBytes shaded = shaded_color_table();
    const struct {
        const char *name;
        BlockFont font;
    } seeds[] = {{"variable.ttf", {.is_variable = true}},
                 {"bitmap.ttf", {.has_bitmap = true}},
                 {"layers.woff", {.colors = &plain, .wrapper = WRAPPER_WOFF}},
                 {"paints.ttf", {.colors = &shaded}},
                 {"paints.woff2", {.colors = &shaded, .wrapper = WRAPPER_WOFF2}}};
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        FontBytes font = block_font_file(seeds[i].font);
        FILE *file = fopen(seeds[i].name, "wb");
        bool is_written = file && fwrite(font.bytes, (size_t)font.size, 1, file) == 1;
        if (!file || fclose(file) != 0 || !is_written) {
            perror(seeds[i].name);
            return 1;
        }
    }
    return 0;
}
