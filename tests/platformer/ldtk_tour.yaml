# Through LDtk's platformer sample. The first chest, and up the ladder.
- {tick: 0, hold: right, until: 165}
- {tick: 165, hold: left, until: 218}
- {tick: 218, hold: up, until: 335}
# Over two monsters, into the level to the east, and to its chest.
- {tick: 335, hold: right, until: 690}
- {tick: 374, hold: jump, until: 400}
- {tick: 480, hold: jump, until: 505}
- {tick: 625, hold: jump, until: 633}
- {tick: 670, hold: jump, until: 678}
- {tick: 695, hold: up, until: 740}
- {tick: 740, hold: left, until: 760}
# Back, and up the long ladder into the level above.
- {tick: 765, hold: right, until: 785}
- {tick: 790, hold: down, until: 835}
- {tick: 835, hold: left, until: 1020}
- {tick: 948, hold: jump, until: 975}
- {tick: 1000, hold: up, until: 1198}
- {tick: 1128, hold: jump, until: 1150}
- {tick: 1128, hold: right, until: 1154}
# Off the head of the big monster on to the ledge, and to the last chest.
- {tick: 1200, hold: left, until: 1420}
- {tick: 1202, hold: jump, until: 1228}
- {tick: 1280, hold: jump, until: 1304}
- {tick: 1365, hold: jump, until: 1372}
