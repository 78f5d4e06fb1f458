diptych_test(cover_blurred)
diptych_test(cover_box)
diptych_test(heavy_paths LIBRARIES test-ledger)
diptych_test(svg_path)
