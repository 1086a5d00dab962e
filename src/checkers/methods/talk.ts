import type { Case } from '../../model/case';
import type { Judgement } from '../../model/checker';
import type { Run } from '../../model/program';
import { failed } from '../method';

/** A partner judges as the program runs, so its talk is the judgement. */
export function judgeTalk(_: Case, { talk }: Run): Judgement {
  if (!talk) return failed('broken-case', 'the program was run without its dialogue or interactor');
  const { verdict, credit = verdict === 'pass' ? 1 : 0, message } = talk;
  return message === undefined ? { verdict, credit } : { verdict, credit, message };
}
