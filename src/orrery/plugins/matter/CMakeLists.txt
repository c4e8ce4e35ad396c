orrery_module(matter PUBLIC orrery::blows orrery::drops orrery::fire orrery::masonry orrery::smoke
  orrery::voxels orrery::water orrery::windows)
orrery_module(matter_paint PAINT PUBLIC orrery::matter orrery::drops_paint orrery::fire_paint
  orrery::masonry_paint orrery::smoke_paint orrery::voxels_paint orrery::water_paint
  orrery::windows_paint)
