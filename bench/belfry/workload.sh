# shellcheck shell=bash disable=SC2034
# Frames from all through Belfry's walkthrough at 640x360: the low preset, beside the other two and
# the workload `room` without occlusion and glow.
peers=(medium high room_plain)
check_means="frames, of 100, that show anything in 3D"
tolerance=0.05

# time_frames NAME ARGUMENT...
time_frames() {
    local median worst crossing crossings speed shown
    read -r median worst crossing crossings speed shown < <(../../bench_frames "${@:2}") || return
    echo "$1: median $median ms, worst $worst ms; worst of $crossings crossings $crossing ms;" \
        "ticks alone ${speed}x real time" >>details.txt
    echo "result $median $shown"
}

time_preset() { time_frames "$1" "${root:?}/games/belfry" "$1" 100 walkthrough.replay; }

side_windup() { time_preset low; }
side_medium() { time_preset medium; }
side_high() { time_preset high; }
side_room_plain() { time_frames room_plain game own 100; }

prepare() {
    cmake --build ../.. --target bench_frames >&2
    windup test "$root/games/belfry" --only tests/walkthrough.lua --record walkthrough.replay >&2
    cp -r "$root/bench/room/game" "$root/bench/room/generate.awk" .
    generate generate.awk
    jq '.components.quality += {occlusion: "off", bloom: "off"}' "$root/bench/room/game/game.json" >game/game.json
    echo "The worst frames and crossings go to build/bench/belfry/details.txt" >&2
}
