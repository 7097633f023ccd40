# ibtwin sweep examples/study.yaml
version: 1
title: What adaptive routing is worth, with and without a slow cable

scenario:
  fabric: two-level.txt
  workloads:
    - workload: permutation

vary:
  workloads.size: [64KiB, 256KiB, 1MiB]
  settings.adaptive: [off, on]

# Each seed draws another permutation.
seeds: 1..5

failures:
  - none
  - rate leaf1:9 1xHDR

metrics: [completion-time, host-bandwidth]
