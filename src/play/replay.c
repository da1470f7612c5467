// Reads replays. The whole text is checked before play, then read again line by line, so that a
// long replay takes no more memory than its text.
#include "play/replay.h"

#include "data/document.h"
#include "play/carried_chunks.h"

#include <errno.h>
#include <stdlib.h>

#define MOST_TICKS 100000000 // 19 days

typedef struct {
    wu_replay *replay;
    wu_problems *problems;  // NULL once the text is known to be good
    const char *start, *at; // of the line, and within it
    const char *word_start;
    char word[256];
} line_reader;

static wu_place place_of(const line_reader *reader) {
    wu_place place = wu_place_in(reader->replay->path, reader->start,
                                 (size_t)(reader->word_start - reader->start));
    place.line = reader->replay->cursor.line;
    return place;
}

WU_PRINTF(2) static bool refuse(const line_reader *reader, const char *format, ...) {
    char message[600];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return reader->problems &&
           wu_error(reader->problems, place_of(reader), "bad-replay", "%s", message);
}

// False at the end of the line or at a comment. A word in quotes may hold spaces and "#".
static bool next_word(line_reader *reader) {
    const char *at = reader->word_start = reader->at + strspn(reader->at, " \t");
    if (*at == '"') {
        for (at++; *at && *at != '\n' && *at != '"'; at++) at += *at == '\\' && at[1] > '\n';
        at += *at == '"';
    } else {
        at += strcspn(at, " \t\n#");
    }
    reader->at = at;
    size_t length = (size_t)wu_min(at - reader->word_start, sizeof reader->word - 1);
    memcpy(reader->word, reader->word_start, length);
    reader->word[length] = 0;
    return length != 0;
}

static bool parse_number(const char *text, int base, uint64_t most, uint64_t *number) {
    size_t digits = strspn(text, base == 16 ? "0123456789abcdefABCDEF" : "0123456789");
    errno = 0;
    *number = strtoull(text, NULL, base);
    return digits && !text[digits] && !errno && *number <= most;
}

// Text in quotes is spelt as in JSON. NULL if it is not.
static const char *unquote(line_reader *reader, char *text, size_t size) {
    json_t *json = json_loads(reader->word, JSON_DECODE_ANY, NULL);
    bool fits = json_is_string(json) && json_string_length(json) < size;
    if (fits) memcpy(text, json_string_value(json), json_string_length(json) + 1);
    json_decref(json);
    return fits ? text : NULL;
}

static bool read_check(line_reader *reader) {
    wu_replay *replay = reader->replay;
    wu_replay_check check = {.place = place_of(reader)};
    uint64_t tick;
    if (!next_word(reader) || !parse_number(reader->word, 10, INT64_MAX, &tick) ||
        !next_word(reader) || strlen(reader->word) != 16 ||
        !parse_number(reader->word, 16, UINT64_MAX, &check.hash))
        return refuse(
            reader,
            "this hash is damaged; write `hash`, a tick and 16 hex digits, or remove the line");
    check.tick = (int64_t)tick;
    if (replay->checks.count && replay->checks.items[replay->checks.count - 1].tick >= check.tick)
        return refuse(reader,
                      "this hash is not for a later tick than the one before it; remove one");
    *WU_PUSH(&replay->checks) = check;
    return true;
}

static bool read_reload(line_reader *reader) {
    uint64_t tick;
    if (!next_word(reader) || !parse_number(reader->word, 10, MOST_TICKS, &tick))
        return refuse(reader, "\"%s\" is not a tick; write a whole number, or remove the line",
                      reader->word);
    reader->replay->header.reloaded_at = (int64_t)tick;
    return true;
}

static bool read_stored(line_reader *reader) {
    json_t **stored = &reader->replay->header.stored;
    size_t length = next_word(reader) ? strcspn(reader->at, "\n") : 0;
    json_t *content = json_loadb(reader->at, length, 0, NULL);
    reader->at += length;
    if (!*stored) *stored = json_object();
    bool read = json_is_object(content) && json_object_set(*stored, reader->word, content) == 0;
    json_decref(content);
    return read ||
           refuse(reader,
                  "this stored file is damaged; write its name and then a JSON object on one line");
}

static bool read_chunk(line_reader *reader) {
    json_t **chunks = &reader->replay->header.chunks;
    next_word(reader);
    reader->at += strspn(reader->at, " \t");
    wu_bytes text = {reader->at, strcspn(reader->at, " \t\n#")};
    reader->at += text.size;
    if (json_object_get(*chunks, reader->word)) return true; // the text is read more than once
    if (!*chunks) *chunks = json_object();
    return (wu_is_carried_piece(reader->word, text) &&
            json_object_set_new(*chunks, reader->word, json_stringn(text.bytes, text.size)) == 0) ||
           refuse(reader, "this stored chunk is damaged; put the line back as it was recorded");
}

