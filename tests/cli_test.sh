#!/usr/bin/env bash
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

make_game() {
    mkdir -p "$1/art" "$1/tests"
    echo '{"scene": "main.scene.json"}' >"$1/game.json"
    echo '{"tiles": {"#": {"solid": true}}}' >"$1/t.tileset.json"
    echo '{"palette": {"r": "#f00"}, "frames": {"a": ["r."], "b": ["r", "r", "r"]}}' >"$1/art/a.pixels.json"
    echo '{"components": {"platformer": {}, "sprite": {"sheet": "art/a.pixels.json"}}}' >"$1/art/hero.prefab.json"
    echo '{"tileset": "t.tileset.json", "layers": [["", "", "####################"]],
           "entities": [{"name": "player", "prefab": "art/hero.prefab.json", "at": [20, 32]}]}' >"$1/main.scene.json"
    printf '70 right\n12 right jump\n60\n' >inputs
}

# make_map LAYER_NAME [OBJECTS]: a room of 6 x 4 cells of 8 pixels.
make_map() {
    convert -size 8x8 xc:green tile.png
    cat >'my lével.tmx' <<END
<map orientation="orthogonal" width="6" height="4" tilewidth="8" tileheight="8">
<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tile.png"/></tileset>
<layer name="$1" width="6" height="4"><data encoding="csv">1,1,1,1,1,1, 1,0,0,0,0,1, 1,0,0,0,0,1, 1,1,1,1,1,1</data></layer>
<objectgroup>${2:-}</objectgroup></map>
END
}

player_box() { jq -c '.entities[] | select(.name == "player") | .box | [.[0, 1, 3, 4]]' out; }

test_each_command_has_help_and_refuses_wrong_usage() {
    exits 0 windup --version
    holds out "windup "
    exits 2 windup
    for command in new run test check info view describe; do
        exits 0 windup "$command" --help
        holds out "usage: windup $command"
        exits 2 windup "$command"
        exits 2 windup "$command" a b
        exits 2 windup "$command" a --nonsense
    done
    exits 2 windup rnu
    holds err 'did you mean "run"?'
    exits 2 windup run a --tick 5
    holds err 'did you mean "--ticks"?'
    for options in "--ticks -1" "--ticks" "--speed 0" "--speed nan" --headless --continue; do
        # shellcheck disable=SC2086 # an option and its value
        exits 2 windup run a $options
    done
}

test_missing_things_are_named() {
    for command in run test check info view; do
        exits 1 windup "$command" nowhere
        holds err "nowhere: "
    done
    make_game g
    exits 1 windup run g
    holds err --headless
    exits 1 windup run g --headless --ticks 1 --scene mian.scene.json
    holds err 'did you mean "main.scene.json"?'
    exits 1 windup run g --headless --ticks 1 --record no/where
}

test_a_recording_replays_to_the_same_state() {
    make_game "é g"
    windup run "é g" --headless --seed 5 --replay inputs --record r --dump first
    holds r "seed 5"
    same "$(grep -c ^hash r)" 3
    windup run "é g/game.json" --headless --replay r --paranoid --dump second
    cmp first second
    same "$(jq .tick second)" 142
    same "$(windup run "é g" --headless --replay r --ticks 200 --dump - | jq .tick)" 200
}

test_a_replay_that_differs_names_the_first_such_tick_and_is_kept() {
    make_game g
    windup run g --headless --replay inputs --record r
    sed -i 's/^12 right jump/12 right/' r
    cp r before
    exits 1 windup run g --headless --replay r --record r --dump d
    holds err "differs at tick 120 (tick 60 still matched)"
    same "$(jq .tick d)" 120
    cmp r before
    windup run g --headless --replay r --record r --unchecked
    windup run g --headless --replay r
}

test_replays_are_tests() {
    make_game g
    cp inputs g/tests/a.replay
    exits 1 windup test g
    holds err "tests nothing"
    exits 0 windup test g --accept
    exits 0 windup test g
    holds out "1 passed, 0 failed"
    sed -i 's/"platformer": {}/"platformer": {"speed": 50}/' g/art/hero.prefab.json
    exits 1 windup test g
    holds out "0 passed, 1 failed"
}

