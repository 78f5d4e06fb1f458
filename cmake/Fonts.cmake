# Finds the fonts that the tests and the benchmark use. They are data, and serve any target.
find_path(DIPTYCH_DEJAVU_FOLDER DejaVuSans.ttf PATHS /usr/share/fonts NO_CMAKE_FIND_ROOT_PATH
  PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF
  DOC "The DejaVu fonts, for the tests and the benchmark (Debian: fonts-dejavu-core)")

# The tests of scripts, emoji and variable fonts. They are left out if one of these is missing.
function(diptych_find_font name file package)
  find_file(DIPTYCH_FONT_${name} ${file} PATHS /usr/share/fonts NO_CMAKE_FIND_ROOT_PATH
    PATH_SUFFIXES ${ARGN} DOC "A font for the tests (Debian: ${package})")
endfunction()
foreach(script Arabic Devanagari Thai)
  string(TOUPPER ${script} script_name)
  diptych_find_font(${script_name} NotoSans${script}-Regular.ttf fonts-noto-core
    truetype/noto noto google-noto)
endforeach()
diptych_find_font(EMOJI NotoColorEmoji.ttf fonts-noto-color-emoji truetype/noto noto)
diptych_find_font(INTER Inter-roman.var.ttf fonts-inter-variable truetype/inter-vf)
diptych_find_font(CJK wqy-microhei.ttc fonts-wqy-microhei truetype/wqy wenquanyi/wqy-microhei)
