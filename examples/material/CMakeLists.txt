orrery_game(material SOURCES main.cpp paint_art.cpp paint_embers.cpp paint_hall.cpp ASSETS assets)
