orrery_game(scenes SOURCES main.cpp voyage.cpp paint_art.cpp paint_sky.cpp paint_screens.cpp
            ASSETS assets)
