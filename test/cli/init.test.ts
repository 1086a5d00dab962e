import { project } from '../support/project';
import { describeWith } from '../support/tools';

describeWith('python3')('grade init --solution', () => {
  test('writes a suite whose outputs are the solution’s, and that grades a student', () => {
    const { grade, read, results } = project({
      'double.py': 'print(2 * int(input()))',
      'mine.py': 'print(int(input()) ** 2)',
    });
    expect(grade(['init', 'lab', '--solution', 'double.py', '--input', '2', '--input', '-3']).code).toBe(0);
    expect([read('lab/testcases/1.out'), read('lab/testcases/2.out')]).toEqual(['4\n', '-6\n']);
    grade(['lab/testcases', '--submission', 'mine.py']);
    expect(results().subjects[0].cases.map(({ verdict }) => verdict)).toEqual(['pass', 'wrong-output']);
  });

  test.each([
    [['lab', '--solution', 'double.py', '--input', 'x'], 'case 1 has no output: crash'],
    [['lab', '--solution', 'notes.txt'], 'notes.txt: expected source code in C, C++'],
    [['lab', '--input', '1'], '--input needs --solution'],
    [['double.py'], 'grade init FOLDER --solution double.py'],
  ])('%j is an error', (args, message) => {
    const { grade } = project({ 'double.py': 'print(2 * int(input()))', 'notes.txt': 'soon' });
    expect(grade(['init', ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  });
});
