# The network's figures are from osu_latency on the ALaSKA cluster's 100 Gbit/s InfiniBand, in
# github.com/stackhpc/hpc-tests. Nothing was measured within a node there, so those are estimates.
description: 32 cores a node, with one card each on an InfiniBand fat tree
topology: fat-tree
nodes: 16
arity: 8
alpha: 1us
bandwidth: 12.1GB/s
node:
  ranks: 32
  rate: 1Gop/s
  memory_bandwidth: 120GB/s
  alpha: 0.4us
  bandwidth: 10GB/s
