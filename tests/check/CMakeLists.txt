orrery_test(check GAMES LIBRARIES orrery::check)
