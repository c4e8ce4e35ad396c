orrery_module(level HEAVY PUBLIC orrery::tiles orrery::assets PRIVATE orrery::frame)
