# A plan of `count` rooms: storeys of ten rows of ten.
BEGIN {
    print "{\"format\": 1, \"grid\": [6, 3, 6], \"rooms\": ["
    for (i = 0; i < count; i++)
        printf "%s{\"id\": \"r%d\", \"file\": \"hall.room.json\", \"at\": [%d, %d, %d]}\n", i ? "," : "", i,
            12 * (i % 10), 6 * int(i / 100), 12 * (int(i / 10) % 10)
    print "]}"
}
