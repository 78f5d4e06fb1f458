# Builds a library from its upstream archive, for a target that has no package of it. archives.txt
# pins each archive, and the other files of this folder have a diptych_build_NAME() for each library.
set(DIPTYCH_ARCHIVES "" CACHE PATH
  "A folder with the archives of cmake/upstream/archives.txt. Without it they are downloaded.")
set(upstream_headers ${PROJECT_BINARY_DIR}/upstream/include) # For those that are generated.

# Sets `files`, `hashes` and `origins` to the columns of a library's rows in archives.txt.
function(diptych_read_archives name)
  set(table ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/archives.txt)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
  file(STRINGS ${table} rows REGEX "^${name} ")
  set(number 1)
  foreach(column files hashes origins)
    list(TRANSFORM rows REPLACE "^[^ ]+ +([^ ]+) +([^ ]+) +([^ ]+)$" "\\${number}"
      OUTPUT_VARIABLE values)
    set(${column} ${values} PARENT_SCOPE)
    math(EXPR number "${number} + 1")
  endforeach()
endfunction()

# Sets `archive` and `hash` to the path and the pinned hash of one of a library's archives.
function(diptych_get_archive name)
  diptych_read_archives(${name})
  set(folder "${DIPTYCH_ARCHIVES}")
  if(NOT folder)
    set(folder ${PROJECT_BINARY_DIR}/upstream)
  endif()
  foreach(file hash origin IN ZIP_LISTS files hashes origins)
    if(NOT DIPTYCH_ARCHIVES AND NOT EXISTS ${folder}/${file} AND origin MATCHES "://")
      message(STATUS "Downloading ${origin}")
      file(DOWNLOAD ${origin} ${folder}/${file}.part STATUS status TLS_VERIFY ON
        INACTIVITY_TIMEOUT 60)
      list(POP_FRONT status failed)
      if(failed)
        message(FATAL_ERROR "${origin} could not be downloaded: ${status}. Set DIPTYCH_ARCHIVES to "
                            "a folder that has ${file}, or DIPTYCH_${name}_SOURCE to its sources.")
      endif()
      file(RENAME ${folder}/${file}.part ${folder}/${file})
    endif()
    if(EXISTS ${folder}/${file})
      set(archive ${folder}/${file} PARENT_SCOPE)
      set(hash ${hash} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  list(JOIN files " or " files)
  message(FATAL_ERROR "DIPTYCH_ARCHIVES is ${folder}, which has no ${files}. "
                      "`tools/get-archives ${folder} ${name}` gets it.")
endfunction()

# Sets `source` to a library's source tree: the one that DIPTYCH_<name>_SOURCE names, or else its
# archive's.
#   PATHS  the files and folders that the build needs. Only they are unpacked.
#   AMEND  a file, some text in it and what replaces that text, once or several times. A named tree
#          is left as it is.
function(diptych_upstream_source name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "PATHS;AMEND")
  set(DIPTYCH_${name}_SOURCE "" CACHE PATH "A source tree of ${name}, to use instead of its archive")
  set(tree "${DIPTYCH_${name}_SOURCE}")
  if(NOT tree)
    set(tree ${PROJECT_BINARY_DIR}/upstream/${name})
    diptych_get_archive(${name})
    file(SHA256 ${archive} actual)
    if(NOT actual STREQUAL hash)
      message(FATAL_ERROR "${archive} has the SHA-256 ${actual}, but the pinned one is ${hash}. "
                          "Delete the file, and get it again.")
    endif()
    string(SHA256 stamp "${hash} ${ARG_PATHS} ${ARG_AMEND}")
    if(NOT EXISTS ${tree}/${stamp})
      file(REMOVE_RECURSE ${tree} ${tree}.part)
      list(TRANSFORM ARG_PATHS PREPEND */ OUTPUT_VARIABLE patterns)
      file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${tree}.part PATTERNS ${patterns})
      file(GLOB top ${tree}.part/*)
      file(RENAME ${top} ${tree})
      file(REMOVE_RECURSE ${tree}.part)
      if(ARG_AMEND)
        diptych_amend(${tree} ${ARG_AMEND})
      endif()
      # An archive's files are old, so objects from another version would seem up to date.
      file(GLOB_RECURSE unpacked ${tree}/*)
      file(TOUCH ${unpacked} ${tree}/${stamp})
    endif()
  endif()
  foreach(path ${ARG_PATHS})
    file(GLOB found ${tree}/${path})
    if(NOT found)
      message(FATAL_ERROR "${tree} is not a source tree of ${name}: it has no ${path}.")
    endif()
  endforeach()
  set(source ${tree} PARENT_SCOPE)
endfunction()

function(diptych_amend tree)
  math(EXPR last "${ARGC} - 1")
  foreach(at_new RANGE 3 ${last} 3)
    math(EXPR at_old "${at_new} - 1")
    math(EXPR at_file "${at_new} - 2")
    set(file ${tree}/${ARGV${at_file}})
    file(READ ${file} before)
    string(REPLACE "${ARGV${at_old}}" "${ARGV${at_new}}" after "${before}")
    if(after STREQUAL before)
      message(FATAL_ERROR "${file} cannot be amended: it has no \"${ARGV${at_old}}\".")
    endif()
    file(WRITE ${file} "${after}")
  endforeach()
endfunction()

# Makes the library diptych-NAME, also known as diptych::NAME, from the tree at `source`.
# Install.cmake installs it, with its licence.
#   SHARED                     it is a DLL, and not a static library
#   SOURCES, HEADERS, LICENCE  its files, its folder of public headers, and its licence, in the tree
#   DEFINE                     the macros that it is compiled with
function(diptych_upstream_library name)
  cmake_parse_arguments(ARG "SHARED" "HEADERS;LICENCE" "SOURCES;DEFINE" ${ARGN})
  set(target diptych-${name})
  list(TRANSFORM ARG_SOURCES PREPEND ${source}/)
  if(ARG_SHARED)
    add_library(${target} SHARED ${ARG_SOURCES})
  else()
    add_library(${target} STATIC ${ARG_SOURCES})
  endif()
  add_library(diptych::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} OUTPUT_NAME ${target}
    UNITY_BUILD OFF C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON
    DIPTYCH_LICENCE ${source}/${ARG_LICENCE})
  file(MAKE_DIRECTORY ${upstream_headers})
  target_include_directories(${target} SYSTEM PUBLIC
    $<BUILD_INTERFACE:${source}/${ARG_HEADERS}> $<BUILD_INTERFACE:${upstream_headers}>)
  target_compile_definitions(${target} PRIVATE NDEBUG ${ARG_DEFINE})
  # The arithmetic is that of Compiler.cmake. The warnings are upstream's business. A page has to be
  # downloaded, so there size counts for more than speed.
  set(options $<IF:$<BOOL:${EMSCRIPTEN}>,-Os,-O2> -w -fno-fast-math -ffp-contract=off)
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C>:${options}>")
  set_property(GLOBAL APPEND PROPERTY DIPTYCH_UPSTREAM_LIBRARIES ${target})
endfunction()

foreach(recipes Documents Images SDL Text)
  include(${CMAKE_CURRENT_LIST_DIR}/${recipes}.cmake)
endforeach()
