// game.json: what a game is called, where it starts, and the words that its other files may use. It
// is also a prefab, for the entity that outlasts every scene.
#ifndef WU_PLAY_SETTINGS_H
#define WU_PLAY_SETTINGS_H

#include "blocks/saves/saves.h"
#include "logic/prefab.h"
#include "world/bindings.h"

#define WU_SETTINGS_FILE "game.json"

typedef struct {
    wu_prefab prefab;
    wu_name title;
    wu_list packs; // names
    wu_list screen, layers, actions;
    const wu_asset *scene, *loading_screen;
    wu_controls controls;
    wu_save_plan saves;
    int32_t units;
} wu_settings;

void wu_add_settings(wu_registry *registry);

#endif
