// The entry of the worker threads' bundle.
export { growLayer } from './patterns/builder.ts';
export { solveShare } from './patterns/share.ts';
