#include "play/debug/console.h"

#include "world/bindings.h"

#include <stdlib.h>

static char *copy_of(const char *text, size_t length) {
    return memcpy(wu_alloc(length + 1), text, length);
}

void wu_log_add(wu_log *log, wu_log_sort sort, const char *text) {
    do {
        size_t length = strcspn(text, "\n");
        wu_log_line *line = &log->lines[log->count++ % WU_LOG_LINES];
        free(line->text);
        *line = (wu_log_line){sort, copy_of(text, length)};
        if (log->echo) log->echo(line);
        text += length + (text[length] == '\n');
    } while (*text);
}

const wu_log_line *wu_log_latest(const wu_log *log, int age) {
    if (age >= WU_LOG_LINES || age >= log->count) return NULL;
    return &log->lines[(log->count - 1 - age) % WU_LOG_LINES];
}

void wu_log_free(wu_log *log) {
    for (int i = 0; i < WU_LOG_LINES; i++) free(log->lines[i].text);
    *log = (wu_log){0};
}

void wu_console_type(wu_console *console, const char *utf8) {
    while (*utf8) {
        const char *start = utf8;
        uint32_t character = wu_next_character(&utf8);
        size_t size = (size_t)(utf8 - start);
        if (character == WU_NOT_UTF8 || character < ' ') continue;
        if (strlen(console->line) + size >= sizeof console->line) return;
        char *caret = console->line + console->caret;
        memmove(caret + size, caret, strlen(caret) + 1);
        memcpy(caret, start, size);
        console->caret += size;
    }
}

// Where the character before or after the caret begins or ends.
static size_t beside_caret(const wu_console *console, int way) {
    size_t at = console->caret;
    if (way < 0 ? at == 0 : !console->line[at]) return at;
    do at += (size_t)way;
    while ((console->line[at] & 0xC0) == 0x80);
    return at;
}

static void erase(wu_console *console, size_t from, size_t to) {
    memmove(console->line + from, console->line + to, strlen(console->line + to) + 1);
    console->caret = from;
}

static void recall(wu_console *console, int back) {
    console->recalled = (int)wu_clamp(back, 0, console->history.count);
    erase(console, 0, strlen(console->line));
    if (console->recalled)
        wu_console_type(console,
                        console->history.items[console->history.count - console->recalled]);
}

static const char *enter(wu_console *console) {
    const char *line = console->line + strspn(console->line, " ");
    int count = console->history.count;
    if (!*line) return NULL;
    if (!count || !wu_equal(console->history.items[count - 1], line))
        *WU_PUSH(&console->history) = copy_of(line, strlen(line));
    recall(console, 0);
    return console->history.items[console->history.count - 1];
}

const char *wu_console_key(wu_console *console, int key) {
    switch (key) {
    case WU_KEY_ENTER:
    case WU_KEY_KEYPAD_ENTER: return enter(console);
    case WU_KEY_ESCAPE: console->open = false; break;
    case WU_KEY_BACKSPACE: erase(console, beside_caret(console, -1), console->caret); break;
    case WU_KEY_DELETE: erase(console, console->caret, beside_caret(console, 1)); break;
    case WU_KEY_LEFT: console->caret = beside_caret(console, -1); break;
    case WU_KEY_RIGHT: console->caret = beside_caret(console, 1); break;
    case WU_KEY_HOME: console->caret = 0; break;
    case WU_KEY_END: console->caret = strlen(console->line); break;
    case WU_KEY_UP: recall(console, console->recalled + 1); break;
    case WU_KEY_DOWN: recall(console, console->recalled - 1); break;
    default: break;
    }
    return NULL;
}

void wu_console_free(wu_console *console) {
    for (int i = 0; i < console->history.count; i++) free(console->history.items[i]);
    free(console->history.items);
    *console = (wu_console){0};
}
