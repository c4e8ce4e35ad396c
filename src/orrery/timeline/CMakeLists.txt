orrery_module(timeline PUBLIC orrery::contracts orrery::input PRIVATE orrery::codec)
