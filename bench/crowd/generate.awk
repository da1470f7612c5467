# Writes a scene of `across` by `along` plots of 20 m on one floor. Each has a tower in its middle,
# a gun at a corner, and 100 enemies.
BEGIN {
    width = 20 * across; depth = 20 * along
    print "{\"format\": 1, \"components\": {\"environment\": {\"up\": \"+y\"},"
    printf "\"crowd_bounds\": {\"centre\": [%d, 0, %d], \"size\": [%d, 0, %d]}},\n", width / 2, depth / 2, width, depth
    printf "\"entities\": [{\"at\": [%d, -1, %d], \"components\": {\"solid\": {\"size\": [%d, 1, %d]}}}", width / 2, depth / 2, width, depth
    for (x = 0; x < width; x += 20) for (z = 0; z < depth; z += 20) {
        place("tower", x + 10, 0, z + 10)
        place("gun", x + 3, 0.4, z + 3)
        for (i = 0; i < 100; i++) place("enemy", x + 1 + below(1800) / 100, 0, z + 1 + below(1800) / 100)
    }
    print "]}"
}

function place(prefab, x, y, z) {
    printf ",\n{\"prefab\": \"%s.prefab.json\", \"at\": [%.2f, %.2f, %.2f]}", prefab, x, y, z
}
