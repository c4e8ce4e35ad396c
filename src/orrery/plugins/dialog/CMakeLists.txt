orrery_module(dialog HEAVY PUBLIC orrery::game)
# A few conversations at a time cost next to nothing, so a short build is worth more.
orrery_optimise(orrery_dialog 1)
orrery_module(dialog_paint PAINT PUBLIC orrery::dialog orrery::ui)
