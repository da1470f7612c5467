# Prints a replay of 36,000 ticks of restless play. With -v changed=TICK, that one tick holds the
# other direction.

# Park and Miller's generator, since awk's own differs between its versions.
function below(limit) {
    state = state * 48271 % 2147483647
    return int(state / 2147483647 * limit)
}

function hold(ticks, others, i) {
    for (i = 0; i < ticks && tick < 36000; i++)
        print 1, ((++tick == changed) != leftward ? "left" : "right") amount others
}

BEGIN {
    state = 20240229
    print "windup-replay 1\nseed 7"
    while (tick < 36000) {
        if (below(4) == 0) leftward = !leftward
        amount = below(4) ? "" : "=" (55 + below(45)) # a stick that is partly pushed
        vertical = below(6)
        vertical = vertical < 2 ? " up" : vertical == 2 ? " down" : ""
        if (below(2)) hold(2 + below(20), vertical " jump")
        hold(4 + below(30), vertical)
    }
}
