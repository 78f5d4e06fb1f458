# Gives a target what every file of the library is compiled with.
function(diptych_library_options target)
  diptych_compile_options(${target})
  set_target_properties(${target} PROPERTIES
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON DEFINE_SYMBOL DIP_BUILD_SHARED)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${target} PRIVATE DIPTYCH_GPU=$<BOOL:${DIPTYCH_GPU}>)
  if(linkage STREQUAL "SHARED")
    target_compile_definitions(${target} PRIVATE DIP_BUILD_SHARED)
  endif()
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:diptych::cglm>)
endfunction()

add_library(diptych ${linkage})
add_library(diptych::diptych ALIAS diptych)
diptych_library_options(diptych)
set_target_properties(diptych PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(NOT WIN32 AND NOT EMSCRIPTEN)
  target_link_libraries(diptych PRIVATE Threads::Threads)
endif()
if(UNIX)
  target_link_libraries(diptych PUBLIC m)
endif()
if(WIN32)
  target_link_options(diptych PRIVATE -static-libgcc) # Or the DLL could need another.
elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  target_link_options(diptych PRIVATE LINKER:--exclude-libs,ALL) # Hides a static dependency.
endif()

include(${PROJECT_SOURCE_DIR}/cmake/Kernels.cmake)
add_subdirectory(core)
add_subdirectory(bitmap)
add_subdirectory(present)
if(DIPTYCH_GPU)
  add_subdirectory(gpu)
endif()

# diptych::no_sdl is for a program that must not get SDL2, as one that uses SDL3 must not. It has
# the same objects, with a stand-in for the SDL host. It is made before `diptych` gets that host.
if(DIPTYCH_SDL)
  add_library(diptych-no-sdl ${linkage} $<TARGET_OBJECTS:diptych> present/hosts/sdl/absent.c)
  diptych_library_options(diptych-no-sdl)
  foreach(property LINK_LIBRARIES INTERFACE_LINK_LIBRARIES LINK_OPTIONS VERSION SOVERSION)
    get_property(value TARGET diptych PROPERTY ${property})
    set_property(TARGET diptych-no-sdl PROPERTY ${property} "${value}")
  endforeach()
  if(NOT DIPTYCH_INSTALL)
    set_target_properties(diptych-no-sdl PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()

  set(sdl_host $<TARGET_OBJECTS:diptych-sdl-host>)
  target_sources(diptych PRIVATE ${sdl_host})
  target_link_libraries(diptych PRIVATE diptych::sdl2)
else()
  set(sdl_host "")
  add_library(diptych-no-sdl INTERFACE)
  target_link_libraries(diptych-no-sdl INTERFACE diptych)
endif()
add_library(diptych::no_sdl ALIAS diptych-no-sdl)
set_target_properties(diptych-no-sdl PROPERTIES EXPORT_NAME no_sdl)

# For the tests, which call what a shared library hides: the same objects, in an archive.
if(linkage STREQUAL "STATIC")
  add_library(diptych::internals ALIAS diptych)
elseif(DIPTYCH_TESTS)
  add_library(diptych-internals STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:diptych> ${sdl_host})
  add_library(diptych::internals ALIAS diptych-internals)
  get_target_property(libraries diptych LINK_LIBRARIES)
  target_link_libraries(diptych-internals PRIVATE ${libraries})
  target_include_directories(diptych-internals PUBLIC ${PROJECT_SOURCE_DIR}/include)
endif()
