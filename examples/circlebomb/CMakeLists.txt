orrery_game(circlebomb SOURCES main.cpp rules.cpp paint_arena.cpp paint_hud.cpp ASSETS assets)
