/** For a C or C++ build whose purpose is `explain`. They go after any other flags. */
export const EXPLAIN_FLAGS = [
  ...['-O0', '-g1', '-fno-omit-frame-pointer'],
  ...['-fsanitize=address,undefined', '-fno-sanitize-recover=all', '-fno-sanitize=vptr,alignment'],
];
