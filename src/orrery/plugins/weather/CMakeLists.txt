orrery_module(weather PUBLIC orrery::calendar orrery::motion)
