orrery_test(walking LIBRARIES orrery::gravity orrery::collision orrery::level)
