#!/usr/bin/env bash
# Plays in a real window, on an X server of its own, with real key events.
# shellcheck source=support/test.sh
. "$(dirname "$0")/support/test.sh"

# The player must start on the ground, and the screen's top row must not be all black.
make_game() { windup new game >/dev/null; }

# The limit only keeps a failure from hanging.
wait_for() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        kill -0 "${player:-$server}" || fail "it ended early: $(cat ./*.log)"
        [ $SECONDS -lt $deadline ] || fail "gave up waiting for: $*"
        sleep 0.02
    done
}

stop_all() {
    local running
    mapfile -t running < <(jobs -pr)
    [ ${#running[@]} = 0 ] || kill "${running[@]}"
    wait
}

start_display() {
    trap stop_all EXIT
    Xvfb -nolisten tcp -noreset -displayfd 5 -screen 0 800x600x24 5>display >server.log 2>&1 &
    server=$!
    wait_for test -s display
    DISPLAY=:$(cat display)
    export DISPLAY SDL_VIDEODRIVER=x11
}

find_window() { window=$(xdotool search --onlyvisible --pid "$player"); }

# top_row black|lit
top_row() {
    local brightest seen=lit
    brightest=$(import -silent -window "$window" -crop "${WIDTH}x1+0+0" -format '%[max]' info:)
    [ "$brightest" != 0 ] || seen=black
    [ "$seen" = "$1" ]
}

# Returns once the game has drawn a frame after all the events sent so far: a taller window gets a
# black bar at its top, and only a new frame takes that away again.
await_frame() {
    xdotool windowsize "$window" "$WIDTH" $((HEIGHT + 20))
    wait_for top_row black
    xdotool windowsize "$window" "$WIDTH" "$HEIGHT"
    wait_for top_row lit
}

start_game() {
    make_game
    start_display
    "$WINDUP" run game --scene scenes/meadow.scene.json --record run.replay \
        --dump live.json >game.log 2>&1 &
    player=$!
    wait_for find_window
    eval "$(xdotool getwindowgeometry --shell "$window" | grep -E '^(WIDTH|HEIGHT)=')"
    xdotool windowfocus "$window"
    wait_for top_row lit
    await_frame
}

hold() {
    xdotool keydown "$1"
    for _ in 1 2 3; do await_frame; done
    xdotool keyup "$1"
}

# The recording must lead to the state in which the window closed.
end_game() {
    wait "$player" || fail "exit $?: $(cat game.log)"
    windup run game --headless --replay run.replay --dump replayed.json
    same "$(jq -ce '[.tick, .hash]' replayed.json)" "$(jq -ce '[.tick, .hash]' live.json)"
}

# moved ACTION AXIS: which way the player went (-1, 0 or 1) in the three ticks after the first press.
moved() {
    local tick ticks
    tick=$(awk -v action="$1" '/^[0-9]/ {
        for (i = 2; i <= NF; i++) if ($i == action) { print ticks + 0; exit }
        ticks += $1 }' run.replay)
    [ -n "$tick" ] || fail "$1 was not recorded: $(cat run.replay)"
    for ticks in "$tick" $((tick + 3)); do
        windup run game --headless --replay run.replay --ticks "$ticks" --dump -
    done | jq -s "map(.entities[] | select(.name == \"player\").box[$2])
        | if .[1] > .[0] then 1 elif .[1] < .[0] then -1 else 0 end"
}

test_keys_move_the_player_and_the_recording_replays() {
    start_game
    hold space
    hold Right
    xdotool key Escape
    await_frame
    kill -TERM "$player"
    end_game
    holds run.replay " cancel menu"
    same "$(moved jump 1)" -1
    same "$(moved right 0)" 1
}

test_a_signal_keeps_the_recording() {
    start_game
    xdotool key z
    await_frame
    kill -TERM "$player"
    end_game
    holds run.replay " jump"
}

logged() { grep -qF -- "$1" game.log; }

# Writes the run so far as a test, and leaves its path in $kept.
keep_moment() {
    kept=game/tests/moment-$1.replay
    xdotool key F9
    wait_for logged "$kept"
}

has_size() { [[ $(xdotool getwindowgeometry "$window") = *"Geometry: $1" ]]; }

ticks_in() { awk '/^[0-9]/ { ticks += $1 } END { print ticks + 0 }' "$1"; }

test_keys_wind_back_and_a_saved_file_is_reloaded() {
    start_game
    hold Right
    xdotool key F5
    keep_moment 1
    xdotool key F6 F6
    await_frame
    keep_moment 2
    same "$(ticks_in "$kept")" $(($(ticks_in game/tests/moment-1.replay) - 2))

    echo '{"format": 1, "scene": "scenes/meadow.scene.json", "screen": [0]}' >game/game.json
    wait_for logged "game/game.json:1:"
    echo '{"format": 1, "scene": "scenes/meadow.scene.json", "screen": [200, 150],
           "actions": {"jump": ["key:q"]}}' >game/game.json
    wait_for logged "Reloaded game.json"
    wait_for has_size 600x450
    WIDTH=600 HEIGHT=450
    xdotool key F5 F2
    xdotool type 'q or 6 * 7'
    xdotool key Home Delete Delete Delete Delete Delete Return Escape
    wait_for grep -qx 42 game.log
    hold q
    xdotool key F8
    wait_for logged "ticks again"
    kill -TERM "$player"
    end_game
    holds run.replay " jump"
    holds run.replay "lua 6 * 7"
    cmp run.replay game/.windup/last.replay
}

test_a_closed_terminal_keeps_the_recording() {
    start_game
    kill -HUP "$player"
    end_game
}

test_a_lost_display_keeps_the_recording() {
    start_game
    xdotool windowkill "$window"
    wait "$player" || true
    windup run game --headless --replay run.replay
    cmp run.replay game/.windup/last.replay
}

test_no_display_and_old_opengl_get_plain_messages() {
    make_game
    start_display
    SDL_VIDEODRIVER=x11 DISPLAY='' exits 1 windup run game
    holds err "there is no display to open a window on"
    LIBGL_ALWAYS_SOFTWARE=1 MESA_GL_VERSION_OVERRIDE=2.1 exits 1 windup run game --ticks 1
    holds err "OpenGL 3.3 is not available"
}

run_tests
