/* The shim's part for C++, with libstdc++ or libc++: what the library keeps once for a process, and
 * each rank must have for itself. These definitions take the place of the library's, since they
 * are in the program. <iostream> is not included, as it gives the streams other types. */
#include "mpi/shim/link.h"

#include <chrono>
#include <climits>
#include <cstdio>
#include <cwchar>
#include <cxxabi.h>
#include <exception>
#include <istream>
#include <ostream>
#include <random>
#include <system_error>
#include <thread>
#include <typeinfo>

#define HIDDEN __attribute__((visibility("hidden")))

/* ---- The standard streams ---- */

namespace
{

int put(char character, FILE *file)
{
    return std::putc(character, file);
}

int put(wchar_t character, FILE *file)
{
    char bytes[MB_LEN_MAX];
    std::mbstate_t state{};
    size_t count = std::wcrtomb(bytes, character, &state);
    return count > sizeof bytes                          ? std::putc('?', file)
           : std::fwrite(bytes, 1, count, file) == count ? 0
                                                         : EOF;
}

bool get(char &character, FILE *file)
{
    int byte = std::getc(file);
    character = static_cast<char>(byte);
    return byte != EOF;
}

bool get(wchar_t &character, FILE *file)
{
    std::mbstate_t state{};
    for (char byte; get(byte, file);) {
        size_t used = std::mbrtowc(&character, &byte, 1, &state);
        if (used != static_cast<size_t>(-2))
            return used != static_cast<size_t>(-1);
    }
    return false;
}

/* It holds nothing back and looks up stdin, stdout or stderr each time, so C++ and C take turns on
 * a stream, and freopen moves both. */
template <class Char> class StandardBuffer : public std::basic_streambuf<Char>
{
    using Traits = std::char_traits<Char>;
    using Int = typename Traits::int_type;
    using Position = typename Traits::pos_type;

  public:
    explicit StandardBuffer(FILE *const &file) : file(file)
    {
    }

  protected:
    Int overflow(Int character) override
    {
        bool fails =
            character != Traits::eof() && put(Traits::to_char_type(character), file) == EOF;
        return fails ? Traits::eof() : Traits::not_eof(character);
    }

    std::streamsize xsputn(const Char *text, std::streamsize count) override
    {
        return sizeof(Char) == 1 ? static_cast<std::streamsize>(std::fwrite(text, 1, count, file))
                                 : std::basic_streambuf<Char>::xsputn(text, count);
    }

    int sync() override
    {
        return std::fflush(file);
    }

    Int uflow() override
    {
        if (holds_last)
            holds_last = false;
        else if (!get(last, file))
            return Traits::eof();
        return Traits::to_int_type(last);
    }

    Int underflow() override
    {
        Int next = uflow();
        return next == Traits::eof() ? next : pbackfail(next);
    }

    /* Only a narrow character can go back into the file. */
    Int pbackfail(Int character) override
    {
        if (character != Traits::eof())
            last = Traits::to_char_type(character);
        holds_last = sizeof(Char) > 1;
        bool fails = !holds_last && std::ungetc(static_cast<unsigned char>(last), file) == EOF;
        return fails ? Traits::eof() : Traits::to_int_type(last);
    }

    Position seekoff(std::streamoff offset, std::ios::seekdir from, std::ios::openmode) override
    {
        int whence = from == std::ios::beg ? SEEK_SET : from == std::ios::cur ? SEEK_CUR : SEEK_END;
        return fseeko(file, offset, whence) == 0 ? ftello(file) : -1;
    }

    Position seekpos(Position position, std::ios::openmode mode) override
    {
        return seekoff(position, std::ios::beg, mode);
    }

  private:
    FILE *const &file;
    Char last = 0;
    bool holds_last = false;
};

/* Room for an object that is made at a chosen time and never destroyed. */
template <class Object> struct Room {
    alignas(Object) char bytes[sizeof(Object)];
};

template <class Char>
void make_streams(void *in_room, void *out_room, void *error_room, void *log_room)
{
    using In = std::basic_istream<Char>;
    using Out = std::basic_ostream<Char>;
    static Room<StandardBuffer<Char>> rooms[3];
    auto *out = new (out_room) Out(new (&rooms[1]) StandardBuffer<Char>(stdout));
    auto *log = new (log_room) Out(new (&rooms[2]) StandardBuffer<Char>(stderr));
    (new (in_room) In(new (&rooms[0]) StandardBuffer<Char>(stdin)))->tie(out);
    auto *error = new (error_room) Out(log->rdbuf());
    error->tie(out);
    error->setf(std::ios::unitbuf);
}

} // namespace

