orrery_game(dialog SOURCES main.cpp rules.cpp paint_art_room.cpp paint_art_people.cpp paint_inn.cpp
            ASSETS assets)
