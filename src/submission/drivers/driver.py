"""Calls a student's Python code as a plan says. src/core/plan.ts describes plans and results."""
import os
import sys

# entry: the student's file. module: its name, if it must be imported as part of a package. homes: the files that
# define the other names. names: all that the plans use. root: the way from this file to the submission's top.
SETTINGS = __SETTINGS__
ROOT = os.path.abspath(os.path.join(os.path.dirname(__file__), SETTINGS["root"])) + os.sep
RESULT_FILE = os.path.abspath("tilejudge-result.txt")

# A student's ast.py must not stand in for the library's.
search_path = sys.path[:]
sys.path[:] = [folder for folder in search_path if not (os.path.abspath(folder) + os.sep).startswith(ROOT)]
import _ast as syntax
import _symtable
import builtins
from importlib import import_module, machinery

sys.path[:] = search_path

DEFINITIONS = (syntax.FunctionDef, syntax.AsyncFunctionDef, syntax.ClassDef)
NOTEBOOK_CELL = b"# %% cell\n"
# What failed while the code was loaded. It matters only if the call fails too.
load_errors = []


class Missing(Exception):
    """The code does not define a name."""


def walk(node):
    yield node
    for field in node._fields:
        value = getattr(node, field, None)
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, syntax.AST):
                yield from walk(child)


def names_in(node):
    return {getattr(part, "id", None) or getattr(part, "attr", None) for part in walk(node)}


def globals_read(table):
    """The globals that the functions and classes inside a scope use."""
    scopes = (_symtable.GLOBAL_IMPLICIT, _symtable.GLOBAL_EXPLICIT)
    found = set()
    for inner in table.children:
        found |= globals_read(inner)
        found |= {n for n, flags in inner.symbols.items() if flags >> _symtable.SCOPE_OFF & _symtable.SCOPE_MASK in scopes}
    return found


def names_changed(statement):
    """What it assigns to, or calls a method of."""
    for part in walk(statement):
        owner = part.func if isinstance(part, syntax.Call) else part
        is_method = owner is not part and isinstance(owner, syntax.Attribute)
        if is_method or isinstance(getattr(part, "ctx", None), syntax.Store):
            while isinstance(owner, (syntax.Attribute, syntax.Subscript)):
                owner = owner.value
            yield getattr(owner, "id", None)


def without_demonstrations(statements, needed):
    """Leaves out what runs the code that the plan calls, unless the code needs a global that it makes."""
    uses = {each.name: names_in(each) for each in statements if isinstance(each, DEFINITIONS)}
    reaching = set(SETTINGS["names"]) | {"input", "exit", "quit", "mainloop", "show", "sleep"}
    for _ in uses:
        reaching |= {name for name, used in uses.items() if used & reaching}

    def is_kept(statement):
        if isinstance(statement, DEFINITIONS):
            return True
        calls = [part for part in walk(statement) if isinstance(part, syntax.Call)]
        is_demonstration = any(names_in(call) & reaching for call in calls)
        defines = any(isinstance(part, DEFINITIONS + (syntax.Lambda,)) for part in [statement, getattr(statement, "value", None)])
        return defines or not is_demonstration or bool((needed - set(uses)).intersection(names_changed(statement)))

    return filter(is_kept, statements)


def run_source(source, path, namespace):
    """Runs each statement by itself, so that one that fails, such as the import of a plotting library, stops no other."""
    statements, needed = [], set()
    cells = source.split(NOTEBOOK_CELL) if source.startswith(NOTEBOOK_CELL) else [source]
    flags = 0
    for index, cell in enumerate(cells):
        cell = b"\n" * (index + sum(before.count(b"\n") for before in cells[:index])) + cell
        try:
            statements += compile(cell, path, "exec", syntax.PyCF_ONLY_AST).body
            needed |= globals_read(_symtable.symtable(cell, path, "exec"))
        except SyntaxError as error:
            load_errors.append(error)
    for statement in without_demonstrations(statements, needed):
        try:
            code = compile(syntax.Module([statement], []), path, "exec", flags)
            exec(code, namespace)
            if getattr(statement, "module", None) == "__future__":
                flags |= sum(namespace[alias.name].compiler_flag for alias in statement.names)
        except (Exception, SystemExit) as error:
            load_errors.append(error)


def execute_module(loader, module, usual=machinery.SourceFileLoader.exec_module):
    if not os.path.abspath(loader.path).startswith(ROOT):
        return usual(loader, module)
    for line in SETTINGS["prelude"].splitlines():
        exec(line, vars(module))
    run_source(loader.get_data(loader.path), loader.path, vars(module))


