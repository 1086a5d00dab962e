import type { ProgramFile } from '../../model/program';
import { shellWord } from '../../text/words';
import type { Built } from '../recipe';
import type { Language } from './language';
import { chooseProgram, MADE_PROGRAM, programsMade, withoutOldBinaries } from './made-program';
import { runScriptedBuild } from './scripted-build';
import { COMMENTS_AND_STRINGS } from './source';
import { requireTool, toolsBehind } from './toolchain';

/** Such a Makefile is full of paths of the student's own machine. */
const GENERATED = /^# (?:CMAKE generated file|Automatically-generated file|Project: .*\r?\n# Makefile created by Dev)/m;

export const MAKE: Language = {
  name: 'make',
  title: 'Makefile',
  files: /(?:^|\/)(?:GNU)?makefile$/i,
  commentsAndStrings: COMMENTS_AND_STRINGS.python,
  isCompiled: true,
  isStart: ({ text }) => text.trim() !== '' && !GENERATED.test(text),
  uses: () => false,
  sample: { Makefile: 'main: main.c\n', 'main.c': '#include <stdio.h>\nint main(void) { return fflush(stdout); }\n' },

  async plan({ start, choices, purpose, machine, teacherFiles }) {
    const make = await requireTool(['make'], 'a Makefile', machine);
    const tools = [make, ...(await toolsBehind([start.codeAndStrings], machine))];
    const words = [
      ...(start.folder === '.' ? [] : ['-C', start.folder]),
      ...(/^(?:GNUm|[Mm])akefile$/.test(start.name) ? [] : ['-f', start.name]),
      ...(choices.flags ?? []),
    ];
    const shownBuild = ['make', ...words];

    async function build(files: readonly ProgramFile[]): Promise<Built> {
      const fresh = withoutOldBinaries(files);
      const suitesWords = start.isTeachers ? [start.text] : [];
      const argv = [make.path, ...words];
      const built = await runScriptedBuild({ argv, files: fresh, tools, suitesWords, teacherFiles, purpose, machine });
      if ('problem' in built) return built;
      const program = chooseProgram(programsMade(fresh, built.files), choices.main);
      if ('verdict' in program) return { problem: program };
      const run = shellWord(`./${program.path}`);
      return {
        ...built,
        files: [...built.files, { ...program, path: MADE_PROGRAM }],
        commands: { language: MAKE.title, build: shownBuild.map(shellWord).join(' '), run },
      };
    }

    return { tools, shown: { build: shownBuild, run: ['PROGRAM'] }, build, argv: () => [`./${MADE_PROGRAM}`] };
  },
};
