// The game that is played inside the editor, as other parts see it.
#ifndef WU_EDITOR_PLAY_PLAY_H
#define WU_EDITOR_PLAY_PLAY_H

#include "editor/editor.h"

// NULL while nothing is played. Only read it, and keep no pointer into it beyond the frame. It has
// a project of its own, so compare its names and paths with the editor's by their text.
const wu_world *editor_running_world(const wu_editor *editor);
// The one that is selected among the living, or nobody.
wu_entity editor_live_entity(const wu_editor *editor);

#endif
