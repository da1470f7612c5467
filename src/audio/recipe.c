#include "audio/recipe.h"

#include "base/maths.h"
#include "data/schema.h"

#include <stdlib.h>

// A letter, a sharp or a flat, and the octave; middle C is C4.
static bool parse_note(const char *text, double *hertz) {
    static const char letters[] = "c d ef g a b";
    bool is_letter = (text[0] | 32) >= 'a' && (text[0] | 32) <= 'g';
    if (!is_letter) return false;
    int note = (int)(strchr(letters, *text++ | 32) - letters);
    if (*text == '#' || *text == 'b') note += *text++ == '#' ? 1 : -1;
    if (text[0] < '0' || text[0] > '9' || text[1]) return false;
    *hertz = 440 * wu_pow(2, (note - 9) / 12.0 + (text[0] - '4'));
    return true;
}

static bool read_pitch(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const char *text = json_string_value(node->json);
    if (json_is_number(node->json)) return wu_read(reader, node, &wu_number_type, value);
    return (text && parse_note(text, value)) || wu_wrong_type(reader, node, type);
}

static json_t *write_pitch(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_write(registry, &wu_number_type, value);
}

static const wu_kind pitch_kind = {
    read_pitch, write_pitch, .looks = "a number of Hz, or a note such as \"C#5\"",
    .fixed_schema =
        "{\"title\": \"pitch\", \"type\": [\"number\", \"string\"], \"pattern\": \"^[A-Ga-g][#b]?[0-9]$\"}"};
const wu_type wu_pitch_type = {.kind = &pitch_kind, .size = sizeof(double)};

// The presets are the stock recipes. A game's file that replaces one can still start from it.
#define PRESET_FOLDER "stock/sounds/"
#define PRESET_ENDING ".synth.json"

static wu_name preset_name(wu_registry *registry, const wu_embedded *file) {
    size_t folder = strlen(PRESET_FOLDER);
    if (strncmp(file->path, PRESET_FOLDER, folder) != 0 || !wu_ends_with(file->path, PRESET_ENDING))
        return NULL;
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(file->path + folder, "."),
             file->path + folder);
    return wu_intern(registry, name);
}

static bool read_preset(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    wu_recipe *recipe = (wu_recipe *)((char *)value - offsetof(wu_recipe, preset));
    wu_guess guess = {.word = json_string_value(node->json)};
    if (!guess.word) return wu_wrong_type(reader, node, type);
    for (const wu_embedded *file = wu_stock_files; file->path; file++) {
        wu_name name = preset_name(reader->registry, file);
        if (name) wu_guess_offer(&guess, name);
        if (!wu_equal(name, guess.word)) continue;
        wu_document document = {0};
        wu_arena scratch = {0};
        wu_bytes text;
        bool read =
            wu_read_stock_text(reader->catalogue, &scratch, file, &text, reader->problems) &&
            wu_document_parse(&document, file->path, text.bytes, reader->problems);
        wu_node root = wu_root(&document);
        read = read && wu_read_struct(reader, &root, &wu_recipe_type, recipe, "format");
        wu_document_free(&document);
        wu_arena_free(&scratch);
        recipe->preset = name;
        return read;
    }
    return wu_error(reader->problems, wu_node_place(node), "unknown-word",
                    "there is no preset \"%s\"; %s", guess.word, wu_guess_advice(&guess, ""));
}

static json_t *preset_schema(wu_schema *schema, const wu_type *type) {
    json_t *names = json_array();
    for (const wu_embedded *file = wu_stock_files; file->path; file++) {
        wu_name name = preset_name(schema->registry, file);
        if (name) json_array_append_new(names, json_string(name));
    }
    return json_pack("{ssssso}", "title", "choice", "type", "string", "enum", names);
}

static const wu_kind preset_kind = {read_preset, wu_write_name, wu_hash_name,
                                    "a preset's name in quotes", .schema = preset_schema};
static const wu_type preset_type = {.kind = &preset_kind, .size = sizeof(wu_name)};
static const wu_type wave_type = {WU_ENUM("square", "triangle", "saw", "sine", "noise", "crunch")};
static const wu_type steps_type = {WU_LIST(&wu_number_type)};

