// What the compiler expects of a C runtime. It is C++, so that the headers are compiled as that too.
#include <diptych/diptych.h>
#include <diptych/sdl.h>

extern "C" {
int _fltused;

void *memset(void *to, int value, size_t count)
{
    for (size_t i = 0; i < count; i++)
        static_cast<volatile char *>(to)[i] = static_cast<char>(value);
    return to;
}
}
