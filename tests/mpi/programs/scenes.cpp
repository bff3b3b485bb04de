/* What C++ does under psim alone. The argument names a scene; comments mark lines for messages. */
#include <chrono>
#include <cstdio>
#include <iomanip>
#include <iostream>
#include <mpi.h>
#include <random>
#include <thread>
#include <vector>

using namespace std::chrono;

static int rank;

static void clocks()
{
    auto start = steady_clock::now();
    std::this_thread::sleep_for(milliseconds(1500) * (rank + 1));
    std::this_thread::sleep_until(steady_clock::now() + hours(1));
    std::cout << duration_cast<microseconds>(steady_clock::now() - start).count() << ' '
              << system_clock::to_time_t(system_clock::now()) << ' ' << std::fixed << MPI_Wtime()
              << '\n';
}

static void print()
{
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    if (rank == 1)
        std::cout << std::hex << std::showbase;
    std::cout << "rank " << std::flush;
    std::printf("%d ", rank);
    MPI_Barrier(MPI_COMM_WORLD);
    std::cout << 255;
    std::wcout << L" wide\n";
    std::clog << "log " << rank << '\n';
}

static void reopen()
{
    std::string name = std::to_string(rank), word;
    if (!std::freopen("input", "r", stdin) || !std::freopen(name.c_str(), "w", stdout))
        return;
    std::cin.seekg(rank);
    MPI_Barrier(MPI_COMM_WORLD);
    std::cin >> word;
    std::cout << word;
}

struct Unnamed {
};

template <class T> static void receive(std::vector<T> &values)
{
    MPI_Recv(values.data(), 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); /* receive */
}

int main(int argc, char **argv) /* NOLINT(bugprone-exception-escape) */
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    std::string scene = argv[1];
    std::vector<int> values(2);
    if (scene == "clocks")
        clocks();
    if (scene == "print")
        print();
    if (scene == "reopen")
        reopen();
    if (scene == "random")
        std::cout << std::random_device()() << ' ' << std::random_device()() << '\n';
    if (scene == "at")
        values.at(rank) = 1; /* at */
    if (scene == "throw" && rank == 1)
        throw Unnamed(); /* throw */
    if (scene == "thread" && rank == 1)
        std::thread([] {
            throw std::runtime_error("far away"); /* far */
        }).join();
    if (scene == "wait" && rank == 1)
        receive(values);
    try {
        if (scene == "exit" && rank == 0)
            throw 1;
        MPI_Finalize();
    } catch (int) {
        MPI_Finalize();
        std::exit(0);
    }
    return std::current_exception() != nullptr;
}
