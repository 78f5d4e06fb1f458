# The language, warnings and arithmetic that all of the project's own code is compiled with.
if(MSVC)
  message(FATAL_ERROR "Diptych uses GNU C's builtins and options, so neither MSVC nor clang-cl can "
                      "build it. On Windows, use MinGW-w64.")
endif()

function(diptych_compile_options target)
  # Files reuse the names of their static functions, so they cannot be compiled as one.
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF UNITY_BUILD OFF)
  if(WIN32)
    target_compile_definitions(${target} PRIVATE __USE_MINGW_ANSI_STDIO=1) # For %zu and its kind.
  elseif(NOT APPLE AND NOT CMAKE_SYSTEM_NAME MATCHES "BSD") # There it hides what is beyond POSIX.
    target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700)
  endif()
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
      -Wvla -Wundef $<$<BOOL:${DIPTYCH_WERROR}>:-Werror>
      $<$<BOOL:${MINGW}>:-Wno-float-conversion> # Its isfinite() and isnan() would warn.
      # In C an enumeration constant is an int, and the code names its integer constants that way.
      # Newer versions of clang warn where one meets a float, as C++20 has them do.
      $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion>
      # A parent project's -ffast-math would remove the checks for NaN.
      $<$<NOT:$<BOOL:${diptych_IS_TOP_LEVEL}>>:-fno-fast-math>
      # A fused multiply-add rounds differently, which would move pixels between processors.
      -ffp-contract=off)
  endif()
  # An older clang warns, for every file, that the parent's -ffast-math was overridden.
  if(NOT diptych_IS_TOP_LEVEL AND CMAKE_C_COMPILER_ID STREQUAL "Clang" AND
     CMAKE_C_COMPILER_VERSION VERSION_LESS 18)
    target_compile_options(${target} PRIVATE -Wno-overriding-t-option)
  endif()
endfunction()
