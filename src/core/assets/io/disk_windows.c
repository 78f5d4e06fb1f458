/* The file operations on Windows, where only the wide functions can name every file. */
#include "core/assets/io/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

/* Sets errno from Windows's last error, and returns false. */
static bool set_errno(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
        errno = ENOENT;
        break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_WRITE_PROTECT:
        errno = EACCES;
        break;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE:
        errno = ENAMETOOLONG;
        break;
    case ERROR_INVALID_NAME:
    case ERROR_NO_UNICODE_TRANSLATION:
        errno = EINVAL;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    default:
        errno = EIO;
    }
    return false;
}

/* What is not UTF-8 is taken to be in the ANSI code page, as main()'s arguments and getenv() are.
 */
static bool widen(const char *path, wchar_t wide[PATH_CAPACITY])
{
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, PATH_CAPACITY) > 0)
        return true;
    return (GetLastError() == ERROR_NO_UNICODE_TRANSLATION &&
            MultiByteToWideChar(CP_ACP, MB_ERR_INVALID_CHARS, path, -1, wide, PATH_CAPACITY) > 0) ||
           set_errno();
}

/* The handle can neither read nor write, so it conflicts with no other. */
static bool look_at(const char *path, HANDLE *handle)
{
    wchar_t wide[PATH_CAPACITY];
    if (!widen(path, wide))
        return false;
    *handle = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                          OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it is in the macro. */
    return *handle != INVALID_HANDLE_VALUE || set_errno();
}

bool dip_disk_inspect(const char *path, DiskEntry *entry)
{
    HANDLE handle = NULL;
    if (!look_at(path, &handle))
        return false;
    BY_HANDLE_FILE_INFORMATION facts = {0};
    bool on_disk = GetFileType(handle) == FILE_TYPE_DISK;
    bool known = !on_disk || GetFileInformationByHandle(handle, &facts) || set_errno();
    CloseHandle(handle);
    bool is_directory = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    *entry = (DiskEntry){.is_file = on_disk && !is_directory,
                         .is_directory = is_directory,
                         .size = (uintmax_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow};
    return known;
}

bool dip_disk_resolve(const char *path, char resolved[PATH_CAPACITY])
{
    HANDLE handle = NULL;
    if (!look_at(path, &handle))
        return false;
    wchar_t wide[PATH_CAPACITY];
    DWORD length = GetFinalPathNameByHandleW(handle, wide, PATH_CAPACITY, FILE_NAME_OPENED);
    CloseHandle(handle);
    /* Some drives, such as RAM disks, cannot tell. The path as it was given serves there. */
    if ((length == 0 || length >= PATH_CAPACITY) && !widen(path, wide))
        return false;
    return WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, -1, resolved, PATH_CAPACITY,
                               NULL, NULL) > 0 ||
           set_errno();
}

FILE *dip_disk_open(const char *path, bool for_writing)
{
    wchar_t wide[PATH_CAPACITY];
    return widen(path, wide) ? _wfopen(wide, for_writing ? L"wb" : L"rb") : NULL;
}

/* The fopen() of msvcrt.dll has no "x". */
FILE *dip_disk_create(const char *path, const DiskEntry *like)
{
    (void)like;
    wchar_t wide[PATH_CAPACITY];
    if (!widen(path, wide))
        return NULL;
    int descriptor = _wopen(wide, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    if (descriptor < 0)
        return NULL;
    FILE *file = _fdopen(descriptor, "wb");
    if (!file) {
        _close(descriptor);
        DeleteFileW(wide);
        errno = EMFILE;
    }
    return file;
}

/* ReplaceFileW() would keep the old file's attributes, but can fail with that file already gone. */
bool dip_disk_rename(const char *from, const char *to)
{
    wchar_t wide_from[PATH_CAPACITY], wide_to[PATH_CAPACITY];
    return widen(from, wide_from) && widen(to, wide_to) &&
           (MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING) || set_errno());
}

void dip_disk_remove(const char *path)
{
    wchar_t wide[PATH_CAPACITY];
    if (widen(path, wide))
        DeleteFileW(wide);
}
