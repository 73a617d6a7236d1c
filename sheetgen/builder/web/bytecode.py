"""Compiles the builder's Python ahead of time, so that a browser needn't at every start.

Byte code suits only one version of Python, so Pyodide must make it, and outside a browser Pyodide
needs Node.js. Where that is missing or fails, the source is published as it is.
"""

import hashlib
import shutil
import subprocess
import tempfile
from pathlib import Path

from sheetgen.builder.web import runtime
from sheetgen.builder.web.archives import packed, unpacked
from sheetgen.disk.cache import cached

_SECONDS = 120  # it takes about five

# Run by Node.js, in a folder that has Pyodide's files, the rules as source, and the next script.
_RUN_PYODIDE = f"""
import {{ loadPyodide }} from "./pyodide.mjs";
const lockFileContents = {{ info: {{ abi_version: "{runtime.ABI}" }}, packages: {{}} }};
const pyodide = await loadPyodide({{ lockFileContents, packageBaseUrl: "./" }});
pyodide.mountNodeFS("/job", process.cwd());
pyodide.runPython(pyodide.FS.readFile("/job/compile.py", {{ encoding: "utf8" }}));
"""
# Run by Pyodide. It imports all of the engine, and compiles each module that this has loaded.
_COMPILE = """
import importlib, importlib.util, marshal, pkgutil, sys, zipfile
import encodings.cp437  # for the names in an archive

sys.path.insert(0, "/job/rules.zip")
import sheetgen.builder.engine as engine
for found in pkgutil.walk_packages(engine.__path__, "sheetgen.builder.engine."):
    importlib.import_module(found.name)
import sheetgen.load.editing.evening, sheetgen.load.new.character_text, sheetgen.load.new.finishing
if importlib.util.find_spec("babel"):
    import babel.dates, babel.lists, babel.messages.mofile, babel.messages.pofile

UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # as PEP 552 has it
files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
archives = {}
with zipfile.ZipFile("/job/compiled.zip", "w") as output:
    for archive, _, name in sorted(file.partition(".zip/") for file in files):
        if name.endswith(".py"):
            if archive not in archives:
                archives[archive] = zipfile.ZipFile(archive + ".zip")
            level = 0 if "pyodide" in name else 2  # only Pyodide reads its own docstrings
            code = compile(archives[archive].read(name), name, "exec", optimize=level)
            output.writestr(name + "c", UNCHECKED + marshal.dumps(code))
"""


def compiled(pyodide: dict[str, bytes], sources: dict[str, bytes]) -> dict[str, bytes]:
    """Return byte code for each module that the builder loads, ours or Python's, by its path.

    It is the same for every game, and is kept in the user's cache.
    """
    node, rules = shutil.which("node"), packed(sources)
    if not node:
        return {}
    name = hashlib.sha256(rules + (runtime.VERSION + _COMPILE).encode()).hexdigest()
    try:
        return unpacked(cached("bytecode", name, lambda: _compile(node, pyodide, rules)))
    except (OSError, subprocess.SubprocessError):
        return {}


def with_bytecode(files: dict[str, bytes], bytecode: dict[str, bytes]) -> dict[str, bytes]:
    """Return these files with each module that was compiled in place of its source."""
    names = (f"{name}c" if f"{name}c" in bytecode else name for name in files)
    return {name: bytecode[name] if name in bytecode else files[name] for name in names}


def _compile(node: str, pyodide: dict[str, bytes], rules: bytes) -> bytes:
    """Run Pyodide in a folder of its own, and return the archive that it writes."""
    scripts = {"run.mjs": _RUN_PYODIDE.encode(), "compile.py": _COMPILE.encode()}
    with tempfile.TemporaryDirectory() as folder:
        for name, data in {**pyodide, **scripts, "rules.zip": rules}.items():
            Path(folder, name).write_bytes(data)
        command = [node, "run.mjs"]
        subprocess.run(command, cwd=folder, capture_output=True, check=True, timeout=_SECONDS)
        return Path(folder, "compiled.zip").read_bytes()
