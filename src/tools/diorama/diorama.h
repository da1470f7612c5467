// A diorama is a draft of a 3D scene, a room, a kit's piece or a prefab, laid out to be looked at
// and picked from. Each placement is read by itself, so an edit costs only what it touches, and a
// broken one hides no other. Nothing here needs a screen.
#ifndef WU_TOOLS_DIORAMA_DIORAMA_H
#define WU_TOOLS_DIORAMA_DIORAMA_H

#include "blocks/kits/layout.h"
#include "blocks/rooms/plan.h"
#include "play/project.h"
#include "tools/diorama/effigy.h"
#include "tools/workspace/workspace.h"

typedef enum { WU_OF_SCENE, WU_OF_ROOM, WU_OF_PIECE, WU_OF_PREFAB } wu_diorama_sort;

// The lists of exhibits. The last holds what is not the draft's to edit, such as a lining.
enum { WU_PIECE_LIST, WU_ENTITY_LIST, WU_BACKDROP_LIST, WU_EXHIBIT_LISTS };

typedef struct {
    const wu_effigy *effigy;
    wu_vec at;
} wu_standee;

// One item of "pieces" or "entities".
typedef struct {
    wu_box bounds; // of all that it shows; or of `at`
    wu_box reach;  // the same with its lamps
    int layer;
    bool is_broken;
    bool is_square;  // it turns by quarters only
    bool keeps_grid; // it takes `cells`
    bool has_ids;    // it is an assembly with markers that have
    bool is_faint;
    bool is_marked; // for the owner to set: it is drawn as selected
    wu_box cells;
    wu_vec at;
    wu_list props, ornaments, standees, boxes; // wu_prop, wu_ornament, wu_standee, wu_piece
} wu_exhibit;

typedef struct {
    char *name;
    bool hidden, locked; // for the owner to set
    int count;
} wu_diorama_layer;

// Those that every diorama has; the named ones follow.
enum { WU_NO_LAYER, WU_ENTITY_LAYER, WU_BACKDROP_LAYER, WU_NAMED_LAYERS };

typedef struct {
    wu_workspace *workspace;
    wu_draft *draft;
    wu_diorama_sort sort;
    const char *piece;    // of a kit
    const char *lists[2]; // their pointers; NULL for one that such a file lacks
    wu_project *project;

    // These are from the last version of the rest of the file that loaded.
    const wu_kit *kit;        // never NULL
    const char *kit_path;     // NULL if it did not load
    const wu_room_file *room; // without its own pieces and entities; or NULL
    wu_air air;
    int32_t seed;
    char trouble[200]; // why the newest did not, or ""

    WU_ARRAY(wu_exhibit *) exhibits[WU_EXHIBIT_LISTS];
    WU_ARRAY(wu_diorama_layer) layers;
    WU_ARRAY(wu_box) neighbours; // the shapes of the rooms that a room joins
    wu_effigies effigies;
    wu_arena arena;   // is freed when it takes another project
    wu_arena names;   // lasts
    int64_t changes;  // of the workspace's that it has followed
    int64_t readings; // how many placements it has read
    bool is_outdated; // another draft has changed, so it should be given a new project
    const wu_plan *plan;
    const wu_room *in_plan;
} wu_diorama;

// `piece` is for a kit. It is empty until it has a project.
wu_diorama *wu_diorama_open(wu_workspace *workspace, wu_draft *draft, wu_diorama_sort sort,
                            const char *piece);
void wu_diorama_close(wu_diorama *diorama);
// Reads all again, with this project's assets, which must outlast the next such call. `files` is
// where a room's plan is looked for.
void wu_diorama_use(wu_diorama *diorama, wu_project *project, wu_paths files);
// Catches up with the draft.
void wu_diorama_follow(wu_diorama *diorama);

typedef struct {
    int list, index; // an index of -1 is none
} wu_exhibit_number;

// The exhibit that a pointer leads to or into.
wu_exhibit_number wu_exhibit_at(const wu_diorama *diorama, const char *pointer);
const char *wu_pointer_to_exhibit(wu_arena *arena, const wu_diorama *diorama,
                                  wu_exhibit_number number);
wu_exhibit *wu_numbered_exhibit(const wu_diorama *diorama, wu_exhibit_number number); // or NULL
json_t *wu_json_of_exhibit(const wu_diorama *diorama, wu_exhibit_number number);

// A placement that need not be in the draft, for a preview. Never NULL.
wu_exhibit *wu_read_exhibit(wu_diorama *diorama, int list, json_t *placement);
void wu_free_exhibit(wu_exhibit *exhibit);

// Up to three numbers; whatever else is there counts as 0.
wu_vec wu_vec_in_json(const json_t *json);
json_t *wu_json_of_place(wu_vec place);

// ---- Looking at it

// What is left out, so that the eye can look in from outside.
typedef struct {
    bool ceilings, near_walls;
    bool storeys; // all that stands at `top` or above
    wu_fixed top;
} wu_cutaway;

void wu_draw_diorama(const wu_diorama *diorama, const wu_cutaway *cutaway, wu_frame *frame);
// Whole, tinted, and moved by `shift`.
void wu_draw_exhibit(const wu_exhibit *exhibit, wu_vec shift, wu_finish finish, wu_frame *frame);
// Of all that is not faint; a small box if there is nothing.
wu_box wu_diorama_bounds(const wu_diorama *diorama);
// It is neither in a hidden layer nor above the cut.
bool wu_is_on_show(const wu_diorama *diorama, const wu_cutaway *cutaway, const wu_exhibit *exhibit);

typedef struct {
    wu_exhibit_number exhibit; // none if what was met is locked, or a backdrop
    float distance;            // INFINITY if nothing was
    wu_point normal;
} wu_diorama_hit;

// By the triangles of what is drawn. A piece that is cut away is taken only if no other is.
wu_diorama_hit wu_pick_in_diorama(const wu_diorama *diorama, const wu_cutaway *cutaway,
                                  const wu_line_of_sight *ray);

#endif
