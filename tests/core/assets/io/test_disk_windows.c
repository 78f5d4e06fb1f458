/* Files on Windows. Names are checked through the wide functions, so that a path which is mangled
 * alike in writing and in reading does not pass. */
#include "core/assets/io/file.h"
#include "core/base/memory.h"
#include "support/rig.h"

#include <stdio.h>
#include <windows.h>

/* No ANSI code page has all of these, and the last takes two UTF-16 units. */
#define NAME "é-Ж-絵-🌱"
#define WIDE_NAME L"\u00e9-\u0416-\u7d75-\U0001f331"
#define FOLDER NAME "/"
#define WIDE_FOLDER WIDE_NAME L"\\"
#define PATH FOLDER NAME
#define WIDE_PATH WIDE_FOLDER WIDE_NAME

/* Text mode would change the newline, and stop at the Ctrl-Z. */
#define OLD "old\r\n\x1a."
#define NEW "the new\n\x1a."

static dip_renderer *renderer;

static void put(const wchar_t *path, const char *text)
{
    FILE *file = _wfopen(path, L"wb");
    ck_assert_ptr_nonnull(file);
    fputs(text, file);
    ck_assert_int_eq(fclose(file), 0);
}

static void assert_holds(const wchar_t *path, const char *text)
{
    char found[64] = "";
    FILE *file = _wfopen(path, L"rb");
    ck_assert_ptr_nonnull(file);
    fread(found, 1, sizeof found - 1, file);
    fclose(file);
    ck_assert_str_eq(found, text);
}

static dip_result write_new(const char *path)
{
    return dip_file_write(renderer, path, NEW, strlen(NEW));
}

static void assert_unreadable(const char *path, dip_result code, const char *words)
{
    ck_assert_ptr_null(dip_file_read(renderer, path, 3, &(size_t){0}));
    assert_refused(renderer, dip_last_error(renderer)->code, code, words);
}

static void start(void)
{
    renderer = rig_create((dip_renderer_desc){0});
    wchar_t folder[16];
    for (int i = 0; swprintf(folder, 16, L"files-%d", i) > 0 && !CreateDirectoryW(folder, NULL);
         i++)
        ck_assert_uint_eq(GetLastError(), ERROR_ALREADY_EXISTS);
    ck_assert(SetCurrentDirectoryW(folder) && CreateDirectoryW(WIDE_NAME, NULL));
    put(WIDE_PATH, OLD);
}

/* A folder can be removed only if no temporary file is left in it. */
static void finish(void)
{
    dip_renderer_destroy(renderer);
    ck_assert(DeleteFileW(WIDE_PATH) && RemoveDirectoryW(WIDE_NAME));
    wchar_t folder[MAX_PATH];
    ck_assert_uint_gt(GetCurrentDirectoryW(MAX_PATH, folder), 0);
    ck_assert(SetCurrentDirectoryW(L"..") && RemoveDirectoryW(folder));
}

START_TEST(a_utf8_path_is_read)
{
    size_t size = 0;
    char *bytes = dip_file_read(renderer, PATH, 100, &size);
    ck_assert_msg(bytes, "%s", dip_last_error(renderer)->message);
    ck_assert_uint_eq(size, strlen(OLD));
    ck_assert_str_eq(bytes, OLD);
    dip_free(renderer, bytes);
}
END_TEST

START_TEST(a_utf8_path_is_replaced_or_created)
{
    ASSERT_OK(renderer, write_new(PATH));
    assert_holds(WIDE_PATH, NEW);
    ck_assert(DeleteFileW(WIDE_PATH));
    ASSERT_OK(renderer, write_new(PATH));
    assert_holds(WIDE_PATH, NEW);
}
END_TEST

START_TEST(a_path_from_the_command_line_may_be_in_the_ansi_code_page)
{
    wchar_t wide[8];
    ck_assert_int_gt(MultiByteToWideChar(CP_ACP, 0, "caf\xe9", -1, wide, 8), 0);
    ASSERT_OK(renderer, write_new("caf\xe9"));
    assert_holds(wide, NEW);
    ck_assert(DeleteFileW(wide));
}
END_TEST

START_TEST(a_file_that_cannot_be_replaced_is_kept)
{
    FILE *reader = _wfopen(WIDE_PATH, L"rb"); /* This handle shares writing, but not deleting. */
    ck_assert_ptr_nonnull(reader);
    assert_refused(renderer, write_new(PATH), DIP_ERROR_FILE, PATH "\": Permission denied");
    fclose(reader);
    assert_holds(WIDE_PATH, OLD);
}
END_TEST

START_TEST(a_file_with_the_temporary_name_is_left_alone)
{
    put(WIDE_PATH L".tmp", OLD);
    ASSERT_OK(renderer, write_new(PATH));
    assert_holds(WIDE_PATH, NEW);
    assert_holds(WIDE_PATH L".tmp", OLD);
    ck_assert(DeleteFileW(WIDE_PATH L".tmp"));
}
END_TEST

START_TEST(a_device_is_written_to_but_not_read)
{
    ASSERT_OK(renderer, write_new("NUL"));
    assert_unreadable("NUL", DIP_ERROR_FILE, "it is not a file");
}
END_TEST

START_TEST(a_failure_names_its_cause)
{
    assert_unreadable(FOLDER "absent", DIP_ERROR_FILE, FOLDER "absent\": No such file");
    assert_unreadable(NAME, DIP_ERROR_FILE, "it is a directory");
    assert_unreadable(PATH, DIP_ERROR_LIMIT, "the file has 7 bytes; the limit is 3");
    assert_refused(renderer, write_new("absent/new"), DIP_ERROR_FILE, "No such file");
    assert_refused(renderer, write_new(NAME), DIP_ERROR_FILE, "directory");
    char endless[5000] = "";
    memset(endless, 'a', sizeof endless - 1);
    assert_unreadable(endless, DIP_ERROR_FILE, "too long");
    assert_refused(renderer, write_new(endless), DIP_ERROR_FILE, "too long");
}
END_TEST

START_TEST(a_png_is_saved_and_loaded)
{
    const dip_color colors[2] = {{1, 2, 3, 255}, {4, 5, 6, 255}};
    ASSERT_OK(renderer, dip_save_png(renderer, PATH, (dip_size){2, 1}, colors));
    dip_texture texture = dip_texture_load(renderer, PATH);
    ck_assert_int_eq(dip_texture_get_size(renderer, texture).width, 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, start, finish);
    tcase_add_test(tests, a_utf8_path_is_read);
    tcase_add_test(tests, a_utf8_path_is_replaced_or_created);
    tcase_add_test(tests, a_path_from_the_command_line_may_be_in_the_ansi_code_page);
    tcase_add_test(tests, a_file_that_cannot_be_replaced_is_kept);
    tcase_add_test(tests, a_file_with_the_temporary_name_is_left_alone);
    tcase_add_test(tests, a_device_is_written_to_but_not_read);
    tcase_add_test(tests, a_failure_names_its_cause);
    if (TESTS_HAVE_IMAGES)
        tcase_add_test(tests, a_png_is_saved_and_loaded);
}
