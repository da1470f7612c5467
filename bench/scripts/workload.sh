# shellcheck shell=bash disable=SC2034,SC2154
# The work of `machines`, with the same peers, as one Lua function for each entity. State and timer
# are in Lua; position, speed and health are in components. The limit on steps is on, as always.
peers=(godot luajit)
check_means="the mean of the distance in pixels from the start plus the health lost, after 300 ticks"
tolerance=0.001

prepare() {
    cp "$root"/bench/machines/peer_* .
    generate generate.awk
    windup_check=$(windup run game --headless --ticks 300 --dump - |
        jq --argjson travel "$(windup_travel script 300)" \
            '[.entities[].components.health // empty | 100 - .current] | add / length + $travel')
}

side_windup() { time_windup "$windup_check" --headless --ticks 600; }
side_godot() { time_godot 30 300 --disable-render-loop; }
side_luajit() { time_luajit 300 3000; }
