"""Print each JSON file of a game that does not fit the schema which its VS Code settings name."""
import json
import sys
from pathlib import Path

import jsonschema

game = Path(sys.argv[1]).resolve()
checked = 0
for match in json.loads((game / ".vscode/settings.json").read_bytes())["json.schemas"]:
    location = game / match["url"]
    schema = json.loads(location.read_bytes())
    resolver = jsonschema.RefResolver(location.as_uri(), schema)
    validator = jsonschema.Draft7Validator(schema, resolver=resolver)
    for path in sorted(game.rglob(match["fileMatch"][0])):
        if ".windup" in path.parts:
            continue
        checked += 1
        error = jsonschema.exceptions.best_match(validator.iter_errors(json.loads(path.read_bytes())))
        if error:
            print(path.relative_to(game))
            print(f"{path.name}: {list(error.absolute_path)}: {error.message:.200}", file=sys.stderr)
if not checked:
    print("no file matched a schema")
