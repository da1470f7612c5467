// What the files of this folder share.
#ifndef WU_EDITOR_CHARACTERS_INSIDE_H
#define WU_EDITOR_CHARACTERS_INSIDE_H

#include "editor/editor.h"
#include "tools/sprites/sprites.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const char *slot, *path;
    gui_picture picture;
} character_garment;

typedef struct {
    editor_derived prefab;
    char motion[64];
    double seconds;
    bool paused;
    float turn, tilt, zoom;
    wu_draw_list list;
    gui_picture picture;
    wu_mesh floor;

    WU_ARRAY(character_garment) garments;
    wu_arena arena;       // of their texts
    uint64_t stocked_for; // a hash of what decides them
    int dyed;             // the slot whose colours are shown, counted from 1; 0 is all
} character_view;

extern const editor_view character_sheet_view;

// NULL until its prefab has loaded with one.
const wu_character *character_shown(const character_view *view);
// Begins a list that looks at `middle` in a studio's light.
void character_begin_picture(wu_draw_list *list, wu_rect size, wu_point middle, float radius,
                             float turn, float tilt);
void character_draw_wardrobe(wu_editor *editor, const editor_pane *pane);
void character_free_wardrobe(wu_editor *editor, character_view *view);

#endif
