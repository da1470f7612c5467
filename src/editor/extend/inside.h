// A game's own additions to the editor: its editor/*.lua, in one sandbox that no game ever sees.
// docs/editor-lua.md describes them, and src/script/editor.d.lua their API.
#ifndef WU_EDITOR_EXTEND_INSIDE_H
#define WU_EDITOR_EXTEND_INSIDE_H

#include "editor/editor.h"
#include "editor/solid/addons.h"
#include "script/plain_json.h"

typedef enum { EXTEND_COMMAND, EXTEND_PANEL, EXTEND_TOOL, EXTEND_OVERLAY } extend_sort;
typedef enum { EXTEND_ANYWHERE, EXTEND_IN_2D, EXTEND_IN_3D } extend_where;

// One thing that a script has declared.
typedef struct {
    extend_sort sort;
    const char *name, *help, *shortcut, *icon;
    extend_where where;
    editor_area area;
    void *owner;     // the extend_state
    int function;    // in Lua's registry
    bool has_failed; // it would in every frame, so it rests until the files are loaded again
} extend_item;

typedef struct {
    const char *text;
    wu_place place; // of an error; what was printed has no path
} extend_line;

// A handle of the 2D view that is being dragged.
typedef struct {
    uint64_t name; // 0 while there is none
    double offset[2];
} extend_grip;

typedef struct {
    wu_editor *editor;
    lua_State *lua;     // NULL if the game has no extensions
    wu_project project; // the saved files, for `require`
    uint64_t stamp;     // of the scripts, as they were loaded
    int loads;
    uint64_t chance;
    wu_arena arena; // is freed by the next load

    WU_ARRAY(extend_item) items;
    editor_command *commands;
    editor_pane *panes, log_panes[2];
    WU_ARRAY(extend_line) log;  // it owns the texts
    const extend_item *running; // NULL while the files load
    int64_t last_edit;          // the count of changes after a script's latest

    const extend_item *tool; // in hand
    const editor_tab *tool_tab;
    const editor_viewport *viewport; // these three while a tool or an overlay runs
    solid_scene *scene;
    bool has_mouse;
    extend_grip grip;
    bool is_stroking; // the left button went down for the tool
    bool is_given_up; // the drag that is going on
} extend_state;

static inline extend_state *extend_of(lua_State *lua) {
    return wu_sandbox_context(lua);
}

// ---- extensions.c

// Calls the item's function with what `push` pushes, if that is not NULL.
void extend_call(extend_state *state, extend_item *item, void (*push)(lua_State *lua));
// Takes back the open step, if it is a script's.
void extend_take_back(extend_state *state);

// ---- log.c

void extend_print(void *state, const char *line);
void extend_show_error(extend_state *state, const wu_script_error *error, const char *fallback);
void extend_clear_log(extend_state *state);
void extend_add_log_pane(extend_state *state);

// ---- items.c

extern const luaL_Reg extend_declarations[];
// Turns the items into commands and panes.
void extend_install(extend_state *state);
bool extend_suits_view(const extend_state *state, const extend_item *item);
void extend_take_tool(extend_state *state, const extend_item *tool); // NULL puts it down

// ---- vectors.c

void extend_open_vectors(lua_State *lua);
void extend_push_place(lua_State *lua, const double place[3]);
void extend_expect_place(lua_State *lua, int index, double place[3]);
void extend_push_vec(lua_State *lua, wu_vec vec);
wu_vec extend_expect_vec(lua_State *lua, int index);

// ---- drafts.c, queries.c, widgets.c and viewport.c

extern const luaL_Reg extend_draft_functions[], extend_queries[];
void extend_push_widgets(lua_State *lua);
bool extend_over_viewport(wu_editor *editor, void *context, const editor_viewport *viewport);

#endif
