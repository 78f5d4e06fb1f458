/* Applies the sources of settings, from the weakest to the strongest. */
#include "core/base/check.h"
#include "present/config/flags.h"

#include <stdlib.h>

dip_result dip_config_set(dip_config *config, const char *key, const char *value, dip_error *error)
{
    if (!config)
        return dip_error_set(error, DIP_ERROR_ARGUMENT, "%s: config is NULL", __func__);
    if (!key || !value)
        return dip_error_set(error, DIP_ERROR_ARGUMENT, "%s: %s is NULL", __func__,
                             key ? "value" : "key");
    const Key *found = dip_key_find(dip_text(key));
    if (!found)
        return dip_error_set(error, DIP_ERROR_ARGUMENT, "unknown key \"%.80s\"; the keys are %s",
                             key, dip_key_names("").text);
    if (found->kind == KEY_FILE)
        return dip_config_read_file(config, value, error);

    Draft draft = {.config = *config};
    dip_result result = dip_key_apply(found, found->name, value, &draft, error);
    if (result == DIP_OK)
        *config = draft.config;
    return result;
}

static Phrase variable_name(const Key *key)
{
    Phrase name = {""};
    dip_phrase_add(&name, "DIPTYCH_", key->name);
    for (char *letter = name.text; *letter; letter++) {
        if (*letter == '-')
            *letter = '_';
        else if (*letter >= 'a' && *letter <= 'z')
            *letter = (char)(*letter - 'a' + 'A');
    }
    return name;
}

/* Returns a key's environment variable, or NULL if that is unset or empty. */
static const char *variable_value(const Key *key)
{
    const char *value = getenv(variable_name(key).text);
    return value && *value ? value : NULL;
}

static dip_result apply_file(dip_config *config, const dip_command_line *command_line,
                             dip_error *error)
{
    const char *path = variable_value(dip_key_find(dip_text("config")));
    Arguments arguments = {.command_line = command_line, .error = error};
    for (Argument argument; dip_arguments_next(&arguments, &argument);)
        if (argument.key && argument.key->kind == KEY_FILE)
            path = argument.value;
    if (arguments.result != DIP_OK || !path)
        return arguments.result;
    return dip_config_read_file(config, path, error);
}

static dip_result apply_variables(dip_config *config, dip_error *error)
{
    Draft draft = {.config = *config};
    dip_result result = DIP_OK;
    for (size_t i = 0; result == DIP_OK && dip_key_at(i); i++) {
        const Key *key = dip_key_at(i);
        const char *value = variable_value(key);
        if (value && key->kind != KEY_FILE)
            result = dip_key_apply(key, variable_name(key).text, value, &draft, error);
    }
    *config = draft.config;
    return result;
}

static dip_result apply_flags(dip_config *config, const dip_command_line *command_line,
                              dip_error *error)
{
    Draft draft = {.config = *config};
    dip_result result = DIP_OK;
    Arguments arguments = {.command_line = command_line};
    for (Argument argument; result == DIP_OK && dip_arguments_next(&arguments, &argument);) {
        if (!argument.key || argument.key->kind == KEY_FILE)
            continue;
        Phrase flag = {""};
        dip_phrase_add(&flag, "--", argument.key->name);
        result = dip_key_apply(argument.key, flag.text, argument.value, &draft, error);
    }
    *config = draft.config;
    return result;
}

static void deliver_options(const dip_command_line *command_line)
{
    Arguments arguments = {.command_line = command_line};
    for (Argument argument; dip_arguments_next(&arguments, &argument);)
        if (argument.option)
            *argument.option->value = argument.value;
}

static dip_result check_command_line(const dip_command_line *command_line, dip_error *error)
{
    if (!RESERVED_IS_ZERO(command_line))
        return dip_error_set(error, DIP_ERROR_ARGUMENT,
                             "dip_config_load: command_line " RESERVED_ADVICE);
    if (command_line->argc > 0 && !command_line->argv)
        return dip_error_set(error, DIP_ERROR_ARGUMENT, "dip_config_load: argv is NULL");
    if (command_line->option_count > 0 && !command_line->options)
        return dip_error_set(error, DIP_ERROR_ARGUMENT, "dip_config_load: options is NULL");
    for (size_t i = 0; i < command_line->option_count; i++) {
        const dip_option *option = &command_line->options[i];
        if (!option->value)
            return dip_error_set(error, DIP_ERROR_ARGUMENT,
                                 "dip_config_load: options[%zu].value is NULL", i);
        if (!RESERVED_IS_ZERO(option))
            return dip_error_set(error, DIP_ERROR_ARGUMENT,
                                 "dip_config_load: options[%zu] " RESERVED_ADVICE, i);
    }
    return DIP_OK;
}

dip_result dip_config_load(dip_config *config, const dip_command_line *command_line,
                           dip_error *error)
{
    if (!config)
        return dip_error_set(error, DIP_ERROR_ARGUMENT, "%s: config is NULL", __func__);
    dip_config loaded = *config;
    dip_result result = command_line ? check_command_line(command_line, error) : DIP_OK;
    if (result == DIP_OK)
        result = apply_file(&loaded, command_line, error);
    if (result == DIP_OK)
        result = apply_variables(&loaded, error);
    if (result == DIP_OK)
        result = apply_flags(&loaded, command_line, error);
    if (result != DIP_OK)
        return result;
    *config = loaded;
    deliver_options(command_line);
    return DIP_OK;
}
