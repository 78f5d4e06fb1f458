/* Reads settings from the query of the page's address, a browser's stand-in for flags. */
#ifndef DIP_PRESENT_HOSTS_WEB_ADDRESS_H
#define DIP_PRESENT_HOSTS_WEB_ADDRESS_H

#include <diptych/config.h>

/* A bad value is an error. A key that is not a setting is left for the page. */
dip_result dip_config_read_address(dip_config *config, dip_error *error);

#endif
