#!/usr/bin/env bash
# Sound files as SoX writes and reads them, --wav, and the sound device.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

sox() { command sox -V1 -D "$@"; }

# The highest peak, in thousandths.
peak() { sox "$@" stat 2>&1 | awk '/^M..imum amplitude/ { if ($3 * $3 > p * p) p = $3 } END { printf "%d", (p < 0 ? -p : p) * 1000 + 0.5 }'; }

# are_alike A B: they are equally long, and differ by no more than a thousandth.
are_alike() {
    same "$(soxi -s "$1")" "$(soxi -s "$2")"
    [ "$(peak "$1" -n)" -gt 200 ] || fail "$1 is nearly silent"
    [ "$(peak -m -v 1 "$1" -v -1 "$2" -n)" -le 1 ] || fail "$1 differs from $2"
}

# reads_like_sox FILE OPTION...
reads_like_sox() {
    sox -n "${@:2}" "$1" synth "${seconds:-0.3}" sine 300-900 sine 700 gain -6
    exits 0 windup view "$1" --wav ours.wav
    same "$(cat err)" ""
    sox "$1" -c 2 -e signed -b 16 theirs.wav trim 0 "$(windup info "$1" | jq .frames)s"
    same "$(soxi -D ours.wav | xargs printf %.3f)" "$(printf %.3f "${seconds:-0.3}")"
    are_alike ours.wav theirs.wav || fail "with ${*:2}"
}

test_every_coding_of_wav_reads_as_in_sox() {
    local channels coding
    for channels in 1 2; do
        for coding in "unsigned -b 8" "signed -b 16" "signed -b 16 -B" "signed -b 24" "signed -b 32" \
            "float -b 32" "float -b 64" a-law mu-law ima-adpcm ms-adpcm; do
            # shellcheck disable=SC2086 # several words
            reads_like_sox a.wav -r 22050 -c $channels -e $coding
        done
    done
}

test_short_and_long_ogg_read_as_in_sox() {
    reads_like_sox a.ogg -r 8000 -c 1
    reads_like_sox a.ogg -r 48000 -c 2
    seconds=4 reads_like_sox a.ogg -r 22050 -c 2
}

test_surround_sound_keeps_its_sides() {
    sox -n -r 22050 -c 1 tone.wav synth 0.2 sine 300 gain -6
    sox tone.wav a.wav remix 0 0 0 0 1 0 # behind on the left
    sox tone.wav a.ogg remix 0 0 0 1 0 0
    local file
    for file in a.wav a.ogg; do
        windup view $file --wav out.wav
        [ "$(peak out.wav -n remix 1)" -gt 300 ] || fail "$file has nothing on the left"
        same "$(peak out.wav -n remix 2)" 0
    done
}

test_a_streamed_ogg_loops_exactly_at_its_tags() {
    sox -n -r 22050 -c 1 --comment LoopStart=30001 --add-comment LOOPLENGTH=40000 tagged.ogg \
        synth 4 sine 100-2000 gain -6
    same "$(windup info tagged.ogg | jq -c .loop)" "[30001,70001]"
    windup view tagged.ogg --loop --wav ours.wav
    sox tagged.ogg -c 2 first.wav trim 0 70001s
    sox tagged.ogg -c 2 again.wav trim 30001s 40000s
    sox first.wav again.wav theirs.wav
    are_alike ours.wav theirs.wav

    sox -n -r 22050 -c 1 plain.ogg synth 4 sine 100-2000 gain -6
    windup view plain.ogg --loop --wav ours.wav
    sox plain.ogg plain.ogg -c 2 theirs.wav
    are_alike ours.wav theirs.wav
}

