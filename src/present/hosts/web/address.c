/* Applies the query's keys through dip_config_set(). */
#include "present/hosts/web/address.h"

#include "present/config/keys.h"
#include "present/hosts/web/page.h"

enum {
    LONGEST_WORD = 256 /* This is far longer than any key or value that is offered. */
};

dip_result dip_config_read_address(dip_config *config, dip_error *error)
{
    char name[LONGEST_WORD];
    char value[LONGEST_WORD];
    dip_result result = DIP_OK;
    for (size_t i = 0; result == DIP_OK && dip_page_query(i, name, value, LONGEST_WORD); i++) {
        /* Anyone can write a link, so a link may not name a file. */
        const Key *key = dip_key_find(dip_text(name));
        if (!key || key->kind == KEY_FILE || key->kind == KEY_PATH)
            continue;
        bool is_bare_switch = key->kind == KEY_SWITCH && !value[0];
        result = dip_config_set(config, name, is_bare_switch ? "on" : value, error);
    }
    return result;
}
