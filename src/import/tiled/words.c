// The keys and elements that Tiled writes, in either syntax, up to version 1.12. Any other is a
// slip of the hand or comes from a newer Tiled, so it earns a warning and no more.
#include "import/tiled/tree.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

#define ANY_LAYER                                                                                  \
    "id", "name", "class", "type", "x", "y", "width", "height", "opacity", "visible", "locked",    \
        "tintcolor", "offsetx", "offsety", "parallaxx", "parallaxy", "mode", "properties",         \
        "propertytypes"
#define HOLDS_LAYERS "layers", "layer", "objectgroup", "imagelayer", "group"
#define HOLDS_IMAGE "image", "imagewidth", "imageheight", "transparentcolor"

static const struct {
    const char *element;
    const char *const *words;
} vocabulary[] = {
    {"map", WORDS("version", "tiledversion", "type", "class", "orientation", "renderorder", "width",
                  "height", "tilewidth", "tileheight", "infinite", "hexsidelength", "staggeraxis",
                  "staggerindex", "parallaxoriginx", "parallaxoriginy", "backgroundcolor", "skewx",
                  "skewy", "compressionlevel", "nextlayerid", "nextobjectid", "editorsettings",
                  "properties", "propertytypes", "tilesets", "tileset", HOLDS_LAYERS)},
    {"tileset",
     WORDS("version", "tiledversion", "type", "class", "firstgid", "source", "name", "tilewidth",
           "tileheight", "spacing", "margin", "tilecount", "columns", "objectalignment",
           "tilerendersize", "fillmode", "backgroundcolor", "tileoffset", "grid", "tiles", "tile",
           "terrains", "terraintypes", "wangsets", "transformations", "editorsettings",
           "properties", "propertytypes", "tileproperties", "tilepropertytypes", HOLDS_IMAGE)},
    {"tile", WORDS("id", "gid", "type", "class", "terrain", "probability", "x", "y", "width",
                   "height", "objectgroup", "animation", "properties", HOLDS_IMAGE)},
    {"tileoffset", WORDS("x", "y")},
    {"image", WORDS("source", "trans", "width", "height", "format", "id", "data")},
    {"animation", WORDS("frame")},
    {"frame", WORDS("tileid", "duration")},
    {"layer", WORDS(ANY_LAYER, "data", "encoding", "compression", "chunks", "startx", "starty")},
    {"data", WORDS("encoding", "compression", "tile", "chunk")},
    {"chunk", WORDS("x", "y", "width", "height", "data", "tile")},
    {"objectgroup", WORDS(ANY_LAYER, "color", "draworder", "objects", "object")},
    {"imagelayer", WORDS(ANY_LAYER, HOLDS_IMAGE, "repeatx", "repeaty")},
    {"group", WORDS(ANY_LAYER, HOLDS_LAYERS)},
    {"object", WORDS("id", "name", "type", "class", "x", "y", "width", "height", "rotation", "gid",
                     "visible", "opacity", "template", "ellipse", "capsule", "point", "polygon",
                     "polyline", "text", "properties", "propertytypes")},
    {"polygon", WORDS("points", "x", "y")},
    {"polyline", WORDS("points", "x", "y")},
    {"text", WORDS("text", "fontfamily", "pixelsize", "wrap", "color", "bold", "italic",
                   "underline", "strikeout", "kerning", "halign", "valign")},
    {"template", WORDS("type", "tileset", "object")},
    {"properties", WORDS("property")},
    {"property", WORDS("name", "type", "propertytype", "value", "properties", "item")},
};

const char *wu_tiled_known(wu_tiled_file *file, const char *element, const char *word,
                           wu_place place) {
    const char *const *words = NULL;
    for (int i = 0; i < WU_COUNT(vocabulary) && !words; i++)
        if (wu_equal(vocabulary[i].element, element)) words = vocabulary[i].words;
    for (int i = 0; words && words[i]; i++)
        if (wu_equal(words[i], word)) return words[i];

    if (++file->unknown_words > 200) return NULL; // guessing is slow, and nobody reads on
    wu_guess guess = {.word = word};
    for (int i = 0; words && words[i]; i++) wu_guess_offer(&guess, words[i]);
    wu_warn(file->problems, place, "unknown-key", "\"%.*s\" is no part of a Tiled %s; %s",
            WU_TILED_BRIEF(word), element,
            guess.best ? wu_guess_advice(&guess, "") : "it is ignored, so remove it");
    return NULL;
}
