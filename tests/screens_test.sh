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

test_a_theme_may_add_names_but_a_misspelt_one_is_warned_of() {
    copy_game
    echo '{"extends": "stock/default.theme.json", "colors": {"papr": "#123", "pink": "#f9f"},
           "styles": {"buton": {"fill": "pink"}, "slider": {}, "shop": {}}}' >game/my.theme.json
    exits 0 windup check game
    holds err 'the theme colour "papr"; did you mean "paper"?'
    holds err 'the style "buton"; did you mean "button"?'
    holds out "2 warnings"
}

test_names_of_items_quests_stages_and_moods_are_checked_in_lua() {
    copy_game
    echo '{"components": {"speaker": {"portrait": "face.pixels.json"}}}' >game/ada.prefab.json
    echo '{"palette": {"a": "#fff"}, "frames": {"angry": ["a"]}}' >game/face.pixels.json
    cat >game/right.lua <<'END'
local queue = {}
function queue:take(name) return name end
return function(e, kind)
  e:give("coin", 3) e:give("co" .. kind) e:use("$chosen") queue:take("ticket")
  e:say("Hm", { mood = "angry", values = { mood = "any" } })
  quests.cat:advance("found") quests[kind]:advance("any") quests.cat:start(true)
  return quests.cat.stage == "fo" .. kind or quests.cat.state == "done"
end
END
    cat >game/wrong.lua <<'END'
return function(e)
  e:give("coim", 3) e:has_item({ item = "dol" }) e:spend "potoin" print(world.item("con"))
  quests.lamb:start() e:start_quest("cats")
  quests.cat:advance("fuond") e:advance_quest("cat", { to = "foun" })
  e:say("Hm", { mood = "angy" })
  return quests["cat"].stage ~= "founf" and quests.cat.stage == "fund"
end
END
    exits 0 windup check game
    for name in coim dol potoin con lamb cats fuond foun angy founf fund; do
        holds err "\"$name\"; did you mean"
    done
    holds err "wrong.lua:4:22: warning"
    holds out "11 warnings"
}

test_each_language_has_every_stock_text() {
    keys() { grep -o '^ *"[a-z_]*":' "$SOURCE/stock/texts/$1.screens.texts.json"; }
    for language in ru de fr es; do same "$(keys $language)" "$(keys en)"; done
}

run_tests
