#!/usr/bin/env bash
# State machines as graphs.
# shellcheck source=support/editor.sh
. "$(dirname "$0")/support/editor.sh"

machine=machines/beetle.machine.json

hash_of() { windup run game --headless --ticks 20 --dump state.json >/dev/null && grep -m1 -o '"hash": *"[^"]*"' state.json; }

test_a_state_and_its_transitions_are_drawn() {
    windup new game --template platformer >/dev/null
    local before
    before=$(hash_of)
    start_editor game "$machine"
    expect states 5
    same "$(fact unsaved)" 0

    drag "state rest" "state rest+20,10"
    save_all
    cp "game/$machine" moved.json
    drag "state rear" "state rear+20,10"
    save_all
    same "$(diff moved.json "game/$machine" | grep -c '^>')" 1
    same "$(hash_of)" "$before"

    drag "rim dazed" "Diagram@90,30"
    expect renaming state
    write cross
    press Return
    drag "rim cross" "state pace"
    expect transitions 11
    click "transition cross 1"
    drag head "state charge"
    click "transition charge 4"
    press bracketleft
    double_click "state rest"
    expect renaming rest
    write pant
    press Return
    save_all
    holds "game/$machine" '{"after": 1, "to": "cross"}'
    holds "game/$machine" '{"after": 1, "to": "charge"}'
    grep -A1 '"after": 0.8, "to": "pant"' "game/$machine" | grep -q '"on": "hit", "to": "pant"'
    windup check game

    click "state cross"
    press ctrl+d
    expect states 7
    holding shift click "state cross"
    press Delete
    expect states 5
    same "$(fact transitions)" 9
    save_all
    quit_editor
    windup check game
}

run_tests
