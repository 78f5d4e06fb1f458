# What Windows asks of DLLs and programs: the usual names, import libraries that MSVC's linker takes,
# and arguments in UTF-8.
set(utf8_manifest ${CMAKE_CURRENT_LIST_DIR}/utf8.manifest)

# Names a target's file NAME.dll, and its import library NAME.lib. The library that GNU ld makes is
# replaced by one in Microsoft's own form, which MinGW reads too.
function(diptych_name_dll target name)
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME ${name})
  find_program(DIPTYCH_DLLTOOL llvm-dlltool DOC "Makes import libraries for MSVC (Debian: llvm)")
  if(NOT DIPTYCH_DLLTOOL OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
    message(STATUS "Not built: ${name}.lib for MSVC, which needs llvm-dlltool and a 64-bit target")
    return()
  endif()
  set_target_properties(${target} PROPERTIES IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
  set(exports ${PROJECT_BINARY_DIR}/${name}.def)
  target_link_options(${target} PRIVATE LINKER:--output-def,${exports})
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM COMMAND ${DIPTYCH_DLLTOOL} -m i386:x86-64
    -d ${exports} -D ${name}.dll -l $<TARGET_LINKER_FILE:${target}>)
endfunction()

# Without this, Windows gives main() its arguments in a code page that lacks most letters.
function(diptych_take_utf8 target)
  if(NOT TARGET diptych-utf8)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/utf8.rc CONTENT "1 24 \"@utf8_manifest@\"\n" @ONLY)
    add_library(diptych-utf8 OBJECT ${PROJECT_BINARY_DIR}/utf8.rc)
  endif()
  target_link_libraries(${target} PRIVATE diptych-utf8)
endfunction()
