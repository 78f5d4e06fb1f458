# Kernels are compiled once for each instruction set of the target. Only a kernel's own file may use
# an instruction set: the rest has to run on any processor.

# The compiler is asked, since CMAKE_SYSTEM_PROCESSOR is the build machine's on macOS. A universal
# binary is neither, and gets the scalar kernels alone.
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

  diptych_add_kernel_file(${stem}_scalar.c)
  if(EMSCRIPTEN)
    diptych_add_kernel_file(${stem}_wasm.c -msimd128)
    target_compile_definitions(diptych PRIVATE DIP_HAS_WASM_KERNELS)
  elseif(DIPTYCH_FOR_X86_64)
    diptych_add_kernel_file(${stem}_sse2.c)
    diptych_add_kernel_file(${stem}_avx2.c -mavx2 ${unaligned})
    diptych_add_kernel_file(${stem}_avx512.c -mavx512bw ${unaligned})
    target_compile_definitions(diptych PRIVATE DIP_HAS_X86_KERNELS)
  elseif(DIPTYCH_FOR_ARM64)
    diptych_add_kernel_file(${stem}_neon.c)
    target_compile_definitions(diptych PRIVATE DIP_HAS_NEON_KERNELS)
  endif()
endfunction()
