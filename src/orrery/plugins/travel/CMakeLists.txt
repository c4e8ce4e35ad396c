orrery_module(travel PUBLIC orrery::motion PRIVATE orrery::collision)
