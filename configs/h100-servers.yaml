# The bandwidths are those of nccl-tests' sendrecv, within a server and between two, in the logs of
# github.com/xxrjun/nccl-tests-cluster. A card for each GPU is inferred from them, and both α are
# estimates.
description: servers of eight H100 GPUs, with a network card for each GPU
topology: full
nodes: 10
alpha: 5us
bandwidth: 43.8GB/s
node:
  ranks: 8
  cards: 8
  alpha: 3us
  bandwidth: 367GB/s
