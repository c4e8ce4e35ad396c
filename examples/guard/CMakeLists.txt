orrery_game(guard SOURCES main.cpp rules.cpp art.cpp paint_yard.cpp paint_captions.cpp
            ASSETS assets)
