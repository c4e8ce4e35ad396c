# What plays when there is no display: all set out for the tents.
- tick: 10
  command: March
  with: {units: [wagon, hawk, ann, bo, cy, di, ed], cell: [36, 10]}
