voxel: 0.05
otherwise: vinyl
rows:
  - {color: "#f07020", substance: plastic}
