#!/usr/bin/env bash
# Palettes and shaders through the program: check, test, and a window with hot reload.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

make_game() {
    mkdir -p game/shaders game/tests
    echo '{"scene": "main.scene.json", "screen": [32, 32], "components": {"palettes":
      {"slots": {"stone": "stock/palettes/ink.palette.json"}}}}' >game/game.json
    echo '{"components": {"lighting": 1, "wash": {"screen": true}}, "entities": [{"components":
      {"shape": {}, "look": "stone", "shadow": {}, "light": {"flicker": 0.5}}}]}' >game/main.scene.json
    printf 'uniform float level;\nvec4 effect() {\n  return vec4(vec3(level), 1.0);\n}\n' \
        >game/shaders/wash.glsl
}

# waits_for FILE TEXT
waits_for() {
    for _ in $(seq 300); do
        grep -qF -- "$2" "$1" && return
        sleep 0.1
    done
    holds "$@"
}

test_check_names_the_line_of_a_shader_and_a_misspelt_slot() {
    make_game
    exits 0 windup check game
    holds out "0 errors, 0 warnings"
    sed -i 's/vec3(level)/vec3(levle)/' game/shaders/wash.glsl
    sed -i 's/"stone"/"stoen"/' game/main.scene.json
    exits 1 windup check game
    holds err "game/shaders/wash.glsl:3:"
    holds err 'did you mean "stone"?'
}

test_check_warns_of_a_misspelt_layer_or_tile_in_an_action() {
    make_game
    echo '{"tiles": {"w": {}}}' >game/a.tileset.json
    echo '{"tileset": "a.tileset.json", "layers": [{"name": "paint", "rows": ["w"]}], "build": [
      {"do": "set_tile", "tile": "w", "layer": "paint"}, {"do": "set_tile", "tile": "."},
      {"do": "fill_tiles", "tile": "Q", "layer": "pant"}]}' >game/main.scene.json
    exits 0 windup check game
    holds out "2 warnings"
    holds err 'the tile "Q"'
    holds err 'did you mean "paint"?'
}

test_check_warns_of_what_glsl_es_refuses() {
    make_game
    sed -i 's/vec3(level)/vec3(level * 2)/' game/shaders/wash.glsl
    exits 0 windup check game
    holds err "game/shaders/wash.glsl:3:"
    holds err "GLSL ES"
}

test_lua_tests_see_the_colours_of_the_screen() {
    make_game
    cat >game/tests/colours.lua <<'END'
test("keeps to the palette", function()
  expect_equal(screen_colors(), { "#1d1b26" })
  scene.wash.level = 1
  scene:set_palette({ slot = "stone", to = { "#000", "#0f0" } })
  wait_ticks(2)
  expect_equal(screen_colors(), { "#00ff00" })
  expect_palette()
  expect_palette({ "#0F0" })
end)
test("strays", function() expect_palette({ "#000", "#fff" }) end)
END
    exits 1 windup test game --paranoid
    holds out "ok     tests/colours.lua: keeps to the palette"
    holds err "the screen has #1d1b26, which is not in the palette"
}

test_a_broken_edit_is_reported_and_the_game_goes_on() {
    make_game
    sed -i 's/vec3(level)/vec3(first)/' game/shaders/wash.glsl
    SDL_VIDEODRIVER=offscreen SDL_AUDIODRIVER=dummy "$WINDUP" run game --ticks 3600 \
        --save-dir saves >out 2>err &
    local running=$!
    waits_for err "game/shaders/wash.glsl:3:"
    sed -i '1i // One line more.' game/shaders/wash.glsl
    waits_for err "game/shaders/wash.glsl:4:"
    holds err "Reloaded wash.glsl"
    kill "$running"
    wait "$running"
}

run_tests
