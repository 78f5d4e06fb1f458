/* The public functions that read an SVG, and the limits on that. */
#include "core/assets/io/file.h"
#include "core/assets/io/unpack.h"
#include "core/assets/svg/reader.h"
#include "core/components/path/paths.h"

#include <string.h>

enum {
    /* Beyond reading a file's own values a few times, references may lead to this much work. */
    MOST_REPEATED_WORK = 24 << 20,
    READINGS_OF_A_FILE = 2,
    WORK_FOR_A_VALUE = 64, /* Each element and attribute of a file allows this much more. */
    MOST_IMAGE_PIXELS = 1 << 26,
    SMALLEST_GZIP = 18
};

bool dip_svg_spend(SvgReader *reader, const SvgElement *where, size_t work)
{
    reader->work += work;
    if (reader->work > reader->most_work)
        dip_reading_fail(
            reader->reading, where->xml, DIP_ERROR_LIMIT,
            "the file's references, style sheets and text come to too much; the limit is %d MiB",
            MOST_REPEATED_WORK >> 20);
    return !reader->reading->failed;
}

void dip_svg_leave_out(SvgReader *reader, const char *what)
{
    if (!strstr(reader->left_out.text, what))
        dip_phrase_add(&reader->left_out, reader->left_out.text[0] ? ", " : "", what);
}

/* A gzip file ends with its unpacked size. */
static Contents unpack(Reading *reading, const char *name, Contents packed)
{
    const uint8_t *end = (const uint8_t *)packed.bytes + packed.size;
    size_t size = end[-4] | (size_t)end[-3] << 8 | (size_t)end[-2] << 16 | (size_t)end[-1] << 24;
    if (size > DIP_MAX_SVG_BYTES)
        dip_reading_fail(reading, NULL, DIP_ERROR_LIMIT,
                         "%.500s: the file is cut short, or unpacks to %zu bytes; the limit is %d",
                         name, size, DIP_MAX_SVG_BYTES);
    void *bytes = dip_reading_allocate(reading, &reading->arena, size + 1, 1);
    const Element root = {.name = "", .path = name, .place = 1};
    if (bytes && dip_unpack_deflate(reading, &root,
                                    (Packed){packed.bytes, packed.size, bytes, size + 1}) != size)
        dip_reading_fail(reading, NULL, DIP_ERROR_FORMAT,
                         "%.500s: the gzipped file is corrupt, or cut short", name);
    return bytes ? (Contents){bytes, size} : (Contents){"", 0};
}

/* XML allows nothing before its declaration, but files that were pasted or templated have blanks.
 */
