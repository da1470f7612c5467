// Builds the tree from Tiled's XML.
#include "import/tiled/tree.h"

#include <expat.h>
#include <stdlib.h>

// A tag that has been opened. One that the tree dissolves has its parent's element.
typedef struct {
    const char *tag;
    wu_tiled_element *element; // NULL inside what is passed over
} open_tag;

typedef struct {
    XML_Parser expat;
    wu_tiled_file *file;
    const char *source, *root_name;
    wu_tiled_element *root;
    open_tag open[WU_TILED_DEEPEST];
    int depth;
    bool stopped;
    // Gathered since the last tag that may hold them.
    wu_buffer text;
    wu_place text_place;
    WU_ARRAY(uint32_t) cells;
} parser;

static wu_place here(const parser *xml) {
    return (wu_place){xml->file->path, (int)XML_GetCurrentLineNumber(xml->expat),
                      (int)XML_GetCurrentColumnNumber(xml->expat) + 1};
}

static void stop(parser *xml) {
    xml->stopped = true;
    XML_StopParser(xml->expat, XML_FALSE);
}

static bool is_among(const char *tag, const char *const *tags) {
    while (*tags && !wu_equal(tag, *tags)) tags++;
    return *tags;
}

#define IS_AMONG(tag, ...) is_among(tag, (const char *const[]){__VA_ARGS__, NULL})

// Expat tells only where a tag starts, so its attributes are found by walking along it.
typedef struct {
    const char *at;
    wu_place place;
} cursor;

static void advance(cursor *walk, size_t bytes) {
    for (; bytes && *walk->at; bytes--, walk->at++) {
        if (*walk->at == '\n') walk->place = (wu_place){walk->place.path, walk->place.line + 1, 1};
        else walk->place.column += (*walk->at & 0xC0) != 0x80;
    }
}

static wu_place next_attribute(cursor *walk) {
    advance(walk, strcspn(walk->at, " \t\n"));
    advance(walk, strspn(walk->at, " \t\n"));
    wu_place place = walk->place;
    advance(walk, strcspn(walk->at, "\"'"));
    char quote[2] = {*walk->at};
    advance(walk, 1);
    advance(walk, strcspn(walk->at, quote));
    return place;
}

static void add_corners(parser *xml, open_tag tag, const char *text, wu_place place) {
    while (*(text += strspn(text, " "))) {
        wu_tiled_element *corner = wu_tiled_add(xml->file, tag.element, tag.tag, place);
        if (!corner) return;
        for (int axis = 0; axis < 2; axis++) {
            size_t length = strcspn(text, axis ? " " : ", ");
            wu_tiled_set(corner, axis ? "y" : "x", wu_arena_text(xml->file->arena, text, length),
                         place);
            text += length + (text[length] == ',');
        }
    }
}

static void set_cell(parser *xml, const char *text, wu_place place) {
    double number = wu_tiled_parse_number(&text);
    if (*text || !wu_tiled_is_cell(number)) wu_tiled_bad_cell(xml->file, place);
    else xml->cells.items[xml->cells.count - 1] = (uint32_t)number;
}

static void read_attributes(parser *xml, open_tag tag, const char **attributes, bool is_cell) {
    cursor walk = {xml->source + XML_GetCurrentByteIndex(xml->expat), here(xml)};
    for (int i = 0; i < XML_GetSpecifiedAttributeCount(xml->expat); i += 2) {
        wu_place place = next_attribute(&walk);
        if (strchr(attributes[i], ':') || wu_equal(attributes[i], "xmlns")) continue;
        const char *key = wu_tiled_known(xml->file, tag.tag, attributes[i], place);
        if (is_cell) {
            if (wu_equal(key, "gid")) set_cell(xml, attributes[i + 1], place);
        } else if (wu_equal(tag.tag, "image")) {
            if (IS_AMONG(key, "source", "trans"))
                wu_tiled_set(tag.element, wu_equal(key, "source") ? "image" : "transparentcolor",
                             attributes[i + 1], place);
        } else if (wu_equal(key, "points")) {
            add_corners(xml, tag, attributes[i + 1], place);
        } else if (key) {
            wu_tiled_set(tag.element, key, attributes[i + 1], place);
        }
    }
}

static open_tag open_child(parser *xml, open_tag parent, const char *name) {
    const char *tag = wu_tiled_known(xml->file, parent.tag, name, here(xml));
    if (wu_equal(tag, "data") && wu_equal(parent.tag, "image")) {
        wu_error(xml->file->problems, here(xml), "unsupported",
                 "an image inside the file cannot be read; save it as a PNG and name that");
        return (open_tag){0};
    }
    if (IS_AMONG(tag, "ellipse", "capsule", "point")) {
        wu_tiled_set(parent.element, tag, "true", here(xml));
        return (open_tag){0};
    }
    if (wu_equal(tag, "item")) wu_tiled_set(parent.element, "type", "list", here(xml));
    if (IS_AMONG(tag, "image", "data", "properties", "animation", "polygon", "polyline"))
        return (open_tag){tag, parent.element};
    if (!IS_AMONG(tag, "tileset", "tile", "tileoffset", "frame", "layer", "chunk", "objectgroup",
                  "imagelayer", "group", "object", "text", "property"))
        return (open_tag){0};
    return (open_tag){tag, wu_tiled_add(xml->file, parent.element, tag, here(xml))};
}

