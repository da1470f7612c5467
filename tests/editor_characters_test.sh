#!/usr/bin/env bash
# Dressing a character in a 2D game, and rendering it into a sheet.
# shellcheck source=support/editor.sh
. "$(dirname "$0")/support/editor.sh"

test_a_character_is_dressed_and_rendered() {
    mkdir game
    echo '{"scene": "a.scene.json"}' >game/game.json
    echo '{}' >game/a.scene.json
    echo '{"components": {"character": {}}}' >game/knight.prefab.json
    start_editor game knight.prefab.json
    expect view Character
    press space
    click head_helmet
    grep -q 'Wardrobe/hand/.*/sword' report || fail "the hand is offered no sword"
    ! grep -q 'Wardrobe/\(head\|body\|off_hand\)/.*/sword' report || fail "a sword fits too much"
    click body_robe
    click body_tunic
    fill cloth/color "#C8403C"
    click Motions/attack1
    click scrubber
    locate window/combo
    command "Make a sprite sheet"
    expect view "Sprite sheet"
    click Motions/idle
    press ctrl+r
    expect notice "Wrote art/knight.png*"
    save_all
    quit_editor
    same "$(tr -d ' \n' <game/knight.prefab.json)" \
        '{"components":{"character":{"parts":{"head":"stock/3d/character/head_helmet.model.json"},"colors":{"cloth":"#c8403c"}}}}'
    exits 0 windup check game
    cp game/art/knight.png edited.png
    exits 0 windup "do" game sprites
    same "$(jq ".clips | length" game/art/knight.sheet.json)" 4
    cmp edited.png game/art/knight.png
}

run_tests