static Contents trim_start(Contents contents)
{
    const char *start = contents.bytes;
    size_t blank = 0;
    while (blank + 2 < contents.size && start[blank] && strchr(BLANKS, start[blank]))
        blank++;
    bool is_declared = blank + 2 < contents.size && memcmp(start + blank, "<?", 2) == 0;
    return is_declared ? (Contents){start + blank, contents.size - blank} : contents;
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than DIP_MAX_NESTING. */
static uint64_t count_text(const Element *xml)
{
    uint64_t bytes = strlen(xml->text);
    for (const Element *child = xml->first; child; child = child->next)
        bytes += count_text(child);
    return bytes;
}

/* Gzip and entities can make each of the SVGs in a file large, so they share one limit. It counts
 * those that turn out to be broken too. */
static void count_inner(SvgReader *reader, uint64_t bytes)
{
    reader->inner_bytes += bytes;
    if (reader->inner_bytes <= DIP_MAX_SVG_BYTES)
        return;
    dip_reading_recover(reader->reading);
    dip_reading_fail(reader->reading, reader->root->xml, DIP_ERROR_LIMIT,
                     "the SVGs within the file unpack to too many bytes; the limit is %d",
                     DIP_MAX_SVG_BYTES);
}

SvgElement *dip_svg_parse(SvgReader *reader, const char *name, const void *bytes, size_t size)
{
    Reading *reading = reader->reading;
    Element *xml = scratch_allocate(reader, 1, sizeof *xml);
    if (!xml)
        return NULL;
    *xml = (Element){.name = "", .text = "", .path = name};
    Contents contents = {bytes, size};
    if (size >= SMALLEST_GZIP && memcmp(bytes, "\x1f\x8b", 2) == 0)
        contents = unpack(reading, name, contents);
    if (contents.size == 0)
        dip_reading_fail(reading, NULL, DIP_ERROR_FORMAT, "%.500s: the file is empty", name);
    if (reader->root)
        count_inner(reader, contents.size);
    size_t earlier_values = reading->value_count;
    if (!reading->failed) {
        contents = trim_start(contents);
        dip_document_parse_xml(reading, xml, contents.bytes, contents.size);
    }
    uint64_t expanded = reader->root ? count_text(xml) : 0;
    if (expanded > contents.size)
        count_inner(reader, expanded - contents.size);
    SvgElement *root = reading->failed ? NULL : dip_svg_build_elements(reader, xml);
    if (root && root->tag != TAG_SVG)
        dip_reading_fail(reading, xml, DIP_ERROR_FORMAT,
                         "this is not an SVG: its first tag is <%.60s>%s", xml->name,
                         strcmp(root->name, "svg") == 0 ? ", but in another namespace" : "");
    if (reading->failed)
        return NULL;
    reader->most_work += READINGS_OF_A_FILE * (uint64_t)contents.size +
                         WORK_FOR_A_VALUE * (uint64_t)(reading->value_count - earlier_values);
    dip_svg_apply_sheets(reader, root);
    return reading->failed ? NULL : root;
}

static void read_svg(SvgReader *reader, const char *name)
{
    Reading *reading = reader->reading;
    dip_renderer *renderer = reading->renderer;
    const dip_svg_file *file = reader->file;
    Contents contents = {file->bytes, file->size};
    bool is_open = ARRAY_EXTEND(renderer, reader->svg->extracts, 1) &&
                   (file->bytes || dip_file_open(renderer, name, DIP_MAX_SVG_BYTES, &contents));
    dip_reading_check(reading, NULL, is_open);
    if (!is_open)
        return;
    SvgElement *root = dip_svg_parse(reader, name, contents.bytes, contents.size);
    if (!file->bytes)
        dip_file_close(renderer, contents);
    if (!root)
        return;
    reader->root = root;
    Converted whole = dip_svg_convert_root(reader, root, NULL);
    reader->svg->extracts.items[0] = (SvgExtract){whole.figure, IDENTITY, whole.box};
    dip_svg_convert_definitions(reader, root);
}

static bool check_file(dip_renderer *renderer, const char *caller, const dip_svg_file *file,
                       Font **font)
{
    if (!dip_check_open(renderer, caller) || !CHECK_DESC(renderer, caller, "file", file) ||
        !dip_check_pointer(renderer, caller, "path", file->bytes ? file->bytes : file->path) ||
        !dip_check_count(renderer, caller, "bytes", file->size, DIP_MAX_SVG_BYTES))
        return false;
    *font = file->font.id ? find_font(renderer, caller, file->font) : &renderer->fonts->built_in;
    if (*font && !(*font)->kind->trace)
        dip_fail(renderer, DIP_ERROR_ARGUMENT,
                 "%s: the font is a BMFont, but an SVG's text needs outlines", caller);
    return *font && (*font)->kind->trace;
}

static dip_svg import(dip_renderer *renderer, const char *caller, const dip_svg_file *file)
{
    Reading reading;
    SvgReader reader = {.reading = &reading,
                        .file = file,
                        .most_work = MOST_REPEATED_WORK,
                        .image_pixels.limit = MOST_IMAGE_PIXELS};
    if (!check_file(renderer, caller, file, &reader.font))
        return (dip_svg){0};
    const char *name = file->path ? file->path : caller;
    dip_reading_begin(&reading, renderer, caller, name, DIP_MAX_SVG_VALUES);
    reading.is_markup = true;
    reader.svg = dip_svg_start(renderer);
    reader.path = reader.svg ? dip_path_create(renderer, NULL) : (dip_path){0};
    dip_reading_check(&reading, NULL, reader.path.id != 0);
    if (reader.path.id) {
        reader.builder = find_path(renderer, caller, reader.path);
        read_svg(&reader, name);
    }
    if (reader.left_out.text[0])
        dip_reading_warn(&reading, NULL, "%.500s: these are not drawn: %s", name,
                         reader.left_out.text);
    if (reader.path.id)
        dip_path_destroy(renderer, reader.path);
    dip_free(renderer, reader.elements.slots);
    dip_free(renderer, reader.images.slots);
    dip_free(renderer, reader.gathered.items);
    if (dip_reading_end(&reading) && reader.svg)
        return (dip_svg){pool_id(renderer->svgs, reader.svg->slot)};
    if (reader.svg)
        dip_svg_discard(renderer, reader.svg);
    return (dip_svg){0};
}

dip_svg dip_svg_import(dip_renderer *renderer, const dip_svg_file *file)
{
    return import(renderer, __func__, file);
}

dip_svg dip_svg_load(dip_renderer *renderer, const char *path)
{
    return import(renderer, __func__, &(dip_svg_file){.path = path});
}
