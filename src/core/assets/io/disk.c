/* The file operations on POSIX. */
#include "core/assets/io/disk.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

static_assert(PATH_CAPACITY >= PATH_MAX, "realpath() may write PATH_MAX bytes");

bool dip_disk_inspect(const char *path, DiskEntry *entry)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    *entry = (DiskEntry){.is_file = S_ISREG(status.st_mode),
                         .is_directory = S_ISDIR(status.st_mode),
                         .size = (uintmax_t)status.st_size,
                         .permissions = status.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO)};
    return true;
}

bool dip_disk_resolve(const char *path, char resolved[PATH_CAPACITY])
{
    return realpath(path, resolved) != NULL;
}

FILE *dip_disk_open(const char *path, bool for_writing)
{
    return fopen(path, for_writing ? "wb" : "rb");
}

FILE *dip_disk_create(const char *path, const DiskEntry *like)
{
    FILE *file = fopen(path, "wbx");
    if (file && like)
        fchmod(fileno(file), (mode_t)like->permissions);
    return file;
}

bool dip_disk_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

void dip_disk_remove(const char *path)
{
    remove(path);
}
