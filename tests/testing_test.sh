#!/usr/bin/env bash
# `windup test`: Lua tests, their pictures and replays, and --accept.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

# scene NAME CONTROLLER ROW...: the player starts at the P, and the goal is at the G.
scene() {
    local rows gravity=900
    rows=$(printf '"%s",' "${@:3}")
    [ "$2" = platformer ] || gravity=0
    echo '{"name": "player", "components": {"body": {"size": [10, 14]}, "'"$2"'": {},
           "shape": {"size": [10, 14], "color": "#fff"}}}' >"g/$1.prefab.json"
    echo '{"tiles": {"#": {"solid": true}, "P": {"entity": {"prefab": "'"$1"'.prefab.json"}},
           "G": {"entity": {"prefab": "goal.prefab.json"}}}}' >"g/$1.tileset.json"
    echo '{"components": {"environment": {"gravity": [0, '$gravity']}}, "tileset": "'"$1"'.tileset.json",
           "layers": [{"rows": ['"${rows%,}"']}]}' >"g/$1.scene.json"
}

make_game() {
    mkdir -p g/tests
    echo '{"scene": "main.scene.json", "screen": [96, 48]}' >g/game.json
    echo '{"name": "goal"}' >g/goal.prefab.json
    scene main platformer "#    #" "#P  G#" "######"
}

# The standard input becomes tests/a.lua.
given() { make_game && cat >g/tests/a.lua; }

# The standard input becomes the player's script.
script() {
    cat >g/player.lua
    sed -i 's/"body":/"script": "player.lua", &/' g/main.prefab.json
}

ends_with() { same "$(tail -n 1 out)" "$1"; }
lacks() { if grep -qF -- "$2" "$1"; then fail "$1 holds '$2': $(cat "$1")"; fi; }

test_each_test_has_a_fresh_game_at_its_scene_and_seed() {
    given <<'LUA'
local runs = 0
for _, name in ipairs({ "first", "second" }) do
  test(name, function()
    runs = runs + 1
    expect_equal({ runs, world.tick(), world.find("player").position.x }, { 1, 0, 24 })
    hold("right")
    wait(0.5)
    expect_equal(world.tick(), 30)
    expect_above(world.find("player").position.x, 60)
  end)
end
test("elsewhere", { scene = "other.scene.json" }, function()
  expect_equal(world.find("player").position.x, 8)
end)
test("seeded", { seed = 7 }, function() wait() print("in tick " .. expect(world.tick())) end)
LUA
    scene other top_down "P"
    exits 0 windup test g --paranoid
    holds out "ok     tests/a.lua: second"
    ends_with "4 passed, 0 failed"
    exits 0 windup test g --only seeded --record r
    holds r "seed 7"
    holds out "       in tick 1"
    [ ! -e g/.windup ] || fail "passing tests left files"
}

test_every_input_reaches_the_game_and_the_recording() {
    given <<'LUA'
test("inputs", function()
  press("jump")
  press("jump", 2)
  expect(input.held("jump"))
  hold("right", 40)
  hold("p2.left")
  point_at(5, -6)
  use_device("p2.controller")
  wait_ticks(3)
  expect_near(input.axis("left", "right"), 0.4, 0.001)
  expect_equal(input.pointer(), vec(5, -6))
  release("right")
  wait()
  release()
  type_text(("é"):rep(16))
  expect_equal(input.typed(), "é")
  wait()
end)
test("another", function() expect(true) end)
LUA
    exits 1 windup test g --record r
    holds err "not 2 tests; pick one with --only"
    exits 0 windup test g --only inputs --record g/tests/kept.replay
    same "$(grep '^[0-9]' g/tests/kept.replay | tr '\n' '|')" \
        '1 jump|1|2 jump|3 right=40 p2.left p2.using:controller @5,-6|1 p2.left|1 "ééééééééééééééé"|2 "é"|'
    exits 0 windup test g --only kept
    ends_with "1 passed, 0 failed"
    exits 1 windup test g --only kpet
    holds err 'no test has "kpet"'
}

test_an_event_from_between_ticks_is_heard_once() {
    given <<'LUA'
test("once", function()
  game:checkpoint()
  wait_for("checkpoint_set")
  local again = race(function() wait_for("checkpoint_set") end, function() wait_ticks(5) end) == 1
  expect_equal(again, false)
end)
LUA
    exits 0 windup test g
}

