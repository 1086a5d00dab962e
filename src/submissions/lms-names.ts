/** What the name of a file or folder in a Moodle or Canvas download says. */
export interface LmsName {
  system: 'moodle' | 'canvas';
  student: string;
  id: string;
  late: boolean;
  /** Text or a link typed into the site, not a file. */
  typedIn: boolean;
  /** Canvas's number for the upload. */
  attachment?: string;
  /** The student's own name for the file. Empty for a Moodle folder. */
  file: string;
}

const MOODLE = /^(?<student>.*?)_(?<id>\d+)_assignsubmission_(?<plugin>[a-z\d]+)(?:_(?<file>.*))?$/su;

const UPLOAD = String.raw`_(?:(?<attachment>[1-9]\d*)_(?<file>.+)|(?:text|link)\.html)$`;
const CANVAS = new RegExp(String.raw`^(?<student>[^\sA-Z]*?)(?<late>_LATE|_late)?_(?<id>[1-9]\d*)${UPLOAD}`, 'su');
const CANVAS_ANONYMOUS = new RegExp(String.raw`^(?<late>LATE_|late_)?(?<id>anon_[A-Za-z\d]+)${UPLOAD}`, 'su');

function parseMoodle(name: string): LmsName | undefined {
  const { student = '', id, plugin, file = '' } = MOODLE.exec(name)?.groups ?? {};
  if (!id) return undefined;
  return { system: 'moodle', student: student.trim() || id, id, late: false, typedIn: plugin === 'onlinetext', file };
}

function parseCanvas(name: string): LmsName | undefined {
  // An anonymous id keeps its prefix, so that one made of digits is never taken for somebody's user id.
  const { student, id, late, attachment, file = '' } = (CANVAS_ANONYMOUS.exec(name) ?? CANVAS.exec(name))?.groups ?? {};
  if (!id) return undefined;
  return { system: 'canvas', student: student || id, id, late: Boolean(late), typedIn: !attachment, attachment, file };
}

export function parseLmsName(name: string): LmsName | undefined {
  const moodle = parseMoodle(name);
  const canvas = parseCanvas(name);
  if (!moodle || !canvas) return moodle ?? canvas;
  // Students choose how a name ends, so the prefix that ends first is the one that the site wrote.
  return canvas.file.length > moodle.file.length ? canvas : moodle;
}
