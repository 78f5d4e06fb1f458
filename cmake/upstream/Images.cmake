# The image libraries from source. Only their decoders are compiled.

function(diptych_build_png)
  set(files png pngerror pngget pngmem pngread pngrio pngrtran pngrutil pngset pngtrans)
  list(TRANSFORM files APPEND .c)
  diptych_upstream_source(png PATHS LICENSE ${files} png.h pngconf.h pngdebug.h pnginfo.h pngpriv.h
    pngstruct.h intel scripts/pnglibconf.h.prebuilt)
  # The default settings, less the chunks that Diptych skips and the transforms that it never asks for.
  set(unused WRITE SAVE_INT_32 SIMPLIFIED PROGRESSIVE STDIO CONSOLE_IO CONVERT_tIME)
  foreach(part bKGD cHRM eXIf gAMA hIST iTXt oFFs pCAL pHYs sBIT sCAL sPLT tEXt tIME zTXt TEXT
      ALPHA_MODE BACKGROUND GAMMA QUANTIZE RGB_TO_GRAY SHIFT USER_TRANSFORM)
    list(APPEND unused READ_${part}_SUPPORTED)
  endforeach()
  list(JOIN unused | unused)
  file(READ ${source}/scripts/pnglibconf.h.prebuilt settings)
  string(REGEX REPLACE "#define PNG_(${unused})[^\n]*\n" "" settings "${settings}")
  file(CONFIGURE OUTPUT ${upstream_headers}/pnglibconf.h CONTENT "${settings}" @ONLY)
  diptych_upstream_library(png SOURCES ${files} intel/intel_init.c intel/filter_sse2_intrinsics.c
    HEADERS . LICENCE LICENSE DEFINE PNG_INTEL_SSE PNG_ARM_NEON_OPT=0)
  target_link_libraries(diptych-png PRIVATE diptych::zlib)
endfunction()

# Its vector code is assembly for NASM, and is left out. The C code gives the same pixels.
function(diptych_build_jpeg)
  diptych_upstream_source(jpeg PATHS README.ijg j*)
  set(JPEG_LIB_VERSION 62)
  set(VERSION 2.1.5)
  set(LIBJPEG_TURBO_VERSION_NUMBER 2001005)
  set(BITS_IN_JSAMPLE 8)
  set(D_ARITH_CODING_SUPPORTED 1)
  set(MEM_SRCDST_SUPPORTED 1)
  set(WITH_SIMD 0)
  set(INLINE "inline __attribute__((always_inline))")
  set(THREAD_LOCAL _Thread_local)
  set(SIZE_T ${CMAKE_SIZEOF_VOID_P})
  foreach(header jconfig.h jconfigint.h jversion.h)
    configure_file(${source}/${header}.in ${upstream_headers}/${header})
  endforeach()
  set(files aricom comapi dapimin dapistd darith datasrc dcoefct dcolor ddctmgr dhuff dicc dinput
    dmainct dmarker dmaster dmerge dphuff dpostct dsample error idctflt idctfst idctint idctred
    memmgr memnobs quant1 quant2 simd_none utils)
  list(TRANSFORM files REPLACE ".+" "j\\0.c")
  diptych_upstream_library(jpeg SOURCES ${files} HEADERS . LICENCE README.ijg
    DEFINE NO_GETENV NO_PUTENV)
endfunction()

function(diptych_build_webp)
  # An incomplete Huffman code overflows the table that it is written to (CVE-2023-4863). The
  # amendment has each code checked first, by the pass that writes nothing.
  set(check "if (root_table == NULL) {")
  diptych_upstream_source(webp PATHS COPYING src AMEND src/utils/huffman_utils.c "${check}"
    "if (!BuildHuffmanTable(NULL, root_bits, code_lengths, code_lengths_size, NULL)) return 0;
     ${check}")
  set(patterns dec/*_dec demux/demux dsp/cpu dsp/dec_clip_tables)
  foreach(part alpha_processing dec filters lossless rescaler upsampling yuv)
    list(APPEND patterns dsp/${part})
    if(NOT EMSCRIPTEN)
      list(APPEND patterns dsp/${part}_sse2 dsp/${part}_sse41 dsp/${part}_neon)
    endif()
  endforeach()
  foreach(part bit_reader color_cache huffman quant_levels_dec random rescaler thread)
    list(APPEND patterns utils/${part}_utils)
  endforeach()
  list(TRANSFORM patterns REPLACE ".+" "${source}/src/\\0.c")
  file(GLOB files RELATIVE ${source} ${patterns})
  diptych_upstream_library(webp SOURCES ${files} src/utils/utils.c HEADERS src LICENCE COPYING)
  target_include_directories(diptych-webp PRIVATE ${source})
endfunction()

# The demuxer is compiled into libwebp.
function(diptych_build_webpdemux)
  add_library(diptych::webpdemux ALIAS diptych-webp)
endfunction()

function(diptych_build_lcms2)
  # The size of a colour table can overflow (CVE-2026-41254). The amendment refuses such a table.
  diptych_upstream_source(lcms2 PATHS COPYING include src AMEND src/cmslut.c "rv *= dim;"
    "if (rv > UINT_MAX / cmsMAXCHANNELS / dim) return 0;
     rv *= dim;")
  file(GLOB files RELATIVE ${source} ${source}/src/*.c)
  list(FILTER files EXCLUDE REGEX "cms(cam02|cgats|md5|ps2|sm)\\.c")
  diptych_upstream_library(lcms2 SOURCES ${files} HEADERS include LICENCE COPYING)
endfunction()
