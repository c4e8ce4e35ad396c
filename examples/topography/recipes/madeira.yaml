# Madeira, from the public Terrain Tiles, which the first run downloads:
#   orrery map madeira.yaml -o /tmp/madeira.yaml
center: [32.75, -16.96]
cells: [192, 96]
cell_size: 333

ground:
  - {kind: sand, coast: yes, below: 40, flatter_than: 0.12}
  - {kind: rock, steeper_than: 0.6}
  - {kind: rock, above: 1620}
  - {kind: heath, above: 1250}
  - {kind: forest, above: 450}
  - {kind: grass}
rivers: {brook: 3, stream: 10, river: 28}

places:
  Funchal: [32.655, -16.91]
  Machico: [32.722, -16.772]
  Santana: [32.803, -16.883]
  São Vicente: [32.797, -17.043]
  Porto Moniz: [32.858, -17.175]
  Calheta: [32.728, -17.175]
  Ribeira Brava: [32.678, -17.06]
  Pico do Arieiro: [32.735, -16.929]
roads: {grade: 0.2}
routes:
  - [Funchal, Machico, Santana, São Vicente, Porto Moniz, Calheta, Ribeira Brava, Funchal]
  - [Ribeira Brava, São Vicente]
  - [Funchal, Pico do Arieiro]
