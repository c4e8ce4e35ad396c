orrery_module(ui HEAVY PUBLIC orrery::game orrery::frame orrery::text)
# A tree has hundreds of elements at most, so a short build is worth more than the last few percent.
orrery_optimise(orrery_ui 1)
