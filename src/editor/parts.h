// Declares the function of each part in parts.def.
#ifndef WU_EDITOR_PARTS_H
#define WU_EDITOR_PARTS_H

#include "editor/editor.h"

#define PART(name) void editor_add_##name(wu_editor *editor);
#include "editor/parts.def"
#undef PART

#endif
