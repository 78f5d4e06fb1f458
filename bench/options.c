/* Reads the command line, and explains it. */
#include "options.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    EXIT_USAGE = 2,
    DEFAULT_ROUNDS = 15,
    MAX_ROUNDS = 1000
};

static _Noreturn void exit_with_help(void)
{
    printf("Usage: diptych-bench [OPTION]...\n"
           "Checks that Diptych and its peers draw the same pictures, and times them in turns.\n"
           "\n"
           "  --only NAME[,NAME]  run these workloads alone\n"
           "  --json              print one JSON object a line instead of a table\n"
           "  --rounds N          turns for each peer, from 1 to %d (default: up to %d)\n"
           "  --simd NAME         Diptych's instruction set, such as scalar (default auto)\n"
           "  --check             check the pictures and time nothing\n"
           "  --quick-check       the same, with lighter scenes: at most %d sprites or shapes\n"
           "  --list-gl           print the names of the workloads that run on GL\n"
           "  --help              print this text\n"
           "\n"
           "Workloads:\n",
           MAX_ROUNDS, DEFAULT_ROUNDS, QUICK_SPRITES);
    for (size_t i = 0; i < workload_count; i++)
        printf("  %-12s %s\n", workloads[i].name, workloads[i].summary);
    exit(EXIT_SUCCESS);
}

static _Noreturn void exit_with_gl_workloads(void)
{
    for (size_t i = 0; i < workload_count; i++) {
        if (workloads[i].on_gpu)
            puts(workloads[i].name);
    }
    exit(EXIT_SUCCESS);
}

static _Noreturn void exit_with_hint(void)
{
    fputs("`diptych-bench --help` lists the options and the workloads.\n", stderr);
    exit(EXIT_USAGE);
}

static _Noreturn void refuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("diptych-bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit_with_hint();
}

static size_t find_workload(const char *name, size_t length)
{
    for (size_t i = 0; i < workload_count; i++) {
        if (strlen(workloads[i].name) == length && !strncasecmp(workloads[i].name, name, length))
            return i;
    }
    refuse("--only: no workload is called \"%.*s\"", (int)length, name);
}

static void choose_workloads(Options *options, const char *names)
{
    do {
        size_t length = strcspn(names, ",");
        options->chosen[find_workload(names, length)] = true;
        names += length;
    } while (*names++ == ',');
}

static int32_t parse_rounds(const char *text)
{
    char *end = NULL;
    long rounds = strtol(text, &end, 10);
    if (*end != '\0' || rounds < 1 || rounds > MAX_ROUNDS)
        refuse("--rounds: \"%s\" is not a whole number from 1 to %d", text, MAX_ROUNDS);
    return (int32_t)rounds;
}

static void apply_flag(Options *options, int flag, const char *value)
{
    dip_error error;
    switch (flag) {
    case 'o':
        choose_workloads(options, value);
        break;
    case 'j':
        options->json = true;
        break;
    case 'r':
        options->rounds = parse_rounds(value);
        options->has_rounds = true;
        break;
    case 's':
        if (dip_config_set(&options->config, "simd", value, &error) != DIP_OK)
            refuse("%s", error.message);
        break;
    case 'c':
        options->check_only = true;
        break;
    case 'q':
        options->check_only = true;
        options->quick = true;
        break;
    case 'l':
        exit_with_gl_workloads();
    case 'h':
        exit_with_help();
    default: /* getopt_long() has said what is wrong. */
        exit_with_hint();
    }
}

Options options_parse(int argc, char **argv)
{
    static const struct option flags[] = {
        {"only", required_argument, NULL, 'o'},
        {"json", no_argument, NULL, 'j'},
        {"rounds", required_argument, NULL, 'r'},
        {"simd", required_argument, NULL, 's'},
        {"check", no_argument, NULL, 'c'},
        {"quick-check", no_argument, NULL, 'q'},
        {"list-gl", no_argument, NULL, 'l'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    Options options = {.rounds = DEFAULT_ROUNDS};
    bool all_workloads = true;
    for (int flag; (flag = getopt_long(argc, argv, "h", flags, NULL)) != -1;) {
        apply_flag(&options, flag, optarg);
        all_workloads &= flag != 'o';
    }
    if (optind < argc)
        refuse("\"%s\" is not an option; workloads are chosen with --only", argv[optind]);
    for (size_t i = 0; all_workloads && i < workload_count; i++)
        options.chosen[i] = true;
    return options;
}
