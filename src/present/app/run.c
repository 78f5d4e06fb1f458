/* dip_run(): reads the settings, and hands the program to the platform's loop. */
#include "core/base/check.h"
#include "present/app/app.h"

#include <string.h>

static const char *program_name(int argc, char *const *argv)
{
    const char *path = argc > 0 && argv && argv[0] ? argv[0] : "";
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    return *name ? name : "diptych";
}

int dip_run(const dip_app_desc *desc, int argc, char *const *argv)
{
    static const dip_app_desc defaults = {0};
    App app = {.desc = desc ? desc : &defaults, .name = program_name(argc, argv)};
    dip_command_line command_line = {.argc = argc,
                                     .argv = argv,
                                     .options = app.desc->options,
                                     .option_count = app.desc->option_count};
    if (!RESERVED_IS_ZERO(app.desc))
        return dip_app_complain(&app, "dip_run: desc " RESERVED_ADVICE, STATUS_FAILED);
    if (dip_config_handle_help(&command_line))
        return dip_app_flush_output(&app);
    app.config = app.desc->config;
    dip_error error;
    if (dip_config_load(&app.config, &command_line, &error) != DIP_OK)
        return dip_app_complain(&app, error.message,
                                error.code == DIP_ERROR_FILE ? STATUS_FAILED : STATUS_USAGE);
    return dip_app_main(&app);
}
