/* What a C++ program expects to have to itself: statics, streams and exceptions. MPI starts in a
 * constructor and ends in a destructor. */
#include "show.h"

#include <complex>
#include <functional>
#include <iomanip>
#include <iostream>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <thread>
#include <vector>

static int sum_of(int value)
{
    int sum = 0;
    ::MPI_Allreduce(&value, &sum, 1, MPI_INT, MPI_SUM, WORLD);
    return sum;
}

static struct Session {
    Session()
    {
        MPI_Init(nullptr, nullptr);
        start();
        say(" %d", sum_of(rank));
        if (rank == 0)
            std::cout << "cout works before main\n";
        show("constructor");
    }
    ~Session()
    {
        show("destructors");
        MPI_Finalize();
        if (rank == 0)
            std::cout << "and after it" << std::endl;
    }
} session;

/* ---- Statics ---- */

struct Witness {
    explicit Witness(const char *name) : name(name + std::to_string(rank))
    {
    }
    ~Witness()
    {
        say(" %s", name.c_str());
    }
    std::string name;
};

static Witness global("global");
static thread_local Witness local("thread");

struct Counted {
    static int instances;
    inline static std::vector<int> seen;
};
int Counted::instances = 0;

template <class T> struct Registry {
    static T total;
};
template <class T> T Registry<T>::total = 0;

inline int &calls()
{
    static Witness witness("inline");
    static int count = 100 * rank;
    return count;
}

static void statics()
{
    for (int i = 0; i <= rank; i++) {
        Counted::instances++;
        Counted::seen.push_back(i);
        Registry<long>::total += 10;
        calls()++;
    }
    local.name += "!";
    MPI_Barrier(WORLD);
    say(" %d %zu %ld %d", Counted::instances, Counted::seen.size(), Registry<long>::total, calls());
    show("statics");
}

/* ---- Streams ---- */

static void streams()
{
    say(" %d", std::ios::sync_with_stdio(true));
    std::ostringstream captured;
    std::streambuf *usual = std::cout.rdbuf(captured.rdbuf());
    if (rank % 2 == 1)
        std::cout << std::hex << std::setfill('*') << std::fixed << std::boolalpha;
    std::cout << std::setprecision(rank + 1) << std::setw(4);
    std::cerr.precision(rank);
    MPI_Barrier(WORLD);
    std::cout << 255 << ',' << 3.14159 << ',' << true << ',' << std::cerr.precision();
    std::cout.rdbuf(usual);
    say(" %s", captured.str().c_str());
    show("formats");

    std::string word = "nothing";
    std::cin >> std::ws;
    say(" %d", std::cin.peek());
    std::cin >> word;
    MPI_Barrier(WORLD);
    say(" %s %d", word.c_str(), std::cin.good());
    show("input");
}

/* ---- Exceptions ---- */

struct MeetsWhileUnwinding {
    ~MeetsWhileUnwinding()
    {
        MPI_Barrier(WORLD);
        say(" %d", std::uncaught_exceptions());
    }
};

static void exceptions()
{
    try {
        try {
            MeetsWhileUnwinding guard;
            if (rank % 3 != 2)
                throw std::runtime_error("from" + std::to_string(rank));
        } catch (const std::exception &) {
            MPI_Barrier(WORLD);
            throw;
        }
        MPI_Barrier(WORLD);
        say(" %d", std::current_exception() != nullptr);
        MPI_Barrier(WORLD);
    } catch (const std::runtime_error &error) {
        MPI_Barrier(WORLD);
        say(" %s", error.what());
    }
    show("exceptions");
}

/* ---- The rest ---- */

static void library()
{
    std::complex<double> own(rank, 1), sum;
    std::function<decltype(MPI_Allreduce)> reduce = &MPI_Allreduce;
    reduce(&own, &sum, 1, MPI_CXX_DOUBLE_COMPLEX, MPI_SUM, WORLD);
    auto shared = std::make_shared<int>(0);
    std::thread([shared] { *shared = rank * rank; }).join();
    say(" %g+%gi %d", sum.real(), sum.imag(), *shared);
    show("library");
}

int main() /* NOLINT(bugprone-exception-escape) */
{
    statics();
    streams();
    exceptions();
    library();
}
