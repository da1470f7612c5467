#include "play/journal.h"

#include <stdlib.h>

void wu_journal_input(wu_journal *journal, const wu_input *input) {
    int count = journal->changes.count;
    if (!count || memcmp(&journal->changes.items[count - 1].input, input, sizeof *input) != 0)
        *WU_PUSH(&journal->changes) = (wu_input_change){journal->length, *input};
    journal->length++;
}

bool wu_journal_has_hash(const wu_journal *journal, int64_t tick, int asides) {
    while (asides-- && journal->asides.items[asides].tick == tick)
        if (!journal->asides.items[asides].line) return true;
    return false;
}

void wu_journal_hash(wu_journal *journal, uint64_t hash) {
    if (!wu_journal_has_hash(journal, journal->length, journal->asides.count))
        *WU_PUSH(&journal->asides) = (wu_aside){journal->length, hash};
}

void wu_journal_line(wu_journal *journal, const char *prefix, const char *text) {
    wu_buffer line = {0};
    wu_buffer_format(&line, "%s%.*s", prefix, (int)strcspn(text, "\n"), text);
    *WU_PUSH(&journal->asides) = (wu_aside){journal->length, .line = line.bytes};
}

const wu_input *wu_journal_at(const wu_journal *journal, int64_t tick) {
    int low = 0, high = journal->changes.count;
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        if (journal->changes.items[middle].tick <= tick) low = middle;
        else high = middle;
    }
    return &journal->changes.items[low].input;
}

void wu_journal_cut(wu_journal *journal, int64_t length, int asides) {
    while (journal->changes.count &&
           journal->changes.items[journal->changes.count - 1].tick >= length)
        journal->changes.count--;
    while (journal->asides.count > asides)
        free(journal->asides.items[--journal->asides.count].line);
    journal->length = length;
}

void wu_journal_free(wu_journal *journal) {
    wu_journal_cut(journal, 0, 0);
    free(journal->changes.items);
    free(journal->asides.items);
    *journal = (wu_journal){0};
}

wu_input wu_translate_input(const wu_input *input, const wu_registry *from, const wu_registry *to) {
    wu_input translated = *input;
    memset(translated.amounts, 0, sizeof translated.amounts);
    for (int player = 0; player < WU_PLAYERS; player++)
        for (int action = 0; action < WU_MOST_ACTIONS; action++) {
            uint8_t amount = input->amounts[player][action];
            wu_name name = amount ? wu_word_at(from, "input action", action) : NULL;
            int index = name ? wu_word_index(to, "input action", name) : -1;
            if (index >= 0) translated.amounts[player][index] = amount;
        }
    return translated;
}

void wu_record_journal(wu_recorder *recorder, const wu_journal *journal, int64_t length,
                       int asides) {
    int next = 0;
    for (int64_t tick = 0; tick <= length; tick++) {
        for (; next < asides && journal->asides.items[next].tick == tick; next++) {
            const wu_aside *aside = &journal->asides.items[next];
            if (aside->line) wu_record_line(recorder, aside->line);
            else wu_record_hash(recorder, tick, aside->hash);
        }
        if (tick < length) wu_record_input(recorder, wu_journal_at(journal, tick));
    }
    wu_recorder_finish(recorder);
}
