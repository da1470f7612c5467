#include "blocks/story/lines.h"

#include "blocks/sound/sound.h"
#include "blocks/steering/facing.h"
#include "blocks/stock.h"
#include "data/renames.h"
#include "logic/action_review.h"
#include "logic/errands.h"
#include "logic/source.h"
#include "logic/texts.h"
#include "script/review/literals.h"
#include "world/requests.h"

enum { MOST_CHOICES = 30, MOST_LINES = 256 };

static const char said[] = "said", answered[] = "answered";
static const char stock_box[] = "stock/dialogue.prefab.json";

static const char portrait_family[] = "portrait";

static const wu_type prefab_type = {WU_REFERENCE("prefab")};

static void check_speaker(wu_reader *reader, const wu_node *node, void *value) {
    const wu_speaker *speaker = value;
    wu_node mood = wu_member(node, "mood");
    if (speaker->portrait) wu_declare(reader->registry, portrait_family, speaker->portrait->path);
    if (speaker->portrait && speaker->mood)
        wu_expect_clip(reader, &mood, speaker->portrait, speaker->mood);
}

static const wu_field speaker_fields[] = {
    WU_FIELD_OF(wu_speaker, name, &wu_text_type, .help = "Shown with its lines."),
    WU_FIELD_OF(wu_speaker, portrait, &wu_sheet_asset_type,
                .help = "A sheet with a frame or clip for each mood. While letters appear, "
                        "MOOD_talking is shown if it is there."),
    WU_FIELD(wu_speaker, mood, .help = "For lines that give none; else the sheet's first frame."),
    WU_FIELD_OF(wu_speaker, voice, &wu_sounds_type, .help = "Blips while letters appear."),
    WU_FIELD(wu_speaker, pitch, .initial = "1", .range = {0.125, 8},
             .help = "Of its voice: 2 is an octave higher."),
    WU_FIELD_OF(wu_speaker, box, &prefab_type,
                .help = "Shows its lines, in place of stock/dialogue.prefab.json."),
};
const wu_component wu_speaker_component = {
    {WU_STRUCT("speaker", wu_speaker, speaker_fields), .short_for = "name", .check = check_speaker,
     .help = "How an entity's lines of dialogue look and sound."},
};

static void check_choice(wu_reader *reader, const wu_node *node, void *value) {
    wu_choice *choice = value;
    wu_node key = json_is_object(node->json) ? wu_member(node, "key") : *node;
    if (!choice->text && key.json) wu_read(reader, &key, &wu_text_type, &choice->text);
}

static const wu_field choice_fields[] = {
    WU_FIELD(wu_choice, key, .required = true, .help = "The answer, as Lua and events give it."),
    WU_FIELD_OF(wu_choice, text, &wu_text_type, .help = "Else the key is its text too."),
    WU_FIELD_OF(wu_choice, test, &wu_condition_type, .help = "It is offered only if this holds."),
    WU_FIELD_OF(wu_choice, run, &wu_actions_type, .help = "Run if it is chosen."),
};
static const wu_type choice_type = {WU_STRUCT("choice", wu_choice, choice_fields),
                                    .short_for = "key", .check = check_choice,
                                    .help = "An answer to a question."};
static const wu_type choices_type = {WU_LIST(&choice_type)};

static const wu_field line_fields[] = {
    WU_FIELD(wu_line, speaker, .state = true, .help = "Who says it."),
    WU_FIELD(wu_line, text, .state = true, .help = "What."),
    WU_FIELD(wu_line, mood, .state = true, .help = "How."),
    WU_FIELD_OF(wu_line, box, &prefab_type, .state = true, .help = "What shows it."),
    WU_FIELD_OF(wu_line, choices, &choices_type, .state = true, .help = "Of a question."),
    WU_FIELD(wu_line, offered, .state = true, .help = "A bit for each whose test held."),
};
const wu_component wu_line_component = {
    {WU_STRUCT("dialogue_line", wu_line, line_fields),
     .help = "A line that is shown or waits for its turn, on an entity of its own."},
    .engine_only = true,
};

wu_entity wu_first_line(const wu_world *world) {
    WU_EACH (it, world, &wu_line_component)
        if (wu_running_errand(world, it.entity)) return it.entity;
    return WU_NOBODY;
}

