# What plays when there is no display: out of the menu, a turn by hand, and on by the autopilot.
- {tick: 10, command: EnterStage, with: {stage: voyage}}
- {tick: 20, hold: up, until: 60}
- {tick: 60, command: SetAutopilot, with: {on: true}}
- {tick: 400, command: SetSail, with: {sail: 1}}
