# shellcheck shell=bash disable=SC2034
# 2,000 boxes in 72x40 m under 32 moving lamps and a sun with shadows, at 640x360, with ambient
# occlusion and glow. The plain sides are without those two. Each side leaves a picture, SIDE.png.
peers=(godot windup_plain godot_plain)
check_means="the lamps' mean distance in metres from their starts, after 30 frames"
tolerance=0.001

prepare() {
    generate generate.awk
    cp -r game plain
    jq '.components.quality += {occlusion: "off", bloom: "off"}' game/game.json >plain/game.json
    windup_check=$(windup_travel lamp 30)
}

# time_room GAME PICTURE
time_room() {
    windup run "$1" --lockstep --ticks 30 --timing - --screenshot "$2" |
        jq -r --arg check "$windup_check" '"result \(.frame_ms) \($check)"'
}

side_windup() { time_room game windup.png; }
side_windup_plain() { time_room plain windup_plain.png; }
side_godot() { PICTURE=godot.png EFFECTS=on time_godot 5 30; }
side_godot_plain() { PICTURE=godot_plain.png EFFECTS=off time_godot 5 30; }
