# What plays when there is no display: the walkers set out, and a hill is raised.
- {tick: 5, command: March, with: {units: [ann, bo, cy, di], cell: [88, 89]}}
- {tick: 30, command: ShapeGround, with: {at: [10400, 7600], radius: 500, amount: 160}}
