#include "tools/workspace/spans.h"

#include "base/hash.h"

#include <stdlib.h>

static int past_spaces(const char *text, int at) {
    return at + (int)strspn(text + at, " \t\r\n");
}

static int past_string(const char *text, int at) {
    for (at++; text[at] != '"'; at++) at += text[at] == '\\';
    return at + 1;
}

// Returns the offset past the value. Jansson has checked the text, and keeps the order of keys.
static int walk(wu_spans *spans, wu_span span) {
    const char *text = spans->text;
    int index = spans->spans.count, at = span.start;
    span.first = spans->members.count;
    span.count = (int)(json_object_size(span.json) + json_array_size(span.json));
    json_incref(span.json);
    *WU_PUSH(&spans->spans) = span;
    WU_RESERVE(&spans->members, span.first + span.count);
    spans->members.count += span.count;
    void *iterator = json_object_iter(span.json);
    for (int i = 0; i < span.count; i++, iterator = json_object_iter_next(span.json, iterator)) {
        wu_span member = {json_array_get(span.json, i), .parent = index, .number = i};
        member.begin = member.start = past_spaces(text, at + 1);
        if (iterator) {
            const char *key = json_object_iter_key(iterator);
            member.json = json_object_iter_value(iterator);
            member.key = wu_arena_text(&spans->keys, key, strlen(key));
            member.start =
                past_spaces(text, past_spaces(text, past_string(text, member.begin)) + 1);
        }
        spans->members.items[span.first + i] = spans->spans.count;
        at = past_spaces(text, walk(spans, member));
    }
    if (span.count) at++;
    else if (text[at] == '[' || text[at] == '{') at = past_spaces(text, at + 1) + 1;
    else if (text[at] == '"') at = past_string(text, at);
    else at += (int)strcspn(text + at, ",]} \t\r\n");
    return spans->spans.items[index].end = at;
}

static int *slot_for(const wu_spans *spans, const json_t *json) {
    for (uint64_t hash = wu_hash_mix(0, (uintptr_t)json);; hash++) {
        int *slot = &spans->slots[hash & (spans->slot_count - 1)];
        if (!*slot || spans->spans.items[*slot - 1].json == json) return slot;
    }
}

static bool is_container(const json_t *json) {
    return json_is_object(json) || json_is_array(json);
}

void wu_find_spans(wu_spans *spans, const char *text, json_t *root) {
    int start = past_spaces(text, 0);
    *spans = (wu_spans){text, .slot_count = 4};
    walk(spans, (wu_span){root, .begin = start, .start = start, .parent = -1});
    while (spans->slot_count < 2 * (size_t)spans->spans.count) spans->slot_count *= 2;
    spans->slots = wu_alloc(sizeof *spans->slots * spans->slot_count);
    for (int i = 0; i < spans->spans.count; i++)
        if (is_container(spans->spans.items[i].json))
            *slot_for(spans, spans->spans.items[i].json) = i + 1;
}

const wu_span *wu_span_of(const wu_spans *spans, const json_t *json) {
    int slot = spans->slots && is_container(json) ? *slot_for(spans, json) : 0;
    return slot ? &spans->spans.items[slot - 1] : NULL;
}

void wu_free_spans(wu_spans *spans) {
    for (int i = 0; i < spans->spans.count; i++) json_decref(spans->spans.items[i].json);
    free(spans->spans.items);
    free(spans->members.items);
    free(spans->slots);
    wu_arena_free(&spans->keys);
    *spans = (wu_spans){0};
}
