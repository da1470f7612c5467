#!/usr/bin/env bash
# Follows docs/tutorial.md. A fenced block's language says what a reader does with it:
#   json, lua  saves it as the file whose path stands alone on a line above
#   diff       edits that file: the line with - gives way to the lines with +
#   sh         runs its commands; a game plays headless for a few seconds
#   console    runs the command after "$ ", which prints the rest
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

edit() {
    local text old new
    text=$(<"$1")
    old=$(sed -n 's/^-//p' <<<"$2")
    new=$(sed -n 's/^+//p' <<<"$2")
    same "$(grep -cxF -- "$old" "$1")" 1
    printf '%s\n' "${text/"$old"/"$new"}" >"$1"
}

run_commands() {
    local words
    while read -ra words; do
        [ "${words[1]}" != run ] || words+=(--headless --ticks 180)
        "${words[@]}" >/dev/null </dev/null
    done <<<"$1"
}

compare_output() {
    local command=${1%%$'\n'*} words
    read -ra words <<<"${command#\$ }"
    same "$("${words[@]}" 2>&1)" "${1#*$'\n'}"
}

# follow LANGUAGE PATH BLOCK
follow() {
    case $1 in
    json | lua) printf '%s\n' "$3" >"$2" ;;
    diff) edit "$2" "$3" ;;
    sh) run_commands "$3" ;;
    console) compare_output "$3" ;;
    *) fail "a block in '$1' cannot be followed" ;;
    esac
}

test_the_tutorial_leads_to_a_tested_enemy() {
    local line language path block
    while IFS= read -r -u 3 line; do
        if [[ $line =~ ^\`([^\`]+)\`$ ]]; then
            path=${BASH_REMATCH[1]}
        elif [[ $line == '```'* ]]; then
            language=${line:3} block=
            while IFS= read -r -u 3 line && [ "$line" != '```' ]; do block+=$line$'\n'; done
            follow "$language" "${path:-}" "${block%$'\n'}"
            path=
        fi
    done 3<"$SOURCE/docs/tutorial.md"

    exits 0 windup check .
    holds out "0 errors, 0 warnings"
    exits 0 windup test .
    holds out "ok     tests/frog.lua"
}

run_tests
