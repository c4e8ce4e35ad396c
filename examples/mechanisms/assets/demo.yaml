# Solves vault.yaml. It plays when there is no display.

# Go round the crate, and push it onto the plate.
- {tick: 0, hold: up, until: 19}
- {tick: 25, hold: right, until: 133}
- {tick: 139, hold: up, until: 174}
- {tick: 180, hold: right, until: 193}
- {tick: 199, hold: up, until: 226}
- {tick: 232, hold: left, until: 245}
- {tick: 251, hold: down, until: 384}
- {tick: 390, hold: right, until: 403}
- {tick: 409, hold: down, until: 420}
- {tick: 426, hold: left, until: 510}

# Pull the lever, and wait for the guards to fall.
- {tick: 516, hold: up, until: 537}
- {tick: 543, hold: left, until: 728}
- {tick: 734, hold: up, until: 793}
- {tick: 819, tap: use}

# Push the crate off, cross the trapdoors and take the gold.
- {tick: 889, hold: down, until: 948}
- {tick: 954, hold: right, until: 1104}
- {tick: 1110, hold: down, until: 1131}
- {tick: 1137, hold: right, until: 1193}
- {tick: 1199, hold: up, until: 1218}
- {tick: 1224, hold: left, until: 1301}
- {tick: 1307, hold: up, until: 1467}
