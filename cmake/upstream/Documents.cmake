# The libraries that read maps, atlases and config files, from source. Nothing compresses.

function(diptych_build_zlib)
  set(files adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c)
  diptych_upstream_source(zlib PATHS LICENSE ${files} crc32.h gzguts.h inffast.h inffixed.h inflate.h
    inftrees.h zconf.h zlib.h zutil.h)
  diptych_upstream_library(zlib SOURCES ${files} HEADERS . LICENCE LICENSE)
  if(EMSCRIPTEN) # A page need not download the checksum's 9 kB of tables.
    target_compile_definitions(diptych-zlib PRIVATE DYNAMIC_CRC_TABLE)
  endif()
endfunction()

function(diptych_build_zstd)
  diptych_upstream_source(zstd PATHS LICENSE lib/common lib/decompress lib/zstd.h lib/zstd_errors.h)
  set(files common/entropy_common common/error_private common/fse_decompress common/xxhash
    common/zstd_common decompress/huf_decompress decompress/zstd_ddict decompress/zstd_decompress
    decompress/zstd_decompress_block)
  list(TRANSFORM files REPLACE ".+" "lib/\\0.c")
  # These choose the smallest of its decoders, as its README describes.
  diptych_upstream_library(zstd SOURCES ${files} HEADERS lib LICENCE LICENSE
    DEFINE DYNAMIC_BMI2=0 HUF_FORCE_DECOMPRESS_X1 ZSTD_DISABLE_ASM
           ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT ZSTD_NO_INLINE ZSTD_TRACE=0)
endfunction()

function(diptych_build_expat)
  diptych_upstream_source(expat PATHS expat/COPYING expat/lib)
  file(CONFIGURE OUTPUT ${upstream_headers}/expat_config.h CONTENT "")
  diptych_upstream_library(expat SOURCES expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c
    HEADERS expat/lib LICENCE expat/COPYING DEFINE BYTEORDER=1234 XML_CONTEXT_BYTES=1024 XML_DTD XML_NS)
  target_compile_definitions(diptych-expat PUBLIC $<BUILD_INTERFACE:XML_STATIC>)
endfunction()

function(diptych_build_cjson)
  # It reads past the end of a text that ends with an object's comma.
  set(comment "/* parse the name of the child */")
  diptych_upstream_source(cjson PATHS LICENSE cJSON.c cJSON.h AMEND cJSON.c "${comment}"
    "if (cannot_access_at_index(input_buffer, 1)) goto fail;
     ${comment}")
  diptych_upstream_library(cjson SOURCES cJSON.c HEADERS . LICENCE LICENSE DEFINE ENABLE_LOCALES)
  target_compile_definitions(diptych-cjson PUBLIC $<BUILD_INTERFACE:CJSON_HIDE_SYMBOLS>)
endfunction()

function(diptych_build_inih)
  set(archive "")
  if(NOT DIPTYCH_inih_SOURCE)
    diptych_get_archive(inih)
  endif()
  if(archive MATCHES "/gnutls[^/]*$")
    # GnuTLS's copy reads only from a FILE. The amendments give it back inih's reader callback.
    set(from_file "ini_parse_file(FILE* file,")
    set(from_reader "ini_parse_stream(char* (*reader)(char*, int, void*), void* file,")
    diptych_upstream_source(inih PATHS lib/inih AMEND lib/inih/ini.h "${from_file}" "${from_reader}"
      lib/inih/ini.h "#include <config.h>" "/* No config.h. */"
      lib/inih/ini.c "${from_file}" "${from_reader}" lib/inih/ini.c "fgets(" "reader(")
    string(APPEND source /lib/inih)
  else()
    diptych_upstream_source(inih PATHS LICENSE.txt ini.c ini.h)
  endif()
  diptych_upstream_library(inih SOURCES ini.c HEADERS . LICENCE LICENSE.txt)
endfunction()
