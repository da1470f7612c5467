#!/usr/bin/env bash
# A terrain of 16 bits, in a folder, in an archive and under `mv`.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

# The heights are 2 x 2 pixels of 100 in 65,535, which 8 bits would make black.
make_game() {
    mkdir game
    base64 -d >game/low.png <<<iVBORw0KGgoAAAANSUhEUgAAAAIAAAACEAAAAAAHTY67AAAADklEQVR4nGNgSAFCEAEABxIBkZabuJwAAAAASUVORK5CYII=
    echo '{"heights": "low.png", "height": 1310.7, "cell_size": 8}' >game/low.terrain.json
    echo '{"palette": {"x": "#f00"}, "frames": {"a": ["x"]}}' >game/dot.pixels.json
    echo '{"scene": "main.scene.json"}' >game/game.json
    echo '{"extends": "stock/3d/scene.prefab.json", "pieces": [{"terrain": "low.terrain.json"},
        {"bitmap": "dot.pixels.json", "at": [4, 0, 4], "legend": {"#f00": {"cube": "#888", "height": 3}}}],
        "entities": [{"name": "box", "at": [4, 6, 4], "components": {"body": {}}}]}' >game/main.scene.json
}

test_an_archive_keeps_all_sixteen_bits() {
    make_game
    exits 0 windup info game/low.terrain.json
    jq -e '.highest > 1.999 and .highest < 2.001' out >/dev/null || fail "it is not 2 m high"
    exits 0 windup cook game -o game.windup
    exits 0 windup run game --headless --ticks 60 --dump folder.state
    exits 0 windup run game.windup --headless --ticks 60 --dump archive.state
    cmp folder.state archive.state
}

test_its_pictures_can_be_moved() {
    make_game
    exits 0 windup mv game low.png art/low.png
    exits 0 windup mv game dot.pixels.json art/dot.pixels.json
    holds game/low.terrain.json art/low.png
    holds game/main.scene.json art/dot.pixels.json
    exits 0 windup check game
}

run_tests
