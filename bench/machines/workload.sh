# shellcheck shell=bash disable=SC2034
# 10,000 entities go round three timed states: wait for 30 ticks; move for 60; lose one health, and
# turn after 15. Nothing is drawn.
peers=(godot luajit)
check_means="the mean of the distance in pixels from the start plus the health lost, after 300 ticks"
tolerance=0.001

prepare() {
    generate generate.awk
    windup_check=$(windup run game --headless --ticks 300 --dump - |
        jq --argjson travel "$(windup_travel machines 300)" \
            '[.entities[].components.health // empty | 100 - .current] | add / length + $travel')
}

side_windup() { time_windup "$windup_check" --headless --ticks 3000; }
side_godot() { time_godot 30 300 --disable-render-loop; }
side_luajit() { time_luajit 300 3000; }
