/* Stands in for the config file reader in a build without inih. */
#include "core/base/error.h"

dip_result dip_config_read_file(dip_config *config, const char *path, dip_error *error)
{
    (void)config;
    (void)path;
    return dip_error_set(error, DIP_ERROR_UNSUPPORTED,
                         "this build reads no config files: it was made with DIPTYCH_INI=OFF");
}
