# SDL2.dll from source. It has all of SDL, so that a program can use it for sound too. Its settings
# are those of the release's own SDL_config_windows.h, so nothing has to be probed.
function(diptych_build_sdl2)
  # MinGW-w64 10 claims Windows 10's headers, but lacks this one.
  diptych_upstream_source(sdl2 PATHS LICENSE.txt include src AMEND include/SDL_config_windows.h
    "_WIN32_MAXVER >= 0x0A00" "_WIN32_MAXVER >= 0x0A00 && __has_include(<windows.gaming.input.h>)")
  set(patterns * atomic/* audio/* audio/directsound/* audio/disk/* audio/dummy/* audio/wasapi/*
    audio/winmm/* cpuinfo/* dynapi/* events/* file/* haptic/* hidapi/* joystick/* joystick/hidapi/*
    joystick/virtual/* libm/* locale/* misc/* power/* render/* render/direct3d*/* render/opengl/*
    render/opengles2/* render/software/* sensor/* stdlib/* thread/* thread/generic/SDL_syscond
    timer/* video/* video/dummy/* video/yuv2rgb/*)
  foreach(part core filesystem haptic joystick loadso locale misc power sensor thread timer video)
    list(APPEND patterns ${part}/windows/*)
  endforeach()
  list(TRANSFORM patterns REPLACE ".+" "${source}/src/\\0.c")
  file(GLOB files RELATIVE ${source} ${patterns})
  diptych_upstream_library(sdl2 SHARED SOURCES ${files} src/main/windows/version.rc HEADERS include
    LICENCE LICENSE.txt DEFINE DLL_EXPORT HAVE_LIBC)
  # Every file would read GCC's headers for AVX, which takes longer than compiling most of them.
  target_compile_definitions(diptych-sdl2 PRIVATE
    SDL_DISABLE_IMMINTRIN_H $<$<C_COMPILER_ID:GNU>:_X86INTRIN_H_INCLUDED>)
  diptych_name_dll(diptych-sdl2 SDL2)
  target_include_directories(diptych-sdl2 PRIVATE ${source}/src/video/khronos)
  target_link_libraries(diptych-sdl2 PRIVATE imm32 setupapi version winmm)
  target_link_options(diptych-sdl2 PRIVATE -static-libgcc)
  # There is no SDL2main: a program keeps its own main().
  target_compile_definitions(diptych-sdl2 INTERFACE SDL_MAIN_HANDLED)
  file(GLOB headers ${source}/include/*.h)
  list(FILTER headers EXCLUDE REGEX "/SDL_test[^/]*$")
  set_target_properties(diptych-sdl2 PROPERTIES DIPTYCH_HEADERS "${headers}")
endfunction()
