"""Makes one case's call against a student's Python files, and prints its value. The call is in grade-call.json."""
import sys

# A student's file may have the name of a module that is needed here.
HERE = sys.path.pop(0)
import ast, builtins, json, os, re, signal, time
from collections import abc, deque
from importlib import machinery, util

CALL_FILE = "<call>"
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
# The CPU seconds that top-level code gets when no function can depend on it: for the first statement to overrun, and later ones.
PATIENCE = [0.25, 0.02]


class Abandon(BaseException):
    """Ends a top-level statement that asks for input, or runs on."""


def abandon(*_):
    raise Abandon()


class Stream:
    """Stands for a standard stream while files load. One that a file keeps, as by `input = sys.stdin.readline`, works later."""

    def __init__(self, real):
        self.real = real

    def __iter__(self):
        return iter(self.readline, self.read(0))

    def __getattr__(self, name):
        member = getattr(self.real, name)
        if name == "buffer":
            return Stream(member)
        if not name.startswith(("read", "write", "close", "fileno")) or not callable(member):
            return member

        def guarded(*arguments):
            if not Loader.depth:
                return member(*arguments)
            return abandon() if name.startswith(("read", "fileno")) else None

        return guarded


def names_in(node, context=ast.expr_context):
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, context)}


def globals_read_by(definition):
    if isinstance(definition, ast.ClassDef):
        return set().union(*(globals_read_by(part) for part in definition.body))
    nodes = list(ast.walk(definition))
    own = names_in(definition, ast.Store) | {each.arg for each in nodes if isinstance(each, ast.arg)}
    return (names_in(definition) - own).union(*(each.names for each in nodes if isinstance(each, ast.Global)))


def names_called_in(node):
    return {getattr(each.func, "id", "") for each in ast.walk(node) if isinstance(each, ast.Call)}


def hides_builtin(name, namespace):
    """Whether a script has left a value, as by `max = 9`, under the name of one of Python's functions."""
    return callable(getattr(builtins, name, None)) and not callable(namespace.get(name, len))


def names_bound_by(statement):
    imported = {(each.asname or each.name).split(".")[0] for each in ast.walk(statement) if isinstance(each, ast.alias)}
    return names_in(statement, ast.Store) | imported | {getattr(statement, "name", None)}


def is_print(node):
    call = getattr(node, "value", None)
    return isinstance(node, ast.Expr) and isinstance(call, ast.Call) and getattr(call.func, "id", None) == "print"


def parse(source, path):
    """In a notebook, a cell with a syntax error fails alone."""
    if not source.startswith(b"# The code cells of a notebook"):
        return ast.parse(source, path)
    cells = source.split(b"\n# %% cell ")
    for at in range(1, len(cells)):
        try:
            ast.parse(b"\n" * b"\n".join(cells[:at]).count(b"\n") + b"\n#" + cells[at], path)
        except SyntaxError as error:
            for name in re.findall(r"^(?:def|class) +(\w+)", cells[at].decode(), re.M):
                Loader.errors[name] = error
            cells[at] = b"\n" * cells[at].count(b"\n")
    return ast.parse(b"\n#".join(cells), path)


