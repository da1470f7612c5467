# Reads what the workload has generated.
extends Reference


static func lines(path: String) -> PoolStringArray:
	var file := File.new()
	if file.open(path, File.READ) != OK:
		printerr("cannot read ", path)
	return file.get_as_text().split("\n", false)


# The rows of starts.txt, each a list of numbers.
static func starts() -> Array:
	var rows := []
	for line in lines("res://starts.txt"):
		rows.append(line.split_floats(" "))
	return rows
