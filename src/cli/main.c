#include "windup/game.h"

int main(int count, char **words) {
    return wu_main(count, words, wu_add_importers);
}
