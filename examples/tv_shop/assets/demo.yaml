# What plays when there is no display: shots through the window, a blade at the door, and a bomb.
- {tick: 20, command: Wield, with: {weapon: gun, point: [38.4, 2.3, -3.35]}}
- {tick: 35, command: Wield, with: {weapon: gun, point: [40.5, 3.95, -3.5]}}
- {tick: 50, command: Wield, with: {weapon: gun, point: [40.4, 1.6, -3.35]}}
- {tick: 60, command: Wield, with: {weapon: blade, point: [44, 1.75, -2.85]}}
- {tick: 75, command: Wield, with: {weapon: blade, point: [44, 1.75, -2.85]}}
- {tick: 90, command: Wield, with: {weapon: bomb, point: [48.5, 0.3, -2.6]}}
- {tick: 200, command: Wield, with: {weapon: gun, point: [39.5, 2, -3.35]}}
- {tick: 260, command: Wield, with: {weapon: bomb, point: [40, 1.4, -3.3]}}
