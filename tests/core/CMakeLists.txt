orrery_test(core LIBRARIES orrery::core)
