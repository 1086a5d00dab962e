// Matches the subjects of a run to the people in a gradebook. An ambiguous name matches nobody.
import { groupBy } from '../group-by';
import type { LmsEntry, SubjectResult } from '../model/results';
import { bestPrefix, withoutPrefix } from './prefix';

export type Named = Pick<SubjectResult, 'name' | 'lms'>;

/** One row of a gradebook. */
export interface Person {
  line: number;
  name: string;
  /** The site's own id. Empty if the row has none. */
  id: string;
  /** Student numbers, logins and addresses. */
  otherIds: string[];
  /** The cells that may name the person's team. */
  teams: string[];
  /** Other cells that a download may have as the name, such as "Participant" under anonymous grading. */
  aliases: string[];
}

export interface RowMatches<P, S> {
  matches: Map<P, S>;
  /** Why a subject, or one member of it, has no row. */
  unmatched: { name: string; reason: string }[];
  /** The people who fit only the name or only the id that a roster gives, with what it gives. */
  halfFits: Map<P, string>;
  /** What was set aside from the folders' names to leave logins, if anything. */
  prefix: string;
}

const folded = (text: string): string => text.normalize('NFKC').trim().toLowerCase();

/** A name's letters and digits, in lower case. Accents and word order are kept, since they tell people apart. */
const lettersAndDigits = (name: string): string => folded(name).replace(/[^\p{L}\p{M}\p{N}]/gu, '');

/** `Doe, Jane` is also `Jane Doe`. */
function spellingsOf(name: string): string[] {
  return [...new Set([name, name.split(',').reverse().join()].map(lettersAndDigits))].filter(Boolean);
}

function isSameName(first: string, second: string): boolean {
  return spellingsOf(first).some((spelling) => spellingsOf(second).includes(spelling));
}

const ownNameOf = ({ name, lms }: Named): string => lms?.name ?? name;

/**
 * Returns a function that gives the subjects whom a teacher may mean by a name, an id or an address. A member stands for
 * a team. There are several if the text is ambiguous.
 */
export function studentFinder<S extends Named>(subjects: readonly S[]): (text: string) => S[] {
  const idsOf = ({ lms }: S) => [lms?.id, ...(lms?.members ?? []).flatMap((member) => [member.id, member.email])];
  const namesOf = (subject: S) => [
    subject.name,
    ownNameOf(subject),
    ...(subject.lms?.members ?? []).map(({ name }) => name),
  ];
  const byExactName = indexBy(subjects, ({ name }) => [name]);
  const byId = indexBy(subjects, (subject) => idsOf(subject).map((id) => folded(id ?? '')));
  const bySpelling = indexBy(subjects, (subject) => namesOf(subject).flatMap(spellingsOf));
  return (text) => {
    const exact = byExactName([text.trim().normalize('NFC')]);
    if (exact.length > 0) return exact;
    const id = /^participant\s*(\d+)$/.exec(folded(text))?.[1] ?? folded(text);
    return [...new Set([...byId([id]), ...bySpelling(spellingsOf(text))])];
  };
}

export const studentsCalled = <S extends Named>(text: string, subjects: readonly S[]): S[] =>
  studentFinder(subjects)(text);

function indexBy<P>(people: readonly P[], keysOf: (person: P) => string[]): (keys: string[]) => P[] {
  const pairs = people.flatMap((person) =>
    keysOf(person)
      .filter(Boolean)
      .map((key) => ({ key, person })),
  );
  const index = groupBy(pairs, ({ key }) => key);
  return (keys) => [...new Set(keys.flatMap((key) => index.get(key) ?? []).map(({ person }) => person))];
}

