world: town
entities: 300
tick-rate: 10
radius: 250
seed: 3
options:
  FrameBytes: 64KiB
  CloseStalledAfter: 5s
  Workers: 1
