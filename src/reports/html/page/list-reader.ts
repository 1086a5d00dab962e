import { inflateSync } from 'fflate';
import type { Block, Lists } from '../packed';

function jsonOf(block: Block): string {
  if (!block.isDeflated) return block.text();
  const binary = atob(block.text());
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new TextDecoder().decode(inflateSync(bytes));
}

/** One of the page's lists. A block is parsed when a value in it is first asked for. */
export class ListReader<Name extends keyof Lists> {
  private readonly parts: { block: Block; start: number; values?: Lists[Name][] }[] = [];

  constructor(blocks: readonly Block[], name: Name) {
    let start = 0;
    for (const block of blocks.filter(({ list }) => list === name)) {
      this.parts.push({ block, start });
      start += block.count;
    }
  }

  at(number: number): Lists[Name] {
    const part = this.parts.findLast(({ start }) => start <= number)!;
    part.values ??= JSON.parse(jsonOf(part.block)) as Lists[Name][];
    return part.values[number - part.start]!;
  }

  all(): Lists[Name][] {
    return this.parts.flatMap(({ block }) => JSON.parse(jsonOf(block)) as Lists[Name][]);
  }
}
