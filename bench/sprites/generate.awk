# Writes the sprites as Windup's scene, and as starts.txt for the peers: x, y, and the two speeds.
BEGIN {
    scene = "game/main.scene.json"
    print "{\"format\": 1, \"entities\": [" > scene
    for (i = 1; i <= 50000; i++) {
        x = below(640); y = below(360); across = below(241) - 120; down = below(241) - 120
        print x, y, across, down > "starts.txt"
        printf "{\"prefab\": \"ball.prefab.json\", \"at\": [%d, %d], ", x, y > scene
        printf "\"components\": {\"drift\": {\"velocity\": [%d, %d]}}}", across, down > scene
        print (i < 50000 ? "," : "]}") > scene
    }
}
