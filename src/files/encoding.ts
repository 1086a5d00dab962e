import { decode } from 'iconv-lite';
import { isUtf8 } from 'node:buffer';

/**
 * UTF-16 starts with a byte order mark, or else is mostly ASCII with a zero byte beside each character.
 * Binary data has zero bytes too, and must reach a program unchanged.
 */
function isUtf16(bytes: Buffer): boolean {
  if (bytes.length % 2 !== 0) return false;
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff)) return true;
  if (bytes.length < 4 || (bytes[0] !== 0 && bytes[1] !== 0)) return false;
  const start = decode(bytes.subarray(0, 400), 'utf-16');
  return start.replace(/[^\t\n\r -~]/g, '').length >= 0.8 * start.length;
}

/** Drops a byte order mark and turns UTF-16 into UTF-8. Any other bytes come back as the same object. */
export function toUtf8(bytes: Buffer): Buffer {
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return bytes.subarray(3);
  return isUtf16(bytes) ? Buffer.from(decode(bytes, 'utf-16')) : bytes;
}

/** The text of a file. What is not Unicode is read as Windows-1252, which is what Excel saves in the West. */
export function decodeText(bytes: Buffer): string {
  const utf8 = toUtf8(bytes);
  return isUtf8(utf8) ? utf8.toString() : decode(utf8, 'windows-1252');
}

/** A file as UTF-8 with LF line ends. Binary data keeps its line ends, as does any file if `keepsLineEnds` is set. */
export function toPlainText(saved: Buffer, keepsLineEnds = false): Buffer {
  const bytes = toUtf8(saved);
  const isText = !keepsLineEnds && bytes.includes('\r') && !bytes.includes(0) && isUtf8(bytes);
  return isText ? Buffer.from(bytes.toString().replace(/\r\n?/g, '\n')) : bytes;
}
