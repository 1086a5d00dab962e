/** `GRADE_PLAIN=1` turns off the faster ways to build and run, so that their results can be compared with the plain way's. */
export const isPlainAsked = (): boolean => process.env.GRADE_PLAIN === '1';
