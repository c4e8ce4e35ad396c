orrery_module(dialog HEAVY PUBLIC orrery::game)
# A few conversations at a time cost next to nothing, so a short build is worth more.
target_compile_options(orrery_dialog PRIVATE $<$<CONFIG:Release>:-O1>)
orrery_module(dialog_paint PAINT PUBLIC orrery::dialog orrery::ui)
