orrery_test(core LIBRARIES orrery::core orrery::contracts)
