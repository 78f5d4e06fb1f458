/* Reads settings from the query of the page's address, a browser's stand-in for flags. */
#ifndef DIP_PRESENT_HOSTS_WEB_ADDRESS_H
#define DIP_PRESENT_HOSTS_WEB_ADDRESS_H

#include "present/config/keys.h"

enum {
    LONGEST_PAGE_WORD = 256 /* This is far longer than any key or value that is offered. */
};

/* Anyone can write a link, so a page is offered no key that names a file. `key` may be NULL. */
bool dip_is_page_key(const Key *key);

/* A bad value is an error. A key that is not a setting is left for the page. */
dip_result dip_config_read_address(dip_config *config, dip_error *error);

#endif
