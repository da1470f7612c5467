// Puts a roll into words, from the very numbers that taking it applies.
#include "blocks/stock.h"
#include "blocks/tables/tables.h"
#include "logic/lettering.h"
#include "logic/texts.h"

#include <math.h>
#include <stdlib.h>

enum { DIGITS = 32, LINE_VALUES = 4 };
enum { NAME, RARITY, DESCRIPTION, BENEFIT, DRAWBACK };

const char *const wu_roll_parts[] = {"name", "rarity", "description", "benefit", "drawback", NULL};

// A game words these otherwise by having a text with the key.
static const char *const lines[][2] = {
    [WU_ADDS] = {"modifiers.add", "{sign}{number} {text:stat}"},
    [WU_ADDS_PERCENT] = {"modifiers.percent", "{sign}{number}% {text:stat}"},
    [WU_MULTIPLIES] = {"modifiers.times", "×{sign}{number} {text:stat}"},
    [WU_WAYS_TO_MODIFY] = {"modifiers.seconds", " for {seconds} s"},
};

typedef struct {
    const wu_world *world;
    const wu_roll *roll;
    wu_buffer *markup;
    size_t start;
    // Those of the line in hand come first, and so hide any of the roll's with their names.
    wu_memo values[LINE_VALUES + 3 * WU_MOST_ROLLED_VALUES];
    char digits[LINE_VALUES + 3 * WU_MOST_ROLLED_VALUES][DIGITS];
    int count;
} writing;

// A placeholder would round a fraction to two places.
static wu_value in_full(wu_value value, char digits[static DIGITS]) {
    if (value.sort != WU_NUMBER || value.number == trunc(value.number)) return value;
    int length = snprintf(digits, DIGITS, "%.6f", value.number);
    while (digits[length - 1] == '0') digits[--length] = 0;
    return (wu_value){WU_TEXT, .text = digits};
}

static bool has_text(const writing *with, const char *key) {
    return wu_find_phrase(wu_language_of(with->world), key, NULL) != NULL;
}

static void add_text(writing *with, const char *text, int first_value) {
    wu_text_markup_with(with->world, WU_NOBODY, text, with->values + first_value,
                        with->count - first_value, with->markup);
}

static void add_line(writing *with, const char *text, int first_value) {
    if (!text) return;
    if (with->markup->length > with->start) wu_buffer_add(with->markup, "\n", 1);
    add_text(with, text, first_value);
}

static const char *usual_line(const writing *with, int which) {
    return lines[which][!has_text(with, lines[which][0])];
}

// Keys such as "max_health" read as words.
static void spell_out(wu_buffer *words, const char *key) {
    words->length = 0;
    for (; *key; key++) wu_buffer_add(words, *key == '_' || *key == '.' ? " " : key, 1);
}

static void add_modifier(writing *with, const wu_rolled_modifier *one) {
    const wu_table_modifier *given = one->given;
    wu_buffer stat = {0};
    wu_buffer_format(&stat, "stats.%s", given->stat);
    if (!has_text(with, stat.bytes)) spell_out(&stat, given->stat);
    const char *sign = one->amount < 0 ? "-" : given->way == WU_MULTIPLIES ? "" : "+";
    wu_value number = {WU_NUMBER, .number = fabs(one->amount)};
    wu_value seconds = {WU_NUMBER, .number = one->seconds};
    with->values[0] = (wu_memo){"sign", {WU_TEXT, .text = sign}};
    with->values[1] = (wu_memo){"number", in_full(number, with->digits[1])};
    with->values[2] = (wu_memo){"stat", {WU_TEXT, .text = stat.bytes}};
    with->values[3] = (wu_memo){"seconds", in_full(seconds, with->digits[3])};
    add_line(with, given->text ? given->text : usual_line(with, given->way), 0);
    if (!given->text && one->modifier.ticks) add_text(with, usual_line(with, WU_WAYS_TO_MODIFY), 0);
    free(stat.bytes);
}

static void add_side(writing *with, bool drawbacks) {
    const wu_table_entry *entry =
        wu_entry_of(drawbacks ? &with->roll->drawback : &with->roll->pick);
    if (entry) add_line(with, entry->text, LINE_VALUES);
    wu_rolled_modifier one;
    for (int i = 0; wu_rolled(with->roll, &i, &one);)
        if (one.is_drawback == drawbacks) add_modifier(with, &one);
}

static void add_name(writing *with, const wu_rarity *named, wu_name key) {
    wu_buffer words = {0};
    if (key) spell_out(&words, key);
    add_line(with, named && named->name ? named->name : words.bytes, LINE_VALUES);
    free(words.bytes);
}

void wu_describe_roll(const wu_world *world, const wu_roll *roll, const char *part,
                      wu_buffer *markup) {
    writing with = {world, roll, markup, markup->length};
    wu_buffer_add(markup, "", 0);
    with.count = LINE_VALUES + wu_rolled_values(roll, with.values + LINE_VALUES);
    for (int i = LINE_VALUES; i < with.count; i++)
        with.values[i].value = in_full(with.values[i].value, with.digits[i]);
    int which = 0;
    while (wu_roll_parts[which] && !wu_equal(wu_roll_parts[which], part)) which++;
    if (which == NAME)
        add_name(&with, (const wu_rarity *)wu_entry_of(&roll->pick), roll->pick.entry);
    if (which == RARITY) add_name(&with, wu_rarity_of(roll), roll->pick.rarity);
    if (which == DESCRIPTION || which == BENEFIT) add_side(&with, false);
    if (which == DESCRIPTION || which == DRAWBACK) add_side(&with, true);
}

// A roll's own texts are filled for nobody, which is what keeps one from describing itself.
static void expand_roll(const wu_world *world, wu_entity entity, const char *word,
                        wu_buffer *markup) {
    wu_value ticket = wu_text_value(world, entity, wu_interned(wu_world_registry(world), "ticket"));
    wu_roll roll;
    if (entity.generation && ticket.sort == WU_TEXT &&
        wu_read_ticket(world, ticket.text, &roll, NULL))
        wu_describe_roll(world, &roll, word, markup);
}

void wu_add_describing(wu_registry *registry) {
    static const wu_placeholder placeholder = {
        "roll",
        "The name, rarity, description, benefit or drawback of the roll in the value \"ticket\".",
        "part of a roll", expand_roll};
    wu_add_placeholder(registry, &placeholder);
    for (int i = 0; wu_roll_parts[i]; i++)
        wu_register(registry, placeholder.family, wu_roll_parts[i], wu_roll_parts[i]);
}
