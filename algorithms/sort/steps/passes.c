/* The passes of each sequential sort, as the slides of a course draw them. */
#include "algorithms/sort/steps/passes.h"

#include "algorithms/sort/host/host.h"
#include "algorithms/sort/steps/work.h"

#include <glib.h>
#include <string.h>

/* A grid or a network is filled up with keys that are never shown. */
enum { CELLS = 2 * PSIM_FEW_KEYS };
#define PADDING INT64_MAX

typedef struct {
    const PsimGroup *group;
    const PsimSort *sort;
    PsimVector keys; /* what is shown */
    int n;
    int64_t key[CELLS];
} Board;

G_GNUC_PRINTF(2, 3) static void show(const Board *board, const char *format, ...)
{
    for (int i = 0, shown = 0, padding = CELLS - board->n; i < CELLS; i++) {
        /* From the back, so that a real key that equals the padding stays in front of it. */
        int64_t key = board->key[CELLS - 1 - i];
        if (key != PADDING || padding-- <= 0)
            psim_set_key(board->keys, (size_t)(board->n - ++shown), key);
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *label = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    psim_show_keys(board->group, board->keys, "%s", label);
}

#define SPELT(key) psim_spell_key(board->sort, key).text

static void swap(Board *board, int i, int j)
{
    int64_t key = board->key[i];
    board->key[i] = board->key[j];
    board->key[j] = key;
}

static void compare_exchange(Board *board, int low, int high)
{
    if (board->key[low] > board->key[high])
        swap(board, low, high);
}

/* ---- By comparing ---- */

static void bubble(Board *board)
{
    for (int pass = 1; pass < board->n; pass++) {
        for (int i = 0; i < board->n - pass; i++)
            compare_exchange(board, i, i + 1);
        show(board, "pass %d", pass);
    }
}

static void selection(Board *board)
{
    for (int first = 0; first < board->n - 1; first++) {
        int least = first;
        for (int i = first + 1; i < board->n; i++)
            least = board->key[i] < board->key[least] ? i : least;
        swap(board, first, least);
        show(board, "pass %d: select %s", first + 1, SPELT(board->key[first]));
    }
}

static void insertion(Board *board)
{
    for (int next = 1; next < board->n; next++) {
        int64_t key = board->key[next];
        for (int i = next; i > 0 && board->key[i - 1] > key; i--)
            swap(board, i - 1, i);
        show(board, "pass %d: insert %s", next, SPELT(key));
    }
}

/* The keys that go before key i: the smaller ones, and the equal ones to its left. */
static int rank_among(const int64_t *values, int count, int i)
{
    int before = 0;
    for (int j = 0; j < count; j++)
        before += values[j] < values[i] || (values[j] == values[i] && j < i);
    return before;
}

/* A stable sort of the keys from `first` on, by a value for each. */
static void place_by(Board *board, int first, int count, const int64_t *values)
{
    int64_t placed[PSIM_FEW_KEYS];
    for (int i = 0; i < count; i++)
        placed[rank_among(values, count, i)] = board->key[first + i];
    memcpy(board->key + first, placed, (size_t)count * sizeof *placed);
}

static void rank(Board *board)
{
    g_autoptr(GString) ranks = g_string_new(NULL);
    for (int i = 0; i < board->n; i++)
        g_string_append_printf(ranks, " %s→%d", SPELT(board->key[i]),
                               rank_among(board->key, board->n, i));
    show(board, "rank (%s)", ranks->str + 1);
    place_by(board, 0, board->n, board->key);
    show(board, "place");
}

static void merge(Board *board)
{
    for (int run = 2; run / 2 < board->n; run *= 2) {
        for (int first = 0; first < board->n; first += run)
            place_by(board, first, MIN(run, board->n - first), board->key + first);
        show(board, "runs of %d", MIN(run, board->n));
    }
}

static void quick(Board *board)
{
    psim_take_quicksort(board->group, board->sort, board->keys, true);
}

static void bitonic(Board *board)
{
    int size = 1 << psim_ceil_log2((uint64_t)board->n);
    for (int run = 2; run <= size; run *= 2) {
        for (int distance = run / 2; distance > 0; distance /= 2) {
            for (int i = 0; i < size; i++)
                if (i & distance)
                    compare_exchange(board, i & run ? i : i - distance, i & run ? i - distance : i);
            show(board, "runs of %d: distance %d", run, distance);
        }
    }
}

/* ---- Shearsort. The keys lie along the snake, so every row is a stretch of them ---- */

static int on_snake(int row, int column, int columns)
{
    return row * columns + (row % 2 == 0 ? column : columns - 1 - column);
}

static void sort_column(Board *board, int column, int rows, int columns)
{
    for (int step = 0; step < rows; step++)
        for (int row = step % 2; row + 1 < rows; row += 2)
            compare_exchange(board, on_snake(row, column, columns),
                             on_snake(row + 1, column, columns));
}

static void show_grid(const Board *board, int phase, int rows, int columns)
{
    g_autoptr(GString) grid = g_string_new(NULL);
    for (int row = 0; row < rows; row++) {
        g_string_append(grid, row > 0 ? " /" : "");
        for (int column = 0; column < columns; column++) {
            int at = on_snake(row, column, columns);
            g_string_append_printf(grid, " %s", at < board->n ? SPELT(board->key[at]) : "·");
        }
    }
    show(board, "phase %d: %s (the grid:%s)", phase, phase % 2 == 1 ? "rows" : "columns",
         grid->str);
}

static void shear(Board *board)
{
    PsimKeyGrid grid = psim_key_grid((uint64_t)board->n);
    int rows = (int)grid.rows, columns = (int)grid.columns;
    for (int phase = 1; phase <= 2 * psim_ceil_log2(grid.rows) + 1; phase++) {
        for (int first = 0; phase % 2 == 1 && first < rows * columns; first += columns)
            place_by(board, first, columns, board->key + first);
        for (int column = 0; phase % 2 == 0 && column < columns; column++)
            sort_column(board, column, rows, columns);
        show_grid(board, phase, rows, columns);
    }
}

/* ---- By counting ---- */

/* Only the values that occur are listed. */
static void show_counters(const Board *board, const int64_t *sorted)
{
    g_autoptr(GString) counts = g_string_new("value×count");
    g_autoptr(GString) sums = g_string_new("value:keys up to it");
    for (int first = 0, end = 1; first < board->n; first = end++) {
        while (end < board->n && sorted[end] == sorted[first])
            end++;
        g_string_append_printf(counts, " %s×%d", SPELT(sorted[first]), end - first);
        g_string_append_printf(sums, " %s:%d", SPELT(sorted[first]), end);
    }
    show(board, "count (%s)", counts->str);
    show(board, "prefix sums (%s)", sums->str);
}

static void counting(Board *board)
{
    Board output = *board;
    place_by(&output, 0, board->n, board->key);
    show_counters(board, output.key);

    bool is_filled[PSIM_FEW_KEYS] = {false};
    for (int i = board->n - 1; i >= 0; i--) {
        int place = rank_among(board->key, board->n, i);
        is_filled[place] = true;
        g_autoptr(GString) filled = g_string_new(NULL);
        for (int at = 0; at < board->n; at++)
            g_string_append_printf(filled, " %s", is_filled[at] ? SPELT(output.key[at]) : "·");
        show(board, "key %d (%s goes to place %d:%s)", i + 1, SPELT(board->key[i]), place + 1,
             filled->str);
    }
    show(&output, "output");
}

static void radix(Board *board)
{
    const PsimSort *sort = board->sort;
    uint64_t base = sort->options->radix_base, place = 1;
    for (int pass = 1; pass <= psim_radix_passes(sort); pass++, place *= base) {
        int64_t digits[PSIM_FEW_KEYS] = {0};
        for (int i = 0; i < board->n; i++)
            digits[i] =
                (int64_t)(psim_key_distance(psim_radix_origin(sort), board->key[i]) / place % base);
        place_by(board, 0, board->n, digits);
        show(board, "digit %d", pass);
    }
}

void psim_show_passes(const PsimGroup *group, const PsimSort *sort, PsimVector keys)
{
    static void (*const methods[PSIM_LOCAL_SORT_COUNT])(Board * board) = {
        [PSIM_LOCAL_QUICK] = quick,         [PSIM_LOCAL_MERGE] = merge,
        [PSIM_LOCAL_BUBBLE] = bubble,       [PSIM_LOCAL_SELECTION] = selection,
        [PSIM_LOCAL_INSERTION] = insertion, [PSIM_LOCAL_RANK] = rank,
        [PSIM_LOCAL_COUNTING] = counting,   [PSIM_LOCAL_RADIX] = radix,
        [PSIM_LOCAL_BITONIC] = bitonic,     [PSIM_LOCAL_SHEAR] = shear,
    };
    Board board = {group, sort, keys, (int)keys.count, {0}};
    for (int i = 0; i < CELLS; i++)
        board.key[i] = i < board.n ? psim_key(keys, (size_t)i) : PADDING;
    methods[sort->options->local_sort](&board);
}
