# What plays when there is no display: to the bell, across to the chest, and out by the drain.
- {tick: 100, hold: [right], until: 372}
- {tick: 385, hold: [left], until: 572}
- {tick: 572, hold: [up], until: 610}
- {tick: 610, hold: [left, up], until: 695}
- {tick: 695, hold: [up], until: 712}
- {tick: 712, hold: [down], until: 830}
- {tick: 830, hold: [left, down], until: 882}
- {tick: 882, hold: [down], until: 920}