class Loader(machinery.SourceFileLoader):
    """Imports a student's file one statement at a time, silently, and goes on past a statement that fails."""

    depth = 0
    # By name, the error of the statement that would have defined it.
    errors = {}
    wanted = set()

    def exec_module(self, module):
        tree = parse(self.get_data(self.path), self.path)
        for node in ast.walk(tree):
            # Otherwise a bare `except` in a loop would ask for input for ever.
            if isinstance(node, ast.Try) and node.handlers:
                handler = ast.parse("try: pass\nexcept __grade_abandon__: raise").body[0].handlers[0]
                for part in ast.walk(handler):
                    ast.copy_location(part, node.handlers[0])
                node.handlers.insert(0, handler)
        streams = sys.stdin, sys.stdout, sys.stderr
        sys.stdin, sys.stdout, sys.stderr = map(Stream, streams)
        Loader.depth += 1
        try:
            self.run_all(tree.body, vars(module))
        finally:
            Loader.depth -= 1
            sys.stdin, sys.stdout, sys.stderr = streams

    def run_all(self, statements, namespace):
        import __future__

        reads = {each.name: globals_read_by(each) for each in statements if isinstance(each, DEFINITIONS)}
        others = [each for each in statements if not isinstance(each, DEFINITIONS)]
        assigned = set().union(*(names_in(each, ast.Store) for each in others))
        declared = {name for each in statements for node in ast.walk(each) if isinstance(node, ast.Global) for name in node.names}
        shared = (assigned | declared) & Loader.wanted.union(*reads.values())

        def may_matter(statement):
            if any(isinstance(node, DEFINITIONS + IMPORTS) for node in ast.walk(statement)):
                return True
            reached = list(names_in(statement))
            for name in reached:
                reached.extend(reads.get(name, set()).difference(reached))
            return not shared.isdisjoint(reached)

        flags = 0
        for statement in statements:
            if is_print(statement):
                continue
            code = compile(ast.Module([statement], []), self.path, "exec", flags, dont_inherit=True)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            functions = {name: namespace[name] for name in reads if name in namespace}
            self.run(statement, code, namespace, is_timed=not may_matter(statement))
            # As after `median = median(numbers)`.
            namespace.update({name: value for name, value in functions.items() if not callable(namespace.get(name))})
        for definition in statements:
            for name in names_called_in(definition) if isinstance(definition, DEFINITIONS) else ():
                if hides_builtin(name, namespace):
                    del namespace[name]

    def run(self, statement, code, namespace, is_timed):
        def overrun(*_):
            del PATIENCE[:-1]
            abandon()

        is_timed = is_timed and hasattr(signal, "setitimer")
        try:
            try:
                if is_timed:
                    signal.signal(signal.SIGVTALRM, overrun)
                    signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE[0])
                exec(code, namespace)
            finally:
                if is_timed:
                    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        except Exception as error:
            Loader.errors.update(dict.fromkeys(names_bound_by(statement), error))
        except BaseException:
            pass


def install_loader():
    def finder(folder):
        if not (os.path.abspath(folder) + os.sep).startswith(os.path.abspath(HERE) + os.sep):
            raise ImportError()
        return machinery.FileFinder(folder, (Loader, [".py"]))

    real_sleep = time.sleep
    time.sleep = lambda seconds: abandon() if Loader.depth else real_sleep(seconds)
    builtins.__grade_abandon__ = Abandon
    sys.path_hooks.insert(0, finder)
    sys.path_importer_cache.pop(HERE, None)
    sys.path.insert(0, HERE)


def load(path):
    path = os.path.join(HERE, path)
    for module in list(sys.modules.values()):
        if getattr(module, "__dict__", {}).get("__file__") == path:
            return module
    folder = os.path.dirname(path)
    name = os.path.splitext(os.path.basename(path))[0].replace(".", "_")
    spec = util.spec_from_file_location(name, path, loader=Loader(name, path))
    module = util.module_from_spec(spec)
    if folder != HERE:
        sys.path.insert(0, folder)
        module.__package__ = os.path.relpath(folder, HERE).replace(os.sep, ".")
    sys.modules.setdefault(name, module)
    spec.loader.exec_module(module)
    return module


