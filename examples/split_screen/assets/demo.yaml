# What plays when there is no display: both run for a crystal.
- {tick: 10, hold: up, until: 60}
- {tick: 60, hold: right, until: 110}
- {tick: 10, hold: up, player: 1, until: 50}
