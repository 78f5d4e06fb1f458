diptych_test(repaint LIBRARIES test-present-support)
