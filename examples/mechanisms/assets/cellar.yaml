briefing:
  title: THE CELLAR
  hint: These guards are slow. Let them out, lead them back, and mind where you stand.
entities:
  - {kind: hero, name: hero, at: [3, 9.5]}
  - {kind: lever, name: lever, at: [23, 3]}
  - {kind: gate, name: gate, at: [20, 8.5], width: 2}
  - {kind: plate, name: plate, at: [6, 4.5]}
  - {kind: crate, at: [6, 4.5]}
  - {kind: chest, at: [23, 11]}
  - {kind: guard, at: [15.5, 10.5], speed: 3.5}
  - {kind: guard, at: [17.5, 11], speed: 3.5}
  - {kind: guard, at: [19.5, 10], speed: 3.5}
  - {kind: guard, at: [21.5, 10.5], speed: 3.5}

  - {kind: trapdoor, at: [10.5, 3.5]}
  - {kind: trapdoor, at: [11.5, 3.5]}
  - {kind: trapdoor, at: [12.5, 3.5]}
  - {kind: trapdoor, at: [13.5, 3.5]}
  - {kind: trapdoor, at: [10.5, 4.5]}
  - {kind: trapdoor, at: [11.5, 4.5]}
  - {kind: trapdoor, at: [12.5, 4.5]}
  - {kind: trapdoor, at: [13.5, 4.5]}
  - {kind: trapdoor, at: [10.5, 5.5]}
  - {kind: trapdoor, at: [11.5, 5.5]}
  - {kind: trapdoor, at: [12.5, 5.5]}
  - {kind: trapdoor, at: [13.5, 5.5]}

  - {kind: wall, from: [0, 0], to: [26, 1]}
  - {kind: wall, from: [0, 12], to: [26, 13]}
  - {kind: wall, from: [0, 1], to: [1, 12]}
  - {kind: wall, from: [25, 1], to: [26, 12]}
  - {kind: wall, from: [10, 1], to: [14, 3]}
  - {kind: wall, from: [10, 6], to: [14, 12]}
  - {kind: wall, from: [14, 8], to: [19, 9]}
  - {kind: wall, from: [21, 8], to: [25, 9]}
  - {kind: wall, from: [1, 7], to: [2, 8]}
  - {kind: wall, from: [4, 7], to: [10, 8]}
  - {kind: wall, from: [16, 2], to: [17, 4]}

  - {kind: torch, at: [4.5, 12.5]}
  - {kind: torch, at: [7, 7.5]}
  - {kind: torch, at: [12, 6.5]}
  - {kind: torch, at: [17.5, 8.5]}
  - {kind: torch, at: [22.5, 8.5]}
  - {kind: torch, at: [16.5, 12.5]}
  - {kind: torch, at: [21, 12.5]}
  - {kind: banner, at: [7, 12.5]}
  - {kind: banner, at: [23, 12.5]}
  - {kind: banner, at: [18.5, 12.5]}
