#!/usr/bin/env bash
# Commands in the editor: from the palette, the menu and the file's view; and cancelling one.
# shellcheck source=support/editor.sh
source "$(dirname "$0")/support/editor.sh"

# One that was killed may linger until the system has collected it.
has_ended() { ! grep -qs '^State:.[^Z]' "/proc/$1/status"; }

test_a_command_runs_beside_the_window_and_can_be_cancelled() {
    make_small_game
    export WINDUP_BLENDER=$SOURCE/tests/support/stand_in_blender STARTS=$PWD/starts
    echo slow >game/castle.blend
    echo 'tool.write("n.txt", tostring(tool.with.n))' >game/count.tool.lua
    echo '{"help": "Makes all the art.", "steps": [{"do": "script", "source": "count.tool.lua", "with": {"n": 3}},
        {"do": "convert"}, {"do": "check"}]}' >game/art.command.json
    start_editor game art.command.json
    expect view Command
    expect problems "0 errors*"
    [ ! -e starts ]
    [ ! -e game/n.txt ]

    click "Dry run"
    expect making "done"
    expect made "3 to do*"
    click "Run this command"
    expect made "*convert castle.blend*"
    wait_for test -s starts.id
    click "Commands/Cancel"
    expect making cancelled
    wait_for has_ended "$(cat starts.id)"
    same "$(cat game/n.txt)" 3

    echo damaged >game/castle.blend
    command "Do convert"
    expect making failed
    expect made "*castle.blend: Blender cannot read this"

    echo sound >game/castle.blend
    fill help/value "Saved first."
    click Commands
    click "Do art"
    expect question "Save first?"
    press Return
    expect making "done"
    expect made "2 done, 1 up to date"
    holds game/art.command.json "Saved first."
    [ -f game/castle.glb ]
    quit_editor
}

run_tests
