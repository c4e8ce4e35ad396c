# What plays when there is no display: a blast scorches a wall, and breaks the tubes near it.
- {tick: 5, hold: right}
- {tick: 40, release: right}
- {tick: 100, command: Deal, with: {kind: blast, point: [50, 4.6, -3]}}
