/** The ways in which a class can be laid out, for `--layout`. */
export const LAYOUTS = ['folders', 'files', 'sections', 'moodle', 'canvas', 'gradescope'] as const;

export type Layout = (typeof LAYOUTS)[number];

export const LAYOUT_DESCRIPTIONS: Record<Layout, string> = {
  folders: 'a folder or archive for each student',
  files: 'a file for each student',
  sections: 'a folder or archive for each section, with the students inside',
  moodle: 'a Moodle download',
  canvas: 'a Canvas download',
  gradescope: 'a Gradescope export',
};
