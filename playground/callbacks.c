/* These functions of GLib call their callback with one argument too many, which is harmless on a
 * processor but traps in WebAssembly. The linker's --wrap sends all calls of them here. */
#include <glib.h>

#define WRAPPER(type, name, parameters)                                                            \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters

static int compare_by(const void *a, const void *b, void *compare)
{
    return ((GCompareFunc)compare)(a, b);
}

static void destroy_by(void *item, void *destroy)
{
    ((GDestroyNotify)destroy)(item);
}

WRAPPER(void, g_array_sort, (GArray * array, GCompareFunc compare))
{
    g_array_sort_with_data(array, compare_by, (void *)compare);
}

WRAPPER(void, g_ptr_array_sort, (GPtrArray * array, GCompareFunc compare))
{
    g_ptr_array_sort_with_data(array, compare_by, (void *)compare);
}

WRAPPER(GList *, g_list_sort, (GList * list, GCompareFunc compare))
{
    return g_list_sort_with_data(list, compare_by, (void *)compare);
}

WRAPPER(GSList *, g_slist_sort, (GSList * list, GCompareFunc compare))
{
    return g_slist_sort_with_data(list, compare_by, (void *)compare);
}

WRAPPER(GTree *, g_tree_new, (GCompareFunc compare))
{
    return g_tree_new_with_data(compare_by, (void *)compare);
}

WRAPPER(void, g_list_free_full, (GList * list, GDestroyNotify destroy))
{
    g_list_foreach(list, destroy_by, (void *)destroy);
    g_list_free(list);
}

WRAPPER(void, g_slist_free_full, (GSList * list, GDestroyNotify destroy))
{
    g_slist_foreach(list, destroy_by, (void *)destroy);
    g_slist_free(list);
}

WRAPPER(void, g_queue_clear_full, (GQueue * queue, GDestroyNotify destroy))
{
    if (destroy)
        g_queue_foreach(queue, destroy_by, (void *)destroy);
    g_queue_clear(queue);
}

WRAPPER(void, g_queue_free_full, (GQueue * queue, GDestroyNotify destroy))
{
    g_queue_foreach(queue, destroy_by, (void *)destroy);
    g_queue_free(queue);
}