test_recording_again_keeps_a_replays_comments() {
    make_game g
    mkdir -p g/tests
    printf '# first\n5 right\n5 right "#1" # second\n# last' >g/tests/a.replay
    exits 0 windup run g --headless --replay g/tests/a.replay --record g/tests/a.replay
    exits 0 windup run g --headless --replay g/tests/a.replay --record g/tests/a.replay
    same "$(grep '^[#0-9]' g/tests/a.replay | tr '\n' '|')" '# first|5 right|# second|5 right "#1"|# last|'
}

test_check_reports_all_files_in_one_run() {
    make_game g
    exits 0 windup check g
    echo '{"components": {"bdoy": {}}}' >g/unused.prefab.json
    echo '{"tiles": {},}' >g/t.tileset.json
    exits 1 windup check g
    holds err 'g/unused.prefab.json:1:17: "bdoy" is not a component; did you mean "body"?'
    holds err "g/t.tileset.json:1:13: JSON allows no trailing comma"
    exits 1 windup check g --json
    same "$(jq -c '[.errors, .problems[0].line, .problems[1].id]' out)" '[2,1,"unknown-block"]'
}

test_check_reads_the_replays_and_knows_the_debug_keys() {
    make_game g
    echo '{"scene": "main.scene.json", "actions": {"fire": ["key:f5", "key:f3", "key:f"]}}' >g/game.json
    printf 'scene mian.scene.json\n30 rigth\n' >g/tests/a.replay
    exits 1 windup check g
    holds err "a.replay:1:7: there is no file"
    holds err "a.replay:2:4: the game has no action"
    holds out "2 errors, 1 warning"
    exits 1 windup run g --headless --replay g/tests/a.replay
    holds err "a.replay:1:7: there is no file"
}

