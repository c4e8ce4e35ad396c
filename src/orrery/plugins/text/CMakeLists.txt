orrery_module(text_paint PAINT PUBLIC orrery::game orrery::text)
