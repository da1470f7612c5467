# shellcheck shell=bash disable=SC2034
# Loading all of Belfry from its archive. Its peer is the same from its folder.
check_means="vertices and boxes in all rooms"
peers=(folder)

side_windup() { ../../bench_load belfry.windup; }
side_folder() { ../../bench_load ../../../games/belfry; }

prepare() {
    cmake --build ../.. --target bench_load >&2
    ../../windup cook ../../../games/belfry -o belfry.windup >&2
}
