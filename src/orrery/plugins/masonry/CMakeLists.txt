orrery_module(masonry PUBLIC orrery::bodies orrery::calendar orrery::decals)
orrery_module(masonry_paint PAINT PUBLIC orrery::masonry orrery::bodies_paint orrery::decals_paint)
