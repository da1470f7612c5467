// A sound that goes round for as long as its entity is there: a waterfall, an engine, the wind.
#include "blocks/sound/sound.h"

#include "blocks/stock.h"

static const wu_field source_fields[] = {
    WU_FIELD_OF(wu_sound_source, sound, &wu_sound_type, .help = "What it plays."),
    WU_FIELD(wu_sound_source, playing, .initial = "true", .help = "Switches it on and off."),
    WU_FIELD(wu_sound_source, placed, .initial = "true",
             .help = "It comes from its entity; else it is heard alike everywhere."),
    WU_FIELD(wu_sound_source, fade, .initial = "0.1", .range = {0, 600}, .unit = "s",
             .help = "How long it takes to come and to go."),
    WU_VOICING_FIELDS(wu_sound_source, "0"),
};

const wu_component wu_sound_source_component = {
    {WU_STRUCT("sound_source", wu_sound_source, source_fields), .short_for = "sound",
     .help =
         "Plays a sound round and round. Its volume and pitch can be set or tweened meanwhile."},
};

void wu_add_sound_source(wu_registry *registry) {
    wu_add_component(registry, &wu_sound_source_component);
}
