/* Resolves the paths that one file gives for another, such as a map for its tilesets. */
#include "core/assets/io/file.h"

#include <string.h>

static bool is_slash(char character)
{
    return character == '/' || character == '\\';
}

static bool is_absolute(const char *path)
{
    return is_slash(path[0]) || (path[0] && path[1] == ':' && is_slash(path[2]));
}

/* Returns where the last part of a path begins, given where it ends. */
static size_t last_part(const char *path, size_t end)
{
    while (end > 0 && !is_slash(path[end - 1]))
        end--;
    return end;
}

/* Adds parts to a path that is empty or ends in a slash, and leaves it so. Returns its length. */
static size_t append_parts(char *joined, size_t used, const char *parts, const char *end)
{
    for (size_t length = 0; parts < end; parts += length + 1) {
        length = strcspn(parts, "/\\");
        size_t last = used > 0 ? last_part(joined, used - 1) : 0;
        bool can_rise = used > last + 1 && strncmp(joined + last, "../", 3) != 0;
        if (length == 2 && memcmp(parts, "..", 2) == 0 && can_rise) {
            used = last;
        } else if (length > 1 || (length == 1 && parts[0] != '.')) {
            memcpy(joined + used, parts, length);
            used += length;
            joined[used++] = '/';
        }
    }
    return used;
}

void dip_path_join(const char *file, const char *given, char *joined)
{
    const char *first = is_absolute(given) ? given : file;
    size_t used = 0;
    while (used < 2 && is_slash(first[used])) /* Two slashes begin the name of a server. */
        joined[used++] = '/';
    if (first == file)
        used = append_parts(joined, used, file, file + last_part(file, strlen(file)));
    used = append_parts(joined, used, given, given + strlen(given));
    if (used == 0)
        joined[used++] = '.';
    joined[used > 1 ? used - 1 : used] = '\0';
}
