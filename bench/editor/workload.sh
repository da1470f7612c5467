# shellcheck shell=bash disable=SC2034
# Picking, moving and undoing among 50,000 pieces, each with a frame's draw list. Its peer is the same
# among 5,000. The result is the slowest of the three.
check_means="picks that met a piece, and moves that were undone"
peers=(tenth)

measure_edits() {
    local pick move undo worst whole opening check
    read -r pick move undo worst whole opening check < <(../../bench_edits game "$1.scene.json") || return
    echo "$1 pieces: pick $pick ms, move $move ms, undo $undo ms, worst of any $worst ms;" \
        "a frame with all in view $whole ms; opening $opening ms"
    echo "result $(printf '%s\n' "$pick" "$move" "$undo" | sort -g | tail -n 1) $check"
}

side_windup() { measure_edits 50000; }
side_tenth() { measure_edits 5000; }

prepare() {
    local count
    cmake --build ../.. --target bench_edits >&2
    for count in 5000 50000; do
        awk -v count="$count" -f generate.awk >"game/$count.scene.json"
        measure_edits "$count" | grep pieces: >&2
    done
}
