# FreeType, HarfBuzz and FriBidi from source, with all that can change a glyph or its place.

# FreeType needs Brotli's decoder for WOFF2.
function(diptych_build_brotli)
  diptych_upstream_source(brotli PATHS LICENSE c/common c/dec c/include)
  file(GLOB files RELATIVE ${source} ${source}/c/common/*.c ${source}/c/dec/*.c)
  diptych_upstream_library(brotli SOURCES ${files} HEADERS c/include LICENCE LICENSE)
endfunction()

function(diptych_build_freetype)
  diptych_build_brotli()
  # In a variable font, a glyph with more components than a short can count overflows the heap
  # (CVE-2025-27363). The amendment refuses such a glyph.
  set(count "limit = (short)gloader->current.num_subglyphs")
  diptych_upstream_source(freetype PATHS docs/FTL.TXT include src
    AMEND src/truetype/ttgload.c "${count}"
    "if (gloader->current.num_subglyphs > 0x7FFF - 4)
       { error = FT_THROW(Invalid_Composite); goto Exit; }
     ${count}")
  set(files autofit/autofit base/ftbase base/ftbbox base/ftbitmap base/ftdebug base/ftglyph
    base/ftinit base/ftmm base/ftsystem cff/cff gzip/ftgzip psaux/psaux pshinter/pshinter
    psnames/psnames sfnt/sfnt truetype/truetype)
  list(TRANSFORM files REPLACE ".+" "src/\\0.c")
  diptych_upstream_library(freetype SOURCES ${files} HEADERS include LICENCE docs/FTL.TXT
    DEFINE FT2_BUILD_LIBRARY "FT_CONFIG_MODULES_H=<freetype_modules.h>"
           "FT_CONFIG_OPTIONS_H=<freetype_options.h>")
  target_include_directories(diptych-freetype PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  target_link_libraries(diptych-freetype PRIVATE diptych::brotli diptych::zlib)
endfunction()

function(diptych_build_harfbuzz)
  diptych_upstream_source(harfbuzz PATHS COPYING src)
  diptych_upstream_library(harfbuzz SOURCES src/harfbuzz.cc HEADERS src LICENCE COPYING
    DEFINE $<$<NOT:$<BOOL:${WIN32}>>:HAVE_PTHREAD> HB_NO_ATEXIT HB_NO_BUFFER_MESSAGE
           HB_NO_BUFFER_SERIALIZE HB_NO_BUFFER_VERIFY HB_NO_GETENV HB_NO_MMAP HB_NO_OPEN
           HB_NO_SETLOCALE)
  # HarfBuzz needs no C++ runtime. CMake is told that it is C, so that a project that links it need
  # not enable C++.
  set_source_files_properties(${source}/src/harfbuzz.cc PROPERTIES LANGUAGE C
    COMPILE_OPTIONS "-xc++;-std=c++17;-Os;-fno-exceptions;-fno-rtti;-fno-threadsafe-statics")
endfunction()

# A release of FriBidi has its Unicode tables already generated; a clone of its repository does not.
function(diptych_build_fribidi)
  diptych_upstream_source(fribidi PATHS COPYING lib)
  set(files bidi bidi-types brackets mirroring run)
  list(TRANSFORM files REPLACE ".+" "lib/fribidi-\\0.c")
  diptych_upstream_library(fribidi SOURCES ${files} HEADERS lib LICENCE COPYING
    DEFINE HAVE_STDLIB_H HAVE_STRINGIZE HAVE_STRING_H)
  target_compile_definitions(diptych-fribidi PUBLIC $<BUILD_INTERFACE:DONT_HAVE_FRIBIDI_CONFIG_H>
    $<BUILD_INTERFACE:FRIBIDI_LIB_STATIC>)
endfunction()
