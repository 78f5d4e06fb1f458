/* The gallery's one program. It runs the demo or example that its page has named it after. The
 * build renames each one's main(), and defines PROGRAMS as X("name", function) for each. */
#include <stdio.h>
#include <string.h>

#define X(name, function) int function(int argc, char **argv);
PROGRAMS
#undef X

int main(int argc, char **argv)
{
#define X(name, function) {name, function},
    static const struct {
        const char *name;
        int (*run)(int argc, char **argv);
    } programs[] = {PROGRAMS};
    for (size_t i = 0; i < sizeof programs / sizeof *programs; i++)
        if (strcmp(argv[0], programs[i].name) == 0)
            return programs[i].run(argc, argv);
    fprintf(stderr, "the gallery has no program \"%s\"\n", argv[0]);
    return 2;
}
