std = "lua54"
max_line_length = 100
-- The engine's API; src/script/api.d.lua describes it.
read_globals = {
  "world", "input", "draw", "vec", "wait", "wait_for", "parallel", "race", "breakpoint",
  "assets", "declare", "define", "cutscene", "quests", "rooms", "texts", "generator", "land",
}
globals = { "game", "scene" } -- entities, whose components may be written
self = false
files["**/*.d.lua"] = { ignore = { "1..", "2.." } }
-- What a game's tests have beside it; src/script/test.d.lua describes that.
files["**/tests/**/*.lua"] = {
  read_globals = {
    "test", "press", "hold", "release", "point_at", "type_text", "use_device", "wait_ticks",
    "restart",
    "expect", "expect_equal", "expect_near", "expect_above", "expect_below", "expect_screen",
    "loaded_assets", "move_mouse", "jump_to", "dash_to", "look_at", "lock_on", "grapple_to",
    "point_to", "aim_at",
    "walk_to", "focus_on", "choose", "click_on", "screen_text", "focused_text", "expect_text",
    "interact", "read_dialogue", "answer", "skip_cutscene", "expect_palette", "screen_colors",
  },
}
-- What a game's extensions of the editor have; src/script/editor.d.lua describes that.
files["**/editor/**/*.lua"] = { read_globals = { "editor" } }
-- What a command's scripts have; src/script/tool.d.lua describes that.
files["**/*.tool.lua"] = { read_globals = { "tool" } }
files["bench"] = { std = "luajit+love" }
