# Writes the level as Windup's scene, and for the peers as cells.txt and starts.txt: the x and y of
# a body's feet, its direction, and the ticks since its last hop, so that hops are spread evenly.
BEGIN {
    scene = "game/main.scene.json"
    side = 256
    print "{\"format\": 1, \"tileset\": \"rock.tileset.json\"," > scene
    print "\"layers\": [{\"name\": \"ground\", \"rows\": [" > scene
    for (y = 0; y < side; y++) {
        row = ""
        for (x = 0; x < side; x++) {
            solid[x, y] = x % (side - 1) == 0 || y % (side - 1) == 0 || below(5) == 0
            row = row (solid[x, y] ? "#" : ".")
        }
        print row > "cells.txt"
        print "\"" row "\"" (y < side - 1 ? "," : "]}], \"entities\": [") > scene
    }
    for (i = 1; i <= 10000; i++) {
        do { x = below(side); y = below(side) } while (solid[x, y])
        x = x * 16 + 5 + below(7); y = y * 16 + 9 + below(7)
        direction = below(2) * 2 - 1; since_hop = below(60)
        print x, y, direction, since_hop > "starts.txt"
        printf "{\"prefab\": \"hopper.prefab.json\", \"at\": [%d, %d], \"components\": ", x, y > scene
        printf "{\"walker\": {\"direction\": %d, \"since_hop\": %d}}}", direction, since_hop > scene
        print (i < 10000 ? "," : "]}") > scene
    }
}
