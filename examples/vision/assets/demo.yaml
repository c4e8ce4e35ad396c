# What plays when there is no display: the wolf hunts by itself, and jumps once.
- {tick: 600, tap: jump}
