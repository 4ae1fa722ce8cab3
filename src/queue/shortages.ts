/** A worker's entry can be missing for a moment, as after a restart of Redis. */
const QUIET_MS = 2000;

/** Keeps track of how long something that jobs need has been missing, and says so once. */
export class Shortages {
  private readonly since = new Map<string, { at: number; isTold: boolean }>();
  private readonly patienceMs: number;
  private readonly notify: (message: string) => void;

  constructor(patienceMs: number, notify: (message: string) => void) {
    this.patienceMs = patienceMs;
    this.notify = notify;
  }

  /** `problem` is undefined if all is well. Returns it once it has lasted too long. */
  track(subject: string, problem: string | undefined): string | undefined {
    if (problem === undefined) return void this.since.delete(subject);
    const shortage = this.since.get(subject) ?? { at: performance.now(), isTold: false };
    this.since.set(subject, shortage);
    const lasted = performance.now() - shortage.at;
    if (lasted >= this.patienceMs) return problem;
    if (lasted >= QUIET_MS && !shortage.isTold) {
      shortage.isTold = true;
      this.notify(`${problem} Waiting up to ${this.patienceMs / 1000} s.`);
    }
    return undefined;
  }
}
