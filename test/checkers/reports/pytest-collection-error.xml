<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="1" failures="0" skipped="0" tests="1" time="0.191"><testcase classname="" name="test_stack" time="0.000"><error message="collection failure">site-packages/_pytest/python.py:507: in importtestmodule
    mod = import_path(
site-packages/_pytest/pathlib.py:587: in import_path
    importlib.import_module(module_name)
importlib/__init__.py:126: in import_module
    return _bootstrap._gcd_import(name[level:], package, level)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
&lt;frozen importlib._bootstrap&gt;:1204: in _gcd_import
    ???
&lt;frozen importlib._bootstrap&gt;:1176: in _find_and_load
    ???
&lt;frozen importlib._bootstrap&gt;:1147: in _find_and_load_unlocked
    ???
&lt;frozen importlib._bootstrap&gt;:690: in _load_unlocked
    ???
site-packages/_pytest/assertion/rewrite.py:197: in exec_module
    exec(co, module.__dict__)
test_stack.py:2: in &lt;module&gt;
    from stack import Stack
E     File "stack.py", line 1
E       def f(:
E             ^
E   SyntaxError: invalid syntax</error></testcase></testsuite></testsuites>
