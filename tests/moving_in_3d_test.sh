#!/usr/bin/env bash
# Lua tests get a 3D hero round a course by inputs alone, and say what went wrong when they cannot.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

# block X Y Z WIDTH HEIGHT DEPTH
block() { echo "{\"at\": [$1, $2, $3], \"components\": {\"solid\": {\"size\": [$4, $5, $6]}}},"; }

# Along x: a floor to 10, a crate at 7, gaps from 10 to 13, 17 to 23 and 27 to 30.5, a cliff at 40.
# The test's body is on standard input.
make_course() {
    mkdir -p game/tests
    echo '{"scene": "main.scene.json"}' >game/game.json
    cat >game/main.scene.json <<JSON
{"extends": "stock/3d/scene.prefab.json", "entities": [
  $(block 0 -1 0 20 1 20 && block 7 0 5 2 1 2 && block 15 -1 0 4 1 4 && block 25 -1 0 4 1 4)
  $(block 35.25 -1 0 9.5 1 4 && block 43 -1 0 6 5 4 && block -5 0 0 1 3 4 && block 20 -9 0 60 1 20)
  {"name": "ring", "at": [40, 4.2, 0], "components": {"grapple_point": {}}},
  {"name": "near", "at": [0, 0, -4], "components": {"body": {}, "lock_target": {}}},
  {"name": "far", "at": [1, 0, -8], "components": {"body": {}, "lock_target": {}}},
  {"name": "coin", "at": [-3, 0, 6], "components": {"trigger": {}, "collectable": {}}},
  {"name": "lever", "at": [3, 0, -2], "components": {"solid": {"size": [1, 1, 1]}, "interactable": {}}},
  {"prefab": "stock/3d/hero.prefab.json", "turn": 37, "components": {"grapple": {}}}
]}
JSON
    { echo 'test("course", function() local hero = world.find("player")' && cat && echo 'end)'; } \
        >game/tests/course.lua
}

# fails_with LUA MESSAGE
fails_with() {
    make_course <<<"$1"
    exits 1 windup test game
    holds err "$2"
}

test_a_course_is_run_by_inputs_alone() {
    make_course <<'LUA'
lock_on("far")
expect_equal(hero.lock_on.target, world.find("far"))
walk_to({ -2, 1 })
press("lock")
walk_to({ "coin", { 0, 6 }, { 3, 0, 5 } })
expect(not world.find("coin"))
expect_near(hero.position.x, 3, 0.15)
jump_to({ 7, 1, 5 })
expect_equal(hero.position.y, 1)
interact("lever")
wait_for("interacted")
walk_to({ 6, 0 })
jump_to({ 14, 0, 0 })
jump_to({ 24, 0, 0 }, { dash = true })
dash_to({ 32, 0, 0 })
look_at({ 32, -9 })
expect_near(math.abs(hero.orbit_camera.turn), 180, 3)
move_mouse(600, 0)
expect_near(hero.orbit_camera.turn, 90, 3)
grapple_to("ring")
expect_equal(hero.position.y, 4)
LUA
    exits 0 windup test game --paranoid --record course.replay
    holds course.replay '1 ~600,0'
    exits 0 windup run game --headless --replay course.replay
}

test_each_failure_says_where_and_why() {
    fails_with 'walk_to({ -8, 0 })' 'is stuck at (-4.2, 0.0, 0.0), on its way to (-8.0, 0.0)'
    fails_with 'walk_to({ 15, 0, 0 })' 'is 8.0 m too low'
    fails_with 'walk_to("nobody")' '"nobody" is nowhere'
    fails_with 'jump_to({ 15, 0, 0 }) jump_to({ 24, 0, 0 })' 'is 8.0 m too low'
    fails_with 'hero.third_person.can_dash = false dash_to({ 3, 3 })' 'could not dash'
    fails_with 'grapple_to("ring")' 'has nothing marked'
    fails_with 'lock_on("lever")' 'cannot lock on'
}

test_a_bad_move_of_the_mouse_is_refused() {
    make_course <<<'wait(1)'
    for move in '~' '~3' '~3,x' '~40000,0'; do
        echo "2 up $move" >bad.replay
        exits 1 windup run game --headless --replay bad.replay
        holds err "bad.replay:1:6: \"$move\" is not a move of the mouse"
    done
}

run_tests
