# Writes Windup's scene, and for the peers starts.txt: x, y, speed, and the ticks of the first wait,
# which spread the states evenly.
BEGIN {
    scene = "game/main.scene.json"
    print "{\"format\": 1, \"entities\": [" > scene
    for (i = 1; i <= 10000; i++) {
        x = below(640); y = below(360); speed = 20 + below(60); wait = 1 + below(105)
        print x, y, speed, wait > "starts.txt"
        printf "{\"prefab\": \"guard.prefab.json\", \"at\": [%d, %d], \"components\": ", x, y > scene
        printf "{\"blackboard\": {\"speed\": %d}, ", speed > scene
        printf "\"script\": {\"parameters\": {\"ticks_left\": %d}}}}", wait > scene
        print (i < 10000 ? "," : "]}") > scene
    }
}
