# shellcheck shell=bash disable=SC2034
# The longest tick in crossing 10,000 chunks while editing, and coming back. Its peer crosses 1,000,
# and the two must hold about as much memory.
check_means="megabytes that the process held at most"
tolerance=0.15
peers=(thousand)

measure_crossing() {
    local found early most median longest opening
    rm -rf saves
    ../../bench_land game saves "$1" >figures || return
    read -r found early most median longest opening <figures
    echo "$1 chunks: $found found as left; $early MB after a tenth, $most MB at most;" \
        "median tick $median ms, longest $longest ms; $(du -k saves/1.world.sqlite | cut -f 1) KB" \
        "stored, opened in $opening ms" >&4
    [ "$found" = "$1" ] || fail "only $found chunks were as they were left"
    echo "result $longest $most"
}

side_windup() { measure_crossing 10000; }
side_thousand() { measure_crossing 1000; }

prepare() {
    exec 4>&2 # a side's own output goes to its log
    cmake --build ../.. --target bench_land >&2
}
