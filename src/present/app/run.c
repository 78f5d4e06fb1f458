/* dip_run(): reads the settings, and hands the program to the platform's loop. */
#include "core/base/check.h"
#include "present/app/app.h"
#include "present/config/config.h"

int dip_run(const dip_app_desc *desc, int argc, char *const *argv)
{
    static const dip_app_desc defaults = {0};
    App app = {.desc = desc ? desc : &defaults};
    dip_command_line command_line = {.argc = argc,
                                     .argv = argv,
                                     .options = app.desc->options,
                                     .option_count = app.desc->option_count};
    app.name = dip_program_name(&command_line);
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
