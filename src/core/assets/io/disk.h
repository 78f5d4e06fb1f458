/* The file operations that differ between POSIX and Windows. Paths are UTF-8. A function that fails
 * leaves the cause in errno. */
#ifndef DIP_CORE_ASSETS_IO_DISK_H
#define DIP_CORE_ASSETS_IO_DISK_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#ifdef _WIN32
#define PATH_SEPARATORS "/\\"
#else
#define PATH_SEPARATORS "/"
#endif

enum {
    PATH_CAPACITY = 4096
};

typedef struct DiskEntry {
    bool is_file, is_directory; /* A pipe or a device is neither. */
    uintmax_t size;
    uint32_t permissions; /* On Windows a file has those of its folder. */
} DiskEntry;

/* Both of these follow links. */
bool dip_disk_inspect(const char *path, DiskEntry *entry);
bool dip_disk_resolve(const char *path, char resolved[PATH_CAPACITY]);

/* Opens a file as fopen() does with "rb", or with "wb". */
FILE *dip_disk_open(const char *path, bool for_writing);

/* Fails with EEXIST if the name is taken. The file gets the permissions of `like`, if that is not
 * NULL. */
FILE *dip_disk_create(const char *path, const DiskEntry *like);

/* Replaces a file at `to` in one step, or leaves it as it is. */
bool dip_disk_rename(const char *from, const char *to);

void dip_disk_remove(const char *path);

#endif
