import { familyOf, type Language, languageOf } from '../../languages/table';
import type { ProgramFile } from '../../model/program';
import { PLAIN } from './plain';
import { type Adapter, SourceFile } from './source';

/** The families that need more than their rows in the table can say. */
const ADAPTERS: Record<string, () => Promise<Adapter>> = {
  c: async () => (await import('./c')).C,
  java: async () => (await import('./java')).JAVA,
  javascript: async () => (await import('./javascript')).JAVASCRIPT,
  python: async () => (await import('./python')).PYTHON,
  rust: async () => (await import('./rust')).RUST,
  go: async () => (await import('./go')).GO,
  typescript: async () => (await import('./typescript')).TYPESCRIPT,
  make: async () => (await import('./make')).MAKE,
};

const adapterOf = async (language: Language): Promise<Adapter> => (await ADAPTERS[familyOf(language)]?.()) ?? PLAIN;

/** The files that are in a language of the table. A lone one needs no choosing, so the parser is not loaded for it. */
export async function readSourceFiles(
  files: readonly ProgramFile[],
  teacherFiles: readonly string[] = [],
  own: readonly Language[] = [],
): Promise<SourceFile[]> {
  const sources: SourceFile[] = [];
  for (const file of files) {
    const language = languageOf(file.path, own);
    if (language)
      sources.push(new SourceFile(file, language, await adapterOf(language), teacherFiles.includes(file.path)));
  }
  for (const source of sources) if (sources.length > 1 || source.adapter.alwaysParses) await source.parse();
  return sources;
}
