// A draft of a 2D scene, set up in a world of its own so that the game's systems can draw it. The
// world never steps, and runs neither scripts nor `build`, so all stays where it was placed.
#ifndef WU_EDITOR_FLAT_STAGE_H
#define WU_EDITOR_FLAT_STAGE_H

#include "editor/editor.h"
#include "logic/scene.h"
#include "logic/tileset.h"

// A field that has a place in the view, as its description says.
typedef struct {
    enum { FLAT_BOX, FLAT_PATH, FLAT_WAY, FLAT_LINK } sort;
    const wu_component *component;
    const wu_field *field, *offset; // the second is a box's, or NULL
    gui_box box;                    // in the world
    wu_list items;                  // wu_vec from the entity; or of a link, wu_name
    bool is_drawn;                  // the game shows it
} flat_mark;

typedef struct {
    const wu_placement *placed;
    int index; // in "entities"; -1 if a tile or a map's object places it
    wu_pair at;
    gui_box picture, bounds; // the first is empty if the game shows nothing of it
    const flat_mark *marks;
    int mark_count;
} flat_thing;

// Zeroed, it is empty.
typedef struct {
    wu_project *project; // held
    wu_world *world;
    const wu_scene *scene;
    wu_name tileset_path; // the scene's own may be a mended copy, which is in no file
    wu_map map;           // a copy, whose layers can be hidden; zeroed if the scene has none
    wu_map_layer *layers; // its layers
    flat_thing *things;
    int thing_count;
    gui_box screen;  // what the game shows first
    bool is_partial; // what has errors is left out
    wu_entity ghost;
    wu_arena arena;
} flat_stage;

// It takes over `scene`. False, with the stage as it was, if nothing of it can be loaded.
bool flat_set_stage(flat_stage *stage, wu_editor *editor, json_t *scene);
void flat_clear_stage(flat_stage *stage);
void flat_switch_system(flat_stage *stage, const char *name, bool on);
// Shows a prefab's sprite faintly; NULL takes it away.
void flat_show_ghost(flat_stage *stage, const wu_prefab *prefab, wu_pair at);

// Loads as much of a scene as has no errors, with each entity and layer at its own index.
const wu_asset *flat_load_scene(wu_editor *editor, const json_t *scene, bool *is_partial);
// A project keeps what was loaded in that way until it is closed.
int flat_count_loads(const wu_project *project);

// -1 if the tileset, which may be NULL, has no such character.
int flat_symbol_of(const wu_tileset *tileset, uint32_t character);
uint32_t flat_character_of(const wu_tileset *tileset, int symbol);

// Fills in a thing from its placement, and from its entity's picture.
void flat_find_marks(flat_stage *stage, flat_thing *thing, wu_entity entity);
gui_box flat_around(gui_box a, gui_box b); // an empty one does not count
gui_box flat_between(wu_pair a, wu_pair b);

static inline wu_pair flat_pair_of(wu_vec vec) {
    return (wu_pair){(float)wu_to_double(vec.x), (float)wu_to_double(vec.y)};
}

#endif
