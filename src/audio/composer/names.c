// What a piece may call by name: moods, keys, and the stock presets and instruments.
#include "audio/composer/piece.h"

#include "data/schema.h"

enum { C = 0, D = 2, E_FLAT, E, F, G = 7, A = 9, B_FLAT, B };

// In the order of wu_mood_type's choices.
static const wu_music_mood moods[] = {
    {0, C, WU_MAJOR, WU_FOUR_FOUR, 112, 0, 0.55},
    {1, G, WU_MAJOR, WU_FOUR_FOUR, 132, 0, 0.7},
    {2, F, WU_MAJOR, WU_FOUR_FOUR, 80, 0, 0.3},
    {3, B_FLAT, WU_MAJOR, WU_FOUR_FOUR, 120, 0.8, 0.55},
    {4, D, WU_MIXOLYDIAN, WU_FOUR_FOUR, 124, 0, 0.75},
    {5, G, WU_MAJOR, WU_SIX_EIGHT, 72, 0, 0.45},
    {6, E_FLAT, WU_LYDIAN, WU_THREE_FOUR, 88, 0, 0.25},
    {7, A, WU_MINOR, WU_THREE_FOUR, 76, 0, 0.25},
    {8, D, WU_DORIAN, WU_FOUR_FOUR, 88, 0, 0.35},
    {9, E, WU_PHRYGIAN, WU_FOUR_FOUR, 68, 0, 0.2},
    {10, B, WU_MINOR, WU_FOUR_FOUR, 120, 0, 0.6},
    {11, C, WU_HARMONIC, WU_FOUR_FOUR, 156, 0, 0.95},
};

static bool read_mood(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    wu_music_mood *mood = value;
    if (!wu_enum_kind.read(reader, node, type, &mood->name)) return false;
    *mood = moods[mood->name];
    return true;
}

static json_t *write_mood(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_enum_kind.write(registry, type, value);
}

static json_t *mood_schema(wu_schema *schema, const wu_type *type) {
    return wu_enum_kind.schema(schema, type);
}

static const wu_kind mood_kind = {read_mood, write_mood, .looks = "a mood's name in quotes",
                                  .schema = mood_schema};
const wu_type wu_mood_type = {.kind = &mood_kind,
                              .size = sizeof(int32_t),
                              .choices = (const char *const[]){
                                  "plain", "happy", "calm", "playful", "heroic", "pastoral",
                                  "dreamy", "sad", "mysterious", "eerie", "tense", "fierce", NULL}};

static const char *const sharps[] = {"C",  "C#", "D",  "D#", "E",  "F",
                                     "F#", "G",  "G#", "A",  "A#", "B"};
static const char *const flats[] = {"C",  "Db", "D",  "Eb", "E",  "F",
                                    "Gb", "G",  "Ab", "A",  "Bb", "B"};

const char *wu_note_name(const wu_music_mood *mood, int semitones) {
    static const int above_its_major[] = {0, 9, 9, 2, 4, 5, 7};
    int major = (mood->key + 12 - above_its_major[mood->scale]) % 12;
    bool is_flat = major * 7 % 12 > 6; // by its place in the circle of fifths
    return (is_flat ? flats : sharps)[(mood->key + semitones) % 12];
}

static bool read_key(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const char *text = json_string_value(node->json);
    if (!text) return wu_wrong_type(reader, node, type);
    for (int32_t key = 0; key < 12; key++) {
        if (!wu_equal_any_case(text, sharps[key]) && !wu_equal_any_case(text, flats[key])) continue;
        *(int32_t *)value = key;
        return true;
    }
    return wu_error(reader->problems, wu_node_place(node), "unknown-word",
                    "\"%s\" is not a key; write %s, and major or minor under \"scale\"", text,
                    type->kind->looks);
}

static json_t *write_key(wu_registry *registry, const wu_type *type, const void *value) {
    return json_string(sharps[*(const int32_t *)value]);
}

static const wu_kind key_kind = {
    read_key, write_key, .looks = "a note such as \"C\", \"F#\" or \"Bb\"",
    .fixed_schema =
        "{\"title\": \"note\", \"type\": \"string\", \"pattern\": \"^[A-Ga-g][#b]?$\"}"};
const wu_type wu_key_type = {.kind = &key_kind, .size = sizeof(int32_t)};

// The stock preset "chip" is stock/presets/chip.preset.json, and so for instruments.
static wu_name stock_name(wu_registry *registry, const char *family, const char *path) {
    char text[64];
    int folder = snprintf(text, sizeof text, "stock/%ss/", family);
    if (strncmp(path, text, (size_t)folder) != 0) return NULL;
    snprintf(text, sizeof text, "%.*s", (int)strcspn(path + folder, "."), path + folder);
    return wu_intern(registry, text);
}

static bool read_named(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    wu_guess guess = {.word = json_string_value(node->json)};
    if (!guess.word && !json_is_null(node->json)) return wu_wrong_type(reader, node, type);
    if (!guess.word || strpbrk(guess.word, "./"))
        return wu_asset_field_kind.read(reader, node, type, value);
    for (const wu_embedded *file = wu_stock_files; file->path; file++) {
        wu_name name = stock_name(reader->registry, type->family, file->path);
        if (name) wu_guess_offer(&guess, name);
        if (!wu_equal(name, guess.word)) continue;
        const wu_asset *asset = wu_load(reader->catalogue, file->path, type->family,
                                        wu_node_place(node), reader->problems);
        *(const wu_asset **)value = asset;
        return asset != NULL;
    }
    return wu_error(reader->problems, wu_node_place(node), "unknown-word",
                    "there is no stock %s \"%s\"; %s", type->family, guess.word,
                    wu_guess_advice(&guess, ""));
}

// The field comes first in its band, and brings all the rest.
static bool read_preset(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const wu_asset *preset = NULL;
    if (!read_named(reader, node, type, &preset)) return false;
    wu_band *band = value;
    if (preset) *band = *(const wu_band *)preset->data;
    band->preset = preset;
    return true;
}

static json_t *write_named(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_asset_field_kind.write(registry, type, value);
}

static json_t *named_schema(wu_schema *schema, const wu_type *type) {
    json_t *names = json_array();
    for (const wu_embedded *file = wu_stock_files; file->path; file++) {
        wu_name name = stock_name(schema->registry, type->family, file->path);
        if (name) json_array_append_new(names, json_string(name));
    }
    return json_pack("{sss[ss]so}", "title", type->family, "type", "string", "null", "examples",
                     names);
}

#define NAMED "a stock name or a file's path, in quotes"
static const wu_kind preset_kind = {read_preset, write_named, .looks = NAMED,
                                    .schema = named_schema};
static const wu_kind named_kind = {read_named, write_named, .looks = NAMED, .schema = named_schema};
const wu_type wu_preset_field_type = {
    .kind = &preset_kind, .size = sizeof(const wu_asset *), .family = "preset"};
const wu_type wu_instrument_field_type = {
    .kind = &named_kind, .size = sizeof(const wu_asset *), .family = "instrument"};
