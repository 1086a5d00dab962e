module.exports = {
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  transform: { '\\.ts$': ['ts-jest', { diagnostics: false }] },
  setupFilesAfterEnv: ['<rootDir>/test/support/setup.ts'],
  globalSetup: '<rootDir>/test/support/announce-skips.ts',
  // Only a guard against hangs: no test asserts on speed.
  testTimeout: 300_000,
  maxWorkers: '100%',
};
