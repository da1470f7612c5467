# shellcheck shell=bash disable=SC2034
# A tick and a frame's draw list in a world of 1,000 rooms. Its peer is the same with 100.
check_means="meshes in the last frame"
peers=(hundred)

measure_rooms() {
    local tick frame worst meshes
    read -r tick frame worst meshes < <(../../bench_cross game "$1.scene.json") || return
    echo "$1 rooms: tick $tick ms, frame $frame ms, worst crossing $worst ms"
    awk -v tick="$tick" -v frame="$frame" -v meshes="$meshes" 'BEGIN { print "result", tick + frame, meshes }'
}

side_windup() { measure_rooms 1000; }
side_hundred() { measure_rooms 100; }

prepare() {
    local count
    cmake --build ../.. --target bench_cross >&2
    for count in 100 1000; do
        awk -v count="$count" -f generate.awk >"game/$count.plan.json"
        sed "s/few.plan/$count.plan/" game/main.scene.json >"game/$count.scene.json"
        measure_rooms "$count" | grep rooms: >&2
    done
}
