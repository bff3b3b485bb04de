/* A grid of any number of dimensions in which every line of nodes closes into a ring. */
#include "topologies/grid.h"

static int next_hop(const PsimLayout *layout, int at, int to)
{
    PsimGridLeg leg = psim_grid_next_leg(layout, at, to);
    return at + (psim_ring_step(leg.side, leg.here, leg.there) - leg.here) * leg.stride;
}

const PsimTopology psim_torus = {
    .name = "torus",
    .summary = "a mesh that wraps around; routes go the shorter way, upward on a tie",
    .sized_by = PSIM_SIZED_BY_SHAPE,
    .complete = psim_grid_complete,
    .next_hop = next_hop,
    .channel = psim_grid_channel,
    .channel_count = psim_grid_channel_count,
    .degree = psim_grid_degree,
    .neighbour = psim_grid_neighbour,
    .metrics = psim_grid_metrics,
    .embed = psim_grid_embed,
    .position = psim_position_in_grid,
    .wraps = true,
};
