std = "lua54"
max_line_length = 100
-- The engine's API; src/script/api.d.lua describes it.
read_globals = {
  "world", "input", "draw", "vec", "wait", "wait_for", "parallel", "race", "breakpoint",
}
globals = { "game", "scene" } -- entities, whose components may be written
self = false
files["**/*.d.lua"] = { ignore = { "1..", "2.." } }
files["bench"] = { std = "luajit+love" }
