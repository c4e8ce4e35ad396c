orrery_module(gravity PUBLIC orrery::motion orrery::tiles PRIVATE orrery::collision)
