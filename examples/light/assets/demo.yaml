# What plays when there is no display: the hero walks towards the lantern.
- {tick: 1, command: Drive, with: {entity: hero, place: [16.2, 6.6]}}
