# shellcheck shell=bash disable=SC2034
# 2,000 enemies hunt towers in a hail of at least 2,000 shots, and each that dies is replaced. The
# peer is ten times as many on ten times the ground. Nothing is drawn.
peers=(tenfold)
check_means="hits by shots for each enemy, in 300 ticks"
tolerance=0.1
declare -A hits_each

# lay_out FOLDER ACROSS ALONG
lay_out() {
    local enemies shots hits deaths
    awk -v across="$2" -v along="$3" -f random.awk -f generate.awk >"$1/main.scene.json"
    read -r enemies shots hits deaths < <(windup run "$1" --headless --ticks 300 --dump - |
        jq -r '[.entities[].components] | [
            (map(select(.crowd.hunts)) | length), (map(select(has("projectile"))) | length),
            (.[].blackboard | select(.hits) | .hits, .deaths)] | join(" ")')
    echo "$1: $enemies enemies and $shots shots, after $hits hits and $deaths deaths" >&2
    ((enemies == 100 * $2 * $3 && shots >= enemies)) || fail "$1 has too few enemies or shots"
    hits_each[$1]=$(jq -n "$hits / $enemies")
}

prepare() {
    cp -r game tenfold
    lay_out game 5 4
    lay_out tenfold 20 10
}

# The first 120 ticks fill the air with shots, so their time is taken off.
time_crowd() {
    local ticks
    for ticks in 120 300; do windup run "$1" --headless --ticks "$ticks" --timing -; done |
        jq -rs --arg check "${hits_each[$1]}" \
            'map(.frame_cpu_ms * (.frames - 1)) | "result \((.[1] - .[0]) / 180) \($check)"'
}

side_windup() { time_crowd game; }
side_tenfold() { time_crowd tenfold; }
