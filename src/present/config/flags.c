/* The syntax of the command line, and the usage text that describes it. */
#include "present/config/flags.h"

#include "core/assets/io/disk.h"
#include "core/base/error.h"
#include "present/config/config.h"

#include <string.h>

enum {
    HELP_COLUMN = 31
};

/* Returns word `index` after the program's name, or NULL. */
static const char *word_at(const dip_command_line *command_line, int index)
{
    if (!command_line || !command_line->argv || index + 1 >= command_line->argc)
        return NULL;
    return command_line->argv[index + 1];
}

static bool has_two_dashes(const char *word)
{
    return strncmp(word, "--", 2) == 0;
}

/* A lone dash and a negative number are operands. */
static bool is_flag(const char *word)
{
    return word[0] == '-' && word[1] != '\0' && !strchr(".0123456789", word[1]);
}

static const dip_option *find_option(const dip_command_line *command_line, Text name)
{
    for (size_t i = 0; i < command_line->option_count; i++) {
        const dip_option *option = &command_line->options[i];
        if (option->name && dip_text_is(name, option->name))
            return option;
    }
    return NULL;
}

static dip_result refuse_flag(const Arguments *arguments, const char *word)
{
    const dip_command_line *command_line = arguments->command_line;
    Phrase own = {""};
    for (size_t i = 0; i < command_line->option_count; i++)
        if (command_line->options[i].name)
            dip_phrase_add(&own, ", --", command_line->options[i].name);
    return dip_error_set(arguments->error, DIP_ERROR_ARGUMENT,
                         "unknown flag \"%.80s\"; the flags are %s%s", word,
                         dip_key_names("--").text, own.text);
}

static dip_result read_operand(Arguments *arguments, const char *word, Argument *argument)
{
    const dip_command_line *command_line = arguments->command_line;
    while (arguments->next_operand < command_line->option_count) {
        const dip_option *option = &command_line->options[arguments->next_operand++];
        if (!option->name) {
            *argument = (Argument){.option = option, .value = word};
            return DIP_OK;
        }
    }
    return dip_error_set(arguments->error, DIP_ERROR_ARGUMENT, "unexpected argument \"%.80s\"",
                         word);
}

/* Takes the word after `flag` as its value. Another flag there means that the value is missing. */
static dip_result read_value(Arguments *arguments, const char *flag, Argument *argument)
{
    argument->value = word_at(arguments->command_line, arguments->taken++);
    if (argument->value && !has_two_dashes(argument->value))
        return DIP_OK;
    Phrase placeholder = argument->key ? dip_key_placeholder(argument->key) : (Phrase){""};
    return dip_error_set(arguments->error, DIP_ERROR_ARGUMENT, "%s needs a value: %s", flag,
                         argument->option ? argument->option->value_name : placeholder.text);
}

static dip_result read_flag(Arguments *arguments, const char *word, Argument *argument)
{
    if (!has_two_dashes(word))
        return refuse_flag(arguments, word);
    const char *end = word + strcspn(word, "=");
    Text name = dip_text_between(word + 2, end);
    const dip_option *option = find_option(arguments->command_line, name);
    const Key *key = option ? NULL : dip_key_find(name);
    if (!option && !key)
        return refuse_flag(arguments, word);

    *argument = (Argument){.key = key, .option = option};
    if (option && !option->value_name) {
        if (*end == '=')
            return dip_error_set(arguments->error, DIP_ERROR_ARGUMENT, "--%s takes no value",
                                 option->name);
        argument->value = word;
    } else if (*end == '=') {
        argument->value = end + 1;
    } else if (key && key->kind == KEY_SWITCH) {
        argument->value = "on";
    } else {
        return read_value(arguments, word, argument);
    }
    return DIP_OK;
}

bool dip_arguments_next(Arguments *arguments, Argument *argument)
{
    const char *word = word_at(arguments->command_line, arguments->taken++);
    if (word && !arguments->flags_ended && strcmp(word, "--") == 0) {
        arguments->flags_ended = true;
        word = word_at(arguments->command_line, arguments->taken++);
    }
    if (!word)
        return false;
    *argument = (Argument){0};
    arguments->result = !arguments->flags_ended && is_flag(word)
                            ? read_flag(arguments, word, argument)
                            : read_operand(arguments, word, argument);
    return arguments->result == DIP_OK;
}

bool dip_config_wants_help(const dip_command_line *command_line)
{
    for (int i = 0;; i++) {
        const char *word = word_at(command_line, i);
        if (!word || strcmp(word, "--") == 0)
            return false;
        if (dip_text_is(dip_text(word), "--help") || strcmp(word, "-h") == 0)
            return true;
    }
}

static void print_row(FILE *stream, const char *name, const char *placeholder, const char *help)
{
    Phrase left = {""};
    if (name)
        dip_phrase_add(&left, "--", name);
    if (placeholder)
        dip_phrase_add(&left, name ? " " : "", placeholder);
    fprintf(stream, "  %-*s %s\n", HELP_COLUMN, left.text, help ? help : "");
}

const char *dip_program_name(const dip_command_line *command_line)
{
    const char *name = word_at(command_line, -1);
    for (const char *at = name; at && (at = strpbrk(at, PATH_SEPARATORS));)
        name = ++at;
    return name && *name ? name : "diptych";
}

void dip_config_print_usage(FILE *stream, const dip_command_line *command_line)
{
    const dip_option *options = command_line ? command_line->options : NULL;
    size_t option_count = options ? command_line->option_count : 0;

    fprintf(stream, "Usage: %s [flags]", dip_program_name(command_line));
    for (size_t i = 0; i < option_count; i++)
        if (!options[i].name)
            fprintf(stream, " [%s]", options[i].value_name ? options[i].value_name : "ARGUMENT");
    fputs("\n\n", stream);

    for (size_t i = 0; i < option_count; i++)
        print_row(stream, options[i].name, options[i].value_name, options[i].help);
    print_row(stream, "help", NULL, "show this text");

    fputs("\nSettings:\n", stream);
    for (size_t i = 0; dip_key_at(i); i++) {
        const Key *key = dip_key_at(i);
        print_row(stream, key->name, dip_key_placeholder(key).text, key->help);
    }
    fputs("\nEach setting is also a variable (DIPTYCH_RENDER_SCALE=2) and a key of the config\n"
          "file (render-scale = 2). Flags override variables, which override the file.\n",
          stream);
}

bool dip_config_handle_help(const dip_command_line *command_line)
{
    bool wanted = dip_config_wants_help(command_line);
    if (wanted)
        dip_config_print_usage(stdout, command_line);
    return wanted;
}
