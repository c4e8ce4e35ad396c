# `./run forest --input fire.yaml`: a spruce and the grass are set alight, and a birch is felled.
- {tick: 5, command: Use, with: {tool: torch, point: [80, 0.6, -7]}}
- {tick: 6, command: Use, with: {tool: torch, point: [84, 0.1, -1]}}
- {tick: 330, command: Use, with: {tool: axe, point: [53, 0.8, 0.5]}}
