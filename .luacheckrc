std = "lua51"
max_line_length = 160
exclude_files = {".venv", "data"}
-- Redis's own names, then those of yolonews/core/lua/frame.lua.
read_globals = {
  "redis", "cjson", "KEYS", "ARGV",
  "keys", "settings", "now", "NOW", "real_now", "VERSION", "call", "read_hash", "write_hash", "exists", "refuse",
  "for_each_in_batch", "listeners", "constant",
}
globals = {"args"}
-- What it defines is used by the code that is appended to it.
files["yolonews/core/lua/frame.lua"] = {unused = false}
files["bench/replay.lua"] = {globals = {"wrk", "init", "request", "done"}}
