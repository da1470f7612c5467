#!/usr/bin/env bash
# The manual's generator, and what the commands make of it.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh" "$1"

# example LANGUAGE NUMBER
example() {
    awk -v fence="\`\`\`$1" -v wanted="$2" '
        /^```/ { inside = $0 == fence && ++count == wanted; next } inside' "$SOURCE/docs/generators.md"
}

put_generator() {
    echo '{"title": "Moor", "scene": "main.scene.json"}' >game.json
    echo '{"extends": "stock/3d/scene.prefab.json",
           "components": {"land": {"generator": "moor.generator.json", "seed": 3, "reach": 1}},
           "entities": [{"prefab": "stock/3d/iso_hero.prefab.json"}]}' >main.scene.json
    example json 1 | jq '.script = "wells.lua"' >moor.generator.json
    example lua 2 >wells.lua
}

test_info_gives_the_shares_of_the_biomes() {
    put_generator
    exits 0 windup info moor.generator.json
    same "$(jq -c '.percent_by_biome | [keys_unsorted, (add | round), ([.[]] | min > 15)]' out)" \
        '[["shore","wood","heath"],100,true]'
    same "$(jq '.structures_per_square_kilometre.farm > 10' out)" true
}

test_a_map_follows_the_seed_and_the_place() {
    put_generator
    map() { exits 0 windup view moor.generator.json --span 32 --screenshot "$@"; }
    map first.png
    map seed.png --seed 7
    map far.png --around 1000000000,-1000000000
    same "$(cksum ./*.png | cut -d ' ' -f 1 | sort -u | wc -l)" 3
    exits 2 windup view moor.generator.json --around 5
    holds err "two whole numbers"
}

test_check_tries_the_script_and_mv_follows_it() {
    put_generator
    exits 0 windup check .
    exits 0 windup mv . wells.lua land/wells.lua
    holds moor.generator.json land/wells.lua
    sed -i 's/size = 30/sise = 30/' land/wells.lua
    exits 1 windup check .
    holds err 'wells.lua:2:1: "sise" is no option of noise; did you mean "size"?'
}

test_the_manuals_questions_have_the_same_answers_once_cooked() {
    put_generator
    echo 'return {start = function() wait(0.02)' "$(example lua 1)" $'\nend}' >asker.lua
    echo 'return 30' >sizes.lua
    sed -i 's/size = 30/size = require("sizes")/' wells.lua
    jq '.entities[0].components.script = "asker.lua"' main.scene.json >scene && mv scene main.scene.json
    exits 0 windup run . --headless --ticks 4
    cat out err >plain
    grep -qE '(wood|heath|shore)' plain || fail "no biome in: $(cat plain)"
    ! grep nil plain || fail "something was not found"
    exits 0 windup cook . -o moor.windup
    exits 0 windup run moor.windup --headless --ticks 4
    same "$(cat out err)" "$(cat plain)"
}

run_tests
