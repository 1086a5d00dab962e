module.exports = {
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  transform: {
    '\\.tsx?$': ['ts-jest', { diagnostics: false }],
    'node_modules.*\\.js$': '<rootDir>/test/support/to-commonjs.js',
  },
  // These packages use `import`, which jest cannot run as it stands.
  transformIgnorePatterns: [
    '/node_modules/(?!@vscode/tree-sitter-wasm/|@dodona/dolos-core/|devlop/|lowlight/|p-map/|unbash/)',
  ],
  setupFilesAfterEnv: ['<rootDir>/test/support/setup.ts'],
  globalSetup: '<rootDir>/test/support/find-missing-tools.ts',
  reporters: ['default', '<rootDir>/test/support/closing-words.js'],
  // Only a guard against hangs: no test asserts on speed.
  testTimeout: 300_000,
  maxWorkers: '100%',
};
