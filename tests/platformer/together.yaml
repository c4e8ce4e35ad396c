# Two on one machine, to the orrery. The red fox goes as in finish.yaml. The blue one drops in,
# takes the high road, is left behind at the lifts, and runs on the ceiling.
- {tick: 0, hold: right, until: 290}
- {tick: 195, hold: jump, until: 205}
- {tick: 290, hold: up, until: 390}
- {tick: 390, hold: right, until: 475}
- {tick: 780, hold: right, until: 800}
- {tick: 975, hold: right, until: 1424}
- {tick: 1165, command: FlipGravity}
- {tick: 1256, hold: jump, until: 1285}
- {tick: 1336, command: FlipGravity}
- {tick: 1485, hold: right, until: 1508}
- {tick: 1675, hold: right, until: 1800}
- {tick: 1680, hold: jump, until: 1700}

- {tick: 5, hold: right, player: 1, until: 225}
- {tick: 100, hold: jump, player: 1, until: 127}
- {tick: 150, hold: jump, player: 1, until: 175}
- {tick: 1150, hold: right, player: 1, until: 1424}
- {tick: 1168, command: FlipGravity, player: 1}