def load_file(path):
    path = ROOT + path
    for module in list(sys.modules.values()):
        if getattr(module, "__file__", None) == path:
            return module
    name = os.path.splitext(os.path.basename(path))[0]
    module = type(sys)(name if name not in sys.modules else "submission_" + name)
    module.__file__ = path
    sys.modules[module.__name__] = module
    sys.path.append(os.path.dirname(path))
    execute_module(machinery.SourceFileLoader(name, path), module)
    return module


def load():
    """Loads the code with no input, and with nowhere to print."""
    machinery.SourceFileLoader.exec_module = execute_module
    os.environ["MPLBACKEND"] = "Agg"
    plan, output, nowhere = os.dup(0), os.dup(1), os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    is_quiet = sys.argv[1:] == ["quiet"]
    del sys.argv[1:]
    entry = import_module(SETTINGS["module"]) if SETTINGS["module"] else load_file(SETTINGS["entry"])
    modules = [entry] + [load_file(path) for path in SETTINGS["homes"]]
    sys.stdout.flush()
    if not is_quiet:
        os.dup2(output, 1)
    return modules, os.fdopen(plan)


def tuples(value):
    return tuple(map(tuples, value)) if isinstance(value, list) else value


def find(name, modules):
    for module in modules:
        if name in vars(module):
            return vars(module)[name]
    for module in modules:
        for owner in reversed(list(vars(module).values())):
            if isinstance(owner, type) and owner.__module__ == module.__name__ and name in vars(owner):
                is_bound = isinstance(vars(owner)[name], (staticmethod, classmethod))
                return getattr(owner if is_bound else owner(), name)
    if name == "tuples" or hasattr(builtins, name):
        return getattr(builtins, name, tuples)
    if machinery.PathFinder.find_spec(name):
        return import_module(name)
    raise Missing(name)


def text_of(value, show):
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, (str, int, float)):
        return str(value)
    for method in (show, "tolist"):
        if hasattr(value, method):
            return text_of(getattr(value, method)(), show)
    if isinstance(value, dict):
        return "".join(f"\n{key}: {text_of(item, show)}" for key, item in value.items())
    if hasattr(value, "__iter__"):
        return "[" + ", ".join(text_of(item, show) for item in value) + "]"
    has_words = type(value).__str__ is not object.__str__ or type(value).__repr__ is not object.__repr__
    tiles = [item for item in getattr(value, "__dict__", {}).values() if hasattr(item, "__iter__")][:1]
    return f"\n{value if has_words else text_of(tiles, show)}\n"


def follow(plan, modules):
    (_, _, show), *lines = [line.rstrip("\n").split("\t") for line in plan]
    known = {}

    def value_of(index):
        kind, text, *operands = lines[int(index)]
        if kind in ("tiles", "rows"):
            rows = [[int(tile) for tile in row.split(",")] for row in text.split(";")]
            return rows if kind == "rows" else rows[0]
        if kind == "number":
            return int(text)
        if kind == "text":
            return text.replace("\x1f", "\n")
        if kind == "constant":
            return {"true": True, "false": False}.get(text)
        if index not in known:
            if kind in ("name", "call"):
                target = find(text, modules)
            else:
                owner = value_of(operands.pop(0))
                if owner is not None and not hasattr(owner, text):
                    raise Missing(text)
                # A search that finds nothing returns None, and so does all that is asked of that.
                target = None if owner is None else getattr(owner, text)
            is_called = kind == "call" or (kind == "method" and owner is not None)
            known[index] = target(*map(value_of, operands)) if is_called else target
        return known[index]

    for kind, name, *choices in lines:
        if kind != "result":
            continue
        for choice in choices:
            try:
                text = text_of(value_of(choice), show)
                break
            except Missing as missing:
                text = str(missing)
        else:
            name = "missing"
        with open(RESULT_FILE, "a", encoding="utf-8", errors="replace") as results:
            results.write(f"\x1e{name}\n{text}")
        if name == "missing" or (name, text) == ("solvable", "false"):
            return name != "missing"
    return True


def report(kind, error, trace):
    """Shows the student's own part of a traceback."""
    while trace and trace.tb_frame.f_code.co_filename == __file__:
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


sys.excepthook = report
has_called = False
try:
    modules, plan = load()
    has_called = follow(plan, modules)
except SystemExit:
    # A function may print its answer and then end the program.
    has_called = True
finally:
    for error in [] if has_called else load_errors[:10]:
        print(f"While the code was loaded: {type(error).__name__}: {error}", file=sys.stderr)
