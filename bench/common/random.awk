# Park and Miller's generator, whose products are exact in awk's doubles.
function below(limit) {
    random_state = (random_state ? random_state : 20240229) * 48271 % 2147483647
    return int(random_state / 2147483647 * limit)
}
