# What plays when there is no display: the heap is lit, the duck takes a bath, a crate is dropped
# and struck, and the wall is blown up.
- {tick: 2, command: Use, with: {tool: light, point: [-4.6, 0.5, 0]}}
- {tick: 10, command: Use, with: {tool: tyre, point: [7, 3.5, 0]}}
- {tick: 30, command: Use, with: {tool: duck, point: [4.8, 3, 0]}}
- {tick: 40, command: Use, with: {tool: crate, point: [11, 3, 0]}}
- {tick: 200, command: Use, with: {tool: strike, point: [11, 0.6, 0]}}
- {tick: 250, command: Use, with: {tool: pour, point: [0.2, 4.5, 0]}}
- {tick: 250, hold: use}
- {tick: 289, release: use}
- {tick: 290, command: Use, with: {tool: blast, point: [-9.2, 0.7, 0.2]}}