test_waiting_for_events_conditions_and_branches() {
    given <<'LUA'
local function settle() wait_for(function() return world.find("player").body.grounded end) end
test("an event during the press", function()
  settle()
  press("jump")
  local tick = world.tick()
  expect_equal(wait_for("jumped").entity, world.find("player"))
  expect_equal(world.tick(), tick)
  wait_for("landed", world.find("player"), { limit = 60 })
  expect_above(world.tick(), tick + 2)
end)
test("branches", function()
  settle()
  local function jumped() return wait_for("jumped").name end
  expect_equal({ parallel(jumped, jumped, function() press("jump") end) }, { "jumped", "jumped" })
  expect_equal({ race(function() wait(9) end, function() wait(1) return "b" end) }, { 2, "b" })
end)
test("an old event", function() settle() press("jump") wait() wait_for("jumped", { limit = 5 }) end)
test("another's event", function() settle() press("jump") wait_for("jumped", game) end)
test("never", function() wait_for(function() return false end, { limit = 7 }) end)
test("nobody", function() wait_for("landed", world.find("plyer")) end)
test("in a branch", function()
  parallel(function()
    expect(false)
  end)
end)
LUA
    exits 1 windup test g
    ends_with "2 passed, 5 failed"
    holds err 'no "jumped" event came in 5 ticks'
    holds err 'no such event came in 600 ticks; the last of that name was {'
    holds err "a.lua:19:1: at tick 7, the condition is still false after 7 ticks"
    holds err "a.lua:20:1: at tick 0, wait_for cannot take nil"
    holds err "a.lua:23:1: "
}

test_a_failure_names_file_line_tick_and_both_values() {
    given <<'LUA'
local helper = require("tests.support.helper")
test("equal", function() wait_ticks(3) expect_equal({ 1, a = "x" }, { 1 }, "the list") end)
test("near", function() expect_near(world.find("player"), vec(24, 30), 1.5) end)
test("above", function() expect_above(2, 2) end)
test("below", function() expect_below(nil, 2) end)
test("assert", function() assert(false, "100% wrong") end)
test("helper", function() helper.check() end)
test("action", function() press("jmup") end)
test("amount", function() hold("left", 0.5) end)
test("global", function() leak = 1 end)
test("scene", { scene = "mian.scene.json" }, function() expect(true) end)
LUA
    mkdir g/tests/support
    printf 'return { check = function()\n expect(nil)\nend }' >g/tests/support/helper.lua
    exits 1 windup test g
    ends_with "0 passed, 10 failed"
    holds err 'g/tests/a.lua:2:1: at tick 3, the list: expected {1}, but got {1, a = "x"}'
    holds err 'a.lua:3:1: at tick 0, expected within 1.5 of vec(24, 30), but got vec(24, 32)'
    holds err 'expected more than 2, but got 2'
    holds err 'expected less than 2, but got nil'
    holds err '100% wrong'
    holds err 'g/tests/support/helper.lua:2:1: at tick 0, expected something true, but got nil'
    holds err 'called from g/tests/a.lua:7'
    holds err 'a.lua:8:1: at tick 0, the game has no action "jmup"; did you mean "jump"?'
    holds err 'the amount cannot be 0.5; give a whole number from 0 to 100'
    holds err 'a.lua:10:1: at tick 0, a test cannot set the global leak'
    holds err 'did you mean "main.scene.json"?'
}

