// Changes a 2D scene's entities as a person would write them. `pointer` leads to an entity, or is
// "" for a prefab.
#ifndef WU_TOOLS_SCENES_PLACING_H
#define WU_TOOLS_SCENES_PLACING_H

#include "logic/prefab.h"
#include "tools/workspace/workspace.h"

// What is no number counts as 0.
wu_pair wu_pair_of(const json_t *list);
// To a hundredth.
json_t *wu_place_json(double x, double y);
// A new list, which keeps any third number.
json_t *wu_moved_place(const json_t *place, double by_x, double by_y);

// Turns a prefab's path into an object, so that it can be given more.
void wu_spell_out(wu_workspace *workspace, wu_draft *draft, const char *pointer);
void wu_move_placed(wu_workspace *workspace, wu_draft *draft, const char *pointer, double by_x,
                    double by_y);

// One field of an entity's component. `base` is the prefab that the entity starts from, or NULL.
typedef struct {
    wu_registry *registry;
    const wu_prefab *base;
    const wu_component *component;
    const wu_field *field;
} wu_part_field;

// It takes over `value`. One that equals the inherited value is left out, and a short form is kept.
void wu_set_part_field(wu_workspace *workspace, wu_draft *draft, const char *pointer,
                       wu_part_field place, json_t *value);

// Gives the entities of this list their ids and adds them. Returns the index of the first, or -1.
int wu_add_placed(wu_workspace *workspace, const wu_registry *registry, wu_draft *draft,
                  json_t *entities);

// Joins the entity to those that differ only in their place and the "size" of their one component,
// for as long as two of them make a rectangle. The older stays. Returns its index.
int wu_merge_placed(wu_workspace *workspace, wu_draft *draft, int index);

#endif
