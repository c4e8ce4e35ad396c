# What plays when there is no display: a rest, a walk, plain sprites, and then a whirl.
- {tick: 90, hold: left, until: 120}
- {tick: 150, command: ChangeEffect, with: {effect: doused, target: {group: embers}}}
- {tick: 200, hold: right, until: 230}
- {tick: 340, hold: drive, until: 440}
