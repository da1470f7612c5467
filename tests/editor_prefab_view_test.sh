#!/usr/bin/env bash
# The 2D view of a prefab, with a type of the game's own.
# shellcheck source=support/editor_2d.sh
source "$(dirname "$0")/support/editor_2d.sh"

test_a_lua_type_has_handles_in_a_prefab() {
    windup new game >/dev/null
    mkdir -p game/types
    cat >game/types/beat.lua <<'END'
define.component({ name = "beat", fields = {
  { name = "area", type = "vector", default = { 16, 16 }, fitted = true },
} })
define.component({ name = "round", fields = {
  { name = "stops", type = "vector", list = true, fitted = true },
} })
END
    echo '{"format": 1, "components": {"beat": {}, "round": {}}}' >game/guard.prefab.json
    start_editor game guard.prefab.json
    drag "beat.area 4" "$(at 0 -20)"
    drag "round.stops 0" "$(at 12 4)"
    drag "round.stops 2" "$(at -12 4)"
    save_all
    holds game/guard.prefab.json '"beat": {"area": [16, 20]}, "round": {"stops": [[12, 4], [-12, 4]]}'
    quit_editor
    windup check game
}

run_tests