static bool read_renames(line_reader *reader) {
    json_t **stamp = &reader->replay->header.renames;
    if (!*stamp) *stamp = json_array();
    uint64_t mark;
    while (next_word(reader)) {
        if (!parse_number(reader->word, 16, UINT64_MAX, &mark))
            return refuse(reader, "\"%s\" is no mark of a rename; remove the line", reader->word);
        json_array_append_new(*stamp, json_string(reader->word));
    }
    return true;
}

static bool read_setting(line_reader *reader) {
    static const char *const keys[] = {"windup-replay", "seed",    "scene", "view",   "hash",
                                       "reloaded",      "lua",     "debug", "answer", "stored",
                                       "set",           "renames", "chunk"};
    wu_replay_header *header = &reader->replay->header;
    uint64_t version;
    char scene[sizeof reader->word];
    if (wu_equal(reader->word, "hash")) return read_check(reader);
    if (wu_equal(reader->word, "stored")) return read_stored(reader);
    if (wu_equal(reader->word, "chunk")) return read_chunk(reader);
    if (wu_equal(reader->word, "reloaded")) return read_reload(reader);
    if (wu_equal(reader->word, "renames")) return read_renames(reader);
    if (wu_equal(reader->word, "windup-replay") && !header->renames) header->renames = json_array();
    if (wu_equal(reader->word, "windup-replay"))
        return (next_word(reader) && parse_number(reader->word, 10, WU_REPLAY_VERSION, &version)) ||
               refuse(
                   reader,
                   "this replay is version \"%s\", and this Windup reads up to %d; use a newer Windup",
                   reader->word, WU_REPLAY_VERSION);
    if (wu_equal(reader->word, "seed"))
        return (header->has_seed = next_word(reader) &&
                                   parse_number(reader->word, 10, UINT64_MAX, &header->seed)) ||
               refuse(reader, "\"%s\" is not a seed; write a whole number, 0 or more",
                      reader->word);
    if (wu_equal(reader->word, "debug")) return header->debug = true;
    if (wu_equal(reader->word, "view"))
        return (header->top_down = next_word(reader) && wu_equal(reader->word, "top-down")) ||
               refuse(reader, "\"%s\" is not a view; write top-down, or remove the line",
                      reader->word);
    if (wu_equal(reader->word, "scene")) {
        if (!next_word(reader) || (reader->word[0] == '"' && !unquote(reader, scene, sizeof scene)))
            return refuse(reader,
                          "this names no scene; write its path, in quotes if it has spaces");
        header->scene_place = place_of(reader);
        header->scene = wu_arena_format(&reader->replay->arena, "%s",
                                        reader->word[0] == '"' ? scene : reader->word);
        return true;
    }
    wu_guess guess = {.word = reader->word};
    for (int i = 0; i < WU_COUNT(keys); i++) wu_guess_offer(&guess, keys[i]);
    return refuse(reader, "a line cannot start with \"%s\"; %s", reader->word,
                  guess.best ? wu_guess_advice(&guess, "")
                             : "start with a number of ticks, as in `30 right`");
}

// A sign, and two numbers.
static bool read_pair(line_reader *reader, const char *what, int16_t *first, int16_t *second) {
    char *end, *last;
    long x = strtol(reader->word + 1, &end, 10), y = strtol(end + (*end == ','), &last, 10);
    if (end == reader->word + 1 || *end != ',' || last == end + 1 || *last ||
        wu_clamp(x, INT16_MIN, INT16_MAX) != x || wu_clamp(y, INT16_MIN, INT16_MAX) != y)
        return refuse(reader, "\"%s\" is not %s", reader->word, what);
    *first = (int16_t)x;
    *second = (int16_t)y;
    return true;
}

static bool read_device(line_reader *reader, const char *name, uint8_t *device) {
    wu_guess guess = {.word = name};
    for (*device = 0; *device < WU_DEVICE_KINDS; ++*device) {
        if (wu_equal(name, wu_device_names[*device])) return true;
        wu_guess_offer(&guess, wu_device_names[*device]);
    }
    return refuse(reader, "\"%s\" is not a kind of device; %s", name, wu_guess_advice(&guess, ""));
}

static bool read_held(line_reader *reader, wu_input *input) {
    char *name = reader->word;
    if (name[0] == '@')
        return read_pair(reader, "a place for the pointer; write it as @160,90", &input->pointer_x,
                         &input->pointer_y);
    if (name[0] == '~')
        return read_pair(reader, "a move of the mouse; write it as ~12,-3", &input->mouse_x,
                         &input->mouse_y);
    if (name[0] == '"')
        return unquote(reader, memset(input->typed, 0, sizeof input->typed), sizeof input->typed) ||
               refuse(reader,
                      "this typed text is not closed, or is over %d bytes; split it over lines",
                      WU_TYPED_SIZE - 1);
    int player = 0;
    if (name[0] == 'p' && name[1] >= '1' && name[1] < '1' + WU_PLAYERS && name[2] == '.')
        player = name[1] - '1', name += 3;
    if (strncmp(name, "using:", 6) == 0)
        return read_device(reader, name + 6, &input->devices[player]);

    uint64_t amount = WU_FULL;
    char *equals = strchr(name, '=');
    if (equals && !parse_number(equals + 1, 10, WU_FULL, &amount))
        return refuse(reader, "\"%s\" is not an amount; write 0 to %d", equals + 1, WU_FULL);
    if (equals) *equals = 0;
    int action = wu_word_index(reader->replay->registry, "input action", name);
    if (action < 0) {
        wu_guess guess = {.word = name};
        wu_guess_in(&guess, reader->replay->registry, "input action");
        return refuse(reader, "the game has no action \"%s\"; %s", name,
                      wu_guess_advice(&guess, ""));
    }
    input->amounts[player][action] = (uint8_t)amount;
    return true;
}

