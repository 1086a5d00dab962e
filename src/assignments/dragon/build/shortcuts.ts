// Ways of compiling a submission faster. Each is used only where it clearly cannot change the program.
import { isPlainAsked } from '../../../execution/plain';
import { decodeText } from '../../../files/encoding';
import type { ProgramFile } from '../../../model/program';
import { withoutComments } from '../../../syntax/c-text';

const HEADER_OPENING = /^\s*(?:#pragma once\s+)?(?:#ifndef (\w*DRAGON\w*)\s+#define \1\s+)?#include ?"main\.h"/i;
const SOURCE_OPENING = /^\s*#include ?"dragon\.h"/;

const TYPE = String.raw`(?:const\s+)?(?:void|bool|char|int|long|float|double|string|Dragon)\b`;
const DECLARATIONS = [
  /^$/,
  /^extern\s[^=(){}]+$/,
  /^const\s+int\s+\w+\s*=\s*\d+$/,
  // `int x(5)` and `int x(int(5))` would define a variable.
  new RegExp(String.raw`^${TYPE}[\s*&]+\w+\s*\(\s*(?:${TYPE}(?!\s*\()[^{}]*)?\)$`),
];

/** Whether a header defines nothing that two translation units would each get a copy of. */
function onlyDeclares(header: string): boolean {
  const body = header
    .replace(HEADER_OPENING, '')
    .replace('#endif', '')
    .replace(/\bstruct\s+\w+\s*\{[^(){}#]*\}\s*;/g, ';');
  return (
    !body.includes('#') &&
    body.split(';').every((statement) => DECLARATIONS.some((form) => form.test(statement.trim())))
  );
}

export interface Shortcuts {
  /** The flags that bring in the precompiled main.h, where that is safe. */
  precompiled: string[];
  /** calls.cpp and dragon.cpp, as one unit where that is safe. */
  units: string[];
}

export function shortcutsFor(sources: readonly ProgramFile[]): Shortcuts {
  const codeOf = (name: string): string =>
    withoutComments(decodeText(sources.find(({ path }) => path === name)!.content)).replaceAll('\0', '');
  const [header, source] = [codeOf('dragon.h'), codeOf('dragon.cpp')];
  const twoUnits = ['calls.cpp', 'dragon.cpp'];
  // Forcing main.h in changes nothing when it is the first thing that both files include anyway.
  const opensWithMain = HEADER_OPENING.test(header) && SOURCE_OPENING.test(source);
  if (isPlainAsked() || !opensWithMain) return { precompiled: [], units: twoUnits };
  // One unit would hide two link errors: a definition in the header, and a function that is inline in the source.
  const linksAlike = onlyDeclares(header) && !/\b(?:_*inline_*|constexpr)\b|##/.test(source);
  return { precompiled: ['-include', 'main.h'], units: linksAlike ? ['-include', ...twoUnits] : twoUnits };
}
