/* Machines and jobs for tests that call the library. */
#ifndef PSIM_TESTS_SUPPORT_JOBS_H
#define PSIM_TESTS_SUPPORT_JOBS_H

#include "algorithms/algorithm.h"
#include "tests/support/support.h"

/* The lesson's network: α = 20 µs and β = 100 ps a byte, with free computing. */
enum { LESSON_ALPHA = 20000000, LESSON_BETA = 100 };

/* False if the topology cannot have so many nodes. */
bool try_lesson_machine(const char *topology, int nodes, PsimMachine *machine);
PsimMachine lesson_machine(const char *topology, int nodes);

/* Three switches in a row, with the nodes dealt to them and a few joined directly. NULL from 100
 * nodes on. */
const PsimGraph *sample_graph(int nodes);

/* Moves the job's ranks onto a fat tree whose nodes have sockets, cards, gaps and overheads. */
void make_cluster(PsimJob *job, int ranks_per_node, PsimMapping map_by);

/* With the command line's defaults, but 1,000 keys. */
PsimJob lesson_job(const char *algorithm, const char *topology, int nodes);

/* Fails the test on an error, a wrong result, or real data left unverified. The outcome needs no
 * clearing. */
PsimOutcome run_job(const PsimJob *job);

/* Names a job in a failure's message. */
const char *job_text(const PsimJob *job);

#endif
