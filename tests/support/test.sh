# shellcheck shell=bash
# Sourced by each NAME_test.sh, which defines test_* functions and then calls run_tests. Each runs
# in an empty folder of its own and stops at the first command that fails.
set -uo pipefail

WINDUP=$(realpath "$1")
SOURCE=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
export WINDUP SOURCE
unset DISPLAY WAYLAND_DISPLAY
export SDL_AUDIODRIVER=dummy

windup() { "$WINDUP" "$@"; }

fail() {
    echo "$*" >&2
    exit 1
}

# exits STATUS COMMAND...: leaves what it printed in the files `out` and `err`.
exits() {
    local status=0
    "${@:2}" >out 2>err || status=$?
    [ "$status" = "$1" ] || fail "${*:2}: exit $status, not $1: $(cat out err)"
}

# holds FILE TEXT
holds() { grep -qF -- "$2" "$1" || fail "$1 lacks '$2': $(head -c 2000 "$1")"; }

same() { [ "$1" = "$2" ] || fail "got '$1', wanted '$2'"; }

run_tests() {
    local passed=0 failed=0 name folder status
    for name in $(compgen -A function test_); do
        folder=$(mktemp -d)
        (
            set -e
            cd "$folder"
            export HOME=$folder XDG_DATA_HOME=$folder/.data
            "$name"
        )
        status=$?
        rm -rf "$folder"
        if [ $status = 0 ]; then
            passed=$((passed + 1))
            echo "ok     $name"
        else
            failed=$((failed + 1))
            echo "FAILED $name"
        fi
    done
    echo "$passed passed, $failed failed"
    [ $failed = 0 ] && [ $passed != 0 ]
}
