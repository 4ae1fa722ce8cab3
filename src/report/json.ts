import type { Report } from '../results/report-schema.ts';

/** JSON.stringify leaves these control characters as they are, and some terminals obey them. */
const RAW_CONTROLS = /[\u007f-\u009f]/g;

export function toJson(value: unknown, spaces?: number): string {
  const text = JSON.stringify(value, null, spaces);
  return `${text.replace(RAW_CONTROLS, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)}\n`;
}

export function renderJson(report: Report): string {
  return toJson(report, 2);
}