const wu_choice *wu_choice_of(const wu_line *line, wu_name key) {
    const wu_choice *choices = line->choices.items;
    for (int i = 0; i < line->choices.count && i < MOST_CHOICES; i++)
        if (choices[i].key == key && line->offered >> i & 1) return &choices[i];
    return NULL;
}

void wu_finish_line(wu_world *world, wu_entity entity, const wu_choice *choice) {
    const wu_line *line = wu_get(world, entity, &wu_line_component);
    wu_emit_event(world, (wu_event){said, line->speaker, .detail = line->text});
    if (choice) wu_emit_event(world, (wu_event){answered, line->speaker, .detail = choice->key});
    wu_finish_errand(world, entity,
                     choice ? (wu_value){WU_TEXT, .text = choice->key} : (wu_value){0},
                     choice ? choice->run : (wu_list){0});
}

typedef struct {
    wu_name text, mood, who;
    wu_list values, choices;
    const wu_asset *stock_box;
    wu_place place; // of the mood
} order;

static void check_say(wu_reader *reader, const wu_node *node, void *value) {
    order *say = value;
    for (int i = 0; i < say->values.count; i++)
        wu_declare(reader->registry, wu_key_declaration_type.family,
                   ((const wu_entry *)say->values.items)[i].key);
    wu_node mood = wu_member(node, "mood");
    if (mood.json) say->place = wu_node_place(&mood);
    say->place.path = wu_intern(reader->registry, say->place.path);
    say->stock_box =
        wu_refer(reader->catalogue, stock_box, "prefab", (wu_place){0}, reader->problems);
}

static void check_ask(wu_reader *reader, const wu_node *node, void *value) {
    wu_list list = ((const order *)value)->choices;
    const wu_choice *choices = list.items;
    wu_node all = wu_member(node, "choices");
    check_say(reader, node, value);
    if (!list.count || list.count > MOST_CHOICES) {
        wu_error(reader->problems, wu_node_place(&all), "out-of-range",
                 "this question has %d choices; give from 1 to %d", list.count, MOST_CHOICES);
        return;
    }
    for (int i = 0; i < list.count; i++) {
        bool repeats = false;
        for (int j = 0; j < i; j++) repeats |= choices[j].key == choices[i].key;
        wu_node item = wu_item(&all, i);
        if (!choices[i].key)
            wu_error(reader->problems, wu_node_place(&item), "missing-key",
                     "this choice has an empty key; give it one");
        else if (repeats)
            wu_error(reader->problems, wu_node_place(&item), "duplicate-id",
                     "two choices have the key \"%s\"; give each its own", choices[i].key);
    }
}

static const wu_type values_type = {WU_TABLE(&wu_source_type), .family = WU_FLAG_FAMILY};

#define LINE_FIELDS                                                                                \
    WU_FIELD_OF(order, text, &wu_text_type, .required = true, .help = "What is said."),            \
        WU_FIELD(order, mood, .help = "For this line, in place of the speaker's."),                \
        WU_FIELD_OF(order, values, &values_type,                                                   \
                    .help = "For its placeholders, before the speaker's and the game's."),         \
        WU_WHO_FIELD(order)

static const wu_field say_fields[] = {LINE_FIELDS};
static const wu_field ask_fields[] = {
    LINE_FIELDS,
    WU_FIELD_OF(order, choices, &choices_type, .required = true, .help = "The answers."),
};

static void take_speaker(wu_world *world, wu_line *line) {
    const wu_speaker *speaker = wu_get(world, line->speaker, &wu_speaker_component);
    if (!speaker) return;
    if (speaker->box) line->box = speaker->box;
    if (!line->mood) line->mood = speaker->mood;
    if (!line->mood || !speaker->portrait || wu_clip_named(speaker->portrait->data, line->mood))
        return;
    wu_guess guess = {.word = line->mood};
    const wu_sheet *portrait = speaker->portrait->data;
    wu_warn_in_play(world, "unknown-clip", "%s has no mood \"%s\" for the line \"%.60s\"; %s",
                    speaker->portrait->path, line->mood, line->text ? line->text : "",
                    wu_clip_advice(&guess, portrait));
    line->mood = speaker->mood && wu_clip_named(portrait, speaker->mood) ? speaker->mood : NULL;
}

