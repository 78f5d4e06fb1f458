/* Screenshots that the library takes without being asked. */
#ifndef DIP_PRESENT_READBACK_H
#define DIP_PRESENT_READBACK_H

#include "core/assets/io/disk.h"

#include <diptych/base.h>

/* Works as dip_save_screenshot() does, but writes a new file, which dip_file_write_new() names. */
dip_result dip_save_new_screenshot(dip_renderer *renderer, const char *stem,
                                   char path[PATH_CAPACITY]);

#endif
