import fc from 'fast-check';
import { removeProjects } from './project';

// FUZZ_RUNS and FUZZ_SEED turn the quick, fixed property tests into a long search.
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 1027), numRuns: Number(process.env.FUZZ_RUNS ?? 200) });

afterAll(removeProjects);
