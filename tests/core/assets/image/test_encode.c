/* Writing PNG files without ever losing one. */
#include "core/assets/images.h"
#include "core/base/memory.h"
#include "support/scratch.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static const dip_size size = {3, 2};
static const dip_color picture[] = {{255, 0, 0, 255}, {0, 255, 0, 255},   {0, 0, 255, 255},
                                    {1, 2, 3, 255},   {200, 100, 0, 128}, {9, 9, 9, 0}};
static Heap heap;
static dip_renderer *renderer;

static void start(void)
{
    heap = (Heap){0};
    renderer = renderer_on(&heap);
    write_scratch_file("shot.png", "old", 3);
}

static void finish(void)
{
    dip_renderer_destroy(renderer);
    ck_assert_uint_eq(heap.live_blocks, 0);
}

static void assert_holds_the_picture(const char *path)
{
    const dip_color premultiplied[] = {picture[0], picture[1],        picture[2],
                                       picture[3], {100, 50, 0, 128}, {0, 0, 0, 0}};
    dip_color pixels[COUNT_OF(picture)] = {0};
    ck_assert_int_eq(draw_file(path, pixels, COUNT_OF(pixels)).width, size.width);
    ck_assert_mem_eq(pixels, premultiplied, sizeof pixels);
}

static void assert_only_the_old_file_is_there(void)
{
    char text[200] = "";
    read_whole_file("shot.png", text, sizeof text);
    ck_assert_str_eq(text, "old");
    ck_assert_uint_eq(count_scratch_files(), 1);
}

START_TEST(a_picture_loads_as_it_was_written)
{
    ck_assert_int_eq(dip_save_png(renderer, "new.png", size, picture), DIP_OK);
    assert_holds_the_picture("new.png");
    ck_assert_uint_eq(count_scratch_files(), 2);
}
END_TEST

START_TEST(a_file_is_replaced_through_its_link_and_keeps_its_permissions)
{
    ck_assert_int_eq(chmod("shot.png", 0640), 0);
    ck_assert_int_eq(symlink("shot.png", "latest.png"), 0);
    ck_assert_int_eq(dip_save_png(renderer, "latest.png", size, picture), DIP_OK);
    assert_holds_the_picture("shot.png");
    struct stat status = {0};
    ck_assert_int_eq(stat("shot.png", &status), 0);
    ck_assert_uint_eq(status.st_mode & 0777, 0640);
}
END_TEST

START_TEST(a_pipe_is_written_to_and_not_replaced)
{
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    ck_assert_int_eq(dip_save_png(renderer, "pipe", size, picture), DIP_OK);
    char bytes[1000];
    ssize_t count = read(reader, bytes, sizeof bytes);
    close(reader);
    ck_assert_int_gt(count, 0);
    write_scratch_file("piped.png", bytes, (size_t)count);
    assert_holds_the_picture("piped.png");
}
END_TEST

START_TEST(a_file_with_the_temporary_name_is_left_alone)
{
    write_scratch_file("shot.png.tmp", "mine", 4);
    ck_assert_int_eq(dip_save_png(renderer, "shot.png", size, picture), DIP_OK);
    assert_holds_the_picture("shot.png");
    char text[200] = "";
    read_whole_file("shot.png.tmp", text, sizeof text);
    ck_assert_str_eq(text, "mine");
}
END_TEST

START_TEST(a_write_that_fails_halfway_keeps_the_old_file)
{
    /* Check's assertions write to a file too, so there are none while the limit holds. */
    struct rlimit usual = {0};
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){.rlim_cur = 20, .rlim_max = usual.rlim_max});
    dip_result result = dip_save_png(renderer, "shot.png", size, picture);
    setrlimit(RLIMIT_FSIZE, &usual);

    ck_assert_int_eq(result, DIP_ERROR_FILE);
    assert_last_error(renderer, DIP_ERROR_FILE, "cannot write \"shot.png\": File too large");
    assert_only_the_old_file_is_there();
}
END_TEST

START_TEST(running_out_of_memory_at_any_point_keeps_the_old_file)
{
    size_t request = 1;
    for (;; request++) {
        heap.fails_in = request;
        if (dip_save_png(renderer, "shot.png", size, picture) == DIP_OK)
            break;
        assert_last_error(renderer, DIP_ERROR_MEMORY, "shot.png: out of memory");
        assert_only_the_old_file_is_there();
    }
    ck_assert_uint_gt(request, 1);
    assert_holds_the_picture("shot.png");
}
END_TEST

START_TEST(a_bad_path_or_argument_is_named)
{
    ck_assert_int_eq(dip_save_png(renderer, "absent/shot.png", size, picture), DIP_ERROR_FILE);
    assert_last_error(renderer, DIP_ERROR_FILE, "\"absent/shot.png\": No such file");
    ck_assert_int_eq(dip_save_png(renderer, ".", size, picture), DIP_ERROR_FILE);
    assert_last_error(renderer, DIP_ERROR_FILE, "directory");
    ck_assert_int_eq(dip_save_png(renderer, "", size, picture), DIP_ERROR_FILE);
    ck_assert_int_eq(dip_save_png(renderer, NULL, size, picture), DIP_ERROR_ARGUMENT);
    ck_assert_int_eq(dip_save_png(renderer, "shot.png", size, NULL), DIP_ERROR_ARGUMENT);
    ck_assert_int_ne(dip_save_png(renderer, "shot.png", (dip_size){0, 2}, picture), DIP_OK);
    assert_only_the_old_file_is_there();
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_checked_fixture(tests, start, finish);
    tcase_add_test(tests, a_picture_loads_as_it_was_written);
    tcase_add_test(tests, a_file_is_replaced_through_its_link_and_keeps_its_permissions);
    tcase_add_test(tests, a_pipe_is_written_to_and_not_replaced);
    tcase_add_test(tests, a_file_with_the_temporary_name_is_left_alone);
    tcase_add_test(tests, a_write_that_fails_halfway_keeps_the_old_file);
    tcase_add_test(tests, running_out_of_memory_at_any_point_keeps_the_old_file);
    tcase_add_test(tests, a_bad_path_or_argument_is_named);
}
