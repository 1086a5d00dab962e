import { parseJson } from '../../src/files/json';

const read = (text) => parseJson('suite.json', text, 'suite').value;

test.each([
  ['{ "seed": 1,\n"seed": 1 }', 'suite.json:2: the field "seed" is given twice'],
  ['{ "cases": { "a": { "input": "1",\n\n"\\u0069nput" : "2" } } }', 'suite.json:3: the field "input" is given twice'],
  ['{ "cases": { "a": { "input": "\\":" },\n"a": {} } }', 'suite.json:2: the field "a" is given twice'],
  [`{ "args": ${'['.repeat(50)}${']'.repeat(50)} }`, 'suite.json:1: the JSON is nested more than 50 deep'],
])('JSON that Node accepts is still refused: %s', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('text that looks like a field is not one', () => {
  expect(read('{ "args": ["{\\"args\\": 1}"] }')).toEqual({ args: ['{"args": 1}'] });
});
