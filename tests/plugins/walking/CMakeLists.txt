orrery_test(walking GAMES LIBRARIES orrery::gravity orrery::collision orrery::level)
