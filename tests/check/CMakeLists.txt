orrery_test(check LIBRARIES orrery::check)
