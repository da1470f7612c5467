-- Times peer_luajit.lua by the wall clock, like the other sides; os.clock counts processor time.
local ffi = require("ffi")
local peer = require("peer_luajit")

ffi.cdef([[
  typedef struct { long seconds, nanoseconds; } moment;
  int clock_gettime(int clock, moment *now);
]])

local function milliseconds()
  local monotonic, now = 1, ffi.new("moment")
  ffi.C.clock_gettime(monotonic, now)
  return tonumber(now.seconds) * 1e3 + tonumber(now.nanoseconds) / 1e6
end

local warm_up, ticks = tonumber(arg[1]), tonumber(arg[2])
for _ = 1, warm_up do
  peer.step(1 / 60)
end
local check, began = peer.check(), milliseconds()
for _ = warm_up + 1, ticks do
  peer.step(1 / 60)
end
print(("result %.4f %.3f"):format((milliseconds() - began) / (ticks - warm_up), check))
