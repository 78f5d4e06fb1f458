/* The version, as text. */
#include <diptych/version.h>

#define TEXT(number) #number
#define DOTTED(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

const char *dip_version_string(void)
{
    return DOTTED(DIP_VERSION_MAJOR, DIP_VERSION_MINOR, DIP_VERSION_PATCH);
}
