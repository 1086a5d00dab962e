// Small, good inputs for the parsers. Between them they use most of each format.

export const C_SOURCES = [
  '#include "a.h"\n# include <vector> // c\n#if 0\nint f();\n#elif defined(A)\n#else\n#endif\nint main(void) { return \'"\'; }\n',
  '/* c */ #define M(x) \\\n x\n#ifdef _WIN32\n#endif\nauto s = R"x(")x" "\\"";\nint n = 1\'000;\nauto main() -> int {}\n',
];

export const OTHER_SOURCES = [
  'package p.q;\nimport a.B;\npublic class A<T> { public static void main(String[] a) { b.f("""\n"""); } }\n',
  'import b, os\nfrom . import b as c\ndef main():\n    """d"""\nif __name__ == "__main__":\n    main()\n',
  "const b = require('./b');\nimport c from './b.js';\nif (require.main === module) f(`${b}`);\nmodule.exports = {};\n",
];

export const COMPILER_OUTPUTS = [
  "a.c: In function 'main':\na.c:2:9: warning: 'x' is used uninitialized [-Wuninitialized]\n    2 |   x;\n      |   ^\na.c:3:1: error: expected ';'\n",
  "/usr/bin/ld: a.o: in function `main':\na.c:(.text+0x5): undefined reference to `f<int>(std::vector<int>)'\nb.c: multiple definition of `N'; first defined here\n",
  'A.java:3: error: cannot find symbol\n  symbol: x\n1 error\nmake: *** [Makefile:2: all] Error 1\n',
];

export const SANITISER_REPORTS = [
  "a.c:2:9: runtime error: index 4 out of bounds for type 'int [4]'\n    #0 0x55 in main /tmp/x/work/a.c:2\n",
  '==1==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60\nREAD of size 4 at 0x60\n    #0 a.c:3\n\n0x60 is located 0 bytes after 16-byte region\nallocated by thread T0 here:\n    #1 a.c:1\n',
  '==1==ERROR: AddressSanitizer: SEGV on unknown address 0x000000000000\n==1==The signal is caused by a WRITE memory access.\n    #0 a.c:3\n',
];

export const STACK_TRACES = [
  'Traceback (most recent call last):\n  File "a.py", line 2, in <module>\n    f()\nValueError: bad <f at 0x7f00aa00>\n',
  'Exception in thread "main" java.lang.Error: no\n\tat A.f(A.java:3)\nCaused by: a.B: x\n\tat A.main(A.java:1)\n',
  '/tmp/x/work/a.js:3\n  f();\n  ^\n\nTypeError: f is not a function\n    at g (file:///tmp/x/work/a.js:3:1)\n',
  'Stack (most recent call first):\n  File "a.py", line 3 in f\n"main" #1 prio=5\n\tat A.f(A.java:3)\n',
  '==1==ERROR: AddressSanitizer: ABRT on unknown address\n    #0 a.c:3\n\ngrade: stopped at\n    at f (/tmp/x/work/a.js:3:1)\n',
];

export const OUTPUTS = ['Total: 1.50 é\n-2e3 nan\n\nthe end\n', 'total:  1.501 E\r\n-2000\tinf\nthe end'];

export const JUNIT_REPORTS = [
  '<?xml version="1.0"?><testsuites><testsuite name="s" tests="3"><testcase classname="c" name="a"/><testcase name="b"><failure message="1 &lt; 2"><![CDATA[at x]]></failure></testcase><testcase name="c"><skipped/></testcase></testsuite></testsuites>',
];

export const SUITES = [
  { run: './a', compare: { tolerance: 0.1, only: '\\d+' }, late: { due: '2027-03-01T23:59+07:00', perDay: '10%' } },
  { submit: ['a/b.c'], rules: { forbid: [{ construct: 'goto', message: 'm', costs: 1 }] }, rubric: { style: 2 } },
  { cases: { a: { args: ['x'], files: { 'a.txt': '1' }, dialogue: [{ expect: 'a' }, { send: 'b' }], exit: 1 } } },
].map((suite) => JSON.stringify(suite));

export const ADJUSTMENTS = [
  'student,item,value,reason\nAnn Lee,style,+1.5,"neat, short"\nBo,extension,2027-03-08T23:59+07:00,ill\n',
  'Student;Item;Value;Reason\r\nAnn;total;1,5;\r\n',
];

export const MOODLE = `Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments
Participant 7,Ann Lee,Submitted - 2 days 3 hours late,Red,,10.00,Yes,"Monday, 3 March 2025, 11:59 PM",-,Hi [Automatic feedback: a]
`;

export const CANVAS = `Student,ID,SIS User ID,Section,Lab 1 (12),Current Score
    Points Possible,,,,10.00,(read only)
"Lee, Ann",7,s7,A,,0
`;

export const RESULTS = `{"version":1,"mode":"program","suite":[
{"id":"a","group":"g","file":"a.in"}
],"subjects":[{"name":"ann","score":0,"maxScore":1,"cases":[
{"id":"a","verdict":"crash","score":0,"maxScore":1}
]}]}
`;

const DRAGON_ROW = { task: { task: 'readFile', roster: { name: 'a.txt', text: '' } }, readings: {} };

export const EVIDENCE = [
  { topic: 't', compare: 'lines', expected: '1\n', output: '2\n', rows: [] },
  {
    topic: 't',
    compare: { tolerance: 1 },
    rows: [{ assignment: 'custom', row: { cells: [{ name: 'a', says: 'b', output: '2' }] } }],
  },
  { known: { ...DRAGON_ROW, compare: 'tokens', expected: '1' }, output: '2' },
].map((evidence) => JSON.stringify(evidence));

export const PROBLEM_YAML = `name: {en: Sum}
type: [pass-fail]
limits: &a
  time_limit: 1.5 # s
validator_flags: "float_tolerance 1e-6"
`;

export const GRADESCOPE = `---
submission_11:
  :submitters:
  - :name: !binary |-
      xJDDoG8=
    :sid: 0042
  :created_at: 2026-04-26 17:34:00.86 Z
  :results:
    score: 1
`;
