import { DIRECTION_NAMES } from '../../../puzzle/moves.ts';
import { parseBoard, parseSize } from '../../../puzzle/parse.ts';
import type { Evidence } from '../../../results/report-schema.ts';
import { find } from './dom.ts';
import { createTrack, type Track } from './track.ts';

const SLOWEST_MOVE_MS = 450;
const FASTEST_MOVE_MS = 40;
/** Long paths play faster, to last about this long. */
const PLAYING_MS = 15_000;

/** Plays a program's moves beside a shortest solution, and pauses where they went wrong. */
export class Player {
  private readonly root: HTMLElement;
  private readonly letters: string;
  private readonly slider: HTMLInputElement;
  private tracks: Track[] = [];
  private position = 0;
  private end = 0;
  private wrongAt: number | undefined;
  private timer: number | undefined;

  constructor(root: HTMLElement, letters: string) {
    this.root = root;
    this.letters = letters;
    this.slider = find(root, 'input');
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
    find(root, '.restart').onclick = () => this.seek(0);
    find(root, '.back').onclick = () => this.seek(this.position - 1);
    find(root, '.step').onclick = () => this.seek(this.position + 1);
    find(root, '.play').onclick = () => (this.timer === undefined ? this.play() : this.pause());
  }

  load(evidence: Evidence | undefined): void {
    this.pause();
    this.root.hidden = !evidence;
    if (!evidence) return;
    const { moves, shortest, step } = evidence;
    const [start, goal] = [evidence.board, evidence.goal].map((tiles) => parseBoard(tiles, parseSize(evidence.size)));
    const paths = {
      '.theirs': { moves: moves ?? '', step, absence: moves === undefined ? 'No moves to show' : undefined },
      '.shortest': { moves: shortest ?? '', absence: shortest === null ? 'None: the board is unsolvable' : undefined },
    };
    this.tracks = Object.entries(paths).map(([place, path]) =>
      createTrack(find(this.root, place), { start, goal }, path, this.letters),
    );
    this.end = Math.max(...this.tracks.map((track) => track.length));
    this.wrongAt = step;
    this.slider.max = `${this.end}`;
    find(this.root, '.controls').hidden = this.end === 0;
    const directions = DIRECTION_NAMES.map((name, index) => `${this.letters[index]} ${name}`).join(', ');
    find(this.root, '.key').textContent =
      `The blank moves: ${directions}. Tinted tiles are in place.\nGoal: ${evidence.goal}.`;
    const isStill = matchMedia('(prefers-reduced-motion: reduce)').matches;
    this.show(isStill ? (step ?? 0) : 0);
    if (!isStill && moves && step !== 0 && this.end > 0) this.play();
  }

  private play(): void {
    if (this.position === this.end) this.show(0);
    const stop =
      this.wrongAt !== undefined && this.wrongAt > this.position ? Math.min(this.wrongAt, this.end) : this.end;
    const delay = Math.max(FASTEST_MOVE_MS, Math.min(SLOWEST_MOVE_MS, PLAYING_MS / (stop - this.position)));
    this.root.style.setProperty('--slide', `${delay * 0.6}ms`);
    find(this.root, '.play').textContent = 'Pause';
    this.timer = window.setInterval(() => {
      this.show(this.position + 1);
      if (this.position >= stop) this.pause();
    }, delay);
    this.announce(false);
  }

  private pause(): void {
    window.clearInterval(this.timer);
    this.timer = undefined;
    find(this.root, '.play').textContent = 'Play';
    this.announce(true);
  }

  /** A screen reader cannot keep up with playing, but should follow single steps. */
  private announce(isOn: boolean): void {
    find(this.root, '.theirs .status').setAttribute('aria-live', isOn ? 'polite' : 'off');
  }

  private seek(position: number): void {
    this.pause();
    this.show(position);
  }

  private show(position: number): void {
    this.position = Math.max(0, Math.min(this.end, position));
    this.slider.value = `${this.position}`;
    for (const track of this.tracks) track.show(this.position);
  }
}