// clang-format off
#define TONE_FIELDS \
    WU_FIELD_OF(wu_tone, wave, &wave_type, \
                .help = "\"noise\" hisses, whatever the pitch; \"crunch\" is noise that has one."), \
    WU_FIELD_OF(wu_tone, pitch, &wu_pitch_type, .initial = "440", .range = {1, 20000}, \
                .unit = "Hz", .help = "Where it starts: a number, or a note such as \"C#5\"."), \
    WU_FIELD(wu_tone, level, .initial = "1", .range = {0, 16}, \
             .help = "How loud it is beside the other layers."), \
    WU_FIELD(wu_tone, delay, .range = {0, 10}, .unit = "s", .help = "The silence before it."), \
    WU_FIELD(wu_tone, attack, .initial = "0.002", .range = {0, 10}, .unit = "s", \
             .help = "How long it takes to rise."), \
    WU_FIELD(wu_tone, hold, .initial = "0.05", .range = {0, 10}, .unit = "s", \
             .help = "How long it then stays up."), \
    WU_FIELD(wu_tone, decay, .initial = "0.15", .range = {0, 10}, .unit = "s", \
             .help = "How long it then takes to die away."), \
    WU_FIELD(wu_tone, punch, .range = {0, 4}, .help = "How much louder it starts than it holds."), \
    WU_FIELD(wu_tone, slide, .range = {-2000, 2000}, .unit = "semitones/s", \
             .help = "How fast the pitch rises, or falls if this is below 0."), \
    WU_FIELD_OF(wu_tone, steps, &steps_type, .range = {-60, 60}, .unit = "semitones", \
                .help = "Notes to go through, counted from the pitch: [0, 4, 7]."), \
    WU_FIELD(wu_tone, step_time, .initial = "0.06", .range = {0.001, 10}, .unit = "s", \
             .help = "How long each of them lasts."), \
    WU_FIELD(wu_tone, steps_repeat, .help = "They go round; else the last one stays."), \
    WU_FIELD(wu_tone, vibrato, .range = {0, 48}, .unit = "semitones", \
             .help = "How far the pitch wavers."), \
    WU_FIELD(wu_tone, vibrato_rate, .initial = "8", .range = {0, 200}, .unit = "Hz", \
             .help = "How fast it does."), \
    WU_FIELD(wu_tone, tremolo, .range = {0, 1}, .help = "How deeply the loudness wavers."), \
    WU_FIELD(wu_tone, tremolo_rate, .initial = "12", .range = {0, 200}, .unit = "Hz", \
             .help = "How fast it does."), \
    WU_FIELD(wu_tone, duty, .initial = "0.5", .range = {0.05, 0.95}, \
             .help = "The share of a square wave that is high. Away from 0.5 it is thinner."), \
    WU_FIELD(wu_tone, duty_slide, .range = {-100, 100}, .help = "What a second adds to that."), \
    WU_FIELD(wu_tone, low_pass, .range = {0, 20000}, .unit = "Hz", \
             .help = "Dulls what is above this; 0 is no filter."), \
    WU_FIELD(wu_tone, resonance, .range = {0, 1}, .help = "How much that filter rings."), \
    WU_FIELD(wu_tone, high_pass, .range = {0, 20000}, .unit = "Hz", \
             .help = "Thins what is below this; 0 is no filter."), \
    WU_FIELD(wu_tone, filter_slide, .range = {-2000, 2000}, .unit = "semitones/s", \
             .help = "How fast both filters rise, or fall if this is below 0.")
// clang-format on

static void check_tone(wu_reader *reader, const wu_node *node, void *value) {
    const wu_tone *tone = value;
    if (tone->attack + tone->hold + tone->decay < 0.001)
        wu_error(reader->problems, wu_node_place(node), "out-of-range",
                 "this lasts no time; give it a \"hold\" or a \"decay\"");
}

static const wu_field tone_fields[] = {TONE_FIELDS};
static const wu_type tone_type = {WU_STRUCT("tone", wu_tone, tone_fields), .check = check_tone,
                                  .help = "One layer of a synthesized sound."};
static const wu_type layers_type = {WU_LIST(&tone_type)};

static void check_recipe(wu_reader *reader, const wu_node *node, void *value) {
    const wu_recipe *recipe = value;
    wu_node layers = wu_member(node, "layers");
    check_tone(reader, node, value);
    if (recipe->layers.count > WU_MOST_LAYERS)
        wu_error(reader->problems, wu_node_place(&layers), "too-large",
                 "these are over the limit of %d layers; use fewer", WU_MOST_LAYERS);
}

static const wu_field recipe_fields[] = {
    WU_FIELD_OF(wu_recipe, preset, &preset_type,
                .help = "A stock recipe to start from. The other fields change it."),
    WU_FIELD(wu_recipe, seed, .help = "Each number but 0 gives another take of the recipe."),
    WU_FIELD(wu_recipe, variation, .initial = "0.5", .range = {0, 1},
             .help = "How far those takes stray."),
    WU_FIELD(wu_recipe, volume, .initial = "0.5", .range = {0, 1},
             .help = "The height of its highest peak."),
    WU_FIELD(wu_recipe, transpose, .range = {-60, 60}, .unit = "semitones",
             .help = "Moves every pitch and filter."),
    WU_FIELD(wu_recipe, stretch, .initial = "1", .range = {0.1, 10},
             .help = "Makes all of it this many times as long."),
    WU_FIELD(wu_recipe, echo, .range = {0, 0.8}, .help = "How much of it comes back each time."),
    WU_FIELD(wu_recipe, echo_time, .initial = "0.1", .range = {0.001, 1}, .unit = "s",
             .help = "How soon."),
    TONE_FIELDS,
    WU_FIELD_OF(wu_recipe, layers, &layers_type, .help = "More tones, which sound with this one."),
};
const wu_type wu_recipe_type = {WU_STRUCT("synth", wu_recipe, recipe_fields), .check = check_recipe,
                                .help = "A sound effect, written as a recipe."};