/* A variable's symbol does not hold its type, so these are the program's std::cin and so on. */
#ifdef _LIBCPP_VERSION
_LIBCPP_BEGIN_NAMESPACE_STD
#else
namespace std
{
#endif
alignas(istream) HIDDEN char cin[sizeof(istream)], wcin[sizeof(wistream)];
alignas(ostream) HIDDEN char cout[sizeof(ostream)], cerr[sizeof(ostream)], clog[sizeof(ostream)];
alignas(wostream) HIDDEN char wcout[sizeof(wostream)], wcerr[sizeof(wostream)],
    wclog[sizeof(wostream)];
#ifdef _LIBCPP_VERSION
_LIBCPP_END_NAMESPACE_STD
#else
} // namespace std
#endif

/* The library's would give its own streams buffers, which a rank's have no use for. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
bool std::ios_base::sync_with_stdio(bool wanted)
{
    static bool is_in_step = true;
    bool was_in_step = is_in_step;
    is_in_step = is_in_step && wanted;
    return was_in_step;
}

/* ---- Time, threads and chance ---- */

template <class Clock> static typename Clock::time_point read_clock(clockid_t which)
{
    timespec now{};
    psim_shim.host->libc_clock_gettime(which, &now);
    auto since_start = std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
    return typename Clock::time_point(
        std::chrono::duration_cast<typename Clock::duration>(since_start));
}

std::chrono::steady_clock::time_point std::chrono::steady_clock::now() noexcept
{
    return read_clock<steady_clock>(CLOCK_MONOTONIC);
}

std::chrono::system_clock::time_point std::chrono::system_clock::now() noexcept
{
    return read_clock<system_clock>(CLOCK_REALTIME);
}

#ifdef _LIBCPP_VERSION

void std::this_thread::sleep_for(const chrono::nanoseconds &span)
{
    auto whole = chrono::duration_cast<chrono::seconds>(span);
    timespec parts{static_cast<time_t>(whole.count()), static_cast<long>((span - whole).count())};
    psim_shim.host->libc_nanosleep(&parts, nullptr);
}

std::random_device::random_device(const string &)
{
}

std::random_device::~random_device() = default;

unsigned std::random_device::operator()()
{
    return psim_shim.host->entropy();
}

double std::random_device::entropy() const noexcept
{
    return 0;
}

#else

void std::random_device::_M_init(const string &)
{
}

void std::random_device::_M_fini()
{
}

unsigned std::random_device::_M_getval()
{
    return psim_shim.host->entropy();
}

double std::random_device::_M_getentropy() const noexcept
{
    return 0;
}

/* psim must know of a rank's threads, and the library's call of pthread_create passes it by. */
void std::thread::_M_start_thread(_State_ptr state, void (*)())
{
    auto run = [](void *owned) -> void * {
        _State_ptr(static_cast<_State *>(owned))->_M_run();
        return nullptr;
    };
    int failure = psim_shim.host->libc_pthread_create(&_M_id._M_thread, nullptr, run, state.get());
    if (failure != 0)
        throw system_error(failure, generic_category());
    static_cast<void>(state.release());
}

#endif

/* ---- Endings ---- */

#ifdef __GLIBC__
extern "C" int __cxa_thread_atexit_impl(PsimDestructor *destroy, void *object, void *library);

extern "C" int __cxa_thread_atexit(PsimDestructor *destroy, void *object, void *library) noexcept
{
    return psim_shim.host->at_end_of_rank(destroy, object)
               ? 0
               : __cxa_thread_atexit_impl(destroy, object, library);
}
#endif

static void report_uncaught()
{
    const std::type_info *type = abi::__cxa_current_exception_type();
    if (!type)
        return psim_shim.host->uncaught(nullptr, nullptr);
    const char *name = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
    const char *what = nullptr;
    try {
        throw;
    } catch (const std::exception &exception) {
        what = exception.what();
    } catch (const std::string &text) {
        name = "std::string";
        what = text.c_str();
    } catch (const char *text) {
        what = text;
    } catch (...) {
    }
    psim_shim.host->uncaught(name ? name : type->name(), what);
}

void psim_start_cxx()
{
    make_streams<char>(std::cin, std::cout, std::cerr, std::clog);
    make_streams<wchar_t>(std::wcin, std::wcout, std::wcerr, std::wclog);
    std::set_terminate(report_uncaught);
}
