#!/usr/bin/env bash
# The examples of docs/tiles.md, through the program.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh" "$1"

test_the_example_is_clean_and_paints_under_paranoid() {
    exits 0 windup check "$SOURCE/tests/tiles"
    exits 0 windup run "$SOURCE/tests/tiles" --headless --ticks 5 --paranoid --dump -
    holds out '╶─┼─╴'
}

test_strokes_are_there_on_coming_back_to_a_persistent_scene() {
    cp -r "$SOURCE/tests/tiles" game
    sed -i 's/"script": "strokes.lua"/"persistent": ["tile_edits"]/' game/main.scene.json
    mkdir game/tests
    cat >game/tests/back.lua <<'END'
test("strokes come back", function()
  world.link_tiles(14, 4, 18, 4, "s", "paint")
  world.set_tile(0, 0, nil, "water")
  local before = scene
  game:go_to_scene()
  wait_ticks(3)
  expect(scene ~= before)
  expect_equal(world.links(15, 4, "paint"), "ew")
  expect_equal(world.tile(0, 0, "water"), nil)
  expect_equal(world.tile(1, 0, "water"), "~")
end)
END
    exits 0 windup test game --paranoid
}

run_tests