test_tests_that_prove_nothing_or_never_end_fail() {
    given <<'LUA'
test("idle", function() wait(1) end)
test("endless", { limit = 90 }, function()
  while true do pcall(wait) end
end)
test("spinning", function() while true do end end)
test("sound", function() expect(true) end)
LUA
    echo 'local nothing' >g/tests/b.lua
    echo 'test("x", function() end' >g/tests/c.lua
    echo 'test("x", print) test("x", print)' >g/tests/d.lua
    echo 'wait(1) test("x", print)' >g/tests/e.lua
    echo 'test("x", { sede = 1 }, print)' >g/tests/f.lua
    exits 1 windup test g
    ends_with "1 passed, 8 failed"
    holds err "a.lua:1:1: at tick 60, the test has ended and asserted nothing"
    holds err "a.lua:3:1: at tick 90, the test has not ended"
    holds err "a.lua:5:1: at tick 0, the script ran over the limit"
    holds err "b.lua: holds no tests"
    holds err "not valid Lua"
    holds err 'two tests are named "x"'
    holds err "e.lua:1:1: this waits outside a test"
    holds err '"sede" is not an option here; use one of scene, seed, limit'
    exits 1 windup check g
    holds err "g/tests/c.lua:2"
    rm g/tests/*
    exits 1 windup test g
    holds err "holds no tests"
}

test_a_failed_test_leaves_a_replay_unless_it_changed_the_world() {
    given <<'LUA'
test("by hand", { seed = 4 }, function() hold("right") wait(1.5) expect(false) end)
test("by fiat", function() world.find("player").position.x = 50 wait(1) expect(false) end)
test("arranged", function() world.spawn("goal.prefab.json") wait(1) expect(true) end)
LUA
    mv g "my game"
    exits 1 windup test "my game"
    ends_with "1 passed, 2 failed"
    holds out "there is no replay to watch, since the test changed the world itself"
    same "$(ls "my game/.windup/tests")" a-by-hand.replay
    eval "$(sed -n 's/ *watch it: //p' out) --headless --dump state"
    same "$(jq .tick state)" 90
    echo kept >r
    exits 1 windup test "my game" --only arranged --record r
    holds err "a.lua:3:1: this test changes the world itself"
    same "$(cat r)" kept
}

test_a_script_error_fails_its_test_and_the_game_sees_no_test_function() {
    given <<'LUA'
test("calm", function() wait(1) expect(true) end)
test("jumps", function() wait(1) press("jump") wait(1) expect(true) end)
LUA
    script <<'LUA'
return { update = function()
  if input.held("jump") then press("left") end
end }
LUA
    exits 1 windup test g
    ends_with "1 passed, 1 failed"
    holds err "g/player.lua:2:"
    holds err "press"
    exits 1 windup run g --headless --replay g/.windup/tests/a-jumps.replay
    holds err "g/player.lua:2:"
    cp g/.windup/tests/a-jumps.replay g/tests/
    exits 1 windup test g --only a-jumps --accept
    holds err "g/player.lua:2:"
}

test_pictures_are_accepted_compared_and_left_alone() {
    given <<'LUA'
test("look", function() wait(1) expect_screen("start") end)
test("loose", function() wait(1) expect_screen("start", { pixels = 14 }) end)
LUA
    exits 1 windup test g --only look
    holds err "tests/start.png is missing; if the screen is right, run \`windup test --accept\`"
    exits 0 windup test g --accept
    holds out "renewed g/tests/start.png"
    cp g/tests/start.png first.png
    sed -i 's/#fff/#fdfdfd/' g/main.prefab.json
    exits 0 windup test g --accept
    cmp first.png g/tests/start.png
    sed -i 's/"shape": {"size": \[10/"shape": {"size": [11/' g/main.prefab.json
    exits 1 windup test g
    ends_with "1 passed, 1 failed"
    holds err "a.lua:1:1: at tick 60, tests/start.png differs from the screen in 14 pixels"
    exits 0 windup info g/.windup/tests/start.difference.png
    exits 0 windup check g
    holds out "0 errors, 0 warnings"
    exits 0 windup test g --only look --accept
    cmp g/tests/start.png g/.windup/tests/start.actual.png
}

test_accept_refuses_two_pictures_of_one_name_and_a_name_outside_tests() {
    given <<'LUA'
test("one", function()
  expect_screen("same")
  press("right", 20)
  expect_screen("same")
end)
test("outside", function() expect_screen("../art") end)
LUA
    exits 1 windup test g --accept
    ends_with "0 passed, 2 failed"
    holds err "give this picture another name"
    holds err '"../art" is no name for a picture'
}

test_only_a_picture_needs_graphics() {
    given <<'LUA'
test("blind", function() wait(1) expect(true) end)
test("look", function() expect_screen("start") end)
LUA
    SDL_VIDEO_EGL_DRIVER=missing.so exits 1 windup test g --accept
    holds out "ok     tests/a.lua: blind"
    holds err "the screen could not be drawn"
}

test_accept_changes_only_the_hashes_of_a_replay() {
    make_game
    printf '# out\n  30 right  # far\n40 right\n\n5 left "#1"\n# end' >g/tests/a.replay
    exits 0 windup test g --accept
    shape() { sed -E 's/ [0-9a-f]{16}//' g/tests/a.replay | tr '\n' '|'; }
    same "$(shape)" '# out|  30 right  # far|40 right|hash 70||5 left "#1"|# end|hash 75|'
    exits 0 windup test g
    sed -i '/^hash 70/d; s/^hash 75.*/&   # mine/' g/tests/a.replay
    cp g/tests/a.replay before
    exits 0 windup test g --accept
    lacks out renewed
    cmp before g/tests/a.replay
    sed -i 's/^40 right/10 right/' g/tests/a.replay
    exits 0 windup test g --accept
    same "$(shape)" '# out|  30 right  # far|10 right||5 left "#1"|# end|hash 45 # mine|'
    exits 0 windup test g
}

