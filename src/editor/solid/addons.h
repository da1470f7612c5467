// How another part adds tools and overlays to the view of a 3D scene, a room or a kit.
#ifndef WU_EDITOR_SOLID_ADDONS_H
#define WU_EDITOR_SOLID_ADDONS_H

#include "editor/solid/viewport.h"
#include "tools/diorama/diorama.h"

// What the tab in front shows.
typedef struct {
    wu_draft *draft;
    solid_viewport view;
    wu_diorama *diorama; // its `room` is the last good one of a *.room.json, and follows each edit
    wu_cutaway cutaway;
    // Whose tool is in hand, or NULL for the view's own. While it is another's, the view leaves the
    // left button alone; Escape takes it back.
    const void *tool;
} solid_scene;

// Each may be NULL.
typedef struct {
    // Adds controls to the row above the picture. Start each with gui_same_line().
    void (*toolbar)(wu_editor *editor, solid_scene *scene);
    // Adds meshes to scene->view.frame.
    void (*meshes)(wu_editor *editor, solid_scene *scene);
    // Lines, handles and tools, before the view's own. Heed and set scene->view.mouse_taken.
    void (*overlay)(wu_editor *editor, solid_scene *scene);
} solid_addon;

// It is not copied. Your part must come after "solid" in parts.def.
void solid_add_addon(wu_editor *editor, const solid_addon *addon);
// NULL unless such a tab is in front.
solid_scene *solid_scene_in_front(wu_editor *editor);

#endif
