orrery_test(rules LIBRARIES orrery::check orrery::gravity orrery::collision)
