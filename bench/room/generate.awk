# Writes Windup's scene, and for the peer boxes.txt (the middle, the size and the
# colour) and starts.txt (each lamp's place, speed along x and colour).
function box(x, y, z, wide, high, deep, color) {
    y += high / 2
    print x, y, z, wide, high, deep, color > "boxes.txt"
    printf "{\"at\": [%g, %g, %g], \"components\": {\"model\": {\"model\": \"stock/3d/cube.model.json\", ", x, y, z > scene
    printf "\"scale\": [%g, %g, %g], \"tint\": \"#%s\"}}},\n", wide, high, deep, color > scene
    boxes++
}

function lamp(x, z, speed, color) {
    print x, 2.5, z, speed, color > "starts.txt"
    printf "{\"at\": [%g, 2.5, %g], \"components\": {\"drift\": {\"velocity\": [%g, 0, 0]}, ", x, z, speed > scene
    printf "\"lamp\": {\"color\": \"#%s\", \"strength\": 1.2, \"range\": 7}}},\n", color > scene
}

BEGIN {
    scene = "game/main.scene.json"
    split("b08050 909090 708860 a06858", paints)
    split("ffaa55 ffcc88 55aaff", flames)
    print "{\"format\": 1, \"extends\": \"stock/3d/scene.prefab.json\"," > scene
    print "\"components\": {\"atmosphere\": {\"sun_strength\": 0.7, \"ambient_strength\": 0.4}}, \"entities\": [" > scene
    for (x = -35; x < 36; x += 2)
        for (z = -19; z < 20; z += 2) {
            box(x, -0.25, z, 2, 0.25, 2, (x + z) % 4 ? "a09890" : "888480")
            if (x == -35 || x == 35 || z == -19 || z == 19) box(x, 0, z, 2, 4, 2, "a89880")
        }
    while (boxes < 2000) {
        x = below(660) / 10 - 33; z = below(340) / 10 - 17; side = (3 + below(6)) / 10
        high = below(12) ? side : 3
        box(x, 0, z, side, high, side, paints[1 + below(4)])
    }
    for (x = -31.5; x < 36; x += 9)
        for (z = -15; z < 20; z += 10) {
            speed = below(2) ? 1 + below(2) : -1
            lamp(x, z, speed, flames[1 + below(3)])
        }
    print "{\"at\": [-30, 7, 14], \"components\": {\"viewpoint\": {\"look_at\": [-12, 0, 2]}, " > scene
    print "\"drift\": {\"velocity\": [1, 0, 0]}}}]}" > scene
}
