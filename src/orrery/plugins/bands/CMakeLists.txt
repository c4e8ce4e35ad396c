orrery_module(bands PUBLIC orrery::game)
orrery_module(bands_paint PAINT PUBLIC orrery::bands orrery::frame)
