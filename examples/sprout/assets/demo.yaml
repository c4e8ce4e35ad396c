# What plays when there is no display: once round the ring, and out by the door.
- {tick: 5, hold: up, until: 73}
- {tick: 73, hold: left, until: 101}
- {tick: 101, hold: left, until: 157}
- {tick: 101, hold: down, until: 269}
- {tick: 213, hold: right, until: 381}
- {tick: 325, hold: up, until: 493}
- {tick: 437, hold: left, until: 521}
- {tick: 560, hold: up, until: 650}
- {tick: 700, hold: down, until: 702}
