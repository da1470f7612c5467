# shellcheck shell=bash disable=SC2034
# 50,000 bouncing, alpha-blended sprites of 8x8 at 640x360. Mesa's driver that draws nothing leaves
# the engine's own time.
peers=(love godot)
check_means="the sprites' mean distance in pixels from their starts, after 80 frames"
tolerance=0.001

prepare() {
    generate generate.awk
    windup_check=$(windup_travel drift 80)
}

side_windup() { GALLIUM_NOOP=1 time_windup "$windup_check" --lockstep --ticks 600; }
side_love() { GALLIUM_NOOP=1 time_love 20 80; }
side_godot() { GALLIUM_NOOP=1 time_godot 20 80; }
