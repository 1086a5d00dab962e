import { digest } from '../files/digest';
import type { CaseResult } from '../model/results';

/** Lets a class hold each distinct result once. Students agree a great deal, on failures as well as on passes. */
export class SharedResults {
  private readonly known = new Map<string, CaseResult>();

  share(result: CaseResult): CaseResult {
    const text = JSON.stringify(result);
    const key = text.length > 100 ? digest(text) : text;
    if (!this.known.has(key)) this.known.set(key, JSON.parse(text) as CaseResult);
    return this.known.get(key)!;
  }
}
