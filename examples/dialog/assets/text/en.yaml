# Only plural forms need a table in the source language.
"{coins} coins": {one: 1 coin, other: "{coins} coins"}