static void open_root(parser *xml, const char *name) {
    if (wu_equal(name, xml->root_name)) {
        xml->root = wu_tiled_add(xml->file, NULL, xml->root_name, here(xml));
        return;
    }
    wu_error(xml->file->problems, here(xml), "wrong-file",
             "this file holds a <%.*s>, not a <%s>; name a %s that Tiled saved",
             WU_TILED_BRIEF(name), xml->root_name, xml->root_name);
    stop(xml);
}

static bool holds_text(open_tag tag) {
    return tag.element && IS_AMONG(tag.tag, "data", "chunk", "text", "property");
}

static void XMLCALL start_tag(void *context, const char *name, const char **attributes) {
    parser *xml = context;
    if (xml->depth == WU_TILED_DEEPEST) {
        wu_error(xml->file->problems, here(xml), "too-deep",
                 "elements are nested over %d deep; use fewer groups within groups",
                 WU_TILED_DEEPEST);
        stop(xml);
        return;
    }
    open_tag parent = xml->depth ? xml->open[xml->depth - 1] : (open_tag){0}, tag = {0};
    if (!xml->depth) {
        open_root(xml, name);
        tag = (open_tag){xml->root_name, xml->root};
    } else if (parent.element && wu_equal(name, "tile") && IS_AMONG(parent.tag, "data", "chunk")) {
        *WU_PUSH(&xml->cells) = 0;
        read_attributes(xml, (open_tag){"tile"}, attributes, true);
    } else if (parent.element) {
        tag = open_child(xml, parent, name);
    }
    if (tag.element) read_attributes(xml, tag, attributes, false);
    if (xml->file->elements > WU_TILED_MOST_ELEMENTS) stop(xml);
    xml->open[xml->depth++] = tag;
    xml->text.length = 0;
}

static void XMLCALL add_text(void *context, const char *text, int length) {
    parser *xml = context;
    if (xml->stopped || !holds_text(xml->open[xml->depth - 1])) return;
    if (!xml->text.length) xml->text_place = here(xml);
    wu_buffer_add(&xml->text, text, (size_t)length);
}

static void XMLCALL end_tag(void *context, const char *name) {
    (void)name;
    parser *xml = context;
    if (xml->stopped) return;
    open_tag tag = xml->open[--xml->depth];
    if (!holds_text(tag)) return;
    const char *key = wu_equal(tag.tag, "property") ? "value"
                      : wu_equal(tag.tag, "text")   ? "text"
                                                    : "data";
    if (xml->cells.count) {
        tag.element->cell_count = xml->cells.count;
        tag.element->cells = WU_KEEP(xml->file->arena, &xml->cells);
        memset(&xml->cells, 0, sizeof xml->cells);
    } else if (xml->text.length && !wu_tiled_find(tag.element, key)) {
        wu_tiled_set(tag.element, key, xml->text.bytes, xml->text_place);
    }
    xml->text.length = 0;
}

// Tiled declares no entities, and they can blow a small file up without bounds.
static void XMLCALL refuse_entity(void *context, const char *name, int is_parameter,
                                  const char *value, int length, const char *base,
                                  const char *system, const char *public_id, const char *notation) {
    (void)is_parameter, (void)value, (void)length, (void)base;
    (void)system, (void)public_id, (void)notation;
    parser *xml = context;
    wu_error(xml->file->problems, here(xml), "unsupported",
             "the entity \"%.*s\" is declared, which no Tiled file does; write its text in place",
             WU_TILED_BRIEF(name));
    stop(xml);
}

const wu_tiled_element *wu_tiled_parse_xml(wu_tiled_file *file, const char *text,
                                           const char *root) {
    // The text is UTF-8 by now, whatever its declaration says it was.
    parser xml = {XML_ParserCreate("UTF-8"), file, text, root};
    if (!xml.expat) abort();
    XML_SetUserData(xml.expat, &xml);
    XML_SetElementHandler(xml.expat, start_tag, end_tag);
    XML_SetCharacterDataHandler(xml.expat, add_text);
    XML_SetEntityDeclHandler(xml.expat, refuse_entity);
    int errors = file->problems->errors;
    if (XML_Parse(xml.expat, text, (int)strlen(text), XML_TRUE) != XML_STATUS_OK && !xml.stopped) {
        enum XML_Error code = XML_GetErrorCode(xml.expat);
        bool cut = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
        wu_error(file->problems, here(&xml), "bad-xml",
                 "this is not valid XML: %s; mend it here, or save the file again from Tiled",
                 cut ? "the file ends too soon" : XML_ErrorString(code));
    }
    XML_ParserFree(xml.expat);
    free(xml.text.bytes);
    free(xml.cells.items);
    return file->problems->errors == errors ? xml.root : NULL;
}
