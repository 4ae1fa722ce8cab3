import { rmSync } from 'node:fs';
import * as fc from 'fast-check';
import { afterAll } from 'vitest';
import { temporaryFolder } from '../../src/platform/paths.ts';

fc.configureGlobal({ seed: 1077 });

// vitest ends its workers without the exit event that would remove this.
afterAll(() => rmSync(temporaryFolder(), { recursive: true, force: true }));
