// The other end of native/supervisor/wire.h.
import { type Job } from './job';
import { type ProgramFile, type Run, wallSecondsOf } from '../../model/program';

const HEADER = 4;

export function encodeJob({ argv, limits, stdin, files = [] }: Job, fileBytes: number, collects: boolean): Buffer {
  const fields = [
    Math.ceil(limits.cpuSeconds * 1000),
    Math.ceil(wallSecondsOf(limits) * 1000),
    Math.ceil(limits.memoryMib * 1024),
    Math.ceil(limits.outputBytes),
    limits.processes,
    fileBytes,
    Number(collects),
    stdin ?? '',
    argv.length,
    ...argv,
    files.length,
    ...files.flatMap((file) => [file.path, Number(file.executable ?? false), file.content]),
  ].map((field) => (typeof field === 'number' ? String(field) : field));

  const message = Buffer.allocUnsafe(fields.reduce((size, field) => size + HEADER + Buffer.byteLength(field), 0));
  let at = 0;
  for (const field of fields) {
    const length = typeof field === 'string' ? message.write(field, at + HEADER) : field.copy(message, at + HEADER);
    at = message.writeUInt32LE(length, at) + length;
  }
  return message;
}

/** Gathers chunks until a whole message is there. The supervisor sends one message, then waits. */
export class MessageReader {
  private chunks: Buffer[] = [];
  private size = 0;

  add(chunk: Buffer): Buffer[] | undefined {
    this.chunks.push(chunk);
    this.size += chunk.length;
    if (this.size < HEADER) return undefined;
    if (this.chunks[0]!.length < HEADER) this.chunks = [Buffer.concat(this.chunks)];
    if (this.size < HEADER + this.chunks[0]!.readUInt32LE(0)) return undefined;

    const message = this.chunks.length === 1 ? this.chunks[0]! : Buffer.concat(this.chunks);
    [this.chunks, this.size] = [[], 0];
    const fields: Buffer[] = [];
    for (let at = HEADER; at < message.length; at += HEADER + fields.at(-1)!.length) {
      fields.push(message.subarray(at + HEADER, at + HEADER + message.readUInt32LE(at)));
    }
    return fields;
  }
}

export function decodeResult(fields: Buffer[]): { result: Run; goesOn: boolean } {
  const text = (index: number): string => fields[index]!.toString();
  const files: ProgramFile[] = [];
  for (let at = 6; at < fields.length; at += 3) {
    files.push({ path: text(at), executable: text(at + 1) === '1', content: fields[at + 2]! });
  }
  const ending = text(1) as Run['ending'];
  return {
    goesOn: text(0) === '1',
    result: { ending, code: Number(text(2)), wasBusy: text(3) === '1', stdout: fields[4]!, stderr: fields[5]!, files },
  };
}