def text(value, around=()):
    """As repr, but with sets and dictionaries in order, and with no addresses."""
    if any(value is outer for outer in around):
        return "..."
    inner = lambda item: text(item, around + (value,))
    joined = lambda items: ", ".join(map(inner, items))
    order = lambda key: (0, key, "") if isinstance(key, (int, float)) else (1, 0, inner(key))
    kind = type(value)
    if isinstance(value, dict):
        return "{%s}" % ", ".join("%s: %s" % (inner(key), inner(value[key])) for key in sorted(value, key=order))
    if isinstance(value, (set, frozenset)):
        return "{%s}" % joined(sorted(value, key=order)) if value else "set()"
    if kind is float and value == 0:
        return "0.0"
    if kind is list:
        return "[%s]" % joined(value)
    if kind is tuple:
        return "(%s%s)" % (joined(value), "," * (len(value) == 1))
    if kind is deque:
        return "deque([%s])" % joined(value)
    if isinstance(value, abc.Iterator):
        return "iter([%s])" % joined(value)
    if kind.__repr__ is not object.__repr__:
        return repr(value) if isinstance(value, (str, bytes)) else re.sub(r" at 0x[\da-fA-F]+>", ">", repr(value))
    if kind.__str__ is not object.__str__:
        return str(value)
    fields = getattr(value, "__dict__", None) or {name: getattr(value, name, None) for name in getattr(kind, "__slots__", ())}
    return "%s(%s)" % (kind.__name__, ", ".join("%s=%s" % (name, inner(fields[name])) for name in sorted(fields)))


class Outer(dict):
    """What a call sees beyond its own variables: the student's names as they are now, and then Python's."""

    def __init__(self, students, required):
        super().__init__({name: value for name, value in vars(builtins).items() if name not in required})
        self.students = students

    def __getitem__(self, name):
        is_students = name in self.students and not hides_builtin(name, self.students)
        return self.students[name] if is_students else super().__getitem__(name)


def make_call(call):
    tree = ast.parse(call["code"], CALL_FILE)
    Loader.wanted = names_in(tree)
    students = vars(load(call["home"]))
    # The call has its own variables, so that none is read by a function that ignores its parameter, or replaces a helper.
    namespace = {"__name__": "__main__", "__builtins__": Outer(students, call["required"])}
    for name, path in call["definedIn"].items():
        if name not in students and hasattr(load(path), name) and not hides_builtin(name, vars(load(path))):
            namespace[name] = getattr(load(path), name)
    for name, path in call["modules"].items():
        if name not in students:
            namespace[name] = load(path)
    last = tree.body.pop() if call["showsValue"] and tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, CALL_FILE, "exec"), namespace)
    if last:
        value = eval(compile(ast.Expression(last.value), CALL_FILE, "eval"), namespace)
        print(text(value))


def name_at_fault(error):
    """The student's function, class or method that the call itself could not use."""
    patterns = {
        NameError: r"name '(\w+)'",
        ImportError: r"cannot import name '(\w+)'",
        AttributeError: r"(?!'(?:NoneType|int|float|bool|str|list|tuple|dict|set)').* has no attribute '(\w+)'",
        TypeError: r"(?:\w+\.)*?(\w+)(?:\.__init__)?\(\) (?:takes|missing|got) ",
    }
    found = re.match(patterns.get(type(error), "(?!)"), str(error))
    return found and found.group(1)


def report(error, mark):
    import traceback

    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__]
    frames = [frame for frame in frames if "importlib._bootstrap" not in frame.filename and frame.filename != ast.__file__]
    name = name_at_fault(error)
    if name and isinstance(error, NameError) and name in Loader.errors:
        return report(Loader.errors.pop(name), mark)
    if name and frames and frames[-1].filename == CALL_FILE:
        return print(mark + json.dumps({"name": name, "said": str(error)}))
    lines = ["Traceback (most recent call last):\n"] + traceback.format_list(frames) if frames else []
    sys.stderr.write("".join(lines + traceback.format_exception_only(type(error), error)))
    sys.exit(1)


def main():
    with open("grade-call.json", encoding="utf-8") as file:
        call = json.load(file)
    install_loader()
    try:
        make_call(call)
    except Exception as error:
        report(error, call["mark"])
    else:
        print(call["mark"], file=sys.__stdout__)


main()
