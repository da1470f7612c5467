// Writes a tree member by member, each with the text that was before and in it.
#include "data/document.h"
#include "tools/workspace/spans.h"

#include <stdlib.h>

// A record in a list keeps to one line for longer, so that an edit of it changes one line.
enum { WIDEST_LINE = 120, WIDEST_RECORD = 320, FARTHEST_MATCH = 64 };

typedef struct {
    wu_buffer *out;
    const wu_spans *spans;
} writer;

typedef struct {
    int from, to;
} stretch;

// A list or an object on its way out.
typedef struct {
    json_t *json;
    const wu_span *span; // NULL if it is new, or is laid out anew
    const wu_span *origin;
    int depth, indent, count;
    bool open;    // of a new layout: a line for each member
    int previous; // the number that the last member with a span had, or -1
} container;

static void write_value(const writer *to, json_t *json, const wu_span *was, const char *key,
                        int depth);

static void copy(const writer *to, stretch part) {
    wu_buffer_add(to->out, to->spans->text + part.from, (size_t)(part.to - part.from));
}

static bool breaks_line(const writer *to, stretch part) {
    return memchr(to->spans->text + part.from, '\n', (size_t)(part.to - part.from));
}

// Before the first member, that is what follows the bracket; else it has the comma in it.
static stretch gap_before(const writer *to, const wu_span *span, int number) {
    return (stretch){number ? wu_member_span(to->spans, span, number - 1)->end : span->start + 1,
                     number < span->count ? wu_member_span(to->spans, span, number)->begin
                                          : span->end - 1};
}

static int indent_here(const wu_buffer *out) {
    size_t start = out->length;
    while (start && out->bytes[start - 1] != '\n') start--;
    return start == out->length ? 0 : (int)strspn(out->bytes + start, " ");
}

static bool is_wider(json_t *json, size_t width) {
    if (json_array_size(json) > width) return true;
    wu_buffer line = {0};
    wu_json_write(&line, json, 0);
    free(line.bytes);
    return line.length > width;
}

static bool wants_lines(json_t *json, const char *key, int depth) {
    json_t *first = json_array_get(json, 0);
    if (json_is_number(first)) return false;
    if (!depth || (depth == 1 && json_is_object(first)) || wu_equal(key, "rows")) return true;
    return is_wider(json, key ? WIDEST_LINE : WIDEST_RECORD);
}

// A list of records that fitted on a line may have outgrown it.
static bool has_outgrown(const writer *to, const container *it, const char *key) {
    if (it->count <= it->span->count || !json_is_object(json_array_get(it->json, 0))) return false;
    for (int i = 0; i <= it->span->count; i++)
        if (breaks_line(to, gap_before(to, it->span, i))) return false;
    return wants_lines(it->json, key, it->depth);
}

static const wu_span *find_member(const writer *to, const container *it, const char *key,
                                  json_t *value) {
    const wu_span *origin = it->origin, *own = wu_span_of(to->spans, value);
    if (!origin) return NULL;
    if (!key && own) return own->parent == origin - to->spans->spans.items ? own : NULL;
    int tries = key ? origin->count : (int)wu_min(origin->count - it->previous - 1, FARTHEST_MATCH);
    for (int i = 0; i < tries; i++) {
        const wu_span *member =
            wu_member_span(to->spans, origin, (it->previous + 1 + i) % origin->count);
        if (key ? wu_equal(member->key, key) : member->json == value) return member;
    }
    return NULL;
}

// A member keeps the gap that it had, or the line break of those removed before it. A new one
// takes that of the one whose place it has.
static void write_old_gap(const writer *to, const container *it, const wu_span *was, int index) {
    const wu_span *span = it->span;
    if (!index) {
        copy(to, gap_before(to, span, 0));
    } else if (span->count == 1) {
        stretch gap = gap_before(to, span, 0);
        wu_buffer_add(to->out, ", ", breaks_line(to, gap) ? 1 : 2);
        if (breaks_line(to, gap)) copy(to, gap);
    } else {
        int near = it->count == span->count ? index : it->previous + 1;
        int number = (int)wu_clamp(was ? was->number : near, 1, span->count - 1);
        for (int i = number; was && i > wu_max(it->previous, 0); i--)
            if (breaks_line(to, gap_before(to, span, i))) number = i;
        copy(to, gap_before(to, span, number));
    }
}

static void write_member(const writer *to, container *it, int index, const char *key,
                         json_t *value) {
    const wu_span *was = find_member(to, it, key, value);
    if (it->span) write_old_gap(to, it, was, index);
    else if (it->open) wu_buffer_format(to->out, "%s\n%*s", index ? "," : "", it->indent + 2, "");
    else if (index) wu_buffer_add(to->out, ", ", 2);
    if (was) {
        copy(to, (stretch){was->begin, was->start});
        it->previous = was->number;
    } else if (key) {
        json_t *name = json_string_nocheck(key);
        wu_json_write(to->out, name, 0);
        json_decref(name);
        wu_buffer_add(to->out, ": ", 2);
    }
    // What is new within a new line stays on it.
    if (!it->span && !it->open && !wu_span_of(to->spans, value) && !was)
        wu_json_write(to->out, value, 0);
    else write_value(to, value, was, key, it->depth + 1);
}

static void write_value(const writer *to, json_t *json, const wu_span *was, const char *key,
                        int depth) {
    const wu_span *span = wu_span_of(to->spans, json);
    int count = (int)(json_object_size(json) + json_array_size(json));
    if (!count) {
        if (span) was = span;
        if (was && !was->count && was->json == json) copy(to, (stretch){was->start, was->end});
        else wu_json_write(to->out, json, 0);
        return;
    }
    container it = {json,          span && span->count ? span : NULL, span, depth, .count = count,
                    .previous = -1};
    if (it.span && has_outgrown(to, &it, key)) it.span = NULL;
    if (!it.span) {
        it.indent = indent_here(to->out);
        it.open = wants_lines(json, key, depth);
    }
    void *member = json_object_iter(json);
    wu_buffer_add(to->out, member ? "{" : "[", 1);
    for (int i = 0; i < count; i++, member = json_object_iter_next(json, member))
        write_member(to, &it, i, json_object_iter_key(member),
                     member ? json_object_iter_value(member) : json_array_get(json, i));
    if (it.span) copy(to, gap_before(to, it.span, it.span->count));
    else if (it.open) wu_buffer_format(to->out, "\n%*s", it.indent, "");
    wu_buffer_add(to->out, json_is_object(json) ? "}" : "]", 1);
}

void wu_write_as_found(wu_buffer *out, const wu_spans *spans, json_t *root) {
    writer to = {out, spans};
    const wu_span *was = spans->spans.count ? spans->spans.items : NULL;
    if (was) copy(&to, (stretch){0, was->start});
    write_value(&to, root, was, NULL, 0);
    const char *tail = was ? spans->text + was->end : "\n";
    wu_buffer_add(out, tail, strlen(tail));
}
