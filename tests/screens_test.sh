#!/usr/bin/env bash
# The stock screens, in the game under tests/screens, and the command that copies stock files.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

copy_game() { cp -r "$SOURCE/tests/screens" game; }

test_every_screen_works_by_inputs_at_each_size() {
    copy_game
    for size in "160, 144" "1280, 720"; do
        sed -i "s/\"screen\": \[.*\]/\"screen\": [$size]/" game/game.json
        exits 0 windup test game
    done
}

test_the_screens_replay_exactly() {
    copy_game
    exits 0 windup test game --paranoid --only "a game is saved"
    exits 0 windup test game --paranoid --only "items are"
}

test_a_game_with_a_copy_of_every_stock_screen_has_no_warnings() {
    copy_game
    for path in $(windup stock game | grep 'screens\|widgets\|theme\|title\|loading'); do
        exits 0 windup stock game "$path"
    done
    exits 0 windup check game
    same "$(cat err)" ""
}

test_a_copied_file_replaces_the_stock_one_and_is_never_overwritten() {
    copy_game
    exits 0 windup stock game screens/title.prefab.json
    sed -i 's/menu.quit/Farewell/' game/stock/screens/title.prefab.json
    exits 1 windup stock game stock/screens/title.prefab.json
    holds err "is there already"
    echo 'test("own", function() expect_text("Farewell") end)' >game/tests/screens.lua
    exits 0 windup test game
    exits 0 windup stock game
    holds out "stock/screens/title.prefab.json  (the game has its own)"
    exits 2 windup stock game screens/tilte.prefab.json
    holds err 'did you mean "stock/screens/title.prefab.json"'
}

test_one_entry_is_enough_and_what_is_absent_or_hidden_is_left_out() {
    mkdir -p game/tests
    echo '{}' >game/main.scene.json
    echo '{"scene": "main.scene.json", "extends": "stock/screens.prefab.json",
           "components": {"menus": {"hide": ["save", "rumble"]}}}' >game/game.json
    cat >game/tests/bare.lua <<'END'
test("bare", function()
  press("menu")
  expect_equal(screen_text(), "Paused\nResume\nOptions\nQuit")
  choose("Options")
  expect_equal(screen_text(),
    "Options\nVolume\nMusic\nEffects\nFull screen\nText speed\nNormal\nControls\nEsc Back")
end)
END
    exits 0 windup test game
}

test_each_language_has_every_stock_text() {
    keys() { grep -o '^ *"[a-z_]*":' "$SOURCE/stock/texts/$1.screens.texts.json"; }
    for language in ru de fr es; do same "$(keys $language)" "$(keys en)"; done
}

run_tests
