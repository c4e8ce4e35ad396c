# What plays when there is no display: the lantern is carried towards the street lamp.
- {tick: 5, hold: right}
- {tick: 22, release: right}
