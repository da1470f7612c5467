// Walks all that a state can reach, breadth first and in the order of keys. An object stands for
// the turn at which the walk first met it, so addresses and garbage leave no trace.
#include "script/sandbox/order.h"

#include "base/hash.h"

#include <ltable.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    const GCObject *object;
    int turn;
} meeting;

typedef struct {
    uint64_t hash;
    const TString *weakness;
    WU_ARRAY(GCObject *) objects; // in the order met
    meeting *met;                 // an open-addressed set of those
    size_t slots;
    WU_ARRAY(wu_key) keys;
} walk;

static void mix(walk *walk, uint64_t value) {
    walk->hash = wu_hash_mix(walk->hash, value);
}

static meeting *slot_of(const walk *walk, const GCObject *object) {
    size_t slot = (size_t)wu_hash_mix(0, (uintptr_t)object) % walk->slots;
    while (walk->met[slot].object && walk->met[slot].object != object)
        slot = (slot + 1) % walk->slots;
    return &walk->met[slot];
}

static void meet(walk *walk, void *object) {
    if ((size_t)walk->objects.count * 2 >= walk->slots) {
        free(walk->met);
        walk->slots = walk->slots * 4 + 1024;
        walk->met = wu_alloc(walk->slots * sizeof *walk->met);
        for (int i = 0; i < walk->objects.count; i++)
            *slot_of(walk, walk->objects.items[i]) = (meeting){walk->objects.items[i], i + 1};
    }
    meeting *slot = slot_of(walk, object);
    if (object && !slot->object) {
        *WU_PUSH(&walk->objects) = object;
        *slot = (meeting){object, walk->objects.count};
    }
    mix(walk, (uint64_t)slot->turn);
}

// The distance between two functions is the same wherever the program is loaded.
static void mix_c_function(walk *walk, lua_CFunction function) {
    mix(walk, (uintptr_t)function - (uintptr_t)lua_error);
}

static void mix_value(walk *walk, const TValue *value) {
    mix(walk, (uint64_t)(ttisnil(value) ? LUA_VNIL : ttypetag(value)));
    if (ttisinteger(value)) mix(walk, (uint64_t)ivalue(value));
    else if (ttisfloat(value) && !isnan(fltvalue(value)))
        mix(walk, wu_hash_bytes(&val_(value).n, sizeof(lua_Number)));
    else if (ttisstring(value))
        mix(walk, wu_hash_bytes(getstr(tsvalue(value)), tsslen(tsvalue(value))));
    else if (ttislcf(value)) mix_c_function(walk, fvalue(value));
    else if (iscollectable(value)) meet(walk, gcvalue(value));
}

static void walk_table(walk *walk, Table *table) {
    meet(walk, table->metatable);
    if (table->metatable && !isempty(luaH_getshortstr(table->metatable, (TString *)walk->weakness)))
        return;
    WU_RESERVE(&walk->keys, (int)wu_slot_count(table) + 1);
    size_t count = wu_list_keys(NULL, table, walk->keys.items);
    wu_sort_keys(walk->keys.items, count);
    mix(walk, count);
    for (size_t i = 0; i < count; i++) {
        mix_value(walk, &walk->keys.items[i].value);
        mix_value(walk, luaH_get(table, &walk->keys.items[i].value));
    }
}

static void walk_thread(walk *walk, lua_State *thread) {
    mix(walk, thread->status);
    for (StkId slot = WU_SLOT(thread->stack); slot < WU_SLOT(thread->top); slot++)
        mix_value(walk, s2v(slot));
    for (const CallInfo *call = thread->ci; call; call = call->previous)
        if (isLua(call))
            mix(walk, (uint64_t)(call->u.l.savedpc - clLvalue(s2v(WU_SLOT(call->func)))->p->code));
}

static void walk_code(walk *walk, const Proto *code) {
    mix(walk, wu_hash_bytes(code->code, (size_t)code->sizecode * sizeof *code->code));
    for (int i = 0; i < code->sizek; i++) mix_value(walk, &code->k[i]);
    for (int i = 0; i < code->sizep; i++) meet(walk, code->p[i]);
}

static void walk_object(walk *walk, GCObject *object) {
    switch (object->tt) {
    case LUA_VTABLE: walk_table(walk, gco2t(object)); break;
    case LUA_VTHREAD: walk_thread(walk, gco2th(object)); break;
    case LUA_VPROTO: walk_code(walk, gco2p(object)); break;
    case LUA_VUPVAL: mix_value(walk, WU_SLOT(gco2upv(object)->v)); break;
    case LUA_VLCL:
        meet(walk, gco2lcl(object)->p);
        for (int i = 0; i < gco2lcl(object)->nupvalues; i++)
            meet(walk, ((UpVal **)gco2lcl(object)->upvals)[i]);
        break;
    case LUA_VCCL:
        mix_c_function(walk, gco2ccl(object)->f);
        for (int i = 0; i < gco2ccl(object)->nupvalues; i++)
            mix_value(walk, gco2ccl(object)->upvalue + i);
        break;
    case LUA_VUSERDATA:
        meet(walk, gco2u(object)->metatable);
        for (int i = 0; i < gco2u(object)->nuvalue; i++)
            mix_value(walk, &(gco2u(object)->uv + i)->uv);
        break;
    default: break;
    }
}

uint64_t wu_sandbox_hash(lua_State *L) {
    walk walk = {.weakness = G(L)->tmname[TM_MODE]};
    mix_value(&walk, &G(L)->l_registry);
    for (int type = 0; type < LUA_NUMTYPES; type++) meet(&walk, G(L)->mt[type]);
    for (int i = 0; i < walk.objects.count; i++) walk_object(&walk, walk.objects.items[i]);
    free(walk.objects.items);
    free(walk.met);
    free(walk.keys.items);
    return walk.hash;
}
