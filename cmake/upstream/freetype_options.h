/* The options that FreeType is built with: its defaults and WOFF2, less what Diptych never uses. */
#include <freetype/config/ftoption.h>

#define FT_CONFIG_OPTION_USE_BROTLI
#define FT_CONFIG_OPTION_SYSTEM_ZLIB /* Its own copy would clash with the one for maps. */
#define FT_CONFIG_OPTION_FORCE_INT64 /* The arithmetic of a 64-bit machine. */
#define FT_CONFIG_OPTION_DISABLE_STREAM_SUPPORT

#undef FT_CONFIG_OPTION_ENVIRONMENT_PROPERTIES
#undef FT_CONFIG_OPTION_GUESSING_EMBEDDED_RFORK
#undef FT_CONFIG_OPTION_INCREMENTAL
#undef FT_CONFIG_OPTION_MAC_FONTS
#undef FT_CONFIG_OPTION_SVG
#undef FT_CONFIG_OPTION_USE_LZW
#undef TT_CONFIG_OPTION_BDF
