orrery_module(actor PUBLIC orrery::gravity)
orrery_module(actor_paint PAINT PUBLIC orrery::actor orrery::frame)
