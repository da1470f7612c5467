# shellcheck shell=bash
# What each workload.sh builds its sides from. A side prints `result MILLISECONDS CHECK`.

windup() { ../../windup "$@"; }

# generate SCRIPT: runs an awk script that can call below(LIMIT). That random stream is our own,
# since awk's differs between its versions.
generate() { awk -f random.awk -f "$1"; }

# The mean distance of the entities that have COMPONENT from the places in starts.txt.
# windup_travel COMPONENT TICKS
windup_travel() {
    windup run game --headless --ticks "$2" --dump - |
        jq -r --arg component "$1" \
            '.entities[].components | select(has($component)) | .transform.position // [0, 0] | "\(.[0]) \(.[1])"' |
        paste - starts.txt |
        awk '{ sum += sqrt(($1 - $3) ^ 2 + ($2 - $4) ^ 2) } END { printf "%.3f\n", sum / NR }'
}

# time_windup CHECK OPTION...
time_windup() {
    windup run game --timing - "${@:2}" | jq -r --arg check "$1" '"result \(.frame_ms) \($check)"'
}

# time_love WARM_UP_FRAMES ALL_FRAMES
time_love() { WARM_UP=$1 FRAMES=$2 love .; }

# time_godot WARM_UP_FRAMES ALL_FRAMES OPTION...
time_godot() {
    WARM_UP=$1 FRAMES=$2 godot3-runner --path . --audio-driver Dummy --fixed-fps 60 "${@:3}"
}

# time_luajit WARM_UP_TICKS ALL_TICKS: the check is taken after the warm-up.
time_luajit() { luajit time_luajit.lua "$1" "$2"; }
