# What plays when there is no display: the bot takes Blue's side too.
- {tick: 0, hold: autopilot, until: 2400}
