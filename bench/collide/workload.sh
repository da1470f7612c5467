# shellcheck shell=bash disable=SC2034
# 10,000 bodies of 8x8 walk, turn at walls, hop each second and fall, on 256x256 cells of 16 px of
# which a fifth are solid. Nothing is drawn, and bodies pass through each other.
peers=(love godot luajit)
check_means="the bodies' mean distance in pixels from their starts, after 25 ticks"
# Each physics engine has its own margins and its own way to settle a contact.
tolerance=0.1

prepare() {
    generate generate.awk
    windup_check=$(windup_travel walker 25)
}

side_windup() { time_windup "$windup_check" --headless --ticks 600; }
side_love() { time_love 10 25; }
side_godot() { time_godot 10 25 --disable-render-loop; }
side_luajit() { time_luajit 25 600; }
