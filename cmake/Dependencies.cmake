# Finds the system's packages, without pkg-config, or has upstream/ build them. Nothing is vendored.
include(${CMAKE_CURRENT_LIST_DIR}/diptych-link.cmake)
if(DIPTYCH_UPSTREAM)
  include(${CMAKE_CURRENT_LIST_DIR}/upstream/Upstream.cmake)
endif()

# Configuring goes on, and fails at its end, so that one run names all that is missing.
function(diptych_refuse_missing name package variables)
  message(SEND_ERROR "${name} was not found. On Debian and Ubuntu it is in ${package}, and "
                     "`./dev build` installs all that is missing. If it is somewhere unusual, set "
                     "CMAKE_PREFIX_PATH, or ${variables}.")
endfunction()

# Makes the target diptych::NAME for a library and its header.
#   LIBRARY, TARGET  as for diptych_import_library()
#   SUFFIXES         the folders that the header may be in
#   PACKAGE, MODULE  its name to Debian and to pkg-config
function(diptych_find name header)
  cmake_parse_arguments(ARG "" "TARGET;PACKAGE;MODULE" "LIBRARY;SUFFIXES" ${ARGN})
  if(DIPTYCH_UPSTREAM AND NOT TARGET "${ARG_TARGET}")
    cmake_language(CALL diptych_build_${name})
    return()
  endif()
  set(how LIBRARY ${ARG_LIBRARY})
  if(ARG_TARGET)
    list(APPEND how TARGET ${ARG_TARGET})
  endif()
  diptych_import_library(${name} ${how})
  if(NOT TARGET "${ARG_TARGET}")
    find_path(DIPTYCH_${name}_INCLUDE ${header} PATH_SUFFIXES ${ARG_SUFFIXES})
    if(NOT DIPTYCH_${name}_INCLUDE OR NOT TARGET diptych::${name})
      diptych_refuse_missing(${name} ${ARG_PACKAGE}
        "DIPTYCH_${name}_INCLUDE and DIPTYCH_${name}_LIBRARY")
      return()
    endif()
    target_include_directories(diptych::${name} INTERFACE ${DIPTYCH_${name}_INCLUDE})
  endif()
  # For Install.cmake.
  set_target_properties(diptych::${name} PROPERTIES
    DIPTYCH_IMPORT "${name};${how}" DIPTYCH_MODULE "${ARG_MODULE}")
endfunction()

# The same for a package that is all headers. The build machine's copy serves any target.
function(diptych_find_headers name header package)
  find_path(DIPTYCH_${name}_INCLUDE ${header} PATH_SUFFIXES ${name} CMAKE_FIND_ROOT_PATH_BOTH
    PATHS /usr/local/include /usr/include /opt/homebrew/include)
  set(folder "${DIPTYCH_${name}_INCLUDE}")
  if(NOT folder)
    diptych_refuse_missing(${name} ${package} DIPTYCH_${name}_INCLUDE)
    return()
  endif()
  # A cross compiler gets a copy, since the build machine's C library may have headers there too.
  if(CMAKE_CROSSCOMPILING AND header MATCHES "^${name}/")
    file(REAL_PATH ${folder}/${name} original)
    set(folder ${PROJECT_BINARY_DIR}/host-headers)
    file(COPY ${original}/ DESTINATION ${folder}/${name})
  endif()
  add_library(diptych::${name} INTERFACE IMPORTED)
  target_include_directories(diptych::${name} INTERFACE ${folder})
endfunction()

diptych_find_headers(cglm cglm/cglm.h libcglm-dev)
if(DIPTYCH_IMAGES)
  diptych_find_headers(stb stb_image.h libstb-dev)
endif()

if(NOT WIN32 AND NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
endif()
# libpng and FreeType need zlib too, where they are built here.
if(DIPTYCH_MAPS OR
   (DIPTYCH_UPSTREAM AND (DIPTYCH_TEXT OR (DIPTYCH_IMAGES AND DIPTYCH_IMAGE_CODECS))))
  diptych_find(zlib zlib.h LIBRARY z zlib TARGET ZLIB::ZLIB MODULE zlib PACKAGE zlib1g-dev)
endif()
if(DIPTYCH_IMAGES AND DIPTYCH_IMAGE_CODECS)
  diptych_find(png png.h SUFFIXES libpng16 LIBRARY png16 png TARGET PNG::PNG
    MODULE libpng PACKAGE libpng-dev)
  diptych_find(jpeg jpeglib.h LIBRARY jpeg TARGET JPEG::JPEG MODULE libjpeg PACKAGE libjpeg-dev)
  diptych_find(webp webp/decode.h LIBRARY webp TARGET WebP::webp MODULE libwebp PACKAGE libwebp-dev)
  diptych_find(webpdemux webp/demux.h LIBRARY webpdemux TARGET WebP::webpdemux
    MODULE libwebpdemux PACKAGE libwebp-dev)
  diptych_find(lcms2 lcms2.h LIBRARY lcms2 TARGET lcms2::lcms2 MODULE lcms2 PACKAGE liblcms2-dev)
endif()
if(DIPTYCH_MAPS)
  diptych_find(zstd zstd.h LIBRARY zstd MODULE libzstd PACKAGE libzstd-dev)
endif()
if(DIPTYCH_MAPS AND NOT EMSCRIPTEN) # A browser has parsers of its own.
  diptych_find(expat expat.h LIBRARY expat TARGET EXPAT::EXPAT MODULE expat PACKAGE libexpat1-dev)
  diptych_find(cjson cJSON.h SUFFIXES cjson LIBRARY cjson MODULE libcjson PACKAGE libcjson-dev)
endif()
if(DIPTYCH_TEXT)
  diptych_find(freetype ft2build.h SUFFIXES freetype2 LIBRARY freetype TARGET Freetype::Freetype
    MODULE freetype2 PACKAGE libfreetype-dev)
  diptych_find(harfbuzz hb.h SUFFIXES harfbuzz LIBRARY harfbuzz TARGET harfbuzz::harfbuzz
    MODULE harfbuzz PACKAGE libharfbuzz-dev)
  diptych_find(fribidi fribidi.h SUFFIXES fribidi LIBRARY fribidi
    MODULE fribidi PACKAGE libfribidi-dev)
endif()
if(DIPTYCH_TEXT AND DIPTYCH_UPSTREAM)
  message(STATUS "Not built: libunibreak and libthai. Lines break after spaces and hyphens and "
                 "between ideographs, and not by Unicode's rules or between Thai words.")
elseif(DIPTYCH_TEXT)
  diptych_find(unibreak linebreak.h LIBRARY unibreak MODULE libunibreak PACKAGE libunibreak-dev)
  diptych_find(thai thai/thbrk.h LIBRARY thai MODULE libthai PACKAGE libthai-dev)
endif()
if(DIPTYCH_INI)
  diptych_find(inih ini.h LIBRARY inih MODULE inih PACKAGE libinih-dev)
endif()
if(DIPTYCH_SDL)
  diptych_find(sdl2 SDL.h SUFFIXES SDL2 LIBRARY SDL2 TARGET SDL2::SDL2
    MODULE sdl2 PACKAGE libsdl2-dev)
endif()
if(DIPTYCH_TESTS OR DIPTYCH_BENCH)
  include(${CMAKE_CURRENT_LIST_DIR}/Fonts.cmake)
endif()
