#include "study/trace/messages.h"

PsimMessages *psim_messages_new(int ranks)
{
    PsimMessages *messages = g_new(PsimMessages, 1);
    *messages = (PsimMessages){g_array_new(false, false, sizeof(PsimMessage)),
                               g_new0(PsimRankRounds, ranks)};
    return messages;
}

void psim_messages_free(PsimMessages *messages)
{
    g_array_unref(messages->list);
    g_free(messages->ranks);
    g_free(messages);
}

PsimMessage *psim_messages_find(const PsimMessages *messages, uint64_t id)
{
    return id - 1 < messages->list->len ? &g_array_index(messages->list, PsimMessage, id - 1)
                                        : NULL;
}

void psim_messages_send(PsimMessages *messages, int rank, int destination, uint64_t bytes)
{
    PsimMessage message = {rank, destination, bytes, .round = messages->ranks[rank].done,
                           .phase = ""};
    if (messages->list->len < PSIM_MESSAGES_KEPT)
        g_array_append_val(messages->list, message);
}

void psim_messages_receive(PsimMessages *messages, int rank)
{
    messages->ranks[rank].ready = messages->ranks[rank].done;
}

void psim_messages_transfer(PsimMessages *messages, const PsimStep *step, const char *phase)
{
    PsimMessage *message = psim_messages_find(messages, step->message);
    message->end = step->end;
    if (message->has_started)
        return;
    PsimRankRounds *sender = &messages->ranks[message->source];
    PsimRankRounds *receiver = &messages->ranks[message->destination];
    int sender_is_free = MAX(message->round, sender->sent);
    int receiver_is_free = MAX(step->is_one_sided ? 0 : receiver->ready, receiver->received);
    message->round = sender->sent = receiver->received = 1 + MAX(sender_is_free, receiver_is_free);
    sender->done = MAX(sender->done, message->round);
    message->has_started = true;
    message->start = step->start;
    message->phase = phase;
}

void psim_messages_deliver(PsimMessages *messages, uint64_t id, PsimTime now)
{
    PsimMessage *message = psim_messages_find(messages, id);
    if (!message)
        return;
    PsimRankRounds *receiver = &messages->ranks[message->destination];
    receiver->done = MAX(receiver->done, message->round);
    if (!message->has_started) /* one to oneself has no transfer, and no round of its own */
        message->start = message->end = now;
}
