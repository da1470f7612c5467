# A plan of `count` rooms: rows of ten.
BEGIN {
    print "{\"format\": 1, \"grid\": [6, 3, 6], \"rooms\": ["
    for (i = 0; i < count; i++)
        printf "%s{\"id\": \"r%d\", \"file\": \"hall.room.json\", \"at\": [%d, 0, %d]}\n", i ? "," : "", i,
            12 * (i % 10), 12 * int(i / 10)
    print "]}"
}
