#!/usr/bin/env bash
# A 3D game through `windup run`: its pictures, its counts, and a machine that cannot draw it.
# shellcheck source=support/test.sh
. "$(dirname "$0")/support/test.sh"

make_game() {
    mkdir game
    echo '{"scene": "main.scene.json", "screen": [64, 36]}' >game/game.json
    cat >game/main.scene.json <<'END'
{"extends": "stock/3d/scene.prefab.json", "entities": [
  {"components": {"model": {"model": "stock/3d/cube.model.json"}, "lamp": {}}},
  {"at": [2, 2, 3], "components": {"viewpoint": {"look_at": [0, 0, 0]}}}]}
END
}

size_of() { od -An -j 16 -N 8 -t u4 --endian=big "$1" | xargs; }

test_a_screenshot_can_be_enlarged() {
    make_game
    windup run game --headless --ticks 1 --screenshot large.png --screenshot-scale 3
    same "$(size_of large.png)" "192 108"
    for scale in 0 17 half; do
        exits 2 windup run game --headless --ticks 1 --screenshot no.png --screenshot-scale $scale
        holds err "--screenshot-scale"
    done
}

test_timing_counts_what_was_drawn() {
    make_game
    SDL_VIDEODRIVER=offscreen windup run game --lockstep --ticks 2 --timing figures.json
    same "$(jq -c '[.instances, .triangles, .lamps, .draw_calls > 2]' figures.json)" "[2,24,1,true]"
}

test_without_opengl_only_pictures_fail_and_plainly() {
    make_game
    export LIBGL_ALWAYS_SOFTWARE=1 MESA_GL_VERSION_OVERRIDE=2.1
    exits 1 windup run game --headless --ticks 1 --screenshot no.png
    holds err "OpenGL 3.3 is not available"
    same "$(wc -l <err)" 1
    [ ! -e no.png ]
    exits 0 windup run game --headless --ticks 9 --dump -
    holds out '"tick": 9'
    exits 0 windup check game
}

run_tests
