orrery_module(looks_paint PAINT
  PUBLIC orrery::game orrery::frame orrery::animation
  PRIVATE orrery::assets)