static void run_line(wu_world *world, wu_cast *cast, const void *data) {
    const order *order = data;
    wu_line line = {wu_target(world, cast, order->who), order->text, order->mood, order->stock_box,
                    order->choices};
    take_speaker(world, &line);
    if (wu_pool_of(world, &wu_line_component)->count >= MOST_LINES)
        wu_fail(world, "over %d lines wait to be read; look for a \"say\" that runs in every tick",
                MOST_LINES);
    for (int i = 0; i < order->choices.count; i++)
        line.offered |= wu_holds(world, cast, ((const wu_choice *)order->choices.items)[i].test)
                        << i;
    wu_entity entity = wu_begin_errand(world, cast, true, &wu_line_component, &line);
    if (!entity.generation) return;
    wu_running_errand(world, entity)->asks = line.offered != 0;
    for (int i = 0; i < order->values.count; i++) {
        const wu_entry *entry = (const wu_entry *)order->values.items + i;
        wu_remember(world, entity, entry->key, wu_evaluate(world, cast, entry->value));
    }
}

static void review_line(const wu_prefab *self, const void *data, wu_problems *problems) {
    const order *order = data;
    const wu_speaker *speaker = wu_part_of(self, &wu_speaker_component);
    if (!wu_equal(order->who, "self") || !order->mood || !speaker || !speaker->portrait ||
        wu_clip_named(speaker->portrait->data, order->mood))
        return;
    wu_guess guess = {.word = order->mood};
    wu_warn(problems, order->place, "unknown-clip", "%s has no mood \"%s\"; %s",
            speaker->portrait->path, order->mood, wu_clip_advice(&guess, speaker->portrait->data));
}

// Who speaks in a script is not known, so a mood passes if any speaker has it.
static void look_for_mood(wu_literals *all, int index) {
    int call = wu_method_among(all, index, (const char *const[]){"say", "ask", NULL});
    int mood = wu_named_argument(all, call, "mood");
    if (mood < 0) return;
    wu_registry *registry = all->registry;
    wu_guess guess = {.word = all->tokens.items[mood].text};
    const char *advice = NULL;
    for (int i = 0; i < registry->declared.count; i++) {
        wu_mention named = registry->declared.items[i];
        if (!wu_equal(named.family, portrait_family)) continue;
        const wu_asset *sheet =
            wu_load(registry->catalogue, named.name, NULL, (wu_place){0}, all->problems);
        if (!sheet || wu_clip_named(sheet->data, wu_interned(registry, guess.word))) return;
        advice = wu_clip_advice(&guess, sheet->data);
    }
    if (advice && guess.word[0])
        wu_warn(all->problems, wu_place_of_token(all, mood), "unknown-clip",
                "no speaker's portrait has the mood \"%s\"; %s", guess.word, advice);
}

static const wu_action say_action = {
    {WU_STRUCT("say", order, say_fields), .check = check_say,
     .help = "Shows a line of dialogue after those that wait, and waits until it has been read."},
    run_line};
const wu_action wu_ask_action = {
    {WU_STRUCT("ask", order, ask_fields), .check = check_ask,
     .help = "Shows a line with choices, and runs the one that is chosen. Lua is given its key."},
    run_line};

void wu_add_lines(wu_registry *registry) {
    static const wu_action_review reviews[] = {{&say_action, review_line},
                                               {&wu_ask_action, review_line}};
    static const wu_literal_review in_scripts = {look_for_mood};
    wu_add_literal_review(registry, "moods", &in_scripts);
    wu_add_component(registry, &wu_speaker_component);
    wu_add_component(registry, &wu_line_component);
    for (int i = 0; i < WU_COUNT(reviews); i++) {
        wu_add_action(registry, reviews[i].action);
        wu_add_action_review(registry, &reviews[i]);
    }
    wu_add_event(registry, said, "Its line, whose text is the detail, has been read or skipped.");
    wu_add_event(registry, answered, "Its question has been answered. The detail is the key.");
}
