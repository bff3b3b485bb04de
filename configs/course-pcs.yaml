# The cluster on which a course on parallel sorting timed hypercube quicksort of 40 million keys.
# The rate follows from its time on one core, and the network's bandwidth from that on eight. The
# other figures are estimates; docs/accuracy.md compares the times.
description: eight PCs of four cores, with one slow card each
topology: full
nodes: 8
alpha: 25us
bandwidth: 33MB/s
node:
  ranks: 4              # each has one core; `cores: 4` would give a lone rank all four
  rate: 167.6Mop/s
  bandwidth: 1GB/s
