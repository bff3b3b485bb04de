#include "sim/intern.h"

const void *psim_intern(GArray *array)
{
    static GMutex lock;
    static GHashTable *copies;
    if (array->len == 0)
        return NULL;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!copies)
        copies = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    g_autoptr(GBytes) bytes =
        g_bytes_new(array->data, (gsize)array->len * g_array_get_element_size(array));
    if (!g_hash_table_contains(copies, bytes))
        g_hash_table_add(copies, g_bytes_ref(bytes));
    return g_bytes_get_data(g_hash_table_lookup(copies, bytes), NULL);
}
