orrery_module(water PUBLIC orrery::game orrery::bodies PRIVATE orrery::decals)
orrery_module(water_paint PAINT PUBLIC orrery::water orrery::frame orrery::weather
  PRIVATE orrery::decals_paint)
