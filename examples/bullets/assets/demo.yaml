# What plays when there is no display: a grenade over the wall, and rounds against it.
- {tick: 10, hold: ahead, until: 40}
- {tick: 45, hold: throw, until: 84}
- {tick: 150, hold: throw, until: 180}
- {tick: 190, hold: fire, until: 260}
