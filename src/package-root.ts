import { join } from 'node:path';

/** The installed package's folder. This file and the bundles made from it both sit one level below it. */
export const PACKAGE_ROOT = join(__dirname, '..');
