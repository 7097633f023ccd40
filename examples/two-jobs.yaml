# ibtwin simulate examples/two-jobs.yaml
version: 1
title: A checkpoint slows an AllReduce on other hosts

fabric: two-level.txt

workloads:
  - name: gradients
    workload: allreduce
    size: 16MiB
    hosts: 16
    # Any hosts, in any order. Try packed, or fragmented.
    placement: random

  # The other hosts write to two of their own. What those cannot take backs up into the spines.
  - name: checkpoint
    workload: storage
    hosts: 16
    servers: 2
    reads: 0
    size: 1MiB
    requests: 12
    # Try a lane of its own:
    # service-level: 1

expect:
  - slowdown of gradients > 1.5
