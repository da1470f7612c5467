#include "world/options.h"

#include "data/kind.h"
#include "world/world.h"

static const wu_field options_fields[] = {
    WU_FIELD(wu_options, volume, .initial = "0.8", .range = {0, 1}, .help = "Of all sound."),
    WU_FIELD(wu_options, music_volume, .initial = "0.8", .range = {0, 1}, .help = "Of music."),
    WU_FIELD(wu_options, effects_volume, .initial = "0.8", .range = {0, 1},
             .help = "Of all but music."),
    WU_FIELD(wu_options, full_screen, .help = "Whether the game fills the display."),
    WU_FIELD(wu_options, language, .help = "Its code, such as \"en\"; else the game's first."),
    WU_FIELD(wu_options, text_speed, .initial = "45", .range = {0, 1000}, .unit = "letters/s",
             .help = "How fast dialogue appears; 0 is all at once."),
    WU_FIELD(wu_options, rumble, .initial = "1", .range = {0, 1},
             .help = "How strongly controllers shake."),
    WU_FIELD(wu_options, dead_zone, .initial = "0.2", .range = {0, 0.8},
             .help = "The share of a stick's travel that counts as none."),
    WU_FIELD(wu_options, look_speed, .initial = "1", .range = {0.1, 4},
             .help = "Multiplies how fast the mouse, sticks and keys turn an orbit camera."),
    WU_FIELD(wu_options, invert_x, .help = "Looking left and right change places."),
    WU_FIELD(wu_options, invert_y, .help = "Looking up and down change places."),
};
const wu_component wu_options_component = {
    {WU_STRUCT("options", wu_options, options_fields),
     .help = "The player's choices. It belongs in game.json, which gives their first values."},
    .game_only = true,
    .setting = true,
};

const wu_options *wu_options_of(const wu_world *world) {
    const wu_options *own = wu_get(world, wu_game_entity(world), &wu_options_component);
    return own ? own : wu_initial(wu_world_registry(world), &wu_options_component.type);
}
