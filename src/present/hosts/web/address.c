/* Applies the query's keys through dip_config_set(). */
#include "present/hosts/web/address.h"

#include "present/hosts/web/page.h"

bool dip_is_page_key(const Key *key)
{
    return key && key->kind != KEY_FILE && key->kind != KEY_PATH;
}

dip_result dip_config_read_address(dip_config *config, dip_error *error)
{
    char name[LONGEST_PAGE_WORD];
    char value[LONGEST_PAGE_WORD];
    dip_result result = DIP_OK;
    for (size_t i = 0; result == DIP_OK && dip_page_query(i, name, value, sizeof name); i++) {
        const Key *key = dip_key_find(dip_text(name));
        if (!dip_is_page_key(key))
            continue;
        bool is_bare_switch = key->kind == KEY_SWITCH && !value[0];
        result = dip_config_set(config, name, is_bare_switch ? "on" : value, error);
    }
    return result;
}
