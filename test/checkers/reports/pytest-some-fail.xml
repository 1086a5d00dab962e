<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="2" skipped="0" tests="4" time="0.029"><testcase classname="test_stack" name="test_starts_empty" time="0.000" /><testcase classname="test_stack" name="test_pops_the_last[items0]" time="0.000" /><testcase classname="test_stack" name="test_pops_the_last[items1]" time="0.001"><failure message="assert 1 == 2&#10; +  where 1 = pop()&#10; +    where pop = &lt;stack.Stack object at 0x7fe18b8b9ed0&gt;.pop">items = [1, 2]

    @pytest.mark.parametrize("items", [[1], [1, 2]])
    def test_pops_the_last(items):
        stack = Stack()
        for item in items:
            stack.push(item)
&gt;       assert stack.pop() == items[-1]
E       assert 1 == 2
E        +  where 1 = pop()
E        +    where pop = &lt;stack.Stack object at 0x7fe18b8b9ed0&gt;.pop

test_stack.py:14: AssertionError</failure></testcase><testcase classname="test_stack" name="test_peek" time="0.000"><failure message="AttributeError: 'Stack' object has no attribute 'peek'">def test_peek():
        stack = Stack()
        stack.push("é")
&gt;       assert stack.peek() == "é"
               ^^^^^^^^^^
E       AttributeError: 'Stack' object has no attribute 'peek'

test_stack.py:20: AttributeError</failure></testcase></testsuite></testsuites>
