diptych_test(repaint LIBRARIES test-present-support)
diptych_test(shading)
