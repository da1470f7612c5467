#!/usr/bin/env bash
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

# Holds each JSON file of a game against the schema that its VS Code settings give it, with a
# validator that knows nothing of Windup. Prints the files that fail.
invalid_files() { /usr/bin/python3 "$SOURCE/tests/support/validate.py" "$1"; }

make_game() {
    mkdir g
    echo '{"scene": "a.scene.json", "actions": {"dash": ["key:x"]}}' >g/game.json
    echo '{"entities": ["a.prefab.json"]}' >g/a.scene.json
    echo '{"components": {"body": null}, "rules": [{"when": {"is": "held", "action": "dash"}, "run": []}]}' >g/a.prefab.json
}

test_the_templates_fit_their_schemas() {
    for template in "$SOURCE"/templates/*/; do
        windup new g --template "$(basename "$template")" >/dev/null
        same "$(invalid_files g)" ""
        rm -r g
    done
}

test_the_schemas_refuse_what_windup_refuses() {
    make_game
    windup describe g
    same "$(invalid_files g)" ""
    for text in '{"components": {"bdoy": {}}}' '{"components": {"body": {"size": [-1, 2]}}}' \
        '{"build": [{"do": "despwan"}]}' '{"build": [{"do": "wait"}]}' \
        '{"build": [{"do": "if", "test": {"is": "held", "action": "run"}}]}'; do
        echo "$text" >g/a.prefab.json
        exits 1 windup check g
        same "$(invalid_files g)" a.prefab.json
    done
}

test_a_machine_may_use_parameters_in_place_of_values() {
    make_game
    echo '{"parameters": {"t": 1}, "states": {"a": {"transitions": [{"after": "@t", "to": "a"}]}}}' >g/a.machine.json
    echo '{"states": {"a": {"tick": [{"do": "wait", "seconds": {"name": "t"}}]}}}' >g/b.machine.json
    echo '{"states": {"a": {"tikc": []}}}' >g/c.machine.json
    windup describe g
    same "$(invalid_files g)" c.machine.json
}

test_the_users_own_settings_are_kept() {
    make_game
    mkdir g/.vscode
    echo '{"editor.tabSize": 2, "json.schemas": [{"url": "mine"}, {"url": "./.windup/old"}]}' >g/.vscode/settings.json
    windup describe g
    same "$(jq -c '[."editor.tabSize", ."json.schemas"[0].url]' g/.vscode/settings.json)" '[2,"mine"]'
    same "$(grep -c windup/old g/.vscode/settings.json)" 0
    echo '{} // mine' >g/.vscode/settings.json
    exits 0 windup describe g
    holds err "left alone"
    same "$(cat g/.vscode/settings.json)" '{} // mine'
}

test_everything_in_the_reference_has_help() {
    make_game
    windup describe g
    holds g/.windup/reference.md "| \`jump_height\` | number (px), 0 to 100000 | \`54\`; in 3D \`3.4\` | How high"
    same "$(grep -E '^\| `.*\|  \|$' g/.windup/reference.md)" ""
}

test_the_reference_has_every_family() {
    make_game
    windup describe g
    for name in saves equipment '{prompt:…}' '{count:…}' .glsl .ogg .tmx .theme.json; do
        holds g/.windup/reference.md "\`$name\`"
    done
    holds g/.windup/reference.md "### save_failed"
    grep -rqE '"enum": *\[[^]]*"equipment"' <(cat g/.windup/*.json g/.windup/*/*.json 2>/dev/null | tr -d '\n') ||
        fail "the schemas do not offer the listings"
}

run_tests
