/* One-sided communication. The times are worked out from docs/model.md. */
#include "tests/support/mpi_programs.h"

START_TEST(output_is_that_of_a_real_library)
{
    assert_output_is_expected("windows");
    output_of(
        "psimrun -np 6 --topology fat-tree --node-ranks 4 --compute none ./windows | diff - got");
    assert_contains(output_of("psim check --schedules 10 --vary nodes=1,5 windows.c"),
                    "verdicts     2 pass\n");
}
END_TEST

/* α is 20 µs, and the 1,000 bytes of an access take 0.1 µs. */
static const struct {
    const char *settings, *scene, *output;
} scenes[] = {
    {"-np 2", "put", "0 20.1000\n"},
    {"-np 2", "get", "0 40.1000\n"},
    {"-np 2", "fetch", "0 40.2000\n"},
    {"-np 1", "fetch", "0 0.0000\n"},
    {"-np 2", "lock", "0 80.1000\n"},
    {"-np 3", "queue", "0 80.1000\n1 140.2000\n"},
    {"-np 2", "groups", "0 40.1000\n1 60.1000\n"},
    {"-np 8", "ring", "0 140.1000\n1 140.1000\n"},
    /* The target is 3 hops away. */
    {"-np 4 --topology mesh --shape 4", "put", "0 60.3000\n"},
    {"-np 4 --topology mesh --shape 4", "local", "0 20.1000\n"},
    {"-np 4 --topology mesh --shape 4", "get", "0 120.3000\n"},
    /* Nobody pays the overhead of a receive. */
    {"-np 2 --overhead 1us", "put", "0 19.1000\n"},
    {"-np 2 --overhead 1us", "get", "0 38.1000\n"},
};

START_TEST(times_follow_the_model)
{
    build_mpi_program("window_scenes");
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++)
        ck_assert_str_eq(
            output_of("psimrun --summary none --compute none %s ./window_scenes %s time",
                      scenes[i].settings, scenes[i].scene),
            scenes[i].output);
}
END_TEST

