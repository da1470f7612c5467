"""Runs inside Blender, for the step `convert`: SOURCE MODEL REPORT GAME OPTIONS.

It writes the model as a .glb, and a report in JSON: the files that the source `links` to, from the
game's folder, and `warnings`; or a `failure`.
"""

import json
import os
import re
import sys
from typing import Any

import bpy

COLLIDER = re.compile(r"^(col_|collision|UBX_)|-colonly(\.\d+)?$")


class Refusal(Exception):
    """Says what is wrong with the source, and what to do."""


def exists(operator: Any) -> bool:
    try:
        operator.get_rna_type()
    except KeyError:
        return False
    return True


def call(operator: Any, **options: Any) -> None:
    """Leaves out the options that this version of Blender lacks."""
    known = operator.get_rna_type().properties.keys()
    if "FINISHED" not in operator(**{key: options[key] for key in options if key in known}):
        raise RuntimeError("it gave up")


def importer_for(source: str) -> Any:
    operators = {
        ".blend": bpy.ops.wm.open_mainfile,
        ".fbx": bpy.ops.import_scene.fbx,
        ".obj": bpy.ops.wm.obj_import,
        ".dae": bpy.ops.wm.collada_import,
    }
    ending = os.path.splitext(source)[1].lower()
    if not exists(operators[ending]):
        raise Refusal(
            f"Blender {bpy.app.version_string} as it is built here reads no {ending} files; "
            "export it in another format, or set WINDUP_BLENDER to a Blender from 3.3 to 4.5"
        )
    return operators[ending]


def last_line(error: Exception) -> str:
    lines = [line for line in str(error).splitlines() if line.strip()]
    lines = [line for line in lines if not line.startswith("Location:")] or [repr(error)]
    return lines[-1].strip().removeprefix("Error: ").rstrip(".")


def load(source: str) -> None:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    bpy.context.preferences.filepaths.use_scripts_auto_execute = False
    try:
        call(importer_for(source), filepath=source, load_ui=False, use_scripts=False)
    except RuntimeError as error:
        raise Refusal(
            f"Blender {bpy.app.version_string} cannot read this ({last_line(error)}); "
            "if it is damaged, save or export it again"
        ) from error
    if bpy.context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")


def material_files(source: str) -> list[str]:
    """Blender keeps no note of an OBJ's .mtl files."""
    if not source.lower().endswith(".obj"):
        return []
    with open(source, encoding="utf-8", errors="replace") as lines:
        names = [line[7:].strip().strip('"') for line in lines if line.startswith("mtllib ")]
    return [os.path.join(os.path.dirname(source), name) for name in names]


def linked_files(source: str) -> list[str]:
    linked = [
        bpy.path.abspath(each.filepath, library=each.library)
        for each in [*bpy.data.images, *bpy.data.fonts]
        if each.users and not each.packed_file and each.filepath not in ("", "<builtin>")
    ]
    linked += [bpy.path.abspath(each.filepath) for each in bpy.data.libraries]
    return sorted({os.path.normpath(path) for path in linked + material_files(source)})


def collides(thing: Any) -> bool:
    return bool(thing and (COLLIDER.search(thing.name) or collides(thing.parent)))


def add_cube(empty: Any) -> None:
    """An empty that is shown as a cube has no mesh to measure."""
    half = empty.empty_display_size
    corners = [(x, y, z) for x in (-half, half) for y in (-half, half) for z in (-half, half)]
    faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    mesh = bpy.data.meshes.new("box")
    mesh.from_pydata(corners, [], faces)
    cube = bpy.data.objects.new(f"col_{empty.name}_box", mesh)
    cube.parent = empty
    bpy.context.scene.collection.objects.link(cube)


def give_owner(collider: Any) -> None:
    """OBJ has no parents, and other engines go by name: col_wall and UBX_wall_01 are the wall's."""
    name = re.sub(r"^(col|collision|UBX)_|-colonly", "", collider.name)
    things = bpy.context.scene.objects
    owner = things.get(name) or things.get(re.sub(r"[._]\d+$", "", name))
    if owner and not collides(owner):
        collider.parent = owner
        collider.matrix_parent_inverse = owner.matrix_world.inverted_safe()


def keep_colliders() -> None:
    """What does not render is left out, but collision boxes are often hidden in that way."""
    top = bpy.context.scene.collection
    bpy.context.view_layer.update()
    for thing in [each for each in bpy.context.scene.objects if collides(each)]:
        thing.hide_render = thing.hide_viewport = False
        if thing.name not in top.objects:
            top.objects.link(thing)
        if thing.type == "EMPTY" and thing.empty_display_type == "CUBE":
            add_cube(thing)
        if not thing.parent:
            give_owner(thing)
        if not thing.library:
            thing.name = re.sub(r"-colonly(\.\d+)$", r"\1-colonly", thing.name)


def keep_only(name: str) -> None:
    collection = bpy.data.collections.get(name)
    if not collection:
        others = ", ".join(bpy.data.collections.keys()) or "none"
        raise Refusal(f'this has no collection "{name}"; it has {others}')
    scene = bpy.context.scene.collection
    for thing in list(scene.objects):
        scene.objects.unlink(thing)
    for child in list(scene.children):
        scene.children.unlink(child)
    collection.hide_render = collection.hide_viewport = False
    scene.children.link(collection)


def scale_by(factor: float) -> None:
    """Through one more node, so that animations need no change."""
    root = bpy.data.objects.new("scaled", None)
    root.scale = (factor, factor, factor)
    for thing in bpy.context.scene.objects:
        thing.parent = thing.parent or root
    bpy.context.scene.collection.objects.link(root)


def export(model: str, animations: bool) -> None:
    shapes = ("MESH", "CURVE", "SURFACE", "FONT", "META", "ARMATURE")
    things = bpy.context.scene.objects
    if not any(each.type in shapes or each.instance_collection for each in things):
        raise Refusal("Blender finds no shapes in this; if it is damaged, save or export it again")
    bpy.context.view_layer.update()
    call(
        bpy.ops.export_scene.gltf,
        filepath=model,
        export_format="GLB",
        export_apply=True,
        export_animations=animations,
        export_morph=False,
        use_renderable=True,
        use_active_scene=True,
    )


def convert(source: str, model: str, game: str, options: dict[str, Any]) -> dict[str, Any]:
    try:
        __import__("numpy")
    except ImportError as error:
        raise Refusal(
            "Blender's glTF exporter needs NumPy; on Debian or Ubuntu: apt install python3-numpy"
        ) from error
    load(source)
    paths = linked_files(source)
    links = {os.path.relpath(path, game).replace(os.sep, "/"): path for path in paths}
    warnings = [
        f"it uses {name}, which is missing; put it there, or mend the path in the modeller"
        for name, path in links.items()
        if not os.path.exists(path)
    ]
    if bpy.app.autoexec_fail:
        warnings.append("its scripts and Python drivers were not run; bake what they would do")
    if options["collection"]:
        keep_only(options["collection"])
    keep_colliders()
    if options["scale"] != 1:
        scale_by(options["scale"])
    export(model, options["animations"])
    return {"links": list(links), "warnings": warnings}


def main() -> None:
    source, model, report, game, options = sys.argv[sys.argv.index("--") + 1:]
    try:
        outcome = convert(source, model, game, json.loads(options))
    except Refusal as refusal:
        outcome = {"failure": str(refusal)}
    with open(report, "w", encoding="utf-8", errors="replace") as file:
        json.dump(outcome, file, ensure_ascii=False)


main()
