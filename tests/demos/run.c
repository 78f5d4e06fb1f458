/* Runs a demo program headless, as a script would, and collects what it leaves. */
#include "run.h"

#include <check.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* The analyser would otherwise report on stb's own code. */
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#include <stb_image.h>

enum {
    MAX_ARGUMENTS = 32,
    MAX_PATH = 4096
};

/* Keeps Mesa loaded until the demo's leak check, as pin_driver.c does for a test's own. */
static void pin_gl_driver(void)
{
    const char *driver = getenv("DIPTYCH_TEST_PIN");
    const char *options = getenv("ASAN_OPTIONS");
    if (!driver || !options)
        return;
    char value[MAX_PATH];
    snprintf(value, sizeof value, "%s:verify_asan_link_order=0", options);
    setenv("ASAN_OPTIONS", value, 1);
    snprintf(value, sizeof value, "%s:libEGL_mesa.so.0", driver);
    setenv("LD_PRELOAD", value, 1);
}

static _Noreturn void become(const char *program, const char *flags, char *screenshot)
{
    char path[MAX_PATH];
    char words[MAX_PATH];
    snprintf(path, sizeof path, "%s/%s", PROGRAM_FOLDER, program);
    snprintf(words, sizeof words, "--stats %s", flags);
    char *arguments[MAX_ARGUMENTS] = {path};
    int count = 1;
    for (char *word = strtok(words, " "); word && count < MAX_ARGUMENTS - 2;
         word = strtok(NULL, " "))
        arguments[count++] = word;
    arguments[count] = screenshot;
    pin_gl_driver();
    execv(path, arguments);
    perror(path);
    _exit(127);
}

/* The last of the flags takes the name of the picture. */
static Run run_for_picture(const char *folder, const char *program, const char *flags)
{
    char screenshot[MAX_PATH];
    snprintf(screenshot, sizeof screenshot, "%s/%ld.png", SCRATCH_FOLDER, (long)getpid());
    FILE *output = tmpfile();
    ck_assert_ptr_nonnull(output);
    pid_t child = fork();
    ck_assert_int_ge(child, 0);
    if (child == 0) {
        if (chdir(folder) || dup2(fileno(output), STDOUT_FILENO) < 0 ||
            dup2(fileno(output), STDERR_FILENO) < 0)
            _exit(126);
        become(program, flags, screenshot);
    }
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);

    Run run = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1};
    rewind(output);
    run.output[fread(run.output, 1, sizeof run.output - 1, output)] = '\0';
    fclose(output);
    run.pixels = stbi_load(screenshot, &run.width, &run.height, NULL, 4);
    remove(screenshot);
    return run;
}

Run run_in(const char *folder, const char *program, const char *flags)
{
    char all[MAX_PATH / 2];
    snprintf(all, sizeof all, "--headless %s --screenshot", flags);
    return run_for_picture(folder, program, all);
}

Run run_viewer(const char *backend, const char *arguments)
{
    char all[MAX_PATH / 2];
    snprintf(all, sizeof all, "--backend %s %s --out", backend, arguments);
    return run_for_picture(".", "diptych-view", all);
}

Run run_of_picture(const char *path)
{
    Run run = {0};
    run.pixels = stbi_load(path, &run.width, &run.height, NULL, 4);
    ck_assert_msg(run.pixels, "%s cannot be read", path);
    return run;
}

Run run_demo(const char *program, const char *flags)
{
    Run run = run_in(SCRATCH_FOLDER, program, flags);
    ck_assert_msg(run.status == 0, "%s %s: status %d\n%s", program, flags, run.status, run.output);
    /* The game and the dashboard are mostly flat colours, where the others are painted art. */
    bool flat = strstr(program, "canvas") || strstr(program, "dashboard");
    ck_assert_int_gt(run_color_count(&run), flat ? 500 : 5000);
    return run;
}

void run_free(Run *run)
{
    stbi_image_free(run->pixels);
    run->pixels = NULL;
}

double run_total(const Run *run, const char *name)
{
    char key[64];
    int length = snprintf(key, sizeof key, "\"%s\":", name);
    const char *found = strstr(run->output, key);
    ck_assert_msg(found, "no %s in: %s", key, run->output);
    return strtod(found + length, NULL);
}

int run_color_count(const Run *run)
{
    ck_assert_ptr_nonnull(run->pixels);
    bool *seen = calloc(1 << 24, sizeof *seen);
    ck_assert_ptr_nonnull(seen);
    int count = 0;
    for (int i = 0; i < run->width * run->height; i++) {
        const uint8_t *pixel = &run->pixels[4 * i];
        int color = pixel[0] << 16 | pixel[1] << 8 | pixel[2];
        count += !seen[color];
        seen[color] = true;
    }
    free(seen);
    return count;
}

int run_difference(const Run *first, const Run *second)
{
    ck_assert_int_eq(first->width, second->width);
    ck_assert_int_eq(first->height, second->height);
    int largest = 0;
    for (int i = 0; i < 4 * first->width * first->height; i++) {
        int difference = abs(first->pixels[i] - second->pixels[i]);
        largest = difference > largest ? difference : largest;
    }
    return largest;
}
