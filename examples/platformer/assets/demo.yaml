# What plays when there is no display: over the hill, along the planks, down and across the gap.
- {tick: 10, hold: right, until: 150}
- {tick: 98, hold: jump, until: 125}
- {tick: 190, hold: right, until: 272}
- {tick: 247, hold: jump, until: 272}
