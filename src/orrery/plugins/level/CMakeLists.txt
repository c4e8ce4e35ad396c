orrery_module(level PUBLIC orrery::tiles orrery::assets PRIVATE orrery::frame)
