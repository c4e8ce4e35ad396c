# What plays when there is no display: the witch flies her round, and a walker is frozen.
- {tick: 380, command: ChangeEffect, with: {effect: frozen, target: {name: walker}}}
- {tick: 560, command: ChangeEffect, with: {effect: haste, target: {role: walker}}}
