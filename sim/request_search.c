/* Searching a queue of requests in logarithmic time.
 *
 * Most searches end within a few entries. One that does not builds a tree, sorted by the fields
 * that its pattern names and then by order of joining, which is kept until the queue is empty. */
#include "sim/request.h"

enum { LONGEST_PLAIN_SEARCH = 16 };

/* Which fields a tree is sorted by. */
enum { BY_CONTEXT = 1, BY_SOURCE = 2, BY_TAG = 4, BY_ALL = 7 };

typedef struct RequestIndex {
    GTree *trees[BY_ALL + 1];
    uint64_t last_order;
} RequestIndex;

/* Requests lead to the index, which keeps a queue as small as a pointer. */
typedef struct IndexEntry {
    RequestIndex *index;
    uint64_t order;
} IndexEntry;

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_envelopes(Envelope a, Envelope b, int fields)
{
    if ((fields & BY_SOURCE) && a.source != b.source)
        return COMPARE(a.source, b.source);
    if ((fields & BY_TAG) && a.tag != b.tag)
        return COMPARE(a.tag, b.tag);
    return (fields & BY_CONTEXT) ? COMPARE(a.context, b.context) : 0;
}

static int compare_requests(const void *first, const void *second, void *fields)
{
    const PsimRequest *a = first;
    const PsimRequest *b = second;
    int by_envelope = compare_envelopes(a->envelope, b->envelope, GPOINTER_TO_INT(fields));
    return by_envelope != 0 ? by_envelope : COMPARE(a->entry->order, b->entry->order);
}

static void add_entry(RequestIndex *index, PsimRequest *request)
{
    request->entry = g_new(IndexEntry, 1);
    *request->entry = (IndexEntry){index, ++index->last_order};
}

static GTree *tree_sorted_by(RequestQueue *queue, int fields)
{
    if (!queue->first->entry) {
        RequestIndex *index = g_new0(RequestIndex, 1);
        for (PsimRequest *each = queue->first; each; each = queue_after(queue, each))
            add_entry(index, each);
    }
    GTree **tree = &queue->first->entry->index->trees[fields];
    if (!*tree) {
        *tree = g_tree_new_with_data(compare_requests, GINT_TO_POINTER(fields));
        for (PsimRequest *each = queue->first; each; each = queue_after(queue, each))
            g_tree_insert(*tree, each, NULL);
    }
    return *tree;
}

/* The earliest request that has the same `fields` as the envelope. */
static PsimRequest *look_up(RequestQueue *queue, Envelope envelope, int fields)
{
    PsimRequest before_all = {.envelope = envelope, .entry = &(IndexEntry){.order = 0}};
    GTreeNode *node = g_tree_lower_bound(tree_sorted_by(queue, fields), &before_all);
    PsimRequest *found = node ? g_tree_node_key(node) : NULL;
    return found && compare_envelopes(found->envelope, envelope, fields) == 0 ? found : NULL;
}

PsimRequest *psim_search_messages(RequestQueue *messages, Envelope pattern)
{
    PsimRequest *message = messages->first;
    for (int tried = 0; tried < LONGEST_PLAIN_SEARCH; tried++) {
        if (!message || envelope_fits(&pattern, &message->envelope))
            return message;
        message = queue_after(messages, message);
    }
    int fields = (pattern.context != ANY_CONTEXT ? BY_CONTEXT : 0) |
                 (pattern.source != PSIM_ANY ? BY_SOURCE : 0) |
                 (pattern.tag != PSIM_ANY ? BY_TAG : 0);
    return look_up(messages, pattern, fields);
}

PsimRequest *psim_search_receives(RequestQueue *receives, Envelope envelope)
{
    PsimRequest *receive = receives->first;
    for (int tried = 0; tried < LONGEST_PLAIN_SEARCH; tried++) {
        if (!receive || envelope_fits(&receive->envelope, &envelope))
            return receive;
        receive = queue_after(receives, receive);
    }
    const Envelope patterns[] = {
        envelope,
        {envelope.context, PSIM_ANY, envelope.tag},
        {envelope.context, envelope.source, PSIM_ANY},
        {envelope.context, PSIM_ANY, PSIM_ANY},
    };
    PsimRequest *earliest = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        receive = look_up(receives, patterns[i], BY_ALL);
        if (receive && (!earliest || receive->entry->order < earliest->entry->order))
            earliest = receive;
    }
    return earliest;
}

void psim_request_index_add(const RequestQueue *queue, PsimRequest *request)
{
    RequestIndex *index = queue->first->entry->index;
    add_entry(index, request);
    for (int fields = 0; fields <= BY_ALL; fields++)
        if (index->trees[fields])
            g_tree_insert(index->trees[fields], request, NULL);
}

static void free_index(RequestIndex *index)
{
    for (int fields = 0; fields <= BY_ALL; fields++)
        g_clear_pointer(&index->trees[fields], g_tree_destroy);
    g_free(index);
}

void psim_request_index_remove(const RequestQueue *queue, PsimRequest *request)
{
    RequestIndex *index = request->entry->index;
    for (int fields = 0; fields <= BY_ALL; fields++)
        if (index->trees[fields])
            g_tree_remove(index->trees[fields], request);
    g_free(request->entry);
    if (!queue->first)
        free_index(index);
}

void psim_request_index_free(RequestQueue *queue)
{
    if (!queue->first || !queue->first->entry)
        return;
    free_index(queue->first->entry->index);
    for (PsimRequest *each = queue->first; each; each = queue_after(queue, each))
        g_free(each->entry);
}
