# What plays when there is no display: the input that a camera in the middle would give.
- {tick: 0, command: PlaceAnchor, with: {place: [2048, 2048]}}
