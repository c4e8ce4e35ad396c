briefing:
  title: THE VAULT
  hint: The guards are quicker than you. Something heavy must stand on the plate in your place.
  next: cellar.yaml
board:
  rows: |
    ##########################
    #......#..........#......#
    #......#..........#......#
    #......#..........#......#
    #......####....####......#
    #......####xxxx####......#
    ###..######xxxx######..###
    #........................#
    #........................#
    #...#...#................#
    #...#...#................#
    #........................#
    ##########################
entities:
  - {kind: hero, name: hero, at: [13, 3]}
  - {kind: lever, name: lever, at: [4, 10.5]}
  - {kind: gate, name: gate, at: [13, 8.5], width: 4}
  - {kind: plate, name: plate, at: [18.5, 3]}
  - {kind: crate, at: [22, 8.5]}
  - {kind: chest, at: [13, 11.25]}
  - {kind: guard, at: [10.5, 10.5], speed: 5.5}
  - {kind: guard, at: [14.5, 9.75], speed: 5.5}
  - {kind: guard, at: [16.5, 10.75], speed: 5.5}

  - {kind: torch, at: [2.5, 12.5]}
  - {kind: torch, at: [5.5, 12.5]}
  - {kind: torch, at: [10.5, 12.5]}
  - {kind: torch, at: [15.5, 12.5]}
  - {kind: torch, at: [22, 12.5]}
  - {kind: torch, at: [2, 6.5]}
  - {kind: torch, at: [9.5, 6.5]}
  - {kind: torch, at: [16.5, 6.5]}
  - {kind: torch, at: [24, 6.5]}
  - {kind: banner, at: [12, 12.5]}
  - {kind: banner, at: [14, 12.5]}
  - {kind: banner, at: [7, 6.5]}
  - {kind: banner, at: [19, 6.5]}
