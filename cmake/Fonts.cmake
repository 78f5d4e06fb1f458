# Finds the fonts that the tests and the benchmark use. They are data, and serve any target.
find_path(DIPTYCH_DEJAVU_FOLDER DejaVuSans.ttf PATHS /usr/share/fonts NO_CMAKE_FIND_ROOT_PATH
  PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF
  DOC "The DejaVu fonts, for the tests and the benchmark (Debian: fonts-dejavu-core)")
