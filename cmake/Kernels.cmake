# Kernels are compiled once for each instruction set of the target. Only a kernel's own file may use
# an instruction set: the rest has to run on any processor.

# The compiler is asked, since CMAKE_SYSTEM_PROCESSOR is the build machine's on macOS.
include(CheckSymbolExists)
if(CMAKE_SIZEOF_VOID_P EQUAL 8)
  check_symbol_exists(__x86_64__ stddef.h DIPTYCH_FOR_X86_64)
  if(NOT DIPTYCH_FOR_X86_64)
    check_symbol_exists(__aarch64__ stddef.h DIPTYCH_FOR_ARM64)
  endif()
endif()

function(diptych_add_kernel_file file)
  target_sources(diptych PRIVATE ${file})
  set_source_files_properties(${file} TARGET_DIRECTORY diptych PROPERTIES COMPILE_OPTIONS "${ARGN}")
endfunction()

# Adds STEM_scalar.c, and STEM_avx2.c and its kin where the target has those instruction sets.
function(diptych_add_kernels stem)
  # On Windows gcc spills wide vectors as if the stack were aligned for them, which it is not. The
  # assembler can make those moves unaligned ones, from binutils 2.38.
  set(unaligned "")
  if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    set(unaligned -Wa,-muse-unaligned-vector-move)
  endif()

  # A universal binary is for neither processor alone. It gets the files of both, of which each
  # slice keeps its own (src/core/base/cpu.h), and x86's options must not reach the ARM slice.
  set(universal OFF)
  set(only_x86 "")
  if(APPLE AND NOT DIPTYCH_FOR_X86_64 AND NOT DIPTYCH_FOR_ARM64)
    set(universal ON)
    set(only_x86 -Xarch_x86_64)
  endif()

  diptych_add_kernel_file(${stem}_scalar.c)
  if(EMSCRIPTEN)
    diptych_add_kernel_file(${stem}_wasm.c -msimd128)
  endif()
  if(DIPTYCH_FOR_X86_64 OR universal)
    diptych_add_kernel_file(${stem}_sse2.c)
    diptych_add_kernel_file(${stem}_avx2.c ${only_x86} -mavx2 ${unaligned})
    diptych_add_kernel_file(${stem}_avx512.c ${only_x86} -mavx512bw ${unaligned})
  endif()
  if(DIPTYCH_FOR_ARM64 OR universal)
    diptych_add_kernel_file(${stem}_neon.c)
  endif()
endfunction()