// The pointer and the devices stay as the line before left them.
static bool read_ticks(line_reader *reader) {
    wu_replay_cursor *cursor = &reader->replay->cursor;
    uint64_t ticks;
    if (!parse_number(reader->word, 10, MOST_TICKS, &ticks))
        return refuse(reader, "\"%s\" is not a number of ticks; write a whole number up to %d",
                      reader->word, MOST_TICKS);
    cursor->ticks_left = (int64_t)ticks;
    memset(cursor->input.amounts, 0, sizeof cursor->input.amounts);
    memset(cursor->input.typed, 0, sizeof cursor->input.typed);
    cursor->input.mouse_x = cursor->input.mouse_y = 0;
    bool read = true;
    while (next_word(reader)) read &= read_held(reader, &cursor->input);
    return read;
}

// Reads the next line if it is a setting, in the first step, or a line of ticks, in any later one.
static bool read_line(wu_replay *replay, wu_problems *problems) {
    const char *start = replay->cursor.next_line, *end = start + strcspn(start, "\n");
    line_reader reader = {replay, problems, start, start};
    replay->cursor.next_line = end + (*end == '\n');
    replay->cursor.line++;
    replay->cursor.ticks_left = 0;
    if (!next_word(&reader) || wu_replay_order(start)) return true;
    if (strchr("0123456789-+.", reader.word[0])) return !replay->registry || read_ticks(&reader);
    return replay->registry ||
           (read_setting(&reader) &&
            (!next_word(&reader) ||
             refuse(&reader, "\"%s\" is one word too many; remove it", reader.word)));
}

static bool read_all(wu_replay *replay, wu_problems *problems) {
    int errors = problems->errors;
    replay->length = 0;
    while (*replay->cursor.next_line && problems->errors - errors < 20) {
        read_line(replay, problems);
        replay->length += replay->cursor.ticks_left;
    }
    replay->cursor = (wu_replay_cursor){replay->text};
    return problems->errors == errors;
}

bool wu_replay_open(wu_replay *replay, const char *path, const char *text, wu_problems *problems) {
    *replay = (wu_replay){path, text, .cursor = {text}};
    return read_all(replay, problems);
}

bool wu_replay_bind(wu_replay *replay, const wu_registry *registry, wu_problems *problems) {
    replay->registry = registry;
    if (!read_all(replay, problems)) return false;
    for (int i = 0; i < replay->checks.count; i++)
        if (replay->checks.items[i].tick > replay->length)
            return wu_error(
                problems, replay->checks.items[i].place, "bad-replay",
                "this hash is for tick %lld, but the inputs end at tick %lld; restore them, or remove the hash",
                (long long)replay->checks.items[i].tick, (long long)replay->length);
    return true;
}

void wu_replay_close(wu_replay *replay) {
    free(replay->checks.items);
    json_decref(replay->header.stored);
    json_decref(replay->header.chunks);
    json_decref(replay->header.renames);
    wu_arena_free(&replay->arena);
    *replay = (wu_replay){0};
}

const char *wu_replay_order(const char *line) {
    line += strspn(line, " \t");
    bool is_order = strncmp(line, WU_COMMAND_PREFIX, strlen(WU_COMMAND_PREFIX)) == 0 ||
                    strncmp(line, WU_TWEAK_PREFIX, strlen(WU_TWEAK_PREFIX)) == 0 ||
                    strncmp(line, WU_ANSWER_PREFIX, strlen(WU_ANSWER_PREFIX)) == 0;
    return is_order ? line : NULL;
}

const char *wu_replay_comment(const char *line) {
    if (strncmp(line + strspn(line, " \t"), WU_STORED_PREFIX, strlen(WU_STORED_PREFIX)) == 0)
        return NULL;
    line_reader reader = {.start = line, .at = line};
    while (next_word(&reader)) continue;
    return *reader.at == '#' ? reader.at : NULL;
}

bool wu_replay_next(wu_replay *replay, wu_input *input) {
    wu_replay_cursor *cursor = &replay->cursor;
    while (!cursor->ticks_left && *cursor->next_line) read_line(replay, NULL);
    if (!cursor->ticks_left) return false;
    cursor->ticks_left--;
    *input = cursor->input;
    memset(cursor->input.typed, 0, sizeof cursor->input.typed);
    return true;
}

void wu_replay_seek(wu_replay *replay, int64_t tick) {
    replay->cursor = (wu_replay_cursor){replay->text};
    for (wu_input passed; tick > 0 && wu_replay_next(replay, &passed);) tick--;
}
