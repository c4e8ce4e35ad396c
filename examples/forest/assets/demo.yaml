# What plays when there is no display: the hero rises on the campfire's warmth, and the oak loses a limb.
- {tick: 5, hold: right}
- {tick: 40, hold: jump}
- {tick: 65, release: right}
- {tick: 90, command: Prune, with: {point: [91, 5.5, -2], reach: 2}}
