# Writes starts.txt: x, y, speed, and the ticks of the first wait, which spread the states evenly.
BEGIN {
    for (i = 1; i <= 10000; i++) {
        x = below(640); y = below(360); speed = 20 + below(60); wait = 1 + below(105)
        print x, y, speed, wait > "starts.txt"
    }
}
