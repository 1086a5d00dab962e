// Says why a call cannot be made, in terms of the student's own code.
import type { Finding } from '../../model/findings';
import { ofType } from '../../syntax/tree';
import { shorten } from '../../text/visible';
import type { CompileError } from '../missing-parts/build-errors';
import type { Declaration } from '../missing-parts/declarations';
import { at, code, has, type Searched, tellAbsent, tellUndefined, type Told } from '../missing-parts/wording';
import { type Call, namesIn, shownFunctionOf, variablesOf } from './call';
import { type CallProject, type CodeFile, declares, freeNamesOf, isInReach, requiredBy } from './project';

const LONGEST_QUOTE = 200;
const WRONG_FORM = 'does not have the form that the assignment asks for';

const definesInC = ofType('preproc_function_def alias_declaration');

/** Whether a file may give a call something of this name. A prototype does not, and nor does a compiled function's variable. */
function mayDefine(file: CodeFile, name: string): boolean {
  const { tree, declarations, source } = file;
  if (!tree.text.includes(name)) return false;
  const isPrototype = ({ isDefinition, text }: Declaration): boolean => !isDefinition && /^(?!typedef).*\(/.test(text);
  if (
    tree.errors.length > 0 ||
    declarations.some((each) => each.name === name && isInReach(each, file) && !isPrototype(each))
  )
    return true;
  const uses = namesIn(tree.root).filter((use) => use.name === name);
  // A script can bind a name in many ways, so its driver has the last word.
  return ['python', 'javascript', 'typescript'].includes(source.language.call!)
    ? uses.some(({ isCalled }) => !isCalled)
    : uses.some(({ node }) => node.field === 'name' && definesInC(node.parent));
}

export class Refusals {
  private readonly searched: Searched;

  constructor(private readonly project: CallProject) {
    this.searched = {
      declarations: project.code.flatMap((file) =>
        file.declarations.map((each) => (isInReach(each, file) ? { ...each, scope: undefined } : each)),
      ),
      isAskedFor: (name) => project.asked.some((each) => each.name === name),
      noneDefinesIt: 'no file defines it',
      noneHasIt: 'no file has it',
    };
  }

  /** For a call that would build and might pass, although the student has not written what it asks for. */
  beforeBuild(call: Call): Finding | undefined {
    const name = requiredBy(call, this.project).find(
      (each) => !this.project.code.some((file) => mayDefine(file, each)),
    );
    if (name === undefined) return this.ofVoid(call);
    return this.isDeclared(name) ? this.ofUndefined(name, call) : this.ofName(name, '', call);
  }

  /** A void function that prints its answer would otherwise pass for one that returns it. */
  private ofVoid(call: Call): Finding | undefined {
    const name = shownFunctionOf(call);
    const [asked, own] = [this.project.asked, this.searched.declarations].map((all) =>
      all.filter((each) => each.name === name && each.text.includes('(')),
    );
    const isVoid = ({ text }: Declaration): boolean => /\bvoid [\w:<>]+ ?\(/.test(text);
    if (!asked?.[0] || asked.some(isVoid) || !own?.[0] || !own.every(isVoid)) return undefined;
    return this.finding(name!, WRONG_FORM, at(own[0], `${has(own[0])}, which returns no value.`));
  }

  /** For a call that names something in a file which does not compile. */
  ofBrokenFile(path: string, error: string, call: Call): Finding | undefined {
    const file = this.project.code.find(({ source }) => source.path === path);
    const isUsed = file && freeNamesOf([call]).some((name) => name === file.source.stem || declares(file, name));
    return isUsed ? { kind: 'missing', text: error, cause: error } : undefined;
  }

  /** For a name that the compiler or the interpreter could not use as the call does. `said` is its own message. */
  ofName(name: string, said: string, call: Call): Finding {
    const isMember = call.names.some((use) => use.name === name && use.isMember);
    const declarations = this.searched.declarations.map((each) => (isMember ? { ...each, scope: undefined } : each));
    const named = declarations.filter((each) => each.name === name && !each.scope);
    const found = named.find(({ text }) => text.includes('(')) ?? named[0];
    if (!found) return this.finding(name, 'is missing', tellAbsent(name, { ...this.searched, declarations }));
    const told = at(found, `${has(found)}, which the call cannot use: ${shorten(said, LONGEST_QUOTE)}.`);
    return this.finding(name, WRONG_FORM, told);
  }

  ofCompileError({ message, notes }: CompileError, call: Call): Finding {
    // gcc's notes may name the function, and javac adds what it could not find. Other rows quote the call itself.
    const rows = [message, ...notes.filter((row) => /^\S+ note: |^\s+symbol:/.test(row))];
    const mentionedIn = (row: string): string | undefined => {
      const words = [...row.matchAll(/(?:[‘'`]|::|(?:method|class|variable|constructor) |[ *&](?=\w+\())(\w+)/g)];
      return words
        .map(([, word]) => word!)
        .findLast((word) => this.isStudents(word, call) && (row !== message || isSubject(word, message)));
    };
    const name = rows.map(mentionedIn).find((each) => each !== undefined);
    const said = message.replace(/ \[-W.*\]$|;(?: did you mean.*)?$/, '');
    if (name !== undefined) return this.ofName(name, said, call);
    const title = 'the call does not compile against this code';
    return { kind: 'missing', text: `${title}: ${shorten(said, LONGEST_QUOTE)}`, title, cause: said };
  }

  /** For a name that the linker could not find. */
  ofUndefined(name: string, call: Call): Finding {
    const told = tellUndefined(name, this.searched);
    const isIndirect = !call.names.some((use) => use.name === name);
    const text = isIndirect ? `${told.text} The call cannot be made without it.` : told.text;
    return this.finding(name, 'has no matching definition', { ...told, text });
  }

  isDefined(name: string): boolean {
    return this.searched.declarations.some((each) => each.name === name && each.isDefinition);
  }

  private isDeclared(name: string): boolean {
    return this.searched.declarations.some((each) => each.name === name && !each.scope);
  }

  /** Whether a word is a name that the call expects the student's code to have, and not one of its own variables. */
  private isStudents(word: string, call: Call): boolean {
    return call.names.some(({ name }) => name === word) && !variablesOf(call).includes(word);
  }

  private finding(name: string, fault: string, { text, place }: Told): Finding {
    const asked = this.project.asked.find((each) => each.name === name && each.text.includes('('));
    const form = asked ? ` The assignment asks for ${code(asked.text)}.` : '';
    return { kind: 'missing', text: text + form, cause: name, title: `${code(name)} ${fault}`, place };
  }
}

/** False for a name that a message only offers as a spelling. */
const isSubject = (word: string, message: string): boolean =>
  new RegExp(`\\b${word}\\b`).test(message.split('did you mean')[0]!);
