import { plural, printable } from '../../core/wording.ts';
import { goalOf } from '../../puzzle/board-options.ts';
import { formatMemory } from '../../report/figures.ts';
import { toJson } from '../../report/json.ts';
import { columns } from '../../report/terminal-style.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { choiceFlag, JSON_FLAG } from '../flags.ts';
import { print } from '../output.ts';
import { withProgress } from '../progress.ts';

const ACTIONS = ['build', 'list', 'clear'] as const;

export const tablesCommand = defineCommand({
  name: 'tables',
  usage: '<action>',
  summary: "Build, list or clear the solver's cached tables",
  configure: (parser) =>
    parser
      .positional('action', {
        ...choiceFlag('The action', 'What to do (build makes the strongest, by default for 4x4)', ACTIONS),
        demandOption: true,
      })
      .options(JSON_FLAG),
  async run(options, { action, json }) {
    const { buildTables, clearTables, listTables } = await import('../../practice/tables.ts');
    const goal = goalOf(options, action === 'build' ? { rows: 4, columns: 4 } : undefined);
    if (goal && action === 'build') await withProgress((onProgress) => buildTables(goal, { ...options, onProgress }));
    const tables = await (action === 'clear' ? clearTables(goal) : listTables(goal));
    const rows = tables.map(({ size, patterns, bytes, path }) => [
      size,
      patterns,
      formatMemory(bytes / 1024),
      printable(path),
    ]);
    const listing =
      rows.length > 0 ? columns(['size', 'patterns', 'on disk', 'file'], rows, 'llrl') : 'No tables are cached.';
    await print(
      json ? toJson(tables, 2) : `${action === 'clear' ? `Removed ${plural(rows.length, 'table')}.` : listing}\n`,
    );
    return EXIT.ok;
  },
});
