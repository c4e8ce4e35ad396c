# The example's level. In this folder:
#   ./jacksboro.py
#   orrery map cumberland.yaml -o ../assets/cumberland.yaml --no-preview
center: [36.572, -84.182]
cells: [192, 160]
cell_size: 90
exaggeration: 1.5
heights: jacksboro.tif
credit: >-
  Heights: U.S. Geological Survey, 3 arc-second data of the Cumberland Mountains in Tennessee, from
  Matplotlib's sample data. Places, roads and bridges are invented.

places:
  Gap Town: {cell: [62, 113]}
  Valley Farm: {cell: [122, 138]}
  Lakeside: {cell: [131, 68]}
  South Mill: {cell: [104, 30]}
  River Bend: {cell: [88, 89]}
  High Lookout: {cell: [42, 48]}
routes:
  - [Gap Town, Valley Farm, Lakeside, South Mill, River Bend, Gap Town]
  - {through: [River Bend, High Lookout], grade: 0.18}
