/* A grid of any number of dimensions, with edges. */
#include "topologies/grid.h"

static int next_hop(const PsimLayout *layout, int at, int to)
{
    PsimGridLeg leg = psim_grid_next_leg(layout, at, to);
    return leg.there > leg.here ? at + leg.stride : at - leg.stride;
}

const PsimTopology psim_mesh = {
    .name = "mesh",
    .summary = "a grid numbered row by row; routes take the last dimension first",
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
};
