orrery_module(rules PUBLIC orrery::contracts orrery::input orrery::codec)
