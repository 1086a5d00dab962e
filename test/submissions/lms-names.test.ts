import fc from 'fast-check';
import { parseLmsName } from '../../src/submissions/lms-names';

test.each([
  ["Ann O'Neil_12_assignsubmission_file", { system: 'moodle', student: "Ann O'Neil", id: '12', file: '' }],
  ['Group 2_7_assignsubmission_file_', { student: 'Group 2', id: '7', file: '' }],
  ['Bo_7_assignsubmission_onlinetext_onlinetext.html', { typedIn: true }],
  ['doejane_LATE_42_9001_main.cpp', { system: 'canvas', student: 'doejane', id: '42', late: true, file: 'main.cpp' }],
  ['doejane_late_42_text.html', { id: '42', late: true, typedIn: true }],
  ['_42_9001_main.cpp', { student: '42', id: '42' }],
  ['LATE_anon_12345_9001_main.cpp', { student: 'anon_12345', id: 'anon_12345', late: true }],
])('reads %s', (name, parts) => {
  expect(parseLmsName(name)).toMatchObject(parts);
});

test.each(['ann', 'ann_42.zip', 'tnc_tc_01_input.txt', 'Ann_1_2_hw.zip'])('%s is a plain name', (name) => {
  expect(parseLmsName(name)).toBeUndefined();
});

const id = fc.integer({ min: 1 }).map(String);
const PIECES = ['_', '1', '42', 'ann', 'LATE', 'anon', '_5_assignsubmission_file_', '_6_7_', '_8_text.html', '.', '\n'];
const confusing = fc.string({
  minLength: 1,
  unit: fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: 'grapheme', minLength: 1 })),
});

test('no file name changes whose a Moodle entry is', () => {
  const student = fc.string({ unit: 'grapheme' }).map((name) => `${name.replaceAll('_', ' ')}x`.trim());
  fc.assert(
    fc.property(student, id, confusing, (student, id, file) => {
      const name = `${student}_${id}_assignsubmission_file_${file}`;
      expect(parseLmsName(name)).toMatchObject({ system: 'moodle', student, id, file, typedIn: false });
    }),
  );
});

test('no file name changes whose a Canvas entry is', () => {
  const student = fc.stringMatching(/^[a-z0-9éễ李]{1,12}$/).filter((name) => name !== 'anon');
  fc.assert(
    fc.property(student, fc.boolean(), id, id, confusing, (student, late, id, attachment, file) => {
      const name = `${student}${late ? '_LATE' : ''}_${id}_${attachment}_${file}`;
      expect(parseLmsName(name)).toEqual({ system: 'canvas', student, id, late, attachment, file, typedIn: false });
    }),
  );
});

test('whatever is read from a name is in it', () => {
  fc.assert(
    fc.property(confusing, (name) => {
      const parts = parseLmsName(name);
      return !parts || (name.includes(`${parts.id}_`) && name.includes(parts.student) && name.endsWith(parts.file));
    }),
  );
});
