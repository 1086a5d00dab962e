import { isUtf8 } from 'node:buffer';

type Utf16 = 'little-endian' | 'big-endian';

/** Without a byte order mark, UTF-16 shows as a zero beside nearly every ASCII character. */
function guessUtf16(bytes: Buffer): Utf16 | undefined {
  if (bytes.length < 4 || bytes.length % 2 !== 0 || (bytes[0] !== 0 && bytes[1] !== 0)) return undefined;
  const textAt = bytes[0] === 0 ? 1 : 0;
  const pairs = Math.min(bytes.length / 2, 200);
  let asciiPairs = 0;
  for (let pair = 0; pair < pairs; pair++) {
    const byte = bytes[2 * pair + textAt]!;
    const isText = (byte >= 0x20 && byte < 0x7f) || byte === 9 || byte === 10 || byte === 13;
    if (isText && bytes[2 * pair + 1 - textAt] === 0) asciiPairs++;
  }
  if (asciiPairs < pairs * 0.8) return undefined;
  return textAt === 0 ? 'little-endian' : 'big-endian';
}

function fromUtf16(bytes: Buffer, order: Utf16): Buffer {
  const units = order === 'big-endian' ? Buffer.from(bytes).swap16() : bytes;
  return Buffer.from(units.toString('utf16le'));
}

/** Drops a byte order mark and turns UTF-16 into UTF-8. Any other bytes come back as the same object. */
export function toUtf8(bytes: Buffer): Buffer {
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return bytes.subarray(3);
  if (bytes.length % 2 === 0) {
    if (bytes[0] === 0xff && bytes[1] === 0xfe) return fromUtf16(bytes.subarray(2), 'little-endian');
    if (bytes[0] === 0xfe && bytes[1] === 0xff) return fromUtf16(bytes.subarray(2), 'big-endian');
  }
  const order = guessUtf16(bytes);
  return order ? fromUtf16(bytes, order) : bytes;
}

/** Bytes 80 to 9F, where Windows-1252 is not Latin-1. TextDecoder gets them wrong in many releases of Node. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

function fromWindows1252(bytes: Buffer): string {
  return bytes.toString('latin1').replace(/[\x80-\x9f]/g, (character) => WINDOWS_1252[character.charCodeAt(0) - 0x80]!);
}

/** The text of a file. What is not Unicode is read as Windows-1252, which is what Excel saves in the West. */
export function decodeText(bytes: Buffer): string {
  const utf8 = toUtf8(bytes);
  return isUtf8(utf8) ? utf8.toString() : fromWindows1252(utf8);
}

/** In UTF-8, and with LF line ends unless those are to be kept or it is not text. */
export function toPlainText(saved: Buffer, keepsLineEnds = false): Buffer {
  const bytes = toUtf8(saved);
  const isText = !keepsLineEnds && bytes.includes('\r') && !bytes.includes(0) && isUtf8(bytes);
  return isText ? Buffer.from(bytes.toString().replace(/\r\n?/g, '\n')) : bytes;
}