test_no_output_replaces_a_file_of_another_sort() {
    make_game g
    make_map solid
    cp inputs r.replay
    cksum g/*.json ./*.* inputs >before
    exits 1 windup view 'my lével.tmx' --screenshot 'my lével.tmx'
    exits 1 windup view tile.png --screenshot tile.png
    exits 1 windup run g --headless --ticks 1 --record g/main.scene.json
    holds err "--record would write over this scene"
    exits 1 windup run g --headless --ticks 1 --dump g/game.json
    exits 1 windup run g --headless --ticks 1 --dump r.replay
    exits 1 windup run g --headless --replay inputs --dump inputs
    same "$(cksum g/*.json ./*.* inputs)" "$(cat before)"
    for _ in 1 2; do windup run g --headless --ticks 1 --dump d.json --record r.replay; done
}

test_a_failed_run_is_kept_where_it_is_told() {
    make_game g
    echo '{"build": [{"do": "wait", "seconds": 0}, {"do": "despawn"}]}' >g/main.scene.json
    exits 1 windup run g --headless --ticks 5 --save-dir mine
    test -s mine/failed.replay
    test ! -e g/.windup
}

test_check_warns_of_names_that_nothing_makes() {
    make_game g
    echo '{"rules": [{"on": "landde", "with": "plyer", "run": []}]}' >g/a.prefab.json
    exits 0 windup check g
    holds err 'warning: nothing in the game makes the event "landde"; did you mean "landed"?'
    holds err 'did you mean "player"?'
}

test_files_from_any_editor_play_the_same() {
    make_game g
    windup run g --headless --replay inputs --dump clean
    for file in g/game.json g/main.scene.json inputs; do
        sed 's/$/\r/' "$file" | iconv -t UTF-16 >changed
        mv changed "$file"
    done
    sed -i '1s/^/\xef\xbb\xbf/' g/art/a.pixels.json
    windup run g --headless --replay inputs --dump other
    cmp clean other
}

test_any_asset_is_viewed_and_described_from_any_folder() {
    make_game g
    cd g/art
    same "$(windup info hero.prefab.json | jq -c .components)" '["platformer","body","sprite"]'
    windup view a.pixels.json --frame 0 --screenshot ../../a.png
    same "$(convert ../../a.png -depth 8 rgba:- | od -An -tx1)" " ff 00 00 ff 00 00 00 00"
    exits 1 windup view a.pixels.json --frame 2 --screenshot b.png
    for file in hero.prefab.json ../main.scene.json ../game.json; do
        windup view $file --screenshot ../../s.png
        convert ../../s.png -unique-colors txt:- | grep -q FF0000
    done
    windup view ../t.tileset.json --screenshot ../../s.png
}

test_the_manuals_smallest_game_plays() {
    mkdir g
    awk '/^`[a-z.]*json`$/ { gsub(/`/, ""); file = "g/" $0 } /^```$/ { file = "" }
         file && /^[ {}]/ { print > file }' "$SOURCE/docs/games.md"
    exits 0 windup check g
    holds out "5 files, 0 errors, 0 warnings"
    echo "200 right" >inputs
    exits 0 windup run g --headless --replay inputs --dump -
    same "$(player_box)" "[148,18,152,24]"
}

test_a_bare_map_plays_with_the_stock_hero() {
    make_map Walls
    echo "90 right" >inputs
    exits 0 windup run 'my lével.tmx' --headless --ticks 0 --dump -
    same "$(player_box)" "[9.5,17,14.5,24]"
    exits 0 windup run 'my lével.tmx' --headless --replay inputs --dump -
    same "$(player_box)" "[35,17,40,24]"
    echo "90 right up" >inputs
    exits 0 windup run 'my lével.tmx' --top-down --headless --replay inputs --record r
    exits 0 windup run 'my lével.tmx' --headless --replay r --dump -
    same "$(player_box)" "[35,8,40,15]"
}

test_the_stock_hero_starts_at_the_object_called_player() {
    make_map solid '<object id="1" type="Player" x="24" y="12" width="8" height="8"/>'
    exits 0 windup run 'my lével.tmx' --headless --ticks 0 --dump -
    same "$(player_box)" "[25.5,13,30.5,20]"
}

test_the_stock_hero_stays_on_the_map_whatever_its_shape() {
    make_map solid
    sed -i 's/1,0,0,0,0,1/1,0,0,0,0,0/g' 'my lével.tmx'
    echo "200 right" >inputs
    exits 0 windup run 'my lével.tmx' --top-down --headless --replay inputs --dump -
    same "$(player_box | jq '.[2]')" 48
    sed -i 's/orthogonal/isometric/' 'my lével.tmx'
    exits 0 windup run 'my lével.tmx' --top-down --headless --ticks 0 --dump -
    same "$(player_box | jq '.[0] > 8 and .[1] > 8')" true
}

test_a_map_with_nothing_solid_gets_a_free_camera() {
    make_map ground
    echo "60 up" >inputs
    exits 0 windup run 'my lével.tmx' --headless --replay inputs --dump -
    holds err "nothing is solid"
    same "$(player_box | jq '.[1]')" 0
}

test_a_headless_run_leaves_a_replay_only_when_it_fails() {
    mkdir game
    echo '{"scene": "a.scene.json"}' >game/game.json
    echo '{"components": {"script": "a.lua"}}' >game/a.scene.json
    echo 'return {start = function() wait(1) error("boom") end}' >game/a.lua
    exits 0 windup run game --headless --ticks 30
    same "$(find . -name "*.replay")" ""
    exits 1 windup run game --headless --ticks 90
    holds err "kept in game/.windup/failed.replay"
    exits 1 windup run game --headless --replay game/.windup/failed.replay
    holds err boom
}

test_info_and_view_open_stock_files_themes_and_shaders() {
    exits 0 windup view stock/sounds/coin.synth.json --wav coin.wav
    holds coin.wav WAVE
    exits 0 windup info stock/grey.theme.json
    same "$(jq -c '[.extends, .colors.paper, (.styles | index("panel") >= 0)]' out)" \
        '["stock/default.theme.json","#ffffff",true]'
    mkdir -p g/shaders
    echo '{"scene": "stock/title.scene.json"}' >g/game.json
    exits 0 windup info g/stock/sounds/coin.synth.json
    exits 1 windup view g/stock/grey.theme.json --screenshot theme.png
    holds err "has no picture"
    printf '%s\n' 'uniform float speed; // {"default": 2}' 'vec4 effect() { return picture(here); }' \
        >g/shaders/haze.glsl
    exits 0 windup info g/shaders/haze.glsl
    same "$(jq -c '[.kind, .component, .uniforms.speed == 2]' out)" '["shader","haze",true]'
    exits 1 windup info stock/sounds/coni.synth.json
    holds err "coin.synth.json"
}

run_tests
