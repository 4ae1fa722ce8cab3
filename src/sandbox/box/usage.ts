import { field, processCpuMs, readProc, waitedMs } from './proc.ts';

interface TaskState {
  readonly process: number;
  /** `lending`: a vfork child is using its memory, which must not count twice. */
  phase: 'running' | 'lending' | 'exiting';
}

/** Summing shares of memory walks page tables, so it is done on every this-many-th sample. */
const SHARE_INTERVAL = 5;

/** The tasks (processes and threads) of one run, and the CPU time and memory that they use. */
export class Usage {
  readonly tasks = new Map<number, TaskState>();
  /** Every task that the run ever had. */
  readonly known = new Set<number>();
  processCount = 0;
  peakKb = 0;
  private readonly cpuByProcess = new Map<number, number>();
  private endedCpuMs = 0;
  private samples = 0;

  add(task: number, process = field(readProc(task, 'status'), 'Tgid')): void {
    this.tasks.set(task, { process, phase: 'running' });
    this.known.add(task);
    if (task === process) this.processCount++;
  }

  setPhase(task: number, phase: TaskState['phase']): void {
    const state = this.tasks.get(task);
    if (state) state.phase = phase;
  }

  /**
   * Takes a task's last figures while its memory still exists. The peak from wait4 will not do: it starts at the
   * size of whatever called exec, which is this box.
   */
  noteExit(task: number): void {
    this.peakKb = Math.max(this.peakKb, field(readProc(task, 'status'), 'VmHWM'));
    this.setPhase(task, 'exiting');
    const process = this.tasks.get(task)?.process;
    if (process) this.sampleCpu(process);
  }

  remove(task: number): void {
    this.tasks.delete(task);
    this.endedCpuMs += this.cpuByProcess.get(task) ?? 0;
    this.cpuByProcess.delete(task);
  }

  sample(limitKb: number): void {
    const onePerProcess = new Map<number, number>();
    const lenders = new Set<number>();
    for (const [task, { process, phase }] of this.tasks) {
      if (task === process) this.sampleCpu(process);
      if (phase === 'running') onePerProcess.set(process, task);
      if (phase === 'lending') lenders.add(process);
    }
    const residents = [...onePerProcess]
      .filter(([process]) => !lenders.has(process))
      .map(([, task]) => {
        const status = readProc(task, 'status');
        this.peakKb = Math.max(this.peakKb, field(status, 'VmHWM'));
        return { task, kb: field(status, 'VmRSS') };
      });
    const upperBound = sum(residents.map(({ kb }) => kb));
    const isDue = this.samples++ % SHARE_INTERVAL === 0 || upperBound > limitKb;
    if (residents.length < 2 || upperBound <= this.peakKb || !isDue) return;
    // Forked processes share pages, which must count once.
    const shares = residents.map(({ task }) => shareKb(task));
    this.peakKb = Math.max(this.peakKb, sum(shares));
  }

  get processes(): Iterable<number> {
    return this.cpuByProcess.keys();
  }

  get cpuMs(): number {
    return this.endedCpuMs + sum([...this.cpuByProcess.values()]);
  }

  get waitedMs(): number | null {
    const times = [...this.tasks.keys()].map(waitedMs).filter((time) => time !== null);
    return times.length === 0 ? null : Math.max(...times);
  }

  private sampleCpu(process: number): void {
    this.cpuByProcess.set(process, Math.max(this.cpuByProcess.get(process) ?? 0, processCpuMs(process)));
  }
}

/** A process that hides its shares is charged for all that it has resident. */
function shareKb(task: number): number {
  return field(readProc(task, 'smaps_rollup'), 'Pss') || field(readProc(task, 'status'), 'VmRSS');
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
