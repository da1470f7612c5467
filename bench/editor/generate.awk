# A scene of `count` placements, one a line: floors, with a wall or a prop on every fourth.
BEGIN {
    split("wall crate pillar barrel", props, " ")
    side = int(sqrt(count * 0.8))
    print "{\n  \"extends\": \"stock/3d/scene.prefab.json\",\n  \"pieces\": ["
    for (cell = 0; placed < count; cell++) {
        at = sprintf("\"at\": [%d, 0, %d]", cell % side * 2 + 1, int(cell / side) * 2 + 1)
        place("floor")
        if (cell % 4 == 0 && placed < count) place(props[int(cell / 4) % 4 + 1])
    }
    print "  ]\n}"
}

function place(piece) {
    printf "    {\"piece\": \"%s\", %s}%s\n", piece, at, (++placed < count ? "," : "")
}
