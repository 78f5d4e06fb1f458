# The language, warnings and arithmetic that all of the project's own code is compiled with.
function(diptych_compile_options target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700)
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
      -Wvla -Wundef $<$<BOOL:${DIPTYCH_WERROR}>:-Werror>
      # A fused multiply-add rounds differently, which would move pixels between processors.
      -ffp-contract=off)
  endif()
endfunction()
