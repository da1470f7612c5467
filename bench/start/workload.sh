# shellcheck shell=bash disable=SC2034
# From the start of the process to the first frame of an empty game at 640x360.
peers=(love godot)
check_means="frames drawn"

# Each side says how many frames it has drawn as soon as it has drawn one, and is timed from
# outside until then, so that leaving does not count.
until_first_frame() {
    local began=${EPOCHREALTIME/./} line
    "$@" 2>&1 | while read -r line; do
        [[ $line =~ \"frames\":\ *([0-9]+) ]] &&
            line="result $((${EPOCHREALTIME/./} - began))e-3 ${BASH_REMATCH[1]}"
        echo "$line"
    done
}

side_windup() { until_first_frame windup run game --lockstep --ticks 1 --timing -; }
side_love() { until_first_frame love .; }
side_godot() { until_first_frame time_godot 0 0; }

# Players start a game more than once, so files and shaders are in their caches.
prepare() {
    local side
    for side in windup "${peers[@]}"; do "side_$side" >/dev/null; done
}
