target_sources(diptych PRIVATE
  area_table.c
  band_draw.c
  band_masks.c
  band_trim.c
  bands.c
  bitmap.c
  compose.c
  dither.c
  filters.c
  history.c
  kernels/kernels.c
  kernels/shading.c
  occlusion_masks.c
  pages.c
  undo.c)
diptych_add_kernels(kernels/kernels)
