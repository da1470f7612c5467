#!/usr/bin/env bash
# The examples of docs/story.md, as one game that its tests play by inputs.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

# example LINE: the first block of code after that line of the manual.
example() {
    awk -v from="$1" 'index($0, from) == 1 { seen = 1 }
        seen && /^```/ { if (inside) exit; inside = 1; next } inside' "$SOURCE/docs/story.md"
}

make_game() {
    mkdir tests
    for file in keeper.prefab.json keeper.lua storm.cutscene.json; do example "\`$file\`:" >"$file"; done
    example '## Tests' >tests/gate.lua
    echo '{"format": 1, "scene": "main.scene.json"}' >game.json
    echo '{"format": 1, "palette": {"a": "#fff"}, "frames": {"calm": ["a"], "angry": ["a"]}}' \
        >keeper.pixels.json
    cat >main.scene.json <<'END'
{"format": 1, "components": {"environment": {"gravity": [0, 0]}}, "entities": [
  {"name": "player", "at": [20, 40], "components": {"body": {"size": [8, 8]}, "top_down": {}}},
  {"prefab": "keeper.prefab.json", "at": [80, 40]},
  {"name": "gate", "at": [120, 40]}, {"name": "gate_side", "at": [100, 20]}]}
END
    echo '{"format": 1, "entities": [{"name": "player"}, {"name": "gate", "at": [60, 0]}],
        "components": {"environment": {"gravity": [0, 0]}},
        "build": [{"do": "play_cutscene", "cutscene": "storm.cutscene.json"}]}' >storm.scene.json
}

test_the_manuals_examples_play() {
    make_game
    cat >tests/more.lua <<'END'
test("refusing, with her back to him at first", function()
  walk_to(world.find("keeper").position - vec(14, 0))
  press("left", 2)
  expect(not world.find("keeper").interactable.offered)
  interact(world.find("keeper"))
  answer("refuse")
  expect_equal(read_dialogue(), { "Then go home." })
  expect(not game:flag("gate_open"))
end)
test("the storm", { scene = "storm.scene.json" }, function()
  expect_equal(read_dialogue(), { "A storm is coming." })
  expect(game:flag("warned"))
end)
END
    exits 0 windup check .
    exits 0 windup test .
    holds out "3 passed, 0 failed"
}

test_the_helpers_say_what_is_missing() {
    make_game
    cat >tests/gate.lua <<'END'
test("silence", function() read_dialogue() end)
test("switched off", function()
  world.find("keeper").interactable.enabled = false
  interact(world.find("keeper"))
end)
test("wrong key", function()
  walk_to(world.find("keeper"))
  press("confirm")
  answer("bribe")
end)
END
    exits 1 windup test .
    cat out err >all
    holds all "there is no dialogue or cutscene"
    holds all "is not offered"
    holds all 'no control "bribe" can be chosen'
}

test_an_action_that_stops_the_game_names_the_line_that_called_it() {
    make_game
    sed -i '5s/^/game:set_palette({ slot = "*", to = { "#000", "#fff" }, target = "player" }) /' keeper.lua
    exits 1 windup test .
    holds err 'keeper.lua:5: only the scene and the game have palettes'
}

test_a_mood_that_the_portrait_lacks_is_only_warned_of() {
    make_game
    sed -i 's/values = { toll = 3 }/&, mood = "sad"/' keeper.lua
    exits 0 windup test .
    holds err 'keeper.pixels.json has no mood "sad"'
}

run_tests
