#!/usr/bin/env bash
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

game=$SOURCE/bench/start/game

test_each_headless_tick_is_a_frame() {
    exits 0 windup run "$game" --headless --ticks 30 --timing figures.json
    same "$(jq -c '[.frames, .start_ms > 0, .frame_ms > 0, .frame_cpu_ms >= 0]' figures.json)" \
        "[30,true,true,true]"
}

test_a_mean_of_no_frames_is_null() {
    exits 0 windup run "$game" --headless --ticks 1 --timing -
    same "$(jq -c '[.frames, .start_ms > 0, .frame_ms]' out)" "[1,true,null]"
    exits 0 windup run "$game" --headless --ticks 0 --timing -
    same "$(jq -c '[.frames, .start_ms, .frame_ms]' out)" "[0,null,null]"
}

test_a_file_that_cannot_be_written_is_named() {
    exits 1 windup run "$game" --headless --ticks 1 --timing nowhere/figures.json
    holds err nowhere/figures.json
}

run_tests
