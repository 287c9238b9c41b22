import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { zonesIn } from './ui/layers.js';

export default defineConfig(
  globalIgnores([
    'assets/examples',
    'src-tauri/gen',
    'target',
    'test-results',
    'ui/dist',
    'ui/src/api/{rules,types}.ts',
  ]),
  js.configs.recommended,
  typescript.configs.strict,
  svelte.configs.recommended,
  { files: ['ui/**'], languageOptions: { globals: globals.browser } },
  { ignores: ['ui/src/**'], languageOptions: { globals: globals.node } },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: typescript.parser } },
  },
  {
    files: ['ui/src/**/*.{ts,svelte}'],
    plugins: { 'import-x': importX },
    settings: { 'import-x/resolver-next': [createNodeResolver({ extensions: ['.ts', '.js'] })] },
    rules: {
      'import-x/no-restricted-paths': ['error', { zones: zonesIn() }],
      // A type written as `import('…').Name` would slip past the rule above.
      '@typescript-eslint/consistent-type-imports': 'error',
    },
  },
);
