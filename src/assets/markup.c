#include "assets/markup.h"

#include "data/kind.h"

#include <stdlib.h>

enum { USUAL_PAUSE = 15, LONGEST_PAUSE = 600, DEEPEST = 16 };

// From WU_MARK_COLOR on.
static const char *const tags[] = {"color", "wave", "shake", "key", "pad", "icon", "pause", "page"};

static const char *tag_of(wu_mark_sort sort) {
    return tags[sort - WU_MARK_COLOR];
}

static bool read_color(const char *text, wu_color *color) {
    static const char *const named[][2] = {
        {"red", "#ff6b6b"},   {"orange", "#ffa94d"}, {"yellow", "#ffe066"},
        {"green", "#8ce99a"}, {"blue", "#74c0fc"},   {"purple", "#d0a2ff"},
        {"grey", "#9aa0ab"},  {"white", "#fff"},     {"black", "#000"}};
    for (int i = 0; i < WU_COUNT(named); i++)
        if (wu_equal(text, named[i][0])) text = named[i][1];
    return wu_parse_color(text, color);
}

static bool read_argument(wu_mark *mark, const char *argument) {
    if (mark->closes) return !argument && mark->sort < WU_MARK_ICON;
    if (mark->sort == WU_MARK_COLOR) return argument && read_color(argument, &mark->color);
    if (mark->sort == WU_MARK_ICON) {
        if (argument) memcpy(mark->icon, argument, strlen(argument) + 1);
        return argument && *argument;
    }
    mark->steps = USUAL_PAUSE;
    if (mark->sort != WU_MARK_PAUSE || !argument) return !argument;
    if (strlen(argument) > 3 || argument[strspn(argument, "0123456789")]) return false;
    mark->steps = (int)strtol(argument, NULL, 10);
    return mark->steps > 0 && mark->steps <= LONGEST_PAUSE;
}

// Copies what is between the brackets, and returns how long the whole is; 0 if they do not close.
static size_t copy_tag(const char *at, char inside[WU_LONGEST_TAG]) {
    size_t length = 0;
    while (length < WU_LONGEST_TAG && !strchr("[]{\n", at[length + 1])) length++;
    if (length == WU_LONGEST_TAG || at[length + 1] != ']') return 0;
    memcpy(inside, at + 1, length);
    inside[length] = 0;
    return length + 2;
}

static size_t read_tag(const char *at, wu_mark *mark) {
    char inside[WU_LONGEST_TAG];
    size_t length = copy_tag(at, inside);
    if (!length) return 0;
    char *argument = strchr(inside, '=');
    if (argument) *argument++ = 0;
    mark->closes = inside[0] == '/';
    for (int i = 0; i < WU_COUNT(tags); i++) {
        mark->sort = (wu_mark_sort)(WU_MARK_COLOR + i);
        if (wu_equal(inside + mark->closes, tags[i]))
            return read_argument(mark, argument) ? length : 0;
    }
    return 0;
}

void wu_next_mark(const char **markup, wu_mark *mark) {
    const char *at = *markup;
    bool opens = at[0] == '[' && at[1] != '[';
    size_t length = opens ? read_tag(at, mark) : 0;
    *markup += length;
    if (length) return;
    mark->sort = opens ? WU_MARK_BAD : WU_MARK_LETTER;
    mark->character = wu_next_character(markup);
    if (at[0] == '[' && !opens) ++*markup;
}

void wu_add_as_markup(wu_buffer *markup, const char *plain) {
    while (plain && *plain) {
        size_t length = strcspn(plain, "[");
        wu_buffer_add(markup, plain, length);
        plain += length;
        if (!*plain) break;
        wu_buffer_add(markup, "[[", 2);
        plain++;
    }
}

void wu_strip_markup(wu_buffer *plain, const char *markup) {
    wu_buffer_add(plain, "", 0);
    for (wu_mark mark; markup && *markup;) {
        const char *start = markup;
        wu_next_mark(&markup, &mark);
        if (mark.sort == WU_MARK_PAGE) wu_buffer_add(plain, "\n", 1);
        if (mark.sort <= WU_MARK_BAD)
            wu_buffer_add(plain, start, *start == '[' ? 1 : (size_t)(markup - start));
    }
}

static void explain_bad_tag(const char *at, wu_buffer *why) {
    char inside[WU_LONGEST_TAG];
    size_t length = copy_tag(at, inside);
    if (!length) {
        wu_buffer_format(why, "a \"[\" starts no tag; close it, or write [[ for a bracket");
        return;
    }
    inside[strcspn(inside, "=")] = 0;
    wu_guess guess = {.word = inside + (inside[0] == '/')};
    const char *advice = NULL;
    for (int i = 0; i < WU_COUNT(tags); i++) {
        if (wu_equal(guess.word, tags[i])) advice = "it takes no value";
        wu_guess_offer(&guess, tags[i]);
    }
    if (advice && inside[0] == '/') advice = "remove it, or any value that it has";
    if (wu_equal(inside, "color"))
        advice = "give one such as [color=#ff8800], or red, orange, yellow, green, blue, purple, "
                 "grey, white or black";
    if (wu_equal(inside, "icon")) advice = "name a frame, as in [icon=coin]";
    if (wu_equal(inside, "pause")) advice = "give its length in letters, from 1 to 600";
    if (advice) wu_buffer_format(why, "%.*s is wrong; %s", (int)length, at, advice);
    else
        wu_buffer_format(why, "%.*s is no tag (write [[ for a bracket); %s", (int)length, at,
                         wu_guess_advice(&guess, ""));
}

bool wu_find_markup_mistake(const char *markup, wu_buffer *why) {
    wu_mark_sort open[DEEPEST];
    int depth = 0;
    size_t before = why->length;
    for (wu_mark mark; *markup && why->length == before;) {
        const char *start = markup;
        wu_next_mark(&markup, &mark);
        if (mark.sort == WU_MARK_BAD) explain_bad_tag(start, why);
        else if (mark.sort == WU_MARK_LETTER || mark.sort >= WU_MARK_ICON) continue;
        else if (!mark.closes && depth == DEEPEST)
            wu_buffer_format(why, "over %d tags are open at once; close some", DEEPEST);
        else if (!mark.closes) open[depth++] = mark.sort;
        else if (!depth)
            wu_buffer_format(why, "[/%s] closes nothing; remove it", tag_of(mark.sort));
        else if (open[--depth] != mark.sort)
            wu_buffer_format(why, "[/%s] comes while [%s] is open; close that first",
                             tag_of(mark.sort), tag_of(open[depth]));
    }
    if (depth && why->length == before)
        wu_buffer_format(why, "[%s] is never closed; add [/%s]", tag_of(open[depth - 1]),
                         tag_of(open[depth - 1]));
    return why->length > before;
}
