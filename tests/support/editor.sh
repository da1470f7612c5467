# shellcheck shell=bash
# Drives `windup edit` on an X server of its own, with real mouse and key events. Source it in place
# of test.sh. Each action returns once the editor has taken it and come to rest, which it tells
# through the file `report`. That also holds the facts that parts publish, and the places of all
# labelled controls, by paths such as /right/Properties/health/max.
#
# A PLACE is the end of such a path ("Save", "health/max", "tab/Problems"). Its middle is meant,
# unless it ends in @X,Y (pixels from its top left corner) or +X,Y (from its middle).
# shellcheck source=test.sh
. "$(dirname "${BASH_SOURCE[0]}")/test.sh"

# Tests have a HOME of their own, and compiling shaders is most of a start.
export MESA_SHADER_CACHE_DIR=${WINDUP%/*}/shader-cache

# The limit only keeps a failure from hanging.
wait_for() {
    local deadline=$((SECONDS + ${PATIENCE:-60}))
    until "$@"; do
        kill -0 "${editor:-$server}" 2>/dev/null || fail "it ended early: $(cat ./*.log)"
        [ $SECONDS -lt $deadline ] || fail "gave up waiting for: $*"$'\n'"$(cut -f 1-3,6 report)"
        sleep 0.01
    done
}

stop_all() {
    local running
    mapfile -t running < <(jobs -pr)
    [ ${#running[@]} = 0 ] || kill "${running[@]}" 2>/dev/null || true
    wait
}

start_display() {
    trap stop_all EXIT
    Xvfb -nolisten tcp -noreset -displayfd 5 -screen 0 "${SCREEN:-1280x800}x24" 5>display \
        >server.log 2>&1 &
    server=$!
    wait_for test -s display
    DISPLAY=:$(cat display)
    export DISPLAY SDL_VIDEODRIVER=x11
}

find_window() { window=$(xdotool search --onlyvisible --pid "$editor"); }

has_marks() {
    local seen
    read -r _ _ _ _ _ seen <report && [ "$seen" -ge "$marks" ]
}

# send XDOTOOL_COMMAND...: the key Pause follows it, which the editor counts when it is at rest.
send() {
    marks=$((marks + 1))
    xdotool "$@" key --delay 0 "${MARK:-Pause}"
    wait_for has_marks
}

settle() { send sleep 0; }

# start_editor GAME [FILE] [OPTION...]
start_editor() {
    unset editor
    [ -n "${server:-}" ] || start_display
    rm -f report
    "$WINDUP" edit "$@" --report report >editor.log 2>&1 &
    editor=$!
    marks=0
    wait_for test -s report
    wait_for find_window
    send windowmove "$window" 0 0 windowfocus --sync "$window"
}

# Waits for the editor to end by itself, and well.
await_end() {
    wait "$editor" || fail "the editor ended with $?: $(cat editor.log)"
    unset editor
}

# Nothing may be unsaved.
quit_editor() {
    fact_is unsaved 0 || fail "$(fact unsaved) files are unsaved"
    xdotool key ctrl+q
    await_end
}

# fact NAME: what gui_publish gave. The shell's are tab, view, unsaved, undo, selection, status,
# notice, question, problems (once they are up to date), generation and kept.
fact() { awk -F '\t' -v name="$1" '$1 == "fact" && $2 == name { print $3; exit }' report; }

# fact_is NAME PATTERN
# shellcheck disable=SC2053 # it is meant as a pattern
fact_is() { [[ $(fact "$1") == $2 ]]; }

# expect NAME PATTERN: waits until it is so.
expect() { wait_for fact_is "$@"; }

# Leaves the place's left, top, width and height in $box.
sees() {
    read -r -a box < <(awk -F '\t' -v end="/$1" '$1 == "place" &&
        substr($6, length($6) - length(end) + 1) == end { print $2, $3, $4, $5; exit }' report)
}

lacks() { ! sees "$1"; }

# Waits for a place, and leaves it in $x and $y.
locate() {
    local name=$1 how=+ across=0 down=0
    if [[ $1 =~ ^(.*)([@+])(-?[0-9]+),(-?[0-9]+)$ ]]; then
        name=${BASH_REMATCH[1]} how=${BASH_REMATCH[2]}
        across=${BASH_REMATCH[3]} down=${BASH_REMATCH[4]}
    fi
    wait_for sees "$name"
    x=$((box[0] + across)) y=$((box[1] + down))
    [ "$how" = @ ] || x=$((x + box[2] / 2)) y=$((y + box[3] / 2))
}

hover() { locate "$1" && send mousemove "$x" "$y"; }

# click PLACE [BUTTON]: 1 is left, 2 the middle, 3 right, 4 and 5 the wheel.
click() { locate "$1" && send mousemove "$x" "$y" mousedown "${2:-1}" mouseup "${2:-1}"; }

right_click() { click "$1" 3; }

double_click() { locate "$1" && send mousemove "$x" "$y" click --repeat 2 --delay 1 1; }

# drag FROM TO [BUTTON]
drag() {
    locate "$2"
    local to_x=$x to_y=$y
    locate "$1"
    send mousemove "$x" "$y" mousedown "${3:-1}"
    send mousemove $(((x + to_x) / 2)) $(((y + to_y) / 2))
    send mousemove "$to_x" "$to_y"
    send mouseup "${3:-1}"
}

# holding KEY ACTION...: as in `holding shift click "Save"`.
holding() {
    send keydown "$1"
    "${@:2}"
    send keyup "$1"
}

# press KEY...: by xdotool's names, such as ctrl+z, Return and Delete.
press() { send key --delay 0 "$@"; }

write() { send type --delay 0 --args 1 -- "$1"; }

# fill PLACE TEXT: replaces what a field or a number holds.
fill() {
    click "$1"
    press ctrl+a
    write "$2"
    press Return
}

search_for() {
    press "$1"
    write "$2"
    same "$(fact palette)" "$2"
    press Return
}

# command NAME: through the palette. This hides the shell's own `command`.
command() { search_for ctrl+p "$1"; }

open_file() { search_for ctrl+o "$1"; }

save_all() {
    press ctrl+s
    expect unsaved 0
}

# shot FILE
shot() {
    MARK=Print settle
    import -silent -window root "$1"
}

# As by the button in its title bar.
close_window() { python3 "$SOURCE/tests/support/close_window.py" "$window"; }

# A game with one scene, room.scene.json, in which stands an entity named "crate".
make_small_game() {
    mkdir game
    echo '{"format": 1, "scene": "room.scene.json"}' >game/game.json
    cat >game/room.scene.json <<'END'
{
  "format": 1,
  "entities": [
    {"name": "crate", "at": [40, 40]}
  ]
}
END
}
