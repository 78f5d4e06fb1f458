diptych_test(damage LIBRARIES test-present-support)
