// What the terminal and the page both say.

export const CAUTION = 'Shared code is a reason to look, and no proof of copying. Nothing here changes a mark.';

/** Only code that is wholly shared shows as 100%. */
export const percent = (share: number): string => `${Math.floor(Math.round(share * 1000) / 10)}%`;
