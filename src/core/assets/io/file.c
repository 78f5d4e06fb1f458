/* Reads whole files, and writes them through a temporary file and a rename. */
#include "core/assets/io/file.h"

#include "core/base/check.h"
#include "core/base/memory.h"

#include <errno.h>
#include <string.h>

enum {
    NAMES_TO_TRY = 10000
};

static void *refuse_read(dip_renderer *renderer, const char *path, const char *cause)
{
    dip_fail(renderer, DIP_ERROR_FILE, "cannot read \"%.500s\": %s", path, cause);
    return NULL;
}

static void *read_bytes(dip_renderer *renderer, const char *path, size_t size)
{
    FILE *file = dip_disk_open(path, false);
    if (!file)
        return refuse_read(renderer, path, strerror(errno));
    void *bytes = dip_allocate(renderer, size + 1, 1);
    if (bytes && fread(bytes, 1, size, file) != size) {
        refuse_read(renderer, path, ferror(file) ? strerror(errno) : "it shrank while being read");
        dip_free(renderer, bytes);
        bytes = NULL;
    }
    fclose(file);
    return bytes;
}

static bool check_length(dip_renderer *renderer, const char *path, uintmax_t size, size_t limit)
{
    if (size > limit)
        dip_fail(renderer, DIP_ERROR_LIMIT, "%.500s: the file has %ju bytes; the limit is %zu",
                 path, size, limit);
    return size <= limit;
}

void *dip_file_read(dip_renderer *renderer, const char *path, size_t limit, size_t *size)
{
    /* The path is inspected before it is opened, since opening a pipe waits for a writer. */
    DiskEntry entry;
    if (!dip_disk_inspect(path, &entry))
        return refuse_read(renderer, path, strerror(errno));
    if (!entry.is_file)
        return refuse_read(renderer, path,
                           entry.is_directory ? "it is a directory" : "it is not a file");
    if (!check_length(renderer, path, entry.size, limit))
        return NULL;
    *size = (size_t)entry.size;
    return read_bytes(renderer, path, *size);
}

dip_result dip_set_file_reader(dip_renderer *renderer, const dip_file_reader *reader)
{
    if (!renderer || (reader && !reader->read))
        return dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: read is NULL", __func__);
    if (reader && !CHECK_DESC(renderer, __func__, "reader", reader))
        return dip_failure(renderer);
    renderer->file_reader = reader ? *reader : (dip_file_reader){0};
    return DIP_OK;
}

bool dip_file_open(dip_renderer *renderer, const char *path, size_t limit, Contents *contents)
{
    const dip_file_reader *reader = &renderer->file_reader;
    *contents = (Contents){0};
    if (!reader->read) {
        contents->bytes = dip_file_read(renderer, path, limit, &contents->size);
        return contents->bytes != NULL;
    }
    contents->bytes = reader->read(path, &contents->size, reader->user);
    if (!contents->bytes)
        refuse_read(renderer, path, "the file reader did not give it");
    else if (check_length(renderer, path, contents->size, limit))
        return true;
    else
        dip_file_close(renderer, *contents);
    return false;
}

void dip_file_close(const dip_renderer *renderer, Contents contents)
{
    const dip_file_reader *reader = &renderer->file_reader;
    if (!reader->read)
        dip_free(renderer, (void *)contents.bytes);
    else if (reader->release)
        reader->release(contents.bytes, reader->user);
}

/* Takes NULL for a file that did not open. This and the next two functions return an errno or 0. */
static int write_and_close(FILE *file, const void *bytes, size_t size)
{
    if (!file)
        return errno;
    int cause = fwrite(bytes, 1, size, file) == size ? 0 : errno;
    return fclose(file) != 0 && cause == 0 ? errno : cause;
}

/* Only creating a file can tell, without a race, that its name is free. */
static int write_new(const char *stem, const char *extension, const DiskEntry *like,
                     Contents contents, char path[PATH_CAPACITY])
{
    FILE *file = NULL;
    for (int number = 1; !file; number++) {
        int length = number == 1
                         ? snprintf(path, PATH_CAPACITY, "%s.%s", stem, extension)
                         : snprintf(path, PATH_CAPACITY, "%s-%d.%s", stem, number, extension);
        if (length >= PATH_CAPACITY)
            return ENAMETOOLONG;
        file = dip_disk_create(path, like);
        if (!file && (errno != EEXIST || number == NAMES_TO_TRY))
            return errno;
    }
    int cause = write_and_close(file, contents.bytes, contents.size);
    if (cause != 0)
        dip_disk_remove(path);
    return cause;
}

/* Writes beside `path`, then renames. `old` describes the file that is there, if one is. */
static int replace(const char *path, const DiskEntry *old, const void *bytes, size_t size)
{
    char temporary[PATH_CAPACITY];
    int cause = write_new(path, "tmp", old, (Contents){bytes, size}, temporary);
    if (cause == 0 && !dip_disk_rename(temporary, path)) {
        cause = errno;
        dip_disk_remove(temporary);
    }
    return cause;
}

static dip_result report_write(dip_renderer *renderer, const char *path, int cause)
{
    if (cause == 0)
        return DIP_OK;
    return dip_fail(renderer, DIP_ERROR_FILE, "cannot write \"%.500s\": %s", path, strerror(cause));
}

dip_result dip_file_write_new(dip_renderer *renderer, const char *stem, const char *extension,
                              Contents contents, char path[PATH_CAPACITY])
{
    return report_write(renderer, path, write_new(stem, extension, NULL, contents, path));
}

dip_result dip_file_write(dip_renderer *renderer, const char *path, const void *bytes, size_t size)
{
    /* Renaming would replace a link, a pipe or a device, instead of writing through it. */
    DiskEntry old;
    char target[PATH_CAPACITY];
    int cause = 0;
    if (!dip_disk_inspect(path, &old))
        cause = replace(path, NULL, bytes, size);
    else if (old.is_directory)
        cause = EISDIR;
    else if (!old.is_file)
        cause = write_and_close(dip_disk_open(path, true), bytes, size);
    else
        cause = dip_disk_resolve(path, target) ? replace(target, &old, bytes, size) : errno;
    return report_write(renderer, path, cause);
}