static const Mistake mistakes[] = {
    {"outside", "", 1,
     "<put>: rank 1*bytes 9996 to 10003 of rank 2's window, which has 10000 (<create>)"},
    {"far outside", "", 1, "far outside the window (<create>)"},
    {"unattached", "", 1, "has not attached to its window (<dynamic>)"},
    {"counts", "", 1, "the target's data comes to 8 B, but the origin's buffer holds only 4 B"},
    {"types", "", 1, "the origin's data is MPI_FLOAT, but the target is MPI_INT"},
    {"mixed", "", 1, "the target's datatype mixes predefined types"},
    {"operator", "", 1, "the operator must be a predefined one"},
    {"derived", "", 1, "MPI_Fetch_and_op: the datatype must be a predefined one"},
    {"swap", "", 1, "MPI_FLOAT cannot be compared here"},
    {"request", "", 1, "MPI_Rput: it gives a request only under a lock"},
    {"unit", "", 1, "the unit of displacement is 0"},
    {"null", "", 1, "MPI_Win_create: the memory is null"},
    {"flavor", "", 1, "the window (<create>) is of another kind: make it with MPI_Win_create_dyn"},
    {"attached", "", 1, "some of this memory is attached already"},
    {"detach", "", 1, "the address is inside attached memory"},
    {"stranger", "", 1, "the group holds rank 3 of MPI_COMM_WORLD, which is not in the window"},
    {"assertion", "", 1, "is no assertion"},
    {"kind", "", 1, "the kind of lock must be MPI_LOCK_SHARED or MPI_LOCK_EXCLUSIVE"},

    {"no epoch", "", 1, "<put>: rank 1*no epoch has been open since MPI_Win_create (<create>)"},
    {"closed", "", 1, "<get>: rank 0*no epoch has been open since MPI_Win_fence (<fence>)"},
    {"unlocked", "", 1, "<put>: rank 1*since MPI_Win_unlock (<unlock>)"},
    {"after lock", "", 1, "<put>: rank 1*no epoch has been open since MPI_Win_unlock"},
    {"other target", "", 1, "<put>: *rank 2 is not the one that MPI_Win_lock (<lock>) locked"},
    {"not started", "", 1, "<put>: *rank 2 is not in the group of MPI_Win_start (<start>)"},
    {"precede", "", 1, "<fence>: rank 1*MPI_Put (<put>) precedes this fence"},
    {"lock in fence", "", 1, "<lock>: *the epoch of MPI_Put (<put>) is still open: call MPI_Win_f"},
    {"unfenced", "", 1, "MPI_Win_free: the epoch of MPI_Put (<put>) is still open"},
    {"locked", "", 1, "MPI_Win_free: the epoch of MPI_Win_lock (<lock>) is still open"},
    {"twice", "", 1, "holds a lock there already, from MPI_Win_lock (<lock>)"},
    {"no flush", "", 1, "MPI_Win_flush: the target is not locked after MPI_Win_create (<create>)"},
    {"no post", "", 1, "MPI_Win_wait: MPI_Win_post has not been called"},

    {"two puts", "", 0,
     "<put>: rank 3's MPI_Put and rank 1's MPI_Put (<put>) reach byte 12 of rank 0's"},
    {"put and get", "", 0, "<put>: rank 3's MPI_Put and rank 0's MPI_Get (<get>) reach byte 28 of"},
    {"unflushed", "", 0, "<get>: rank 1's MPI_Get and rank 1's MPI_Put (<put>) reach byte 0 of"},
    {"many", "", 0, "rank 0's MPI_Put (<put>) reach byte 0 of*or accumulate\n"},
    {"left open", "", 0, "<put>: rank 1 never completed this MPI_Put"},
    {"across nodes", "", 0, "this shared window spans several nodes"},
    {"held send", "", 0, "relied on it: had rank 0's send at <send>"},

    {"two locks", "", 3, "0 → 1 → 0\n  rank 0 waits to lock a window held by rank 1 (<lock>)"},
    {"lock of all", "", 3, "rank 2 waits to lock a window held by rank 1 (<lock>)*rank 1 finished"},
    {"never posted", "", 3, "rank 1 waits to hear of an MPI_Win_post from rank 2 (<start>)"},
    {"never completed", "", 3, "rank 1 waits to hear of an MPI_Win_complete from rank 1 (<wait>)"},
    {"missing fence", "", 3, "rank 0 has not called MPI_Win_fence"},
    {"spin", "", 3, "rank 1 waits to see a change in a window (<sync>) in MPI_Win_sync"},
};

START_TEST(mistakes_are_explained)
{
    assert_mistakes("window_scenes", mistakes, G_N_ELEMENTS(mistakes));
    assert_lacks(shell("psimrun -np 4 ./window_scenes none").err, "warning");
    ck_assert_str_eq(output_of("psimrun -np 4 ./window_scenes facts"), "4, 0 then 7, 1\n");
}
END_TEST

static const char *verdict_on(const char *scene)
{
    return json_field(shell("psim check --format json -p 4 window_scenes -- %s", scene).out,
                      "verdict");
}

START_TEST(a_check_varies_the_order_of_locks_and_watches_buffers)
{
    build_mpi_program("window_scenes");
    ck_assert_str_eq(verdict_on("counter"), "\"pass\"");
    ck_assert_str_eq(verdict_on("race"), "\"race\"");
    assert_contains(shell("psim check -p 4 window_scenes -- changed").out,
                    "changed the buffer of this MPI_Put");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, output_is_that_of_a_real_library);
    tcase_add_test(tests, times_follow_the_model);
    tcase_add_test(tests, mistakes_are_explained);
    tcase_add_test(tests, a_check_varies_the_order_of_locks_and_watches_buffers);
}
