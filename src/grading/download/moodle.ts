import { type CourseSystem, sentAs } from './sent-file.ts';

/** `Name_ID_assignsubmission_PLUGIN`, as a folder or before a file's name. The default team has no id, and some sites add a student number after it. */
const NAMED = /^([^/]*?)(?:_(\d+)(?:_\d+)?)?_assignsubmission_([a-z]+)_?\/?(.*)$/s;

export const MOODLE: CourseSystem = {
  isNamed: (path) => NAMED.test(path),
  read: (files) =>
    files.flatMap((file) => {
      const [, name, id, plugin, fileName] = NAMED.exec(file.path) ?? [];
      if (plugin === undefined) return [];
      return { sender: { name, system: 'moodle', id }, ...sentAs(file, plugin === 'file' ? fileName : undefined) };
    }),
};
