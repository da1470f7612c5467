// A tool script's pictures, which lie in Lua's memory and count toward its limit.
#include "tools/commands/steps/script.h"

#include <math.h>
#include <stdlib.h>

#define PICTURE "picture"

typedef struct {
    int width, height;
    wu_color pixels[];
} picture;

static picture *push_picture(lua_State *lua, lua_Integer width, lua_Integer height) {
    if (wu_min(width, height) < 1 || wu_max(width, height) > WU_LARGEST_IMAGE_SIDE ||
        width * height > WU_MOST_PIXELS)
        luaL_error(lua, "a picture's sides are from 1 to %d, and it has at most %d pixels",
                   WU_LARGEST_IMAGE_SIDE, WU_MOST_PIXELS);
    wu_sandbox_spend(lua, width * height / 16);
    size_t size = sizeof(picture) + sizeof(wu_color) * (size_t)(width * height);
    picture *made = memset(lua_newuserdatauv(lua, size, 0), 0, size);
    made->width = (int)width;
    made->height = (int)height;
    luaL_setmetatable(lua, PICTURE);
    return made;
}

static int new_picture(lua_State *lua) {
    push_picture(lua, luaL_checkinteger(lua, 1), luaL_checkinteger(lua, 2));
    return 1;
}

static int read_picture(lua_State *lua) {
    wu_tool *tool = wu_sandbox_context(lua);
    const char *path = wu_tool_path(lua, 1);
    wu_bytes file = wu_tool_read(lua, path, false);
    wu_problems problems = {0};
    wu_image image = {0};
    wu_decode_image(&tool->scratch, (wu_place){path}, file, &image, &problems);
    wu_tool_raise(lua, &problems);
    memcpy(push_picture(lua, image.width, image.height)->pixels, image.pixels,
           sizeof(wu_color) * (size_t)image.width * (size_t)image.height);
    return 1;
}

static int write_picture(lua_State *lua) {
    wu_tool *tool = wu_sandbox_context(lua);
    const char *path = wu_tool_path(lua, 1);
    const picture *given = luaL_checkudata(lua, 2, PICTURE);
    luaL_argcheck(lua, wu_ends_with(path, ".png"), 1, "end the name with .png");
    wu_sandbox_spend(lua, (int64_t)given->width * given->height);
    wu_image image = wu_image_of(given->width, given->height, given->pixels);
    wu_buffer png = {0};
    if (!wu_encode_png(&image, &png)) abort(); // as wu_alloc does
    png.bytes = wu_arena_adopt(&tool->scratch, png.bytes, png.length);
    wu_tool_write(lua, path, &png);
    return 0;
}

static wu_color *expect_pixel(lua_State *lua) {
    picture *self = luaL_checkudata(lua, 1, PICTURE);
    lua_Integer x = luaL_checkinteger(lua, 2), y = luaL_checkinteger(lua, 3);
    if (x < 0 || y < 0 || x >= self->width || y >= self->height)
        luaL_error(lua, "%I, %I is outside the picture; use 0, 0 to %d, %d", x, y, self->width - 1,
                   self->height - 1);
    return &self->pixels[y * self->width + x];
}

static int get(lua_State *lua) {
    const wu_color *pixel = expect_pixel(lua);
    const uint8_t parts[] = {pixel->r, pixel->g, pixel->b, pixel->a};
    for (int i = 0; i < WU_COUNT(parts); i++) lua_pushinteger(lua, parts[i]);
    return WU_COUNT(parts);
}

static uint8_t to_byte(double value) {
    return (uint8_t)(fmin(fmax(value, 0), 255) + 0.5);
}

static int set(lua_State *lua) {
    wu_color *pixel = expect_pixel(lua);
    *pixel = (wu_color){to_byte(luaL_checknumber(lua, 4)), to_byte(luaL_checknumber(lua, 5)),
                        to_byte(luaL_checknumber(lua, 6)), to_byte(luaL_optnumber(lua, 7, 255))};
    return 0;
}

static int paste(lua_State *lua) {
    picture *self = luaL_checkudata(lua, 1, PICTURE);
    const picture *other = luaL_checkudata(lua, 2, PICTURE);
    luaL_argcheck(lua, other != self, 2, "paste it into a new picture first");
    int64_t left = wu_clamp(luaL_checkinteger(lua, 3), -other->width, self->width),
            top = wu_clamp(luaL_checkinteger(lua, 4), -other->height, self->height);
    int64_t from = wu_max(left, 0), to = wu_min(left + other->width, self->width);
    for (int64_t y = wu_max(top, 0); from < to && y < wu_min(top + other->height, self->height);
         y++) {
        wu_sandbox_spend(lua, 1 + (to - from) / 16);
        memcpy(&self->pixels[y * self->width + from],
               &other->pixels[(y - top) * other->width + from - left],
               sizeof(wu_color) * (size_t)(to - from));
    }
    return 0;
}

static int member(lua_State *lua) {
    static const luaL_Reg methods[] = {{"get", get}, {"set", set}, {"paste", paste}};
    const picture *self = luaL_checkudata(lua, 1, PICTURE);
    const char *key = luaL_checkstring(lua, 2);
    for (int i = 0; i < WU_COUNT(methods); i++)
        if (wu_equal(key, methods[i].name)) return lua_pushcfunction(lua, methods[i].func), 1;
    if (!wu_equal(key, "width") && !wu_equal(key, "height"))
        return luaL_error(lua, "a picture has no \"%s\"; use width, height, get, set or paste",
                          key);
    lua_pushinteger(lua, wu_equal(key, "width") ? self->width : self->height);
    return 1;
}

void wu_tool_add_pictures(lua_State *lua) {
    static const luaL_Reg functions[] = {{"new_picture", new_picture},
                                         {"read_picture", read_picture},
                                         {"write_picture", write_picture},
                                         {0}};
    luaL_setfuncs(lua, functions, 0);
    luaL_newmetatable(lua, PICTURE);
    lua_pushcfunction(lua, member);
    lua_setfield(lua, -2, "__index");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 1);
}
