// What a job needs once it outgrows the Manhattan search. It is loaded on demand.
export { onThreads, threadCount } from '../threads.ts';
export { costOf, obtainTables } from './obtain.ts';
export { solveShare } from './share.ts';
