# What is installed: the library, its headers, the viewer, a CMake package and a pkg-config file.
# Each finds the others by relative paths, so the whole tree may be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/diptych)
set(generated ${PROJECT_BINARY_DIR}/package)

# What a program has to link beside the library: as CMake code, pkg-config's modules, and flags.
set(searches "")
set(modules "")
set(link_flags "")
get_property(built_from_source GLOBAL PROPERTY DIPTYCH_UPSTREAM_LIBRARIES)
foreach(library ${built_from_source})
  get_target_property(licence ${library} DIPTYCH_LICENCE)
  get_target_property(name ${library} EXPORT_NAME)
  install(FILES ${licence} DESTINATION share/diptych/licences RENAME ${name}.txt)
  if(linkage STREQUAL "STATIC")
    install(TARGETS ${library} EXPORT diptych)
    get_target_property(file ${library} OUTPUT_NAME)
    list(PREPEND link_flags -l${file}) # Each was declared after those that it needs.
  endif()
endforeach()
if(linkage STREQUAL "STATIC")
  get_directory_property(imported IMPORTED_TARGETS)
  foreach(dependency ${imported})
    get_target_property(arguments ${dependency} DIPTYCH_IMPORT)
    if(arguments)
      list(JOIN arguments " " arguments)
      string(APPEND searches "diptych_find_again(${arguments})\n")
      get_target_property(module ${dependency} DIPTYCH_MODULE)
      list(APPEND modules ${module})
    endif()
  endforeach()
  if(NOT WIN32 AND NOT EMSCRIPTEN)
    string(APPEND searches "find_dependency(Threads)\n")
    list(APPEND link_flags -pthread)
  endif()
endif()
if(UNIX)
  list(APPEND link_flags -lm)
endif()

if(EMSCRIPTEN)
  get_target_property(settings diptych INTERFACE_LINK_OPTIONS)
  list(FILTER settings INCLUDE REGEX "^-s")
  list(APPEND link_flags ${settings})
  get_target_property(scripts diptych DIPTYCH_SCRIPTS)
  install(FILES ${scripts} DESTINATION share/diptych)
  foreach(script ${scripts})
    cmake_path(GET script FILENAME name)
    target_link_options(diptych INTERFACE
      $<INSTALL_INTERFACE:--js-library=$<INSTALL_PREFIX>/share/diptych/${name}>)
    list(APPEND link_flags "--js-library=\${prefix}/share/diptych/${name}")
  endforeach()
endif()

install(TARGETS diptych diptych-no-sdl EXPORT diptych
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/diptych TYPE INCLUDE)

if(TARGET diptych-view)
  install(TARGETS diptych-view)
  if(linkage STREQUAL "SHARED")
    file(RELATIVE_PATH to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    if(APPLE)
      set_property(TARGET diptych-view APPEND PROPERTY INSTALL_RPATH @loader_path/${to_library})
    else()
      set_property(TARGET diptych-view APPEND PROPERTY INSTALL_RPATH $ORIGIN/${to_library})
    endif()
  endif()
endif()

install(EXPORT diptych NAMESPACE diptych:: FILE diptych-targets.cmake DESTINATION ${package_folder})
configure_file(${CMAKE_CURRENT_LIST_DIR}/diptych-config.cmake.in ${generated}/diptych-config.cmake
  @ONLY)
write_basic_package_version_file(${generated}/diptych-config-version.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/diptych-config.cmake ${generated}/diptych-config-version.cmake
  ${CMAKE_CURRENT_LIST_DIR}/diptych-link.cmake DESTINATION ${package_folder})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
  OUTPUT_VARIABLE to_prefix)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
  OUTPUT_VARIABLE to_libdir)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
  OUTPUT_VARIABLE to_includedir)

# Installs NAME.pc for a library, with the `modules` and `link_flags` of the moment.
function(diptych_install_module name library)
  list(JOIN modules " " modules)
  list(JOIN link_flags " " link_flags)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/diptych.pc.in ${generated}/${name}.pc @ONLY)
  install(FILES ${generated}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

diptych_install_module(diptych diptych)
if(DIPTYCH_SDL)
  list(REMOVE_ITEM modules sdl2)
  list(REMOVE_ITEM link_flags -lSDL2)
  diptych_install_module(diptych-no-sdl diptych-no-sdl)
else()
  diptych_install_module(diptych-no-sdl diptych)
endif()
