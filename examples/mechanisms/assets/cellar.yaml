briefing:
  title: THE CELLAR
  hint: These guards are slow. Let them out, lead them back, and mind where you stand.
board:
  rows: |
    ##########################
    #.........####...........#
    #.........####...........#
    #.........####...........#
    #.........#########..#####
    ##..##########...........#
    #.........####...........#
    #.........xxxx...........#
    #.........xxxx...........#
    #.........xxxx..#........#
    #.........####..#........#
    #.........####...........#
    ##########################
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
