#include "audio/composer/music.h"

#include "assets/archive/cooked.h"

#include <stdlib.h>

enum { TAIL_BLOCKS = 3 * WU_MIXER_RATE / WU_SCORE_BLOCK }; // of a piece that is played once

typedef struct {
    float gains[WU_PARTS];
} balance;

static const wu_mould_field balance_fields[] = {
    WU_MEMBER(balance, gains, WU_FLOATS, .range = {0, 1e6})};
static const wu_mould balance_mould = {WU_MOULD("balance", balance, balance_fields)};

static const void *load_music(wu_loader *loader) {
    wu_node root;
    wu_commission *piece = wu_load_described(loader, &wu_commission_type, &root);
    if (!piece) return NULL;
    bool has_band = piece->band.preset != NULL;
    for (int part = 0; part < WU_DRUMS; part++)
        has_band |= piece->band.parts[part].instrument != NULL;
    if (!has_band) {
        wu_error(loader->reader.problems, wu_node_place(&root), "missing-key",
                 "nothing plays this piece; add a \"preset\", such as \"chip\" or \"folk\"");
        return NULL;
    }
    wu_composition *self = wu_new_sound(loader, sizeof *self);
    wu_arena *arena = &self->sound.arena;
    self->band = piece->band;
    for (int part = 0; part < WU_DRUMS; part++) {
        const wu_asset *asset = piece->band.parts[part].instrument;
        if (!asset) continue;
        self->instruments[part] = *(const wu_instrument *)asset->data;
        wu_list *partials = &self->instruments[part].partials;
        if (partials->count)
            partials->items =
                wu_arena_copy(arena, partials->items, sizeof(wu_partial) * (size_t)partials->count);
    }
    wu_compose(&self->score, piece);
    if (self->score.notes.count) self->score.notes.items = WU_KEEP(arena, &self->score.notes);
    wu_fill_sines(&self->sines);
    if (!wu_take_cooked(loader, "balance", &balance_mould, self->gains))
        wu_balance_music(self, piece->volume);
    wu_offer_cooked(loader, "balance", &balance_mould, self->gains);
    // An edit of its preset or of an instrument makes it another sound too.
    wu_registry *registry = loader->reader.registry;
    self->sound.version =
        wu_hash_mix(self->sound.version, wu_hash(registry, &wu_commission_type, piece));
    for (int part = 0; part < WU_DRUMS; part++)
        if (piece->band.parts[part].instrument)
            self->sound.version =
                wu_hash_mix(self->sound.version,
                            wu_hash(registry, wu_instrument_kind.type, &self->instruments[part]));
    self->sound.rate = WU_MIXER_RATE;
    self->sound.channels = 2;
    self->sound.loop_to = (int64_t)self->score.blocks * WU_SCORE_BLOCK;
    self->sound.frames = self->sound.loop_to + TAIL_BLOCKS * WU_SCORE_BLOCK;
    self->sound.open = wu_open_music;
    return self;
}

const wu_composition *wu_composition_of(const wu_sound *sound) {
    return sound->open == wu_open_music ? (const wu_composition *)sound : NULL;
}

static void name_chord(wu_buffer *text, const wu_music_mood *mood, int root) {
    int bottom = wu_semitones(mood->scale, root, root);
    int third = wu_semitones(mood->scale, root, root + 2) - bottom;
    int fifth = wu_semitones(mood->scale, root, root + 4) - bottom;
    wu_buffer_format(text, "%s%s", wu_note_name(mood, bottom),
                     fifth == 6   ? "dim"
                     : third == 3 ? "m"
                                  : "");
}

static json_t *describe_chords(const wu_score *score, const wu_section *section) {
    wu_buffer text = {0};
    for (int i = 0; i < section->bars; i++) {
        const int *roots = score->bars[section->first_bar + i].roots;
        if (i) wu_buffer_format(&text, " | ");
        name_chord(&text, &score->mood, roots[0]);
        if (roots[1] == roots[0]) continue;
        wu_buffer_format(&text, " ");
        name_chord(&text, &score->mood, roots[1]);
    }
    json_t *chords = json_string(text.bytes);
    free(text.bytes);
    return chords;
}

static void describe_music(const void *data, json_t *facts) {
    const wu_score *score = &((const wu_composition *)data)->score;
    const wu_music_mood *mood = &score->mood;
    char form[WU_MOST_SECTIONS + 1] = {0};
    json_t *chords = json_object();
    for (int i = 0; i < score->section_count; i++) {
        const wu_section *section = &score->sections[i];
        form[i] = section->letter;
        if (!section->take) json_object_set_new(chords, form + i, describe_chords(score, section));
    }
    wu_describe_sound(data, facts);
    json_object_update_new(
        facts, json_pack("{sssssosssisssosi}", "key", wu_note_name(mood, 0), "scale",
                         wu_scale_type.choices[mood->scale], "tempo", wu_json_number(mood->tempo),
                         "metre", wu_metre_type.choices[mood->metre], "bars", score->bar_count,
                         "form", form, "chords", chords, "notes", score->notes.count));
}

static const wu_asset_kind music_kind = {"music",
                                         "sound",
                                         {".music.json"},
                                         .load = load_music,
                                         .describe = describe_music,
                                         .type = &wu_commission_type};

void wu_add_composer(wu_registry *registry) {
    wu_add_asset_kind(registry, &music_kind);
    wu_add_asset_kind(registry, &wu_preset_kind);
    wu_add_asset_kind(registry, &wu_instrument_kind);
}
