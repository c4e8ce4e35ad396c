# What plays when there is no display: the shepherd sets out along the road, with a jump.
- {tick: 20, hold: [right], until: 200}
- {tick: 20, hold: [ahead], until: 60}
- {tick: 150, tap: jump}
