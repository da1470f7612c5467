// Which music plays is state, so a rewind, a load or a reload leads to the right piece.
//
// A scene's own music comes first. The game entity keeps a copy of the latest, which plays on in
// scenes that have none.
#include "blocks/sound/sound.h"

#include "blocks/stock.h"
#include "logic/actions.h"

// clang-format off
#define MUSIC_FIELDS(is_required) \
    WU_FIELD_OF(wu_music, piece, &wu_sound_type, .required = (is_required), \
                .help = "What plays. If it is playing already, it goes on."), \
    WU_FIELD(wu_music, volume, .initial = "1", .range = {0, 4}, \
             .help = "What its loudness is multiplied by."), \
    WU_FIELD(wu_music, crossfade, .initial = "1", .range = {0, 600}, .unit = "s", \
             .help = "How long it takes to replace another piece."), \
    WU_FIELD(wu_music, fade_in, .range = {0, 600}, .unit = "s", \
             .help = "How long it takes to rise out of silence."), \
    WU_FIELD(wu_music, loops, .initial = "true", .help = "Else it plays once.")
// clang-format on

static const wu_field music_fields[] = {
    MUSIC_FIELDS(false),
    WU_FIELD(wu_music, take, .state = true, .help = "When this changes, the piece starts again."),
};

static wu_music *music_on(const wu_world *world, wu_entity entity) {
    return wu_get(world, entity, &wu_music_component);
}

wu_music wu_music_of(const wu_world *world) {
    const wu_music *scene = music_on(world, wu_scene_entity(world));
    const wu_music *game = music_on(world, wu_game_entity(world));
    wu_music music = scene ? *scene : game ? *game : (wu_music){0};
    music.take = game ? game->take : 0;
    return music;
}

static void set_music(wu_world *world, wu_music music) {
    wu_music *game = wu_add(world, wu_game_entity(world), &wu_music_component, NULL);
    wu_music *scene = music_on(world, wu_scene_entity(world));
    if (game) *game = music;
    if (scene) *scene = music;
}

static void copy_to_game(wu_world *world, wu_entity entity) {
    if (wu_same(entity, wu_scene_entity(world))) set_music(world, wu_music_of(world));
}

// The world cannot know whether a piece that plays once is over, so that always starts again.
static void begin(wu_world *world, wu_music music, bool restart) {
    const wu_music *before = music_on(world, wu_game_entity(world));
    bool again = before && music.piece == before->piece && (restart || !before->loops);
    music.take = (int32_t)((before ? (uint32_t)before->take : 0) + again);
    set_music(world, music);
}

static void begin_with_scene(wu_world *world, wu_entity entity) {
    if (wu_same(entity, wu_scene_entity(world))) begin(world, wu_music_of(world), false);
}

const wu_component wu_music_component = {
    {WU_STRUCT("music", wu_music, music_fields), .short_for = "piece",
     .help = "The music of a scene, or of the game. A scene that has none keeps what is playing."},
    .scene_only = true,
    .game_only = true,
    .start = begin_with_scene,
    .changed = copy_to_game,
};

typedef struct {
    wu_music music; // first, so that its fields serve here
    bool restart;
} playing;

static const wu_field playing_fields[] = {
    MUSIC_FIELDS(true),
    WU_FIELD(playing, restart, .help = "Starts it again even if it is playing."),
};

static void run_play_music(wu_world *world, wu_cast *cast, const void *data) {
    const playing *wanted = data;
    begin(world, wanted->music, wanted->restart);
}

typedef struct {
    double seconds;
} stopping;

static const wu_field stopping_fields[] = {
    WU_FIELD(stopping, seconds, .initial = "1", .range = {0, 600}, .unit = "s",
             .help = "How long it takes to fade."),
};

static void run_stop_music(wu_world *world, wu_cast *cast, const void *data) {
    wu_music music = wu_music_of(world);
    if (!music.piece) return;
    music.piece = NULL;
    music.crossfade = ((const stopping *)data)->seconds;
    set_music(world, music);
}

void wu_add_music(wu_registry *registry) {
    static const wu_action play = {{WU_STRUCT("play_music", playing, playing_fields),
                                    .help = "Changes the music, until a scene brings its own."},
                                   run_play_music};
    static const wu_action stop = {
        {WU_STRUCT("stop_music", stopping, stopping_fields), .help = "Fades the music out."},
        run_stop_music};
    wu_add_component(registry, &wu_music_component);
    wu_add_action(registry, &play);
    wu_add_action(registry, &stop);
}