/** Moodle turns a team's `_` into a space and drops such characters as `&':/` when it names a folder. */
const asTeamFolder = (name: string): string =>
  name
    .normalize('NFC')
    .replace(/[&<>"`|':\\/]/g, '')
    .replace(/[_\s]+/g, ' ')
    .trim();

/** A subject's claim on a row, or the reason that it has none. */
type Claim<P> = { person: P; isById: boolean; halfFit?: string } | { name: string; reason: string };

class PeopleIndex<P extends Person> {
  private readonly byId;
  private readonly byOtherId;
  private readonly byLogin;
  private readonly byName;
  private readonly byTeam;
  /** A team's name as the site's download spells it. */
  private readonly teamKey;

  constructor(
    people: readonly P[],
    private readonly system: LmsEntry['system'],
  ) {
    this.byId = indexBy(people, ({ id }) => [id]);
    this.byOtherId = indexBy(people, ({ otherIds }) => otherIds.map(folded));
    this.byLogin = indexBy(people, ({ otherIds }) => otherIds.map((id) => folded(id).replace(/@.*/, '')));
    this.byName = indexBy(people, ({ name }) => spellingsOf(name));
    this.teamKey = system === 'canvas' ? lettersAndDigits : asTeamFolder;
    this.byTeam = indexBy(people, ({ teams }) => teams.map(this.teamKey));
  }

  /** `prefix` is set aside from the name of a folder that has it. */
  claimsOf(subject: Named, prefix: string): Claim<P>[] {
    const { lms } = subject;
    const name = lms ? ownNameOf(subject) : withoutPrefix(subject.name, prefix);
    if (lms?.system === 'roster') return (lms.members ?? []).map((member) => this.claimOfListed(member));
    if (lms?.members?.length)
      return lms.members.map((each) => this.claimFor(each.name, undefined, [each.id, each.email]));
    const id = lms?.system === this.system ? lms.id : undefined;
    const [sameId] = this.byId([id ?? '']);
    const members = this.byTeam([this.teamKey(name)]);
    const namesakes = this.byName(spellingsOf(name)).filter((person) => id === undefined || person === sameId);
    const isPerson = namesakes.some((person) => id === undefined || !members.includes(person));
    if (members.length > 0 && !isPerson) return this.claimsOfTeam(name, members);
    const reason = this.system === 'moodle' && id !== undefined ? this.whyNotParticipant(name, id, sameId) : undefined;
    const isRepository = !lms && name !== subject.name;
    return [reason ? { name, reason } : this.claimFor(name, id, lms ? [] : [name], isRepository)];
  }

  /** A roster's id may be any of a row's, so one that fits a row by chance or by a slip must not overrule the name. */
  private claimOfListed({ name, id = '' }: { name: string; id?: string }): Claim<P> {
    const withId = [...new Set([...this.byId([id]), ...this.byOtherId([folded(id)]), ...this.byLogin([folded(id)])])];
    const namesakes = this.byName(spellingsOf(name));
    const isHalf = id !== '' && name !== id && (withId.length === 0 || namesakes.length === 0);
    const halfFit = isHalf ? `${name} (${id})` : undefined;
    if (withId.length === 0) return { ...this.claimFor(name, undefined, []), ...(halfFit && { halfFit }) };
    const [person, rival] = namesakes.length > 0 ? withId.filter((each) => namesakes.includes(each)) : withId;
    if (!person)
      return { name, reason: `line ${withId[0]!.line} has the id ${id}, but line ${namesakes[0]!.line} has that name` };
    return rival
      ? { name, reason: `lines ${person.line} and ${rival.line} both have the id ${id}` }
      : { person, isById: true, halfFit };
  }

  private claimsOfTeam(name: string, members: P[]): Claim<P>[] {
    const spellings = new Set(
      members.flatMap(({ teams }) => teams.filter((team) => this.teamKey(team) === this.teamKey(name))),
    );
    if (spellings.size > 1) return [{ name, reason: `the teams ${[...spellings].join(' and ')} both fit that folder` }];
    return members.map((person) => ({ person, isById: false }));
  }

  /** Why a Moodle folder is not the participant's with its id. A team's folder has a group id, which may equal one. */
  private whyNotParticipant(name: string, id: string, sameId: P | undefined): string | undefined {
    if (id === '') return "it is a team's, and no row names that team";
    const wordsOf = (text: string): string[] =>
      text
        .split(/[\s,]+/)
        .map(lettersAndDigits)
        .filter((word) => /\p{L}/u.test(word));
    if (!sameId || wordsOf(sameId.name).length === 0) return undefined;
    if ([sameId.name, ...sameId.aliases].some((alias) => isSameName(alias, name))) return undefined;
    if (wordsOf(name).some((word) => wordsOf(sameId.name).includes(word))) return undefined;
    return `line ${sameId.line} has the id ${id}, but is ${sameId.name}'s; if this is a team, the sheet needs its Group column`;
  }

  private claimFor(name: string, id: string | undefined, otherIds: (string | undefined)[], isLogin = false): Claim<P> {
    const [sameId] = this.byId([id ?? '']);
    if (sameId) return { person: sameId, isById: true };
    const keys = otherIds.map((each) => folded(each ?? ''));
    const known = [...new Set([...this.byOtherId(keys), ...(isLogin ? this.byLogin(keys) : [])])];
    const [person, rival] = known.length > 0 ? known : this.byName(spellingsOf(name));
    if (!person)
      return {
        name,
        reason: `no row has that name${isLogin ? ` or the login ${name}` : id === undefined ? '' : ` or the id ${id}`}`,
      };
    if (rival) return { name, reason: `lines ${person.line} and ${rival.line} both have that name` };
    if (id !== undefined && person.id !== '') {
      return { name, reason: `line ${person.line} has that name, but the id ${person.id} and not ${id}` };
    }
    return { person, isById: false };
  }
}

/** Matches each gradebook row to a subject. A team is matched to the row of each of its members. */
export function matchPeople<P extends Person, S extends Named>(
  people: readonly P[],
  system: LmsEntry['system'],
  subjects: readonly S[],
): RowMatches<P, S> {
  const index = new PeopleIndex(people, system);
  const fitsWith = (prefix: string): number =>
    subjects.filter((subject) => index.claimsOf(subject, prefix).some((claim) => 'person' in claim)).length;
  const folders = subjects.filter(({ lms }) => !lms || lms.system === 'roster');
  const prefix = bestPrefix(folders.map(ownNameOf), fitsWith);
  const unmatched: RowMatches<P, S>['unmatched'] = [];
  const claims = new Map<P, { subject: S; isById: boolean; halfFit?: string }[]>();
  for (const subject of subjects) {
    for (const claim of index.claimsOf(subject, prefix)) {
      if ('reason' in claim) unmatched.push(subject.lms?.members ? claim : { ...claim, name: subject.name });
      else claims.set(claim.person, [...(claims.get(claim.person) ?? []), { ...claim, subject }]);
    }
  }
  const matches = new Map<P, S>();
  const halfFits = new Map<P, string>();
  for (const [person, claimants] of claims) {
    const withId = claimants.filter(({ isById }) => isById);
    const strongest = withId.length > 0 ? withId : claimants;
    const only = strongest.length === 1 ? strongest[0] : undefined;
    if (only) matches.set(person, only.subject);
    if (only?.halfFit) halfFits.set(person, only.halfFit);
    for (const { subject } of claimants.filter((each) => each.subject !== matches.get(person))) {
      unmatched.push({ name: subject.name, reason: `another submission also matches line ${person.line}` });
    }
  }
  return { matches, unmatched, halfFits, prefix };
}