test_a_damaged_ogg_is_named() {
    sox -R -n -r 22050 -c 1 whole.ogg synth 4 noise gain -9
    head -c 12000 whole.ogg >cut.ogg
    exits 0 windup view cut.ogg --wav cut.wav
    holds err "cut.ogg: warning: is cut off"
    same "$(soxi -s cut.wav)" "$(windup info cut.ogg 2>/dev/null | jq .frames)"
    head -c 1000 whole.ogg >stub.ogg
    exits 1 windup info stub.ogg
    holds err "cut off before it"
    { head -c 9000 whole.ogg && printf damage && tail -c +9007 whole.ogg; } >bad.ogg
    exits 1 windup info bad.ogg
    holds err "bad.ogg: is damaged near byte"
    cat whole.ogg whole.ogg >two.ogg
    exits 0 windup info two.ogg
    holds err "only the first will play"
    cp whole.ogg named.wav
    exits 1 windup info named.wav
    holds err "end its name in .ogg"
}

test_view_draws_a_waveform_and_spares_its_input() {
    echo '{"preset": "explosion"}' >a.synth.json
    exits 0 windup view a.synth.json --screenshot a.png --wav a.wav
    same "$(peak a.wav -n)" 800
    same "$(convert a.png -format '%[hex:p{20,100}] %[hex:p{630,100}]' info:)" "6EC8AAFF 181820FF"
    exits 1 windup view a.wav --wav a.wav
    exits 1 windup view a.wav --wav a.synth.json
    exits 1 windup view a.png --wav b.wav
    holds err "not a sound"
}

make_game() {
    mkdir game
    echo '{"scene": "main.scene.json"}' >game/game.json
    echo '{"components": {"music": "stock/sounds/win.synth.json"}, "build": [{"do": "play_sound",
        "sound": "stock/sounds/coin.synth.json", "pitch_variation": 2}]}' >game/main.scene.json
}

test_a_run_writes_the_same_sound_every_time() {
    make_game
    windup run game --headless --ticks 60 --wav a.wav
    windup run game --headless --ticks 60 --wav b.wav --paranoid
    same "$(soxi -s a.wav)" 44100
    [ "$(peak a.wav -n)" -gt 200 ] || fail "it is nearly silent"
    cmp a.wav b.wav
}

test_a_sound_that_ends_a_scene_is_heard_though_the_scene_is_freed() {
    make_game
    echo '{}' >game/next.scene.json
    echo '{"build": [{"do": "wait", "seconds": 0.1}, {"do": "play_sound", "sound": "stock/sounds/win.synth.json"},
        {"do": "go_to_scene", "scene": "next.scene.json"}]}' >game/main.scene.json
    windup run game --headless --ticks 60 --wav a.wav
    same "$(peak a.wav -n trim 0 0.08)" 0
    [ "$(peak a.wav -n trim 0.5)" -gt 100 ] || fail "it was cut short"
}

test_a_window_plays_through_the_device_only_if_it_has_sound() {
    make_game
    export SDL_VIDEODRIVER=offscreen SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=heard.raw
    "$WINDUP" run game --ticks 3600 >out 2>err &
    local game=$!
    until [ -s heard.raw ] &&
        [ "$(peak -t f32 -r 44100 -c 2 heard.raw -n)" -gt 100 ]; do
        kill -0 $game || fail "nothing was heard: $(cat err)"
        sleep 0.1
    done
    kill $game
    wait $game
    rm heard.raw
    echo '{}' >game/main.scene.json
    exits 0 windup run game --ticks 10
    [ ! -e heard.raw ] || fail "the device was opened"
}

test_no_sound_device_is_no_error() {
    make_game
    SDL_VIDEODRIVER=offscreen SDL_AUDIODRIVER=none exits 0 windup run game --ticks 10
    same "$(cat err)" ""
}

test_check_warns_of_music_and_mixers_where_they_do_nothing() {
    echo '{"scene": "a.scene.json", "extends": "base.prefab.json"}' >game.json
    echo '{"components": {"music": {}, "mixer": {}, "options": {}}}' >base.prefab.json
    echo '{"components": {"music": {}}}' >a.scene.json
    exits 0 windup check .
    same "$(cat err)" ""
    echo '{"components": {"mixer": {}}, "entities": [{"components": {"music": {}}}]}' >a.scene.json
    echo '{"components": {"options": {}}}' >radio.prefab.json
    exits 0 windup check .
    holds err '"mixer" works only on the game'
    holds err '"music" works only on a scene or the game'
    holds err 'radio.prefab.json: warning: "options" works only on the game'
}

run_tests
