std = "lua54"
max_line_length = 100
files["bench"] = { std = "luajit+love" }
