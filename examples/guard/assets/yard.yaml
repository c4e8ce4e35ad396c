# Sentries walk in straight lines, so nothing solid stands between their posts and the gate.
space: {origin: [0.6, 1.3], size: [25.4, 9.8], edges: stop}
entities:
  # Two share the long walk, and two go round the lawn in opposite senses.
  - {kind: sentry, name: east, at: [6, 6.3], posts: [[21, 6.3], [5, 6.3]], station: [20.2, 9]}
  - {kind: sentry, name: west, at: [19, 6.3], posts: [[5, 6.3], [21, 6.3]], station: [22.4, 9]}
  - kind: sentry
    name: sunwise
    at: [9, 7.6]
    posts: [[9, 9.3], [17, 9.3], [17, 3.3], [9, 3.3]]
    station: [21.3, 10.4]
  - kind: sentry
    name: widdershins
    at: [15, 3.3]
    posts: [[17, 3.3], [17, 9.3], [9, 9.3], [9, 3.3]]
    station: [23.6, 10.3]
  - {kind: sentry, name: keeper, at: [3, 9.7], posts: [[5.3, 9.7], [3, 9.7]], station: [19, 10.3]}

  - {kind: drain, name: drain, at: [2.2, 2.2]}
  - {kind: bell, name: bell, at: [23, 2.4]}
  - {kind: chest, name: chest, at: [4.1, 10.8]}
  - {kind: gate, name: gate, at: [21.3, 11]}
  - {kind: vault, at: [4.1, 11]}

  - {kind: paving, at: [13, 6.3], size: [18, 1.6]}
  - {kind: paving, at: [13, 9.3], size: [9.2, 1.2]}
  - {kind: paving, at: [13, 3.3], size: [9.2, 1.2]}
  - {kind: paving, at: [9, 6.3], size: [1.2, 6]}
  - {kind: paving, at: [17, 6.3], size: [1.2, 6]}
  - {kind: paving, at: [4.1, 10], size: [4.6, 3]}
  - {kind: paving, at: [4.6, 7.5], size: [1.4, 4]}
  - {kind: paving, at: [21.3, 9.8], size: [6, 3.4]}
  - {kind: paving, at: [21.3, 7], size: [2.6, 3]}
  - {kind: paving, at: [23, 2.6], size: [3, 1.6]}

  - {kind: torch, at: [2.2, 12.1]}
  - {kind: torch, at: [6, 12.1]}
  - {kind: torch, at: [13, 12.1]}
  - {kind: torch, at: [19.1, 12.1]}
  - {kind: torch, at: [23.5, 12.1]}
  - {kind: banner, at: [10.5, 11.5]}
  - {kind: banner, at: [15.5, 11.5]}
  - {kind: well, at: [24.4, 6.4]}
  - {kind: tree, at: [1.3, 5.6]}
  - {kind: bush, at: [25.5, 4.2]}
  - {kind: barrel, at: [1.1, 10.6]}
  - {kind: barrel, at: [1.2, 9.9]}
  - {kind: barrel, at: [8.3, 10.85]}
  - {kind: crate, at: [7.4, 10.85]}
  - {kind: crate, at: [25.4, 10.7]}
  - {kind: barrel, at: [25.5, 9.9]}
  - {kind: crate, at: [5.6, 3.8]}
  - {kind: barrel, at: [6.5, 3.9]}
  - {kind: bush, at: [11.2, 7.6]}
  - {kind: bush, at: [14.9, 7.7]}
  - {kind: bush, at: [11.6, 4.3]}
  - {kind: bush, at: [14.5, 4.4]}
  - {kind: bush, at: [19.6, 3.9]}
  - {kind: bush, at: [3.2, 4.2]}
  - {kind: bush, at: [11.9, 10.7]}