walks() {
    cat >g/tests/a.lua <<'LUA'
test("walk", function()
  walk_to(world.find("goal"))
  expect_near(world.find("player"), world.find("goal"), 3)
end)
LUA
    exits "$1" windup test g --record r
}

test_walk_to_jumps_steps_and_gaps_from_the_side() {
    make_game
    scene main platformer \
        "                               " \
        "                               " \
        "                               " \
        "                             G " \
        "      ##              #     ###" \
        "      ###             #    ####" \
        " P  ######   #  ###   ##  #####" \
        "##########   #  ###############"
    walks 0
    scene main platformer "             " "             " "          P  " " G      #####" "###   #######"
    walks 0
}

test_walk_to_finds_its_way_from_above() {
    make_game
    scene main top_down "#########" "#P# #  G#" "# # # ###" "#   #   #" "### ### #" "#       #" "#########"
    walks 0
}

test_walk_to_closes_in_on_a_solid_that_lies_between_cells() {
    make_game
    scene main top_down "########" "#      #" "#P   G #" "#      #" "########"
    cat >g/tests/a.lua <<'LUA'
test("a person", function()
  local goal = world.find("goal")
  goal.transform.position = goal.position + vec(-8, -2)
  goal:add("solid", { size = vec(12, 8) })
  walk_to(goal)
end)
LUA
    exits 0 windup test g
}

test_walk_to_ends_at_a_target_that_is_solid_or_goes_but_not_at_a_mishap() {
    given <<'LUA'
local function walk_until(x, happening)
  local player, goal = world.find("player"), world.find("goal")
  parallel(function() walk_to(goal) end, function()
    wait_for(function() return player.position.x > x end)
    happening(player, goal)
  end)
end
test("solid, and the second player", function()
  local player, goal = world.find("player"), world.find("goal")
  goal:add("solid", { size = vec(8, 8) })
  player.platformer.player = 2
  walk_to(goal)
  expect_near(player, vec(63, 32), 2)
  wait()
  expect(not input.held("right", 2))
end)
test("picked up", function() walk_until(60, function(_, goal) goal:despawn() end) end)
test("gone early", function() walk_until(30, function(_, goal) goal:despawn() end) end)
test("a door on the way", function()
  local first = scene
  walk_until(30, function() game:go_to_scene("main.scene.json") end)
  expect(scene ~= first)
end)
test("killed", function() walk_until(60, function(player) player:despawn() end) end)
test("slow", function() walk_to(vec(72, 32), { limit = 5 }) end)
LUA
    exits 1 windup test g
    ends_with "3 passed, 3 failed"
    holds out "ok     tests/a.lua: picked up"
    holds err '"player" lost its target at (3'
    holds err '"player" was despawned at (6'
    holds err 'after 5 ticks, on its way to (72.0, 32.0)'
}

test_walk_to_says_where_it_is_stuck() {
    make_game
    scene main platformer "#######" "#  #  #" "#P # G#" "#######"
    walks 1
    holds err 'a.lua:2:1: at tick'
    holds err '"player" is stuck at (43.0, '
    holds out "watch it"
    scene main top_down "#######" "#P # G#" "#######"
    walks 1
    holds err 'finds no way'
    scene main platformer "                 " "P               G" "#               #"
    walks 1
    holds err '"player" is stuck'
}

run_tests
