orrery_module(smoke PUBLIC orrery::game)
orrery_module(smoke_paint PAINT PUBLIC orrery::smoke orrery::frame)
