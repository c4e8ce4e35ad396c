# What plays when there is no display: the cat falls asleep and is called, and the gnome is steered.
- {tick: 840, command: NamedCommand, with: {name: call the cat}}
- {tick: 870, hold: [right, down], until: 910}
