/* Reads SVG path data, such as "M10 10h80v80z", into a path. */
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/vector/path.h"

#include <string.h>

#define DIGITS "0123456789"
#define SPACES BLANKS "\f"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum {
    MOST_ARGUMENTS = 7,
    QUOTED_BYTES = 12
};

typedef struct SvgParser {
    dip_renderer *renderer;
    const char *caller;
    const char *data, *next;
    PathBuilder *builder;
    char previous;     /* The last command, in lower case. */
    dip_point control; /* Its last control point, which a smooth curve mirrors. */
} SvgParser;

/* The arguments of each command: an x, a y, another number or a flag. */
static const char *arguments_of(char command)
{
    static const char commands[] = "mlhvcsqtaz";
    static const char *const arguments[] = {"xy",   "xy",   "x",  "y",       "xyxyxy",
                                            "xyxy", "xyxy", "xy", "nnnffxy", ""};
    const char *found = command ? strchr(commands, command) : NULL;
    return found ? arguments[found - commands] : NULL;
}

static char lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

static bool refuse(const SvgParser *parser, dip_result code, const char *at, const char *reason)
{
    char quoted[QUOTED_BYTES + 1] = "";
    for (size_t i = 0; i < QUOTED_BYTES && at[i]; i++)
        quoted[i] = at[i] >= ' ' && at[i] <= '~' ? at[i] : '?';
    dip_fail(parser->renderer, code, "%s: at byte %zu of the path data (%s%s%s): %s",
             parser->caller, (size_t)(at - parser->data), *at ? "\"" : "its end", quoted,
             *at ? "\"" : "", reason);
    return false;
}

static void skip_separator(SvgParser *parser, bool allows_comma)
{
    parser->next += strspn(parser->next, SPACES);
    if (allows_comma && *parser->next == ',')
        parser->next += 1 + strspn(parser->next + 1, SPACES);
}

/* A number ends where another could begin, so "1.5.5-2" is three. */
size_t dip_svg_number_length(const char *start)
{
    const char *end = start + (*start == '+' || *start == '-');
    size_t digits = strspn(end, DIGITS);
    end += digits;
    if (*end == '.') {
        size_t decimals = strspn(end + 1, DIGITS);
        digits += decimals;
        end += 1 + decimals;
    }
    if (lower(*end) == 'e') {
        const char *exponent = end + 1 + (end[1] == '+' || end[1] == '-');
        end = strspn(exponent, DIGITS) > 0 ? exponent + strspn(exponent, DIGITS) : end;
    }
    return digits > 0 ? (size_t)(end - start) : 0;
}

static bool read_argument(SvgParser *parser, char kind, double *value)
{
    const char *start = parser->next;
    if (kind == 'f') {
        if (*start != '0' && *start != '1')
            return refuse(parser, DIP_ERROR_FORMAT, start, "expected an arc's flag, 0 or 1");
        *value = *parser->next++ - '0';
        return true;
    }
    size_t length = dip_svg_number_length(start);
    if (length == 0)
        return refuse(parser, DIP_ERROR_FORMAT, start, "expected a number");
    if (!dip_text_to_number((Text){start, length}, value))
        return refuse(parser, DIP_ERROR_FORMAT, start, "the number is too large or too long");
    parser->next += length;
    return true;
}

/* The first control point of a smooth curve that follows one of these commands. */
static dip_point mirrored_control(const SvgParser *parser, const char *commands)
{
    dip_point current = parser->builder->current;
    return strchr(commands, parser->previous) ? point_between(parser->control, current, 2)
                                              : current;
}

static void add_command(SvgParser *parser, char command, const double *n)
{
    PathBuilder *builder = parser->builder;
    const dip_point p[] = {{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}};
    switch (command) {
    case 'm':
        dip_builder_move(builder, p[0]);
        break;
    case 'l':
        dip_builder_line(builder, p[0]);
        break;
    case 'h':
        dip_builder_line(builder, (dip_point){n[0], builder->current.y});
        break;
    case 'v':
        dip_builder_line(builder, (dip_point){builder->current.x, n[0]});
        break;
    case 'c':
        dip_builder_cubic(builder, p[0], p[1], p[2]);
        parser->control = p[1];
        break;
    case 's':
        dip_builder_cubic(builder, mirrored_control(parser, "cs"), p[0], p[1]);
        parser->control = p[0];
        break;
    case 'q':
    case 't':
        parser->control = command == 'q' ? p[0] : mirrored_control(parser, "qt");
        dip_builder_conic(builder, parser->control, p[command == 'q'], 1);
        break;
    case 'a':
        dip_builder_arc_to(builder, p[0], n[2], n[3] != 0, n[4] != 0, (dip_point){n[5], n[6]});
        break;
    default:
        dip_builder_close(builder);
    }
    parser->previous = command;
}

/* Reads one set of a command's arguments, and adds its segment. */
static bool read_segment(SvgParser *parser, char letter)
{
    const char *start = parser->next;
    const char *kinds = arguments_of(lower(letter));
    /* The data's first move is absolute, whatever the path holds already. */
    bool is_relative = letter == lower(letter) && parser->previous;
    dip_point base = is_relative ? parser->builder->current : (dip_point){0, 0};
    double numbers[MOST_ARGUMENTS] = {0};
    for (size_t i = 0; kinds[i]; i++) {
        skip_separator(parser, i > 0);
        if (!read_argument(parser, kinds[i], &numbers[i]))
            return false;
        numbers[i] += kinds[i] == 'x' ? base.x : kinds[i] == 'y' ? base.y : 0;
    }
    size_t first = parser->builder->points.count;
    if (!dip_builder_reserve(parser->renderer, parser->builder))
        return false;
    add_command(parser, lower(letter), numbers);
    const char *reason = NULL;
    dip_result result = dip_builder_check(parser->builder, first, &reason);
    return result == DIP_OK || refuse(parser, result, start, reason);
}

bool dip_builder_parse_svg(dip_renderer *renderer, const char *caller, PathBuilder *builder,
                           const char *data)
{
    SvgParser parser = {renderer, caller, data, data, builder, 0, {0, 0}};
    if (strncmp(data, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        parser.next += strlen(BYTE_ORDER_MARK);
    char letter = 0; /* The command that more numbers would repeat. */
    for (skip_separator(&parser, false); *parser.next; skip_separator(&parser, letter)) {
        if (!parser.previous && lower(*parser.next) != 'm')
            return refuse(&parser, DIP_ERROR_FORMAT, parser.next, "a path must start with M or m");
        if (arguments_of(lower(*parser.next)))
            letter = *parser.next++;
        else if (!letter || dip_svg_number_length(parser.next) == 0)
            return refuse(&parser, DIP_ERROR_FORMAT, parser.next,
                          "expected one of the commands M, L, H, V, C, S, Q, T, A and Z");
        if (!read_segment(&parser, letter))
            return false;
        /* More points after a move are lines, and nothing repeats a close. */
        letter = (char)(letter == 'M'          ? 'L'
                        : letter == 'm'        ? 'l'
                        : lower(letter) == 'z' ? 0
                                               : letter);
    }
    return true;
}
