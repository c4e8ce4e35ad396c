# What plays when there is no display.
- {tick: 10, hold: right, until: 228}
- {tick: 98, hold: jump, until: 125}
- {tick: 205, hold: jump, until: 228}
