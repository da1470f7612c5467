# shellcheck shell=bash disable=SC2034
# The slowest seek into ten minutes of random play, of all templates. Neither peer can wind back.
check_means="megabytes that the process held at most"
tolerance=0.25

side_windup() {
    local template
    for template in ../../../templates/*/; do
        ../../bench_seek "$template" "$(jq -r .components.menus.start "$template/game.json")" || return
    done >seeks.txt
    awk '$1 > ms { ms = $1 } $2 > mb { mb = $2 } END { print "result", ms, mb }' seeks.txt
}

prepare() { cmake --build ../.. --target bench_seek >&2; }
