#!/usr/bin/env bash
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

# make_game SOURCE
make_game() {
    mkdir -p g/tests
    echo '{"scene": "main.scene.json"}' >g/game.json
    echo '{"entities": [{"name": "frog", "components": {"script": "frog.lua"}}]}' >g/main.scene.json
    echo "$1" >g/frog.lua
}

test_a_headless_run_prints_what_scripts_do() {
    make_game 'return {start = function(self) wait(0.1) print("hello", {self.entity.name}) end}'
    exits 0 windup run g --headless --ticks 9 --paranoid
    same "$(cat err)" 'hello {"frog"}'
}

test_an_error_fails_a_headless_run_that_goes_on() {
    make_game 'local function leap(e) return e.bdy end
        return {start = function(self) wait(0.1) leap(self.entity) end}'
    exits 1 windup run g --headless --ticks 9 --dump -
    holds err 'g/frog.lua:1:1: in tick 6, entity 3 "frog": "bdy" is no component'
    holds err '  g/frog.lua:1: in leap'
    same "$(jq .tick out)" 9
}

test_an_error_fails_a_replay_whose_hashes_match() {
    make_game 'return {}'
    exits 0 windup run g --headless --ticks 9 --record g/tests/a.replay
    exits 0 windup test g
    make_game 'return {start = function() error("croak") end}'
    exits 1 windup test g
    holds err croak
    holds out '0 passed, 1 failed'
}

test_a_second_signal_ends_a_tick_that_would_take_minutes() {
    make_game 'return {start = function(self)
        print("ready")
        for _ = 1, 10000 do self.entity:after(0, function() for _ = 1, 1e7 do end end) end
    end}'
    "$WINDUP" run g --headless --ticks 9 2>err &
    local pid=$! status=0
    until grep -q ready err; do sleep 0.05; done
    sleep 0.3
    for _ in $(seq 50); do
        kill -TERM $pid 2>/dev/null || break
        sleep 0.2
    done
    kill -KILL $pid 2>/dev/null || true
    wait $pid || status=$?
    same $status 143
}

test_check_knows_that_scripts_make_names() {
    make_game 'return {start = function(self) self.entity:send("croak") end}'
    echo '{"rules": [{"on": "croak", "run": []}, {"on": "croa", "run": []}]}' >g/main.scene.json
    exits 0 windup check g
    holds err 'makes the event "croa"'
    same "$(grep -c warning err)" 1
}

test_the_manuals_scripts_run() {
    make_game 'return {}'
    awk '/^```lua/ { file = "g/" ++n ".lua"; next } /^```/ { file = "" } file { print > file }' \
        "$SOURCE/docs/lua.md"
    echo '{"build": [{"do": "send", "event": "go", "target": "keeper"}], "entities": [
        {"components": {"solid": {"size": [200, 16]}}, "at": [0, 16]},
        {"components": {"body": {}, "script": "1.lua"}}, {"components": {"body": {}, "script": "2.lua"}},
        {"name": "gate"}, {"name": "keeper", "rules": [{"on": "go", "run": [
            {"do": "lua", "module": "3.lua", "function": "gate"}, {"do": "send", "event": "paid"}]}]}]}' \
        >g/main.scene.json
    exits 0 windup run g --headless --ticks 200 --dump -
    same "$(jq -c '[.entities[] | (.components.script.state, .name) // empty]' out)" '["walk","keeper"]'
    same "$(jq '.entities[0].components.blackboard.leaps > 0' out)" true
}

run_tests
