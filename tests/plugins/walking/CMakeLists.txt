orrery_test(walking LIBRARIES orrery::tiles)
